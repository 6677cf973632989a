import type { Level } from '../../model/level.ts';
import { derivePlan, type Plan } from '../../model/plan.ts';
import { nestedPiecesOf, type PlanWithShortfall } from '../shared/supply.ts';

/** The plan for the next layout, which must itself place what this level's parts left of each `min`. */
export function withShortfall(plan: Plan, { pieces }: Level): Plan {
  const shortfall: Record<string, number> = {};
  for (const { id, min } of nestedPiecesOf(plan)) {
    const nested = pieces.filter(({ piece, role }) => piece === id && role === 'part').length;
    if (nested < min) shortfall[id] = min - nested;
  }
  return derivePlan<PlanWithShortfall>(plan, JSON.stringify(['shortfall', shortfall]), () => ({ shortfall }));
}
