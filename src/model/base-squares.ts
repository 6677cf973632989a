import { boundsAround, type Point, TOLERANCE } from '../core/geometry.ts';
import { type Box, GLYPHS, type Shape } from './shape.ts';

/** The base squares that a shape covers as drawn. */
export interface BaseSquares {
  /** The corner of square 0, 0 in the shape's own space. */
  origin: Point;
  /** Row by row. */
  squares: Point[];
}

function squaresWhere([columns, rows]: number[], covered: (column: number, row: number) => boolean): Point[] {
  const squares: Point[] = [];
  for (let row = 0; row < rows; row++)
    for (let column = 0; column < columns; column++) if (covered(column, row)) squares.push([column, row]);
  return squares;
}

function ofCells(cells: string[], [width, height]: Point): BaseSquares | undefined {
  const filled = (column: number, row: number) => {
    let count = 0;
    for (const line of cells.slice(row * height, (row + 1) * height))
      count += line.slice(column * width, (column + 1) * width).replaceAll(GLYPHS.outside, '').length;
    return count;
  };
  const squares = squaresWhere([cells[0].length / width, cells.length / height], (x, y) => filled(x, y) > 0);
  return squares.every(([x, y]) => filled(x, y) === width * height) ? { origin: [0, 0], squares } : undefined;
}

/** Boxes need not fill their squares. These lie around the origin or start at it where they can, as kits are modelled. */
function ofBoxes(boxes: Box[], grid: Point): BaseSquares {
  const { min, max } = boundsAround(boxes.flatMap((box) => [box.min, box.max]));
  const counts = [0, 1].map((axis) => Math.max(1, Math.ceil((max[axis] - min[axis] - TOLERANCE) / grid[axis])));
  const origin = counts.map((count, axis) => {
    const span = count * grid[axis];
    const holds = (low: number) => low <= min[axis] + TOLERANCE && low + span >= max[axis] - TOLERANCE;
    return [0, -span / 2, -span].find(holds) ?? (min[axis] + max[axis] - span) / 2;
  }) as Point;
  const reaches = (box: Box, axis: number, index: number) =>
    box.turn ||
    (box.max[axis] > origin[axis] + index * grid[axis] + TOLERANCE &&
      box.min[axis] < origin[axis] + (index + 1) * grid[axis] - TOLERANCE);
  return {
    origin,
    squares: squaresWhere(counts, (x, y) => boxes.some((box) => reaches(box, 0, x) && reaches(box, 1, y))),
  };
}

/** Undefined if the shape's cells fill part of a square. */
export const baseSquaresOf = (shape: Shape, grid: Point): BaseSquares | undefined =>
  shape.cells ? ofCells(shape.cells, grid) : ofBoxes(shape.boxes!, grid);
