// SVG path data as straight lines. The path library only parses: its own arcs and transforms use inexact maths.
import svgpath from 'svgpath';
import { distance, type Point } from '../../core/geometry.ts';
import { angleOf, clamp, cosDegrees, hypot, lerp, modulo, sinDegrees } from '../../core/maths.ts';
import { applyMatrix, NO_AFFINE, type Affine } from './matrix.ts';

/** In the rock of one piece. Joining outlines that cross can take the square of this many steps. */
export const MOST_ROCK_POINTS = 20_000;

/** How far a line may stray from its curve, in cells. */
const STRAY = 0.02;
const MOST_STEPS = 256;

const stepsFor = (bend: number) => clamp(Math.ceil(Math.sqrt(bend / STRAY)), 1, MOST_STEPS);

/** The points of a Bézier curve after its first. */
function flattenCurve(controls: Point[]): Point[] {
  const degree = controls.length - 1;
  const bends = controls.slice(2).map(([x, y], i) => {
    const [before, middle] = [controls[i], controls[i + 1]];
    return hypot(before[0] - 2 * middle[0] + x, before[1] - 2 * middle[1] + y);
  });
  const steps = stepsFor((Math.max(...bends) * degree * (degree - 1)) / 8);
  const pointAt = (points: Point[], t: number): Point =>
    points.length === 1
      ? points[0]
      : pointAt(
          points.slice(1).map(([x, y], i) => [lerp(points[i][0], x, t), lerp(points[i][1], y, t)]),
          t,
        );
  return Array.from({ length: steps }, (_, i) =>
    i + 1 < steps ? pointAt(controls, (i + 1) / steps) : controls[degree],
  );
}

/** The points of an arc after its first, by the SVG specification's conversion from end points to a centre. */
function flattenArc(from: Point, [drawnRx, drawnRy, tilt, large, sweep, x, y]: number[], scale: number): Point[] {
  const to: Point = [x, y];
  if (!drawnRx || !drawnRy || distance(from, to) === 0) return [to];
  const [cos, sin] = [cosDegrees(tilt), sinDegrees(tilt)];
  const [dx, dy] = [(from[0] - x) / 2, (from[1] - y) / 2];
  // Half the chord, in the space where the ellipse is a unit circle. Radii that are too small grow to span it.
  const half = [(cos * dx + sin * dy) / Math.abs(drawnRx), (cos * dy - sin * dx) / Math.abs(drawnRy)];
  const grow = Math.max(1, hypot(half[0], half[1]));
  const [rx, ry, u, v] = [Math.abs(drawnRx) * grow, Math.abs(drawnRy) * grow, half[0] / grow, half[1] / grow];
  const aside = (large === sweep ? -1 : 1) * Math.sqrt(Math.max(0, 1 / (u * u + v * v) - 1));
  const [cu, cv] = [aside * v, -aside * u];
  const first = angleOf(u - cu, v - cv);
  const turn = modulo(angleOf(-u - cu, -v - cv) - first, 360) - (sweep ? 0 : 360);
  const radians = (turn * Math.PI) / 180;
  const steps = stepsFor((radians * radians * Math.max(rx, ry) * scale) / 8);
  return Array.from({ length: steps }, (_, i) => {
    const angle = first + (turn * (i + 1)) / steps;
    const [px, py] = [(cu + cosDegrees(angle)) * rx, (cv + sinDegrees(angle)) * ry];
    return i + 1 < steps ? [x + dx + cos * px - sin * py, y + dy + sin * px + cos * py] : to;
  });
}

/** One list of points for each subpath, mapped by `matrix` into cells; or what is wrong with the data. */
export function flattenPath(data: string, matrix: Affine = NO_AFFINE): Point[][] | string {
  const path = svgpath(data);
  if (path.err) return path.err.replace('SvgPath: ', '');
  const place = (point: Point) => applyMatrix(matrix, point);
  const scale = Math.max(hypot(matrix[0], matrix[1]), hypot(matrix[2], matrix[3]));
  const lines: Point[][] = [];
  let closed = false;
  path
    .abs()
    .unshort()
    .iterate(([command, ...values], _, x, y) => {
      if (command === 'M') lines.push([]);
      else if (closed) lines.push([place([x, y])]);
      closed = command === 'Z';
      const line = lines.at(-1)!;
      const numbers = values as number[];
      const points = numbers.flatMap((value, i): Point[] => (i % 2 ? [[numbers[i - 1], value]] : []));
      if (command === 'H') line.push(place([numbers[0], y]));
      else if (command === 'V') line.push(place([x, numbers[0]]));
      else if (command === 'A') line.push(...flattenArc([x, y], numbers, scale).map(place));
      else if (points.length > 1) line.push(...flattenCurve([[x, y] as Point, ...points].map(place)));
      else line.push(...points.map(place));
    });
  return lines.filter((line) => line.length > 1);
}
