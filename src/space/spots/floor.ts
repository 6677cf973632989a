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

/** Marks an open cell for as long as a search runs. */
const SEEN = 4;

function areJoined(state: Uint8Array, steps: number[], cells: number[]): boolean {
  const found = [cells[0]];
  state[cells[0]] |= SEEN;
  let missing = cells.length;
  for (const cell of found) {
    if ((cells.includes(cell) && !--missing) || found.length > SEARCHED) break;
    for (const step of steps) {
      if (!isOpen(state[cell + step])) continue;
      state[cell + step] |= SEEN;
      found.push(cell + step);
    }
  }
  for (const cell of found) state[cell] &= ~SEEN;
  return !missing;
}

/** Whether a blocker on these cells leaves the rest of the floor in one part, and itself and every other blocker within reach. */
export function canBlock(floor: Floor, cells: number[]): boolean {
  const { width, state } = floor;
  if (!cells.every((cell) => state[cell] === FREE)) return false;
  if (!cells.length || (cells.length === 1 && isRinged(floor, cells[0]))) return true;
  const steps = neighbourSteps(width);
  const isReached = (cell: number) => steps.some((step) => isOpen(state[cell + step]));
  for (const cell of cells) state[cell] = BLOCKED;
  const missing: number[] = [];
  let wallsIn = false;
  for (const cell of cells)
    for (const step of steps) {
      const next = cell + step;
      if (isOpen(state[next]) && !missing.includes(next)) missing.push(next);
      wallsIn ||= state[next] === BLOCKED && !cells.includes(next) && !isReached(next);
    }
  const isWhole = missing.length > 0 && !wallsIn && areJoined(state, steps, missing);
  for (const cell of cells) state[cell] = FREE;
  return isWhole;
}
