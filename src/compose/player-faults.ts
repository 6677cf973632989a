import type { Level } from '../model/level.ts';
import type { Plan } from '../model/plan.ts';
import { placedBlockers } from '../space/blockers.ts';
import { keyFault } from '../space/key-reach.ts';
import { type Fault, surveyReach } from '../space/reach.ts';

/** Follows the player through the geometry of a finished level, afresh: no verdict on any single piece is used. */
export function playerFault(plan: Plan, level: Level): Fault | undefined {
  const reach = surveyReach(plan, level, placedBlockers(plan, level.actors));
  return reach && (reach.fault ?? keyFault(plan, level, reach));
}
