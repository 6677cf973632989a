// How the player gets about: through open cells, unless the recipe has a `player` or rock.
import type { Vec } from '../core/geometry.ts';
import type { Level } from '../model/level.ts';
import type { Module } from '../model/modules.ts';
import { type Plan, kitHasRock } from '../model/plan.ts';
import { joinsByDoors, regionOf } from '../model/region.ts';
import { asMet, barriersIn, spaceOf } from '../space/space-of.ts';
import type { Variant } from '../space/variants.ts';
import type { keepsPlayerMoving } from './movement/blockers.ts';
import { FREE_CROSSINGS, openCrossings } from './open-crossings.ts';
import type { Reaching } from './reach.ts';

/**
 * How the player gets about within one variant, by the indexes of its doors. A piece entered by `entry`, whose way to
 * the goal is `onward` (on a dead-end branch, `entry` again), is sound when `reaches(entry, door)` and
 * `safe(door, onward)` hold for every door in use. Without a `player`, both say whether open cells join the two doors.
 */
export interface Crossings {
  /** True when every door reaches every other safely, so that a solver need not ask. */
  free: boolean;
  /** Having come in by `from`, the player can get to `to` and out through it. */
  reaches(from: number, to: number): boolean;
  /** Having come in by `from`, the player can get nowhere from which `to` is out of reach. */
  safe(from: number, to: number): boolean;
  /** Something stands in the door, so that it is of no use even as a piece's only one. */
  isBarred?(door: number): boolean;
}

function waysThrough(plan: Plan, variant: Variant): Crossings {
  if (!variant.cells) return barriersIn(plan)?.crossingsInBoxes(plan, variant) ?? openCrossings(plan, variant);
  return plan.player && joinsByDoors(plan)
    ? spaceOf(plan, 'player').playerCrossings(plan, variant)
    : openCrossings(plan, asMet(plan, variant));
}

/** Only the crossings that the player can take back. */
const bothWays = (ways: Crossings): Crossings => ({
  ...ways,
  reaches: (from, to) =>
    ways.reaches(from, to) && ways.safe(from, from) && ways.safe(to, from) && ways.reaches(to, from),
});

export function crossingsOf(plan: Plan, variant: Variant): Crossings {
  if (plan.ignoresInsides) return FREE_CROSSINGS;
  const [found, { doors }] = [waysThrough(plan, variant), variant];
  const ways = plan.twoWay && !found.free ? bothWays(found) : found;
  if (!doors.some((door) => door.blind) || (regionOf(plan).unused ?? 'wall') !== 'wall') return ways;
  return { ...ways, free: false, isBarred: (door) => Boolean(doors[door].blind ?? ways.isBarred?.(door)) };
}

/** Whether a change to a piece leaves the player every crossing that they had between these doors. */
export const keepsCrossings = (before: Crossings, after: Crossings, doors: number[]) =>
  doors.every((from) =>
    doors.every(
      (to) =>
        (after.reaches(from, to) || !before.reaches(from, to)) && (after.safe(from, to) || !before.safe(from, to)),
    ),
  );

/** Whether the `player`, having come in by a door with the others walled, can get to a point on the ground. */
export const canTouch = (plan: Plan, variant: Variant, from: number, at: Vec) =>
  spaceOf(plan, 'player').canTouch(plan, variant, from, at);

/** Whether the way through a level depends on more than its links: it is joined by doors, for a player or through rock. */
export const followsPlayer = (plan: Plan) => (plan.player !== undefined || kitHasRock(plan)) && joinsByDoors(plan);

/** Where the player can get to in a level that is being filled. Undefined where open cells alone decide. */
export const reachOf = (plan: Plan, level: Level): Reaching | undefined =>
  followsPlayer(plan)
    ? (progressIn(plan)?.reachOf(plan, level) ?? spaceOf(plan, 'player').settledReach(plan, level))
    : undefined;

interface ProgressModule extends Module {
  reachOf(plan: Plan, level: Level): Reaching | undefined;
  keepsPlayerMoving: typeof keepsPlayerMoving;
}

/** What stands in for the one fixed player, in a recipe with abilities. */
export const progressIn = (plan: Plan) => plan.modules?.abilities as ProgressModule | undefined;
