import type { Point, Polygon } from '../core/geometry.ts';
import { memo } from '../core/memo.ts';

/** Where an outline crosses a line, in order along it: the line at that y (axis 1), or at that x (axis 0). */
export function crossingsAt(polygon: readonly (readonly number[])[], line: number, axis = 1): number[] {
  const places: number[] = [];
  for (let i = 0, b = polygon.at(-1)!; i < polygon.length; b = polygon[i++]) {
    const a = polygon[i];
    if (a[axis] > line !== b[axis] > line)
      places.push(a[1 - axis] + ((line - a[axis]) / (b[axis] - a[axis])) * (b[1 - axis] - a[1 - axis]));
  }
  return places.sort((a, b) => a - b);
}

/** The cells in which rock holds any of these points, given from a cell's corner. A cell may be listed more than once. */
function cellsHolding(rock: Polygon[], samples: Point[]): Point[] {
  const cells: Point[] = [];
  for (const polygon of rock) {
    const top = polygon.reduce((least, point) => Math.min(least, point[1]), Infinity);
    const bottom = polygon.reduce((most, point) => Math.max(most, point[1]), -Infinity);
    for (let y = Math.floor(top); y < bottom; y++) {
      const row = new Set<number>();
      for (const [dx, dy] of samples) {
        const places = crossingsAt(polygon, y + dy);
        for (let i = 0; i < places.length; i += 2)
          for (let x = Math.floor(places[i]); x + dx < places[i + 1]; x++) if (x + dx >= places[i]) row.add(x);
      }
      for (const x of row) cells.push([x, y]);
    }
  }
  return cells;
}

/** The cells whose middles lie in rock. */
export const cellsInRock = memo((rock: Polygon[]) => cellsHolding(rock, [[0.5, 0.5]]));

// prettier-ignore
const SAMPLES: Point[] = [[0.5, 0.5], [0.2, 0.5], [0.8, 0.5], [0.5, 0.2], [0.5, 0.8]];

/** The cells that rock fills, or crosses between one neighbour and the next. */
export const rockCells = memo((rock: Polygon[]) => cellsHolding(rock, SAMPLES));
