import type { Point } from '../../core/geometry.ts';
import { luby } from '../../core/luby.ts';
import type { Random } from '../../core/random.ts';
import type { Stepper } from '../../core/stepper.ts';
import { type Job, LayoutError } from '../../model/job.ts';
import type { Layout } from '../../model/level.ts';
import { LIMITS } from '../../model/limits.ts';
import { at, tooLarge } from '../shared/faults.ts';
import { WalkBoard, type SquareSpec } from './board.ts';
import type { WalkSpec } from './spec.ts';
import { Debts } from './debts.ts';
import { Fitting, type Misfit } from './fitting.ts';
import { Guide } from './guide.ts';
import { withFill, walkLayout, walkedMapOf } from './output.ts';
import { WalkSteering, type Bias } from './steering.ts';

/** What one search came to. */
export interface WalkResult {
  layout?: Layout;
  /** It tried every walk, and none can be fitted. */
  isProof: boolean;
  /** The steps of search that it took. */
  work: number;
  /** The most squares that it had at once, and those that it ended with. */
  deepest: number;
  board: WalkBoard;
  misfit?: Misfit;
}

/** A walk that stalls so often has likely walled itself in some squares ago, so it backjumps. */
const STALLS_A_JUMP = 6;

/** The search for where counted pieces go looks at every square at each step, and nests as deep. */
const RATIONED_SQUARES = 400;

/** One depth-first search: the path, then each branch, then the pieces. */
export function* search(
  spec: WalkSpec,
  job: Job,
  steps: SquareSpec[],
  random: Random,
  bias: Bias,
  most: number,
): Stepper<WalkResult> {
  const { bounds, farSide, rules } = spec;
  const binds = [0, 1].map(
    (axis) => !!bounds && (!!rules.fill || bounds[axis] < steps.length || axis === (farSide ?? NaN) % 2),
  );
  const size = binds.map((isBound, axis) => (isBound ? bounds![axis] : 2 * steps.length + 1)) as Point;
  const board = new WalkBoard(spec, size, bias.isLenient);
  if (bias.urgency) board.debts = new Debts(spec);
  const guide = rules.pins?.length ? new Guide(spec, board, steps) : undefined;
  const steering = new WalkSteering(spec, board, random, bias, guide);
  const { squares } = board;
  const outcome: WalkResult = { isProof: bias.isComplete && !job.accept, work: 0, deepest: 0, board };
  const options = [steering.starts(steps[0], binds, steps.length)];
  let stalls = 0;

  const backUpTo = (count: number) => {
    while (squares.length > Math.max(0, count)) board.retreat();
    options.length = squares.length + 1;
  };

  for (let tick = 1; outcome.work++ < most; tick++) {
    if (tick % 2048 === 0) yield { stage: 'layout', share: squares.length / steps.length / 2 };
    const option = options[squares.length].pop();
    if (option === undefined) {
      if (!squares.length) return outcome;
      const jumps = !bias.isComplete && ++stalls % STALLS_A_JUMP === 0;
      backUpTo(squares.length - (jumps ? 3 * luby(stalls / STALLS_A_JUMP) : 1));
      continue;
    }
    if (!squares.length) board.begin(option % size[0], Math.floor(option / size[0]), steps[0]);
    else if (!board.advance(squares[option >> 2], option & 3, steps[squares.length])) continue;
    if (squares.length > outcome.deepest) [outcome.deepest, stalls] = [squares.length, 0];

    const next = steps[squares.length];
    if (next) {
      const ways = next.isFirst ? steering.roots(steps[0].left + 1, next) : steering.steps(squares.at(-1)!, next);
      options.push(board.debts ? steering.byDebt(ways, steps) : ways);
      if (board.debts) outcome.work += ways.length >> 2;
      continue;
    }
    const misfit = yield* fit(spec, job, random, outcome, bias, guide);
    if (!misfit) return outcome;
    outcome.misfit = misfit;
    outcome.isProof &&= misfit.isProof;
    // A quick search goes a few squares further back at random, so as not to walk into the same misfit.
    if (bias.isComplete) backUpTo(steps.length - 1);
    else backUpTo(Math.min(misfit.square, steps.length - 1) - random.below(8));
  }
  return { ...outcome, isProof: false };
}

function* fit(
  spec: WalkSpec,
  job: Job,
  random: Random,
  outcome: WalkResult,
  { isComplete, urgency }: Bias,
  guide?: Guide,
): Stepper<Misfit | undefined> {
  const walked = walkedMapOf(spec, outcome.board);
  if (spec.fillPool && walked.span[0] * walked.span[1] > LIMITS.levelPieces) {
    const what = `there are ${walked.span.join('×')} squares to fill`;
    throw new LayoutError(tooLarge(what, LIMITS.levelPieces, at(spec.rules, 'fill', 'give the walk `bounds`')));
  }
  const whole = withFill(walked, spec, outcome.board);
  const map = guide?.pin(whole) ?? whole;
  if (typeof map === 'number') return { cause: 'pins', square: map, isProof: true };
  const fitting = new Fitting(spec, job, map, random);
  const misfit = yield* fitting.run((isComplete || urgency > 0) && map.squares.length <= RATIONED_SQUARES);
  outcome.work += fitting.work;
  if (misfit) job.watch?.({ type: 'restart' });
  else outcome.layout = walkLayout(spec.kit, map, fitting.fits, random);
  return misfit;
}
