import { refuseInput } from '../../core/diagnostics.ts';
import type { Point } from '../../core/geometry.ts';

/** Bits of a nav cell. The lowest four say which sides may be left by, in the order east, south, west, north. */
export const NAV = {
  exits: 15,
  /** It may be entered now. */
  walkable: 16,
  /** It would be walkable, but something stands on it. */
  blocked: 32,
  /** Something lies between its centre and those east, south and south-east of it, so no diagonal passes there. */
  snag: 64,
} as const;

export type DoorState = 'open' | 'locked' | 'shut';

/** A link of the level, on the grid. */
export interface NavDoor {
  state: DoorState;
  lock?: string;
  oneWay?: true;
  /** The steps that pass it while it is open: the index of a cell, and the side by which it is left. */
  steps: [cell: number, side: number][];
}

/** Plain data. A step is allowed when the cell has that exit and the cell beyond is walkable. */
export interface NavGrid {
  width: number;
  height: number;
  /** Where in the level the centre of the first cell lies. */
  origin: Point;
  /** The side of a cell, in the level's units. */
  spacing: number;
  /** `NAV` bits, row by row. */
  cells: Uint8Array;
  /** In the order of the level's `links`. */
  doors: NavDoor[];
}

/** A grid on which walkable cells side by side are joined, where `canStep` agrees. Both are given cell indexes. */
export function createNavGrid(
  { width, height, origin = [0.5, 0.5], spacing = 1 }: Pick<NavGrid, 'width' | 'height'> & Partial<NavGrid>,
  isWalkable: (cell: number) => boolean,
  canStep?: (from: number, to: number, side: number) => boolean,
): NavGrid {
  const cells = new Uint8Array(width * height);
  const join = (from: number, to: number, side: number) => {
    if (!canStep || canStep(from, to, side)) cells[from] |= 1 << side;
    if (!canStep || canStep(to, from, side ^ 2)) cells[to] |= 1 << (side ^ 2);
  };
  for (let y = 0, cell = 0; y < height; y++) {
    for (let x = 0; x < width; x++, cell++) {
      if (!isWalkable(cell)) continue;
      cells[cell] = NAV.walkable;
      if (x > 0 && cells[cell - 1]) join(cell, cell - 1, 2);
      if (y > 0 && cells[cell - width]) join(cell, cell - width, 3);
    }
  }
  return { width, height, origin, spacing, cells, doors: [] };
}

/** The index of the cell that holds a point of the level, or -1 off the grid. */
export function navCellAt({ width, height, origin, spacing }: NavGrid, point: readonly number[]): number {
  const x = Math.floor((point[0] - origin[0]) / spacing + 0.5);
  const y = Math.floor((point[1] - origin[1]) / spacing + 0.5);
  return x >= 0 && y >= 0 && x < width && y < height ? y * width + x : -1;
}

export const navCentreOf = ({ width, origin, spacing }: NavGrid, cell: number): Point => [
  origin[0] + (cell % width) * spacing,
  origin[1] + Math.floor(cell / width) * spacing,
];

/** Opens, locks or shuts the door of a link. */
export function setDoor(grid: NavGrid, link: number, state: DoorState): void {
  const door = grid.doors[link];
  if (!door) throw new RangeError(`there is no link ${link}: the level has ${grid.doors.length}`);
  door.state = state;
  for (const [cell, side] of door.steps) {
    if (state === 'open') grid.cells[cell] |= 1 << side;
    else grid.cells[cell] &= ~(1 << side);
  }
}

/** Puts a blocker on the cell that holds a point, or takes it away. Walls stay walls. */
export function setBlocked(grid: NavGrid, point: readonly number[], blocked = true): void {
  const cell = navCellAt(grid, point);
  if (cell >= 0 && grid.cells[cell] & (blocked ? NAV.walkable : NAV.blocked))
    grid.cells[cell] ^= NAV.walkable | NAV.blocked;
}

/** The grid in a file that `--to nav` wrote. */
export function parseNav(text: string): NavGrid {
  const { width, height, origin, spacing, cells, doors } = JSON.parse(text.replace(/^\ufeff/, '')) ?? {};
  const flat = Array.isArray(cells) && Array.isArray(doors) ? Uint8Array.from(cells.flat()) : undefined;
  if (flat && flat.length === width * height) return { width, height, origin, spacing, cells: flat, doors };
  refuseInput('not-a-nav-grid', 'this is no nav grid', 'use a file that `--to nav` wrote');
}
