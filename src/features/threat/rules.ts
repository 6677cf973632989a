import { memo, own } from '../../core/memo.ts';
import type { Range } from '../../core/random.ts';
import { byText } from '../../core/words.ts';
import type { Level } from '../../model/level.ts';
import type { Plan } from '../../model/plan.ts';
import { regionOf } from '../../model/region.ts';
import { scopeKeyOf } from '../../model/scopes.ts';
import { type Graded, gradedIn } from '../depth/rules.ts';
import type { ThreatRule } from './schema.ts';

export const threatModuleKeys = { threat: ['layout.**.threat'] };

/** Sums of costs such as 0.1 are not exact. */
export const ROUNDING = 1e-6;

export const actorCostOf = (plan: Plan, actor: string) => own(plan.actors, actor)?.cost ?? 1;

/** By the key of each area, its own rule or else the layout's. */
export const threatsOf = /* @__PURE__ */ memo((plan: Plan) => {
  const { areas = [], threat: common } = regionOf(plan);
  return new Map(areas.map(({ key, rule }) => [key, (rule as { threat?: ThreatRule }).threat ?? common]));
});

/** The layout's own rule leaves the player in peace where they start. */
export function threatIn(plan: Plan, level: Level, piece: number): ThreatRule | undefined {
  const rule = threatsOf(plan).get(scopeKeyOf(level.pieces[piece])!);
  return piece === level.path[0] && rule === regionOf(plan).threat ? undefined : rule;
}

export function budgetIn(level: Level, piece: number, { budget }: ThreatRule): Range {
  if (!('byDepth' in budget)) return budget;
  const points = gradedIn(level, piece, budget);
  return [points, points];
}

export const rosterOf = (plan: Plan, { actors }: ThreatRule): { actor: string; weight: Graded }[] =>
  actors ??
  Object.keys(plan.actors)
    .filter((actor) => plan.actors[actor].cost)
    .sort(byText)
    .map((actor) => ({ actor, weight: 1 }));
