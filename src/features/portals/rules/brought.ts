// The player keeps every ability through every portal. A higher jump may lead into a pit that the plain player never
// gets to, so each level must be safe with those of all the others, though it may count on none that no portal names.
import type { Vec } from '../../../core/geometry.ts';
import { own } from '../../../core/memo.ts';
import type { Actor, Level } from '../../../model/level.ts';
import { derivePlan, type Plan } from '../../../model/plan.ts';
import type { FoundAbility } from '../rules.ts';
import { abilitiesBehind, textOfAbility } from './behind.ts';

/**
 * The plan with the abilities of other levels that this one does not list as its own, and a gift of each where the
 * player comes in with it. Undefined if there are none, or if every move can be taken back.
 */
export function withBrought(plan: Plan, level: Level): { plan: Plan; gifts: Actor[] } | undefined {
  if (!plan.player || (plan.view !== 'side' && !level.links.some(({ oneWay }) => oneWay))) return undefined;
  const [abilities, gifts] = [{} as NonNullable<Plan['abilities']>, [] as Actor[]];
  const bring = (at: Vec, brought: FoundAbility[] = []) => {
    for (const { name, adds } of brought) {
      if (level.elsewhere?.some(({ gives }) => gives === name)) continue;
      // Two recipes may mean different things by one name.
      let gives = name;
      const isOther = (known?: typeof adds) => known && textOfAbility(known) !== textOfAbility(adds);
      while (isOther(own(abilities, gives) ?? own(plan.abilities, gives))) gives += '+';
      abilities[gives] = adds;
      gifts.push({ id: name, actor: name, at, turn: 0, gives });
    }
  };
  bring(level.start!, level.entrance?.abilities);
  for (const { id, at } of level.portals ?? []) bring(at, abilitiesBehind(plan, level, id));
  if (!gifts.length) return undefined;
  const key = JSON.stringify(['brought', abilities]);
  return { plan: derivePlan(plan, key, () => ({ abilities: { ...plan.abilities, ...abilities } })), gifts };
}
