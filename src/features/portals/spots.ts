import { placePoint, tidyVec, type Vec } from '../../core/geometry.ts';
import { findPiece, type Plan } from '../../model/plan.ts';
import type { Ground, Room } from '../../space/spots/ground.ts';
import { isFree } from '../../space/spots/index.ts';
import { type ActorSpot, spotsOf } from '../../space/spots/table.ts';
import type { Needs } from '../spawn/schema.ts';

export interface FreeSpot {
  spot: ActorSpot;
  /** In the level. */
  at: Vec;
}

/** The floor that a piece of art covers. */
export function needsOfArt(plan: Plan, art: string | undefined): Needs {
  const size = art === undefined ? undefined : findPiece(plan, art)?.shape.size;
  if (!size) return {};
  return plan.view === 'side' ? { width: size[0], clearance: size[1] } : { width: Math.max(size[0], size[1]) };
}

/** Where an end of a portal can stand in a piece. Not in a doorway, where the player would take it by passing. */
export const freeSpots = (ground: Ground, room: Room, needs: Needs, orInDoorway = false): FreeSpot[] =>
  spotsOf(room.interior, needs)
    .map((spot) => ({ spot, at: tidyVec(placePoint(room.pose, spot.at)) }))
    .filter(({ spot, at }) => (orInDoorway || !spot.doorway) && isFree(ground, room, spot, at, needs));
