// glTF's space is right-handed, with +Y up, and in metres. A level's is left-handed, and in cells.
import type { GLTF } from '@gltf-transform/core';
import { crossProduct, type Pose, tidyVec, type Vec } from '../../core/geometry.ts';
import { cosDegrees, hypot, sinDegrees } from '../../core/maths.ts';
import type { View } from '../../model/directions.ts';

export interface Space {
  view: View;
  unit: number;
}

export type Transform = Pick<GLTF.INode, 'translation' | 'rotation' | 'scale' | 'matrix'>;
export type Quaternion = [x: number, y: number, z: number, w: number];
/** 4×4, column by column. */
export type Matrix = readonly number[];

export const IDENTITY: Matrix = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

export const scaled = ([x, y, z]: readonly number[], factor: number): Vec => [x * factor, y * factor, z * factor];

/** Takes a direction from a level to glTF. It is its own inverse. */
export const swapAxes = (view: View, [x, y, z]: readonly number[]): Vec => (view === 'top' ? [x, z, y] : [x, 0 - y, z]);

export const toMetres = ({ view, unit }: Space, point: Vec) => tidyVec(scaled(swapAxes(view, point), unit));
export const toCells = ({ view, unit }: Space, point: Vec) => scaled(swapAxes(view, point), 1 / unit);

export function rotationAbout(axis: Vec, degrees: number): Quaternion {
  return [...scaled(axis, sinDegrees(degrees / 2)), cosDegrees(degrees / 2)];
}

export const rotationOfTurn = (view: View, turn: number) =>
  rotationAbout(view === 'top' ? [0, 1, 0] : [0, 0, 1], -turn);

/** The shortest rotation from one unit vector to another. Opposite ones are half a turn apart about `otherwise`. */
export function rotationBetween(from: Vec, to: Vec, otherwise: Vec): Quaternion {
  const w = 1 + from[0] * to[0] + from[1] * to[1] + from[2] * to[2];
  if (w < 1e-6) return [...otherwise, 0];
  const axis = crossProduct(from, to);
  const length = hypot(hypot(...axis), w);
  return [...scaled(axis, 1 / length), w / length];
}

/** `inner` first, then `outer`. */
export const bothRotations = ([ax, ay, az, aw]: Quaternion, [bx, by, bz, bw]: Quaternion): Quaternion => [
  aw * bx + ax * bw + ay * bz - az * by,
  aw * by + ay * bw + az * bx - ax * bz,
  aw * bz + az * bw + ax * by - ay * bx,
  aw * bw - ax * bx - ay * by - az * bz,
];

/** Leaves out what is glTF's default. */
export function transformOf(space: Space, { at, turn, mirror }: Pose, scale = 1): Transform {
  const transform: Transform = {};
  if (at[0] || at[1] || at[2]) transform.translation = toMetres(space, at);
  if (turn) transform.rotation = rotationOfTurn(space.view, turn);
  if (mirror || scale !== 1) transform.scale = [mirror ? -scale : scale, scale, scale];
  return transform;
}

export function matrixOfTransform(transform: Transform): Matrix {
  const { matrix, translation = [0, 0, 0], rotation: [x, y, z, w] = [0, 0, 0, 1], scale = [1, 1, 1] } = transform;
  if (matrix) return matrix;
  // Dividing by the square of the length makes up for a quaternion that was saved with few digits.
  const k = 2 / (x * x + y * y + z * z + w * w || 1);
  const columns = [
    [1 - k * (y * y + z * z), k * (x * y + z * w), k * (x * z - y * w)],
    [k * (x * y - z * w), 1 - k * (x * x + z * z), k * (y * z + x * w)],
    [k * (x * z + y * w), k * (y * z - x * w), 1 - k * (x * x + y * y)],
  ];
  return [...columns.flatMap((column, axis) => [...scaled(column, scale[axis]), 0]), ...translation, 1];
}

/** What undoes a transform that has no `matrix`, and scales evenly but for a mirror along x. */
export function inverseOf({
  translation = [0, 0, 0],
  rotation: [x, y, z, w] = [0, 0, 0, 1],
  scale = [1, 1, 1],
}: Transform): Transform {
  // Seen through the mirror, turns about y and z already run the other way.
  const back = -Math.sign(scale[0]);
  const linear = { rotation: [-x, back * y, back * z, w], scale: scale.map((each) => 1 / each) };
  const moved = multiply(matrixOfTransform(linear), matrixOfTransform({ translation: scaled(translation, -1) }));
  return { ...linear, translation: tidyVec(columnOf(moved, 3)) };
}

export function multiply(outer: Matrix, inner: Matrix): Matrix {
  return IDENTITY.map((_, i) => {
    const [row, column] = [i & 3, i & 12];
    return (
      outer[row] * inner[column] +
      outer[row + 4] * inner[column + 1] +
      outer[row + 8] * inner[column + 2] +
      outer[row + 12] * inner[column + 3]
    );
  });
}

/** Columns 0 to 2 are a node's axes, and 3 is its position. */
export const columnOf = (matrix: Matrix, column: number) => matrix.slice(column * 4, column * 4 + 3) as Vec;
