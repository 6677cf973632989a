// Counting what the examples show, and drawing lots by those counts.
import { scramble } from '../../core/hash.ts';

export type Votes<Item> = Map<Item, number>;

export function count<Item>(tally: Votes<Item>, item: Item, times = 1): void {
  tally.set(item, (tally.get(item) ?? 0) + times);
}

export function tallyOf<Item>(items: Iterable<Item>): Votes<Item> {
  const tally: Votes<Item> = new Map();
  for (const item of items) count(tally, item);
  return tally;
}

/** Of those that tie, the first. */
export function commonest<Item>(tally: Votes<Item>): Item | undefined {
  let [best, most]: [Item | undefined, number] = [undefined, 0];
  for (const [item, times] of tally) if (times > most) [best, most] = [item, times];
  return best;
}

/** From 0 up to 1. It goes by the cell alone, so that a change elsewhere in the level repaints nothing here. */
export const lotAt = (x: number, y: number, salt: number) =>
  (scramble(scramble(Math.imul(x, 0x9e3779b1) ^ salt) + y) >>> 0) / 0x100000000;

/** Undefined if nothing has any weight. */
export function drawByLot<Item>(tally: Votes<Item>, lot: number): Item | undefined {
  let left = 0;
  for (const weight of tally.values()) left += weight * lot;
  for (const [item, weight] of tally) if ((left -= weight) < 0) return item;
  return commonest(tally);
}
