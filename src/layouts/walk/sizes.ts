import { sum } from '../../core/maths.ts';
import { entryOf, memo } from '../../core/memo.ts';
import type { Random, Range } from '../../core/random.ts';
import { LIMITS } from '../../model/limits.ts';
import type { SquareSpec } from './board.ts';
import { type BranchTotals, whyNoSuchSize } from './counts.ts';
import { type WalkSpec, ruleName, type Run } from './spec.ts';
import { lengthsOf, spanOf } from './lengths.ts';
import { squarePinsOf, pinnedLengths } from './pins.ts';
import { walkSlotKey } from './rules.ts';

/** The squares of the path, and for each rule of `branches` those of each branch. */
export interface Size {
  length: number;
  branches: number[][];
}

/** The value nearest to `from`, on the way to `to`, that passes a test which `to` and all between pass too. */
function nearestPassing(from: number, to: number, passes: (value: number) => boolean): number {
  while (from !== to) {
    const middle = from + Math.trunc((to - from) / 2);
    if (passes(middle)) to = middle;
    else from = middle + Math.sign(to - from);
  }
  return to;
}

/** Those of the lengths that the branches, the pieces' `min` and `max` and the path's pins allow. */
export const heldLengths = memo((spec: WalkSpec) => {
  const [shortest, longest] = spanOf(spec);
  const low = nearestPassing(shortest, longest, (length) => !whyNoSuchSize(spec, [shortest, length]));
  const high = nearestPassing(longest, shortest, (length) => !whyNoSuchSize(spec, [length, longest]));
  const within = (lists: number[][], [fewest, most]: Range) =>
    lists.map((list) => list.filter((length) => length >= fewest && length <= most));
  // If `min` and `max` each allow only lengths that the other does not, the search says so.
  const counted = within(lengthsOf(spec), [low, high]);
  const lengths = counted.some((list) => list.length) ? counted : lengthsOf(spec);
  return within(lengths, pinnedLengths(spec.plan)[0] ?? [0, Infinity]);
});

/** For each rule of `branches`, the lengths that the pins allow each of its first branches. */
const heldBranches = memo(({ branches, plan }: WalkSpec) => branches.map((run) => pinnedLengths(plan, ruleName(run))));

/** Ranges halve every 8 rolls, so by then each has shrunk to one value. */
const ROLLS = 160;

/** A length with more ways to branch than this is never ruled out as a whole. */
const WAYS_LISTED = 2000;

const overlapOf = ([low, high]: Range, [fewest, most]: Range = [low, high]) => [
  Math.max(low, fewest),
  Math.min(high, most),
];

/** Rolls a walk's ranges, evenly among the values that have not been ruled out. */
export class Sizes {
  private readonly spec: WalkSpec;
  private readonly random: Random;
  private readonly lengths: number[][];
  private readonly ruledOut = new Map<number, Set<string>>();

  constructor(spec: WalkSpec, random: Random) {
    this.spec = spec;
    this.random = random;
    this.lengths = [...heldLengths(spec)];
  }

  /** Every size has been ruled out. */
  get isSpent(): boolean {
    return this.lengths.every((list) => !list.length);
  }

  /** More than one size may be left. */
  get varies(): boolean {
    return (
      this.lengths.flat().length > 1 ||
      this.spec.rules.branches.some(({ count, pieces }) => count[0] < count[1] || pieces[0] < pieces[1])
    );
  }

  roll(): Size {
    const lengths = this.lengths.find((list) => list.length)!;
    const { random } = this;
    const { branches } = this.spec.rules;
    const length = random.pick(lengths);
    for (let tries = 0; ; tries++) {
      // For as long as what is rolled is ruled out, the ranges shrink toward their low and their high ends in turn.
      const roll = ([low, high]: readonly number[]) => {
        const span = (high - low) >> (tries >> 3);
        return random.roll(tries % 2 ? [high - span, high] : [low, low + span]);
      };
      const size = {
        length,
        branches: heldBranches(this.spec).map((held, rule) => {
          const { count, pieces } = branches[rule];
          return Array.from({ length: roll(overlapOf(count, [held.length, Infinity])) }, (_, nth) =>
            roll(overlapOf(pieces, held[nth])),
          );
        }),
      };
      if (this.isOpen(size)) return size;
      if (tries < ROLLS) continue;
      const open = this.firstOpen(length);
      return typeof open === 'object' ? open : size;
    }
  }

  /** `isPathAtFault` says that no path has this length, whatever its branches. */
  ruleOut(size: Size, isPathAtFault: boolean): void {
    entryOf(this.ruledOut, size.length, () => new Set()).add(this.keyOf(size));
    if (!isPathAtFault && this.firstOpen(size.length) !== 'none') return;
    this.lengths.forEach((list, i) => (this.lengths[i] = list.filter((length) => length !== size.length)));
  }

  /** Whether counting allows it. Where it allows none of a length, `roll` may give one that it does not. */
  canBe({ length, branches }: Size): boolean {
    const [columns, rows] = this.spec.bounds ?? [LIMITS.levelPieces, 1];
    if (length + sum(branches.flat()) > Math.min(columns * rows, LIMITS.levelPieces)) return false;
    const totals = branches.map((lengths): BranchTotals => {
      const [ends, others] = [lengths.length, sum(lengths) - lengths.length];
      return { ends: [ends, ends], others: [others, others] };
    });
    return !whyNoSuchSize(this.spec, [length, length], totals);
  }

  private keyOf({ branches }: Size): string {
    // Without pins, the branches of one rule are alike.
    return JSON.stringify(
      this.spec.rules.pins?.length ? branches : branches.map((each) => [...each].sort((a, b) => a - b)),
    );
  }

  private isOpen(size: Size): boolean {
    return !this.ruledOut.get(size.length)?.has(this.keyOf(size)) && this.canBe(size);
  }

  /** The first size of this length that is not ruled out. */
  private firstOpen(length: number): Size | 'none' | 'unknown' {
    let left = WAYS_LISTED;
    for (const branches of waysToBranch(this.spec)) {
      if (this.isOpen({ length, branches })) return { length, branches };
      if (!left--) return 'unknown';
    }
    return 'none';
  }
}

/** Every list of the branches' lengths that the rules from `rule` on, and their pins, allow. */
function* waysToBranch(spec: WalkSpec, rule = 0): Generator<number[][]> {
  if (rule === spec.branches.length) return yield [];
  const [{ count, pieces }, held] = [spec.rules.branches[rule], heldBranches(spec)[rule]];
  const [fewest, most] = overlapOf(count, [held.length, Infinity]);
  for (let branches = fewest; branches <= most; branches++) {
    const ranges = Array.from({ length: branches }, (_, nth) => overlapOf(pieces, held[nth]));
    // It counts up as an odometer does.
    for (let lengths = ranges.map(([low]) => low), nth = 0; nth >= 0;) {
      for (const rest of waysToBranch(spec, rule + 1)) yield [lengths, ...rest];
      nth = lengths.findIndex((length, each) => length < ranges[each][1]);
      lengths = lengths.map((length, each) => (each < nth ? ranges[each][0] : length + Number(each === nth)));
    }
  }
}

/** What each square of a walk of this size is to be, in the order in which they are walked. */
export function squareSpecsOf({ path, branches, startPool, plan }: WalkSpec, size: Size): SquareSpec[] {
  const holds = squarePinsOf(plan);
  const steps: SquareSpec[] = [];
  const add = (run: Run, length: number, chain: number, nth: number) => {
    for (let left = length - 1; left >= 0; left--) {
      const pool = !steps.length ? startPool : left ? run.pool : run.endPool;
      const hold = holds.size
        ? holds.get(walkSlotKey({ rule: ruleName(run), chain: nth, step: length - 1 - left }))
        : undefined;
      steps.push({ run, pool: hold?.narrow(pool) ?? pool, chain, isFirst: left === length - 1, left, hold });
    }
  };
  add(path, size.length, -1, 0);
  let chain = 0;
  size.branches.forEach((lengths, rule) => lengths.forEach((length, nth) => add(branches[rule], length, chain++, nth)));
  return steps;
}
