// A module's mesh has a hole at each door. One that joins nothing, and has no art of its own to shut it, gets a plain slab.
import { Blocks, STOREY, THICKNESS } from '../../compose/greybox/blocks.ts';
import type { Mesh } from '../../compose/mesh.ts';
import { boundsAround, placePoint, type Vec } from '../../core/geometry.ts';
import { angleOf } from '../../core/maths.ts';
import { memo } from '../../core/memo.ts';
import { memoByStem, type Plan } from '../../model/plan.ts';
import { boxCorners, type Door, type Shape } from '../../model/shape.ts';
import { distanceToDoor } from '../../space/door-distance.ts';
import { insetIn } from '../../space/spots/in-boxes.ts';

/** In metres. */
const FLANGE = 0.4;

/** A door has a width and no height, so the slab runs from its sill to the top of the piece. */
function slabOf({ view, unit }: Plan, { boxes, doors }: Shape, door: Door): Mesh {
  const { at, facing, width } = door;
  const blocks = new Blocks('wall');
  const [thickness, half] = [THICKNESS / unit, width / 2];
  const bounds = boxes && boundsAround(boxes.flatMap(boxCorners));
  if (view === 'top' && !facing[2]) {
    const pose = { at, turn: angleOf(facing[0], facing[1]), mirror: false };
    const height = bounds ? bounds.max[2] - at[2] : STOREY / unit;
    blocks.box([-thickness, -half, 0], [0, half, Math.max(height, thickness)], pose);
    // Walls taper and doorways are rounded, so it reaches a little way into the wall on each side.
    for (const way of boxes ? [-1, 1] : []) {
      const end = way * (half + FLANGE / unit);
      const tip = placePoint(pose, [-thickness / 2, end, 0]);
      const isWall =
        boxes!.some((box) => insetIn(box, tip) > 0) &&
        doors.every((other) => other === door || distanceToDoor(tip, other) > FLANGE / unit);
      if (isWall)
        blocks.box(
          [-0.9 * thickness, Math.min(way * half, end), 0],
          [-0.1 * thickness, Math.max(way * half, end), 0.99 * height],
          pose,
        );
    }
    return blocks.mesh();
  }
  const ends = at.map((middle, axis) => {
    if (Math.abs(facing[axis]) > 0.5)
      return [middle, middle - Math.sign(facing[axis]) * thickness].sort((a, b) => a - b);
    if (view === 'side' && axis === 1 && bounds) return [bounds.min[1], middle];
    return [middle - half, middle + half];
  });
  blocks.box(ends.map(([low]) => low) as Vec, ends.map(([, high]) => high) as Vec);
  return blocks.mesh();
}

/** In the piece's own space. */
export const slabsOf = memoByStem((plan: Plan) =>
  memo((shape: Shape) => memo((door: Door) => slabOf(plan, shape, door))),
);
