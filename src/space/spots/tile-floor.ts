// Tiles have no walls between them, so they share one floor: all that can be reached from the start.
import { placePoint } from '../../core/geometry.ts';
import type { Level } from '../../model/level.ts';
import type { Floor } from './floor.ts';
import { cellAt, centreOf, emptyGrid, widestRegion } from './grid.ts';
import type { Room } from './ground.ts';

export interface TileFloor extends Floor {
  /** The cell of this floor that a cell of a room's interior is. */
  cellOf(room: Room, cell: number): number;
}

/** Moves all that the seeds lead to out of `open`, a run of cells at a time: a world has millions of them. */
function takeRegion(open: Uint8Array, width: number, seeds: number[]): Uint8Array {
  const region = new Uint8Array(open.length);
  for (let cell; (cell = seeds.pop()) !== undefined;) {
    if (!open[cell]) continue;
    const [from, to] = [open.lastIndexOf(0, cell) + 1, open.indexOf(0, cell)];
    open.fill(0, from, to);
    region.fill(1, from, to);
    for (const step of [-width, width]) {
      for (let next = from + step; next < to + step; next++)
        if (open[next] && (next === from + step || !open[next - 1])) seeds.push(next);
    }
  }
  return region;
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
  const passable = (cell: number) => cell > 0 && open[cell] === 1;
  const first = start && cellAt(grid, start[0], start[1] - (view === 'side' ? 0.01 : 0));
  const seeds = first && passable(first) ? [first] : widestRegion(grid, passable);
  return { width: grid.width, state: takeRegion(open, grid.width, seeds), cellOf };
}
