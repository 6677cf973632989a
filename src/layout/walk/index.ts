import type { Stepper } from '../../core/stepper.ts';
import { type Job, LayoutError, type LayoutKind } from '../../model/job.ts';
import type { Layout } from '../../model/level.ts';
import type { WalkRules } from '../../model/rules/walk.ts';
import { rangeStream } from '../shared/ranges.ts';
import { checkWalk } from './check.ts';
import { courseOf } from './course.ts';
import { bestTryOf, explainProof, explainStuck } from './reasons.ts';
import { type Outcome, search } from './search.ts';
import { Sizes, stepsOf } from './sizes.ts';

const BUDGET = { steps: 1_000_000, stepsASquare: 400 };
const ROUND = { steps: 300, stepsASquare: 40 };

/** After some rounds have failed, a small walk gets one search that misses nothing. */
const COMPLETE = { round: 8, squares: 100, steps: 200_000 };

/** With pins, the rounds that a size gets, and how many sizes are rolled for each that is searched completely. */
const PINNED = { rounds: 4, sizesAProof: 32 };

/** A walk that failed is tried again packed, clear of itself, straight or winding: any may be what the kit needs. */
const HUGS = [1, 6, 1, 0.05, 40, 1, 200, 0.001];
const STRAIGHTS = [1, 1, 6, 1, 0.15];

/** Past this share of its bounds, a walk that is free to turn must pack tightly from the first round. */
const CROWDED = 0.45;

function* layOut(job: Job<WalkRules>): Stepper<Layout> {
  const course = courseOf(job.plan);
  const [columns, rows] = course.bounds ?? [Infinity, 1];
  const sizes = new Sizes(course, rangeStream(job));
  const random = job.stream('layout', job.attempt);
  let best: Outcome | undefined;
  let spent = 0;
  const pins = course.rules.pins ?? [];
  for (let sized = 1; ; sized++) {
    const size = sizes.roll();
    const steps = stepsOf(course, size);
    const isCrowded = course.path.sides.length === 4 && steps.length > Math.max(16, CROWDED * columns * rows);
    for (let round = 0; ; round++) {
      const isComplete = round === COMPLETE.round && steps.length <= COMPLETE.squares;
      const hug = isCrowded && round % 4 !== 3 ? 12 * (1 + (round % 16)) : HUGS[round % HUGS.length];
      const temper = { hug, straight: STRAIGHTS[round % STRAIGHTS.length], isComplete };
      const most = isComplete ? COMPLETE.steps : ROUND.steps + ROUND.stepsASquare * steps.length;
      const outcome = yield* search(course, job, steps, random, temper, most);
      if (outcome.layout) return outcome.layout;
      if (!best || outcome.board.squares.length > best.board.squares.length) best = outcome;
      best.misfit = outcome.misfit ?? best.misfit;
      best.deepest = Math.max(best.deepest, outcome.deepest);
      if (outcome.isProof) sizes.ruleOut(size, outcome.deepest < size.length && !pins.some(({ rule }) => rule));
      spent += outcome.work + steps.length;
      yield { stage: 'layout', share: 0 };
      if (outcome.isProof && sizes.isSpent) throw new LayoutError(explainProof(course, steps, outcome));
      if (spent > (BUDGET.steps + BUDGET.stepsASquare * steps.length) * job.budget)
        throw new LayoutError(
          explainStuck(course, steps, best, job.seed, spent),
          bestTryOf(course, best.board, random),
        );
      if (outcome.isProof) break;
      // Counting cannot tell which sizes suit the pins, so one that fails is soon given up.
      if (pins.length && round >= (sized % PINNED.sizesAProof ? PINNED.rounds - 1 : COMPLETE.round)) break;
    }
  }
}

export const walk: LayoutKind<WalkRules> = { check: checkWalk, layOut };
