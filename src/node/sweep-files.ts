import { createReadStream, existsSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { invalid, LevelError } from '../core/diagnostics.ts';
import type { Range } from '../core/random.ts';
import type { Row } from '../sweep/batch.ts';
import { parseCsvLine } from '../sweep/csv.ts';
import { settled, type Summary } from '../sweep/summary.ts';

export const SWEEP_FILES = { page: 'index.html', summary: 'sweep.json', rows: 'seeds.csv' };

export interface SavedSweep {
  folder: string;
  summary: Summary;
}

export const notASweep = (message: string, help = 'name a folder that `sweep --out` wrote') =>
  new LevelError(invalid('not-a-sweep', message, { help }));

export const isSavedSweep = (path: string) =>
  basename(path) === SWEEP_FILES.summary || statSync(path, { throwIfNoEntry: false })?.isDirectory() === true;

/** Reads a sweep from its folder, or from the summary in it. */
export function readSweep(path: string): SavedSweep {
  const folder = basename(path) === SWEEP_FILES.summary ? dirname(path) : path;
  const missing = [SWEEP_FILES.summary, SWEEP_FILES.rows].find((file) => !existsSync(join(folder, file)));
  if (missing) throw notASweep(`\`${folder}\` holds no \`${missing}\``);
  try {
    const summary: Summary = JSON.parse(readFileSync(join(folder, SWEEP_FILES.summary), 'utf8'));
    if (summary.format === 1 && [summary.ranges, summary.columns, summary.sample, summary.layouts].every(Array.isArray))
      return { folder, summary: settled(summary) };
  } catch {
    // Whatever is wrong with it, the cure is the same.
  }
  throw notASweep(`\`${join(folder, SWEEP_FILES.summary)}\` is damaged, or of a later release`, 'run that sweep again');
}

export async function* rowsOf({ folder, summary }: SavedSweep): AsyncGenerator<Row> {
  const file = join(folder, SWEEP_FILES.rows);
  let number = 0;
  for await (const line of createInterface({ input: createReadStream(file), crlfDelay: Infinity })) {
    if (++number === 1 || !line) continue;
    const row = parseCsvLine(summary.columns, line);
    if (!row) throw notASweep(`line ${number} of \`${file}\` is not as the sweep wrote it`, 'run that sweep again');
    yield row;
  }
}

/** Hands out a saved sweep's rows range by range, in rising order, without holding them all. */
export function rowReader(saved: SavedSweep): (range: Range) => Promise<Row[]> {
  const rows = rowsOf(saved);
  let ahead: IteratorResult<Row> | undefined;
  return async ([first, last]) => {
    const taken: Row[] = [];
    for (ahead ??= await rows.next(); !ahead.done && ahead.value.seed <= last; ahead = await rows.next()) {
      if (ahead.value.seed >= first) taken.push(ahead.value);
    }
    return taken;
  };
}
