import { isFailure } from '../../core/diagnostics.ts';
import { nestedPiecesOf, type PlanWithShortfall } from '../../layouts/shared/supply.ts';
import type { Level } from '../../model/level.ts';
import { layoutKindOf } from '../../model/modules.ts';
import { derivePlan, type Plan } from '../../model/plan.ts';

/** The plan for the next layout, which places what this level's parts left of each `min`, if it can. */
export function withShortfall(plan: Plan, { pieces }: Level): Plan {
  if (layoutKindOf(plan).triesEveryMin) return plan;
  const shortfall: Record<string, number> = {};
  for (const { id, min } of nestedPiecesOf(plan)) {
    const nested = pieces.filter(({ piece, role }) => piece === id && role === 'part').length;
    if (nested < min) shortfall[id] = min - nested;
  }
  const next = derivePlan<PlanWithShortfall>(plan, JSON.stringify(['shortfall', shortfall]), () => ({ shortfall }));
  return layoutKindOf(next).check(next).some(isFailure) ? plan : next;
}
