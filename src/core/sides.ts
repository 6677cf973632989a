// A side is an index into `SIDES`. The one opposite is `side ^ 2`, and it lies on the axis `side & 1`.
import { TOLERANCE } from './geometry.ts';

export const SIDE_INDEXES = [0, 1, 2, 3];

/** The side that a unit vector faces, or -1. */
export function sideFacing(facing: readonly number[]): number {
  const axis = Math.abs(facing[0]) <= TOLERANCE ? 1 : 0;
  const isAlong = Math.abs(facing[1 - axis]) <= TOLERANCE && Math.abs(Math.abs(facing[axis]) - 1) <= TOLERANCE;
  return isAlong ? axis + (facing[axis] < 0 ? 2 : 0) : -1;
}
