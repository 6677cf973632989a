// Chooses where on the cells of a holder a level is laid out.
import { distance, movedTo, type Point } from '../../core/geometry.ts';
import { regionFrom } from '../../core/grid/regions.ts';
import { sum } from '../../core/maths.ts';
import type { TileOpening } from '../../layouts/tiles/rules.ts';
import type { TilePin } from '../../layouts/tiles/schema.ts';
import type { Plan } from '../../model/plan.ts';
import { joinsByDoors, type Region, regionOf } from '../../model/region.ts';
import { Building, type Passable } from './building.ts';
import type { HolderFloor, Lot } from './floor.ts';
import { borderOf, lessLane, type Patch, patchesInPlot, patchesInYard, squaresIn, squareTestOf } from './patches.ts';
import { type WayIn, widestPlot, type Yard } from './yard.ts';

/** A level is tried wall to wall this often. From then on, every other try leaves a lane round it, which joins every door. */
const FLUSH_ROUNDS = 4;

/** Besides the middle of the floor. */
const PLACES_TRIED = 4;

/** For each smaller map that stands in for a whole floor: two tries at its best place, and one at the next. */
const FALLBACK_ROUNDS = 3;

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

function floorForTiles(yard: Yard, patches: Patch[], { grid, connect }: Region, isPassable?: Passable): HolderFloor {
  const { width, waysIn } = yard;
  const ranked = patches
    .map((patch) => {
      const border = borderOf(patch, grid!);
      const awayFrom = ({ at }: WayIn) =>
        border.reduce((least, edge) => Math.min(least, distance(edge.at, at)), Infinity);
      return { patch, cost: sum(waysIn.map(awayFrom)) };
    })
    .sort((a, b) => a.cost - b.cost);

  /** The edges right behind each way in, or else the nearest to which the floor that is left leads. */
  function openingsAt(patch: Patch): TileOpening[] {
    const [border, has] = [borderOf(patch, grid!), squareTestOf(patch)];
    const along = (cells: number, axis: number) => Math.floor((cells - patch.corner[axis]) / grid![axis]);
    const left = yard.open.map((isOpen, cell) =>
      has(along(cell % width, 0), along(Math.floor(cell / width), 1)) ? 0 : isOpen,
    );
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
    const { patch } = ranked[(round >> 1) % ranked.length];
    return {
      floor: patch.squares.map((count, axis) => count * grid![axis]),
      ...(connect !== undefined && { openings: openingsAt(patch) }),
      ...(patch.holes.length > 0 && { holes: patch.holes }),
      seat: (plan, inner) => seatAt(yard, new Building(plan, inner), [patch.corner], isPassable),
    };
  };
}

/** The tries at a floor that has more squares than its largest rectangle, `plot`. Undefined for any other. */
function shapedFloor(
  yard: Yard,
  plot: number[],
  region: Region,
  rectangle: HolderFloor,
  isPassable?: Passable,
): HolderFloor | undefined {
  if (yard.vacant.reduce((all, cell) => all + cell, 0) === plot[2] * plot[3]) return undefined;
  const { grid, connect, pins = [] } = region;
  const holdsPins = (patch: Patch) => (pins as TilePin[]).every(({ at }) => squareTestOf(patch)(...at));
  const patchesIn = (within: Yard, least: number) =>
    patchesInYard(within, grid!, connect !== undefined, least).filter(holdsPins);
  const inPlot = squaresIn(patchesInPlot(plot, grid!)[0]);
  const whole = patchesIn(yard, inPlot);
  if (!whole.length) return undefined;
  const flush = floorForTiles(yard, whole, region, isPassable);

  // The doors may miss the tiles' openings, or the kit may be unable to follow the shape. The larger map goes first.
  function fallbacks(): HolderFloor[] {
    const patches = patchesIn(lessLane(yard), 0);
    const lane = patches.length ? floorForTiles(yard, patches, region, isPassable) : flush;
    const both = patches.length && squaresIn(patches[0]) > inPlot ? [lane, rectangle] : [rectangle, lane];
    return [...both, (round) => rectangle(FLUSH_ROUNDS + 2 * round)];
  }
  let others: HolderFloor[] | undefined;
  return (round) => {
    const late = round - FLUSH_ROUNDS;
    if (late < 0) return flush(round);
    others ??= fallbacks();
    return others[Math.floor(late / FALLBACK_ROUNDS) % others.length](late % FALLBACK_ROUNDS);
  };
}

export function cellFloor(yard: Yard, inner: Plan, isPassable?: Passable): HolderFloor {
  const [region, isRooms] = [regionOf(inner), joinsByDoors(inner)];
  const grid = region.grid!;
  const floorOn = (plot: number[]) =>
    isRooms
      ? floorForRooms(yard, plot, isPassable)
      : floorForTiles(yard, patchesInPlot(plot, grid), region, isPassable);
  const plot = widestPlot(yard, isRooms ? [1, 1] : grid);
  const [flush, [left, top, width, height]] = [floorOn(plot), plot];
  const hasRoomForLane = width - 2 >= grid[0] && height - 2 >= grid[1];
  let withLane: HolderFloor | undefined;
  const rectangle: HolderFloor = (round) =>
    hasRoomForLane && round >= FLUSH_ROUNDS && round % 2 === 0
      ? (withLane ??= floorOn([left + 1, top + 1, width - 2, height - 2]))(round - FLUSH_ROUNDS)
      : flush(round);
  const lotOf = (!isRooms && shapedFloor(yard, plot, region, rectangle, isPassable)) || rectangle;
  const lots: Lot[] = [];
  return (round) => (lots[round] ??= lotOf(round));
}
