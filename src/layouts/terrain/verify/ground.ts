import type { Coordinates } from '../../../core/geometry.ts';
import { GridFlood } from '../../../core/grid/flood.ts';
import { clamp } from '../../../core/maths.ts';
import { gradeOf, walkableSlope } from '../../../model/land.ts';
import type { Level } from '../../../model/level.ts';
import type { Plan } from '../../../model/plan.ts';
import type { Terrain } from '../rules.ts';

/** Places in a terrain level are rounded, by less than this. */
export const LAND_SLACK = 0.011;

export const spotText = ([x, y]: Coordinates) => `${Math.round(x)}, ${Math.round(y)}`;

export const isOnMap = ({ size }: Level, [x, y]: Coordinates, margin = 0) =>
  Math.min(x, y, size[0] - x, size[1] - y) >= margin - LAND_SLACK;

/** Whether a point can be walked to from another, by steps between dry samples side by side. */
export function walkedFrom(plan: Plan, terrain: Terrain, from: Coordinates): (to: Coordinates) => boolean {
  const { heights, columns, rows, spacing, min, max, water = -Infinity } = terrain;
  const perCell = 65535 / (max - min);
  const [rise, shore] = [gradeOf(walkableSlope(plan)) * spacing * perCell, (water - min) * perCell];
  const sampleAt = ([x, y]: Coordinates) =>
    clamp(Math.round(y / spacing), 0, rows - 1) * columns + clamp(Math.round(x / spacing), 0, columns - 1);
  const flood = new GridFlood(columns, rows);
  flood.from(
    [sampleAt(from)],
    (next, here) => heights[next] >= shore && Math.abs(heights[next] - heights[here]) <= rise,
  );
  const { reached } = flood;
  return (to) => reached[sampleAt(to)] === 1;
}
