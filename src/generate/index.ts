import { type Diagnostic, isFailure, LevelError } from '../core/diagnostics.ts';
import { streamOf } from '../core/random.ts';
import { runToEnd, type Stepper } from '../core/stepper.ts';
import { layoutKindOf } from '../layout/index.ts';
import { type Bundle, FORMAT, REVISION } from '../model/bundle.ts';
import { fingerprintOf } from '../model/fingerprint.ts';
import { type Job, LayoutError } from '../model/job.ts';
import type { Layout, Level } from '../model/level.ts';
import { optionsKey } from '../model/options.ts';
import { rollBiome } from '../populate/biome.ts';
import { jobOf, type Request, stageSeeds } from './request.ts';
import { AFTER_LAYOUT, checkPlan } from './stages.ts';

/** How many layouts are tried when what goes in them does not fit. */
const LAYOUTS_TRIED = 40;

/** A seed gave no level. */
export class GenerationError extends LevelError {
  /** The furthest that generation got. It can be drawn, and is not sound. */
  readonly bestTry?: Level;

  constructor(diagnostics: Diagnostic[], seed: string, bestTry?: Level) {
    super(diagnostics.map((diagnostic) => (diagnostic.kind === 'budget' ? { ...diagnostic, seed } : diagnostic)));
    this.bestTry = bestTry;
  }
}

function draft({ plan, seed }: Job, request: Request, layout: Layout, biome: Level['biome']): Level {
  const seeds = stageSeeds(request);
  return {
    format: FORMAT,
    revision: REVISION,
    bundle: plan.bundle.hash,
    seed,
    ...(seeds && { seeds }),
    options: { ...plan.options },
    fingerprint: '',
    view: plan.view,
    unit: plan.unit,
    ...layout,
    actors: [],
    ...(biome && { biome }),
    ...(plan.data !== undefined && { data: plan.data }),
  };
}

function* populate(job: Job, level: Level): Stepper<Diagnostic | undefined> {
  for (const [done, stage] of AFTER_LAYOUT.entries()) {
    job.watch?.({ type: 'stage', stage: stage.name });
    const misfit = stage.run(job, level);
    if (misfit) return misfit;
    // Only a large level is worth a pause between its stages.
    if (level.terrain || level.pieces.length + level.actors.length > 500)
      yield { stage: stage.name, share: done / AFTER_LAYOUT.length };
  }
}

function* build(asked: Job, request: Request): Stepper<Level> {
  const { plan, biome } = rollBiome(asked);
  const refusals = checkPlan(plan).filter(isFailure);
  if (refusals.length) throw new GenerationError(refusals, asked.seed);

  for (let attempt = 0; ; attempt++) {
    const job = { ...asked, plan, attempt };
    job.watch?.({ type: 'stage', stage: 'layout' });
    let layout;
    try {
      layout = yield* layoutKindOf(plan).layOut(job);
    } catch (error) {
      if (!(error instanceof LayoutError)) throw error;
      throw new GenerationError(error.diagnostics, job.seed, error.layout && draft(job, request, error.layout, biome));
    }
    const level = draft(job, request, layout, biome);
    const misfit = yield* populate(job, level);
    if (!misfit) return level;
    if (misfit.kind !== 'budget' || attempt + 1 >= LAYOUTS_TRIED * job.budget)
      throw new GenerationError([misfit], job.seed, level);
    job.watch?.({ type: 'restart' });
  }
}

/** The stored seed that stands in when this one has run out of budget; the same one for every player. */
function spareFor({ plan, seed }: Job, error: unknown): string | undefined {
  const spares = plan.bundle.spares?.[optionsKey(plan.options)];
  const gaveUp = error instanceof GenerationError && error.diagnostics.some(({ kind }) => kind === 'budget');
  return gaveUp && spares?.length ? streamOf(seed, 'spare').pick(spares) : undefined;
}

/** Generation as work that can be paused. `generate` and `generateAsync` both drive this. */
export function* generateSteps(bundle: Bundle, request: Request): Stepper<Level> {
  const job = jobOf(bundle, request);
  let level;
  try {
    level = yield* build(job, request);
  } catch (error) {
    const spare = spareFor(job, error);
    if (spare === undefined) throw error;
    job.watch?.({ type: 'restart' });
    const standIn = { ...request, seed: spare, seeds: undefined, budget: undefined };
    level = { ...(yield* build(jobOf(bundle, standIn), standIn)), seed: job.seed, spare };
  }
  // A level shares `data` and moods with its bundle, which a hook must not be able to change.
  if (request.finish) level = request.finish((level = detached(level))) ?? level;
  level.fingerprint = fingerprintOf(level);
  return level;
}

function detached<Value>(value: Value): Value {
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return value;
  if (Array.isArray(value)) return value.map(detached) as Value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, detached(inner)])) as Value;
}

/** The level of a seed. Throws a `GenerationError` with `diagnostics` when there is none. */
export const generate = (bundle: Bundle, request: Request): Level => runToEnd(generateSteps(bundle, request));
