import { workerData } from 'node:worker_threads';
import type { Range } from '../core/random.ts';
import type { Bundle } from '../model/bundle.ts';
import { emptySummary, type Row, sweepSeeds, trySeed } from '../sweep/batch.ts';
import { csvLine } from '../sweep/csv.ts';
import { metricIn } from '../sweep/metrics.ts';
import { parseWhere } from '../sweep/where.ts';

export interface WorkerSetup {
  bundle: Bundle;
  options: Record<string, string>;
  old?: Bundle;
  where?: string;
}

export interface Batch {
  range: Range;
  oldRows?: Row[];
}

// Tinypool puts its own data first.
const { bundle, options, old, where }: WorkerSetup = workerData[1];

export function sweepBatch({ range, oldRows }: Batch) {
  const { columns } = emptySummary(bundle, options);
  let csv = '';
  const summary = sweepSeeds(bundle, range, {
    options,
    against: old ?? oldRows,
    onRow: (row) => (csv += csvLine(columns, row)),
  });
  // One string crosses to the main thread much faster than thousands of small objects.
  return { summary: JSON.stringify(summary), csv };
}

export function find({ range: [first, last] }: Batch) {
  const { holds, names } = parseWhere(bundle, where!, options);
  const found = [];
  for (let seed = first; seed <= last; seed++) {
    const { outcome, metrics } = trySeed(bundle, seed, options);
    if (outcome === 'ok' && holds(metrics))
      found.push({ seed, metrics: Object.fromEntries(names.map((name) => [name, metricIn(metrics, name)])) });
  }
  return found;
}
