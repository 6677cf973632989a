import { type Point, SIDES } from '../../core/geometry.ts';
import { type WalkSpec, grownFrom, type Run } from './spec.ts';
import type { Debts } from './debts.ts';
import type { FitDomain, Joins, WalkPool, Supply } from './kit.ts';
import type { SquarePin } from './pins.ts';

/** What the next square is to be. */
export interface SquareSpec {
  run: Run;
  pool: WalkPool;
  /** Numbers the branches; the path's is -1. */
  chain: number;
  isFirst: boolean;
  /** How many squares of its run come after it. */
  left: number;
  hold?: SquarePin;
}

export interface Square extends Joins {
  index: number;
  x: number;
  y: number;
  step: SquareSpec;
  /** The square that it is joined to on each side. */
  joined: (Square | undefined)[];
  /** What can stand here, given the squares before it. The head of a run has none yet. */
  domain?: FitDomain;
  /** The length of the trail before it was added. */
  mark: number;
}

export function unjoinedSquare(index: number, x: number, y: number, step: SquareSpec, mark = 0): Square {
  const joined = [undefined, undefined, undefined, undefined];
  return { index, x, y, step, joins: 0, entry: -1, onward: -1, joined, domain: undefined, mark };
}

export const isDeadEnd = ({ left, isFirst, chain }: SquareSpec) => left === 0 || (isFirst && chain < 0);

/** The squares walked so far, as a stack. It refuses a step that leaves some square without a piece. */
export class WalkBoard {
  readonly squares: Square[] = [];
  readonly size: Point;
  /** Kept only by a search that steers by them. */
  debts?: Debts;
  private readonly spec: WalkSpec;
  private readonly isLenient: boolean;
  private readonly taken = new Map<number, Square>();
  private readonly trail: [Square, FitDomain | undefined][] = [];
  private readonly loads = new Map<Supply, number>();

  /** A lenient board allows a square for which only more joins would find a piece, so it misses no level. */
  constructor(spec: WalkSpec, size: Point, isLenient: boolean) {
    this.spec = spec;
    this.size = size;
    this.isLenient = isLenient;
  }

  at(x: number, y: number): Square | undefined {
    return this.isInside(x, y) ? this.taken.get(y * this.size[0] + x) : undefined;
  }

  isFree(x: number, y: number): boolean {
    return this.isInside(x, y) && !this.taken.has(y * this.size[0] + x);
  }

  begin(x: number, y: number, step: SquareSpec): Square {
    const square = unjoinedSquare(this.squares.length, x, y, step, this.trail.length);
    this.squares.push(square);
    this.taken.set(y * this.size[0] + x, square);
    return square;
  }

  /** Adds the square beyond a side of `from`, if it is free and the kit allows. */
  advance(from: Square, side: number, step: SquareSpec): boolean {
    const [x, y] = [from.x + SIDES[side][0], from.y + SIDES[side][1]];
    if (!this.isFree(x, y)) return false;
    const square = this.begin(x, y, step);
    square.entry = side ^ 2;
    // From a branch, the way to the goal is the way back.
    if (step.chain < 0) from.onward = side;
    else square.onward = square.entry;
    this.join(square, square.entry, from);
    if (!this.joinTouching(square) || !this.settleAround(square)) {
      this.retreat();
      return false;
    }
    if (this.debts) this.enterAround(square);
    return true;
  }

  retreat(): void {
    const square = this.squares.pop()!;
    this.taken.delete(square.y * this.size[0] + square.x);
    for (let side = 0; side < 4; side++) {
      const other = square.joined[side];
      if (!other) continue;
      other.joins &= ~(1 << (side ^ 2));
      other.joined[side ^ 2] = undefined;
      if (other.onward === (side ^ 2)) other.onward = -1;
    }
    while (this.trail.length > square.mark) this.assign(...this.trail.pop()!);
    if (this.debts) this.enterAround(square);
  }

  private enterAround(square: Square): void {
    const last = this.squares.length - 1;
    for (const each of [square, ...square.joined])
      if (each) this.debts!.enter(each, each.index < last || (each.index === last && !each.step.left));
  }

  private isInside(x: number, y: number): boolean {
    return x >= 0 && y >= 0 && x < this.size[0] && y < this.size[1];
  }

  private join(square: Square, side: number, other: Square): void {
    square.joins |= 1 << side;
    square.joined[side] = other;
    other.joins |= 1 << (side ^ 2);
    other.joined[side ^ 2] = square;
  }

  /** A branch that touched another square would be joined to it and be no dead end, so it keeps clear. */
  private joinTouching(square: Square): boolean {
    if (this.spec.rules.join === 'path' || isDeadEnd(square.step)) return true;
    for (let side = 0; side < 4; side++) {
      const other = side === square.entry ? undefined : this.at(square.x + SIDES[side][0], square.y + SIDES[side][1]);
      if (!other || isDeadEnd(other.step)) continue;
      if (square.step.chain >= 0) return false;
      this.join(square, side, other);
    }
    return true;
  }

  private settleAround(square: Square): boolean {
    const changed = square.joined.filter((other) => other !== undefined);
    if (square.step.left === 0) changed.push(square);
    if (changed.some(({ joins, step }) => joins & ~(step.hold?.joins ?? 15))) return false;
    if (this.isLenient) return changed.every((each) => this.couldFit(each));
    const { kit } = this.spec;
    for (const each of changed) {
      const { pool, hold } = each.step;
      let domain = kit.lookUp(pool, hold?.joins ? { ...each, joins: hold.joins } : each);
      // A pinned piece may be waiting for joins that later squares bring.
      if (hold && !domain.fits.length && hold.joins === undefined && this.couldFit(each)) continue;
      if (!kit.isUniform) {
        each.joined.forEach((other, side) => {
          if (other?.domain && other.index < each.index) domain = kit.narrow(domain, side, other.domain);
        });
      }
      if (domain === each.domain) continue;
      this.trail.push([each, each.domain]);
      if (this.assign(each, domain) > domain.supply.most || !domain.fits.length) return false;
      if (kit.isUniform) continue;
      for (const other of each.joined) if (other?.domain && other.index > each.index) changed.push(other);
    }
    return true;
  }

  private couldFit(square: Square): boolean {
    const { step, entry, onward } = square;
    const all = step.chain < 0 && !isDeadEnd(step) ? grownFrom(this.spec, square.joins) : [square.joins];
    return all.some((joins) => this.spec.kit.lookUp(step.pool, { joins, entry, onward }).fits.length);
  }

  /** Gives how many squares now draw on the domain's supply, if that is limited. */
  private assign(square: Square, domain: FitDomain | undefined): number {
    this.load(square.domain, -1);
    return this.load((square.domain = domain), 1);
  }

  private load(domain: FitDomain | undefined, change: number): number {
    if (!domain || domain.supply.most === Infinity) return 0;
    const load = (this.loads.get(domain.supply) ?? 0) + change;
    this.loads.set(domain.supply, load);
    return load;
  }
}
