// Ground on which an enemy can appear, and from which it can walk to the players.
import { boundsOf, pieceUnder } from '../../compose/queries.ts';
import { distance, nearestIn, tidyVec, type Vec } from '../../core/geometry.ts';
import { cosDegrees, sinDegrees } from '../../core/maths.ts';
import { own } from '../../core/memo.ts';
import type { Random, Range } from '../../core/random.ts';
import type { Needs } from '../../features/spawn/schema.ts';
import { groundHeight } from '../../model/land.ts';
import type { Level } from '../../model/level.ts';
import type { Plan } from '../../model/plan.ts';
import { openPieces } from '../../model/region.ts';
import { walkableLand } from '../../play/land-reach.ts';
import { NO_NEEDS } from '../../space/spots/index.ts';
import { enemySpots, groundFor } from '../enemy-spots.ts';
import type { Access } from './access.ts';

/** Each is one try, and may find nothing. */
export interface Places {
  /** Within a range of distances from a point. */
  around(centre: Vec, range: Range, random: Random): Vec | undefined;
  /** For one actor, near a point and not through a wall. */
  beside(centre: Vec, reach: number, actor: string, random: Random): Vec | undefined;
}

function onLand(plan: Plan, level: Level): Places {
  const [width, height] = level.size;
  const isWalkable = walkableLand(plan, level);
  const around: Places['around'] = (centre, range, random) => {
    const [angle, far] = [random.between([0, 360]), random.between(range)];
    const [x, y] = [centre[0] + far * cosDegrees(angle), centre[1] + far * sinDegrees(angle)];
    const isInside = x > 0 && y > 0 && x < width && y < height;
    return isInside && isWalkable(x, y) ? tidyVec([x, y, groundHeight(level.terrain!, x, y)]) : undefined;
  };
  return { around, beside: (centre, reach, _, random) => around(centre, [0, reach], random) };
}

function inPieces(plan: Plan, level: Level, access: Access): Places {
  const { bundle } = plan;
  const ground = groundFor(plan, level);
  // What blocks is in the way of enemies too.
  ground.catchUp();
  const pieces = openPieces(plan, level).map((index) => ({ index, ...boundsOf(bundle, level, index) }));
  // Builds the look-up table now, and not in the middle of play.
  pieceUnder(bundle, level, [0, 0, 0]);

  function pick(piece: number | undefined, needs: Needs, centre: Vec, [low, high]: Range, random: Random) {
    if (piece === undefined || !access.has(piece)) return undefined;
    const spots = enemySpots(ground, ground.room(piece), needs);
    return random.pick(spots.filter(({ at }) => distance(at, centre) >= low && distance(at, centre) <= high))?.at;
  }

  return {
    around(centre, range, random) {
      const near = pieces.filter(
        (piece) => access.has(piece.index) && distance(centre, nearestIn(piece, centre)) <= range[1],
      );
      return pick(random.pick(near)?.index, NO_NEEDS, centre, range, random);
    },
    beside(centre, reach, actor, random) {
      // An enemy that waits at a socket need not arrive at one.
      const { tags, ...needs } = own(plan.actors, actor)?.needs ?? NO_NEEDS;
      return pick(pieceUnder(bundle, level, centre), needs, centre, [0, reach], random);
    },
  };
}

export const spawnPlacesOf = (plan: Plan, level: Level, access: Access) =>
  level.terrain ? onLand(plan, level) : inPieces(plan, level, access);
