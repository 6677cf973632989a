import type { Stepper } from '../../core/stepper.ts';
import { type Job, LayoutError, type LayoutKind } from '../../model/job.ts';
import type { Layout } from '../../model/level.ts';
import { rangeStream } from '../shared/ranges.ts';
import { checkWalk, tablesOfWalk } from './check.ts';
import { type WalkSpec, walkSpecOf } from './spec.ts';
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

/** After some rounds have failed, a small walk gets one search that misses nothing. */
const COMPLETE = { round: 8, squares: 100, steps: 200_000 };

/** With pins, the rounds that a size gets, and how many sizes are rolled for each that is searched completely. */
const PINNED = { rounds: 4, sizesAProof: 32 };

/** A walk that failed is tried again packed, clear of itself, straight or winding: any may be what the kit needs. */
const PACKINGS = [1, 6, 1, 0.05, 40, 1, 200, 0.001];
const STRAIGHTS = [1, 1, 6, 1, 0.15];

/** Past this share of its bounds, a walk that is free to turn must pack tightly from the first round. */
const CROWDED = 0.45;

function biasOf({ path, bounds }: WalkSpec, squares: number, round: number): Bias {
  const area = bounds ? bounds[0] * bounds[1] : Infinity;
  const isCrowded = path.sides.length === 4 && squares > Math.max(16, CROWDED * area);
  return {
    packing: isCrowded && round % 4 !== 3 ? 12 * (1 + (round % 16)) : PACKINGS[round % PACKINGS.length],
    straight: STRAIGHTS[round % STRAIGHTS.length],
    isComplete: round === COMPLETE.round && squares <= COMPLETE.squares,
  };
}

/** The search with the most squares left on its board, told of the last misfit and the greatest depth of both. */
function furthestOf(best: WalkResult | undefined, last: WalkResult): WalkResult {
  if (!best || last.board.squares.length > best.board.squares.length) return last;
  return { ...best, misfit: last.misfit ?? best.misfit, deepest: Math.max(best.deepest, last.deepest) };
}

/** A size is kept unless it is proved to have no level. */
function* layOut(job: Job<WalkRules>): Stepper<Layout> {
  const spec = walkSpecOf(job.plan);
  const { pins = [] } = spec.rules;
  const sizes = new Sizes(spec, rangeStream(job));
  const random = job.stream('layout', job.attempt);
  let best: WalkResult | undefined;
  let spent = 0;
  for (let sized = 1; ; sized++) {
    const size = sizes.roll();
    const steps = squareSpecsOf(spec, size);
    // Counting cannot tell which sizes suit the pins, so with pins one that fails is soon given up.
    const rounds = !pins.length ? Infinity : sized % PINNED.sizesAProof ? PINNED.rounds : COMPLETE.round + 1;
    for (let round = 0; round < rounds; round++) {
      const bias = biasOf(spec, steps.length, round);
      const most = bias.isComplete ? COMPLETE.steps : ROUND.steps + ROUND.stepsASquare * steps.length;
      const outcome = yield* search(spec, job, steps, random, bias, most);
      if (outcome.layout) return outcome.layout;
      best = furthestOf(best, outcome);
      spent += outcome.work + steps.length;
      yield { stage: 'layout', share: 0 };
      if (outcome.isProof) sizes.ruleOut(size, outcome.deepest < size.length && !pins.some(({ rule }) => rule));
      if (sizes.isSpent) throw new LayoutError(explainNoWalk(spec, steps, outcome));
      if (spent > (BUDGET.steps + BUDGET.stepsASquare * steps.length) * job.budget)
        throw new LayoutError(
          explainStuckWalk(spec, steps, best, job.seed, spent),
          bestTryOf(spec, best.board, random),
        );
      if (outcome.isProof) break;
    }
  }
}

const layout: LayoutKind<WalkRules> = { check: checkWalk, tablesForCheck: tablesOfWalk, layOut, hold: holdWalk };

export const walk = { layout };
