import { boundsAround, type Polygon } from '../../core/geometry.ts';
import { NAV, type NavGrid } from './grid.ts';

/** Where an outline crosses a line, in order along it: the line at that y (axis 1), or at that x (axis 0). */
function crossingsAt(polygon: readonly (readonly number[])[], line: number, axis: number): number[] {
  const places: number[] = [];
  for (let i = 0, b = polygon.at(-1)!; i < polygon.length; b = polygon[i++]) {
    const a = polygon[i];
    if (a[axis] > line !== b[axis] > line)
      places.push(a[1 - axis] + ((line - a[axis]) / (b[axis] - a[axis])) * (b[1 - axis] - a[1 - axis]));
  }
  return places.sort((a, b) => a - b);
}

/** Closes the cells whose centre lies in rock, and the steps that rock too thin to hold a centre lies across. */
export function closeRock({ width, height, cells }: NavGrid, polygon: Polygon): void {
  const keep = (x: number, y: number, bits: number) => {
    if (x >= 0 && y >= 0 && x < width && y < height) cells[y * width + x] &= bits;
  };
  const { min, max } = boundsAround(polygon);
  for (const axis of [0, 1]) {
    for (let line = Math.floor(min[axis]); line < max[axis]; line++) {
      const keepAlong = (along: number, bits: number) => (axis ? keep(along, line, bits) : keep(line, along, bits));
      const firsts = crossingsAt(polygon, line + 0.5, axis).map((place) => Math.ceil(place - 0.5));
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
