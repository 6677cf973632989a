// What `gives` and `needs` say of the areas of a recipe, and of the pieces of a level.
import { flood } from '../../core/flood.ts';
import { memo } from '../../core/memo.ts';
import type { Level } from '../../model/level.ts';
import type { Plan } from '../../model/plan.ts';
import { piecesByScope, type Scope, scopeKeyOf, scopesOf } from '../../model/scopes.ts';
import type { AbilityArea } from './schema.ts';

export const areasThat = (plan: Plan, key: 'gives' | 'needs', name: string): Scope[] =>
  scopesOf(plan).filter(({ rule }) => (rule as AbilityArea | undefined)?.[key]?.includes(name));

/** The abilities that some area gives, by name. */
export const givenIn = memo((plan: Plan) =>
  Object.keys(plan.abilities ?? {})
    .filter((name) => areasThat(plan, 'gives', name).length)
    .sort(),
);

/** The other abilities that the very area needs which gives this one. */
export const guardsOf = (plan: Plan, name: string): string[] =>
  (areasThat(plan, 'gives', name)[0].rule as AbilityArea).needs?.filter((other) => other !== name) ?? [];

/** Whether a piece lies in an area or on its side ways. */
export function liesIn({ pieces }: Level, piece: number, { key }: Scope): boolean {
  const own = scopeKeyOf(pieces[piece]);
  return own !== undefined && (own === key || own.startsWith(`${key}.branches.`) || own.startsWith(`${key}.loops.`));
}

/** The pieces that the recipe closes to a player who lacks an ability. A dead end, or the goal, is closed as a whole. */
export function piecesBehind(plan: Plan, level: Level, name: string): number[] {
  const { pieces, links, path } = level;
  const byScope = piecesByScope(plan, level);
  const [needing, firsts] = [new Set<number>(), new Set<number>()];
  for (const { key, kind } of areasThat(plan, 'needs', name)) {
    for (const row of byScope.get(key) ?? []) {
      for (const piece of row) needing.add(piece);
      for (const piece of kind === 'loop' ? row : row.slice(0, 1)) firsts.add(piece);
    }
  }
  const [onward, ways] = [pieces.map((): number[] => []), pieces.map(() => 0)];
  for (const { from, to, oneWay } of links) {
    if (pieces[to].role === 'cap') continue;
    onward[from].push(to);
    if (!oneWay) onward[to].push(from);
    ways[from]++;
    ways[to]++;
  }
  const mayEnter = (piece: number) =>
    !needing.has(piece) || (firsts.has(piece) && ways[piece] > 1 && piece !== path.at(-1));
  const open = flood([path[0]], (piece) => (needing.has(piece) ? [] : onward[piece].filter(mayEnter)));
  return [...pieces.keys()].filter((piece) => !open.has(piece) && scopeKeyOf(pieces[piece]) !== undefined);
}
