// Meshes as columns of solid spans, in the way of Recast's heightfield.
import type { Bounds, Vec } from '../../core/geometry.ts';

export type Triangle = [Vec, Vec, Vec];

export class Columns {
  readonly step: number;
  /** The first sample. Sample n is centred on n steps from the piece's origin. */
  readonly left: number;
  readonly top: number;
  readonly width: number;
  /** For each column, the bottom and top of each span in turn, from the lowest up. */
  readonly spans: number[][];

  /** With a border of one, so that every column within the bounds has eight neighbours. */
  constructor({ min, max }: Bounds, step: number) {
    this.step = step;
    [this.left, this.top] = [0, 1].map((axis) => Math.round(min[axis] / step) - 1);
    this.width = Math.round(max[0] / step) + 2 - this.left;
    this.spans = Array.from({ length: this.width * (Math.round(max[1] / step) + 2 - this.top) }, () => []);
  }

  centreOf = (column: number): Vec => [
    ((column % this.width) + this.left) * this.step,
    (Math.floor(column / this.width) + this.top) * this.step,
    0,
  ];

  fill(column: number, low: number, high: number): void {
    const spans = this.spans[column];
    let from = 0;
    while (spans[from + 1] < low) from += 2;
    if (spans[from] <= low && spans[from + 1] >= high) return;
    let to = from;
    for (; spans[to] <= high; to += 2) [low, high] = [Math.min(low, spans[to]), Math.max(high, spans[to + 1])];
    spans.splice(from, to - from, low, high);
  }

  /** Fills every column that a triangle touches, over the heights that it has there. */
  add(triangle: Triangle): void {
    const { step, left, top, width } = this;
    const corners = triangle.map(([x, y, z]) => [x / step + 0.5 - left, y / step + 0.5 - top, z]);
    const [firstRow, lastRow] = extentOf(corners, 1);
    for (let row = Math.max(0, Math.floor(firstRow)); row <= lastRow && row * width < this.spans.length; row++) {
      const strip = sliceOf(corners, 1, row);
      const [first, last] = extentOf(strip, 0);
      const [low, high] = extentOf(strip, 2);
      for (let x = Math.max(0, Math.floor(first)); x <= last && x < width; x++) {
        if (low === high || last - first < 1) this.fill(row * width + x, low, high);
        else this.fill(row * width + x, ...extentOf(sliceOf(strip, 0, x), 2));
      }
    }
  }
}

function extentOf(points: number[][], axis: number): [number, number] {
  let [low, high] = [Infinity, -Infinity];
  for (const point of points) {
    low = Math.min(low, point[axis]);
    high = Math.max(high, point[axis]);
  }
  return [low, high];
}

/** The part of a convex polygon that lies within one unit of `from` along an axis. */
function sliceOf(polygon: number[][], axis: number, from: number): number[][] {
  const slice: number[][] = [];
  for (let i = 0; i < polygon.length; i++) {
    const a = polygon[i];
    const b = polygon[(i + 1) % polygon.length];
    if (a[axis] >= from && a[axis] <= from + 1) slice.push(a);
    for (let nth = 0; nth < 2; nth++) {
      const share = (from + (a[axis] < b[axis] ? nth : 1 - nth) - a[axis]) / (b[axis] - a[axis]);
      if (share > 0 && share < 1)
        slice.push([a[0] + share * (b[0] - a[0]), a[1] + share * (b[1] - a[1]), a[2] + share * (b[2] - a[2])]);
    }
  }
  return slice;
}
