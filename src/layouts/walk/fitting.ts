import { SIDES } from '../../core/geometry.ts';
import { entryOf } from '../../core/memo.ts';
import type { Random } from '../../core/random.ts';
import type { Stepper } from '../../core/stepper.ts';
import type { Neighbourhood } from '../../features/apart/spacing.ts';
import type { Job } from '../../model/job.ts';
import type { Placement } from '../../model/level.ts';
import type { Piece } from '../../model/piece.ts';
import { shareOut } from '../shared/share-out.ts';
import { leastOf, requiredOf } from '../shared/supply.ts';
import { apartModuleOf, depthModuleOf } from '../shared/taste.ts';
import { leastUsed, peersIn } from '../shared/variety.ts';
import type { Square } from './board.ts';
import type { WalkSpec } from './spec.ts';
import type { FitDomain, Fit, Supply } from './kit.ts';
import { walkPlacement, type WalkedMap } from './output.ts';
import { type Narrowing, rationings } from './rationing.ts';

/** Why no pieces were found for a walk. */
export interface Misfit {
  cause: 'class' | 'doors' | 'min' | 'max' | 'accept' | 'pins' | 'apart';
  /** The square at which it showed. */
  square: number;
  pieces?: Piece[];
  /** No choice of pieces can fit these squares. */
  isProof: boolean;
}

/** Past this, another walk is cheaper than more of the search for where counted pieces go. */
const RATIONING = { steps: 2000, stepsASquare: 20 };

/** Chooses a piece and a turn for each square of a finished walk. */
export class Fitting {
  readonly fits: Fit[];
  work = 0;
  private readonly spec: WalkSpec;
  private readonly job: Job;
  private readonly map: WalkedMap;
  private readonly random: Random;
  private readonly domains: FitDomain[];
  private readonly trail: [square: number, domain: FitDomain][] = [];
  private readonly counts = new Map<Piece, number>();
  /** Squares set aside for a piece with a `min`. They are counted from then on. */
  private readonly reserved = new Set<number>();

  private readonly around: Neighbourhood<Square> = {
    nextTo: ({ joined }) => joined.filter((other) => !!other),
    choiceAt: ({ index }) => (this.fits[index] ? [this.fits[index].tile.piece] : this.domains[index].supply.pieces),
  };

  constructor(spec: WalkSpec, job: Job, map: WalkedMap, random: Random) {
    this.spec = spec;
    this.job = job;
    this.map = map;
    this.random = random;
    const domains = map.squares.map((square) => spec.kit.lookUp(square.step.pool, square));
    this.domains = depthModuleOf(job.plan)?.gradeFits(spec, map.squares, domains) ?? domains;
    this.fits = new Array(map.squares.length);
  }

  /** With `isThorough` it goes on to try every place for the pieces that are counted. */
  *run(isThorough: boolean): Stepper<Misfit | undefined> {
    const { squares } = this.map;
    this.work += squares.length;
    const bare = this.domains.findIndex(({ fits }) => !fits.length);
    if (bare >= 0) return { cause: 'class', square: bare, isProof: true };
    const clash = this.spec.kit.isUniform ? -1 : this.spread([...squares]);
    if (clash >= 0) return { cause: 'doors', square: clash, isProof: true };
    const before = isThorough ? [...this.domains] : undefined;
    const misfit = this.countSupply() ?? this.reserve() ?? (yield* this.choose());
    if (!misfit || misfit.isProof || !before) return misfit;
    this.trail.length = 0;
    before.forEach((domain, index) => (this.domains[index] = domain));
    return yield* this.ration(misfit);
  }

  private *ration(misfit: Misfit): Stepper<Misfit | undefined> {
    const giveUpAt = this.work + RATIONING.steps + RATIONING.stepsASquare * this.domains.length;
    const board: Narrowing = {
      domains: this.domains,
      mark: () => this.trail.length,
      narrow: (square, domain) => this.narrow(square, domain),
      undoTo: (mark) => this.undoTo(mark),
      spend: (work) => (this.work += work) < giveUpAt,
    };
    let isProof = true;
    for (const ways = rationings(this.spec.kit, board, this.random); !ways.next().done;) {
      this.reserved.clear();
      this.counts.clear();
      this.fits.fill(undefined!);
      this.job.watch?.({ type: 'restart' });
      const failed = yield* this.choose();
      if (!failed) return undefined;
      isProof &&= failed.isProof;
    }
    return { ...misfit, isProof: isProof && this.work < giveUpAt };
  }

  /** Narrows the domains until the doors of all neighbours can meet. Gives a square left with nothing, or -1. */
  private spread(queue: Square[]): number {
    for (const { index, joined } of queue) {
      for (let side = 0; side < SIDES.length; side++) {
        const other = joined[side];
        if (!other) continue;
        const narrowed = this.spec.kit.narrow(this.domains[other.index], side ^ 2, this.domains[index]);
        if (narrowed === this.domains[other.index]) continue;
        if (!narrowed.fits.length) return Math.max(index, other.index);
        this.trail.push([other.index, this.domains[other.index]]);
        this.domains[other.index] = narrowed;
        queue.push(other);
      }
    }
    return -1;
  }

  private restrict(index: number, fit: Fit): boolean {
    const { kit } = this.spec;
    return kit.isUniform || this.narrow(index, kit.only(fit));
  }

  private narrow(index: number, domain: FitDomain): boolean {
    const mark = this.trail.length;
    this.trail.push([index, this.domains[index]]);
    this.domains[index] = domain;
    if (this.spec.kit.isUniform || this.spread([this.map.squares[index]]) < 0) return true;
    this.undoTo(mark);
    return false;
  }

  private undoTo(mark: number): void {
    while (this.trail.length > mark) {
      const [index, domain] = this.trail.pop()!;
      this.domains[index] = domain;
    }
  }

  private count(piece: Piece, change: number): number {
    const count = (this.counts.get(piece) ?? 0) + change;
    if (change) this.counts.set(piece, count);
    return count;
  }

  private isTooNear(index: number, piece: Piece): boolean {
    const { plan } = this.job;
    return !!apartModuleOf(plan)?.clashAt<Square>(plan, this.around, this.map.squares[index], piece);
  }

  private countSupply(): Misfit | undefined {
    const loads = new Map<Supply, { count: number }>();
    const square = this.domains.findIndex(
      ({ supply }) => supply.most < Infinity && ++entryOf(loads, supply, () => ({ count: 0 })).count > supply.most,
    );
    if (square >= 0) return { cause: 'max', square, pieces: this.domains[square].supply.pieces, isProof: true };
  }

  /** Sets squares aside for each `min`: those that it was dealt, and others where their doors would not meet. */
  private reserve(): Misfit | undefined {
    const wishes = requiredOf(this.job.plan).map((piece) => ({
      piece,
      count: leastOf(this.job.plan, piece),
      suits: this.random.shuffle([...this.domains.keys()].filter((i) => this.domains[i].supply.pieces.includes(piece))),
    }));
    // A square that is pinned to a piece counts toward its `min` before any other does.
    const isOpen = (index: number) => Number(this.domains[index].supply.pieces.length > 1);
    if (this.spec.rules.pins?.length) for (const { suits } of wishes) suits.sort((a, b) => isOpen(a) - isOpen(b));
    const { holders, unmet } = shareOut(wishes);
    if (unmet) return { cause: 'min', square: 0, pieces: unmet.map(({ piece }) => piece), isProof: true };
    for (const wish of wishes) {
      const { piece, suits } = wish;
      for (const index of [
        ...suits.filter((i) => holders.get(i)?.has(wish)),
        ...suits.filter((i) => !holders.has(i)),
      ]) {
        if (this.count(piece, 0) >= leastOf(this.job.plan, piece)) break;
        const own = this.domains[index].fits.filter(({ tile }) => tile.piece === piece);
        if (this.reserved.has(index) || !own.length || this.isTooNear(index, piece)) continue;
        const fit = this.random.pick(own);
        if (!this.restrict(index, fit)) continue;
        this.domains[index] = this.spec.kit.only(fit);
        this.reserved.add(index);
        this.count(piece, 1);
      }
      if (this.count(piece, 0) < leastOf(this.job.plan, piece))
        return { cause: 'min', square: 0, pieces: [piece], isProof: false };
    }
  }

  /** In the walk's order, unless that would leave all the rare pieces near its start. A hook always sees that order. */
  private order(): number[] {
    const order = [...this.domains.keys()];
    if (this.job.accept || !this.spec.hasRarePieces) return order;
    const isPressed = (index: number) => Number(this.domains[index].supply.most < Infinity);
    return this.random.shuffle(order).sort((a, b) => isPressed(b) - isPressed(a));
  }

  private draw(options: Fit[], { fits, supply: { pieces } }: FitDomain): Fit {
    const { random } = this;
    const fit = random.weighted(options, ({ weight }) => weight)!;
    if (pieces.length < 2) return fit;
    const drawn = pieces.indexOf(fit.tile.piece);
    const peers = peersIn(pieces)[drawn];
    const isLeft = (peer: number) => options === fits || options.some(({ tile }) => tile.piece === pieces[peer]);
    const piece = pieces[leastUsed(drawn, peers, (peer) => this.count(pieces[peer], 0), isLeft, random)];
    return piece === fit.tile.piece
      ? fit
      : random.weighted(options, (each) => (each.tile.piece === piece ? each.weight : 0))!;
  }

  private *choose(): Stepper<Misfit | undefined> {
    const { accept, watch } = this.job;
    const order = this.order();
    const placed: Placement[] = [];
    const marks: number[] = [];
    const untried: (Fit[] | undefined)[] = [];
    const misfit: Misfit = { cause: 'doors', square: 0, isProof: false };
    // Past a few tries a square, another walk is cheaper than more backtracking.
    const giveUpAt = this.work + 400 + 8 * order.length;
    for (let depth = 0, deepest = 0; depth < order.length;) {
      if (++this.work % 4096 === 0) yield { stage: 'layout', share: 0.5 + depth / order.length / 2 };
      const index = order[depth];
      const options = untried[depth] ?? this.domains[index].fits;
      if (!options.length || this.work > giveUpAt) {
        if (depth >= deepest) [deepest, misfit.square] = [depth, index];
        if (!depth || this.work > giveUpAt) return { ...misfit, isProof: !depth && !accept && !this.reserved.size };
        untried[depth--] = undefined;
        this.undoTo(marks[depth]);
        if (!this.reserved.has(order[depth])) this.count(this.fits[order[depth]].tile.piece, -1);
        untried[depth] = (untried[depth] ?? this.domains[order[depth]].fits).filter(
          (fit) => fit !== this.fits[order[depth]],
        );
        delete this.fits[order[depth]];
        placed.pop();
        watch?.({ type: 'remove', count: 1 });
        continue;
      }
      const fit = options.length > 1 ? this.draw(options, this.domains[index]) : options[0];
      const { piece } = fit.tile;
      const placement = accept || watch ? walkPlacement(this.map, index, fit.tile) : undefined;
      const isCounted = !this.reserved.has(index);
      marks[depth] = this.trail.length;
      if (isCounted && this.count(piece, 0) >= fit.most) Object.assign(misfit, { cause: 'max', pieces: [piece] });
      else if (this.isTooNear(index, piece)) misfit.cause = 'apart';
      else if (accept?.(placement!, placed) === false) misfit.cause = 'accept';
      else if (this.restrict(index, fit)) {
        this.fits[index] = fit;
        if (isCounted) this.count(piece, 1);
        if (placement) placed.push(placement);
        watch?.({ type: 'place', placement: placement! });
        depth++;
        continue;
      }
      untried[depth] = options.filter((other) => other !== fit);
    }
  }
}
