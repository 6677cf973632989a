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

const offFloors = memo(({ pieces }: Level) =>
  memo((plan: Plan) => pieces.flatMap((placement) => offFloor(pieceOf(plan, placement), placement))),
);

/** The ground of a site's disc, or of the whole map. */
class Yard {
  readonly spots: Vec[] = [];
  private readonly terrain: Terrain;
  private readonly at: number[];
  private readonly radius: number;
  private readonly reach?: LandReach;
  private readonly solids: Solid[];
  private readonly steepest: number;

  constructor(plan: Plan, level: Level, site?: Site) {
    const { terrain, sites = [] } = level;
    const { at, radius } = site ?? { at: [0, 0], radius: Infinity };
    const box = boxOf(level, { at, radius });
    const byPiece = solidsOnLand(plan, level);
    [this.terrain, this.at, this.radius] = [terrain!, at, radius];
    if (sites.length) this.reach = new LandReach(plan, level, (site ? [site] : sites).flatMap(rimOf), box);
    this.solids = (site ? (byPiece.get(site.piece!) ?? []) : [...byPiece.values()].flat()).concat(
      offFloors(level)(plan).filter(
        ({ min, max }) => min[0] <= box[2] && min[1] <= box[3] && max[0] >= box[0] && max[1] >= box[1],
      ),
    );
    this.steepest = gradeOf(walkableSlope(plan));
    const stride = Math.ceil(Math.sqrt(((box[2] - box[0]) * (box[3] - box[1])) / MOST_SPOTS[site ? 'site' : 'map']));
    const [left, top] = box.map((edge) => Math.ceil(edge - 0.5) + 0.5);
    for (let y = top; y <= box[3]; y += stride) this.spots.push(...this.spotsAlong(y, left, box[2], stride));
  }

  private spotsAlong(y: number, left: number, right: number, stride: number): Vec[] {
    const { terrain, at, radius, reach, solids, steepest } = this;
    const spots: Vec[] = [];
    for (let x = left; x <= right; x += stride) {
      if (hypot(x - at[0], y - at[1]) > radius || (reach && !reach.has(x, y))) continue;
      const z = groundHeight(terrain, x, y);
      if (z >= (terrain.water ?? z) && groundGrade(terrain, x, y) <= steepest && !isSolidAt(solids, x, y))
        spots.push([x, y, thousandths(z)]);
    }
    return spots;
  }
}

const foundOn = memo((_: Level) => memo((_: Plan) => new Map<string, Vec[]>()));

/**
 * Centres of cells on which an actor can stand and be walked to: within a site's disc, or else on the whole map.
 * All who ask share them, so a level gets a copy.
 */
export const groundSpots = (plan: Plan, level: Level, site?: Site): readonly Vec[] =>
  entryOf(foundOn(level)(plan), `${site?.at} ${site?.radius}`, () =>
    level.terrain ? new Yard(plan, level, site).spots : [],
  );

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
