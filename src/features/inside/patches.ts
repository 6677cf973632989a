// Which base squares of a holder's floor a map of tiles covers.
import { type Point, SIDES } from '../../core/geometry.ts';
import { regionFrom, widestRegion } from '../../core/grid/regions.ts';
import type { TileOpening } from '../../layouts/tiles/rules.ts';
import type { Yard } from './yard.ts';

/** A map of tiles on a floor. `corner` is in cells, and the rest in base squares. */
export interface Patch {
  corner: Point;
  squares: number[];
  holes: Point[];
}

/** Of the places in which tiles leave a strip of floor, so many along each axis are weighed. */
const SHIFTS_WEIGHED = 8;

export const squaresIn = ({ squares: [columns, rows], holes }: Patch) => columns * rows - holes.length;

/** The places in a rectangle for the largest map that it holds. */
export function patchesInPlot(plot: number[], grid: Point): Patch[] {
  const squares = grid.map((cells, axis) => Math.floor(plot[axis + 2] / cells));
  const [xs, ys] = squares.map((along, axis) => {
    const slack = plot[axis + 2] - along * grid[axis];
    const count = Math.min(slack + 1, SHIFTS_WEIGHED);
    return Array.from({ length: count }, (_, i) => plot[axis] + ((slack + 1 - count) >> 1) + i);
  });
  return xs.flatMap((x) => ys.map((y): Patch => ({ corner: [x, y], squares, holes: [] })));
}

/** 1 for each cell that is the top left of a vacant block of this size. */
function blocksIn({ vacant, width }: Yard, [across, down]: Point): Uint8Array {
  const [run, stack] = [new Int32Array(vacant.length + 1), new Int32Array(vacant.length + width)];
  for (let cell = vacant.length - 1; cell >= 0; cell--) {
    if (vacant[cell]) run[cell] = 1 + ((cell + 1) % width ? run[cell + 1] : 0);
    if (run[cell] >= across) stack[cell] = 1 + stack[cell + width];
  }
  return vacant.map((_, cell) => Number(stack[cell] >= down));
}

/** The yard, less a lane along every wall. */
export function lessLane(yard: Yard): Yard {
  const blocks = blocksIn(yard, [3, 3]);
  return { ...yard, vacant: blocks.map((_, cell) => blocks[cell - yard.width - 1] ?? 0) };
}

/** The smallest map round some squares of a lattice that starts at `origin`. */
function patchAround(taken: number[], columns: number, origin: Point, grid: Point): Patch {
  const places = [taken.map((square) => square % columns), taken.map((square) => Math.floor(square / columns))];
  const first = places.map((along) => along.reduce((a, b) => Math.min(a, b)));
  const squares = places.map((along, axis) => along.reduce((a, b) => Math.max(a, b)) + 1 - first[axis]);
  const [isTaken, holes] = [new Set(taken), [] as Point[]];
  for (let y = 0; y < squares[1]; y++)
    for (let x = 0; x < squares[0]; x++) if (!isTaken.has((first[1] + y) * columns + first[0] + x)) holes.push([x, y]);
  return { corner: origin.map((cells, axis) => cells + first[axis] * grid[axis]) as Point, squares, holes };
}

/**
 * The maps with most squares that lie wholly on a floor of any shape, if those are more than `least`. One network
 * cannot cross a gap between squares, so with `isJoined` only the largest group of them counts.
 */
export function patchesInYard(yard: Yard, grid: Point, isJoined: boolean, least: number): Patch[] {
  const [blocks, size] = [blocksIn(yard, grid), [yard.width, yard.rows.length]];
  const [columns, rows] = size.map((cells, axis) => Math.floor(cells / grid[axis]));
  let [best, most] = [[] as Patch[], least + 1];
  for (let left = 0; left < grid[0]; left++) {
    for (let top = 0; top < grid[1]; top++) {
      const fits = new Uint8Array(columns * rows).map((_, square) => {
        const [x, y] = [left + (square % columns) * grid[0], top + Math.floor(square / columns) * grid[1]];
        return x < size[0] && y < size[1] ? blocks[y * size[0] + x] : 0;
      });
      const kept = isJoined ? regionFrom(fits, columns, widestRegion(fits, columns)) : fits;
      const taken = [...kept.keys()].filter((square) => kept[square]);
      if (taken.length > most) [best, most] = [[], taken.length];
      if (taken.length === most) best.push(patchAround(taken, columns, [left, top], grid));
    }
  }
  return best;
}

/** Whether the map has a square at a column and row. */
export function squareTestOf({ squares: [columns, rows], holes }: Patch): (column: number, row: number) => boolean {
  const missing = new Set(holes.map(([x, y]) => y * columns + x));
  return (x, y) => x >= 0 && y >= 0 && x < columns && y < rows && !missing.has(y * columns + x);
}

/** The edges of a map that meet no other square, each with its middle. */
export function borderOf(patch: Patch, grid: Point) {
  const [[left, top], [columns, rows], has] = [patch.corner, patch.squares, squareTestOf(patch)];
  const edges = [];
  for (const [side, [dx, dy]] of SIDES.entries()) {
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++) {
        if (!has(column, row) || has(column + dx, row + dy)) continue;
        const at = [left + (column + (1 + dx) / 2) * grid[0], top + (row + (1 + dy) / 2) * grid[1]];
        edges.push({ opening: [column, row, side] as TileOpening, at, beyond: [at[0] + dx / 2, at[1] + dy / 2] });
      }
    }
  }
  return edges;
}
