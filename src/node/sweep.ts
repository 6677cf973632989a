import { hashOf } from '../core/hash.ts';
import type { Range } from '../core/random.ts';
import { rangeText } from '../core/words.ts';
import type { Bundle } from '../model/bundle.ts';
import { completeOptions } from '../model/options.ts';
import { emptySummary } from '../sweep/batch.ts';
import { csvLine } from '../sweep/csv.ts';
import { mergeInto, settled, type Summary } from '../sweep/summary.ts';
import { parseWhere } from '../sweep/where.ts';
import { inBatches, type Spread } from './batches.ts';
import { notASweep, rowReader, rowsOf, type SavedSweep } from './sweep-files.ts';

export interface SweepOptions extends Spread {
  options?: Record<string, unknown>;
  against?: Bundle | SavedSweep;
  /** Gets the lines of the CSV, in the order of their seeds. */
  onLines?: (lines: string) => void;
  onProgress?: (done: number) => void;
}

/** Generates, verifies and measures a range of seeds on every core. */
export async function sweep(
  bundle: Bundle,
  { options, against, onLines, onProgress, ...spread }: SweepOptions,
): Promise<Summary> {
  const summary = emptySummary(bundle, options);
  const [saved, old] = against && 'summary' in against ? [against] : [undefined, against];
  summary.against = saved?.summary.bundle ?? old?.hash;
  const oldRows = saved && rowReader(saved);
  const prepare = async (range: Range) => ({ range, oldRows: await oldRows?.(range) });
  for await (const { range, result } of inBatches(
    'sweep',
    { bundle, options: summary.options, old },
    spread,
    prepare,
  )) {
    mergeInto(summary, JSON.parse(result.summary));
    onLines?.(result.csv);
    onProgress?.(range[1] - spread.seeds[0] + 1);
  }
  return settled(summary);
}

/** The `index`th of `count` even parts of a range, from 1. It is empty, its end before its start, if there are too few seeds. */
export function shardOf([first, last]: Range, index: number, count: number): Range {
  const edge = (parts: number) => first + Math.floor(((last - first + 1) * parts) / count);
  return [edge(index - 1), edge(index) - 1];
}

/** Joins sweeps of one recipe over different seeds, such as shards. */
export async function mergeSweeps(
  bundle: Bundle,
  sweeps: SavedSweep[],
  onLines?: (lines: string) => void,
): Promise<Summary> {
  const [{ summary: model }] = sweeps;
  const keyOf = ({ bundle: hash, revision, options, columns, against }: Summary) =>
    hashOf([hash, revision, options, columns, against ?? '']);
  const stranger = sweeps.find(
    ({ summary }) =>
      summary.bundle !== bundle.hash ||
      keyOf(summary) !== keyOf({ ...emptySummary(bundle, model.options), against: model.against }),
  );
  if (stranger)
    throw notASweep(
      `\`${stranger.folder}\` is a sweep of another recipe, release, set of options or comparison`,
      'merge only the shards of one sweep',
    );

  const parts = sweeps
    .flatMap((saved) => saved.summary.ranges.map((range) => ({ saved, range })))
    .sort((a, b) => a.range[0] - b.range[0]);
  const repeat = parts.find(({ range }, i) => i > 0 && range[0] <= parts[i - 1].range[1]);
  if (repeat)
    throw notASweep(
      `seeds ${rangeText(repeat.range)} of \`${repeat.saved.folder}\` overlap those of another sweep`,
      'name each shard once',
    );

  for (const { saved, range } of onLines ? parts : []) {
    let lines = '';
    for await (const row of rowsOf(saved)) {
      if (row.seed >= range[0] && row.seed <= range[1]) lines += csvLine(model.columns, row);
      if (lines.length > 1 << 20) lines = (onLines!(lines), '');
    }
    onLines!(lines);
  }
  const merged = { ...emptySummary(bundle, model.options), against: model.against };
  return settled(sweeps.reduce((all, { summary }) => mergeInto(all, summary), merged as Summary));
}

export interface FindOptions extends Spread {
  options?: Record<string, unknown>;
  /** How many seeds are enough. */
  count?: number;
  onProgress?: (searched: number, found: number) => void;
}

/** The lowest seeds whose levels meet a condition, each with the metrics that it names. */
export async function findSeeds(
  bundle: Bundle,
  where: string,
  { options: given, count = 10, onProgress, ...spread }: FindOptions,
) {
  const options = completeOptions(bundle, given);
  parseWhere(bundle, where, options);
  const found = [];
  let searched = 0;
  for await (const { range, result } of inBatches('find', { bundle, options, where }, spread)) {
    found.push(...result.slice(0, count - found.length));
    searched = (found.length < count ? range[1] : found.at(-1)!.seed) - spread.seeds[0] + 1;
    onProgress?.(searched, found.length);
    if (found.length === count) break;
  }
  return { found, searched };
}
