import type { Polygon } from '../../core/geometry.ts';
import { clamp } from '../../core/maths.ts';
import { type Runs, unite } from './runs.ts';

/** Keeps rock that only touches a band out of it, and closes the seam between two polygons that abut. */
const HAIR = 1e-8;

/** For each of `count` bands, `perCell` to a cell, where there is rock at any height of the band. */
export function rockRuns(rock: Polygon[], perCell: number, count: number): Runs[] {
  const covered = Array.from({ length: count }, (): number[] => []);
  for (const polygon of rock) {
    // Rock in a band is beside an edge that passes through the band, or else between two that cross its middle.
    const crossings = new Map<number, number[]>();
    polygon.forEach(([ax, drawnAy], i) => {
      const [bx, drawnBy] = polygon[(i + 1) % polygon.length];
      const [ay, by] = [drawnAy * perCell, drawnBy * perCell];
      const xAt = (y: number) => ax + (bx - ax) * clamp((y - ay) / (by - ay), 0, 1);
      const last = Math.min(count, Math.max(ay, by) - HAIR);
      for (let band = Math.max(0, Math.floor(Math.min(ay, by) + HAIR)); band < last; band++) {
        const [upper, lower] = ay === by ? [ax, bx] : [xAt(band), xAt(band + 1)];
        covered[band].push(Math.min(upper, lower), Math.max(upper, lower));
        if (ay > band + 0.5 !== by > band + 0.5) crossings.set(band, [...(crossings.get(band) ?? []), xAt(band + 0.5)]);
      }
    });
    for (const [band, xs] of crossings) covered[band].push(...xs.sort((a, b) => a - b));
  }
  return covered.map((pairs) => unite(pairs, HAIR));
}
