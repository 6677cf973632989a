import type { Vec } from '../../core/geometry.ts';
import { own } from '../../core/memo.ts';
import { byText } from '../../core/words.ts';
import type { SiteRule } from '../../layouts/terrain/schema.ts';
import type { Level } from '../../model/level.ts';
import type { Piece } from '../../model/piece.ts';
import { allows, derivePlan, findPiece, type Plan } from '../../model/plan.ts';
import { regionOf } from '../../model/region.ts';
import type { Setting } from '../../model/setting.ts';
import { biomeOf } from '../biomes/rules.ts';
import { narrowToFaction } from '../forces/rules.ts';
import type { StageRule, Terminal } from './schema.ts';

export const missionModuleKeys = { missions: ['objectives', 'factions', 'spawners', 'pieces.garrison'] };

export const SLOTS = ['core', 'support', 'delivery'] as const;
export type ObjectiveSlot = (typeof SLOTS)[number];

export const MOST_STAGES = 8;

/** The stage types that are built in, with the keys that each takes besides those that all do. `!` marks a needed one. */
export const STAGE_TYPES = {
  reach: ['target', 'radius'],
  destroy: ['target!', 'count'],
  kill: ['target', 'actor', 'count'],
  interact: ['target!', 'count', 'terminal', 'radius'],
  deliver: ['target!', 'to!', 'count', 'radius'],
  defend: ['target', 'seconds!', 'radius'],
  escort: ['target!', 'to!', 'count', 'radius'],
  collect: ['target!', 'count'],
  wait: ['seconds!'],
  'call-in': ['target', 'seconds', 'radius'],
  extract: ['target', 'seconds', 'radius'],
} as const;

export const TERMINALS: Record<string, Terminal> = {
  upload: { code: 4, seconds: 45, attended: true },
  drill: { seconds: 90, stalls: 2 },
  radar: { dial: 8, seconds: 15, confirm: true },
  launch: { code: 8, seconds: 30, confirm: true },
  pump: { dial: 20, seconds: 40, stalls: 1 },
  unlock: { code: 5 },
};

/** A stage of a level's objective: its rule, with the ranges rolled. */
export interface ObjectiveStage extends Omit<StageRule, '$at' | 'count' | 'seconds'> {
  count?: number;
  seconds?: number;
}

export interface Target {
  /** That of its actor or spawner, if it is one. */
  id: string;
  /** Its name in the objective. */
  role: string;
  at: Vec;
  /** If it is a part, its index in `pieces`. */
  part?: number;
  protected?: true;
}

export interface Objective {
  id: string;
  slot: ObjectiveSlot;
  title?: string;
  /** The id of the piece that the layout made room for. */
  host?: string;
  /** The index of its piece. */
  in?: number;
  /** Ground that can be stood on. */
  at: Vec;
  targets: Target[];
  stages: ObjectiveStage[];
  data?: unknown;
}

export interface MissionLevelKeys {
  objectives?: Objective[];
}

/** An objective that is chosen, and has no place yet. */
export type Chosen = Pick<Objective, 'id' | 'slot' | 'host'>;

/** Whether an objective ends the mission, and so waits for the others. */
export const extracts = ({ stages }: { stages: { type: string }[] }) => stages.some(({ type }) => type === 'extract');

/** Whether a stage goes on wherever the players are. */
export const isPlaceless = ({ type, target }: Pick<ObjectiveStage, 'type' | 'target'>) =>
  type === 'wait' || (type === 'kill' && target === undefined);

export const isNamedBy = (plan: Plan, id: string, names: string[]) =>
  [id, ...plan.objectives![id].tags].some((name) => names.includes(name));

/** The entry of a piece's `hosts` for an objective. One that gives its id goes before one that gives a tag. */
export const hostingOf = (plan: Plan, { hosts }: Piece, id: string) =>
  hosts?.find(({ objective }) => objective === id) ?? hosts?.find(({ objective }) => isNamedBy(plan, id, [objective]));

export function suitsSetting(plan: Plan, id: string, { biome, faction }: Setting): boolean {
  const { biomes, factions } = plan.objectives![id];
  const allowed = biomeOf(plan, biome)?.objectives;
  return (
    (!biomes || biomes.includes(biome?.id ?? '')) &&
    (!factions || factions.includes(faction ?? '')) &&
    (!allowed || isNamedBy(plan, id, allowed))
  );
}

export function fillsSlot(plan: Plan, id: string, slot: ObjectiveSlot): boolean {
  const { use, except = [] } = plan.mission?.[slot] ?? {};
  const rule = plan.objectives![id];
  return rule.slot.includes(slot) && (!use || isNamedBy(plan, id, use)) && !isNamedBy(plan, id, except);
}

/** How few and how many objectives fill a slot, besides those that are `always` there. */
export function countOf({ mission, objectives = {} }: Plan, slot: ObjectiveSlot) {
  const isOwed = slot === 'core' && Object.values(objectives).some((rule) => !rule.always && rule.slot.includes(slot));
  return mission?.[slot]?.count ?? ([Number(isOwed), 1] as const);
}

/** Gives each host, and each objective that names a kind of site, a site of its own. */
function moreSites(plan: Plan, sites: SiteRule[], hosts: string[], named: string[]): SiteRule[] {
  const wanted = sites.map(({ id }) => named.filter((name) => name === id).length);
  for (const host of hosts) {
    const able = [...sites.keys()].filter((i) => sites[i].use && allows(plan, sites[i], findPiece(plan, host)!));
    const site = able.find((i) => wanted[i] < sites[i].count[1]) ?? able.find((i) => !sites[i].start && !sites[i].goal);
    if (site !== undefined) wanted[site]++;
  }
  return sites.map((rule, i) =>
    wanted[i] > rule.count[0] && !rule.start && !rule.goal
      ? { ...rule, count: [wanted[i], Math.max(wanted[i], rule.count[1])] }
      : rule,
  );
}

/** The plan with a `min` on every host that was chosen, and on a terrain with sites enough for them. */
export function makeRoom(plan: Plan, chosen: readonly Chosen[] = []): Plan {
  const hosts = chosen.flatMap(({ host }) => (host !== undefined && findPiece(plan, host) ? host : [])).sort(byText);
  const named = chosen.flatMap(({ id }) => own(plan.objectives, id)?.site ?? []).sort(byText);
  if (!hosts.length && !named.length) return plan;
  return derivePlan(plan, JSON.stringify(['room', hosts, named]), () => {
    const { land } = regionOf(plan);
    const pieces = plan.pieces.map((piece) => {
      const min = hosts.filter((host) => host === piece.id).length;
      return min > piece.min ? { ...piece, min } : piece;
    });
    return land ? { pieces, layout: { ...land, sites: moreSites(plan, land.sites, hosts, named) } } : { pieces };
  });
}

/** A plan that its biome has narrowed, as a level's faction and objectives then changed it. */
export const missionPlan = (plan: Plan, level: Level) =>
  makeRoom(narrowToFaction(plan, level.faction), level.objectives);
