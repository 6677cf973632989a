// Which way the walk tries first, and which ways are hopeless.
import { type Point, SIDES } from '../../core/geometry.ts';
import type { Random } from '../../core/random.ts';
import { SIDE_INDEXES } from '../../core/sides.ts';
import type { WalkBoard, Square, SquareSpec } from './board.ts';
import { canTouchItself, type WalkSpec } from './spec.ts';
import type { Guide } from './guide.ts';

/** A walk longer than this leans away from its start, or it would wall itself in ever more often. */
const DRIFT_FROM = 64;
const DRIFT = 1.3;

/** How many places to start, or to branch off, are tried where there are more, so that cost stays linear. */
const SAMPLE = 48;

const roomTo = (side: number, at: Point, size: Point) => (side < 2 ? size[side & 1] - 1 - at[side & 1] : at[side & 1]);

/** No walk can add more squares than this after `at`, to which it stepped by `side`. */
export function squaresAfter(sides: number[], size: Point, at: Point, side = -1): number {
  const room = (to: number) => (sides.includes(to) ? roomTo(to, at, size) : 0);
  const [isFreeX, isFreeY] = [0, 1].map((axis) => sides.includes(axis) && sides.includes(axis + 2));
  if (isFreeX && isFreeY) return size[0] * size[1] - 1;
  if (!isFreeX && !isFreeY) return room(0) + room(1) + room(2) + room(3);
  // It can sweep each lane ahead, and what is left of its own.
  const axis = isFreeX ? 0 : 1;
  const inLane = side >= 0 && (side & 1) === axis ? room(side) : Math.max(room(axis), room(axis + 2));
  return inLane + (room(1 - axis) + room(3 - axis)) * size[axis];
}

export interface Bias {
  /** What each neighbour that is taken multiplies a square's odds by: above 1 the walk packs tightly. */
  packing: number;
  /** What going straight on multiplies the odds by. */
  straight: number;
  /** Offers every option, for a search that must miss nothing. */
  isComplete: boolean;
  /** The share of steps that go where they best pay the walk's debts. At 0 it keeps no account of them. */
  urgency: number;
  /** Lets squares go without a piece until a branch or a later square joins them. */
  isLenient: boolean;
}

/** Gives the options for a step as numbers. The last is tried first. */
export class WalkSteering {
  private readonly spec: WalkSpec;
  private readonly board: WalkBoard;
  private readonly random: Random;
  private readonly bias: Bias;
  private readonly guide?: Guide;

  constructor(spec: WalkSpec, board: WalkBoard, random: Random, bias: Bias, guide?: Guide) {
    this.spec = spec;
    this.board = board;
    this.random = random;
    this.bias = bias;
    this.guide = guide;
  }

  /** Each is `y * columns + x`. On an axis that does not bind, the walk starts in the middle. */
  starts(step: SquareSpec, binds: boolean[], squares: number): number[] {
    const { size } = this.board;
    const { farSide = -1 } = this.spec;
    const [xs, ys] = size.map((span, axis) => {
      if (farSide >= 0 && (farSide & 1) === axis) return [farSide < 2 ? 0 : span - 1];
      // Where every walk fits around the middle, a start elsewhere makes no new one.
      const isRoomy = this.bias.isComplete && !this.guide && span >= 2 * squares;
      if (!binds[axis] || isRoomy) return [span >> 1];
      // A long side is sampled, with both its ends, so that the starts to try stay few.
      if (this.bias.isComplete || span <= 16) return Array.from({ length: span }, (_, i) => i);
      return [
        0,
        span - 1,
        ...Array.from({ length: 14 }, () => this.random.below(span)),
        ...(this.guide?.startsOn(axis) ?? []),
      ];
    });
    const hopeful = ys.flatMap((y) => xs.filter((x) => this.isHopeful([x, y], -1, step)).map((x) => y * size[0] + x));
    return this.random.shuffle(hopeful);
  }

  /** Each is `4 * square + side`, for a square of the path that is no dead end. */
  roots(pathLength: number, { run }: SquareSpec): number[] {
    const count = Math.max(0, pathLength - 2) * 4;
    const all =
      this.bias.isComplete || count <= SAMPLE || this.guide?.isAiming
        ? this.random.shuffle(Array.from({ length: count }, (_, i) => 4 + i))
        : Array.from({ length: SAMPLE }, () => 4 + this.random.below(count));
    if (this.board.debts && count > SAMPLE) all.push(...this.pressingRoots(pathLength));
    const isAdmitted = (root: number) => {
      const { x, y } = this.board.squares[root >> 2];
      return this.guide!.admits(x + SIDES[root & 3][0], y + SIDES[root & 3][1]);
    };
    return all.filter((root) => run.sides.includes(root & 3) && (!this.guide || isAdmitted(root)));
  }

  /** Each is `4 * square + side`, for the head of the run. */
  steps(head: Square, step: SquareSpec): number[] {
    const sides: number[] = [];
    const odds = [0, 0, 0, 0];
    for (const side of step.run.sides) {
      const at: Point = [head.x + SIDES[side][0], head.y + SIDES[side][1]];
      if (side === head.entry || !this.board.isFree(at[0], at[1]) || !this.isHopeful(at, side, step)) continue;
      sides.push(side);
      odds[side] = this.oddsOf(at, side, step) * (side === (head.entry ^ 2) ? this.bias.straight : 1);
    }
    const order = new Array<number>(sides.length);
    while (sides.length) {
      const side = sides.length > 1 ? this.random.weighted(sides, (each) => odds[each])! : sides[0];
      sides.splice(sides.indexOf(side), 1);
      order[sides.length] = head.index * 4 + side;
    }
    return order;
  }

  /** What a sample would miss: the square that the last branch left, which another makes a crossing, and one in excess. */
  private pressingRoots(pathLength: number): number[] {
    const { squares, debts } = this.board;
    const first = squares.findLast(({ step }) => step.isFirst)!;
    const inExcess = debts!.excess ? squares.find((each) => each.index > 0 && debts!.isInExcess(each)) : undefined;
    return [first.joined[first.entry], inExcess].flatMap((square) =>
      square && square.index < pathLength - 1 ? SIDE_INDEXES.map((side) => 4 * square.index + side) : [],
    );
  }

  /** Puts last, to be tried first, the options that leave the least debt. It drops those that leave more than the rest can pay. */
  byDebt(options: number[], steps: SquareSpec[]): number[] {
    const { board } = this;
    const { squares, debts } = board;
    const step = steps[squares.length];
    const branchesLeft = steps.at(-1)!.chain - step.chain;
    const isInPath = step.chain < 0 && step.left > 0;
    // Each later square of the path may touch three earlier ones. A quick search does not count on more than a few.
    const touches = isInPath && canTouchItself(this.spec) ? (this.bias.isComplete ? 3 * step.left : 2) : 0;
    const joinsLeft = branchesLeft + touches;
    const debtOf = new Map<number, number>();
    for (const option of new Set(options)) {
      if (!board.advance(squares[option >> 2], option & 3, step)) continue;
      const { lack, excess, branchesLacking } = debts!;
      const squaresLeft = steps.length - squares.length + Number(step.left > 0);
      const canPay =
        lack <= squaresLeft + joinsLeft && excess <= joinsLeft && (isInPath || branchesLacking <= branchesLeft);
      const from = squares[option >> 2];
      // A tee that may have to become a crossing needs a free side for that.
      const isCramped =
        step.isFirst &&
        from.joins !== 15 &&
        (branchesLacking > 0 || debts!.isInExcess(from)) &&
        !this.hasFreeSide(from);
      if (canPay) debtOf.set(option, lack + excess + branchesLacking + Number(isCramped) / 2);
      else debts!.hasPruned = true;
      board.retreat();
    }
    const open = [...debtOf.keys()];
    const isUrgent = step.isFirst || this.random.chance(this.bias.urgency);
    return isUrgent ? open.sort((a, b) => debtOf.get(b)! - debtOf.get(a)!) : open;
  }

  private hasFreeSide({ x, y }: Square): boolean {
    return SIDES.some(([dx, dy]) => this.board.isFree(x + dx, y + dy));
  }

  private isHopeful(at: Point, side: number, { run, chain, left }: SquareSpec): boolean {
    const { bounds, farSide } = this.spec;
    if (this.guide?.admits(at[0], at[1]) === false) return false;
    if (!bounds) return true;
    if (chain < 0 && farSide !== undefined && roomTo(farSide, at, this.board.size) > left) return false;
    return squaresAfter(run.sides, this.board.size, at, side) >= left;
  }

  private oddsOf(at: Point, side: number, { run, chain, left }: SquareSpec): number {
    const { board, spec, bias } = this;
    let odds = this.guide?.oddsOf(at) ?? 1;
    if (bias.packing !== 1) for (const [x, y] of SIDES) if (!board.isFree(at[0] + x, at[1] + y)) odds *= bias.packing;
    if (chain >= 0) return odds;
    const isOneWay = !run.sides.includes(side ^ 2);
    if (spec.bounds && (isOneWay || side === spec.farSide)) {
      // Spreads the steps that can never be taken back over the whole walk.
      const pace = Math.min(1, (roomTo(side, at, board.size) + 1) / (left + 1));
      // With room for a third of the steps left, this side is no likelier than another. 1.01 keeps the odds finite.
      if (side === spec.farSide || pace < 1 / 3) odds *= Number(!isOneWay) + (2 * pace) / (1.01 - pace);
    } else if (!spec.bounds && board.squares.length > DRIFT_FROM) {
      const [start] = board.squares;
      if ((at[0] - start.x) * SIDES[side][0] + (at[1] - start.y) * SIDES[side][1] > 0) odds *= DRIFT;
    }
    return odds;
  }
}
