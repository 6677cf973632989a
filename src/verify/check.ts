import { type Diagnostic, invalid, warning } from '../core/diagnostics.ts';
import { entryOf } from '../core/memo.ts';
import type { Range } from '../core/random.ts';
import { type Located, placeOf } from '../model/origin.ts';
import type { Scene } from './scene.ts';

/** One thing that a finished level must obey. It finds nothing in a level that it does not concern. */
export type Check = (scene: Scene) => Faults;

/** Made one at a time, so that a level that is wrong everywhere costs no more than a sound one. */
export type Faults = Iterable<Diagnostic>;

/** How many faults of one check are told. */
export const TOLD = 20;

export const fault = (code: string, message: string, rule?: Located, key?: string) =>
  invalid(code, message, { ...placeOf(rule, key), help: 'generate the level again from this recipe' });

export const isInRange = (value: number, [low, high]: Range) => value >= low && value <= high;

/** Within a range, but for rounding to hundredths. */
export const isAbout = (value: number, [low, high]: readonly number[]) => value >= low - 0.006 && value <= high + 0.006;

/** Whether a value is the one expected, but for rounding. A game may add to any `data`, which is its own. */
export function agrees(found: unknown, expected: unknown, isData = false): boolean {
  if (typeof found === 'number' && typeof expected === 'number')
    return found === expected || Math.abs(found - expected) <= 0.002;
  if (!found || !expected || typeof found !== 'object' || typeof expected !== 'object')
    return found === expected || (isData && expected === undefined);
  const [a, b] = [found, expected] as Record<string, unknown>[];
  return Object.keys({ ...a, ...b }).every((key) => key === '$at' || agrees(a[key], b[key], isData || key === 'data'));
}

export const tooManyOrders = () => warning('too-many-orders', 'there are too many orders of moves to play them all');

export function groupBy<Item, Key>(items: Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) entryOf(groups, keyOf(item), () => []).push(item);
  return groups;
}
