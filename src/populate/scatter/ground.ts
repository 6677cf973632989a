import { distance, type Vec } from '../../core/geometry.ts';
import { clamp, hypot } from '../../core/maths.ts';
import { memo } from '../../core/memo.ts';
import type { Stage } from '../../model/job.ts';
import { gradeOf, groundGrade, groundHeight, walkableSlope } from '../../model/land.ts';
import type { Level } from '../../model/level.ts';
import type { Plan } from '../../model/plan.ts';
import type { Site } from '../../model/rules/terrain.ts';
import { footingOf } from '../../space/footing.ts';
import { isSolidAt, siteSolids } from '../../space/site-solids.ts';

/** Past these many, spots are taken from every second cell, every third, and so on. */
const MOST_SPOTS = { site: 2500, map: 40_000 };

const groundOf = memo((level: Level) =>
  memo((plan: Plan) => ({ footing: footingOf(plan, level), solids: siteSolids(plan, level, 0.5) })),
);

export const landFooting = (plan: Plan, level: Level) => groundOf(level)(plan).footing;

/** The left, top, right and bottom of a disc, within the map. */
const boxOf = ({ size }: Level, { at, radius }: { at: number[]; radius: number }) =>
  [-radius, radius].flatMap((reach) => [0, 1].map((axis) => clamp(at[axis] + reach, 0, size[axis])));

/** The samples that can be walked to from the rim of some sites' level ground, without leaving a box. */
function reachedFrom(plan: Plan, level: Level, sites: Site[], box: number[]) {
  const { columns, spacing } = level.terrain!;
  const [left, top, right, bottom] = box.map((edge) => Math.round(edge / spacing));
  const { canStand, canStep } = landFooting(plan, level);
  const width = right - left + 1;
  const reached = new Uint8Array(width * (bottom - top + 1));
  const queue = new Int32Array(reached.length);
  let length = 0;
  const enter = (x: number, y: number, from = y * columns + x) => {
    const place = (y - top) * width + x - left;
    if (x < left || y < top || x > right || y > bottom || reached[place]) return;
    if (!canStand(y * columns + x) || !canStep(from, y * columns + x)) return;
    reached[place] = 1;
    queue[length++] = y * columns + x;
  };
  for (const { at, flat } of sites) {
    for (const [dx, dy] of [[1, 0], [0, 1], [-1, 0], [0, -1]])
      enter(Math.round((at[0] + dx * flat) / spacing), Math.round((at[1] + dy * flat) / spacing)); // prettier-ignore
  }
  for (let i = 0; i < length; i++) {
    const [x, y] = [queue[i] % columns, Math.floor(queue[i] / columns)];
    enter(x + 1, y, queue[i]);
    enter(x - 1, y, queue[i]);
    enter(x, y + 1, queue[i]);
    enter(x, y - 1, queue[i]);
  }
  return (x: number, y: number) =>
    reached[(Math.round(y / spacing) - top) * width + Math.round(x / spacing) - left] === 1;
}

/** Centres of cells on which an actor can stand and be walked to: within a site's disc, or else on the whole map. */
export function groundSpots(plan: Plan, level: Level, site?: Site): Vec[] {
  const { terrain, sites = [] } = level;
  if (!terrain) return [];
  const { at, radius } = site ?? { at: [0, 0], radius: Infinity };
  const box = boxOf(level, { at, radius });
  const isReached = sites.length ? reachedFrom(plan, level, site ? [site] : sites, box) : () => true;
  const byPiece = groundOf(level)(plan).solids;
  const solids = site ? (byPiece.get(site.piece!) ?? []) : [...byPiece.values()].flat();
  const steepest = gradeOf(walkableSlope(plan));
  const stride = Math.ceil(Math.sqrt(((box[2] - box[0]) * (box[3] - box[1])) / MOST_SPOTS[site ? 'site' : 'map']));

  const spots: Vec[] = [];
  for (let y = Math.ceil(box[1] - 0.5) + 0.5; y <= box[3]; y += stride) {
    for (let x = Math.ceil(box[0] - 0.5) + 0.5; x <= box[2]; x += stride) {
      if (hypot(x - at[0], y - at[1]) > radius || !isReached(x, y)) continue;
      const z = groundHeight(terrain, x, y);
      if (z >= (terrain.water ?? z) && groundGrade(terrain, x, y) <= steepest && !isSolidAt(solids, x, y))
        spots.push([x, y, Math.round(z * 1000) / 1000 + 0]);
    }
  }
  return spots;
}

/** Moves a terrain's start and goal out of anything that a site's piece has put on them, or walled them in with. */
export const footing: Stage = {
  name: 'footing',
  run({ plan }, level) {
    for (const end of ['start', 'goal'] as const) {
      const point = level[end];
      const site = point && level.sites?.find(({ at, radius }) => distance(at.slice(0, 2), point.slice(0, 2)) < radius);
      if (!point || site?.piece === undefined) continue;
      const isReached = reachedFrom(plan, level, [site], boxOf(level, site));
      if (
        isReached(point[0], point[1]) &&
        !isSolidAt(groundOf(level)(plan).solids.get(site.piece)!, point[0], point[1])
      )
        continue;
      level[end] = groundSpots(plan, level, site).sort((a, b) => distance(a, point) - distance(b, point))[0] ?? point;
    }
  },
};
