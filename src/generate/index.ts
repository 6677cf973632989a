import { copyOf } from '../core/copy.ts';
import { type Diagnostic, LevelError } from '../core/diagnostics.ts';
import { streamOf } from '../core/random.ts';
import { runToEnd, type Stepper } from '../core/stepper.ts';
import type { Bundle } from '../model/bundle.ts';
import { fingerprintOf } from '../model/fingerprint.ts';
import type { Job } from '../model/job.ts';
import type { Level } from '../model/level.ts';
import { optionsKey } from '../model/options.ts';
import { rollBiome } from '../populate/biome.ts';
import { rollMission } from '../populate/missions/index.ts';
import { build, BuildError, type Heading } from './build.ts';
import { detach } from './detach.ts';
import { explain } from './explain.ts';
import { jobOf, type Request, stageSeeds } from './request.ts';
import { fitsLayout } from './stages.ts';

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
function prepare(
  bundle: Bundle,
  request: Request,
  take: number,
): { job: Job; heading: Heading & Pick<Level, 'faction' | 'objectives'> } {
  const asked = jobOf(bundle, request);
  const seeds = stageSeeds(request);
  const { plan: narrowed, biome } = rollBiome(asked);
  const { plan, ...mission } = rollMission({ ...asked, plan: narrowed }, biome, fitsLayout, take);
  return {
    job: { ...asked, plan },
    heading: {
      ...(seeds && { seeds }),
      ...(plan.asked && { pins: copyOf(plan.asked) }),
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

function* levelOrReason(bundle: Bundle, request: Request, take = 0): Stepper<Level> {
  const { job, heading } = prepare(bundle, request, take);
  try {
    return yield* build(job, heading);
  } catch (error) {
    if (!(error instanceof BuildError)) throw error;
    if (isMisfit(heading, error) && take + 1 < MISSIONS_TRIED) {
      job.watch?.({ type: 'restart' });
      return yield* levelOrReason(bundle, request, take + 1);
    }
    // A spare seed is known to work only without pins.
    const spare = request.spares === false || job.plan.asked ? undefined : spareFor(job, error);
    if (spare === undefined) {
      const reasons = request.explain === false ? error.diagnostics : yield* explain(job, heading, error);
      throw new GenerationError(reasons, job.seed, error.bestTry);
    }
    job.watch?.({ type: 'restart' });
    const standIn = yield* levelOrReason(bundle, {
      ...request,
      seed: spare,
      seeds: undefined,
      budget: undefined,
      spares: false,
    });
    return { ...standIn, seed: job.seed, spare };
  }
}

/** Generation as work that can be paused. `generate` and `generateAsync` both drive this. */
export function* generateSteps(bundle: Bundle, request: Request): Stepper<Level> {
  const made = detach(yield* levelOrReason(bundle, request));
  const level = request.finish?.(made) ?? made;
  level.fingerprint = fingerprintOf(level);
  return level;
}

/** The level of a seed. Throws a `GenerationError` with `diagnostics` when there is none. */
export const generate = (bundle: Bundle, request: Request): Level => runToEnd(generateSteps(bundle, request));
