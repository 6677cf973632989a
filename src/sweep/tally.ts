import type { Vec } from '../core/geometry.ts';
import { clamp } from '../core/maths.ts';
import { entryOf, own } from '../core/memo.ts';
import type { Range } from '../core/random.ts';
import type { NestedLevel } from '../features/portals/rules/whole.ts';
import { type Actor, isInPlay, type Level } from '../model/level.ts';
import { planFor } from '../model/plan.ts';
import { type Passage, soonest } from '../play/progress/passages.ts';
import { hostOf } from '../space/hosts.ts';
import { pacingOf } from './content.ts';
import { dueIn } from './due.ts';
import type { Metrics } from './metrics.ts';
import { addExtremes, addTally, type Summary } from './summary.ts';
import { linksByPiece } from './walk-metrics.ts';

export const PACING_STEPS = 10;
export const LANDING_GRID = 12;

type Amount = [table: string, key: number | string, amount: number];

/** A histogram keeps three digits of a value, so that it has few bins whatever the range. */
const binOf = (value: number) => Number(value.toPrecision(3));

export function tallyMetric(summary: Summary, name: string, seed: number, value: number): void {
  addTally(summary, `metric ${name}`, binOf(value), seed, value);
  const extreme: [number, number] = [value, seed];
  addExtremes(summary, name, [extreme, [...extreme]]);
}

export function tallyPieces(summary: Summary, levels: NestedLevel[], seed: number, metrics: Metrics): void {
  // In hundredths of hundredths, or the rounding of a light piece's due would add up.
  const dues = levels.flatMap(({ bundle, level }) => [...dueIn(planFor(bundle, level), level)]);
  tallyAmounts(
    summary,
    seed,
    dues.map(([{ id }, count]) => ['due', id, count * 100]),
  );
  for (const name in metrics)
    if (name.startsWith('uses.')) addTally(summary, 'uses', name.slice(5), seed, metrics[name]);
}

/** Adds up one level's amounts, since a mark must count each level once. */
function tallyAmounts(summary: Summary, seed: number, amounts: Iterable<Amount>): void {
  const tables = new Map<string, Map<number | string, number>>();
  for (const [tableName, key, amount] of amounts) {
    const totals = entryOf(tables, tableName, () => new Map());
    totals.set(key, (totals.get(key) ?? 0) + amount);
  }
  for (const [tableName, totals] of tables)
    for (const [key, total] of totals) addTally(summary, tableName, key, seed, total);
}

/** Where things stand across the map. */
function landingsIn({ size, start, goal, deposits = [], sites = [], actors }: Level): Amount[] {
  const squareOf = (at: Vec, axis: number) =>
    clamp(Math.floor((at[axis] / size[axis]) * LANDING_GRID), 0, LANDING_GRID - 1);
  const landing = (name: string, at?: Vec): Amount[] =>
    at ? [[`lands ${name}`, squareOf(at, 1) * LANDING_GRID + squareOf(at, 0), 1]] : [];
  return [
    ...landing('start', start),
    ...landing('goal', goal),
    ...deposits.flatMap(({ resource, at }) => landing(resource, at)),
    ...sites.flatMap(({ site, at }) => landing(site, at)),
    ...actors.filter(isInPlay).flatMap(({ actor, at }) => landing(actor, at)),
  ];
}

/**
 * Gives the stretch of the way, from 0 to 1, on which an actor is met. What is off the path counts where its branch
 * leaves the path. With no path, distance from the start stands in.
 */
function stretchesIn(
  { size, path, start, pieces }: Level,
  exits: Passage[][],
): (actor: Pick<Actor, 'at' | 'in'>) => Range | undefined {
  if (!path.length && start) {
    const away = (at: number[]) => Math.max(Math.abs(at[0] - start[0]), Math.abs(at[1] - start[1]));
    const furthest = Math.max(away([0, 0]), away(size)) + 1;
    return ({ at }) => [away(at) / furthest, (away(at) + 1) / furthest];
  }
  const steps = new Map(path.map((piece, step) => [piece, step]));
  for (const [piece, passage] of soonest(exits, path)) if (passage) steps.set(piece, steps.get(passage.from)!);
  return ({ in: piece }) => {
    const step = piece === undefined ? undefined : steps.get(hostOf({ pieces }, piece));
    return step === undefined ? undefined : [step / path.length, (step + 1) / path.length];
  };
}

type Stretches = ReturnType<typeof stretchesIn>;

/** The floors that lead on share the way evenly. A side trip is met where its portal is. */
function stretchesOfWhole(levels: NestedLevel[], exits: Passage[][]): Map<NestedLevel, Stretches> {
  const floors = levels.slice(0, 1);
  for (const each of levels) if (each.from === floors.at(-1) && each.portal!.onward) floors.push(each);
  const found = new Map<NestedLevel, Stretches>();
  for (const each of levels) {
    const [nth, { level, from, portal }] = [floors.indexOf(each), each];
    const alone = nth < 0 ? undefined : stretchesIn(level, from ? linksByPiece(level) : exits);
    found.set(each, (actor) =>
      alone
        ? (alone(actor)?.map((share) => (nth + share) / floors.length) as Range | undefined)
        : found.get(from!)!(portal!),
    );
  }
  return found;
}

/** Threat and reward along the way; or without `pacing`, each kind of actor. */
function* pacingIn(nested: NestedLevel, stretchOf: Stretches): Generator<Amount> {
  const pacing = pacingOf(nested);
  for (const actor of nested.level.actors) {
    const stretch = stretchOf(actor);
    if (!stretch) continue;
    const [from, to] = stretch;
    const worths = pacing
      ? (['threat', 'reward'] as const).map((kind) => [kind, own(pacing[kind], actor.actor)] as const)
      : [[actor.actor, Number(isInPlay(actor))] as const];
    // A piece that spans two tenths of the way counts in both, or paths of some lengths would show false peaks.
    for (let tenth = Math.floor(from * PACING_STEPS); tenth < Math.min(to, 1) * PACING_STEPS; tenth++) {
      const share = (Math.min(to, (tenth + 1) / PACING_STEPS) - Math.max(from, tenth / PACING_STEPS)) / (to - from);
      for (const [name, worth] of worths) if (worth && share > 1e-9) yield [`pace ${name}`, tenth, worth * share];
    }
  }
}

export function tallyPlaces(summary: Summary, levels: NestedLevel[], seed: number, exits: Passage[][]): void {
  tallyAmounts(summary, seed, landingsIn(levels[0].level));
  tallyAmounts(
    summary,
    seed,
    [...stretchesOfWhole(levels, exits)].flatMap(([each, stretchOf]) => [...pacingIn(each, stretchOf)]),
  );
}
