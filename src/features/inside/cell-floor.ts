// Chooses where on the cells of a holder a level is laid out.
import { distance, movedTo, type Point, SIDES } from '../../core/geometry.ts';
import { regionFrom } from '../../core/grid/regions.ts';
import { sum } from '../../core/maths.ts';
import type { TileOpening } from '../../layouts/tiles/rules.ts';
import type { Plan } from '../../model/plan.ts';
import { joinsByDoors, regionOf } from '../../model/region.ts';
import { Building, type Passable } from './building.ts';
import type { HolderFloor, Lot } from './floor.ts';
import { type WayIn, widestPlot, type Yard } from './yard.ts';

/** A level is tried wall to wall this often. From then on, every other try leaves a lane round it, which joins every door. */
const FLUSH_ROUNDS = 4;

/** Besides the middle of the floor. */
const PLACES_TRIED = 4;

/** Of the places in which tiles leave a strip of floor, so many along each axis are weighed. */
const SHIFTS_WEIGHED = 8;

function seatAt(yard: Yard, building: Building, corners: Point[], isPassable?: Passable): ReturnType<Lot['seat']> {
  for (const corner of corners) {
    const entrances = building.joinAt(yard, corner, isPassable);
    if (entrances) return { pose: movedTo([...corner, 0]), entrances };
  }
}

function floorForRooms(yard: Yard, plot: number[], isPassable?: Passable): HolderFloor {
  const floor = plot.slice(2);
  return () => {
    return {
      floor,
      seat(plan, inner, random) {
        const corner = (shift: (slack: number) => number) =>
          floor.map((side, axis) => plot[axis] + shift(side - inner.size[axis])) as Point;
        const others = Array.from({ length: PLACES_TRIED }, () => corner((slack) => random.below(slack + 1)));
        return seatAt(yard, new Building(plan, inner), [corner((slack) => slack >> 1), ...others], isPassable);
      },
    };
  };
}

/** The outer edges of a map of tiles, each with its middle. */
function borderOf([left, top]: Point, [columns, rows]: number[], grid: Point) {
  return SIDES.flatMap(([dx, dy], side) =>
    Array.from({ length: dx ? rows : columns }, (_, i) => {
      const [column, row] = dx ? [dx > 0 ? columns - 1 : 0, i] : [i, dy > 0 ? rows - 1 : 0];
      const at = [left + (column + (1 + dx) / 2) * grid[0], top + (row + (1 + dy) / 2) * grid[1]];
      return { opening: [column, row, side] as TileOpening, at, beyond: [at[0] + dx / 2, at[1] + dy / 2] };
    }),
  );
}

function floorForTiles(
  yard: Yard,
  plot: number[],
  grid: Point,
  connect: string | undefined,
  isPassable?: Passable,
): HolderFloor {
  const { width, waysIn } = yard;
  const squares = grid.map((cells, axis) => Math.floor(plot[axis + 2] / cells));
  const floor = squares.map((count, axis) => count * grid[axis]);
  const [xs, ys] = floor.map((side, axis) => {
    const slack = plot[axis + 2] - side;
    const count = Math.min(slack + 1, SHIFTS_WEIGHED);
    return Array.from({ length: count }, (_, i) => plot[axis] + ((slack + 1 - count) >> 1) + i);
  });
  const awayFrom = ({ at }: WayIn, corner: Point) =>
    borderOf(corner, squares, grid).reduce((least, edge) => Math.min(least, distance(edge.at, at)), Infinity);
  const corners = xs
    .flatMap((x) => ys.map((y): Point => [x, y]))
    .map((corner) => ({ corner, cost: sum(waysIn.map((way) => awayFrom(way, corner))) }))
    .sort((a, b) => a.cost - b.cost);

  /** The edges right behind each way in, or else the nearest to which the floor that is left leads. */
  function openingsAt(corner: Point): TileOpening[] {
    const border = borderOf(corner, squares, grid);
    const left = yard.open.slice();
    for (let y = corner[1]; y < corner[1] + floor[1]; y++)
      left.fill(0, y * width + corner[0], y * width + corner[0] + floor[0]);
    const chosen = waysIn.flatMap((way) => {
      const behind = border.filter(({ at }) => distance(at, way.at) < way.width / 2);
      if (behind.length) return behind;
      const reached = regionFrom(left, width, way.cells);
      const cost = ({ at, beyond: [x, y] }: (typeof border)[number]) =>
        distance(at, way.at) + (reached[Math.floor(y) * width + Math.floor(x)] ? 0 : left.length);
      return border.toSorted((a, b) => cost(a) - cost(b)).slice(0, 1);
    });
    return border.filter((edge) => chosen.includes(edge)).map(({ opening }) => opening);
  }

  return (round) => {
    // Each place gets two tries, as a tile behind a door may fail by chance.
    const { corner } = corners[(round >> 1) % corners.length];
    return {
      floor,
      ...(connect !== undefined && { openings: openingsAt(corner) }),
      seat: (plan, inner) => seatAt(yard, new Building(plan, inner), [corner], isPassable),
    };
  };
}

export function cellFloor(yard: Yard, inner: Plan, isPassable?: Passable): HolderFloor {
  const { grid, connect } = regionOf(inner);
  const floorOn = (plot: number[]) =>
    joinsByDoors(inner) ? floorForRooms(yard, plot, isPassable) : floorForTiles(yard, plot, grid!, connect, isPassable);
  const plot = widestPlot(yard, joinsByDoors(inner) ? [1, 1] : grid!);
  const [flush, [left, top, width, height]] = [floorOn(plot), plot];
  const hasRoomForLane = width - 2 >= grid![0] && height - 2 >= grid![1];
  let withLane: HolderFloor | undefined;
  const lots: Lot[] = [];
  const lotOf: HolderFloor = (round) =>
    hasRoomForLane && round >= FLUSH_ROUNDS && round % 2 === 0
      ? (withLane ??= floorOn([left + 1, top + 1, width - 2, height - 2]))(round - FLUSH_ROUNDS)
      : flush(round);
  return (round) => (lots[round] ??= lotOf(round));
}
