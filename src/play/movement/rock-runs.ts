import type { Polygon } from '../../core/geometry.ts';
import { clamp } from '../../core/maths.ts';
import { crossingsByLine, type RockEdge, rockEdgesOf } from '../../space/rock-edges.ts';
import { addRun, type Runs, subtract, unite } from './runs.ts';

/** Without a `player`, rock is looked at in bands this many to a cell, for a body that is a speck. */
export const ROCK_BANDS = 8;

/** It is wider than `TOUCH`, or it would seep through an outline. */
export const SPECK_RADIUS = 1e-3;

/** Keeps rock that only touches a band out of it, and closes the seam between two polygons that abut. */
const HAIR = 1e-8;

function coverEdge(covered: number[][], { x, y, toX, toY }: RockEdge, perCell: number): void {
  const from = y * perCell;
  const to = toY * perCell;
  const last = Math.min(covered.length, Math.max(from, to) - HAIR);
  for (let band = Math.max(0, Math.floor(Math.min(from, to) + HAIR)); band < last; band++) {
    const upper = from === to ? x : x + (toX - x) * clamp((band - from) / (to - from), 0, 1);
    const lower = from === to ? toX : x + (toX - x) * clamp((band + 1 - from) / (to - from), 0, 1);
    addRun(covered[band], Math.min(upper, lower) - HAIR, Math.max(upper, lower) + HAIR);
  }
}

/** For each of `count` bands, `perCell` to a cell, where there is rock at any height of the band. */
export function rockRuns(rock: Polygon[], perCell: number, count: number): Runs[] {
  const covered: number[][] = [];
  while (covered.length < count) covered.push([]);
  // Rock in a band is between two edges that cross its middle, or else beside one that passes through it.
  for (const polygon of rock) {
    crossingsByLine(polygon, perCell, 0.5, count).forEach((places, band) => unite(places, HAIR, covered[band]));
    const edges = rockEdgesOf(polygon);
    for (let i = 0; i < edges.length; i++) coverEdge(covered, edges[i], perCell);
  }
  return covered;
}

/** What rock leaves of the open stretches of each row, in `ROCK_BANDS` bands to a row. */
export const bandsRoundRock = (rows: Runs[], rock: Polygon[]) =>
  rockRuns(rock, ROCK_BANDS, rows.length * ROCK_BANDS).map((runs, band) =>
    subtract(rows[Math.floor(band / ROCK_BANDS)], runs),
  );
