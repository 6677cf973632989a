import { log } from './maths.ts';
import type { Random } from './random.ts';

/** The items in the order in which drawing them by weight, one after another, would give them. */
export function byWeight<Item>(items: readonly Item[], weightOf: (item: Item) => number, random: Random): Item[] {
  const waits = items.map((item) => ({ item, wait: -log(1 - random.float()) / weightOf(item) }));
  return waits.sort((a, b) => a.wait - b.wait).map(({ item }) => item);
}
