// A summary holds only whole-number sums and the least few of things. So it takes the same memory for any number of
// seeds, and comes out the same however the seeds were split up.
import type { Diagnostic } from '../core/diagnostics.ts';
import { scramble } from '../core/hash.ts';
import type { Range } from '../core/random.ts';
import { byText } from '../core/words.ts';

export const SEEDS_KEPT = 8;
export const SAMPLE_SIZE = 2000;
export const LAYOUTS_KEPT = 10_000;

/** In how many levels something happened, how much in all (in hundredths), and the lowest seeds that show it. */
export interface Tally {
  levels: number;
  total: number;
  seeds: number[];
}

export interface Summary {
  format: 1;
  name: string;
  bundle: string;
  revision: number;
  options: Record<string, string>;
  /** The hash of what it was compared with. */
  against?: string;
  /** All that was to be swept, of which a shard or an interrupted sweep has a part. */
  asked?: Range;
  ranges: Range[];
  /** The metrics of `sample`'s rows, and of the CSV. */
  columns: string[];
  /** By table and key. */
  marks: Record<string, Record<string, Tally>>;
  /** For each metric, the least and the greatest, each as value and seed. */
  extremes: Record<string, [least: Range, greatest: Range]>;
  /** For each cause of failure, the diagnostic of its lowest seed. */
  causes: Record<string, { seed: number; diagnostic: Diagnostic }>;
  /** The seed and metrics of the levels whose seeds hash lowest. */
  sample: [seed: number, ...metrics: (number | null)[]][];
  /** The lowest layout keys, each with how many levels had it and the first two of their seeds. */
  layouts: Keyed[];
  /** The same for flows, where the graph grows. */
  flows?: Keyed[];
}

export type Keyed = [key: number, levels: number, ...seeds: number[]];

/** With no prototype, so that any name of a user's is an ordinary key. */
export const table = <Value>(): Record<string, Value> => Object.create(null);

const lowest = (a: number[], b: number[], count: number) =>
  a.length >= count && a.at(-1)! < b[0] ? a : [...a, ...b].sort((x, y) => x - y).slice(0, count);

/** Seeds must come in rising order. */
export function addTally({ marks }: Summary, tableName: string, key: string | number, seed: number, amount = 1): void {
  const mark = ((marks[tableName] ??= table())[key] ??= { levels: 0, total: 0, seeds: [] });
  mark.levels++;
  mark.total += Math.round(amount * 100);
  if (mark.seeds.length < SEEDS_KEPT) mark.seeds.push(seed);
}

export function addExtremes(
  { extremes }: Summary,
  metric: string,
  [least, greatest]: Summary['extremes'][string],
): void {
  const known = (extremes[metric] ??= [least, greatest]);
  if ((least[0] - known[0][0] || least[1] - known[0][1]) < 0) known[0] = least;
  if ((known[1][0] - greatest[0] || greatest[1] - known[1][1]) < 0) known[1] = greatest;
}

const rankOf = (seed: number) => scramble(scramble(seed) + Math.floor(seed / 0x100000000));

function lowestKeys(all: Keyed[]): Keyed[] {
  const kept: Keyed[] = [];
  for (const entry of all.sort(([a], [b]) => a - b)) {
    const last = kept.at(-1);
    if (last?.[0] === entry[0])
      kept[kept.length - 1] = [entry[0], last[1] + entry[1], ...lowest(last.slice(2), entry.slice(2), 2)];
    else if (kept.length < LAYOUTS_KEPT) kept.push(entry);
    else break;
  }
  return kept;
}

/** Cuts the sample, the layouts and the flows down to size. */
export function trim(summary: Summary): Summary {
  summary.sample.sort(([a], [b]) => rankOf(a) - rankOf(b) || a - b).splice(SAMPLE_SIZE);
  summary.layouts = lowestKeys(summary.layouts);
  if (summary.flows) summary.flows = lowestKeys(summary.flows);
  return summary;
}

function joinRanges(ranges: Range[]): Range[] {
  const joined: [number, number][] = [];
  for (const [first, last] of ranges.sort(([a], [b]) => a - b)) {
    if (joined.at(-1)?.[1] === first - 1) joined.at(-1)![1] = last;
    else joined.push([first, last]);
  }
  return joined;
}

/** Adds the seeds of `more`, which must be others, to `summary`. */
export function mergeInto(summary: Summary, more: Summary): Summary {
  summary.ranges = joinRanges([...summary.ranges, ...more.ranges]);
  for (const [tableName, marks] of Object.entries(more.marks)) {
    for (const [key, { levels, total, seeds }] of Object.entries(marks)) {
      const mark = ((summary.marks[tableName] ??= table())[key] ??= { levels: 0, total: 0, seeds: [] });
      mark.levels += levels;
      mark.total += total;
      mark.seeds = lowest(mark.seeds, seeds, SEEDS_KEPT);
    }
  }
  for (const [metric, extremes] of Object.entries(more.extremes)) addExtremes(summary, metric, extremes);
  for (const [cause, example] of Object.entries(more.causes))
    if (!(summary.causes[cause]?.seed < example.seed)) summary.causes[cause] = example;
  summary.sample = summary.sample.concat(more.sample);
  summary.layouts = summary.layouts.concat(more.layouts);
  if (more.flows) summary.flows = (summary.flows ?? []).concat(more.flows);
  return trim(summary);
}

const inOrder = <Value>(record: Record<string, Value>, change = (value: Value) => value): Record<string, Value> =>
  Object.assign(
    table<Value>(),
    Object.fromEntries(
      Object.entries(record)
        .sort(([a], [b]) => byText(a, b))
        .map(([key, value]) => [key, change(value)]),
    ),
  );

/** With its keys in one order, whichever batch came first. */
export const settled = (summary: Summary): Summary => ({
  ...summary,
  marks: inOrder(summary.marks, (marks) => inOrder(marks)),
  extremes: inOrder(summary.extremes),
  causes: inOrder(summary.causes),
});
