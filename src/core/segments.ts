import type { Coordinates } from './geometry.ts';
import { clamp } from './maths.ts';

/** All points on the page within `radius` of a segment. A disc if both ends are one. */
export interface Capsule {
  from: Coordinates;
  to: Coordinates;
  radius: number;
}

/** How far along a segment its nearest point to (x, y) is, from 0 to 1. */
function shareAlong(x: number, y: number, from: Coordinates, to: Coordinates): number {
  const dx = to[0] - from[0];
  const dy = to[1] - from[1];
  return clamp(((x - from[0]) * dx + (y - from[1]) * dy) / (dx * dx + dy * dy || 1), 0, 1);
}

export function distanceToSegment(x: number, y: number, from: Coordinates, to: Coordinates): number {
  const share = shareAlong(x, y, from, to);
  const dx = from[0] + (to[0] - from[0]) * share - x;
  const dy = from[1] + (to[1] - from[1]) * share - y;
  return Math.sqrt(dx * dx + dy * dy);
}

export const capsulesAlong = (points: readonly Coordinates[], radius: number): Capsule[] =>
  points.slice(1).map((to, i) => ({ from: points[i], to, radius }));

/** Capsules, sorted into squares over 0..size, for asking about many points. */
export class CapsuleIndex {
  private readonly side: number;
  private readonly columns: number;
  private readonly rows: number;
  private readonly squares: (Capsule[] | undefined)[];

  constructor(size: Coordinates, capsules: Capsule[]) {
    const side = (this.side = Math.max(size[0], size[1]) / 128);
    this.columns = Math.floor(size[0] / side) + 1;
    this.rows = Math.floor(size[1] / side) + 1;
    this.squares = new Array(this.columns * this.rows).fill(undefined);
    for (const capsule of capsules) {
      const { from, to, radius } = capsule;
      const [left, top] = [0, 1].map((axis) =>
        Math.max(0, Math.floor((Math.min(from[axis], to[axis]) - radius) / side)),
      );
      const right = Math.min(this.columns - 1, (Math.max(from[0], to[0]) + radius) / side);
      const bottom = Math.min(this.rows - 1, (Math.max(from[1], to[1]) + radius) / side);
      for (let row = top; row <= bottom; row++) {
        for (let column = left; column <= right; column++) {
          if (distanceToSegment((column + 0.5) * side, (row + 0.5) * side, from, to) < radius + side * 0.71)
            (this.squares[row * this.columns + column] ??= []).push(capsule);
        }
      }
    }
  }

  /** How far a point lies inside the capsule that holds it most deeply; 0 if none does. */
  depthAt(x: number, y: number): number {
    const column = clamp(Math.floor(x / this.side), 0, this.columns - 1);
    const near = this.squares[clamp(Math.floor(y / this.side), 0, this.rows - 1) * this.columns + column];
    let depth = 0;
    if (near)
      for (const { from, to, radius } of near) depth = Math.max(depth, radius - distanceToSegment(x, y, from, to));
    return depth;
  }
}
