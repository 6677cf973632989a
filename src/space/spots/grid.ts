import type { Vec } from '../../core/geometry.ts';
import { GLYPHS } from '../../model/shape.ts';

export const [OUTSIDE, OPEN, SOLID] = [GLYPHS.outside, GLYPHS.open, GLYPHS.solid].map((glyph) => glyph.charCodeAt(0));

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
export const stepsOf = (width: number) => [1, width, -1, -width];

/** Marks all that the seeds lead to through cells side by side, and lists it. */
export function flood(width: number, passable: (cell: number) => boolean, seeds: number[], marks: Uint8Array) {
  const found: number[] = [];
  const visit = (cell: number) => {
    if (marks[cell] || !passable(cell)) return;
    marks[cell] = 1;
    found.push(cell);
  };
  seeds.forEach(visit);
  const steps = stepsOf(width);
  for (const cell of found) for (const step of steps) visit(cell + step);
  return found;
}

/** A cell of the largest open region. */
export function widestRegion({ width, cells }: Grid, passable: (cell: number) => boolean): number[] {
  const seen = new Uint8Array(cells.length);
  let widest: number[] = [];
  for (let cell = 0; cell < cells.length; cell++) {
    if (seen[cell] || !passable(cell)) continue;
    const region = flood(width, passable, [cell], seen);
    if (region.length > widest.length) widest = region;
  }
  return widest.slice(0, 1);
}

export function gridOfRows(rows: string[]): Grid {
  const grid = emptyGrid(rows[0].length, rows.length);
  rows.forEach((row, y) => {
    for (let x = 0; x < row.length; x++) grid.cells[(y + 1) * grid.width + x + 1] = row.charCodeAt(x);
  });
  return grid;
}

export { rockCells } from '../rock-cells.ts';
