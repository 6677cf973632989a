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
  /** `[2, 8]` sweeps only the second of eight even parts of the seeds. */
  shard?: Range;
  /** Gets the lines of the CSV, in the order of their seeds. */
  onLines?: (lines: string) => void;
  onProgress?: (done: number, total: number) => void;
}

/** Generates, verifies and measures a range of seeds on every core. */
export async function sweep(
  bundle: Bundle,
  { options, against, shard = [1, 1], onLines, onProgress, ...whole }: SweepOptions,
): Promise<Summary> {
  const summary = emptySummary(bundle, options);
  const [saved, old] = against && 'summary' in against ? [against] : [undefined, against];
  summary.against = saved?.summary.bundle ?? old?.hash;
  summary.asked = whole.seeds;
  const seeds = shardOf(whole.seeds, shard);
  const oldRows = saved && rowReader(saved);
  const prepare = async (range: Range) => ({ range, oldRows: await oldRows?.(range) });
  const setup = { bundle, options: summary.options, old };
  for await (const { range, result } of inBatches('sweepBatch', setup, { ...whole, seeds }, prepare)) {
    mergeInto(summary, JSON.parse(result.summary));
    onLines?.(result.csv);
    onProgress?.(range[1] - seeds[0] + 1, seeds[1] - seeds[0] + 1);
  }
  return settled(summary);
}

/** It is empty, its end before its start, if there are too few seeds. */
function shardOf([first, last]: Range, [index, count]: Range): Range {
  const edge = (parts: number) => first + Math.floor(((last - first + 1) * parts) / count);
  return [edge(index - 1), edge(index) - 1];
}

/** The ranges of sweeps that go together, in order. */
function partsOf(sweeps: SavedSweep[], merged: Summary) {
  const keyOf = ({ bundle, revision, options, columns, against }: Summary) =>
    hashOf([bundle, revision, options, columns, against ?? '']);
  const stranger = sweeps.find(({ summary }) => keyOf(summary) !== keyOf(merged));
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
  return parts;
}

/** How many characters of the CSV are gathered for one write. */
const CHUNK = 1 << 20;

async function copyRows(saved: SavedSweep, [first, last]: Range, onLines: (lines: string) => void): Promise<void> {
  let lines = '';
  for await (const row of rowsOf(saved)) {
    if (row.seed >= first && row.seed <= last) lines += csvLine(saved.summary.columns, row);
    if (lines.length < CHUNK) continue;
    onLines(lines);
    lines = '';
  }
  onLines(lines);
}

/** Joins sweeps of one recipe over different seeds, such as shards. */
export async function mergeSweeps(
  bundle: Bundle,
  sweeps: SavedSweep[],
  onLines?: (lines: string) => void,
): Promise<Summary> {
  const [{ summary: first }] = sweeps;
  const ends = sweeps.flatMap(({ summary }) => summary.asked ?? summary.ranges.flat());
  const merged: Summary = {
    ...emptySummary(bundle, first.options),
    against: first.against,
    asked: [Math.min(...ends), Math.max(...ends)],
  };
  for (const { saved, range } of partsOf(sweeps, merged)) if (onLines) await copyRows(saved, range, onLines);
  for (const { summary } of sweeps) mergeInto(merged, summary);
  return settled(merged);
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
