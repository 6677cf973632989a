// A side is an index into `SIDES`. The one opposite is `side ^ 2`, and it lies on the axis `side & 1`.
import { SIDES, TOLERANCE } from './geometry.ts';

export const SIDE_INDEXES = [0, 1, 2, 3];

/** The side that a unit vector faces, or -1. */
export const sideFacing = ([x, y]: readonly number[]) =>
  SIDES.findIndex(([dx, dy]) => Math.abs(dx - x) <= TOLERANCE && Math.abs(dy - y) <= TOLERANCE);
