// The other end of a portal: the start of the level behind it.
import { type Diagnostic, impossible, outOfBudget } from '../../core/diagnostics.ts';
import { distance, placePoint, type Vec } from '../../core/geometry.ts';
import { at as atRule } from '../../layouts/shared/faults.ts';
import type { Job, Stage } from '../../model/job.ts';
import type { Level } from '../../model/level.ts';
import { layoutKindOf } from '../../model/modules.ts';
import type { Plan } from '../../model/plan.ts';
import { joinsByDoors, openPieces } from '../../model/region.ts';
import { reachOf } from '../../play/crossings.ts';
import { groundOf } from '../../space/spots/ground.ts';
import { spotsOf } from '../../space/spots/table.ts';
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

function outsideFootprint(plan: Plan, { size, terrain }: Level, footprint: SharedFootprint): Diagnostic {
  const shared = 'the `bounds` that the floors share';
  const message = `no layout that was tried starts at the portal and keeps within ${shared}`;
  if (joinsByDoors(plan))
    return outOfBudget(
      'outside-footprint',
      message,
      atRule(plan.layout, 'bounds', 'widen `bounds`, or ask for fewer pieces'),
    );
  // A map keeps its `size`, so it is not worth the many tries that an `outside-footprint` gets.
  const place = atRule(plan.layout, 'size', 'make it smaller than the other floors, or remove `align`');
  const { bounds } = leewayOf(plan, footprint);
  if (bounds.every((most, axis) => size[axis] <= most)) return outOfBudget('portal-does-not-fit', message, place);
  const tooLarge = `the map, of ${size.slice(0, 2).join('×')}, is larger than ${shared}, ${bounds.join('×')}`;
  return (terrain ? impossible : outOfBudget)('portal-does-not-fit', tooLarge, place);
}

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
    if (hasRoom) return outsideFootprint(plan, level, footprint!);
    const help = 'give it a first piece with more floor, or a site with `start: true`';
    const message = 'the level has no start with room for the way back';
    return outOfBudget('portal-does-not-fit', message, atRule(plan, 'layout', help));
  },
};
