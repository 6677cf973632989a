import { type Diagnostic, outOfBudget } from '../../core/diagnostics.ts';
import { placePoint, tidyVec, unplacePoint } from '../../core/geometry.ts';
import { memo } from '../../core/memo.ts';
import { canBeAt } from '../../features/landmarks/index.ts';
import type { Level } from '../../model/level.ts';
import { pieceOf, type Plan } from '../../model/plan.ts';
import { hostOf } from '../../space/hosts.ts';
import { isOpen } from '../../space/spots/floor.ts';
import { groundOf } from '../../space/spots/ground.ts';
import { cellOf } from '../../space/spots/interior.ts';
import { at } from '../shared/faults.ts';

const hasMarks = memo((plan: Plan) =>
  plan.pieces.some(({ shape }) => shape.sockets.some(({ tags }) => tags.includes('start') || tags.includes('goal'))),
);

/** A level of tiles has no path, so only a socket can say where it starts or ends: the first that can be used. */
export function markEnds(plan: Plan, level: Level): Diagnostic | undefined {
  if (!hasMarks(plan)) return undefined;
  const ground = groundOf(plan, level);
  for (const landmark of ['start', 'goal'] as const) {
    if (level[landmark]) continue;
    const marks = level.pieces.flatMap((placement, index) =>
      pieceOf(plan, placement).shape.sockets.flatMap(({ tags, at }) =>
        tags.includes(landmark) ? { index, at: tidyVec(placePoint(placement, at)) } : [],
      ),
    );
    const mark = marks.find(({ index, at }) => {
      const room = ground.room(hostOf(level, index));
      const within = unplacePoint(room.pose, at);
      if (!canBeAt(room.interior, within)) return false;
      if (!level.start || !room.interior.variant.cells || room.interior.variant.rock) return true;
      const { floor, onFloor } = ground.occupancy(room);
      return isOpen(floor.state[onFloor(cellOf(room.interior, within))]);
    });
    if (mark) level[landmark] = mark.at;
    else if (marks.length) {
      const piece = pieceOf(plan, level.pieces[marks[0].index]);
      const help = 'move it clear of walls and parts, or `connect` the tiles that lead to it';
      return outOfBudget('no-open-cell', `no socket tagged \`${landmark}\` can be reached`, at(piece, '', help));
    }
  }
  return undefined;
}
