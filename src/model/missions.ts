import { own } from '../core/memo.ts';
import { byText } from '../core/words.ts';
import { biomeOf } from './biome.ts';
import { narrowToFaction } from './forces.ts';
import type { Level } from './level.ts';
import type { Piece } from './piece.ts';
import { allows, derivePlan, findPiece, type Plan } from './plan.ts';
import type { Objective, ObjectiveStage, Slot } from '../features/missions/rules.ts';
import type { SiteRule } from '../layouts/terrain/rules.ts';
import type { Setting } from './setting.ts';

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

export function fillsSlot(plan: Plan, id: string, slot: Slot): boolean {
  const { use, except = [] } = plan.mission?.[slot] ?? {};
  const rule = plan.objectives![id];
  return rule.slot.includes(slot) && (!use || isNamedBy(plan, id, use)) && !isNamedBy(plan, id, except);
}

/** How few and how many objectives fill a slot, besides those that are `always` there. */
export function countOf({ mission, objectives = {} }: Plan, slot: Slot) {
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
    const { layout } = plan;
    const pieces = plan.pieces.map((piece) => {
      const min = hosts.filter((host) => host === piece.id).length;
      return min > piece.min ? { ...piece, min } : piece;
    });
    return layout.kind === 'terrain'
      ? { pieces, layout: { ...layout, sites: moreSites(plan, layout.sites, hosts, named) } }
      : { pieces };
  });
}

/** A plan that its biome has narrowed, as a level's faction and objectives then changed it. */
export const missionPlan = (plan: Plan, level: Level) =>
  makeRoom(narrowToFaction(plan, level.faction), level.objectives);
