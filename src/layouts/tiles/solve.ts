import type { Stepper } from '../../core/stepper.ts';
import { type Job, LayoutError } from '../../model/job.ts';
import type { Layout, Placement } from '../../model/level.ts';
import { replay } from '../shared/result.ts';
import { exhaust } from './exhaust.ts';
import { explainProof, explainStuck } from './explain.ts';
import { Filler, type Strategy } from './filler.ts';
import { Limits } from './limits.ts';
import { mendNetwork, startNetwork } from './network.ts';
import { partingTiles } from './passages.ts';
import { Placer } from './placements.ts';
import type { TileProblem } from './problem.ts';
import type { TilesRules } from './schema.ts';

/** Tried in turn. The first is the truest to the weights, and those after it are harder to defeat. */
const STRATEGIES: Strategy[] = [
  { rowByRow: false, owed: 'strewn', thrifty: false },
  { rowByRow: true, owed: 'strewn', thrifty: false },
  { rowByRow: false, owed: 'strewn', thrifty: true },
  { rowByRow: true, owed: 'packed', thrifty: false },
  { rowByRow: false, owed: 'huddled', thrifty: true },
  { rowByRow: true, owed: 'packed', thrifty: true },
];

const BATCH = 20_000;
/** What a try earns for each square that it fills, so that one that gets on is never cut short. */
const STEPS_A_SQUARE = 300;
/** A budget of 1. It counts steps and not time, so that a seed fails or not on every machine alike. */
const BASE_BUDGET = 30_000_000;
const BUDGET_A_SQUARE = 1500;

const nameOf = ({ piece, at, turn, mirror }: Placement) => `${at} ${turn} ${mirror} ${piece}`;

/** Fills open squares until the board's work reaches `until`. True when none is left and every `min` is met. */
function advance(filler: Filler, limits: Limits, until: number): boolean {
  const { board } = filler;
  while (board.work++ < until) {
    const short = limits.short();
    if (short >= 0) limits.supply(short);
    else if (board.open) filler.step();
    else return true;
  }
  return false;
}

/**
 * One try at the whole map. It may spend `patience` steps, and a share more for each square that it has filled, so a
 * strategy that does not suit the kit is given up early and cost stays in step with area.
 */
function* tryFilling(filler: Filler, placer: Placer, job: Job<TilesRules>, patience: number): Stepper<boolean> {
  const { board, problem, strategy } = filler;
  const area = board.columns * board.rows;
  filler.decidePins();
  const limits = new Limits(filler);
  let [mostFilled, mends] = [0, 0];
  const allowance = () => patience + filler.setupWork + mostFilled * STEPS_A_SQUARE;
  // Row by row, repairs are routine. Otherwise many of them mean holes that nothing fills.
  const isThrashing = () =>
    filler.redone > patience / 8 + mostFilled * (strategy.rowByRow || mostFilled === area ? 16 : 0.5);

  // Supplying what is owed may work on every square, unless it is huddled in one place.
  const enough = board.work + patience + (strategy.owed === 'huddled' ? 0 : area * 100);
  while (limits.short() >= 0 && board.work < enough) limits.supply(limits.short());
  if (!strategy.thrifty) limits.strew();
  if (problem.network) startNetwork(filler);
  filler.setupWork = board.work;
  const barred = new Set<string>();
  const accept: Job['accept'] = (placement, placed) =>
    !barred.has(nameOf(placement)) && (!job.accept || job.accept(placement, placed));
  for (;;) {
    while (!advance(filler, limits, Math.min(board.work + BATCH, allowance()))) {
      mostFilled = Math.max(mostFilled, area - board.open);
      if (board.work >= allowance() || isThrashing()) return false;
      filler.tidy();
      yield { stage: 'layout', share: mostFilled / area };
    }
    mostFilled = area;
    if (job.isCold) yield { stage: 'layout', share: 1 };

    if (problem.network && mendNetwork(filler, mends)) {
      // 20 passes at first: a network that is still apart then is sooner joined by a new try.
      if (++mends > patience / 1000) return false;
      continue;
    }
    const rejected = job.accept || barred.size ? placer.screen(filler, accept) : 0;
    if (rejected < 0) return false;
    if (rejected) continue;
    const parting = partingTiles(problem.plan, () => placer.placements(board));
    if (!parting.length) return true;
    for (const placement of parting) barred.add(nameOf(placement));
  }
}

/** What has been spent on all the sizes of a map. */
export interface TileEffort {
  work: number;
  /** By size, so that one which is taken up again goes on where it stopped. */
  tries: Map<string, number>;
}

/**
 * Tries each strategy in turn, with more patience each time round, and a complete search between rounds. Gives a layout
 * or a proof that this size has none, or nothing once it has had its `share` of a budget of 1. It throws when `effort`
 * passes the job's budget.
 */
export function* solveTiles(
  problem: TileProblem,
  job: Job<TilesRules>,
  effort: TileEffort,
  share: number,
): Stepper<Layout | LayoutError | undefined> {
  const { watch } = job;
  const placer = new Placer(problem, job);
  const area = problem.size[0] * problem.size[1];
  const allowed = BASE_BUDGET + BUDGET_A_SQUARE * area;
  const [budget, until] = [allowed * job.budget, effort.work + allowed * share];
  let best: Filler | undefined;
  for (let tries = effort.tries.get(`${problem.size}`) ?? 0; !best || effort.work < budget; tries++) {
    // Only between rounds, so that every strategy has had its turn.
    if (effort.work > until && tries % STRATEGIES.length === 0) return void effort.tries.set(`${problem.size}`, tries);
    if (effort.work) watch?.({ type: 'restart' });
    // Short tries first, since most maps fill at once; each round of the strategies gets longer ones.
    const patience = 20_000 * (1 + Math.floor(tries / STRATEGIES.length));
    const random = job.stream('layout', job.attempt, tries);
    const filler = new Filler(problem, STRATEGIES[tries % STRATEGIES.length], random);
    if (watch) filler.decidedAt = new Int32Array(filler.floor.length);
    const filled = yield* tryFilling(filler, placer, job, patience);
    if (watch)
      for (const placement of placer.placements(filler.board, filler.decidedAt)) watch({ type: 'place', placement });
    if (filled) return placer.layoutOf(filler.board);
    effort.work += filler.board.work + area;
    if (!best || filler.board.open <= best.board.open) best = filler;
    if (job.accept || (tries + 1) % STRATEGIES.length) continue;

    // After each round, a complete search gets a like share of the work.
    const found = yield* exhaust(problem, filler.trouble, patience * 20, random);
    if (found === 'none') return new LayoutError(explainProof(problem, best), placer.layoutOf(best.board));
    if (found && !partingTiles(problem.plan, () => placer.placements(found)).length)
      return replay(job, placer.layoutOf(found));
    effort.work += patience * 20;
  }
  throw new LayoutError(explainStuck(problem, best, job, effort.work), placer.layoutOf(best.board));
}
