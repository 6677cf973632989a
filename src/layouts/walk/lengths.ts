// The lengths that counting cannot rule out.
import { memo } from '../../core/memo.ts';
import type { Range } from '../../core/random.ts';
import { SIDE_INDEXES } from '../../core/sides.ts';
import { runToEnd, type Stepper } from '../../core/stepper.ts';
import { LIMITS } from '../../model/limits.ts';
import { type WalkSpec, grownFrom } from './spec.ts';
import type { FitDomain, Fit, Offer, WalkPool } from './kit.ts';
import { squaresAfter } from './steering.ts';

/** The fewest and the most squares that the bounds leave the path. */
export function roomOf({ bounds, farSide, path: { sides }, fewestInBranches }: WalkSpec): Range {
  if (!bounds) return [2, LIMITS.levelPieces - fewestInBranches];
  const corner = bounds.map((span, axis) => (sides.includes(axis) ? 0 : span - 1));
  const longest = squaresAfter(sides, bounds, [corner[0], corner[1]]) + 1;
  const area = Math.min(bounds[0] * bounds[1], LIMITS.levelPieces);
  return [Math.max(2, farSide === undefined ? 0 : bounds[farSide & 1]), Math.min(longest, area - fewestInBranches)];
}

/** For each side, what may stand in a square that the walk leaves by that side. */
type Front = (FitDomain | undefined)[];

/** Whether pieces whose doors meet can make a chain of each length, if it may cross itself. */
export function* chainLengths(spec: WalkSpec): Stepper<boolean[]> {
  const longest = Math.max(0, Math.min(roomOf(spec)[1], spec.rules.pieces?.[1] ?? Infinity));
  const { kit, path, startPool } = spec;
  const fitsAfter = (front: Front, pool: WalkPool, onward: number): Fit[] =>
    front.flatMap((before, side) => {
      const entry = side ^ 2;
      if (!before?.fits.length || entry === onward) return [];
      const all = onward < 0 ? [1 << entry] : grownFrom(spec, (1 << entry) | (1 << onward));
      return all.flatMap((joins) => kit.narrow(kit.lookUp(pool, { joins, entry, onward }), entry, before).fits);
    });
  function* frontOf(domainFor: (onward: number) => FitDomain): Stepper<Front> {
    const front: Front = [];
    for (const side of SIDE_INDEXES) {
      front.push(path.sides.includes(side) ? domainFor(side) : undefined);
      yield { stage: 'check', share: 0 };
    }
    return front;
  }

  // Only the doors on offer matter to what follows, so the fronts soon repeat.
  const seen: { offers: (Offer | undefined)[]; canEnd: boolean }[] = [];
  let front = yield* frontOf((onward) => kit.lookUp(startPool, { joins: 1 << onward, entry: -1, onward }));
  let repeatsFrom = -1;
  while (seen.length < longest) {
    const before = front;
    const offers = before.map((domain, side) => domain && kit.offerOf(domain, side));
    repeatsFrom = seen.findIndex((earlier) => earlier.offers.every((offer, side) => offer === offers[side]));
    if (repeatsFrom >= 0) break;
    seen.push({ offers, canEnd: fitsAfter(before, path.endPool, -1).length > 0 });
    front = yield* frontOf((onward) => kit.domainOf(fitsAfter(before, path.pool, onward)));
  }
  const period = seen.length - repeatsFrom;
  return Array.from({ length: longest + 1 }, (_, length) => {
    const index = length - 2;
    return index >= 0 && seen[index < seen.length ? index : repeatsFrom + ((index - repeatsFrom) % period)].canEnd;
  });
}

/** The lengths to roll among. Without `pieces`, the second list is for when none of the first can be walked. */
export const lengthsOf = memo((spec: WalkSpec): number[][] => {
  const { rules, bounds, farSide = 1 } = spec;
  const low = Math.max(roomOf(spec)[0], rules.pieces?.[0] ?? 0);
  const possible = runToEnd(chainLengths(spec)).flatMap((can, length) => (can && length >= low ? length : []));
  if (rules.pieces) return [possible];
  // From a walk with one step aside to one that takes about half of each row.
  const rows = bounds![farSide & 1];
  const isUsual = (length: number) => length > rows && length <= (bounds![0] * bounds![1] + rows) / 2;
  return [possible.filter(isUsual), possible.filter((length) => !isUsual(length))];
});

/** The shortest and the longest of `lengthsOf`. */
export function spanOf(spec: WalkSpec): Range {
  const lists = lengthsOf(spec).filter((list) => list.length);
  return [Math.min(...lists.map((list) => list[0])), Math.max(...lists.map((list) => list.at(-1)!))];
}
