import { clamp, sum } from '../../core/maths.ts';
import type { Random } from '../../core/random.ts';
import { amountRange } from './rules.ts';
import type { Resource } from './schema.ts';

/** The amount of each of `count` deposits. The first `equal` of them are as near alike as whole numbers allow. */
export function rollAmounts(rule: Resource, count: number, equal: number, random: Random): number[] {
  const [poorest, richest] = amountRange(rule);
  let left = rule.total
    ? random.roll([Math.max(rule.total[0], count * poorest), Math.min(rule.total[1], count * richest)])
    : 0;
  const amounts = Array.from({ length: count }, (_, done) => {
    if (!rule.total) return random.roll([poorest, richest]);
    const later = count - done - 1;
    const wish = Math.round((left / (later + 1)) * random.between([0.6, 1.4]));
    const amount = clamp(wish, Math.max(poorest, left - later * richest), Math.min(richest, left - later * poorest));
    left -= amount;
    return amount;
  });
  const shared = sum(amounts.slice(0, equal));
  return amounts.map((amount, i) => (i < equal ? Math.floor((shared + i) / equal) : amount));
}

/** Shares an amount among cells that run from the centre outward, as far as it goes. The centre has more than any other. */
export function spreadAmount(amount: number, distances: number[], radius: number): number[] {
  // In whole numbers, less than 3 cannot both leave the centre and be richest there.
  if (amount < 3) return spreadAmount(amount * 4, distances, radius).map((quarters) => quarters / 4);
  const weights = distances.map((far) => 1 - far / (radius + 1)).map((near) => near * near);
  const total = sum(weights);
  const shares = weights.map((weight) => Math.floor(((amount - 1) * weight) / total));
  for (let cell = 0, left = amount - 1 - sum(shares); left > 0; left--) shares[cell++ % shares.length]++;
  // The unit that was kept back makes the centre the richest, unless it has all the rest.
  shares[shares[1] === 0 ? 1 : 0]++;
  return shares.filter((share) => share > 0);
}
