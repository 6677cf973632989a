import { placePoint, type Pose, turnVector, type Vec } from '../../core/geometry.ts';
import { own } from '../../core/memo.ts';
import type { Shape } from '../../model/shape.ts';

export const maskModuleKeys = { prefabs: ['prefabs'] };

/**
 * Painted cells by name, each as runs within the rows of the shape: x, y, length, repeated. The recipe gives a name
 * its meaning: a ground zone, a material, a prefab, or an area for resources.
 */
export type Masks = Record<string, number[]>;

export interface MaskLevelKeys {
  /** How each scene lies under the world. Its props are in `scatter`. */
  prefabs?: { mask: string; scene: string; at: Vec; turn: number }[];
}

/** Cells that a mask may be painted on: one byte each, row by row. */
export interface Canvas {
  width: number;
  height: number;
  cells: Uint8Array;
}

/** A mask in the form that a shape keeps it. */
export function encodeMask(width: number, height: number, painted: (x: number, y: number) => boolean): number[] {
  const runs: number[] = [];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const first = x;
      while (x < width && painted(x, y)) x++;
      if (x > first) runs.push(first, y, x - first);
    }
  }
  return runs;
}

/** `frame` holds x and y of the first cell's middle, of a step across, and of a step down. */
function paintRuns({ width, height, cells }: Canvas, runs: number[], frame: Float64Array, value: number): void {
  for (let i = 0; i < runs.length; i += 3) {
    let x = frame[0] + frame[2] * runs[i] + frame[4] * runs[i + 1];
    let y = frame[1] + frame[3] * runs[i] + frame[5] * runs[i + 1];
    for (let left = runs[i + 2]; left > 0; left--, x += frame[2], y += frame[3]) {
      if (x >= 0 && y >= 0 && x < width && y < height) cells[(y | 0) * width + (x | 0)] = value;
    }
  }
}

/** Writes `value` into each cell that a placed shape's mask covers. */
export function paintMask(canvas: Canvas, shape: Shape, name: string, pose: Pose, value: number): void {
  const runs = own(shape.masks, name);
  if (!runs) return;
  const across = turnVector(pose, [1, 0]);
  const down = turnVector(pose, [0, 1]);
  const first = placePoint(pose, [0.5, 0.5]);
  paintRuns(canvas, runs, Float64Array.of(first[0], first[1], across[0], across[1], down[0], down[1]), value);
}

/** One mask of a shape as drawn, a byte a cell. */
export function maskOf(shape: Shape, name: string): Uint8Array {
  const [width, height] = shape.size.map(Math.ceil);
  const cells = new Uint8Array(width * height);
  paintMask({ width, height, cells }, shape, name, { at: [0, 0, 0], turn: 0, mirror: false }, 1);
  return cells;
}
