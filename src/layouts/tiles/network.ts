import { leaderOf } from '../../core/leaders.ts';
import { sum } from '../../core/maths.ts';
import type { TileBoard } from './board.ts';
import { type Domain, NONE } from './domains.ts';
import type { Filler } from './filler.ts';
import type { NetworkStates } from './problem.ts';
import { spliceGroups } from './splice.ts';

/**
 * The groups of squares that must hold the network, as far as they are joined: for certain, or with `perhaps` at best.
 * `groupOf` is one more than a square's index in `groups`.
 */
export function groupsOf(
  board: TileBoard,
  { any, sides }: NetworkStates,
  perhaps = false,
): { groups: number[][]; groupOf: Int32Array } {
  const groupOf = new Int32Array(board.squares.length);
  const groups: number[][] = [];
  const passes = (square: number, side: number) =>
    perhaps ? board.may(square, sides[side]) : board.must(square, sides[side]);
  for (let first = 0; first < groupOf.length; first++) {
    if (groupOf[first] || !board.must(first, any)) continue;
    const group = [first];
    groupOf[first] = groups.push(group);
    for (const square of group) {
      for (let side = 0; side < 4; side++) {
        const other = square + board.steps[side];
        if (groupOf[other] || !passes(square, side) || !passes(other, side ^ 2)) continue;
        groupOf[other] = groups.length;
        group.push(other);
      }
    }
  }
  board.work += groupOf.length;
  return { groups, groupOf };
}

/** A square, times four, plus the side by which a way leaves it. */
type Stride = number;

/** Ways to try from one group, each with more cleared around it, before the group is erased. */
const TRIES = 4;
const SPLICING = { steps: 100_000, stepsASquare: 150 };
/** A map whose weights call for fewer squares of the network may well have none. */
const SQUARES_TO_SOW = 8;

/** Makes one network of many, by forcing a way from each group to the nearest other one, or by erasing it. */
class Joiner {
  private readonly filler: Filler;
  private readonly network: NetworkStates;
  readonly groups: number[][];
  private readonly groupOf: Int32Array;
  /** For each group, one that it has been joined to, or itself. */
  private readonly joined: number[];

  constructor(filler: Filler) {
    this.filler = filler;
    this.network = filler.problem.network!;
    ({ groups: this.groups, groupOf: this.groupOf } = groupsOf(filler.board, this.network));
    this.joined = [0, ...this.groups.map((_, i) => i + 1)];
  }

  private rootOf(square: number): number {
    return leaderOf(this.joined, this.groupOf[square]);
  }

  /** The shortest way from a group to another, through squares that can hold it as `domainOf` says. */
  private findWay(
    group: number[],
    domainOf: (square: number) => Domain,
    shut: Set<Stride>,
    most: number,
  ): Stride[] | undefined {
    const { board, random } = this.filler;
    const { sides } = this.network;
    const home = this.rootOf(group[0]);
    const before = new Map<Stride, Stride>();
    const queue: Stride[] = [];
    const leave = (square: number, domain: Domain, from: Stride) => {
      for (let turn = random.below(4), left = 4; left > 0; left--, turn++) {
        const stride = square * 4 + (turn & 3);
        const next = square + board.steps[turn & 3];
        if (!(board.squares[next] > NONE) || this.rootOf(next) === home || before.has(stride) || shut.has(stride))
          continue;
        if (board.domains.both(domain, sides[turn & 3]) === NONE) continue;
        before.set(stride, from);
        queue.push(stride);
      }
    };
    for (const square of random.shuffle([...group])) leave(square, domainOf(square), -1);
    for (const stride of queue) {
      const square = (stride >> 2) + board.steps[stride & 3];
      const domain = board.domains.both(domainOf(square), sides[(stride & 3) ^ 2]);
      board.work++;
      if (domain === NONE) continue;
      if (this.groupOf[square]) {
        const way = [stride];
        while (before.get(way.at(-1)!)! >= 0) way.push(before.get(way.at(-1)!)!);
        return way;
      }
      if (queue.length > most) return undefined;
      leave(square, domain, stride);
    }
    return undefined;
  }

  /** Gives the stride that could not be forced, if any, and then changes nothing. */
  private force(way: Stride[]): Stride | undefined {
    const { board } = this.filler;
    const stuck = way.find((stride) => !board.narrow(stride >> 2, this.network.sides[stride & 3]));
    if (stuck !== undefined) board.undo(0);
    this.filler.commit();
    return stuck;
  }

  private widened(squares: number[], reach: number): number[] {
    return [...new Set(squares.flatMap((square) => this.filler.board.around(square, reach)))].sort((a, b) => a - b);
  }

  /** With a `reach`, squares that near the way are cleared first; without, it runs through open squares only. */
  private join(group: number[], most: number, reach?: number): boolean {
    const { filler, groupOf } = this;
    const { board } = filler;
    const domainOf = (square: number) =>
      reach === undefined || filler.isRequired(square) ? board.squares[square] : filler.withRoads(square);
    const shut = new Set<Stride>();
    for (let tries = 0; tries < TRIES; tries++) {
      const way = this.findWay(group, domainOf, shut, most);
      if (!way) return false;
      const end = (way[0] >> 2) + board.steps[way[0] & 3];
      if (reach !== undefined)
        filler.clear(this.widened([end, ...way.map((stride) => stride >> 2)], reach + (tries >> 1)), true);
      const stuck = this.force(way);
      if (stuck === undefined) {
        this.joined[this.rootOf(group[0])] = this.rootOf(end);
        for (const stride of way) groupOf[stride >> 2] ||= groupOf[end];
        return true;
      }
      shut.add(stuck);
    }
    return false;
  }

  private erase(group: number[], reach: number): void {
    const { filler, groupOf } = this;
    const own = groupOf[group[0]];
    filler.clear(this.widened(group, reach), (square) => groupOf[square] !== own);
    for (const square of group) {
      filler.narrow(square, this.network.none);
      groupOf[square] = 0;
    }
  }

  /** Whether a pin, the border or a `min` asks for some square of a group. */
  private isNeeded(group: number[]): boolean {
    const { board, floor } = this.filler;
    return group.some(
      (square) => this.filler.isRequired(square) || board.domains.both(floor[square], this.network.none) === NONE,
    );
  }

  /** Joins the groups that are known before the filling starts, while there is room to. */
  joinEarly(): void {
    // Groups that lie thicker than one in 16 squares mostly meet as the map fills.
    if (this.groups.length < 2 || this.groups.length > 16 + this.groupOf.length / 16) return;
    for (const group of this.groups.slice(1)) this.join(group, Infinity);
  }

  /** Deals with every group of a filled board but the best. False if there was only one. */
  mend(pass: number): boolean {
    const { filler, groups } = this;
    if (groups.length < 2) return false;
    const ranked = groups
      .map((group) => ({ group, needed: this.isNeeded(group) }))
      .sort((a, b) => Number(a.needed) - Number(b.needed) || a.group.length - b.group.length);
    for (const { group, needed } of ranked.slice(0, -1)) {
      const reach = 1 + filler.random.below(1 + (pass >> 2));
      // Where passes keep leaving scraps, erasing small ones is what ends it.
      const worthJoining = needed || (!filler.strategy.thrifty && (pass < 8 || group.length > 16));
      if (!worthJoining || !this.join(group, needed ? Infinity : 64 + group.length * 16, reach))
        this.erase(group, reach);
    }
    filler.shunsNetwork = true;
    return true;
  }
}

/** A kit without dead ends seldom starts a network by chance. Where the weights call for one, it gets a first tile. */
function sow(filler: Filler, { any }: NetworkStates): void {
  const { board, random, problem } = filler;
  const weightOf = (domain: Domain) =>
    sum(board.domains.statesOf(domain).map(({ tile }) => (tile.free ? tile.weight : 0)));
  if (board.open * weightOf(any) < SQUARES_TO_SOW * weightOf(problem.all)) return;
  // A few darts are enough: they all miss only where little is left open.
  for (let tries = 0; tries < 32; tries++) {
    const square = random.below(board.squares.length);
    if (board.may(square, any) && filler.settle(square, board.domains.both(board.squares[square], any))) return;
  }
}

/** Before the filling starts, joins the squares that must hold the network. */
export function startNetwork(filler: Filler): void {
  const joiner = new Joiner(filler);
  if (joiner.groups.length) joiner.joinEarly();
  else if (!filler.strategy.thrifty) sow(filler, filler.problem.network!);
}

function spliceAll(filler: Filler): void {
  const { board, problem } = filler;
  const before = board.work;
  const until = before + SPLICING.steps + SPLICING.stepsASquare * board.squares.length;
  while (board.work < until) {
    const { groups } = groupsOf(board, problem.network!);
    if (!spliceGroups(filler, groups.sort((a, b) => a.length - b.length).slice(0, -1), until)) break;
  }
  filler.setupWork += board.work - before;
}

/** Clears and forces squares of a filled board so that its network comes nearer to being one. False if it is one. */
export function mendNetwork(filler: Filler, pass: number): boolean {
  if (!pass && filler.problem.network!.onlyPasses) spliceAll(filler);
  return new Joiner(filler).mend(pass);
}
