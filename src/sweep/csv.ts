import type { Row } from './batch.ts';
import { STAGE_PARTS } from './likeness.ts';
import { metricIn } from './metrics.ts';

const HASHES = STAGE_PARTS.map((stage) => `hash.${stage}`);

const quoted = (name: string) =>
  /[",\r\n]/.test(name) ? `"${name.replaceAll('"', '""').replace(/[\r\n]/g, ' ')}"` : name;

/** Only the heading holds users' names, and each follows `actors.` or `uses.`, so no spreadsheet takes one for a formula. */
export const csvHeading = (columns: string[]) =>
  `${['seed', 'outcome', ...columns, 'fingerprint', ...HASHES].map(quoted).join()}\n`;

export function csvLine(columns: string[], { seed, outcome, metrics, fingerprint, stages }: Row): string {
  const values = columns.map((name) => (outcome === 'ok' ? metricIn(metrics, name) : undefined));
  // A spreadsheet would read a hash such as 12e45678 as a number.
  const hashes = [fingerprint, ...HASHES.map((_, i) => stages[i])].map((hash) => hash && `#${hash}`);
  return `${[seed, outcome, ...values, ...hashes].join()}\n`;
}

/** Undefined if the line is no row of these columns. */
export function parseCsvLine(columns: string[], line: string): Row | undefined {
  const [seed, outcome, ...cells] = line.split(',');
  if (cells.length !== columns.length + 1 + HASHES.length || !/^-?\d+$/.test(seed)) return undefined;
  const [fingerprint, ...stages] = cells.slice(columns.length).map((hash) => hash.slice(1));
  const metrics = Object.fromEntries(columns.flatMap((name, i) => (cells[i] ? [[name, Number(cells[i])]] : [])));
  return { seed: Number(seed), outcome, fingerprint, stages, metrics };
}
