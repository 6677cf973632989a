import { neighbourSteps } from './grid.ts';

export const [CLOSED, FREE, STOOD_ON, BLOCKED] = [0, 1, 2, 3];

/** Where the player can go as actors are added. Its border is closed. */
export interface Floor {
  width: number;
  state: Uint8Array;
}

/** A way round that is longer than this many cells' search counts as none. */
const SEARCHED = 2048;

export const isOpen = (state: number) => state === FREE || state === STOOD_ON;

function areJoined({ width, state }: Floor, cells: number[]): boolean {
  const steps = neighbourSteps(width);
  const missing = new Set(cells);
  const seen = new Set([cells[0]]);
  for (const cell of seen) {
    missing.delete(cell);
    if (!missing.size || seen.size > SEARCHED) break;
    for (const step of steps) if (isOpen(state[cell + step])) seen.add(cell + step);
  }
  return !missing.size;
}

/** Whether a blocker on these cells leaves the rest of the floor in one part, and itself and every other blocker within reach. */
export function canBlock(floor: Floor, cells: number[]): boolean {
  const { width, state } = floor;
  if (!cells.every((cell) => state[cell] === FREE)) return false;
  if (!cells.length) return true;
  const around = (cell: number) => neighbourSteps(width).map((step) => cell + step);
  const beside = cells.flatMap(around).filter((cell) => !cells.includes(cell));
  const open = beside.filter((cell) => isOpen(state[cell]));
  for (const cell of cells) state[cell] = BLOCKED;
  const fits =
    open.length > 0 &&
    beside.every((cell) => state[cell] !== BLOCKED || around(cell).some((next) => isOpen(state[next]))) &&
    areJoined(floor, open);
  for (const cell of cells) state[cell] = FREE;
  return fits;
}
