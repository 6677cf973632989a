import type { Range } from './random.ts';

/** Orders text by code unit, as every engine does alike. */
export const byText = (a: string, b: string) => (a < b ? -1 : a > b ? 1 : 0);

export const grouped = (value: number) =>
  String(value).replace(/^-?\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ','));
export const counted = (count: number, noun: string, plural = `${noun}s`) =>
  `${grouped(count)} ${count === 1 ? noun : plural}`;
export const rangeText = ([low, high]: Range) => (low === high ? `${low}` : `${low}..${high}`);

/** "`a`, `b` and `c`", cut short after `most` names. */
export function listed(names: Iterable<string>, last: 'and' | 'or' = 'and', most = 12): string {
  const all = [...names].map((name) => `\`${name}\``);
  const shown = all.length > most ? [...all.slice(0, most), `${all.length - most} more`] : all;
  return shown.length > 1 ? `${shown.slice(0, -1).join(', ')} ${last} ${shown.at(-1)}` : shown.join('');
}

/** Edits from one word to the other, where swapping two neighbours is one edit. */
function editsBetween(a: string, b: string): number {
  const rows = [Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= a.length; i++) {
    const row = (rows[i] = [i]);
    for (let j = 1; j <= b.length; j++) {
      row[j] = Math.min(rows[i - 1][j] + 1, row[j - 1] + 1, rows[i - 1][j - 1] + Number(a[i - 1] !== b[j - 1]));
      if (i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1])
        row[j] = Math.min(row[j], rows[i - 2][j - 2] + 1);
    }
  }
  return rows[a.length][b.length];
}

/** Help for a name that is not known: the one that was likely meant, or else the choices. */
export function suggest(name: string, known: Iterable<string>, otherwise = 'remove it'): string {
  const names = [...new Set(known)];
  let best: string | undefined;
  let limit = name.length > 100 ? 0 : Math.ceil(name.length / 3) + 1;
  for (const other of names) {
    if (Math.abs(other.length - name.length) >= limit) continue;
    const edits = editsBetween(name.toLowerCase(), other.toLowerCase());
    if (edits < limit) [best, limit] = [other, edits];
  }
  if (best !== undefined) return `did you mean \`${best}\`?`;
  return names.length ? `use ${listed(names, 'or', 24)}` : otherwise;
}

export const cut = (text: string, most: number) => (text.length > most ? `${text.slice(0, most - 1)}…` : text);
