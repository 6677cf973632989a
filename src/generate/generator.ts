import { type Progress, runToEnd, type Stepper } from '../core/stepper.ts';
import type { Bundle } from '../model/bundle.ts';
import type { Campaign } from '../model/campaign.ts';
import type { Level } from '../model/level.ts';
import { missionNumbered, missionsOf } from './campaign.ts';
import { type Hooks, levelOfCode } from './code.ts';
import { type AllModules, equipper } from './needs.ts';
import type { Request } from './request.ts';
import { stepsOf } from './steps.ts';

export interface LevelGenerator {
  /** The level of a seed. Throws a `GenerationError` with `diagnostics` when there is none. */
  generate(bundle: Bundle, request: Request): Level;
  /** The level that `generate` gives, made in slices so that a page stays responsive. */
  generateAsync(bundle: Bundle, request: AsyncRequest): Promise<Level>;
  /** Generation as work that can be paused. `generate` and `generateAsync` both drive this. */
  generateSteps(bundle: Bundle, request: Request): Stepper<Level>;
  /** One level of a campaign, made without those before it. `seed` and `options` are the campaign's. */
  generateMission(campaign: Campaign, request: Request & { mission: number }): Level;
  /** The level of a code. A code of another bundle or release is an error, never another level. Pass the hooks that made it. */
  fromLevelCode(bundle: Bundle, code: string, hooks?: Hooks): Level;
}

/** A generator of just these modules. It gives the levels that any other does, and refuses a bundle that needs more. */
export function createGenerator(modules: Partial<AllModules> = {}): LevelGenerator {
  const engine = { equip: equipper(modules), explain: modules.reasons?.explain };
  const generateSteps = (bundle: Bundle, request: Request) => stepsOf(engine, bundle, request);
  const unbroken = { ...engine, isUnbroken: true };
  const generate = (bundle: Bundle, request: Request) => runToEnd(stepsOf(unbroken, bundle, request));
  return {
    generate,
    generateSteps,
    generateAsync: (bundle, request) => inSlices(generateSteps(bundle, request), request),
    generateMission(campaign, { mission, ...request }) {
      const { bundle, seed, options } = missionNumbered(missionsOf(campaign, request), mission);
      return generate(bundle, { ...request, seed, options });
    },
    fromLevelCode: (bundle, code, hooks) =>
      levelOfCode(bundle, code, (request) => generate(bundle, { ...request, ...hooks })),
  };
}

export interface AsyncRequest extends Request {
  signal?: { throwIfAborted(): void };
  onProgress?: (progress: Progress) => void;
  /** Milliseconds of work between pauses. */
  slice?: number;
}

// eslint-disable-next-line no-restricted-globals -- the clock decides when to pause, never what is made
const now = () => Date.now();

async function inSlices(steps: Stepper<Level>, request: AsyncRequest): Promise<Level> {
  const { signal, onProgress, slice = 8 } = request;
  signal?.throwIfAborted();
  for (let pauseAt = now() + slice; ;) {
    const step = steps.next();
    if (step.done) {
      onProgress?.({ stage: 'done', share: 1 });
      return step.value;
    }
    if (now() < pauseAt) continue;
    onProgress?.(step.value);
    await new Promise((resume) => setTimeout(resume));
    signal?.throwIfAborted();
    pauseAt = now() + slice;
  }
}
