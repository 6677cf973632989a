import { invalid, LevelError, refuseInput, refuseOn } from '../core/diagnostics.ts';
import { memo } from '../core/memo.ts';
import { streamOf } from '../core/random.ts';
import { suggest } from '../core/words.ts';
import type { Entrance } from '../features/portals/rules.ts';
import type { Bundle } from '../model/bundle.ts';
import { type Job, type StageName, STAGES } from '../model/job.ts';
import type { Level } from '../model/level.ts';
import { LIMITS } from '../model/limits.ts';
import type { Pin } from '../model/pins.ts';
import { derivePlan, type Plan, planOf, withPins } from '../model/plan.ts';

export type Seed = string | number;

export interface Request {
  /** Any text; 7 and "7" are one seed. */
  seed: Seed;
  options?: Record<string, string | number | boolean | undefined>;
  /** Gives a stage a seed of its own, to reroll that stage alone. */
  seeds?: Partial<Record<StageName, Seed>>;
  /** Pieces to keep, as `pinsOf` gives them. They hold along with the recipe's own. */
  pins?: Pin[];
  /** True leaves the levels behind portals unmade. `requestBehind` gives the request for each. */
  later?: boolean;
  /** What a portal asks of the level behind it, from `requestBehind`. */
  entrance?: Entrance;
  /** Multiplies the steps that a search may take before it gives up. A level that is found does not depend on it. */
  budget?: number;
  /** False skips the search for the smallest conflict and for a cure, which a failure otherwise spends steps on. */
  explain?: boolean;
  /** False lets a seed fail where the bundle's spares would stand in. */
  spares?: boolean;
  /** Rejects a placement by returning false. It must be pure. */
  accept?: Job['accept'];
  /** Makes a last pass over the level, changing it or returning another. It must be pure. */
  finish?: (level: Level) => Level | void;
  /** Sees each step of the search. Watching never changes the level. */
  watch?: Job['watch'];
}

export function seedText(seed: unknown): string {
  const text = typeof seed === 'string' || Number.isFinite(seed) ? String(seed) : undefined;
  if (text !== undefined && text.length <= LIMITS.seedLength) return text;
  const message = `a seed is a number, or text of at most ${LIMITS.seedLength} characters`;
  refuseInput('bad-seed', message, 'pass one such as `{ seed: 7 }`');
}

export function stageSeeds({ seeds }: Request): Record<string, string> | undefined {
  const given = Object.entries(seeds ?? {}).filter(([, seed]) => seed !== undefined);
  if (!given.length) return undefined;
  const unknown = given.filter(([stage]) => !STAGES.includes(stage as StageName));
  const fault = (stage: string) =>
    invalid('unknown-stage', `there is no stage \`${stage}\``, { help: suggest(stage, STAGES) });
  refuseOn(unknown.map(([stage]) => fault(stage)));
  return Object.fromEntries(
    STAGES.filter((stage) => seeds![stage] !== undefined).map((stage) => [stage, seedText(seeds![stage])]),
  );
}

/** After about so many levels, a plan has most of its tables. */
const COLD_LEVELS = 20;
const tallyOf = memo((_: Plan) => ({ levels: 0 }));

/** The plan that a request's seed and options make, before its pins and modules. */
export const planAskedFor = (bundle: Bundle, request: Request) =>
  planOf(bundle, seedText(request?.seed), request.options, stageSeeds(request)?.choices);

export function jobOf(bundle: Bundle, request: Request, equip: (plan: Plan) => Plan): Job {
  const seed = seedText(request?.seed);
  const given = stageSeeds(request);
  const { budget = 1, accept, watch } = request;
  if (!(budget > 0 && budget < Infinity))
    throw new LevelError(invalid('bad-budget', 'the budget is a number above 0, and 1 by default'));
  const settled = planAskedFor(bundle, request);
  const entered = request.entrance ? derivePlan(settled, 'behind', () => ({ isBehind: true as const })) : settled;
  const plan = withPins(equip(entered), request.pins);
  const stream: Job['stream'] = (stage, ...names) =>
    streamOf(given?.[stage] ?? plan.seeds?.[stage] ?? seed, stage, ...names);
  const isCold = tallyOf(settled).levels++ < COLD_LEVELS;
  return { plan, seed, attempt: 0, budget, isCold, stream, equip, accept, watch };
}
