// A small modeller. Points are [east, south, up], in metres.
import { PAINTS } from './paints.mjs';

export const plus = (a, b, share = 1) => [0, 1, 2].map((axis) => (a[axis] ?? 0) + (b[axis] ?? 0) * share);
export const minus = (a, b) => plus(a, b, -1);
export const unit = (vector) => vector.map((value) => value / Math.hypot(...vector));
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const cross = ([ax, ay, az], [bx, by, bz]) => [ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx];
const middle = (points) => points.reduce((total, point) => plus(total, point, 1 / points.length), [0, 0, 0]);

export function turned([x, y, z = 0], degrees) {
  const [cos, sin] = [Math.cos, Math.sin].map((of) => of((degrees * Math.PI) / 180));
  return [x * cos - y * sin, x * sin + y * cos, z];
}

export class Solid {
  /** For each paint, its faces. */
  faces = new Map();

  /** A convex face, seen from the side that `toward` points to. */
  face(paint, corners, toward, uvs) {
    const normal = unit(cross(minus(corners[1], corners[0]), minus(corners.at(-1), corners[0])));
    const flipped = dot(normal, toward) < 0;
    const flat = normal.map(Math.abs).indexOf(Math.max(...normal.map(Math.abs)));
    uvs ??= corners.map((corner) => corner.toSpliced(flat, 1).map((value) => value / (PAINTS[paint].span ?? 1)));
    if (!this.faces.has(paint)) this.faces.set(paint, []);
    this.faces.get(paint).push({ corners, uvs, flipped, normal: plus([], normal, flipped ? -1 : 1) });
    return this;
  }

  /** The convex solid between two rings of points. */
  loft(paint, from, to) {
    const centre = middle([...from, ...to]);
    const sides = from.map((point, i) => [point, from.at(i - 1), to.at(i - 1), to[i]]);
    for (const corners of [from, to, ...sides]) this.face(paint, corners, minus(middle(corners), centre));
    return this;
  }

  box(paint, [x0, y0, z0], [x1, y1, z1]) {
    const ring = (z) => [[x0, y0, z], [x1, y0, z], [x1, y1, z], [x0, y1, z]]; // prettier-ignore
    return this.loft(paint, ring(z0), ring(z1));
  }

  /** A box by the middle of its base, and its size. */
  block(paint, [x, y, z], [width, depth, height]) {
    return this.box(paint, [x - width / 2, y - depth / 2, z], [x + width / 2, y + depth / 2, z + height]);
  }

  pipe(paint, from, to, radius, { sides = 8, endRadius = radius } = {}) {
    const along = unit(minus(to, from));
    const across = unit(cross(along, Math.abs(along[2]) > 0.9 ? [1, 0, 0] : [0, 0, 1]));
    const ring = (centre, reach) =>
      Array.from({ length: sides }, (_, i) => {
        const [u, v] = turned([reach, 0], ((i + 0.5) * 360) / sides);
        return plus(plus(centre, across, u), cross(along, across), v);
      });
    return this.loft(paint, ring(from, radius), ring(to, endRadius));
  }

  drum(paint, [x, y, z], radius, height, options) {
    return this.pipe(paint, [x, y, z], [x, y, z + height], radius, options);
  }
}

/** A solid made by a function. */
export function solid(make) {
  const made = new Solid();
  make(made);
  return made;
}
