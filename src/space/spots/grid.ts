import type { Vec } from '../../core/geometry.ts';
import { GLYPHS, isBarring } from '../../model/shape.ts';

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

export function gridOfRows(rows: string[]): Grid {
  const grid = emptyGrid(rows[0].length, rows.length);
  const { cells, width } = grid;
  rows.forEach((row, y) => {
    const left = (y + 1) * width + 1;
    if (row === rows[y - 1]) cells.copyWithin(left, left - width, left - 2);
    else for (let x = 0; x < row.length; x++) cells[left + x] = isBarring(row[x]) ? HAZARD : row.charCodeAt(x);
  });
  return grid;
}

/** Makes wall of some runs of a row, but for what lies outside the piece. */
export function wallRuns({ width, cells }: Grid, runs: readonly number[], y: number): void {
  const left = (y + 1) * width + 1;
  for (let i = 0; i < runs.length && left < cells.length; i += 2)
    for (let x = runs[i]; x < runs[i + 1] && x < width - 2; x++)
      if (cells[left + x] !== OUTSIDE) cells[left + x] = SOLID;
}
