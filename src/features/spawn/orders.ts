import { memo, own } from '../../core/memo.ts';
import type { Range } from '../../core/random.ts';
import { byText } from '../../core/words.ts';
import type { Plan } from '../../model/plan.ts';
import { type Scope, scopesOf } from '../../model/scopes.ts';
import type { Needs, SpawnRule } from './schema.ts';

/** One entry of one `spawn`. */
export interface SpawnOrder {
  scope: Scope;
  actor: string;
  rule: SpawnRule;
  count: Range;
  needs: Needs;
  blocks: boolean;
}

/** Those with the fewest places to stand go first, and those that only fill what is left go last. */
function rank({ rule, needs, blocks, scope }: SpawnOrder): number {
  const choosy = needs.tags?.length ? 0 : needs.clearance || needs.width || needs.apart ? 1 : blocks ? 2 : 3;
  return (rule.density === undefined ? 0 : 8) + choosy * 2 + Number(scope.kind === 'level');
}

export const ordersOf = memo((plan: Plan): SpawnOrder[] =>
  scopesOf(plan)
    .flatMap((scope) =>
      Object.entries(scope.spawn ?? {}).map(([actor, rule]): SpawnOrder => {
        const declared = own(plan.actors, actor);
        const needs = { ...declared?.needs, ...rule.needs };
        const count = rule.count ?? (rule.density === undefined ? [1, 1] : [0, 0]);
        return { scope, actor, rule, count, needs, blocks: Boolean(declared?.blocks) };
      }),
    )
    .sort((a, b) => rank(a) - rank(b) || byText(a.actor, b.actor) || byText(a.scope.key, b.scope.key)),
);
