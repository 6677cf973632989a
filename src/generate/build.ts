import { type Diagnostic, isFailure, LevelError } from '../core/diagnostics.ts';
import { pausing, type Stepper } from '../core/stepper.ts';
import type { Outcome, RoomMaker } from '../features/spawn/make-room.ts';
import { FORMAT, REVISION } from '../model/bundle.ts';
import { type Job, LayoutError } from '../model/job.ts';
import type { Layout, Level } from '../model/level.ts';
import { layoutKindOf } from '../model/modules.ts';
import type { AllModules } from './needs.ts';
import { Retries } from './retries.ts';
import { checkSteps, fitsLayout, growthOf, stagesOf } from './stages.ts';

/** For a layout that shuns pieces. It is not the request's budget, on which no level may depend. */
const SHUNNING_BUDGET = 0.1;

/** With fewer pieces and actors than this, a pause between stages would cost more than they do. */
const WORTH_A_PAUSE = 500;

/** A job gave no level, at this point of its work. */
export class BuildError extends LevelError {
  readonly during: 'counting' | 'growing' | 'search' | 'populating' | 'behind';
  readonly bestTry?: Level;

  constructor(diagnostics: Diagnostic[], during: BuildError['during'], bestTry?: Level) {
    super(diagnostics);
    this.during = during;
    this.bestTry = bestTry;
  }
}

/** What is settled about a level before it is laid out. */
export type Heading = Partial<Pick<Level, 'seeds' | 'biome' | 'grown' | 'entrance'>>;

function draft({ plan, seed }: Job, heading: Heading, layout: Layout): Level {
  return {
    format: FORMAT,
    revision: REVISION,
    bundle: plan.bundle.hash,
    seed,
    options: { ...plan.options },
    fingerprint: '',
    view: plan.view,
    unit: plan.unit,
    ...heading,
    ...layout,
    actors: [],
    ...(plan.data !== undefined && { data: plan.data }),
  };
}

function* layOut(job: Job, heading: Heading): Stepper<Level> {
  job.watch?.({ type: 'stage', stage: 'layout' });
  try {
    return draft(job, heading, yield* layoutKindOf(job.plan).layOut(job));
  } catch (error) {
    if (!(error instanceof LayoutError)) throw error;
    throw new BuildError(error.diagnostics, 'search', error.layout && draft(job, heading, error.layout));
  }
}

/** That a layout cannot do without a piece proves nothing, so the piece is taken back. */
function* layOutNext(job: Job, heading: Heading, retries: Retries): Stepper<Level> {
  for (; retries.shunned.length; retries.shunned.pop()) {
    try {
      if (fitsLayout(retries.plan))
        return yield* layOut({ ...job, plan: retries.plan, budget: SHUNNING_BUDGET }, heading);
    } catch (error) {
      if (!(error instanceof BuildError)) throw error;
      job.watch?.({ type: 'restart' });
    }
  }
  return yield* layOut(retries.plan === job.plan ? job : { ...job, plan: retries.plan }, heading);
}

function* populate(job: Job, level: Level): Stepper<Diagnostic | undefined> {
  const stages = stagesOf(job.plan);
  for (const [done, stage] of stages.entries()) {
    job.watch?.({ type: 'stage', stage: stage.name });
    const share = done / stages.length;
    if (job.isCold) yield* pausing(stage.name, stage.tablesForRun?.(job.plan, level), share);
    try {
      const work = stage.run(job, level, (inner) => build(inner, {}));
      const misfit = work && 'next' in work ? yield* work : work;
      if (misfit) return misfit;
    } catch (error) {
      throw error instanceof LayoutError ? new BuildError(error.diagnostics, 'populating', level) : error;
    }
    if (job.isCold || level.terrain || level.pieces.length + level.actors.length > WORTH_A_PAUSE)
      yield { stage: stage.name, share };
  }
}

function* filled(job: Job, level: Level): Stepper<Outcome> {
  if (job.isCold) yield { stage: 'layout', share: 1 };
  return { level, misfit: yield* populate(job, level) };
}

/** What has been spent on filling layouts. All flows of a seed share it, since each may get just one. */
interface Spent {
  layouts: number;
  roomMaker?: RoomMaker;
}

/** Counts, lays out and populates. Where actors do not fit it makes room, and what still does not fit gets the next layout. */
function* buildFixed(job: Job, heading: Heading, spent: Spent): Stepper<Level> {
  const refusals = (yield* checkSteps(job.plan, job.isCold)).filter(isFailure);
  if (refusals.length) throw new BuildError(refusals, 'counting');

  const { spawn } = job.plan.modules as Partial<AllModules>;
  for (const retries = new Retries(job); ;) {
    const again = { ...job, attempt: spent.layouts, strikes: retries.strikes };
    let outcome = yield* filled(again, yield* layOutNext(again, heading, retries));
    if (outcome.misfit && spawn) {
      spent.roomMaker ??= new spawn.RoomMaker();
      outcome = yield* spent.roomMaker.run({ ...again, plan: retries.plan }, outcome, (layout) =>
        filled(again, draft(job, heading, layout)),
      );
    }
    const { level, misfit } = outcome;
    if (!misfit) return level;
    spent.layouts++;
    if (!retries.learn(level, misfit)) throw new BuildError([misfit], 'populating', level);
    job.watch?.({ type: 'restart' });
  }
}

export function build(job: Job, heading: Heading): Stepper<Level> {
  const spent = { layouts: 0 };
  return (
    growthOf(job.plan)?.build(
      job,
      (grown, keys) => buildFixed(grown, { ...heading, ...keys }, spent),
      (plan) => checkSteps(plan, job.isCold),
    ) ?? buildFixed(job, heading, spent)
  );
}
