import type { Polygon } from '../core/geometry.ts';
import { memo } from '../core/memo.ts';
import { addRun, type Runs } from '../play/movement/runs.ts';
import { crossingsByLine } from './rock-edges.ts';

/** Points of a cell, from its corner: some way down, and at each of these ways across, from left to right. */
type Samples = [down: number, across: number[]][];

/** The first cell whose point lies at or after `place`. */
const cellFrom = (place: number, across: number) => Math.floor(place) + (Math.floor(place) + across < place ? 1 : 0);

function addCells(row: number[], low: number, high: number, across: number[]): void {
  // Rock that is narrower than a cell may lie between two points.
  if (high - low < 1 && across.length > 1) return across.forEach((each) => addCells(row, low, high, [each]));
  const first = Math.max(0, cellFrom(low, across[across.length - 1]));
  const end = cellFrom(high, across[0]);
  if (first < end) addRun(row, first, end);
}

/** By row, the runs of cells in which rock holds any of these points. A row with none may be a hole. */
function cellsHolding(rock: Polygon[], samples: Samples): Runs[] {
  const rows: number[][] = [];
  for (const polygon of rock)
    for (const [down, across] of samples)
      crossingsByLine(polygon, 1, down).forEach((places, y) => {
        for (let i = 0; i < places.length; i += 2) addCells((rows[y] ??= []), places[i], places[i + 1], across);
      });
  return rows;
}

/** The cells whose middles lie in rock. */
export const cellsInRock = memo((rock: Polygon[]) => cellsHolding(rock, [[0.5, [0.5]]]));

// prettier-ignore
const SAMPLES: Samples = [[0.5, [0.2, 0.5, 0.8]], [0.2, [0.5]], [0.8, [0.5]]];

/** The cells that rock fills, or crosses between one neighbour and the next. */
export const rockCells = memo((rock: Polygon[]) => cellsHolding(rock, SAMPLES));
