import { nestPose, placePoint, unplacePoint } from '../core/geometry.ts';
import { memo, own } from '../core/memo.ts';
import { mergeData } from '../model/data.ts';
import type { Stage } from '../model/job.ts';
import type { Actor, Level } from '../model/level.ts';
import { pieceOf, type Plan } from '../model/plan.ts';
import { GLYPHS } from '../model/shape.ts';
import { seatOf } from '../space/blockers.ts';
import { hostOf, partsByHost } from '../space/hosts.ts';

const hasObjects = memo((plan: Plan) => plan.pieces.some((piece) => piece.shape.objects.length > 0));

/** Whether the last of these parts to paint a point painted it solid. */
function isBuried(plan: Plan, level: Level, parts: number[], at: number[]): boolean {
  const glyphs = parts.map((index) => {
    const [x, y] = unplacePoint(level.pieces[index], seatOf(plan.view, at));
    return pieceOf(plan, level.pieces[index].piece).shape.cells?.[Math.floor(y)]?.[Math.floor(x)] ?? GLYPHS.outside;
  });
  return glyphs.findLast((glyph) => glyph !== GLYPHS.outside) === GLYPHS.solid;
}

/** What designers drew in their pieces comes through as placed, turned and mirrored with the piece. */
export const drawn: Stage = {
  name: 'drawn',
  run({ plan }, level) {
    if (!hasObjects(plan)) return;
    const parts = partsByHost(level);
    level.pieces.forEach((placement, index) => {
      const { objects } = pieceOf(plan, placement.piece).shape;
      if (!objects.length) return;
      const host = hostOf(level, index);
      const later = parts[host]?.filter((part) => part > index) ?? [];
      objects.forEach(({ actor: name, at, turn, ...object }, number) => {
        if (isBuried(plan, level, later, placePoint(placement, at))) return;
        const { mirror, ...pose } = nestPose(placement, { at, turn, mirror: false });
        const actor: Actor = { id: `${name}:${index}:${number}`, actor: name, ...pose, in: host, source: 'drawn' };
        if (object.name !== undefined) actor.name = object.name;
        if (object.size) actor.size = [...object.size];
        if (mirror) actor.mirror = true;
        const data = mergeData(own(plan.actors, name)?.data, object.data);
        if (data !== undefined) actor.data = data;
        level.actors.push(actor);
      });
    });
  },
};
