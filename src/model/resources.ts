import { memo, own } from '../core/memo.ts';
import type { Range } from '../core/random.ts';
import { byText } from '../core/words.ts';
import type { Level } from './level.ts';
import type { Plan } from './plan.ts';
import type { Needs } from '../features/spawn/rules.ts';
import type { CreatureRule, Resource } from '../features/resources/rules.ts';

export const playersIn = ({ layout }: Plan) => (layout.kind === 'tiles' ? (layout.players?.count ?? 1) : 1);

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
  const least = basic ? playersIn(plan) : 0;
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

const needsByPlan = memo((plan: Plan) =>
  memo((rule: CreatureRule): Needs => ({ tags: ['creature'], ...own(plan.actors, rule.actor)?.needs, ...rule.needs })),
);

export const creatureNeeds = (plan: Plan, rule: CreatureRule) => needsByPlan(plan)(rule);

/** How many must fit. After some layouts have had too few sockets for the number rolled, the least in range will do. */
export const countOwed = (rolled: number, least: number, attempt: number) => (attempt < 6 ? rolled : least);
