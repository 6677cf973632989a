// Finding room for a mission's things, in a piece or on the land of a site.
import { placePoint, tidyVec, type Vec } from '../../core/geometry.ts';
import { own } from '../../core/memo.ts';
import type { Random } from '../../core/random.ts';
import type { Site } from '../../layouts/terrain/rules.ts';
import type { groundSpots } from '../../layouts/terrain/standing.ts';
import type { Actor, Level } from '../../model/level.ts';
import { moduleOf } from '../../model/modules.ts';
import type { Plan } from '../../model/plan.ts';
import { groundOf } from '../../space/spots/ground.ts';
import { isFree, NO_NEEDS, placeActors } from '../../space/spots/index.ts';
import { spotsOf } from '../../space/spots/table.ts';
import { standsOnLand } from '../spawn/capacity.ts';
import type { placeOnLand } from '../spawn/land.ts';
import type { SpawnOrder } from '../spawn/orders.ts';

/** A laid-out piece, a site, or both. */
export interface Venue {
  piece?: number;
  site?: Site;
}

export const venueOf = ({ sites }: Level, piece: number): Venue => ({
  piece,
  site: sites?.find((site) => site.piece === piece),
});

const terrainOf = (plan: Plan) =>
  moduleOf<{ groundSpots: typeof groundSpots; placeOnLand: typeof placeOnLand }>(plan, 'terrain');

/** How far past a site's level ground its things may stand, in metres. */
const YARD = 8;

export const siteGroundOf = ({ unit }: Plan, site: Site) => ({
  ...site,
  radius: Math.min(site.radius, site.flat + YARD / unit),
});

/** Free ground that the player can get to. */
export function standingRoom(plan: Plan, level: Level, { piece, site }: Venue): readonly Vec[] {
  if (site) return terrainOf(plan).groundSpots(plan, level, siteGroundOf(plan, site));
  if (piece === undefined) return [];
  const ground = groundOf(plan, level);
  const room = ground.room(piece);
  return spotsOf(room.interior, NO_NEEDS).flatMap((spot) => {
    const at = tidyVec(placePoint(room.pose, spot.at));
    return isFree(ground, room, spot, at, NO_NEEDS) ? [at] : [];
  });
}

export interface Putting {
  actor: string;
  count: number;
  /** At sockets with this tag. Otherwise, wherever the actor's needs allow. */
  tag?: string;
  /** Has the last word on a spot within a piece. */
  accept?(at: Vec): boolean;
}

/** Puts down as many as fit. */
export function putDown(plan: Plan, level: Level, random: Random, { piece, site }: Venue, putting: Putting): Actor[] {
  const { actor, count, tag, accept } = putting;
  const { needs: its = NO_NEEDS, blocks = false } = own(plan.actors, actor) ?? {};
  const needs = tag === undefined ? its : { ...its, tags: [tag] };
  const order = { actor, needs, blocks } as SpawnOrder;
  const placed =
    site && standsOnLand(plan, needs)
      ? terrainOf(plan).placeOnLand(plan, level, random, order, siteGroundOf(plan, site), () => count)
      : placeActors(plan, level, random, { actor, needs, count, accept, pieces: piece === undefined ? [] : [piece] });
  for (const each of placed) each.source = 'mission';
  return placed;
}
