import { flood } from '../../core/flood.ts';
import { neighbourSteps } from '../../core/grid/regions.ts';

export const [CLOSED, FREE, STOOD_ON, BLOCKED] = [0, 1, 2, 3];

/** Where the player can go as actors are added. Its border is closed. */
export interface Floor {
  width: number;
  state: Uint8Array;
}

/** A way round that is not found among this many cells counts as none, so that a blocker costs little in a large world. */
const SEARCHED = 2048;

export const isOpen = (state: number) => state === FREE || state === STOOD_ON;

/** Most cells can plainly be walked round, and need no search. */
function isRinged({ width, state }: Floor, cell: number): boolean {
  for (let row = cell - width; row <= cell + width; row += width)
    if (!isOpen(state[row - 1]) || !isOpen(state[row]) || !isOpen(state[row + 1])) return false;
  return true;
}

/** Whether a blocker on these cells leaves the rest of the floor in one part, and itself and every other blocker within reach. */
export function canBlock(floor: Floor, cells: number[]): boolean {
  const { width, state } = floor;
  if (!cells.every((cell) => state[cell] === FREE)) return false;
  if (!cells.length || (cells.length === 1 && isRinged(floor, cells[0]))) return true;
  const steps = neighbourSteps(width);
  const around = (cell: number) => steps.map((step) => cell + step);
  const openAround = (cell: number) => around(cell).filter((next) => isOpen(state[next]));
  const beside = cells.flatMap(around).filter((cell) => !cells.includes(cell));
  const missing = new Set(beside.filter((cell) => isOpen(state[cell])));
  if (!missing.size) return false;
  for (const cell of cells) state[cell] = BLOCKED;
  if (beside.every((cell) => state[cell] !== BLOCKED || openAround(cell).length))
    flood(
      [[...missing][0]],
      openAround,
      (cell, { size }) => (missing.delete(cell) && !missing.size) || size > SEARCHED,
    );
  for (const cell of cells) state[cell] = FREE;
  return !missing.size;
}
