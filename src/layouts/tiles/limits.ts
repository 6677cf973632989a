import { sum } from '../../core/maths.ts';
import { NONE } from './domains.ts';
import type { Filler } from './filler.ts';

/** Random squares to try before a sweep of the map, which costs its area. */
const PROBES = 16;

/** Puts a limited piece with its first square here, if it fits at any turn. */
function placeAt(filler: Filler, limit: number, square: number): boolean {
  const { board, problem } = filler;
  const before = board.counts[limit];
  board.work++;
  while (board.squares[square] > board.lastSingle) {
    const choice = board.domains.both(board.squares[square], problem.firsts[limit]);
    if (choice === NONE || !(filler.settle(square, choice) || filler.ruleOut(square))) break;
  }
  return board.counts[limit] > before;
}

/** Tries a few of these squares, or of all. */
function placeAtRandom(filler: Filler, limit: number, among?: number[]): boolean {
  const { random, floor } = filler;
  for (let i = 0; i < PROBES; i++)
    if (placeAt(filler, limit, among ? random.pick(among) : random.below(floor.length))) return true;
  return false;
}

/** Places the pieces that have a `min` or a `max` ahead of the rest. */
export class Limits {
  private readonly filler: Filler;
  /** Those with a `min`, the largest first. */
  private readonly owed: number[];
  /** For each piece, where the last search for room ended. */
  private readonly reached: number[];
  private readonly huddle?: number[];
  private evictions = 0;

  constructor(filler: Filler) {
    const { limited } = filler.problem.set;
    this.filler = filler;
    this.owed = [...limited.keys()]
      .filter((i) => limited[i].min > 0)
      .sort((a, b) => limited[b].squares - limited[a].squares);
    this.reached = limited.map(() => 0);
    if (filler.strategy.owed !== 'huddled') return;
    const { board, random } = filler;
    const reach = Math.ceil(
      Math.sqrt(sum(limited.map(({ min, squares }) => min * squares))) * random.between([0.5, 1]),
    );
    this.huddle = board.around(board.squareAt(random.below(board.columns), random.below(board.rows)), reach);
    this.fence(new Set(this.huddle));
  }

  /** Outside the huddle no piece with a `max` may stand, so whatever needs one has to end inside it. */
  private fence(huddle: Set<number>): void {
    const { filler } = this;
    const { board, problem } = filler;
    const unlimited = board.domains.where(
      ({ tile }) => tile.limit < 0 || problem.set.limited[tile.limit].max === Infinity,
    );
    for (const square of board.squares.keys())
      if (board.squares[square] > board.lastSingle && !huddle.has(square)) filler.narrow(square, unlimited);
    filler.floor = board.squares.slice();
  }

  /** A piece that is short of its `min`, or -1. */
  short(): number {
    const { board, problem } = this.filler;
    for (const limit of this.owed) if (board.counts[limit] < problem.set.limited[limit].min) return limit;
    return -1;
  }

  /** Places one, or else clears room for it. */
  supply(limit: number): void {
    const { filler, reached, huddle } = this;
    const { board, random, floor, problem } = filler;
    const packed = filler.strategy.owed === 'packed';
    if (huddle) {
      if (!placeAtRandom(filler, limit, huddle)) filler.clear(huddle, false);
      return;
    }
    if (!packed) {
      if (placeAtRandom(filler, limit)) return;
      reached[limit] = random.below(floor.length);
    }
    for (let left = floor.length; left > 0; left--, reached[limit] = (reached[limit] + 1) % floor.length)
      if (placeAt(filler, limit, reached[limit])) return;
    const fits = (square: number) =>
      floor[square] > NONE && board.domains.both(floor[square], problem.firsts[limit]) !== NONE;
    let square = random.below(floor.length);
    for (let left = floor.length; left > 0 && !fits(square); left--) square = (square + 1) % floor.length;
    if (!fits(square)) return;
    const reach = Math.ceil(Math.sqrt(problem.set.limited[limit].squares)) + random.below(2 + (this.evictions++ >> 2));
    filler.clear(board.around(square, reach), random.chance(0.5));
    filler.trouble = square;
    if (!packed) placeAt(filler, limit, square);
  }

  /** A piece that is sure to reach its `max` would do so where the filling starts, so it is strewn over the map first. */
  strew(): void {
    const { filler } = this;
    const { board, problem } = filler;
    const total = sum(problem.set.tiles.map((tile) => (tile.free ? tile.weight * tile.states.length : 0)));
    problem.set.limited.forEach(({ max }, limit) => {
      const weight = sum(problem.set.tiles.map((tile) => (tile.free && tile.limit === limit ? tile.weight : 0)));
      if ((board.columns * board.rows * weight) / total < max * 2 + 2) return;
      while (board.counts[limit] < max && placeAtRandom(filler, limit));
    });
  }
}
