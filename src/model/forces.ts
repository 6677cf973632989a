import { own } from '../core/memo.ts';
import type { Random } from '../core/random.ts';
import { byText } from '../core/words.ts';
import { allows, derivePlan, type Plan } from './plan.ts';
import type { Duty, Faction } from './rules/forces.ts';

export const factionOf = (plan: Plan, id?: string): Faction | undefined =>
  id === undefined ? undefined : own(plan.factions, id);

/** The factions that the option `faction` leaves open: the one that it names, or with `any` or no such option, all. */
export function factionsOpen({ factions = {}, options }: Plan): string[] {
  const chosen = own(options, 'faction') ?? 'any';
  if (own(factions, chosen)) return [chosen];
  return Object.keys(factions)
    .filter((id) => chosen === 'any' && factions[id].weight > 0)
    .sort(byText);
}

/** The plan with a `min` and `max` of 0 on every piece that the faction does not allow. */
export function narrowToFaction(plan: Plan, id?: string): Plan {
  const faction = factionOf(plan, id);
  if (!faction?.use && !faction?.except) return plan;
  return derivePlan(plan, `faction ${id}`, () => ({
    pieces: plan.pieces.map((piece) => (allows(plan, faction, piece) ? piece : { ...piece, min: 0, max: 0 })),
  }));
}

export function poolFor(plan: Plan, faction: string | undefined, duty: Duty): string | undefined {
  const [its, general] = [factionOf(plan, faction)?.squads, plan.director?.squads];
  return its?.[duty] ?? general?.[duty] ?? its?.waves ?? general?.waves;
}

export const threatOf = (plan: Plan, actor: string) => own(plan.director?.threat, actor) ?? 1;

export const garrisonScale = (plan: Plan, faction?: string) =>
  factionOf(plan, faction)?.garrison ?? plan.director?.garrison ?? 1;

export interface Roster {
  squad: string;
  /** An actor's name for each member. */
  units: string[];
}

export function drawSquad(plan: Plan, pool: string | undefined, random: Random): Roster | undefined {
  const entries = own(plan.encounters, pool ?? '')?.filter(({ squad }) => own(plan.squads, squad)) ?? [];
  const squad = random.weighted(entries, ({ weight }) => weight)?.squad;
  if (squad === undefined) return undefined;
  const counts = plan.squads![squad].units;
  const units = Object.keys(counts)
    .sort(byText)
    .flatMap((actor) => new Array<string>(random.roll(counts[actor])).fill(actor));
  return { squad, units: random.shuffle(units) };
}

/** Draws that add nobody, in a row, before a pool is given up on. */
const PATIENCE = 20;

/** Squad after squad, without the members that would take their cost past `points`. */
export function drawUpTo(
  plan: Plan,
  pool: string | undefined,
  random: Random,
  points: number,
  costOf = (actor: string) => threatOf(plan, actor),
): Roster[] {
  const rosters: Roster[] = [];
  for (let misses = 0; points > 0 && misses < PATIENCE; misses++) {
    const roster = drawSquad(plan, pool, random);
    const units = roster?.units.filter((actor) => costOf(actor) <= points && (points -= costOf(actor)) >= 0);
    if (!units?.length) continue;
    rosters.push({ squad: roster!.squad, units });
    misses = -1;
  }
  return rosters;
}
