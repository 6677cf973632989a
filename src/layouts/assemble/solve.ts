import type { Diagnostic } from '../../core/diagnostics.ts';
import { luby } from '../../core/luby.ts';
import type { Random } from '../../core/random.ts';
import { pausing, type Stepper } from '../../core/stepper.ts';
import { counted, grouped } from '../../core/words.ts';
import { type Job, LayoutError } from '../../model/job.ts';
import type { Layout } from '../../model/level.ts';
import { reasonsOf } from '../../model/modules.ts';
import { at, stuck } from '../shared/faults.ts';
import { replay } from '../shared/result.ts';
import { carvingOf } from './carving.ts';
import type { Blame, blame } from './reasons/blame.ts';
import { type Problem, Search } from './search.ts';
import { TABLE_STEPS } from './tail.ts';

/** A recipe as the problems that its ranges can be rolled to. */
export interface Problems {
  /** A problem, unless counting rules this roll out or every roll is refuted. */
  roll(): Problem | 'miscounted' | 'none';
  /** Says that the last roll has no level. */
  refute(): void;
  /** Whether it has more than one problem. */
  varies: boolean;
  /** What to say when a complete search has found nothing. */
  refusal(): Diagnostic;
}

/** A budget of 1. It counts steps and not time, so that a seed fails or not on every machine alike. */
const stepsAllowed = (size: number) => 2_000_000 + 2000 * size;
/** A level of so few pieces that is not found soon most likely does not exist, and that can often be proved. */
const SMALL = 16;
/** The first roll of the ranges may spend all of a budget, or this share if it is small. */
const SMALL_ROLL = 1 / 10;
/** Once that is given up, so many budgets may be spent in all, on other rolls. */
const WITH_OTHER_ROLLS = 3;
/** The least share of one that each of those gets. */
const OTHER_ROLL = 1 / 40;
/** A step that digs a corridor takes several times as long, so a small level with those gets this share. */
const CARVED = 1 / 3;
/** A roll of the ranges is charged so many steps, so that rolls which counting refutes cannot go on for ever. */
const ROLL = 100;
/** Steps between pauses, and between turns of the two searches. */
const BATCH = 2000;
/** The first steps of a cold job build tables, and take a hundred times as long as later ones. */
const coldBatch = (taken: number) => 1 + (taken >> 4);
/** The complete search takes one step for this many of the quick one's; in a trial, the other way round. */
const QUICK_SHARE = 4;

/** Fallbacks give up some fairness, so they wait until the plain search has had time to build the level many times over. */
const fallBackAfter = (size: number) => 60_000 + 60 * size;
/** From then on they take so many steps for each of the quick search's. */
const FALLBACK_SHARE = 2;

/** After so many times that wait, the complete search of a small level gets most of the steps. */
const DOUBT = 2;

/** What goes into a level, such as its locks, may need a shape that taste avoids. So that gives way after this many layouts. */
const TASTEFUL_LAYOUTS = 3;

export const loosenessOf = ({ attempt }: Job) => Math.max(0, 1 - TASTEFUL_LAYOUTS / (attempt + 1));

/** A job that is run for its proof, and not for its level. */
export interface ProofJob extends Job {
  isTrial?: boolean;
}

/** What the searches of one job have come to. */
class Effort {
  steps = 0;
  /** Of the present problem. */
  size = 0;
  /** How many rolls were neither solved nor refuted. */
  givenUp = 0;
  best: Layout | undefined;
  readonly tally: Search['tally'] = new Map();
  readonly mostLinks: number[] = [];

  private readonly job: Job;

  constructor(job: Job) {
    this.job = job;
  }

  get left(): number {
    const { budget, plan } = this.job;
    const share = (this.givenUp ? WITH_OTHER_ROLLS : 1) * (this.size <= SMALL && carvingOf(plan) ? CARVED : 1);
    return stepsAllowed(this.size) * budget * share - this.steps;
  }

  /** When to give up a roll that starts now. The first gets the most, so that easy values are not favoured. */
  get deadline(): number {
    const allowed = stepsAllowed(this.size);
    if (this.givenUp) return this.steps + allowed * OTHER_ROLL * luby(this.givenUp);
    return this.size <= SMALL ? this.steps + allowed * SMALL_ROLL : allowed;
  }

  /** A cold job pauses on the way, which does not change where the search ends. */
  *run(search: Search, steps: number): Stepper<ReturnType<Search['run']>> {
    const before = search.steps;
    let outcome: ReturnType<Search['run']> = 'paused';
    while (this.job.isCold && coldBatch(this.steps + search.steps) < before + steps - search.steps) {
      outcome = search.run(coldBatch(this.steps + search.steps));
      if (outcome !== 'paused') break;
      // The search counts its pause as a step.
      search.steps--;
      yield { stage: 'layout', share: Math.min(1, search.board.count / this.size) };
    }
    if (outcome === 'paused') outcome = search.run(before + steps - search.steps);
    this.steps += search.steps - before;
    return outcome;
  }

  /** From now on, keeps the fullest board and why tries fail. Most seeds are done before this is worth its cost. */
  follow(search: Search): void {
    if (search.onDeadEnd) return;
    search.tally = this.tally;
    search.mostLinks = this.mostLinks;
    search.onDeadEnd = () => {
      // Reading a layout takes time, so it must be a clear gain.
      if (search.board.count > (this.best?.pieces.length ?? 0) * 1.02) this.best = search.layout();
    };
    search.onDeadEnd();
  }

  report(): LayoutError {
    const { seed, plan } = this.job;
    const whole: Blame = { culprit: { name: 'the layout', rules: plan.layout } };
    const { culprit, help = '', notes = [] } = reasonsOf<{ blame: typeof blame }>(plan)?.blame(plan, this) ?? whole;
    const placed = this.best?.pieces.length ?? 0;
    const progress = `stuck at ${culprit.name}, and placed ${grouped(placed)} of about ${counted(Math.max(this.size, placed + 1), 'piece')}`;
    return new LayoutError(stuck(seed, progress, this.steps, at(culprit.rules, '', help, notes)), this.best);
  }
}

/** Gives each fallback of a problem one start of a quick search. Yields the steps that it spends. */
function* fallBack(job: Job, problem: Problem, random: Random): Generator<number, Layout> {
  for (const fallbacks = problem.fallbacks(random); ;) {
    const fallback = fallbacks.next().value;
    if (typeof fallback === 'number') {
      yield fallback;
      continue;
    }
    const search = new Search(fallback, true, random, { accept: job.accept });
    while (search.starts < 2) {
      if (search.run(BATCH) === 'found') return search.layout();
      yield BATCH;
    }
  }
}

/** Lets a quick and a complete search take turns, and later the fallbacks. The budget only cuts their fixed schedule short. */
function* race(job: ProofJob, problem: Problem, round: number, effort: Effort, deadline: number) {
  const stream = (name: string) => job.stream('layout', name, job.attempt, round);
  const quick = new Search(problem, true, stream('quick'), job);
  const progress = () => ({ stage: 'layout', share: Math.min(1, quick.board.count / problem.size) });
  // Most seeds are done within this, and so never pay for a complete search.
  const headStart = 1000 + 40 * problem.size;
  // One decision of a complete search may hold each door of a piece against each of another, and must be saved up for.
  const decision = problem.kit.mostDoors * problem.kit.mostDoors;
  let complete: Search | undefined;
  let outcome: ReturnType<Search['run']> = 'paused';
  let fallbacks: ReturnType<typeof fallBack> | undefined;
  for (;;) {
    if (quick.steps >= headStart || effort.left <= headStart) effort.follow(quick);
    if ((yield* effort.run(quick, quick.steps < headStart ? Math.min(BATCH, headStart) : BATCH)) === 'found')
      return quick.board.carver ? replay(job, quick.layout()) : quick.layout();
    const isLate = quick.steps >= fallBackAfter(problem.size);
    const isDoubtful = effort.steps >= DOUBT * fallBackAfter(problem.size);
    const share = job.isTrial || (isDoubtful && problem.size <= SMALL) ? QUICK_SHARE : 1 / QUICK_SHARE;
    if (quick.steps >= headStart) {
      complete ??= new Search(problem, false, stream('complete'), { accept: job.accept });
      // Larger tables are built only once the search has cost a good part of what they will.
      if (quick.steps - headStart > TABLE_STEPS[quick.lookahead + 1] / 12) complete.lookahead = ++quick.lookahead;
      if (outcome === 'paused' && complete.steps + decision <= (quick.steps + BATCH) * share)
        outcome = yield* effort.run(complete, BATCH * share);
      if (outcome === 'found' && (!problem.isPicky || job.isTrial || isLate)) return replay(job, complete.layout());
      // A complete search tries each carved corridor in few ways, and may well miss a level.
      if (outcome === 'exhausted' && (!quick.board.carver || isDoubtful || job.isTrial)) {
        effort.follow(quick);
        return 'exhausted';
      }
    }
    for (const until = effort.steps + BATCH * FALLBACK_SHARE; isLate && !job.isTrial && effort.steps < until;) {
      const { done, value } = (fallbacks ??= fallBack(job, problem, stream('fallback'))).next();
      if (done) return replay(job, value);
      effort.steps += value;
      yield progress();
    }
    if (effort.steps >= deadline) return 'given-up';
    if (effort.left <= 0) throw effort.report();
    yield progress();
  }
}

/** Gives a level, or throws a proof that there is none or a report of where the search stuck. */
export function* solve(job: Job, problems: Problems): Stepper<Layout> {
  const effort = new Effort(job);
  let isProof = !job.accept;
  for (let round = 0; ; round++) {
    const problem = problems.roll();
    if (problem === 'none') throw isProof ? new LayoutError(problems.refusal(), effort.best) : effort.report();
    if (effort.left <= 0) throw effort.report();
    effort.steps += ROLL;
    if (problem === 'miscounted') {
      problems.refute();
      if (round % 20 === 19) yield { stage: 'layout', share: 0 };
      continue;
    }
    effort.size = problem.size;
    if (job.isCold) {
      yield { stage: 'layout', share: 0 };
      yield* pausing('layout', problem.tables?.());
    }
    const outcome = yield* race(job, problem, round, effort, problems.varies ? effort.deadline : Infinity);
    if (typeof outcome === 'object') return outcome;
    if (outcome === 'given-up') effort.givenUp++;
    else {
      problems.refute();
      isProof &&= problem.isProvable();
    }
    job.watch?.({ type: 'restart' });
  }
}
