import { sum } from '../../core/maths.ts';
import { entryOf, memo } from '../../core/memo.ts';
import type { Random, Range } from '../../core/random.ts';
import { LIMITS } from '../../model/limits.ts';
import { slotKey } from '../../model/walk-squares.ts';
import type { Step } from './board.ts';
import { placeablePieces } from './classes.ts';
import { type Course, ruleName, type Run } from './course.ts';
import { mostOf } from './kit.ts';
import { lengthsOf } from './lengths.ts';
import { holdsOf, pinnedLengths } from './pins.ts';

/** The squares of the path, and for each rule of `branches` those of each branch. */
export interface Size {
  length: number;
  branches: number[][];
}

/** How many squares the pieces' `min` and `max` allow a walk with its branches. */
const squaresAllowed = memo((course: Course): Range => [
  course.fillPool ? 0 : sum(course.required.map(({ min }) => min)),
  sum([...placeablePieces(course)].map(mostOf)),
]);

const countedLengths = memo((course: Course) => {
  const [fewest, most] = squaresAllowed(course);
  const mostInBranches = sum(course.rules.branches.map(({ count, pieces }) => count[1] * pieces[1]));
  const needed = sum(course.rules.branches.map(({ count }) => count[0]));
  const isAllowed = (length: number) =>
    length + mostInBranches >= fewest && length + course.fewestInBranches <= most && needed <= 2 * (length - 2);
  const allowed = lengthsOf(course).map((list) => list.filter(isAllowed));
  return allowed.some((list) => list.length) ? allowed : lengthsOf(course);
});

/** Those of the lengths that the path's pins allow. */
export const heldLengths = memo((course: Course) => {
  const [[fewest, most] = [0, Infinity]] = pinnedLengths(course.kit.plan);
  return countedLengths(course).map((list) => list.filter((length) => length >= fewest && length <= most));
});

/** For each rule of `branches`, the lengths that the pins allow each of its first branches. */
const heldBranches = memo(({ branches, kit }: Course) => branches.map((run) => pinnedLengths(kit.plan, ruleName(run))));

const within = ([low, high]: Range, [fewest, most]: Range = [low, high]) => [
  Math.max(low, fewest),
  Math.min(high, most),
];

/** Rolls a walk's ranges, evenly among the values that have not been ruled out. */
export class Sizes {
  private readonly course: Course;
  private readonly random: Random;
  private readonly lengths: number[][];
  private readonly ruledOut = new Map<number, Set<string>>();

  constructor(course: Course, random: Random) {
    this.course = course;
    this.random = random;
    this.lengths = [...heldLengths(course)];
  }

  /** Every size has been ruled out. */
  get isSpent(): boolean {
    return this.lengths.every((list) => !list.length);
  }

  roll(): Size {
    const lengths = this.lengths.find((list) => list.length)!;
    const { random } = this;
    const { branches } = this.course.rules;
    const [fewest] = squaresAllowed(this.course);
    const length = random.pick(lengths);
    for (let tries = 0; ; tries++) {
      // The ranges shrink toward their low ends for as long as what is rolled has no room.
      const roll = ([low, high]: readonly number[]) => random.roll([low, low + ((high - low) >> (tries >> 3))]);
      const size = {
        length,
        branches: heldBranches(this.course).map((held, rule) => {
          const { count, pieces } = branches[rule];
          return Array.from({ length: roll(within(count, [held.length, Infinity])) }, (_, nth) =>
            roll(within(pieces, held[nth])),
          );
        }),
      };
      const isEnough = length + sum(size.branches.flat()) >= fewest;
      if ((this.hasRoom(size) && (isEnough || tries >= 8)) || tries >= 160) return size;
    }
  }

  /** `isPathAtFault` says that no path has this length, whatever its branches. */
  ruleOut(size: Size, isPathAtFault: boolean): void {
    const failed = entryOf(this.ruledOut, size.length, () => new Set()).add(JSON.stringify(size.branches));
    if (!isPathAtFault && this.hasMoreWaysThan(failed.size)) return;
    this.lengths.forEach((list, i) => (this.lengths[i] = list.filter((length) => length !== size.length)));
  }

  private hasRoom({ length, branches }: Size): boolean {
    const [columns, rows] = this.course.bounds ?? [LIMITS.levelPieces, 1];
    const all = branches.flat();
    return (
      length + sum(all) <= Math.min(columns * rows, LIMITS.levelPieces, squaresAllowed(this.course)[1]) &&
      all.length <= 2 * (length - 2)
    );
  }

  private hasMoreWaysThan(tried: number): boolean {
    let all = 1;
    for (const { count, pieces } of this.course.rules.branches) {
      let ways = 0;
      for (let branches = 0, each = 1; branches <= count[1] && ways <= tried; branches++) {
        if (branches >= count[0]) ways += each;
        each *= pieces[1] - pieces[0] + 1;
      }
      all *= ways;
    }
    return all > tried;
  }
}

/** What each square of a walk of this size is to be, in the order in which they are walked. */
export function stepsOf({ path, branches, startPool, kit }: Course, size: Size): Step[] {
  const holds = holdsOf(kit.plan);
  const steps: Step[] = [];
  const add = (run: Run, length: number, chain: number, nth: number) => {
    for (let left = length - 1; left >= 0; left--) {
      const pool = !steps.length ? startPool : left ? run.pool : run.endPool;
      const hold = holds.size
        ? holds.get(slotKey({ rule: ruleName(run), chain: nth, step: length - 1 - left }))
        : undefined;
      steps.push({ run, pool: hold?.narrow(pool) ?? pool, chain, isFirst: left === length - 1, left, hold });
    }
  };
  add(path, size.length, -1, 0);
  let chain = 0;
  size.branches.forEach((lengths, rule) => lengths.forEach((length, nth) => add(branches[rule], length, chain++, nth)));
  return steps;
}
