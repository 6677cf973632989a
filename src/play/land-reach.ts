import { GridFlood } from '../core/grid/flood.ts';
import { memo } from '../core/memo.ts';
import { gradeOf, walkableSlope } from '../model/land.ts';
import type { Level } from '../model/level.ts';
import type { Plan } from '../model/plan.ts';
import { siteSolids } from '../space/site-solids.ts';

/** The left, top, right and bottom of a part of the map. */
type Box = number[];

/** Where a player can be on a terrain, sample by sample. */
export interface LandWalking {
  /** Dry, and in nothing solid. */
  canStand(sample: number): boolean;
  /** Between samples side by side. */
  canStep(from: number, to: number): boolean;
}

/** Grown by half a cell, so that a thin wall does not slip between samples a cell apart. */
const grownSolids = (plan: Plan, level: Level) => siteSolids(plan, level, 0.5);

const solidsOf = memo((level: Level) => memo((plan: Plan) => grownSolids(plan, level)));

/** The solids of each site's piece, once for all who ask about one level. */
export const solidsOnLand = (plan: Plan, level: Level) => solidsOf(level)(plan);

export function walkingOn(plan: Plan, level: Level, solids = grownSolids(plan, level)): LandWalking {
  const { heights, columns, rows, spacing, min, max, water = -Infinity } = level.terrain!;
  const perCell = 65535 / (max - min);
  const [rise, shore] = [gradeOf(walkableSlope(plan)) * spacing * perCell, (water - min) * perCell];
  const solid = new Uint8Array(heights.length);
  for (const { min, max, holds } of [...solids.values()].flat()) {
    for (let row = Math.max(0, Math.ceil(min[1] / spacing)); row < rows && row * spacing <= max[1]; row++) {
      for (
        let column = Math.max(0, Math.ceil(min[0] / spacing));
        column < columns && column * spacing <= max[0];
        column++
      )
        if (holds(column * spacing, row * spacing)) solid[row * columns + column] = 1;
    }
  }
  return {
    canStand: (sample) => heights[sample] >= shore && !solid[sample],
    canStep: (from, to) => Math.abs(heights[from] - heights[to]) <= rise,
  };
}

const known = memo((level: Level) => memo((plan: Plan) => walkingOn(plan, level, solidsOnLand(plan, level))));

/** `walkingOn`, once for all who ask about one level. */
export const landWalking = (plan: Plan, level: Level) => known(level)(plan);

/** Whether a point of a terrain can be walked to from any of some others, without leaving a box. */
export function reachedOnLand(
  plan: Plan,
  level: Level,
  from: (readonly number[])[],
  box: Box = [0, 0, level.size[0], level.size[1]],
): (x: number, y: number) => boolean {
  const { columns, spacing } = level.terrain!;
  const sampleOf = (along: number) => Math.round(along / spacing);
  const [left, top, right, bottom] = box.map(sampleOf);
  const { canStand, canStep } = landWalking(plan, level);
  // Places count the samples of the box, row by row.
  const width = right - left + 1;
  const flood = new GridFlood(width, bottom - top + 1);
  const placeOf = (column: number, row: number) =>
    column < left || row < top || column > right || row > bottom ? -1 : (row - top) * width + column - left;
  const [corner, skipped] = [top * columns + left, columns - width];
  const starts = from.map(([x, y]) => placeOf(sampleOf(x), sampleOf(y)));
  const sampleAt = (place: number) => corner + place + (skipped && skipped * ((place / width) | 0));
  flood.from(starts, (place, before) => {
    const sample = sampleAt(place);
    return canStand(sample) && canStep(sampleAt(before), sample);
  });
  const { reached } = flood;
  return (x, y) => reached[placeOf(sampleOf(x), sampleOf(y))] === 1;
}

const fromStart = memo((level: Level) =>
  memo((plan: Plan) => {
    if (level.start) return reachedOnLand(plan, level, [level.start]);
    const { columns, spacing } = level.terrain!;
    const { canStand } = landWalking(plan, level);
    return (x: number, y: number) => canStand(Math.round(y / spacing) * columns + Math.round(x / spacing));
  }),
);

/** Whether a point of a terrain can be walked to from the start; or without one, be stood on. */
export const walkableLand = (plan: Plan, level: Level) => fromStart(level)(plan);
