import type { Plan } from '../../model/plan.ts';
import type { Door, Shape } from '../../model/shape.ts';
import { measuredStairs } from './measured-stairs.ts';
import { sideFloor } from './side-floor.ts';
import { stairFloor } from './stairs.ts';

/** Keeps the way open through holders of boxes that have no level floor. */
export const climbs = {
  floorOf: (plan: Plan, shape: Shape, doors: Door[]) =>
    (plan.view === 'side' ? sideFloor : shape.floor && !shape.floor.isSplit ? measuredStairs : stairFloor)(
      plan,
      shape,
      doors,
    ),
};
