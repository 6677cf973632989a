import { copyOf } from '../core/copy.ts';
import { type Diagnostic, LevelError } from '../core/diagnostics.ts';
import { forget } from '../core/memo.ts';
import { streamOf } from '../core/random.ts';
import type { Stepper } from '../core/stepper.ts';
import type { Bundle } from '../model/bundle.ts';
import { fingerprintSteps } from '../model/fingerprint.ts';
import type { Job } from '../model/job.ts';
import type { Level } from '../model/level.ts';
import { moduleOf } from '../model/modules.ts';
import { optionsKey } from '../model/options.ts';
import type { Plan } from '../model/plan.ts';
import { build, BuildError, type Heading } from './build.ts';
import type { AllModules } from './needs.ts';
import { jobOf, planAskedFor, type Request, stageSeeds } from './request.ts';
import { fitsLayout } from './stages.ts';

/** What a generator makes of its modules. */
interface Engine {
  equip(plan: Plan): Plan;
  explain?: AllModules['reasons']['explain'];
  /** Its steps are run straight through, so no job need prepare to pause. */
  isUnbroken?: boolean;
}

/** A seed gave no level. */
export class GenerationError extends LevelError {
  /** The furthest that generation got. It can be drawn, and is not sound. */
  readonly bestTry?: Level;

  constructor(diagnostics: Diagnostic[], seed: string, bestTry?: Level) {
    super(diagnostics.map((diagnostic) => (diagnostic.kind === 'budget' ? { ...diagnostic, seed } : diagnostic)));
    this.bestTry = bestTry;
  }
}

/** Settles the rules that a seed meets: its choices, its biome, then its faction and objectives. */
function* prepare(
  asked: Job,
  request: Request,
  take: number,
): Stepper<{ job: Job; heading: Heading & Pick<Level, 'faction' | 'objectives'> }> {
  const seeds = stageSeeds(request);
  const { biomes, missions, portals } = asked.plan.modules as Partial<AllModules>;
  const { plan: narrowed, biome } = biomes?.rollBiome(asked) ?? { plan: asked.plan };
  const entered = portals?.withArrival(narrowed, request.entrance) ?? narrowed;
  const { plan, ...mission } = missions
    ? yield* missions.rollMission({ ...asked, plan: entered }, biome, fitsLayout, take)
    : { plan: entered };
  const footprint = request.entrance?.footprint;
  return {
    job: footprint ? portals!.fenced({ ...asked, plan }, footprint) : { ...asked, plan },
    heading: {
      ...(seeds && { seeds }),
      ...(plan.asked && { pins: copyOf(plan.asked) }),
      ...(request.entrance && { entrance: copyOf(request.entrance) }),
      ...(biome && { biome }),
      ...mission,
    },
  };
}

/** The stored seed that stands in when this one has run out of budget; the same one for every player. */
function spareFor({ plan, seed }: Job, { diagnostics }: BuildError): string | undefined {
  const spares = plan.bundle.spares?.[optionsKey(plan.options)];
  return spares?.length && diagnostics.some(({ kind }) => kind === 'budget')
    ? streamOf(seed, 'spare').pick(spares)
    : undefined;
}

/** How often a mission is chosen before it is given up. */
const MISSIONS_TRIED = 12;

/** Only a proof makes a seed choose again, so that the level that it gets does not depend on the budget. */
const isMisfit = ({ objectives }: Pick<Level, 'objectives'>, { diagnostics }: BuildError) =>
  objectives?.some(({ host }) => host) && diagnostics.every(({ kind }) => kind === 'impossible');

/** The bundles of which a level has been asked for. */
const met = new WeakSet<Bundle>();

/** `stoodIn` is for a spare seed: what the level then says of its seed. */
export function* stepsOf(
  engine: Engine,
  bundle: Bundle,
  request: Request,
  stoodIn?: Pick<Level, 'seed' | 'spare'>,
  take = 0,
): Stepper<Level> {
  if (!met.has(bundle)) {
    planAskedFor(bundle, request);
    met.add(bundle);
    yield { stage: 'plan', share: 0 };
  }
  const asked = jobOf(bundle, request, engine.equip);
  if (engine.isUnbroken) asked.isCold = false;
  if (asked.isCold) yield { stage: 'plan', share: 0.5 };
  const { job, heading } = yield* prepare(asked, request, take);
  if (job.isCold) yield { stage: 'plan', share: 1 };
  try {
    return yield* finished(engine, job, request, Object.assign(yield* build(job, heading), stoodIn));
  } catch (error) {
    if (!(error instanceof BuildError)) throw error;
    const isOwn = error.during !== 'behind';
    if (isOwn && isMisfit(heading, error) && take + 1 < MISSIONS_TRIED) {
      job.watch?.({ type: 'restart' });
      return yield* stepsOf(engine, bundle, request, stoodIn, take + 1);
    }
    // A spare seed is known to work only without pins.
    const spare = request.spares === false || job.plan.asked ? undefined : spareFor(job, error);
    if (spare === undefined) {
      const { explain } = engine;
      const isFenced = job.accept?.isBounds && error.during === 'search';
      const proof = isFenced && (yield* moduleOf<AllModules['portals']>(job.plan, 'portals').proofWithoutFence(job));
      if (proof) throw new GenerationError(proof, job.seed, error.bestTry);
      const reasons =
        isOwn && explain && request.explain !== false
          ? yield* explain(job, (trial) => build(trial, heading), error)
          : error.diagnostics;
      throw new GenerationError(reasons, job.seed, error.bestTry);
    }
    job.watch?.({ type: 'restart' });
    const standIn = { ...request, seed: spare, seeds: undefined, budget: undefined, spares: false };
    return yield* stepsOf(engine, bundle, standIn, { seed: job.seed, spare });
  }
}

/** Gives a level the game's last pass and its fingerprint, and then the levels behind its portals. */
function* finished(engine: Engine, { plan, isCold }: Job, request: Request, made: Level): Stepper<Level> {
  detach(made);
  const level = request.finish?.(made) ?? made;
  level.fingerprint = yield* fingerprintSteps(level);
  forget(made);
  if (!level.portals || request.later) return level;
  if (isCold) yield { stage: 'portals', share: 0 };
  const { budget, explain, accept, finish } = request;
  const faults = yield* moduleOf<AllModules['portals']>(plan, 'portals').fill(plan.bundle, level, (behind) =>
    stepsOf(engine, behind.bundle, { budget, explain, accept, finish, ...behind.request }),
  );
  if (faults) throw new BuildError(faults, 'behind', level);
  return level;
}

/** Gives a level its own copy of the values that came from the bundle, so that a game that changes one changes no later level. */
function detach(level: Level): void {
  const holders: { data?: unknown; mood?: unknown }[] = [
    ...level.pieces,
    ...level.actors,
    ...(level.sites ?? []),
    level,
  ];
  for (const holder of holders) {
    if (typeof holder.data === 'object') holder.data = copyOf(holder.data);
    if (typeof holder.mood === 'object') holder.mood = copyOf(holder.mood);
  }
  if (level.biome) level.biome = copyOf(level.biome);
}
