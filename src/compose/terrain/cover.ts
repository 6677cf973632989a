import { boundsAround, distance, placePoint, type Point, tidyVec, type Vec } from '../../core/geometry.ts';
import { hypot, tidy } from '../../core/maths.ts';
import { memo } from '../../core/memo.ts';
import type { CoverKind } from '../../layouts/terrain/rules.ts';
import type { Bundle } from '../../model/bundle.ts';
import type { Level } from '../../model/level.ts';
import { pieceOf, planFor } from '../../model/plan.ts';
import { boxCorners } from '../../model/shape.ts';

/** A placed piece or part that has a `cover` key. */
export interface Cover {
  /** An index into the level's `pieces`. */
  piece: number;
  kind: CoverKind;
  /** The middle of its foot. */
  at: Vec;
  /** How high above its foot it shields. */
  height: number;
  /** The corners of its foot. */
  outline: Point[];
}

export interface CoverQuery {
  /** Only what is at most this far away. */
  within?: number;
  /** `cover` by default. */
  kinds?: CoverKind[];
  /** Only what shields at least this high. */
  height?: number;
  /** Where the fire comes from. Each result then has a `spot` behind it. */
  from?: readonly number[];
}

const coverIn = memo((level: Level) =>
  memo((bundle: Bundle): Cover[] => {
    const plan = planFor(bundle, level);
    return level.pieces.flatMap((placement, piece) => {
      const { cover, shape } = pieceOf(plan, placement);
      if (!cover) return [];
      const own = boundsAround(shape.boxes?.flatMap(boxCorners) ?? [[0, 0, 0], shape.size]);
      const foot = boxCorners(own)
        .slice(0, 4)
        .map((corner) => tidyVec(placePoint(placement, corner)));
      const at = tidyVec(foot[0].map((value, axis) => (value + foot[2][axis]) / 2));
      const height = cover.height ?? tidy(own.max[2] - own.min[2]);
      return { piece, kind: cover.kind, at, height, outline: foot.map(([x, y]): Point => [x, y]) };
    });
  }),
);

/** All of a level's cover, solid objects and decoration. Scatter is never among it. */
export const coverOf = (bundle: Bundle, level: Level): readonly Cover[] => coverIn(level)(bundle);

/** Half a cell past where a line from the fire through the cover's middle leaves it. */
function spotBehind({ at, outline }: Cover, from: readonly number[]): Vec {
  const length = hypot(at[0] - from[0], at[1] - from[1]);
  const [dx, dy] = length ? [(at[0] - from[0]) / length, (at[1] - from[1]) / length] : [1, 0];
  const exits = [1, 3].map((corner) => {
    const [x, y] = [outline[corner][0] - outline[0][0], outline[corner][1] - outline[0][1]];
    return (hypot(x, y) * (hypot(x, y) / 2 + 0.5)) / Math.abs(x * dx + y * dy);
  });
  const reach = Math.min(...exits.filter((exit) => exit > 0));
  return tidyVec([at[0] + dx * reach, at[1] + dy * reach, at[2]]);
}

/** Cover around a point, nearest first. */
export function coverNear(
  bundle: Bundle,
  level: Level,
  point: readonly number[],
  { within = Infinity, kinds = ['cover'], height = 0, from }: CoverQuery = {},
): (Cover & { distance: number; spot?: Vec })[] {
  return coverOf(bundle, level)
    .filter((cover) => kinds.includes(cover.kind) && cover.height >= height)
    .map((cover) => ({ ...cover, distance: distance(cover.at.slice(0, 2), point.slice(0, 2)) }))
    .filter((cover) => cover.distance <= within)
    .sort((a, b) => a.distance - b.distance)
    .map((cover) => (from ? { ...cover, spot: spotBehind(cover, from) } : cover));
}
