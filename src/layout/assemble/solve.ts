import { type Diagnostic, outOfBudget } from '../../core/diagnostics.ts';
import { sum } from '../../core/maths.ts';
import type { Stepper } from '../../core/stepper.ts';
import { counted, grouped } from '../../core/words.ts';
import { type Job, LayoutError } from '../../model/job.ts';
import type { Layout } from '../../model/level.ts';
import { placeOf } from '../../model/origin.ts';
import type { Cause } from './board.ts';
import type { Culprit } from './node.ts';
import { type Problem, Search } from './search.ts';

/** A recipe as the problems that its ranges can be rolled to. */
export interface Puzzle {
  /** A problem, unless counting rules this roll out or every roll is refuted. */
  roll(): Problem | 'miscounted' | 'none';
  /** Says that the last roll has no level. */
  refute(): void;
  /** Whether it has more than one problem. */
  varies: boolean;
  /** What to say when a complete search has found nothing. */
  refusal(): Diagnostic;
}

const stepsAllowed = (size: number) => 2_000_000 + 2000 * size;
/** What one roll of the ranges is charged. */
const ROLL = 100;
/** Steps between pauses, and between turns of the two searches. */
const BATCH = 2000;
/** The complete search takes one step for this many of the quick one's. */
const QUICK_SHARE = 4;

const CAUSES: Record<Cause, [what: string, help: string]> = {
  overlap: ['overlapped', 'add smaller pieces, bends or corridors, or let pieces `turn`'],
  room: ['blocked a door that was needed', 'add smaller pieces or corridors, or pieces with more doors'],
  bounds: ['left the bounds', 'widen `bounds`, or ask for fewer pieces'],
  pin: ['broke a pin', 'remove some `pins`, or pin the pieces between them too'],
  hook: ['were refused by the `accept` hook', 'loosen the hook'],
  doors: ['had no door to suit', 'add pieces with other doors, or let pieces `turn`'],
  limit: ['broke a `min`, `max` or `repeatGap`', 'loosen those limits, or add pieces'],
  loop: ['could not close a loop', 'give the loop more pieces, or corridors of more lengths'],
};

/** What the searches of one job have come to. */
class Effort {
  steps = 0;
  best: Layout | undefined;
  readonly tally: Search['tally'] = new Map();

  /** From now on, keeps the fullest board and why tries fail. Most seeds are done before this is worth its cost. */
  follow(search: Search): void {
    search.tally = this.tally;
    search.onDeadEnd = () => {
      if (search.board.count > (this.best?.pieces.length ?? 0) * 1.02) this.best = search.layout();
    };
    search.onDeadEnd();
  }

  report({ seed, plan }: Job, size: number): LayoutError {
    const total = (causes: object) => sum(Object.values(causes));
    const fallback: [Culprit, object] = [{ name: 'the layout', rules: plan.layout }, {}];
    const [culprit, causes] = [...this.tally].sort((a, b) => total(b[1]) - total(a[1]))[0] ?? fallback;
    const ranked = (Object.entries(causes) as [Cause, number][]).sort((a, b) => b[1] - a[1]);
    const shares = ranked
      .map(([cause, count]) => `${Math.round((100 * count) / total(causes))}% ${CAUSES[cause][0]}`)
      .filter((share) => !share.startsWith('0%'));
    const placed = this.best?.pieces.length ?? 0;
    const message = `seed ${seed} placed ${grouped(placed)} of about ${counted(Math.max(size, placed + 1), 'piece')} in ${counted(this.steps, 'step')}, and stuck at ${culprit.name}`;
    const place = placeOf(culprit.rules);
    const notes = shares.length
      ? [{ ...place, message: `most tries failed at ${culprit.name}: ${shares.join(', ')}` }]
      : [];
    const help = `a level may still exist: ${ranked.length ? `${CAUSES[ranked[0][0]][1]}; or ` : ''}raise the budget`;
    return new LayoutError(outOfBudget('stuck', message, { ...place, notes, help }), this.best);
  }
}

function replay({ watch }: Job, layout: Layout): Layout {
  watch?.({ type: 'restart' });
  for (const placement of layout.pieces) watch?.({ type: 'place', placement });
  return layout;
}

/** Lets a quick and a complete search take turns. The budget only cuts their fixed schedule short. */
function* race(job: Job, problem: Problem, round: number, effort: Effort, patience: number) {
  const stream = (name: string) => job.stream('layout', name, job.attempt, round);
  const quick = new Search(problem, true, stream('quick'), job);
  const allowed = stepsAllowed(problem.size) * job.budget;
  const headStart = 1000 + 40 * problem.size;
  let complete: Search | undefined;
  const run = (search: Search, steps: number) => {
    const before = search.steps;
    const outcome = search.run(steps);
    effort.steps += search.steps - before;
    return outcome;
  };
  while (quick.steps < patience) {
    if (!quick.onDeadEnd && (quick.steps >= headStart || effort.steps + headStart >= allowed)) effort.follow(quick);
    if (run(quick, quick.steps < headStart ? Math.min(BATCH, headStart) : BATCH) === 'found') return quick.layout();
    if (quick.steps >= headStart) {
      complete ??= new Search(problem, false, stream('complete'), { accept: job.accept });
      const outcome = run(complete, BATCH / QUICK_SHARE);
      if (outcome === 'found') return replay(job, complete.layout());
      if (outcome === 'exhausted') {
        if (!quick.onDeadEnd) effort.follow(quick);
        return 'exhausted';
      }
    }
    if (effort.steps >= allowed) throw effort.report(job, problem.size);
    yield { stage: 'layout', share: Math.min(1, quick.board.count / problem.size) };
  }
  return 'tired';
}

/** Gives a level, or throws a proof that there is none or a report of where the search stuck. */
export function* solve(job: Job, puzzle: Puzzle): Stepper<Layout> {
  const effort = new Effort();
  let isProof = !job.accept;
  let size = 0;
  for (let round = 0; ; round++) {
    const problem = puzzle.roll();
    if (problem === 'none') throw isProof ? new LayoutError(puzzle.refusal(), effort.best) : effort.report(job, size);
    if (effort.steps >= stepsAllowed(size) * job.budget) throw effort.report(job, size);
    effort.steps += ROLL;
    if (problem === 'miscounted') {
      puzzle.refute();
      if (round % 20 === 19) yield { stage: 'layout', share: 0 };
      continue;
    }
    size = problem.size;
    // Ranges are kept through thousands of restarts, and rolled again only where the seed would otherwise fail.
    const outcome = yield* race(job, problem, round, effort, puzzle.varies ? stepsAllowed(size) / 5 : Infinity);
    if (typeof outcome === 'object') return outcome;
    if (outcome === 'exhausted') puzzle.refute();
    isProof &&= problem.provable;
    job.watch?.({ type: 'restart' });
  }
}
