import { type Diagnostic, isFailure } from '../../core/diagnostics.ts';
import { equipped } from '../../generate/index.ts';
import { checkPlan } from '../../generate/stages.ts';
import { allotted } from '../../model/inner-level.ts';
import { type Plan, variesBySeed } from '../../model/plan.ts';
import { joinsByDoors } from '../../model/region.ts';
import { checkInsides, insideHoldersOf, misfitInside, largestFloorOf } from './check.ts';
import { planOfInside } from './fill.ts';

/** Counts each inner recipe against the whole rectangle of its holder, which no floor exceeds. */
export function adviseOnInsides(plan: Plan): Diagnostic[] {
  if (!plan.bundle.nested || checkInsides(plan).length) return [];
  return insideHoldersOf(plan).flatMap((holder) => {
    const inner = planOfInside({ plan: equipped(plan), equip: equipped }, { recipe: holder.inside! });
    const floor = largestFloorOf(holder);
    // A smaller map of tiles may have a level where a larger has none.
    if (!joinsByDoors(inner) || variesBySeed(inner.bundle)) return [];
    const cause = checkPlan(allotted(inner, { floor })).find(isFailure);
    return cause ? { ...misfitInside(holder, inner, floor, cause), kind: 'warning' as const } : [];
  });
}
