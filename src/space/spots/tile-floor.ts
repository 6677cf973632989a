// Tiles have no walls between them, so they share one floor: all that can be reached from the start.
import { placePoint } from '../../core/geometry.ts';
import { regionFrom, widestRegion } from '../../core/grid/regions.ts';
import type { Level } from '../../model/level.ts';
import { seatOf } from '../blockers.ts';
import type { Floor } from './floor.ts';
import { cellAt, centreOf, emptyGrid } from './grid.ts';
import type { Room } from './ground.ts';

export interface TileFloor extends Floor {
  /** The cell of this floor that a cell of a room's interior is. */
  cellOf(room: Room, cell: number): number;
}

export function joinTiles({ size, start, view }: Level, rooms: Room[]): TileFloor {
  const grid = emptyGrid(Math.ceil(size[0]), Math.ceil(size[1]));
  const cellOf = ({ interior, pose }: Room, cell: number) => {
    const [x, y] = placePoint(pose, centreOf(interior, cell));
    return cellAt(grid, x, y);
  };
  const open = new Uint8Array(grid.cells.length);
  for (const room of rooms) {
    const { reach, width, variant } = room.interior;
    if (!variant.cells) {
      reach.forEach((reached, cell) => reached && (open[cellOf(room, cell)] = 1));
      continue;
    }
    const corner = room.pose.at[1] * grid.width + room.pose.at[0];
    for (let row = width, to = corner + grid.width; row < reach.length - width; row += width, to += grid.width)
      for (let x = 1; x < width - 1; x++) open[to + x] |= reach[row + x];
  }
  const first = start ? cellAt(grid, ...seatOf(view, start)) : 0;
  const seeds = open[first] ? [first] : widestRegion(open, grid.width);
  return { width: grid.width, state: regionFrom(open, grid.width, seeds), cellOf };
}
