import { xoroshiro128plusFromState } from 'pure-rand/generator/xoroshiro128plus';
import { Hasher } from './hash.ts';
import { log } from './maths.ts';

/** Both ends are included. */
export type Range = readonly [low: number, high: number];

export type StreamName = string | number;

export class Random {
  private readonly source;

  /** `state` comes from `save`; new streams come from `streamOf`. */
  constructor(state: readonly number[]) {
    this.source = xoroshiro128plusFromState(state);
  }

  save(): number[] {
    return [...this.source.getState()];
  }

  /** 32 random bits, signed. The high ones are the best. */
  word(): number {
    return this.source.next();
  }

  /** From 0 up to, and never reaching, 1. */
  float(): number {
    return (this.source.next() >>> 0) / 0x100000000;
  }

  below(count: number): number {
    return Math.floor(this.float() * count);
  }

  /** A whole number. */
  roll([low, high]: Range): number {
    return low + this.below(high - low + 1);
  }

  /** Any number. */
  between([low, high]: Range): number {
    return low + this.float() * (high - low);
  }

  chance(share: number): boolean {
    return this.float() < share;
  }

  pick<T>(items: ArrayLike<T>): T {
    return items[this.below(items.length)];
  }

  /** Undefined when nothing has any weight. */
  weighted<T>(items: readonly T[], weightOf: (item: T) => number): T | undefined {
    let total = 0;
    for (const item of items) total += weightOf(item);
    let left = this.float() * total;
    for (const item of items) if ((left -= weightOf(item)) < 0) return item;
    return items.findLast((item) => weightOf(item) > 0);
  }

  /** In place. */
  shuffle<List extends { length: number; [index: number]: unknown }>(items: List): List {
    for (let last = items.length - 1; last > 0; last--) {
      const other = this.below(last + 1);
      const item = items[last];
      items[last] = items[other];
      items[other] = item;
    }
    return items;
  }
}

/** The stream of a seed and a name. Drawing from one stream never moves another, which keeps edits local. */
export function streamOf(seed: string, ...names: StreamName[]): Random {
  const hasher = new Hasher();
  hasher.text(seed);
  for (const name of names) hasher.value(name);
  return new Random(hasher.state());
}

/** The items in the order in which drawing them by weight, one after another, would give them. */
export function byWeight<Item>(items: readonly Item[], weightOf: (item: Item) => number, random: Random): Item[] {
  const waits = items.map((item) => ({ item, wait: -log(1 - random.float()) / weightOf(item) }));
  return waits.sort((a, b) => a.wait - b.wait).map(({ item }) => item);
}
