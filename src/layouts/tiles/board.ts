import type { Point } from '../../core/geometry.ts';
import { type Domain, type Domains, grown, NONE } from './domains.ts';
import { isFirst, type State } from './tileset.ts';

/** What the squares around the map and its holes hold, so that no step to a neighbour needs a test of bounds. */
export const OFF_MAP = -1;

/**
 * What each square can still hold. Between calls, every state of a square has some state beside it that fits.
 * A square is an index into `squares`.
 */
export class TileBoard {
  domains: Domains;
  readonly columns: number;
  readonly rows: number;
  readonly squares: Int32Array;
  /** From a square to those on its `SIDES`. */
  readonly steps: Int32Array;
  /** A domain up to this is one state. */
  readonly lastSingle: Domain;
  /** How many of each limited piece are placed. */
  readonly counts: Int32Array;
  /** Squares that are not decided. */
  open: number;
  /** Work done, which budgets count. */
  work = 0;
  /** Pairs of a square and the domain that it had. It is both the list of what to undo and the queue to propagate. */
  trail = new Int32Array(1024);
  top = 0;
  /** The last failure: the square left with nothing, the side from which that came, and the two domains. */
  readonly clash = { square: 0, side: -1, had: NONE, against: NONE, limit: -1 };
  /** For the first state of a limited tile, as a domain, its index in `counts`; otherwise -1. */
  private readonly limitOf: Int32Array;
  private readonly most: number[];

  constructor(domains: Domains, [columns, rows]: Point, from?: TileBoard) {
    const { states, limited } = domains.set;
    this.domains = domains;
    this.columns = columns;
    this.rows = rows;
    this.steps = Int32Array.of(1, columns + 1, -1, -columns - 1);
    this.lastSingle = states.length;
    this.squares = from?.squares.slice() ?? new Int32Array((columns + 1) * (rows + 2)).fill(OFF_MAP);
    this.counts = from?.counts.slice() ?? new Int32Array(limited.length);
    this.open = from?.open ?? 0;
    this.most = limited.map(({ max }) => max);
    this.limitOf =
      from?.limitOf ?? Int32Array.from([-1, ...states.map((state) => (isFirst(state) ? state.tile.limit : -1))]);
  }

  squareAt(column: number, row: number): number {
    return (row + 1) * (this.columns + 1) + column;
  }

  placeOf(square: number): Point {
    return [square % (this.columns + 1), Math.floor(square / (this.columns + 1)) - 1];
  }

  /** Undefined unless the square is decided. */
  stateAt(square: number): State | undefined {
    const domain = this.squares[square];
    return domain > NONE && domain <= this.lastSingle ? this.domains.set.states[domain - 1] : undefined;
  }

  /** The squares of the map up to `reach` from one, row by row. */
  around(square: number, reach: number): number[] {
    const [column, row] = this.placeOf(square);
    const block: number[] = [];
    for (let y = Math.max(0, row - reach); y <= Math.min(this.rows - 1, row + reach); y++) {
      for (let x = Math.max(0, column - reach); x <= Math.min(this.columns - 1, column + reach); x++)
        if (this.squares[this.squareAt(x, y)] !== OFF_MAP) block.push(this.squareAt(x, y));
    }
    return block;
  }

  /** Whether a square can hold any state of a domain. */
  may(square: number, domain: Domain): boolean {
    return this.squares[square] > NONE && this.domains.both(this.squares[square], domain) !== NONE;
  }

  /** Whether a square can hold nothing but states of a domain. */
  must(square: number, domain: Domain): boolean {
    return this.squares[square] > NONE && this.domains.both(this.squares[square], domain) === this.squares[square];
  }

  /** Keeps only these states in a square, with all that follows. If that cannot be, nothing changes. */
  narrow(square: number, domain: Domain): boolean {
    const mark = this.top;
    if (this.cut(square, domain, -1) && this.propagate(mark)) return true;
    this.undo(mark);
    return false;
  }

  /** Keeps only these states in a square. `propagate` must follow. */
  cut(square: number, domain: Domain, side: number): boolean {
    const had = this.squares[square];
    const left = this.domains.both(had, domain);
    if (left === had) return true;
    const { clash } = this;
    clash.limit = -1;
    if (left !== NONE) {
      this.touch(square);
      this.put(square, left);
      const limit = left > this.lastSingle ? -1 : this.limitOf[left];
      if (limit < 0 || this.counts[limit] <= this.most[limit]) return true;
      clash.limit = limit;
    }
    clash.square = square;
    clash.side = side;
    clash.had = had;
    clash.against = domain;
    return false;
  }

  propagate(mark: number): boolean {
    const { squares, steps, domains } = this;
    for (let next = mark; next < this.top; next += 2) {
      const square = this.trail[next];
      const domain = squares[square];
      for (let side = 0; side < 4; side++) {
        const other = square + steps[side];
        const had = squares[other];
        if (!(had > NONE)) continue;
        const fitting = domains.beside(domain, side);
        if (domains.both(had, fitting) !== had && !this.cut(other, fitting, side ^ 2)) return false;
      }
    }
    return true;
  }

  undo(mark: number): void {
    for (; this.top > mark; this.top -= 2) this.put(this.trail[this.top - 2], this.trail[this.top - 1]);
  }

  /** Puts a square on the trail, to be propagated. */
  touch(square: number): void {
    if (this.top === this.trail.length) this.trail = grown(this.trail, this.top * 2);
    this.trail[this.top++] = square;
    this.trail[this.top++] = this.squares[square];
    this.work++;
  }

  /** Sets a square's domain, and keeps the counts. */
  put(square: number, domain: Domain): void {
    this.tally(this.squares[square], -1);
    this.tally(domain, 1);
    this.squares[square] = domain;
  }

  private tally(domain: Domain, change: number): void {
    if (domain > this.lastSingle) this.open += change;
    else if (domain > NONE && this.limitOf[domain] >= 0) this.counts[this.limitOf[domain]] += change;
  }
}
