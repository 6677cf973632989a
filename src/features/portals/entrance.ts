// The other end of a portal: the start of the level behind it.
import { outOfBudget } from '../../core/diagnostics.ts';
import { distance, placePoint, type Vec } from '../../core/geometry.ts';
import { at as atRule } from '../../layouts/shared/faults.ts';
import type { Stage } from '../../model/job.ts';
import type { Level } from '../../model/level.ts';
import type { Plan } from '../../model/plan.ts';
import { reachOf } from '../../play/crossings.ts';
import { groundOf } from '../../space/spots/ground.ts';
import { spotsOf } from '../../space/spots/table.ts';
import { fitsFrom } from './rules/footprint.ts';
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

export const entranceStage: Stage = {
  name: 'entrance',
  phase: 'landmarks',
  after: ['landmarks'],
  run({ plan }, level) {
    const { entrance, size } = level;
    if (!entrance) return undefined;
    const starts = level.start ? startsOf(plan, level) : [];
    if (!starts.length) {
      const help = 'give it a first piece with more floor, a socket tagged `start`, or a site with `start: true`';
      return outOfBudget(
        'portal-does-not-fit',
        'the level has no start with room for the way back',
        atRule(plan, 'layout', help),
      );
    }
    const { footprint } = entrance;
    const start = starts.find((at) => !footprint || fitsFrom(plan, footprint, size, at));
    if (start) return void (level.start = start);
    const help = 'widen `bounds`, or ask for fewer pieces';
    const message = 'no layout that was tried starts at the portal and keeps within the `bounds` that the floors share';
    return outOfBudget('outside-footprint', message, atRule(plan.layout, 'bounds', help));
  },
};
