import { clamp, cosDegrees, hypot, modulo, sinDegrees, tidy } from './maths.ts';

export type Vec = [x: number, y: number, z: number];
export type Point = [x: number, y: number];
export type Polygon = Point[];

/** Where a piece stands. Its points map to the level by `at + turn(mirror(point))`. */
export interface Pose {
  at: Vec;
  /** Degrees clockwise on the page, from 0 up to 360. */
  turn: number;
  /** Negates x. */
  mirror: boolean;
}

export const NO_POSE: Pose = { at: [0, 0, 0], turn: 0, mirror: false };
export const movedTo = (at: Vec): Pose => ({ ...NO_POSE, at });

export interface Bounds {
  min: Vec;
  max: Vec;
}

/** Off the cell grid, points this close are one point. */
export const TOLERANCE = 0.001;

/** Steps to the cells beside a cell, in the order of quarter turns: east, south, west, north. */
// prettier-ignore
export const SIDES: readonly Point[] = [[1, 0], [0, 1], [-1, 0], [0, -1]];

export const rectangle = (left: number, top: number, right: number, bottom: number): Polygon => [
  [left, top],
  [right, top],
  [right, bottom],
  [left, bottom],
];

export type Coordinates = readonly number[];

export const distance = (a: Coordinates, b: Coordinates) => hypot(a[0] - b[0], a[1] - b[1], (a[2] ?? 0) - (b[2] ?? 0));
export const samePoint = (a: Coordinates, b: Coordinates) => distance(a, b) <= TOLERANCE;
export const reversed = ([x, y, z]: Vec): Vec => [0 - x, 0 - y, 0 - z];
export const tidyVec = ([x, y, z = 0]: Coordinates): Vec => [tidy(x), tidy(y), tidy(z)];

export function unitVector([x, y, z]: Vec): Vec {
  const scale = 1 / (hypot(x, y, z) || 1);
  return [x * scale, y * scale, z * scale];
}
export const crossProduct = ([ax, ay, az]: Coordinates, [bx, by, bz]: Coordinates): Vec => [
  ay * bz - az * by,
  az * bx - ax * bz,
  ax * by - ay * bx,
];

// The next few are in every hot loop. They index their points, since taking a list apart is slow until it is compiled.

/** Maps a direction: mirrored and turned, but not moved. */
export function turnVector({ turn, mirror }: Omit<Pose, 'at'>, direction: Coordinates): Vec {
  const x = mirror ? 0 - direction[0] : direction[0];
  const y = direction[1];
  const z = direction[2] ?? 0;
  if (turn === 0) return [x, y, z];
  const cos = cosDegrees(turn);
  const sin = sinDegrees(turn);
  return [x * cos - y * sin + 0, x * sin + y * cos + 0, z];
}

/** Maps a point of a piece to the level. */
export function placePoint(pose: Pose, point: Coordinates): Vec {
  const turned = turnVector(pose, point);
  return [turned[0] + pose.at[0], turned[1] + pose.at[1], turned[2] + pose.at[2]];
}

/** The point that lies at a turned offset from another on the page. */
export function turnedFrom(at: Coordinates, turn: number, offset: Coordinates): Point {
  const [x, y] = turnVector({ turn, mirror: false }, offset);
  return [at[0] + x, at[1] + y];
}

/** Maps a point of the level back into a piece. */
export function unplacePoint({ at, turn, mirror }: Pose, point: Coordinates): Vec {
  const back = turnVector({ turn: 0 - turn, mirror: false }, [point[0] - at[0], point[1] - at[1]]);
  return [mirror ? 0 - back[0] : back[0], back[1], (point[2] ?? 0) - at[2]];
}

export const unplaceVector = (pose: Pose, direction: Coordinates) =>
  unplacePoint({ ...pose, at: [0, 0, 0] }, direction);

/** The pose in the level of something that has the pose `inner` within a piece at `outer`. */
export function nestPose(outer: Pose, inner: Pose): Pose {
  return {
    at: tidyVec(placePoint(outer, inner.at)),
    turn: tidy(modulo(outer.turn + (outer.mirror ? -inner.turn : inner.turn), 360)),
    mirror: outer.mirror !== inner.mirror,
  };
}

export function boundsAround(points: Iterable<Coordinates>): Bounds {
  const min: Vec = [Infinity, Infinity, Infinity];
  const max: Vec = [-Infinity, -Infinity, -Infinity];
  for (const point of points) {
    for (let axis = 0; axis < 3; axis++) {
      min[axis] = Math.min(min[axis], point[axis] ?? 0);
      max[axis] = Math.max(max[axis], point[axis] ?? 0);
    }
  }
  return { min, max };
}

/** The first of the points that are nearest to another. */
export function nearest(points: readonly Vec[], to: Vec): Vec | undefined {
  let best: Vec | undefined;
  for (let i = 0, least = Infinity; i < points.length; i++) {
    const point = points[i];
    const gap = hypot(point[0] - to[0], point[1] - to[1], point[2] - to[2]);
    if (gap >= least) continue;
    best = point;
    least = gap;
  }
  return best;
}

export const nearestIn = ({ min, max }: Bounds, point: Vec) =>
  point.map((value, axis) => clamp(value, min[axis], max[axis])) as Vec;

export function inPolygon(x: number, y: number, polygon: readonly Coordinates[]): boolean {
  let inside = false;
  for (let i = 0, last = polygon.length - 1; i < polygon.length; last = i++) {
    const a = polygon[i];
    const b = polygon[last];
    if (a[1] > y !== b[1] > y && x < a[0] + ((y - a[1]) / (b[1] - a[1])) * (b[0] - a[0])) inside = !inside;
  }
  return inside;
}

/** Positive for a polygon that runs clockwise on the page. */
export function signedArea(polygon: Polygon): number {
  let twice = 0;
  for (let i = 0, last = polygon.length - 1; i < polygon.length; last = i++)
    twice += polygon[last][0] * polygon[i][1] - polygon[i][0] * polygon[last][1];
  return twice / 2;
}
