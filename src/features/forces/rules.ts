import type { Vec } from '../../core/geometry.ts';
import { own } from '../../core/memo.ts';
import type { Random } from '../../core/random.ts';
import { byText } from '../../core/words.ts';
import { allows, type Plan } from '../../model/plan.ts';
import { leftOpen, withOnly } from '../../model/setting.ts';
import { actorCostOf } from '../threat/rules.ts';
import type { Faction } from './schema.ts';

/** The signals that the director sends by itself. */
export const SIGNALS = ['start', 'near', 'far', 'alarm', 'build', 'peak', 'rest'];

export const DUTIES = ['waves', 'patrols', 'reinforcements', 'guards'] as const;
export type Duty = (typeof DUTIES)[number];

export interface Spawner {
  id: string;
  spawner: string;
  at: Vec;
  /** The laid-out piece that it is in, and the part that holds it, if one does. */
  in: number;
  part?: number;
  /** Where units come out, on ground that can be stood on. */
  lanes: { name: string; at: Vec }[];
}

export interface Garrison {
  in: number;
  /** Actors' ids. */
  actors: string[];
}

export interface ForceLevelKeys {
  faction?: string;
  spawners?: Spawner[];
  garrisons?: Garrison[];
}

export const factionOf = (plan: Plan, id?: string): Faction | undefined =>
  id === undefined ? undefined : own(plan.factions, id);

export const factionsOpen = (plan: Plan) => leftOpen(plan, 'faction');

export function narrowToFaction(plan: Plan, id?: string): Plan {
  const faction = factionOf(plan, id);
  if (!faction?.use && !faction?.except) return plan;
  return withOnly(plan, `faction ${id}`, (piece) => allows(plan, faction, piece));
}

export function poolFor(plan: Plan, faction: string | undefined, duty: Duty): string | undefined {
  const [its, general] = [factionOf(plan, faction)?.squads, plan.director?.squads];
  return its?.[duty] ?? general?.[duty] ?? its?.waves ?? general?.waves;
}

export const threatOf = (plan: Plan, actor: string) => own(plan.director?.threat, actor) ?? actorCostOf(plan, actor);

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
