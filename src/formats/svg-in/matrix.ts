import type { Point } from '../../core/geometry.ts';
import { cosDegrees, sinDegrees, tanDegrees } from '../../core/maths.ts';

/** As SVG writes it: `matrix(a b c d e f)`. */
export type Affine = readonly number[];

export const NO_AFFINE: Affine = [1, 0, 0, 1, 0, 0];

export const applyMatrix = ([a, b, c, d, e, f]: Affine, [x, y]: Point): Point => [a * x + c * y + e, b * x + d * y + f];

/** `inner`, then `outer`. */
export function composeAffine(outer: Affine, [a, b, c, d, e, f]: Affine): Affine {
  const linear = [...outer.slice(0, 4), 0, 0];
  return [...applyMatrix(linear, [a, b]), ...applyMatrix(linear, [c, d]), ...applyMatrix(outer, [e, f])];
}

export const numbersIn = (text = '') => (text.match(/[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?/gi) ?? []).map(Number);

export const translation = (x: number, y = 0): Affine => [1, 0, 0, 1, x, y];

function rotation(degrees: number, x = 0, y = 0): Affine {
  const [cos, sin] = [cosDegrees(degrees), sinDegrees(degrees)];
  return composeAffine([cos, sin, -sin, cos, x, y], translation(-x, -y));
}

/** By the name of a transform and how many numbers it is given. */
const TRANSFORMS = new Map<string, (...values: number[]) => Affine>([
  ['matrix 6', (...values) => values],
  ['translate 1', translation],
  ['translate 2', translation],
  ['scale 1', (by) => [by, 0, 0, by, 0, 0]],
  ['scale 2', (x, y) => [x, 0, 0, y, 0, 0]],
  ['rotate 1', rotation],
  ['rotate 3', rotation],
  ['skewX 1', (degrees) => [1, 0, tanDegrees(degrees), 1, 0, 0]],
  ['skewY 1', (degrees) => [1, tanDegrees(degrees), 0, 1, 0, 0]],
]);

/** Reads a `transform` attribute. Undefined if it is not one. */
export function parseTransform(text = ''): Affine | undefined {
  const steps = text.trim() === 'none' ? [''] : text.split(')');
  let matrix = NO_AFFINE;
  if (steps.pop()!.trim()) return;
  for (const step of steps) {
    const [name, inner] = step.split('(');
    const values = numbersIn(inner);
    const make = TRANSFORMS.get(`${name.replace(',', '').trim()} ${values.length}`);
    if (!make) return;
    matrix = composeAffine(matrix, make(...values));
  }
  return matrix;
}
