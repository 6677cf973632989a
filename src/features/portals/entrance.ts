// The other end of a portal: the start of the level behind it.
import { type Diagnostic, impossible, outOfBudget } from '../../core/diagnostics.ts';
import { distance, placePoint, TOLERANCE, type Vec } from '../../core/geometry.ts';
import { at as atRule } from '../../layouts/shared/faults.ts';
import type { Job, Stage } from '../../model/job.ts';
import type { Level } from '../../model/level.ts';
import { layoutKindOf } from '../../model/modules.ts';
import type { Plan } from '../../model/plan.ts';
import { joinsByDoors, openPieces, regionOf } from '../../model/region.ts';
import { reachOf } from '../../play/crossings.ts';
import { groundOf } from '../../space/spots/ground.ts';
import { spotsOf } from '../../space/spots/table.ts';
import { boxOfPlaced } from './fence.ts';
import { fitsFrom, leewayOf } from './rules/footprint.ts';
import type { SharedFootprint } from './rules.ts';
import { freeSpots, needsOfArt } from './spots.ts';

const MARKED = { tags: ['start'] };

/** The start, and unless the designer marked it, the points to which it could move: the nearest that have room for its art. */
function startsOf(plan: Plan, level: Level): Vec[] {
  const start = level.start!;
  if (!level.path.length || level.terrain) return [start];
  const ground = groundOf(plan, level);
  const room = ground.room(level.path[0]);
  const marks = [
    ...spotsOf(room.interior, MARKED).map(({ at }) => placePoint(room.pose, at)),
    ...level.actors.map(({ at }) => at),
  ];
  if (marks.some((mark) => distance(mark, start) < 0.01)) return [start];
  const reach = reachOf(plan, level);
  const points = freeSpots(ground, room, needsOfArt(plan, plan.entrance?.art))
    .map(({ at }) => at)
    .filter((at) => distance(at, level.goal!) > 0 && (reach?.canStart(at) ?? true))
    .sort((a, b) => distance(a, start) - distance(b, start));
  return !plan.entrance ? [start, ...points] : points;
}

/** A map of tiles with no socket for its start is entered anywhere on its widest floor. */
function* startsAmongTiles({ plan, stream }: Job, level: Level): Generator<Vec> {
  if (level.terrain) return;
  const ground = groundOf(plan, level);
  for (const piece of stream('layout', 'entrance').shuffle(openPieces(plan, level)))
    for (const { at } of freeSpots(ground, ground.room(piece), needsOfArt(plan, plan.entrance?.art)))
      if (!level.goal || distance(at, level.goal) > 0) yield at;
}

const SMALLER = 'make it smaller than the other floors, or remove `align`';

function outsideFootprint(plan: Plan, footprint: SharedFootprint): Diagnostic {
  const shared = 'the `bounds` that the floors share';
  const [{ leastSize }, { bounds }] = [regionOf(plan), leewayOf(plan, footprint)];
  const place = joinsByDoors(plan)
    ? atRule(plan.layout, 'bounds', 'widen `bounds`, or ask for fewer pieces')
    : atRule(plan.layout, 'size', SMALLER);
  if (leastSize?.some((side, axis) => side > bounds[axis] + TOLERANCE)) {
    const message = `the map, of ${leastSize.join('×')}, is larger than ${shared}, ${bounds.join('×')}`;
    return impossible('portal-does-not-fit', message, { ...place, help: SMALLER });
  }
  const message = `no layout that was tried starts at the portal and keeps within ${shared}`;
  // A map keeps its `size`, so it is not worth the many tries that an `outside-footprint` gets.
  return outOfBudget(joinsByDoors(plan) ? 'outside-footprint' : 'portal-does-not-fit', message, place);
}

/** Most layouts that leave the footprint would from any point of their first piece, so they need not be filled. */
export const outlineStage: Stage = {
  name: 'footprint',
  phase: 'outline',
  run({ plan }, level) {
    const [footprint, first] = [level.entrance?.footprint, level.pieces[level.path[0]]];
    if (!footprint || !first) return undefined;
    const { min, max } = boxOfPlaced(plan, first);
    return fitsFrom(plan, footprint, level.size, min, max) ? undefined : outsideFootprint(plan, footprint);
  },
};

export const entranceStage: Stage = {
  name: 'entrance',
  phase: 'landmarks',
  after: ['landmarks'],
  run(job, level) {
    const [{ plan }, { entrance, size, start }] = [job, level];
    if (!entrance) return undefined;
    const { footprint } = entrance;
    let hasRoom = false;
    for (const at of start ? startsOf(plan, level) : startsAmongTiles(job, level)) {
      hasRoom = true;
      if (footprint && !fitsFrom(plan, footprint, size, at)) continue;
      level.start = at;
      if (start) return undefined;
      // The goal was chosen with no start to reach it from.
      delete level.goal;
      return layoutKindOf(plan).markEnds?.(plan, level);
    }
    if (hasRoom) return outsideFootprint(plan, footprint!);
    const help = 'give it a first piece with more floor, or a site with `start: true`';
    const message = 'the level has no start with room for the way back';
    return outOfBudget('portal-does-not-fit', message, atRule(plan, 'layout', help));
  },
};
