// The player has to jump or squeeze past a blocker, so open cells round it are not enough.
import { type Point, SIDES, unplacePoint, type Vec } from '../../core/geometry.ts';
import type { Plan } from '../../model/plan.ts';
import { glyphIn, GLYPHS } from '../../model/shape.ts';
import { cellsFilled } from '../../space/blockers.ts';
import type { Ground, Room, Standing } from '../../space/spots/ground.ts';
import type { Variant } from '../../space/variants.ts';
import { keepsCrossings } from '../crossings.ts';
import { bodyOf } from './body.ts';
import { playerCanTouch, playerCrossings, trialOf } from './crossings.ts';

function withSolid(variant: Variant, solid: Point[]): Variant {
  const rows = variant.cells!.map((row) => [...row]);
  for (const [x, y] of solid) if (glyphIn(rows, x, y) !== GLYPHS.outside) rows[y][x] = GLYPHS.solid;
  return { ...variant, cells: rows.map((row) => row.join('')) };
}

/** The index of a door, or a point on the ground. */
type End = number | Vec;

/** 2 if the player gets from one to the other whatever they do, 1 if they may get stuck, and 0 if there is no way. */
function easeOf(plan: Plan, variant: Variant, ends: [from: End, to: End]): number {
  const trial = trialOf(plan, variant, ...ends.filter((end) => typeof end === 'number'));
  const [from, to] = ends.map((end) => (typeof end === 'number' ? variant.doors[end] : end));
  const { arrives, traps } = trial.cross(from, to);
  return arrives ? (traps.length ? 1 : 2) : 0;
}

/** The ways within a room that begin at the level's start or end at its goal. */
function waysOfLandmarks({ level: { start, goal, path } }: Ground, { index, pose, interior }: Room): [End, End][] {
  const from = start && index === path[0] ? [unplacePoint(pose, start)] : [];
  const to = goal && index === path.at(-1) ? [unplacePoint(pose, goal)] : [];
  return [
    ...from.flatMap((point) => [...interior.used!, ...to].map((end): [End, End] => [point, end])),
    ...to.flatMap((point) => interior.used!.map((door): [End, End] => [door, point])),
  ];
}

/** Whether, with this actor too, all can still be got to in a room that could be without any blocker. */
export function keepsPlayerMoving(ground: Ground, room: Room, newcomer: Standing): boolean {
  const { plan, variant, used = [] } = room.interior;
  const { legs, perCell } = bodyOf(plan);
  // A body that fits in a cell and does not fall goes wherever open cells lead.
  if (!variant.cells || (!legs && perCell === 1)) return true;
  const all = [...ground.occupancy(room).standing, newcomer];
  const cellsOf = (each: Standing) => cellsFilled(plan.view, each, each.width);
  const changed = withSolid(variant, all.filter(({ blocking }) => blocking).flatMap(cellsOf));
  // A blocker is touched from on top or from beside it. Who has legs stands at the foot of a cell.
  const foot = legs ? 1 : 0.5;
  const around = ([x, y]: Point) => SIDES.map(([dx, dy]): Vec => [x + 0.5 + dx, y + foot + dy, 0]);
  const isStillTouched = (each: Standing) => {
    const cells = cellsOf(each);
    const points = each.blocking ? cells.flatMap(around) : [each.at];
    const isKept = (door: number) =>
      !playerCanTouch(plan, variant, door, each.at) ||
      points.some((point) => playerCanTouch(plan, changed, door, point));
    return !cells.length || used.every(isKept);
  };
  if (!newcomer.blocking) return isStillTouched(newcomer);
  return (
    keepsCrossings(playerCrossings(plan, variant), playerCrossings(plan, changed), used) &&
    all.every(isStillTouched) &&
    waysOfLandmarks(ground, room).every((way) => easeOf(plan, changed, way) >= easeOf(plan, variant, way))
  );
}
