// Reading the land of a terrain level. Points off the map read as the nearest point on it.
import { angleOf, clamp, hypot, log, tanDegrees } from '../core/maths.ts';
import { fractalAt } from '../core/noise.ts';
import type { RegionKind, Regions, Terrain } from '../layouts/terrain/rules.ts';
import type { Patches, SiteRule, TerrainRules } from '../layouts/terrain/schema.ts';
import type { Plan } from './plan.ts';

/** The steepest ground that can be walked, in degrees. */
export const walkableSlope = (plan: Plan) => plan.player?.slope ?? 45;

export const startRuleOf = ({ sites }: TerrainRules): SiteRule | undefined =>
  sites.find((rule) => rule.start) ?? sites[0];

/** Blends the four values around a place in a grid, given in columns and rows. */
export function sampleGrid(values: ArrayLike<number>, columns: number, rows: number, x: number, y: number): number {
  const left = clamp(Math.floor(x), 0, columns - 2);
  const top = clamp(Math.floor(y), 0, rows - 2);
  const u = clamp(x - left, 0, 1);
  const i = top * columns + left;
  const upper = values[i] + (values[i + 1] - values[i]) * u;
  const lower = values[i + columns] + (values[i + columns + 1] - values[i + columns]) * u;
  return upper + (lower - upper) * clamp(y - top, 0, 1);
}

export function groundHeight({ heights, columns, rows, spacing, min, max }: Terrain, x: number, y: number): number {
  return min + (sampleGrid(heights, columns, rows, x / spacing, y / spacing) / 65535) * (max - min);
}

/** The rise of the steepest way up for one cell of run, over a sample's width around the point. */
export function groundGrade({ heights, columns, rows, spacing, min, max }: Terrain, x: number, y: number): number {
  const u = clamp(x / spacing, 0.5, columns - 1.5);
  const v = clamp(y / spacing, 0.5, rows - 1.5);
  const east = sampleGrid(heights, columns, rows, u + 0.5, v) - sampleGrid(heights, columns, rows, u - 0.5, v);
  const south = sampleGrid(heights, columns, rows, u, v + 0.5) - sampleGrid(heights, columns, rows, u, v - 0.5);
  return (hypot(east, south) * (max - min)) / 65535 / spacing;
}

/** In degrees. */
export const groundSlope = (terrain: Terrain, x: number, y: number) => angleOf(1, groundGrade(terrain, x, y));

export function regionIndex({ cells, columns, rows, spacing }: Regions, x: number, y: number): number {
  return cells[clamp(Math.round(y / spacing), 0, rows - 1) * columns + clamp(Math.round(x / spacing), 0, columns - 1)];
}

export const regionKind = (regions: Regions, x: number, y: number): RegionKind =>
  regions.kinds[regionIndex(regions, x, y)];

/** Degrees as rise over run. A wall is steeper than any number. */
export const gradeOf = (degrees: number) => (degrees >= 90 ? Infinity : tanDegrees(degrees));

/** The level of their noise above which patches lie. The noise is spread much as a logistic curve is. */
export const patchThreshold = (share: number) => 0.195 * log((1 - share) / share);

export const patchNoise = (seed: number, size: number, x: number, y: number) => fractalAt(seed, x / size, y / size, 2);

/** Patches as a field that is above 0 inside them, and falls by about 1 from their middle to well outside. */
export function patchField(seed: number, { size, share }: Patches): (x: number, y: number) => number {
  if (share <= 0 || share >= 1) return () => (share ? 1 : -1);
  const threshold = patchThreshold(share);
  return (x, y) => patchNoise(seed, size, x, y) - threshold;
}
