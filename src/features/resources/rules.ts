import type { Vec } from '../../core/geometry.ts';
import { memo, own } from '../../core/memo.ts';
import type { Range } from '../../core/random.ts';
import { byText } from '../../core/words.ts';
import type { Level } from '../../model/level.ts';
import type { Plan } from '../../model/plan.ts';
import { regionOf } from '../../model/region.ts';
import type { CreatureRule } from '../creatures/schema.ts';
import type { Needs } from '../spawn/schema.ts';
import type { Resource } from './schema.ts';

export const resourceModuleKeys = { resources: ['resources', 'layout.kind=tiles'] };

/** The tag of the sockets on which a player may start. */
export const START_TAG = 'start';

export interface Deposit {
  resource: string;
  at: Vec;
  amount: number;
  /** From the centre outward. */
  cells: [x: number, y: number, amount: number][];
  /** For each of `cells`, from 1 for the poorest up to the resource's `tiers`. */
  tiers: number[];
}

export interface ResourceLevelKeys {
  deposits?: Deposit[];
  /** With several players, the start of each. The first is `start`. */
  starts?: Vec[];
}

export const playerCountOf = (plan: Plan) => regionOf(plan).players?.count ?? 1;

export const startsOf = ({ starts, start }: Level) => starts ?? (start ? [start] : []);

/** The resources that a level's biome has, in the order of their ids. */
export const resourcesIn = (plan: Plan, { biome }: Pick<Level, 'biome'>): [id: string, rule: Resource][] =>
  Object.entries(plan.resources ?? {})
    .filter(([, { biomes }]) => !biomes || (biome !== undefined && biomes.includes(biome.id)))
    .sort(([a], [b]) => byText(a, b));

export const amountRange = ({ amount, total }: Resource): Range => amount ?? [1, total?.[1] ?? 1];

/** How many deposits a resource may have, given its amounts. A basic one needs one for each player. It may be empty. */
export function depositRange(plan: Plan, rule: Resource): Range {
  const { total, amount, basic } = rule;
  const least = basic ? playerCountOf(plan) : 0;
  const [low, high] = rule.deposits ?? (total && amount ? [1, 10_000] : [least || 1, least || 1]);
  const [poorest, richest] = amountRange(rule);
  return total
    ? [Math.max(low, least, Math.ceil(total[0] / richest)), Math.min(high, Math.floor(total[1] / poorest))]
    : [Math.max(low, least), high];
}

/** Whether a level has a creature. One that some biome's pool names comes only to the levels that roll it. */
export function comesOut(plan: Plan, { biome }: Pick<Level, 'biome'>, { actor, lighting }: CreatureRule): boolean {
  const isPooled = Object.values(plan.biomes ?? {}).some(({ creatures }) =>
    creatures?.pool.some(({ name }) => name === actor),
  );
  if (isPooled && !biome?.creatures?.includes(actor)) return false;
  return !lighting || lighting.some((name) => name === biome?.lighting?.name);
}

const needsByPlan = /* @__PURE__ */ memo((plan: Plan) =>
  memo((rule: CreatureRule): Needs => ({ tags: ['creature'], ...own(plan.actors, rule.actor)?.needs, ...rule.needs })),
);

export const creatureNeeds = (plan: Plan, rule: CreatureRule) => needsByPlan(plan)(rule);

/** How many must fit. After some layouts have had too few sockets for the number rolled, the least in range will do. */
export const countOwed = (rolled: number, least: number, attempt: number) => (attempt < 6 ? rolled : least);
