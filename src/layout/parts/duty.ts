import { type Point, samePoint, turnVector, unplacePoint } from '../../core/geometry.ts';
import { entryOf, memo } from '../../core/memo.ts';
import type { Level, LevelDoor } from '../../model/level.ts';
import type { Piece } from '../../model/piece.ts';
import type { Plan } from '../../model/plan.ts';
import type { Shape } from '../../model/shape.ts';
import { Floor } from './floor.ts';

const FLOORS_KEPT = 1024;
const floorsOf = memo((_: Plan) => new Map<string, Floor>());

/** The cells of the sockets and drawn objects that mark the level's start or goal. */
function spotsOf(plan: Plan, { sockets, objects }: Shape, names: string[]): Point[] {
  const marks = [
    ...sockets.filter(({ tags }) => tags.some((tag) => names.includes(tag))),
    ...objects.filter(({ actor }) => names.includes(actor)),
  ];
  // Seen from the side, a mark stands on the top edge of the cell below it.
  return marks.map(({ at }) => [Math.floor(at[0]), Math.floor(at[1] - (plan.view === 'side' ? 0.01 : 0))]);
}

/** Gives the floor of a placed piece before any part is stamped into it. */
export function bareFloors(plan: Plan, level: Level): (index: number, piece: Piece) => Floor {
  const inUse = new Map<number, LevelDoor[]>();
  for (const door of level.doors) if (door.link !== undefined) entryOf(inUse, door.piece, () => []).push(door);
  return (index, { id, shape }) => {
    const { turn, mirror } = level.pieces[index];
    const used = (inUse.get(index) ?? []).map(({ at, facing, width }) => {
      const drawnAt = unplacePoint(level.pieces[index], at);
      return shape.doors.findIndex(
        (door) =>
          door.width === width &&
          samePoint(door.at, drawnAt) &&
          samePoint(turnVector({ turn, mirror }, door.facing), facing),
      );
    });
    const isFirst = !level.path.length || level.path[0] === index;
    const names = [...(isFirst ? ['start'] : []), ...(level.path.at(-1) === index ? ['goal'] : [])];
    const key = `${used.sort((a, b) => a - b)} ${names} ${plan.player ? [turn, mirror] : ''} ${id}`;
    const build = () => {
      const doors = used.map((door) => shape.doors[door]);
      return new Floor(shape, { plan, pose: { turn, mirror }, doors, spots: spotsOf(plan, shape, names) });
    };
    return entryOf(floorsOf(plan), key, build, FLOORS_KEPT);
  };
}
