import type { Random } from '../../core/random.ts';
import type { TileBoard } from './board.ts';
import { type Domain, NONE } from './domains.ts';
import { type SquareOrder, RowByRow, SurestFirst } from './order.ts';
import { freshBoard, type TileProblem } from './problem.ts';

/** How one try at a map goes about it. */
export interface Strategy {
  rowByRow: boolean;
  /** Where the pieces that a `min` asks for go: anywhere, close around one square, or from the first square on. */
  owed: 'strewn' | 'huddled' | 'packed';
  /** Pieces with a `max`, and the network of `connect`, are used only where they must be. */
  thrifty: boolean;
}

/** Until there has been so much trouble in one place, a cleared block keeps its roads and the pieces that a `min` asks for. */
const GENTLE_REPAIRS = 4;

/** Fills a board. Where it runs into a contradiction it clears a block around it, a larger one each time, and goes on. */
export class Filler {
  readonly problem: TileProblem;
  readonly board: TileBoard;
  readonly random: Random;
  readonly strategy: Strategy;
  /** What a cleared square goes back to. */
  floor: Int32Array;
  /** No network is started where none arrives. */
  shunsNetwork: boolean;
  /** Where the last contradiction was. */
  trouble = -1;
  /** When each square was decided, if anyone wants to know. */
  decidedAt?: Int32Array;

  /** The part of the board's work that no luck could have saved. */
  setupWork = 0;
  /** How many squares were cleared because of contradictions. */
  redone = 0;
  /** For each square, how many contradictions there have been right by it. */
  private readonly conflicts: Uint16Array;
  private drawn = NONE;
  private readonly order: SquareOrder;
  /** The states of pieces that may still be placed. */
  private wanted: Domain;
  /** For each limited piece, whether it is at its limit. Undefined until it first has been. */
  private readonly spent: (boolean | undefined)[];
  private crowdedAt = 0;

  constructor(problem: TileProblem, strategy: Strategy, random: Random) {
    this.problem = problem;
    this.board = freshBoard(problem);
    this.random = random;
    this.strategy = strategy;
    this.floor = problem.start.squares;
    this.shunsNetwork = strategy.thrifty && problem.network !== undefined;
    this.order = strategy.rowByRow ? new RowByRow(this.board) : new SurestFirst(this.board, random);
    this.wanted = problem.all;
    this.conflicts = new Uint16Array(this.floor.length);
    this.spent = problem.set.limited.map(() => undefined);
  }

  /** Decides one open square, or finds that it cannot be. */
  step(): void {
    if (this.spent.length) this.strikeSpent();
    if (this.board.open) this.decide(this.order.next());
  }

  /** Pins go before all else, so that no piece is used up which one of them needs. */
  decidePins(): void {
    const { board } = this;
    for (const { at } of this.problem.plan.layout.pins) {
      const square = board.squareAt(...at);
      while (
        board.squares[square] > board.lastSingle &&
        (this.settle(square, board.squares[square]) || this.ruleOut(square))
      );
    }
  }

  private decide(square: number): void {
    const { board, problem } = this;
    const had = board.squares[square];
    let choice = this.spent.length ? board.domains.both(had, this.wanted) || had : had;
    if (this.shunsNetwork) choice = board.domains.both(choice, problem.network!.none) || choice;
    if (!this.settle(square, choice) && !this.ruleOut(square)) this.repair(square);
  }

  /** Draws one of these states for a square. */
  settle(square: number, choice: Domain): boolean {
    this.drawn = this.board.domains.draw(choice, this.random.float());
    return this.narrow(square, this.drawn);
  }

  /** Takes from a square the state that `settle` could not place there. */
  ruleOut(square: number): boolean {
    return this.narrow(square, this.board.domains.without(this.board.squares[square], this.drawn));
  }

  narrow(square: number, domain: Domain): boolean {
    if (!this.board.narrow(square, domain)) return false;
    this.commit();
    return true;
  }

  /** Makes what is on the trail final. */
  commit(): void {
    const { board, order, decidedAt } = this;
    const { trail, squares, lastSingle } = board;
    for (let i = 0; i < board.top; i += 2) {
      if (squares[trail[i]] > lastSingle) order.changed(trail[i]);
      else if (decidedAt && trail[i + 1] > lastSingle) decidedAt[trail[i]] = board.work;
    }
    board.top = 0;
  }

  repair(square: number): void {
    const { board } = this;
    this.trouble = square;

    for (const near of board.around(square, 2)) this.conflicts[near]++;
    const conflicts = this.conflicts[square];
    const block = board.around(square, 1 + (conflicts >> 1));
    this.redone += block.length;
    this.clear(block, conflicts <= GENTLE_REPAIRS);
  }

  /** What a square can go back to while the network still leaves it on the same sides. */
  withRoads(square: number): Domain {
    let domain = this.floor[square];
    for (const side of this.problem.network?.sides ?? [])
      if (this.board.must(square, side)) domain = this.board.domains.both(domain, side);
    return domain;
  }

  /** Whether a square holds a piece of which the level has no more than its `min`. */
  isRequired(square: number): boolean {
    const limit = this.board.stateAt(square)?.tile.limit ?? -1;
    return limit >= 0 && this.board.counts[limit] <= this.problem.set.limited[limit].min;
  }

  /** Opens squares again. That only adds states, so it cannot fail. */
  clear(block: number[], gently: boolean | ((square: number) => boolean)): void {
    const { board } = this;
    const { squares, steps } = board;
    const domains = block.map((square) => {
      if (!(typeof gently === 'boolean' ? gently : gently(square))) return this.floor[square];
      return this.isRequired(square) ? squares[square] : this.withRoads(square);
    });
    block.forEach((square, i) => board.put(square, domains[i]));
    const inside = new Set(block);
    for (const square of block) {
      for (const step of steps)
        if (squares[square + step] > NONE && !inside.has(square + step)) board.touch(square + step);
    }
    for (const square of block) board.touch(square);
    board.propagate(0);
    this.commit();
    this.order.cleared(block);
    if (!this.spent.length) return;
    this.strikeSpent();
    this.strike(block);
  }

  /** Keeps `wanted` true to the counts. A piece that first reaches its limit is struck everywhere, so that nothing counts on it. */
  private strikeSpent(): void {
    const { board, spent, problem } = this;
    let [changed, first] = [false, false];
    for (let i = 0; i < spent.length; i++) {
      const { min, max } = problem.set.limited[i];
      const full = board.counts[i] >= (this.strategy.thrifty && max < Infinity ? min : max);
      if (full === !!spent[i]) continue;
      changed = true;
      first ||= spent[i] === undefined;
      spent[i] = full;
    }
    if (!changed) return;
    this.findWanted();
    if (!first) return;
    const before = board.work;
    this.strike(board.squares.keys());
    this.setupWork += board.work - before;
  }

  private findWanted(): void {
    const { all, wholes } = this.problem;
    this.wanted = wholes.reduce(
      (left, whole, i) => (this.spent[i] ? this.board.domains.without(left, whole) : left),
      all,
    );
  }

  private strike(squares: Iterable<number>): void {
    const { board, wanted } = this;
    if (wanted === this.problem.all) return;
    for (const square of squares) if (board.squares[square] > board.lastSingle) this.narrow(square, wanted);
  }

  /** Moves to a fresh store of domains if this one has grown too large. Call it between steps. */
  tidy(): void {
    const { board, problem } = this;
    const old = board.domains;
    if (!old.crowded || old.count < this.crowdedAt) return;
    const store = (board.domains = old.fresh(problem.lasting));
    for (const list of [board.squares, this.floor]) {
      list.forEach((domain, square) => {
        if (domain >= problem.lasting) list[square] = store.copy(old, domain);
      });
    }
    this.findWanted();
    this.crowdedAt = store.count * 2;
  }
}
