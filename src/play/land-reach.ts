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
  const reached = new Uint8Array(width * (bottom - top + 1));
  const placeOf = (column: number, row: number) =>
    column < left || row < top || column > right || row > bottom ? -1 : (row - top) * width + column - left;
  const queue = new Int32Array(reached.length);
  let length = 0;
  const enter = (place: number, sample: number, before: number) => {
    if (reached[place] || !canStand(sample) || !canStep(before, sample)) return;
    reached[place] = 1;
    queue[length++] = sample;
  };
  for (const [column, row] of from.map((point) => point.map(sampleOf))) {
    const sample = row * columns + column;
    if (placeOf(column, row) >= 0) enter(placeOf(column, row), sample, sample);
  }
  for (let i = 0; i < length; i++) {
    const sample = queue[i];
    const row = (sample / columns) | 0;
    const column = sample - row * columns;
    const place = (row - top) * width + column - left;
    if (column < right) enter(place + 1, sample + 1, sample);
    if (column > left) enter(place - 1, sample - 1, sample);
    if (row < bottom) enter(place + width, sample + columns, sample);
    if (row > top) enter(place - width, sample - columns, sample);
  }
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
