import { memo } from '../../core/memo.ts';
import { choiceOf } from '../../layouts/shared/supply.ts';
import type { Piece } from '../../model/piece.ts';
import type { Plan } from '../../model/plan.ts';
import { regionOf } from '../../model/region.ts';
import type { Scope } from '../../model/scopes.ts';
import type { Neighbourhood } from './spacing.ts';

const roomsById = memo((plan: Plan) => {
  const { areas = [], links = [] } = regionOf(plan);
  const entry = (room: Scope) => ({ choice: choiceOf(plan, room.rule!), joined: [] as string[] });
  const rooms = new Map(areas.filter(({ kind }) => kind === 'room').map((room) => [room.key, entry(room)]));
  for (const { from, to } of links.filter(({ from, to }) => rooms.has(from) && rooms.has(to))) {
    rooms.get(from)!.joined.push(to);
    rooms.get(to)!.joined.push(from);
  }
  return rooms;
});

/** A graph's rooms by their ids. How far apart they lie is known before any is placed. */
export function roomsAround(plan: Plan, pieceIn: (id: string) => Piece | undefined): Neighbourhood<string> {
  const rooms = roomsById(plan);
  return {
    nextTo: (id) => rooms.get(id)!.joined,
    choiceAt(id) {
      const piece = pieceIn(id);
      return piece ? [piece] : rooms.get(id)!.choice;
    },
  };
}
