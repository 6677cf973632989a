import { type Diagnostic, isFailure, LevelError } from '../core/diagnostics.ts';
import { hashOf } from '../core/hash.ts';
import { own } from '../core/memo.ts';
import type { Range } from '../core/random.ts';
import { levelsOf } from '../features/portals/rules/whole.ts';
import { generate } from '../generate/index.ts';
import { type Bundle, REVISION } from '../model/bundle.ts';
import { possibleEntries } from '../model/choices.ts';
import type { Level } from '../model/level.ts';
import { METRICS } from '../model/metric-names.ts';
import { completeOptions } from '../model/options.ts';
import { planFor } from '../model/plan.ts';
import type { Recipe } from '../model/recipe.ts';
import { joiningOf } from '../model/region.ts';
import type { Passage } from '../play/progress/passages.ts';
import { verify } from '../verify/index.ts';
import { actorsIn, sweepRulesOf } from './content.ts';
import { tallyFlow } from './flows.ts';
import { layoutKey, STAGE_PARTS, stageHashes } from './likeness.ts';
import { measure, metricIn, type Metrics } from './metrics.ts';
import { addTally, type Summary, table, trim } from './summary.ts';
import { tallyMetric, tallyPieces, tallyPlaces } from './tally.ts';
import { linksByPiece } from './walk-metrics.ts';

/** What one seed gave: a row of the CSV. */
export interface Row {
  seed: number;
  /** `ok`, or the kind and code of the failure. */
  outcome: string;
  fingerprint: string;
  /** In the order of `STAGE_PARTS`. */
  stages: string[];
  metrics: Metrics;
}

interface Trial extends Row {
  fault?: Diagnostic;
  sound?: { level: Level; exits: Passage[][] };
}

/** One hash of the same length for those of all the levels. */
const ofWhole = (hashes: string[]) => (hashes.length > 1 ? hashOf(hashes).slice(0, hashes[0].length) : hashes[0]);

/** Generates, verifies and measures one seed. A spare never stands in, since a sweep is there to find the seeds that need one. */
export function trySeed(bundle: Bundle, seed: number, options: Record<string, string>): Trial {
  const failed = (outcome: string, fault: Diagnostic): Trial => ({
    seed,
    outcome: `${outcome}[${fault.code}]`,
    fingerprint: '',
    stages: [],
    metrics: {},
    fault,
  });
  let steps = 0;
  let level: Level;
  try {
    level = generate(bundle, {
      seed,
      options,
      explain: false,
      spares: false,
      watch: ({ type }) => void (type === 'place' && steps++),
    });
  } catch (error) {
    if (!(error instanceof LevelError)) throw error;
    const fault = error.diagnostics.find(isFailure)!;
    return failed(fault.kind, fault);
  }
  const fault = verify(bundle, level).find(isFailure);
  if (fault) return failed('unsound', fault);
  const exits = linksByPiece(level);
  const levels = levelsOf(bundle, level).map((each) => each.level);
  const stages = levels.map(stageHashes);
  const metrics = Object.assign(measure(bundle, level, exits), { steps });
  return {
    seed,
    outcome: 'ok',
    fingerprint: ofWhole(levels.map(({ fingerprint }) => fingerprint)),
    stages: STAGE_PARTS.map((_, stage) => ofWhole(stages.map((hashes) => hashes[stage]))),
    metrics,
    sound: { level, exits },
  };
}

function columnsOf(bundle: Bundle, options: Record<string, string>): string[] {
  const recipe = bundle.recipe as Record<keyof Recipe, unknown>;
  const joinings = possibleEntries(recipe.layout).map((layout) => joiningOf({ layout } as Recipe));
  const actors = actorsIn(bundle, options).map((actor) => `actors.${actor}`);
  const expected = Object.keys(sweepRulesOf(bundle, options).expect?.metrics ?? {});
  const general = Object.entries(METRICS).flatMap(([name, [joins]]) =>
    joinings.some((each) => joins.includes(each)) || (name === 'levels' && recipe.portals) ? name : [],
  );
  return [...new Set([...general, ...actors, ...expected])];
}

export function emptySummary(bundle: Bundle, given?: Record<string, unknown>): Summary {
  const options = completeOptions(bundle, given);
  const heading = { format: 1 as const, name: bundle.name, bundle: bundle.hash, revision: REVISION, options };
  return {
    ...heading,
    ranges: [],
    columns: columnsOf(bundle, options),
    marks: table(),
    extremes: table(),
    causes: table(),
    sample: [],
    layouts: [],
  };
}

/** The first stage in which a seed's level differs, or what else became of it. */
function changeOf(before: Row, after: Row): string {
  if (before.fingerprint === after.fingerprint) return 'unchanged';
  if (before.outcome !== 'ok') return 'now solves';
  if (after.outcome !== 'ok') return 'now fails';
  return STAGE_PARTS.find((_, i) => before.stages[i] !== after.stages[i]) ?? 'other';
}

function tallyChange(summary: Summary, before: Row, after: Row): void {
  addTally(summary, 'change', changeOf(before, after), after.seed);
  for (const name of before.outcome === 'ok' ? summary.columns : []) {
    const value = metricIn(before.metrics, name);
    if (value !== undefined) tallyMetric(summary, `old ${name}`, after.seed, value);
  }
}

export interface BatchOptions {
  options?: Record<string, unknown>;
  /** An earlier version of the recipe, or the rows of an earlier sweep. */
  against?: Bundle | Row[];
  onRow?: (row: Row) => void;
}

/** Sweeps a range of seeds on this thread. `mergeInto` joins the summaries of several ranges. */
export function sweepSeeds(
  bundle: Bundle,
  [first, last]: Range,
  { options: given, against, onRow }: BatchOptions = {},
): Summary {
  const summary = emptySummary(bundle, given);
  const { options, columns } = summary;
  const expected = sweepRulesOf(bundle, options).expect?.metrics;
  const oldRows = new Map(Array.isArray(against) ? against.map((row) => [row.seed, row]) : []);
  const old = Array.isArray(against) ? undefined : against;
  const oldOptions = Object.fromEntries(
    Object.entries(options).filter(([name, value]) => own(old?.options, name)?.includes(value)),
  );
  summary.ranges = [[first, last]];

  for (let seed = first; seed <= last; seed++) {
    const { fault, sound, ...row } = trySeed(bundle, seed, options);
    onRow?.(row);
    addTally(summary, 'outcome', row.outcome, seed);
    const before = old ? trySeed(old, seed, oldOptions) : oldRows.get(seed);
    if (before) tallyChange(summary, before, row);
    if (!sound) {
      summary.causes[row.outcome] ??= { seed, diagnostic: fault! };
      continue;
    }
    const values = columns.map((name) => metricIn(row.metrics, name) ?? null);
    values.forEach((value, i) => {
      const each = own(expected, columns[i])?.each;
      if (value !== null) tallyMetric(summary, columns[i], seed, value);
      if (value !== null && each && (value < each[0] || value > each[1]))
        addTally(summary, 'outside', columns[i], seed);
    });
    const plan = planFor(bundle, sound.level);
    const levels = levelsOf(bundle, sound.level);
    tallyPieces(summary, levels, seed, row.metrics);
    tallyPlaces(summary, levels, seed, sound.exits);
    tallyFlow(summary, plan, sound.level, seed);
    summary.sample.push([seed, ...values]);
    const layouts = levels.map((each) => layoutKey(each.bundle, each.level));
    const layout = layouts.length > 1 ? parseInt(hashOf(layouts).slice(0, 13), 16) : layouts[0];
    if (summary.layouts.push([layout, 1, seed]) % 0x8000 === 0) trim(summary);
  }
  return trim(summary);
}
