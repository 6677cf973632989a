// Ground on which an enemy can appear, and from which it can walk to the players.
import { boundsOf, pieceAt } from '../../compose/queries.ts';
import { distance, placePoint, tidyVec, type Vec } from '../../core/geometry.ts';
import { clamp, cosDegrees, sinDegrees } from '../../core/maths.ts';
import { memo, own } from '../../core/memo.ts';
import type { Random, Range } from '../../core/random.ts';
import { groundHeight } from '../../model/land.ts';
import type { Level } from '../../model/level.ts';
import type { Plan } from '../../model/plan.ts';
import { piecesByScope, WHOLE_LEVEL } from '../../model/scopes.ts';
import { footingOf } from '../../space/footing.ts';
import { withSpace } from '../../space/modules.ts';
import { isOpen } from '../../space/spots/floor.ts';
import { Ground } from '../../space/spots/ground.ts';
import { NO_NEEDS } from '../../space/spots/index.ts';
import { spotsOf } from '../../space/spots/table.ts';

/** Each is one try, and may find nothing. */
export interface Places {
  /** Within a range of distances from a point. */
  around(centre: Vec, range: Range, random: Random): Vec | undefined;
  /** For one actor, near a point and not through a wall. */
  beside(centre: Vec, reach: number, actor: string, random: Random): Vec | undefined;
}

/** Marks the samples that can be walked to from the start. */
export const walkableLand = memo((level: Level) =>
  memo((plan: Plan) => {
    const { columns, rows, spacing } = level.terrain!;
    const { canStand, canStep } = footingOf(plan, level);
    const reached = new Uint8Array(columns * rows);
    const queue = new Int32Array(reached.length);
    let length = 0;
    const enter = (from: number, to: number) => {
      if (reached[to] || !canStand(to) || !canStep(from, to)) return;
      reached[to] = 1;
      queue[length++] = to;
    };
    if (!level.start) return reached.map((_, sample) => Number(canStand(sample)));
    const first = Math.round(level.start[1] / spacing) * columns + Math.round(level.start[0] / spacing);
    reached[(queue[length++] = first)] = 1;
    for (let i = 0; i < length; i++) {
      const sample = queue[i];
      const column = sample % columns;
      if (column > 0) enter(sample, sample - 1);
      if (column < columns - 1) enter(sample, sample + 1);
      if (sample >= columns) enter(sample, sample - columns);
      if (sample < reached.length - columns) enter(sample, sample + columns);
    }
    return reached;
  }),
);

function onLand(plan: Plan, level: Level): Places {
  const terrain = level.terrain!;
  const { columns, rows, spacing } = terrain;
  const reached = walkableLand(level)(plan);
  const around: Places['around'] = (centre, range, random) => {
    const [angle, far] = [random.between([0, 360]), random.between(range)];
    const [x, y] = [centre[0] + far * cosDegrees(angle), centre[1] + far * sinDegrees(angle)];
    const [column, row] = [Math.round(x / spacing), Math.round(y / spacing)];
    const isInside = column > 0 && row > 0 && column < columns - 1 && row < rows - 1;
    return isInside && reached[row * columns + column] ? tidyVec([x, y, groundHeight(terrain, x, y)]) : undefined;
  };
  return { around, beside: (centre, reach, _, random) => around(centre, [0, reach], random) };
}

function inPieces(plan: Plan, level: Level): Places {
  const ground = new Ground(withSpace(plan), level);
  ground.catchUp();
  const pieces = piecesByScope(plan, level)
    .get(WHOLE_LEVEL)![0]
    .map((index) => ({ index, ...boundsOf(plan.bundle, level, index) }));
  const pick = (index: number | undefined, actor: string, random: Random, suits: (at: Vec) => boolean) => {
    if (index === undefined) return undefined;
    const room = ground.room(index);
    const { floor, onFloor } = ground.occupancy(room);
    // An enemy that waits at a socket need not arrive at one.
    const { tags, ...needs } = own(plan.actors, actor)?.needs ?? NO_NEEDS;
    const points = spotsOf(room.interior, needs)
      .filter(({ doorway, cells }) => !doorway && cells.every((cell) => isOpen(floor.state[onFloor(cell)])))
      .map(({ at }) => placePoint(room.pose, at));
    const point: Vec | undefined = random.pick(points.filter(suits));
    return point && tidyVec(point);
  };
  const lift = level.view === 'side' ? [0, -0.1, 0] : [0, 0, 0.1];
  const pieceOf = (at: Vec) =>
    pieceAt(
      plan.bundle,
      level,
      at.map((value, axis) => value + lift[axis]),
    );
  // Builds the tables of the whole level now, and not in the middle of play.
  pieceOf([0, 0, 0]);
  if (pieces.length) ground.occupancy(ground.room(pieces[0].index));
  return {
    around(centre, [low, high], random) {
      const near = pieces.filter(
        ({ min, max }) =>
          distance(
            centre,
            centre.map((value, axis) => clamp(value, min[axis], max[axis])),
          ) <= high,
      );
      return pick(
        random.pick(near)?.index,
        '',
        random,
        (at) => distance(at, centre) >= low && distance(at, centre) <= high,
      );
    },
    beside: (centre, reach, actor, random) =>
      pick(pieceOf(centre), actor, random, (at) => distance(at, centre) <= reach),
  };
}

export const placesOf = (plan: Plan, level: Level) => (level.terrain ? onLand : inPieces)(plan, level);
