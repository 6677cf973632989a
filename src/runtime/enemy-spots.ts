// Where in a piece an enemy can be put down, for the respawner and the director alike.
import { placePoint, tidyVec, type Vec } from '../core/geometry.ts';
import type { Needs } from '../features/spawn/schema.ts';
import type { Level } from '../model/level.ts';
import type { Plan } from '../model/plan.ts';
import { withSpace } from '../space/modules.ts';
import { isOpen } from '../space/spots/floor.ts';
import { Ground, type Room } from '../space/spots/ground.ts';
import { type ActorSpot, spotsOf } from '../space/spots/table.ts';

/** With the tables of the whole level built now, and not in the middle of play. */
export function groundFor(plan: Plan, level: Level): Ground {
  const ground = new Ground(withSpace(plan), level);
  if (level.pieces.length) ground.occupancy(ground.room(0));
  return ground;
}

/** The spots that suit some needs, but for those in a doorway, in furniture or walled off; each with its point in the level. */
export function enemySpots(ground: Ground, room: Room, needs: Needs): { spot: ActorSpot; at: Vec }[] {
  const { floor, onFloor } = ground.occupancy(room);
  return spotsOf(room.interior, needs)
    .filter(({ doorway, cells }) => !doorway && cells.every((cell) => isOpen(floor.state[onFloor(cell)])))
    .map((spot) => ({ spot, at: tidyVec(placePoint(room.pose, spot.at)) }))
    .filter(({ spot, at }) => spot.socket || !room.inFurniture?.(at));
}
