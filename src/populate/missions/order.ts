import type { Level } from '../../model/level.ts';
import type { Plan } from '../../model/plan.ts';
import type { Objective } from '../../model/rules/missions.ts';
import { leadsTo } from '../../space/one-way.ts';

/** Whether one-way links leave some order in which a new objective and those placed so far can all be done. */
export function canFollow(plan: Plan, level: Level, placed: Objective[], next: Objective): boolean {
  const turnOf = ({ id, slot }: Objective) =>
    plan.objectives![id].stages.some(({ type }) => type === 'extract') ? 2 : Number(slot === 'delivery');
  const precedes = (a: Objective, b: Objective) =>
    (turnOf(a) <= turnOf(b) || b.slot === 'support') && leadsTo(level, a.in, b.in);
  // What ends at the start must be able to get back there.
  const returns = plan.objectives![next.id].stages.some(({ target, to }) => target === 'start' || to === 'start');
  return (
    (!returns || leadsTo(level, next.in, level.path[0])) &&
    placed.every((other) => precedes(other, next) || precedes(next, other))
  );
}
