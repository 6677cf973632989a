// Cells that are left to chance. Those of a piece that come up are one more part of it, which has a map of its own.
import { boundsAround, nestPose, placePoint, type Pose } from '../../core/geometry.ts';
import type { Random } from '../../core/random.ts';
import { pieceOfMap } from '../../model/own-shape.ts';
import { GLYPHS, type MaybeCell, type Shape } from '../../model/shape.ts';
import { eachStamped, type PartFloor } from './floor.ts';

/** A piece of cells, and its pose in the outermost piece. */
export interface Nested {
  shape: Shape;
  within: Pose;
}

/** The cells as a map, and its pose in their piece. */
export function mapOf(cells: MaybeCell[]): { map: string[]; pose: Pose } {
  const { min, max } = boundsAround(cells.map(({ x, y }) => [x, y]));
  const rows = Array.from({ length: max[1] - min[1] + 1 }, () => new Array(max[0] - min[0] + 1).fill(GLYPHS.outside));
  for (const { x, y, glyph } of cells) rows[y - min[1]][x - min[0]] = glyph;
  return { map: rows.map((row) => row.join('')), pose: { at: min, turn: 0, mirror: false } };
}

/** Those of a piece's cells that come up, and that no later part lies on. */
export function rollCells({ shape, within }: Nested, later: Nested[], random: Random): MaybeCell[] {
  const covered = new Set<string>();
  for (const part of later) eachStamped(part.shape, part.within, (x, y) => covered.add(`${x},${y},0`));
  return shape.maybe!.filter(
    ({ x, y, chance }) =>
      random.chance(chance) && !covered.has(String(placePoint(within, [x + 0.5, y + 0.5]).map(Math.floor))),
  );
}

/** Adds to `kept` as many of the cells as cut no way. Mostly that is all, so they are tried together, and then by halves. */
export function fitCells(floor: PartFloor, within: Pose, cells: MaybeCell[], kept: MaybeCell[]): PartFloor {
  if (!cells.length) return floor;
  const { map, pose } = mapOf(cells);
  const after = floor.with(pieceOfMap(map), nestPose(within, pose));
  if (after) for (const cell of cells) kept.push(cell);
  if (after || cells.length === 1) return after || floor;
  const half = cells.length >> 1;
  return fitCells(fitCells(floor, within, cells.slice(0, half), kept), within, cells.slice(half), kept);
}
