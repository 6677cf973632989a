// Where actors can stand on a terrain.
import { distance, nearest, SIDES, type Vec } from '../../core/geometry.ts';
import { clamp, hypot, thousandths } from '../../core/maths.ts';
import { entryOf, memo } from '../../core/memo.ts';
import type { Stage } from '../../model/job.ts';
import { gradeOf, groundGrade, groundHeight, walkableSlope } from '../../model/land.ts';
import type { Level } from '../../model/level.ts';
import { pieceOf, type Plan } from '../../model/plan.ts';
import { LandReach, landWalking, solidsOnLand } from '../../play/land-reach.ts';
import { isSolidAt, offFloor, type Solid } from '../../space/site-solids.ts';
import type { Site, Terrain } from './rules.ts';

/** Past these many, spots are taken from every second cell, every third, and so on. */
const MOST_SPOTS = { site: 2500, map: 40_000 };

/** The left, top, right and bottom of a disc, within the map. */
const boxOf = ({ size }: Level, { at, radius }: { at: number[]; radius: number }) =>
  [-radius, radius].flatMap((reach) => [0, 1].map((axis) => clamp(at[axis] + reach, 0, size[axis])));

/** Four points at the edge of a site's level ground, which lie outside its piece. */
const rimOf = ({ at, flat }: Site) => SIDES.map(([dx, dy]) => [at[0] + dx * flat, at[1] + dy * flat]);

/** Where spots are looked for: at every `stride`th cell from `left` to `right`, within a disc. */
interface Yard {
  terrain: Terrain;
  left: number;
  right: number;
  stride: number;
  at: number[];
  radius: number;
  reach?: LandReach;
  solids: Solid[];
  steepest: number;
}

function spotAt({ terrain, reach, solids, steepest }: Yard, x: number, y: number): Vec | undefined {
  if (reach && !reach.has(x, y)) return undefined;
  const z = groundHeight(terrain, x, y);
  const isGround = z >= (terrain.water ?? z) && groundGrade(terrain, x, y) <= steepest && !isSolidAt(solids, x, y);
  return isGround ? [x, y, thousandths(z)] : undefined;
}

function addSpots(spots: Vec[], yard: Yard, y: number): void {
  const { left, right, stride, at, radius } = yard;
  for (let x = left; x <= right; x += stride) {
    const spot = hypot(x - at[0], y - at[1]) <= radius && spotAt(yard, x, y);
    if (spot) spots.push(spot);
  }
}

function findGround(plan: Plan, level: Level, site?: Site): Vec[] {
  const { terrain, sites = [] } = level;
  if (!terrain) return [];
  const { at, radius } = site ?? { at: [0, 0], radius: Infinity };
  const box = boxOf(level, { at, radius });
  const reach = sites.length ? new LandReach(plan, level, (site ? [site] : sites).flatMap(rimOf), box) : undefined;
  const byPiece = solidsOnLand(plan, level);
  const solids = (site ? (byPiece.get(site.piece!) ?? []) : [...byPiece.values()].flat()).concat(
    level.pieces.flatMap((placement) => offFloor(pieceOf(plan, placement), placement)),
  );
  const steepest = gradeOf(walkableSlope(plan));
  const stride = Math.ceil(Math.sqrt(((box[2] - box[0]) * (box[3] - box[1])) / MOST_SPOTS[site ? 'site' : 'map']));
  const [left, top] = box.map((edge) => Math.ceil(edge - 0.5) + 0.5);
  const yard = { terrain, left, right: box[2], stride, at, radius, reach, solids, steepest };

  const spots: Vec[] = [];
  for (let y = top; y <= box[3]; y += stride) addSpots(spots, yard, y);
  return spots;
}

const foundOn = memo((_: Level) => memo((_: Plan) => new Map<string, Vec[]>()));

/**
 * Centres of cells on which an actor can stand and be walked to: within a site's disc, or else on the whole map.
 * All who ask share them, so a level gets a copy.
 */
export const groundSpots = (plan: Plan, level: Level, site?: Site): readonly Vec[] =>
  entryOf(foundOn(level)(plan), `${site?.at} ${site?.radius}`, () => findGround(plan, level, site));

/** Moves a terrain's start and goal out of anything that a site's piece has put on them, or walled them in with. */
export const footing: Stage = {
  name: 'footing',
  phase: 'structure',
  after: ['parts', 'inside'],
  *run({ plan }, level) {
    for (const end of ['start', 'goal'] as const) {
      const point = level[end];
      const site = point && level.sites?.find(({ at, radius }) => distance(at.slice(0, 2), point.slice(0, 2)) < radius);
      if (!point || site?.piece === undefined) continue;
      for (const table of [solidsOnLand, landWalking]) {
        table(plan, level);
        yield { stage: 'footing', share: 0 };
      }
      const reach = new LandReach(plan, level, rimOf(site), boxOf(level, site));
      yield { stage: 'footing', share: 0 };
      const [x, y] = point;
      if (reach.has(x, y) && !isSolidAt(solidsOnLand(plan, level).get(site.piece)!, x, y)) continue;
      level[end] = [...(nearest(groundSpots(plan, level, site), point) ?? point)];
    }
  },
};
