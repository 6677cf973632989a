// The walls of a module that stands inside another piece, where it is walked round as well as through.
import { placePoint, SIDES, tidyVec, TOLERANCE, turnVector, unplacePoint, type Vec } from '../core/geometry.ts';
import { memo } from '../core/memo.ts';
import type { Opening } from '../model/doorways.ts';
import { type Box, boxPose, type Shape } from '../model/shape.ts';

type Span = [from: number, to: number];

/** One upright side of a box. */
export interface BoxSide {
  box: Box;
  /** The middle of its foot. */
  at: Vec;
  facing: Vec;
  along: Vec;
  length: number;
}

const halvesOf = ({ min, max }: Box) => [0, 1].map((axis) => (max[axis] - min[axis]) / 2);

export const sidesOfBox = (box: Box): BoxSide[] =>
  SIDES.map(([dx, dy]) => {
    const [pose, [halfX, halfY]] = [boxPose(box), halvesOf(box)];
    const at = tidyVec(placePoint(pose, [dx * halfX, dy * halfY]).with(2, box.min[2]));
    const [facing, along] = [turnVector(pose, [dx, dy]), turnVector(pose, [-dy, dx])];
    return { box, at, facing, along, length: 2 * (dx ? halfY : halfX) };
  });

const dot = (a: Vec, b: Vec) => a[0] * b[0] + a[1] * b[1];
const pointOn = ({ at, facing, along }: BoxSide, way: number, out = 0) =>
  at.map((value, axis) => value + along[axis] * way + facing[axis] * out) as Vec;

/** The stretch of a side that opens into another box of the piece. */
function spanInto(side: BoxSide, other: Box): Span {
  const span: Span = [-Infinity, Infinity];
  if (other.min[2] > side.box.min[2] + TOLERANCE || other.max[2] <= side.box.min[2]) return [0, 0];
  const [from, to] = [0, 1].map((way) => unplacePoint(boxPose(other), pointOn(side, way, 2 * TOLERANCE)));
  for (const [axis, half] of halvesOf(other).entries()) {
    const step = to[axis] - from[axis];
    if (Math.abs(step) < TOLERANCE) {
      if (Math.abs(from[axis]) > half) return [0, 0];
      continue;
    }
    const ends = [-half, half].map((end) => (end - from[axis]) / step);
    [span[0], span[1]] = [Math.max(span[0], Math.min(...ends)), Math.min(span[1], Math.max(...ends))];
  }
  return span;
}

/** A door leads through the nearest side that looks its way, and need not lie on it. */
function sideOfDoor(sides: BoxSide[], { at, facing }: Opening): { side: BoxSide; way: number } | undefined {
  const found = sides.flatMap((side) => {
    const offset = at.map((value, axis) => value - side.at[axis]) as Vec;
    const way = dot(offset, side.along);
    const away = Math.abs(dot(offset, side.facing)) + Math.max(0, Math.abs(way) - side.length / 2);
    return dot(facing, side.facing) > 0.5 && at[2] < side.box.max[2] ? { side, way, away } : [];
  });
  return found.sort((a, b) => a.away - b.away)[0];
}

/** Boxes of no thickness round the boxes of a shape, but for its doors in use. None unless doors join its level. */
export const wallsOf = memo(({ boxes = [], room }: Shape): Box[] => {
  const sides = room?.open ? boxes.flatMap(sidesOfBox) : [];
  const doors = room?.open?.map((door) => ({ ...sideOfDoor(sides, door), half: door.width / 2 })) ?? [];
  return sides.flatMap((side) => {
    const { box, length } = side;
    const gaps = [
      ...boxes.flatMap((other): Span[] => (other === box ? [] : [spanInto(side, other)])),
      ...doors.flatMap(({ way, half, ...door }): Span[] => (door.side === side ? [[way! - half, way! + half]] : [])),
    ].filter(([from, to]) => to > from);
    const walls: Box[] = [];
    let from = -length / 2;
    for (const [start, end] of [...gaps.sort((a, b) => a[0] - b[0]), [length / 2, Infinity]]) {
      const to = Math.min(start, length / 2);
      if (to > from + TOLERANCE) {
        const [x, y] = pointOn(side, (from + to) / 2);
        const [halfX, halfY] = sides.indexOf(side) % 2 ? [(to - from) / 2, 0] : [0, (to - from) / 2];
        walls.push({ ...box, min: [x - halfX, y - halfY, box.min[2]], max: [x + halfX, y + halfY, box.max[2]] });
      }
      from = Math.max(from, end);
    }
    return walls;
  });
});
