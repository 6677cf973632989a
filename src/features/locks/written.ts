import { memo, own } from '../../core/memo.ts';
import { byText } from '../../core/words.ts';
import type { AssemblyPlan } from '../../layouts/assemble/kit.ts';
import type { Plan } from '../../model/plan.ts';
import { regionOf } from '../../model/region.ts';
import type { KeyRules } from '../../play/progress/inventory.ts';
import type { Needs } from '../spawn/schema.ts';
import { KEY_ACTOR, markingRules, namedLocks } from './rules.ts';
import type { KeyRule, LockRule } from './schema.ts';

/** The names that links, branches and loops give their locks, whether or not they are in this level. */
export const writtenLocks = memo(
  (plan: Plan) => new Set(markingRules(regionOf(plan)).flatMap(({ lock }) => lock ?? [])),
);

/** The named locks that go on the path, in the order of their names. */
export const pathLocks = (plan: AssemblyPlan): [string, LockRule][] =>
  Object.entries(namedLocks(plan.layout))
    .filter(([name]) => !writtenLocks(plan).has(name))
    .sort(([a], [b]) => byText(a, b));

export const usesKeysUp = ({ layout }: AssemblyPlan, lock: string) => own(namedLocks(layout), lock)?.usedUp === true;

/** How the keys of these locks behave, as a level says it. */
export function levelRulesOf(plan: AssemblyPlan, locks: Iterable<string>): KeyRules {
  const usedUp = [...new Set(locks)].filter((lock) => usesKeysUp(plan, lock)).sort(byText);
  return usedUp.length ? { usedUp } : {};
}

export type FullKeyRule = KeyRule & { actor: string; needs: Needs };

const ANY_KEY: KeyRule = {};

const completed = memo((plan: Plan) =>
  memo((rule: KeyRule): FullKeyRule => {
    const { actor = KEY_ACTOR } = rule;
    return { ...rule, actor, needs: { ...own(plan.actors, actor)?.needs, ...rule.needs } };
  }),
);

/** Locks that say nothing of their keys share one rule. */
export const keyRuleOf = (plan: AssemblyPlan, lock: string) =>
  completed(plan)(own(namedLocks(plan.layout), lock)?.key ?? ANY_KEY);

const isRestricted = ({ in: areas, use, except, needs }: FullKeyRule) => Boolean(areas ?? use ?? except ?? needs.tags);

/** The doors that each need a key found: every one of a lock that uses keys up, and the first of any other. */
export function keyedDoors<Door extends { lock?: string }>(
  plan: AssemblyPlan,
  doors: Door[],
): (Door & { lock: string })[] {
  const names = new Set<string>();
  const keyed = doors.filter((door): door is Door & { lock: string } => {
    const { lock } = door;
    if (lock === undefined || (names.has(lock) && !usesKeysUp(plan, lock))) return false;
    names.add(lock);
    return true;
  });
  // Those with few places to lie choose first.
  const rank = ({ lock }: { lock: string }) => Number(!isRestricted(keyRuleOf(plan, lock)));
  return keyed.sort((a, b) => rank(a) - rank(b));
}

export const numberedLock = (number: number) => `lock-${number}`;
