import { refuseInput } from '../../core/diagnostics.ts';
import type { RegionKind, Terrain } from '../../layouts/terrain/rules.ts';
import { groundHeight, groundSlope, regionIndex } from '../../model/land.ts';
import type { Level } from '../../model/level.ts';

export function terrainOf({ terrain }: Level): Terrain {
  if (terrain) return terrain;
  refuseInput('no-terrain', 'this level has no terrain', 'only `kind: terrain` makes land');
}

/** A point is given as `x, y` or as `[x, y]`. One off the map reads as the nearest point on it. */
type Where = [x: number, y: number] | [point: readonly number[]];

const xOf = (where: Where) => (where.length === 1 ? where[0][0] : where[0]);
const yOf = (where: Where) => (where.length === 1 ? where[0][1] : where[1]);

/** The height of the ground, blended from the four samples around a point. */
export const heightAt = (level: Level, ...where: Where): number =>
  groundHeight(terrainOf(level), xOf(where), yOf(where));

/** The steepness of the ground, in degrees. */
export const slopeAt = (level: Level, ...where: Where): number => groundSlope(terrainOf(level), xOf(where), yOf(where));

export function regionAt(level: Level, ...where: Where): { index: number; kind: RegionKind } {
  terrainOf(level);
  const index = regionIndex(level.regions!, xOf(where), yOf(where));
  return { index, kind: level.regions!.kinds[index] };
}
