import { clamp } from '../../core/maths.ts';

/** For each place, the highest that it can be if none is above its `heights`, and no two differ by more than `most`. */
function ceilingOf(heights: number[], most: (a: number, b: number) => number): number[] {
  const ceiling = [...heights];
  const waiting = heights.map((_, i) => i);
  while (waiting.length) {
    const lowest = waiting.reduce((best, place, i) => (ceiling[place] < ceiling[waiting[best]] ? i : best), 0);
    const [settled] = waiting.splice(lowest, 1);
    for (const place of waiting) ceiling[place] = Math.min(ceiling[place], ceiling[settled] + most(settled, place));
  }
  return ceiling;
}

const negated = (values: number[]) => values.map((value) => -value);

/** Heights near those given, of which no two differ by more than `most`: halfway between all cut and all fill. */
export function boundPairs(heights: number[], most: (a: number, b: number) => number): number[] {
  const floor = negated(ceilingOf(negated(heights), most));
  return ceilingOf(heights, most).map((ceiling, i) => (ceiling + floor[i]) / 2);
}

/** As `ceilingOf`, for places in a row, at distances `along` it. */
function ceilingAlong(heights: number[], along: number[], grade: number): number[] {
  const ceiling = [...heights];
  const lower = (i: number, by: number) =>
    (ceiling[i] = Math.min(ceiling[i], ceiling[by] + grade * Math.abs(along[i] - along[by])));
  for (let i = 1; i < ceiling.length; i++) lower(i, i - 1);
  for (let i = ceiling.length - 2; i >= 0; i--) lower(i, i + 1);
  return ceiling;
}

/** Rounds off a row of values, keeping its ends. */
export function smoothed(values: number[], passes: number): number[] {
  for (const last = values.length - 1; passes > 0; passes--)
    values = values.map((value, i, all) => (i && i < last ? (all[i - 1] + 2 * value + all[i + 1]) / 4 : value));
  return values;
}

/** The heights of a stretch over the ground, keeping its ends, and under `grade` if they let it be. */
function stretchOver(ground: number[], along: number[], grade: number): number[] {
  const [first, last, length] = [ground[0], ground.at(-1)!, along.at(-1)!];
  const steepest = Math.max(grade, Math.abs(last - first) / (length || 1));
  const floor = negated(ceilingAlong(negated(ground), along, steepest));
  return ceilingAlong(ground, along, steepest).map((ceiling, i) => {
    const [gone, left] = [steepest * along[i], steepest * (length - along[i])];
    return clamp((ceiling + floor[i]) / 2, Math.max(first - gone, last - left), Math.min(first + gone, last + left));
  });
}

/** The heights of a way whose places lie at distances `along` it. Its ends, and any other `fixed` place, keep theirs. */
export function profileOf(ground: number[], along: number[], fixed: boolean[], grade: number): number[] {
  const heights = [ground[0]];
  for (let from = 0, to = 1; to < ground.length; to++) {
    if (!fixed[to] && to < ground.length - 1) continue;
    const start = along[from];
    const distances = along.slice(from, to + 1).map((distance) => distance - start);
    heights.push(...stretchOver(smoothed(ground.slice(from, to + 1), 2), distances, grade).slice(1));
    from = to;
  }
  return heights;
}
