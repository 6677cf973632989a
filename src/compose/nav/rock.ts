import type { Polygon } from '../../core/geometry.ts';
import { entryOf } from '../../core/memo.ts';
import { NAV, type NavGrid } from './grid.ts';

/** For each row of cell centres (axis 1) or column (axis 0), the places along it where the polygon's outline crosses. */
function crossingsOf(polygon: Polygon, axis: number): Map<number, number[]> {
  const lines = new Map<number, number[]>();
  polygon.forEach((a, i) => {
    const b = polygon[(i + 1) % polygon.length];
    for (let line = Math.ceil(Math.min(a[axis], b[axis]) - 0.5); line + 0.5 < Math.max(a[axis], b[axis]); line++) {
      const share = (line + 0.5 - a[axis]) / (b[axis] - a[axis]);
      entryOf(lines, line, () => []).push(a[1 - axis] + share * (b[1 - axis] - a[1 - axis]));
    }
  });
  return lines;
}

/** Closes the cells whose centre lies in rock, and the steps that rock too thin to hold a centre lies across. */
export function layRock({ width, height, cells }: NavGrid, polygon: Polygon): void {
  const keep = (x: number, y: number, bits: number) => {
    if (x >= 0 && y >= 0 && x < width && y < height) cells[y * width + x] &= bits;
  };
  for (const axis of [0, 1]) {
    for (const [line, places] of crossingsOf(polygon, axis)) {
      const keepAlong = (along: number, bits: number) => (axis ? keep(along, line, bits) : keep(line, along, bits));
      const firsts = places.sort((a, b) => a - b).map((place) => Math.ceil(place - 0.5));
      firsts.forEach((first, i) => {
        keepAlong(first - 1, ~(axis ? 0b0001 : 0b0010));
        keepAlong(first, ~(axis ? 0b0100 : 0b1000));
        if (axis && i % 2) for (let x = Math.max(0, firsts[i - 1]); x < Math.min(first, width); x++) keep(x, line, 0);
      });
    }
  }
  for (const point of polygon) {
    const [x, y] = point.map((value) => Math.floor(value - 0.5));
    if (x >= 0 && y >= 0 && x < width && y < height && cells[y * width + x]) cells[y * width + x] |= NAV.snag;
  }
}
