import { entryOf } from '../../core/memo.ts';

/** Asks for `count` things, from those that suit it, in the order in which it wants them. */
export interface Wish<Thing> {
  count: number;
  suits: Thing[];
}

/**
 * Grants every wish if any sharing can, by a maximum flow. `holders` says who has how many of each thing. `unmet` are
 * wishes that together ask for more than all that suits them.
 */
export function shareOut<Thing, Asker extends Wish<Thing>>(
  wishes: (Asker & Wish<Thing>)[],
  supplyOf: (thing: Thing) => number = () => 1,
): { holders: Map<Thing, Map<Asker, number>>; unmet?: Asker[] } {
  const holders = new Map<Thing, Map<Asker, number>>();
  const taken = new Map<Thing, number>();
  const spareOf = (thing: Thing) => supplyOf(thing) - (taken.get(thing) ?? 0);
  // What is used up stays so, and no wish need look at it twice for a spare one.
  const looked = new Map<Asker, number>();

  function give(thing: Thing, wish: Asker, count: number): number {
    const held = entryOf(holders, thing, () => new Map<Asker, number>());
    const total = (held.get(wish) ?? 0) + count;
    if (total) held.set(wish, total);
    else held.delete(wish);
    taken.set(thing, (taken.get(thing) ?? 0) + count);
    return count;
  }

  /** Finds a wish up to `wanted` more, moving other wishes aside if need be. Gives how many. */
  function claim(wish: Asker, wanted: number, asked: Set<Asker>): number {
    const { suits } = wish;
    asked.add(wish);
    let next = looked.get(wish) ?? 0;
    while (next < suits.length && !spareOf(suits[next])) next++;
    looked.set(wish, next);
    if (next < suits.length) return give(suits[next], wish, Math.min(wanted, spareOf(suits[next])));
    for (const thing of suits) {
      for (const [other, held] of holders.get(thing) ?? []) {
        const freed = asked.has(other) ? 0 : claim(other, Math.min(wanted, held), asked);
        if (!freed) continue;
        give(thing, other, -freed);
        return give(thing, wish, freed);
      }
    }
    return 0;
  }

  for (const wish of wishes) {
    for (let left = wish.count; left > 0;) {
      const asked = new Set<Asker>();
      const found = claim(wish, left, asked);
      if (!found) return { holders, unmet: [...asked] };
      left -= found;
    }
  }
  return { holders };
}
