// A corridor is the path of a square as wide as it is. The square starts just inside one door, and ends inside the other:
//
//     ######          `a` and `b` are the ends and `c` the corners, each given by the square's top left.
//     ...a.c#         The floor is what the square sweeps outside the rooms.
//     ####.######     Where two doors meet, the path is as long as the square is wide, and there is no floor.
//        #c..b...     Where they meet in a wall that the rooms share, it is one point.
import { type CellBox, collide, DUG, gapsFor } from './boxes.ts';

/** The x and y of each end and corner in turn. */
export type CorridorPath = number[];

/** By side, as in `SIDES`. */
export const STEP_X = [1, 0, -1, 0];
export const STEP_Y = [0, 1, 0, -1];

export const legsOf = (path: CorridorPath) => path.length / 2 - 1;
export const bendsOf = (path: CorridorPath) => Math.max(0, path.length / 2 - 2);

export const legLength = (path: CorridorPath, leg: number) =>
  Math.abs(path[2 * leg + 2] - path[2 * leg]) + Math.abs(path[2 * leg + 3] - path[2 * leg + 1]);

export function sideOfLeg(path: CorridorPath, leg: number): number {
  const dx = path[2 * leg + 2] - path[2 * leg];
  return dx ? (dx > 0 ? 0 : 2) : path[2 * leg + 3] > path[2 * leg + 1] ? 1 : 3;
}

/** Along its middle, from door to door. */
export function pathLength(path: CorridorPath, width: number): number {
  let length = -width;
  for (let leg = 0; leg < legsOf(path); leg++) length += legLength(path, leg);
  return Math.max(0, length);
}

export const pathBack = (path: CorridorPath): CorridorPath =>
  path.map((_, index) => path[path.length - 1 - (index ^ 1)]);

/** Adds a point, unless it is no corner. */
export function extend(path: CorridorPath, x: number, y: number): void {
  const end = path.length;
  if (x === path[end - 2] && y === path[end - 1]) return;
  const goesOn =
    end > 2 && ((x === path[end - 2] && x === path[end - 4]) || (y === path[end - 1] && y === path[end - 3]));
  path[goesOn ? end - 2 : end] = x;
  path[goesOn ? end - 1 : end + 1] = y;
}

function cut(box: CellBox, side: number, cells: number): void {
  if (side === 0) box.right -= cells;
  else if (side === 1) box.bottom -= cells;
  else if (side === 2) box.left += cells;
  else box.top += cells;
}

/** A box for each leg; none if the doors meet. */
export function sweptBy(path: CorridorPath, width: number): CellBox[] {
  const boxes: CellBox[] = [];
  const legs = legsOf(path);
  if (legs === 0 || (legs === 1 && legLength(path, 0) <= width)) return boxes;
  for (let at = 0; at < 2 * legs; at += 2) {
    const left = Math.min(path[at], path[at + 2]);
    const top = Math.min(path[at + 1], path[at + 3]);
    const right = Math.max(path[at], path[at + 2]) + width;
    boxes.push({ kind: DUG, left, top, right, bottom: Math.max(path[at + 1], path[at + 3]) + width });
  }
  cut(boxes[0], sideOfLeg(path, 0) ^ 2, width);
  cut(boxes[legs - 1], sideOfLeg(path, legs - 1), width);
  return boxes;
}

/** The first leg after this one by which the path has turned back on itself. Those before it may touch this one. */
export function turnsBackAt(path: CorridorPath, leg: number): number {
  let sides = 0;
  for (; leg < legsOf(path) && !(sides & (1 << (sideOfLeg(path, leg) ^ 2))); leg++) sides |= 1 << sideOfLeg(path, leg);
  return leg;
}

const GAPS = gapsFor(0);

export function touchesItself(path: CorridorPath, floor: CellBox[]): boolean {
  for (let leg = 0; leg < floor.length - 2; leg++)
    for (let other = turnsBackAt(path, leg); other < floor.length; other++)
      if (collide(GAPS, floor[leg], floor[other], 0, 0)) return true;
  return false;
}
