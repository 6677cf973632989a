import { GridFlood } from '../core/grid/flood.ts';
import { memo } from '../core/memo.ts';
import type { Level } from '../model/level.ts';
import type { Plan } from '../model/plan.ts';
import { footingOf } from '../space/footing.ts';

/** The left, top, right and bottom of a part of the map. */
type Box = number[];

const footings = memo((level: Level) => memo((plan: Plan) => footingOf(plan, level)));

/** `footingOf`, once for all who ask about one level. */
export const landFooting = (plan: Plan, level: Level) => footings(level)(plan);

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
  const { canStand, canStep } = landFooting(plan, level);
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
    const { canStand } = landFooting(plan, level);
    return (x: number, y: number) => canStand(Math.round(y / spacing) * columns + Math.round(x / spacing));
  }),
);

/** Whether a point of a terrain can be walked to from the start; or without one, be stood on. */
export const walkableLand = (plan: Plan, level: Level) => fromStart(level)(plan);
