import { placePoint, turnVector } from '../../core/geometry.ts';
import { own } from '../../core/memo.ts';
import { withSpace } from '../../space/modules.ts';
import { groundOf } from '../../space/spots/ground.ts';
import { spotsOf } from '../../space/spots/table.ts';
import type { Sketch } from './layers.ts';
import { pointsOf, tag } from './markup.ts';
import { ICONS, INK } from './style.ts';

/** Marks every place where an actor may stand, with the room that it needs there. */
export function drawSockets({ plan, level, key, mark }: Sketch, actor: string): string {
  const needs = own(plan.actors, actor)?.needs ?? {};
  const ground = groundOf(withSpace(plan), level);
  key.entry('sockets', `where ${actor} may stand`, () => ({ outline: ICONS.dot, color: INK.socket }));
  const marks = level.pieces.flatMap(({ role }, index) => {
    if (role === 'part') return [];
    const { interior, pose } = ground.room(index);
    return spotsOf(interior, needs).map((spot) => {
      const [at, normal] = [placePoint(pose, spot.at), turnVector(pose, spot.normal ?? [0, 0])];
      const reach = needs.clearance ?? mark * 1.2;
      const ray = tag('polyline', {
        points: pointsOf([at, [at[0] + normal[0] * reach, at[1] + normal[1] * reach]]),
        stroke: INK.socket,
        'stroke-opacity': 0.4,
      });
      return ray + tag('circle', { cx: at[0], cy: at[1], r: mark * 0.35 });
    });
  });
  return tag('g', { class: 'sockets', fill: INK.socket, 'stroke-width': mark * 0.18 }, marks);
}
