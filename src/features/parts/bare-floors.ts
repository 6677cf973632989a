import type { Point } from '../../core/geometry.ts';
import { entryOf } from '../../core/memo.ts';
import { doorsInUse } from '../../model/by-piece.ts';
import type { Level } from '../../model/level.ts';
import type { Piece } from '../../model/piece.ts';
import { memoByStem, type Plan } from '../../model/plan.ts';
import type { Door, Shape } from '../../model/shape.ts';
import { seatOf } from '../../space/blockers.ts';
import { deckOf, deckOver } from '../../space/deck.ts';
import { doorIndexOf } from '../../space/variants.ts';
import type { climbs } from './climbs.ts';
import { PartFloor, type Furnishing } from './floor.ts';
import { LEVEL_FLOOR, moduleFloor } from './module-floor.ts';

const FLOORS_KEPT = 1024;
const floorsOf = memoByStem((_: Plan) => new Map<string, Furnishing | undefined>());

/** The cells of the sockets and drawn objects that mark the level's start or goal. */
function spotsOf(plan: Plan, { sockets, objects }: Shape, names: string[]): Point[] {
  const marks = [
    ...sockets.filter(({ tags }) => tags.some((tag) => names.includes(tag))),
    ...objects.filter(({ actor }) => names.includes(actor.toLowerCase())),
  ];
  return marks.map(({ at }) => seatOf(plan.view, at).map(Math.floor) as Point);
}

export function floorOfModule(plan: Plan, shape: Shape, doors: Door[]): Furnishing | undefined {
  const [deck, uneven] = [deckOf(plan)(shape), plan.modules?.climbs as typeof climbs | undefined];
  if (!deck && uneven) return uneven.floorOf(plan, shape, doors);
  // Doors may all lie below or above the boxes.
  return moduleFloor(deck ?? deckOver(plan, shape, shape.boxes!, shape.doors[0]?.at[2] ?? 0), doors, LEVEL_FLOOR);
}

/** Gives the floor of a placed piece before any part is put in it. A module has none if no way leads into it. */
export function bareFloors(plan: Plan, level: Level): (index: number, piece: Piece) => Furnishing | undefined {
  const inUse = doorsInUse(level);
  return (index, { id, shape }) => {
    const { turn, mirror } = level.pieces[index];
    const used = inUse[index].map((door) => doorIndexOf(shape, level.pieces[index], door));
    if (!shape.cells && !used.length && level.path[0] !== index) return undefined;
    const isFirst = !level.path.length || level.path[0] === index;
    const names = [...(isFirst ? ['start'] : []), ...(level.path.at(-1) === index ? ['goal'] : [])];
    const key = `${used.sort((a, b) => a - b)} ${names} ${shape.cells && (plan.player || plan.view === 'side') ? [turn, mirror] : ''} ${id}`;
    const build = () => {
      const doors = used.map((door) => shape.doors[door]);
      if (!shape.cells) return floorOfModule(plan, shape, doors);
      return new PartFloor(shape, { plan, pose: { turn, mirror }, doors, spots: spotsOf(plan, shape, names) });
    };
    return entryOf(floorsOf(plan), key, build, FLOORS_KEPT);
  };
}
