import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sum } from '../../src/core/maths.ts';
import { shareOut } from '../../src/layouts/shared/share-out.ts';

const THINGS = [0, 1, 2, 3, 4];
const wish = fc.record({ count: fc.nat(6), suits: fc.shuffledSubarray(THINGS) });
const stocks = fc.array(fc.constantFrom(0, 1, 1, 2, 3, 5, 8, Infinity), { minLength: 5, maxLength: 5 });

test('every wish is granted, or some ask for more than all that suits them', () => {
  const outcomes = new Set();
  const property = fc.property(fc.array(wish, { maxLength: 6 }), stocks, (wishes, stock) => {
    const { holders, unmet } = shareOut(wishes, (thing) => stock[thing]);
    outcomes.add(!unmet);
    if (unmet) {
      const suited = [...new Set(unmet.flatMap(({ suits }) => suits))];
      expect(sum(unmet.map(({ count }) => count))).toBeGreaterThan(sum(suited.map((thing) => stock[thing])));
      return;
    }
    for (const [thing, held] of holders) expect(sum(held.values())).toBeLessThanOrEqual(stock[thing]);
    for (const each of wishes)
      expect(sum(each.suits.map((thing) => holders.get(thing)?.get(each) ?? 0))).toBe(each.count);
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
  expect(outcomes.size).toBe(2);
});
