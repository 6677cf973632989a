import { luby } from '../../core/luby.ts';
import type { Stepper } from '../../core/stepper.ts';
import { type Job, LayoutError, type LayoutKind } from '../../model/job.ts';
import type { Layout } from '../../model/level.ts';
import { rangeStream } from '../shared/ranges.ts';
import type { SquareSpec } from './board.ts';
import { checkWalk, tablesOfWalk } from './check.ts';
import { isCounted } from './counts.ts';
import { type WalkSpec, walkSpecOf } from './spec.ts';
import { narrowedSpecOf } from './families.ts';
import { holdWalk } from './pins.ts';
import { bestTryOf, explainNoWalk, explainStuckWalk } from './reasons.ts';
import type { WalkRules } from './schema.ts';
import { type WalkResult, search } from './search.ts';
import { Sizes, squareSpecsOf } from './sizes.ts';
import type { Bias } from './steering.ts';

/** A budget of 1. It counts steps and not time, so that a seed fails or not on every machine alike. */
const BUDGET = { steps: 1_000_000, stepsASquare: 400 };
/** Rounds are short, since a fresh start with another bias beats backing out of a jam. */
const ROUND = { steps: 300, stepsASquare: 40 };

/** Of the budget, for one size. The first gets most, so that easy sizes are not favoured; later ones grow by Luby's sequence. */
const SHARE = { first: 0.3, later: 0.015 };

/** After some rounds have failed, a small walk gets one search that misses nothing, with this share of its size's steps. */
const COMPLETE = { round: 8, squares: 100, share: 2 / 3 };

/** With pins, the rounds that a size gets, and how many sizes are rolled for each that is searched completely. */
const PINNED = { rounds: 4, sizesAProof: 32 };

/** A walk that failed is tried again packed, clear of itself, straight or winding: any may be what the kit needs. */
const PACKINGS = [1, 6, 1, 0.05, 40, 1, 200, 0.001];
const STRAIGHTS = [1, 1, 6, 1, 0.15];

/** From the third round, most rounds steer by what `min` and `max` ask for, gently or at every step. */
const URGENCIES = [0, 0, 0.3, 1, 0.3, 1, 1];
const LENIENT_ROUNDS = [4, 6];

/** After so many rounds, it drops the tiles whose doors cannot lead to a level. */
const NARROW_AFTER = 2;

/** Past this share of its bounds, a walk that is free to turn must pack tightly from the first round. */
const CROWDED = 0.45;

/** With more branches than this for each square, a path that failed mostly keeps straight and clear of itself. */
const BRANCHY = 0.25;

function biasOf(spec: WalkSpec, steps: SquareSpec[], round: number, isComplete: boolean): Bias {
  const { path, bounds, canGrow } = spec;
  const urgency = isComplete ? 1 : URGENCIES[round % URGENCIES.length];
  const squares = steps.length;
  const area = bounds ? bounds[0] * bounds[1] : Infinity;
  const isCrowded = path.sides.length === 4 && squares > Math.max(16, CROWDED * area);
  const needsRoom = !isCrowded && round > 1 && round % 3 > 0 && steps.at(-1)!.chain + 1 > BRANCHY * (steps[0].left + 1);
  const packing = isCrowded && round % 4 !== 3 ? 12 * (1 + (round % 16)) : PACKINGS[round % PACKINGS.length];
  return {
    packing: needsRoom ? 0.01 : packing,
    straight: needsRoom ? 2 + (round % 16) * (round % 16) : STRAIGHTS[round % STRAIGHTS.length],
    isComplete,
    urgency: urgency && isCounted(spec) ? urgency : 0,
    isLenient: isComplete || (canGrow && LENIENT_ROUNDS.includes(round % URGENCIES.length) && isCounted(spec)),
  };
}

/** The search with the most squares left on its board, told of the last misfit and the greatest depth of both. */
function furthestOf(best: WalkResult | undefined, last: WalkResult): WalkResult {
  if (!best || last.board.squares.length > best.board.squares.length) return last;
  return { ...best, misfit: last.misfit ?? best.misfit, deepest: Math.max(best.deepest, last.deepest) };
}

/** A size is kept until it is proved to have no level, or has had a large share of the steps. */
function* searchSizes(job: Job<WalkRules>, spec: WalkSpec, mayNarrow: boolean): Stepper<Layout> {
  const { pins = [] } = spec.rules;
  const sizes = new Sizes(spec, rangeStream(job));
  const random = job.stream('layout', job.attempt);
  let best: WalkResult | undefined;
  let [spent, givenUp, rounds] = [0, 0, 0];
  for (let sized = 1; ; sized++) {
    const size = sizes.roll();
    const steps = squareSpecsOf(spec, size);
    const budget = BUDGET.steps + BUDGET.stepsASquare * steps.length;
    const share = budget * (givenUp ? SHARE.later * luby(givenUp) : SHARE.first);
    // Counting cannot tell which sizes suit the pins, so with pins one that fails is soon given up.
    const last = !pins.length ? Infinity : sized % PINNED.sizesAProof ? PINNED.rounds : COMPLETE.round + 1;
    for (let round = 0, until = spent + share; round < last; round++) {
      const isComplete = round === COMPLETE.round && steps.length <= COMPLETE.squares;
      const bias = biasOf(spec, steps, rounds++, isComplete);
      const most = isComplete ? COMPLETE.share * share : ROUND.steps + ROUND.stepsASquare * steps.length;
      const outcome = yield* search(spec, job, steps, random, bias, most);
      if (outcome.layout) return outcome.layout;
      best = furthestOf(best, outcome);
      spent += outcome.work + steps.length;
      yield { stage: 'layout', share: 0 };
      const isRefuted = outcome.isProof || !sizes.canBe(size);
      const isPathAtFault = outcome.isProof && outcome.deepest < size.length && !outcome.board.debts?.hasPruned;
      if (isRefuted) sizes.ruleOut(size, isPathAtFault && !pins.some(({ rule }) => rule));
      if (sizes.isSpent) throw new LayoutError(explainNoWalk(spec, steps, outcome));
      if (spent > budget * job.budget)
        throw new LayoutError(
          explainStuckWalk(spec, steps, best, job.seed, spent),
          bestTryOf(spec, best.board, random),
        );
      if (mayNarrow && rounds === NARROW_AFTER) {
        const narrowed = narrowedSpecOf(spec);
        if ('code' in narrowed) throw new LayoutError(narrowed);
        if (narrowed !== spec) return yield* searchSizes(job, narrowed, false);
      }
      if (isRefuted) break;
      if (spent < until || !sizes.varies) continue;
      givenUp++;
      break;
    }
  }
}

const layOut = (job: Job<WalkRules>) => searchSizes(job, walkSpecOf(job.plan), true);

const layout: LayoutKind<WalkRules> = { check: checkWalk, tablesForCheck: tablesOfWalk, layOut, hold: holdWalk };

export const walk = { layout };
