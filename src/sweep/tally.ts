import { clamp } from '../core/maths.ts';
import { entryOf, own } from '../core/memo.ts';
import type { Level } from '../model/level.ts';
import type { Plan } from '../model/plan.ts';
import { dueIn } from './due.ts';
import { isInPlay, type Metrics, sweepRulesOf } from './metrics.ts';
import { addExtremes, addMark, type Summary } from './summary.ts';
import { type Exit, reach } from './walk-metrics.ts';

export const PACING_STEPS = 10;
export const LANDING_GRID = 12;

/** A histogram keeps three digits of a value, so that it has few bins whatever the range. */
const binOf = (value: number) => Number(value.toPrecision(3));

export function tallyMetric(summary: Summary, name: string, seed: number, value: number): void {
  addMark(summary, `metric ${name}`, binOf(value), seed, value);
  addExtremes(summary, name, [[value, seed], [value, seed]]); // prettier-ignore
}

export function tallyPieces(summary: Summary, plan: Plan, level: Level, seed: number, metrics: Metrics): void {
  // In hundredths of hundredths, or the rounding of a light piece's due would add up.
  for (const [piece, count] of dueIn(plan, level)) addMark(summary, 'due', piece.id, seed, count * 100);
  for (const name in metrics)
    if (name.startsWith('uses.')) addMark(summary, 'uses', name.slice(5), seed, metrics[name]);
}

function tallyCounts(summary: Summary, seed: number, counts: Map<string, Map<number, number>>): void {
  for (const [tableName, amounts] of counts)
    for (const [key, amount] of amounts) addMark(summary, tableName, key, seed, amount);
}

/** Where things stand: across the map, and along the way from the start. */
export function tallyPlaces(summary: Summary, plan: Plan, level: Level, seed: number, exits: Exit[][]): void {
  const { size, path, start } = level;
  const counts = new Map<string, Map<number, number>>();
  const count = (tableName: string, key: number, amount = 1) => {
    const amounts = entryOf(counts, tableName, () => new Map());
    amounts.set(key, (amounts.get(key) ?? 0) + amount);
  };
  const binned = (share: number, bins: number) => clamp(Math.floor(share * bins), 0, bins - 1);
  const land = (name: string, at?: number[]) =>
    at &&
    count(
      `lands ${name}`,
      binned(at[1] / size[1], LANDING_GRID) * LANDING_GRID + binned(at[0] / size[0], LANDING_GRID),
    );
  land('start', start);
  land('goal', level.goal);
  for (const { resource, at } of level.deposits ?? []) land(resource, at);
  for (const { site, at } of level.sites ?? []) land(site, at);

  const { pacing } = sweepRulesOf(plan.bundle, level.options);
  const steps = new Map(path.map((piece, step) => [piece, step]));
  const roots = reach(exits, path);
  const away = (at: number[]) => Math.max(Math.abs(at[0] - start![0]), Math.abs(at[1] - start![1]));
  for (const actor of level.actors) {
    if (!isInPlay(actor)) continue;
    land(actor.actor, actor.at);
    // What is off the path counts where its branch leaves the path. With no path, distance from the start stands in.
    const home = actor.in === undefined ? undefined : (level.pieces[actor.in].parent ?? actor.in);
    const step = steps.get(roots.get(home!)?.root ?? -1);
    if (step === undefined && (path.length || !start)) continue;
    const [from, to] =
      step === undefined
        ? [away(actor.at), away(actor.at) + 1].map((far) => far / (Math.max(away([0, 0]), away(size)) + 1))
        : [step / path.length, (step + 1) / path.length];
    const worths = pacing
      ? (['threat', 'reward'] as const).map((kind) => [kind, own(pacing[kind], actor.actor)] as const)
      : [[actor.actor, 1] as const];
    // A piece that spans two tenths of the way counts in both, or paths of some lengths would show false peaks.
    for (let tenth = Math.floor(from * PACING_STEPS); tenth < Math.min(to, 1) * PACING_STEPS; tenth++) {
      const share = (Math.min(to, (tenth + 1) / PACING_STEPS) - Math.max(from, tenth / PACING_STEPS)) / (to - from);
      for (const [name, worth] of worths) if (worth && share > 1e-9) count(`pace ${name}`, tenth, worth * share);
    }
  }
  tallyCounts(summary, seed, counts);
}
