import type { Polygon } from '../../core/geometry.ts';
import { clamp } from '../../core/maths.ts';
import { type Runs, subtract, unite } from './runs.ts';

/** Without a `player`, rock is looked at in bands this many to a cell, for a body that is a speck. */
export const ROCK_BANDS = 8;

/** It is wider than `TOUCH`, or it would seep through an outline. */
export const SPECK_RADIUS = 1e-3;

/** Keeps rock that only touches a band out of it, and closes the seam between two polygons that abut. */
const HAIR = 1e-8;

/** For each of `count` bands, `perCell` to a cell, where there is rock at any height of the band. */
export function rockRuns(rock: Polygon[], perCell: number, count: number): Runs[] {
  const covered = Array.from({ length: count }, (): number[] => []);
  for (const polygon of rock) {
    // Rock in a band is beside an edge that passes through the band, or else between two that cross its middle.
    const crossings: number[][] = [];
    for (let i = 0, a = polygon.at(-1)!; i < polygon.length; a = polygon[i++]) {
      const b = polygon[i];
      const ay = a[1] * perCell;
      const by = b[1] * perCell;
      const xAt = (y: number) => a[0] + (b[0] - a[0]) * clamp((y - ay) / (by - ay), 0, 1);
      const last = Math.min(count, Math.max(ay, by) - HAIR);
      for (let band = Math.max(0, Math.floor(Math.min(ay, by) + HAIR)); band < last; band++) {
        const upper = ay === by ? a[0] : xAt(band);
        const lower = ay === by ? b[0] : xAt(band + 1);
        covered[band].push(Math.min(upper, lower), Math.max(upper, lower));
        if (ay > band + 0.5 !== by > band + 0.5) (crossings[band] ??= []).push(xAt(band + 0.5));
      }
    }
    crossings.forEach((xs, band) => covered[band].push(...xs.sort((a, b) => a - b)));
  }
  return covered.map((pairs) => unite(pairs, HAIR));
}

/** What rock leaves of the open stretches of each row, in `ROCK_BANDS` bands to a row. */
export const bandsRoundRock = (rows: Runs[], rock: Polygon[]) =>
  rockRuns(rock, ROCK_BANDS, rows.length * ROCK_BANDS).map((runs, band) =>
    subtract(rows[Math.floor(band / ROCK_BANDS)], runs),
  );
