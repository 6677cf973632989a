/** Stretches of one horizontal line, from left to right and apart: `[low, high, low, high, …]`. Never changed once made. */
export type Runs = readonly number[];

/** Cut from a fraction, so that the engine keeps it as it does other runs, and need not compile their readers again. */
export const NO_RUNS: Runs = /* @__PURE__ */ [0.5].slice(1);

/** The index of the first run that ends at or after `x`. */
export function firstRunFrom(runs: Runs, x: number): number {
  let low = 0;
  let high = runs.length >> 1;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (runs[2 * middle + 1] < x) low = middle + 1;
    else high = middle;
  }
  return 2 * low;
}

export function intersect(a: Runs, b: Runs): Runs {
  if (a === b || !a.length) return a;
  const both: number[] = [];
  for (let i = 0, j = 0; i < a.length && j < b.length;) {
    const low = Math.max(a[i], b[j]);
    const high = Math.min(a[i + 1], b[j + 1]);
    if (low < high) both.push(low, high);
    if (a[i + 1] < b[j + 1]) i += 2;
    else j += 2;
  }
  return both.length ? both : NO_RUNS;
}

export function subtract(a: Runs, b: Runs = NO_RUNS): Runs {
  if (!b.length) return a;
  const left: number[] = [];
  for (let i = 0, j = 0; i < a.length;) {
    // The gap before the run at `j`.
    const low = j ? Math.max(a[i], b[j - 1]) : a[i];
    const isLast = j === b.length || a[i + 1] < b[j];
    const high = isLast ? a[i + 1] : b[j];
    if (low < high) left.push(low, high);
    if (isLast) i += 2;
    else j += 2;
  }
  return left.length ? left : NO_RUNS;
}

/** Takes `by` off both ends of each run. */
export function shrink(runs: Runs, by: number): Runs {
  const left: number[] = [];
  for (let i = 0; i < runs.length; i += 2)
    if (runs[i + 1] - runs[i] > 2 * by) left.push(runs[i] + by, runs[i + 1] - by);
  return left.length ? left : NO_RUNS;
}

/** Adds a stretch to runs that are being made, and joins it to those that it overlaps. Those that only touch stay two. */
export function addRun(runs: number[], low: number, high: number): void {
  let end = runs.length;
  while (end && runs[end - 2] >= high) end -= 2;
  let first = end;
  for (; first && runs[first - 1] > low; first -= 2) {
    low = Math.min(low, runs[first - 2]);
    high = Math.max(high, runs[first - 1]);
  }
  if (first < runs.length && end - first !== 2) runs.splice(first, end - first, low, high);
  runs[first] = low;
  runs[first + 1] = high;
}

/** The runs of pairs that were gathered in any order, each widened by `by`. */
export function unite(pairs: Runs, by = 0, runs: number[] = []): Runs {
  for (let i = 0; i < pairs.length; i += 2) addRun(runs, pairs[i] - by, pairs[i + 1] + by);
  return runs;
}

/** Visits each cell of some rows of runs. */
export function eachCellOf(rows: Runs[], visit: (x: number, y: number) => void): void {
  rows.forEach((runs, y) => {
    for (let i = 0; i < runs.length; i += 2) for (let x = runs[i]; x < runs[i + 1]; x++) visit(x, y);
  });
}

/** The stretches of `0..count` that pass `test`. */
export function runsWhere(count: number, test: (x: number) => boolean): Runs {
  const runs: number[] = [];
  for (let x = 0; x <= count; x++) if ((x < count && test(x)) !== (runs.length % 2 === 1)) runs.push(x);
  return runs;
}

/** The stretches of a row of cells that a global pattern matches. */
export function runsMatching(row: string, pattern: RegExp): Runs {
  const runs: number[] = [];
  for (let match; (match = pattern.exec(row));) runs.push(match.index, pattern.lastIndex);
  return runs;
}

/** The part of the first run that meets `low..high`, ends included. */
export function overlapOf(runs: Runs, low: number, high: number): [low: number, high: number] | undefined {
  const i = firstRunFrom(runs, low);
  return runs[i] <= high ? [Math.max(low, runs[i]), Math.min(high, runs[i + 1])] : undefined;
}

/** Places this near count as touching, so that an exact fit is a fit. */
export const TOUCH = 1e-4;

export const holds = (runs: Runs, x: number) => runs[firstRunFrom(runs, x - TOUCH)] <= x + TOUCH;
