import { type Point, SIDES } from '../core/geometry.ts';
import { memo } from '../core/memo.ts';
import { fixedDoorCells } from '../model/doorways.ts';
import { type Door, doorCells, isBarring } from '../model/shape.ts';
import type { Plan } from '../model/plan.ts';
import { clearWay } from '../space/clear-way.ts';
import { spaceOf } from '../space/space-of.ts';
import type { Variant } from '../space/variants.ts';
import type { Crossings } from './crossings.ts';
import { ROCK_BANDS, SPECK_RADIUS } from './movement/rock-runs.ts';
import { firstRunFrom, type Runs, runsWhere } from './movement/runs.ts';

const FREE: Crossings = { free: true, reaches: () => true, safe: () => true };

/** Solid, outside or barring. */
const CLOSED = /[# ^~!%]/;

/** A way narrower than this is none. */
const HAIR = 3 * SPECK_RADIUS;

/** The open stretches of each band, with every door that may be walled taken as wall. */
function openBands(plan: Plan, variant: Variant): Runs[] {
  const { cells, size, rock } = variant;
  const walled = new Set(fixedDoorCells(variant).map(([x, y]) => y * size[0] + x));
  const rows = cells!.map((row, y) => runsWhere(size[0], (x) => !CLOSED.test(row[x]) && !walled.has(y * size[0] + x)));
  return rock ? spaceOf(plan, 'player').bandsRoundRock(rows, rock) : rows;
}

/** Gives the open regions that a box of the variant overlaps. */
function regionFinder(plan: Plan, variant: Variant) {
  const perCell = variant.rock ? ROCK_BANDS : 1;
  const bands = openBands(plan, variant);
  const regions = bands.map((runs) => new Array<number>(runs.length / 2).fill(0));
  const overlapped = (band: number, low: number, high: number) => {
    const [runs, found] = [bands[band] ?? [], [] as Point[]];
    for (let i = firstRunFrom(runs, low + HAIR); runs[i] < high - HAIR; i += 2) found.push([band, i / 2]);
    return found;
  };
  let count = 0;
  const regionOf = (first: Point) => {
    const stack = regions[first[0]][first[1]] ? [] : [first];
    for (count++; stack.length;) {
      const [band, run] = stack.pop()!;
      if (regions[band][run]) continue;
      regions[band][run] = count;
      for (const next of [band - 1, band + 1])
        stack.push(...overlapped(next, bands[band][2 * run], bands[band][2 * run + 1]));
    }
    return regions[first[0]][first[1]];
  };
  return (left: number, top: number, right: number, bottom: number) => {
    const found: number[] = [];
    for (let band = Math.floor(top * perCell); band < bottom * perCell; band++)
      found.push(...overlapped(band, left, right).map(regionOf));
    return found;
  };
}

const cellsBeside = (door: Door) => doorCells(door).flatMap(([x, y]) => SIDES.map(([dx, dy]) => [x + dx, y + dy]));

function findCrossings(plan: Plan, variant: Variant): Crossings {
  if (!variant.cells || (variant.thin && !variant.rock && !variant.cells.some((row) => CLOSED.test(row)))) return FREE;
  const regionsIn = regionFinder(plan, variant);
  // An optional door is wall until it is used, and then as it was drawn.
  const isHazard = ([x, y]: number[]) => [variant.cells, variant.drawn].some((rows) => isBarring(rows?.[y]?.[x]));
  // A door leads to floor, or in a very short corridor straight to another door. A cap may be a mere doorway.
  const leadsIn = (way: Door, index: number) => {
    const near = [...doorCells(way), ...cellsBeside(way)];
    if (near.some(([x, y]) => regionsIn(x, y, x + 1, y + 1).length)) return true;
    const isNear = ([x, y]: Point) => near.some((cell) => cell[0] === x && cell[1] === y);
    const meetsDoor = variant.doors.some((other, i) => i !== index && doorCells(other).some(isNear));
    return !near.some(isHazard) && (meetsDoor || !regionsIn(0, 0, variant.size[0], variant.size[1]).length);
  };
  const doors = variant.doors
    .map((door) => clearWay(door, isHazard))
    .map((way, index) => (way && leadsIn(way, index) ? way : undefined));
  // What each door touches: regions by number, and door cells by name, since two doors may touch only each other.
  const touched = doors.map((door): Set<number | string> => {
    if (!door) return new Set();
    if (!variant.thin) {
      const near = [...doorCells(door), ...cellsBeside(door)];
      return new Set(near.flatMap(([x, y]) => [...regionsIn(x, y, x + 1, y + 1), `${x},${y}`]));
    }
    const [x, y] = [0, 1].map((axis) => door.at[axis] - door.facing[axis] * 2 * HAIR);
    const [across, down] = [1, 0].map((axis) => (Math.abs(door.facing[axis]) * door.width) / 2);
    return new Set(regionsIn(x - across, y - down, x + across, y + down));
  });
  const keys = doors.map((door, i) => [
    ...[...touched[i]].filter((key) => typeof key === 'number'),
    ...(variant.thin || !door ? [] : doorCells(door).map(String)),
  ]);
  if (touched.length === 0 || keys[0].some((key) => typeof key === 'number' && touched.every((set) => set.has(key))))
    return FREE;
  const joined = (from: number, to: number) => keys[from].some((key) => touched[to].has(key));
  return { free: false, reaches: joined, safe: joined, isBarred: (door) => !doors[door] };
}

const known = memo((_: Variant): { crossings?: Crossings } => ({}));

/** Which doors open cells join, for a player who moves freely. */
export const openCrossings = (plan: Plan, variant: Variant) =>
  (known(variant).crossings ??= findCrossings(plan, variant));
