import type { Vec } from '../../core/geometry.ts';
import { GLYPHS } from '../../model/shape.ts';

/** A cell that a blocker or a part bars counts as a hazard: it is no floor, and no wall to hang things on. */
export const [OUTSIDE, OPEN, SOLID, HAZARD] = [GLYPHS.outside, GLYPHS.open, GLYPHS.solid, GLYPHS.hazard].map((glyph) =>
  glyph.charCodeAt(0),
);

/** Cells with a border of one all round, so that every cell has four neighbours. */
export interface Grid {
  /** With the border. */
  width: number;
  cells: Uint8Array;
  /** The corner of the first cell within the border. */
  origin: Vec;
  /** The side of a cell. */
  step: number;
}

export function emptyGrid(columns: number, rows: number, origin: Vec = [0, 0, 0], step = 1): Grid {
  return { width: columns + 2, cells: new Uint8Array((columns + 2) * (rows + 2)).fill(OUTSIDE), origin, step };
}

/** Any point off the grid gives 0, a cell of the border. */
export function cellAt({ width, cells, origin, step }: Grid, x: number, y: number): number {
  const column = Math.floor((x - origin[0]) / step) + 1;
  const cell = (Math.floor((y - origin[1]) / step) + 1) * width + column;
  return column >= 0 && column < width && cell >= 0 && cell < cells.length ? cell : 0;
}

export const centreOf = ({ width, origin, step }: Grid, cell: number): Vec => [
  origin[0] + ((cell % width) - 0.5) * step,
  origin[1] + (Math.floor(cell / width) - 0.5) * step,
  origin[2],
];

/** Steps to the cells beside a cell, in the order of `SIDES`. */
export const neighbourSteps = (width: number) => [1, width, -1, -width];

/** Clears all of `open` that the seeds lead to, and sets it in `region`. It goes by runs, since a world has millions of cells. */
function drain(open: Uint8Array, width: number, seeds: number[], region: Uint8Array): number {
  let count = 0;
  for (let cell; (cell = seeds.pop()) !== undefined;) {
    if (!open[cell]) continue;
    const [from, to] = [open.lastIndexOf(0, cell) + 1, open.indexOf(0, cell)];
    open.fill(0, from, to);
    region.fill(1, from, to);
    count += to - from;
    for (const step of [-width, width]) {
      for (let next = from + step; next < to + step; next++)
        if (open[next] && (next === from + step || !open[next - 1])) seeds.push(next);
    }
  }
  return count;
}

/** 1 for each cell that the seeds lead to, side by side through those that are 1 in `open`. Its border must be 0. */
export function regionFrom(open: Uint8Array, width: number, seeds: number[]): Uint8Array {
  const region = new Uint8Array(open.length);
  drain(open.slice(), width, [...seeds], region);
  return region;
}

/** A cell of the largest open region, if there is any. */
export function widestRegion(open: Uint8Array, width: number): number[] {
  const [left, drained] = [open.slice(), new Uint8Array(open.length)];
  let [widest, most]: [number[], number] = [[], 0];
  for (let cell = left.indexOf(1); cell >= 0; cell = left.indexOf(1, cell)) {
    const count = drain(left, width, [cell], drained);
    if (count > most) [widest, most] = [[cell], count];
  }
  return widest;
}

export function gridOfRows(rows: string[]): Grid {
  const grid = emptyGrid(rows[0].length, rows.length);
  rows.forEach((row, y) => {
    for (let x = 0; x < row.length; x++) grid.cells[(y + 1) * grid.width + x + 1] = row.charCodeAt(x);
  });
  return grid;
}
