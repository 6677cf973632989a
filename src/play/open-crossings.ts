import { type Point, SIDES } from '../core/geometry.ts';
import { memo } from '../core/memo.ts';
import { withDoors } from '../model/doorways.ts';
import { BARRING, type Door, doorCells, glyphIn, GLYPHS, isBarring } from '../model/shape.ts';
import type { Plan } from '../model/plan.ts';
import { clearWay } from '../space/clear-way.ts';
import { spaceOf } from '../space/space-of.ts';
import { type Variant, variantOf } from '../space/variants.ts';
import type { Crossings } from './crossings.ts';
import { ROCK_BANDS, SPECK_RADIUS } from './movement/rock-runs.ts';
import { firstRunFrom, type Runs, runsMatching } from './movement/runs.ts';

export const FREE_CROSSINGS: Crossings = { free: true, reaches: () => true, safe: () => true };

/** Solid, outside or barring. */
const CLOSED = /[# ^~!%]/;
const PASSABLE = /[^# ^~!%]+/g;

/** A way narrower than this is none. */
const HAIR = 3 * SPECK_RADIUS;

/** The open stretches of each band, with every door that may be walled taken as wall. */
function openBands(plan: Plan, variant: Variant): Runs[] {
  const { rock } = variant;
  const rows = withDoors(variant, []).map((row) => runsMatching(row, PASSABLE));
  return rock ? spaceOf(plan, 'player').bandsRoundRock(rows, rock) : rows;
}

/** Gives the open regions that a box of the variant overlaps. */
function regionFinder(plan: Plan, variant: Variant) {
  const perCell = variant.rock ? ROCK_BANDS : 1;
  const bands = openBands(plan, variant);
  const regions = bands.map((runs) => new Array<number>(runs.length / 2).fill(0));
  const overlapped = (band: number, low: number, high: number) => {
    const runs = bands[band] ?? [];
    const found: Point[] = [];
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

/** The cells of a door, and then those beside them. */
function cellsNear(door: Door): Point[] {
  const near = doorCells(door);
  near.forEach((cell) => SIDES.forEach((side) => near.push([cell[0] + side[0], cell[1] + side[1]])));
  return near;
}

/** Turning whole cells parts no doors. Rock is looked at in bands, which do not turn with it. */
function isFreeAsDrawn(plan: Plan, variant: Variant): boolean {
  const { shape, pose, rock } = variant;
  if (rock || (!pose.turn && !pose.mirror) || variant !== variantOf(shape, pose.turn, pose.mirror)) return false;
  return openCrossings(plan, variantOf(shape, 0, false)).free;
}

function findCrossings(plan: Plan, variant: Variant): Crossings {
  const { cells, drawn, size, thin } = variant;
  if (!cells || (thin && !variant.rock && !cells.some((row) => CLOSED.test(row)))) return FREE_CROSSINGS;
  const glyphs = `${cells}${drawn ?? ''}`;
  const isPlain = !thin && !BARRING.some((glyph) => glyphs.includes(glyph));
  if (isPlain && isFreeAsDrawn(plan, variant)) return FREE_CROSSINGS;
  const regionsIn = regionFinder(plan, variant);
  // Doors that may be anywhere along a wall ask about each of its cells many times.
  const byCell = new Map<number, number[]>();
  const width = size[0];
  const regionsAt = (cell: Point) => {
    const x = cell[0];
    const y = cell[1];
    if (glyphIn(cells, x, y) === GLYPHS.outside) return [];
    if (!byCell.has(y * width + x)) byCell.set(y * width + x, regionsIn(x, y, x + 1, y + 1));
    return byCell.get(y * width + x)!;
  };
  // In most rooms nothing bars a door, and one floor lies behind them all.
  if (isPlain) {
    const behind = (door: Door) => regionsAt(doorCells({ ...door, depth: (door.depth ?? 1) + 1 }).at(-1)!)[0];
    const floor = variant.doors.length && behind(variant.doors[0]);
    if (floor && variant.doors.every((door) => behind(door) === floor)) return FREE_CROSSINGS;
  }
  // An optional door is wall until it is used, and then as it was drawn.
  const isHazard = (cell: Point) => isBarring(cells[cell[1]]?.[cell[0]]) || isBarring(drawn?.[cell[1]]?.[cell[0]]);
  // A door leads to floor, or in a very short corridor straight to another door. A cap may be a mere doorway.
  const leadsIn = (near: Point[], index: number) => {
    if (near.some((cell) => regionsAt(cell).length)) return true;
    const isNear = ([x, y]: Point) => near.some((cell) => cell[0] === x && cell[1] === y);
    const meetsDoor = variant.doors.some((other, i) => i !== index && doorCells(other).some(isNear));
    return !near.some(isHazard) && (meetsDoor || !regionsIn(0, 0, size[0], size[1]).length);
  };
  const regionsBehind = ({ at, facing, width }: Door) => {
    const [x, y] = [0, 1].map((axis) => at[axis] - facing[axis] * 2 * HAIR);
    const [across, down] = [1, 0].map((axis) => (Math.abs(facing[axis]) * width) / 2);
    return regionsIn(x - across, y - down, x + across, y + down);
  };
  const ways = variant.doors.map((whole, index) => {
    const door = clearWay(whole, isHazard);
    const near = door ? cellsNear(door) : [];
    if (!door || !leadsIn(near, index)) return undefined;
    return { door, near, regions: thin ? regionsBehind(door) : ([] as number[]).concat(...near.map(regionsAt)) };
  });
  if (!ways.length || ways[0]?.regions.some((region) => ways.every((way) => way?.regions.includes(region))))
    return FREE_CROSSINGS;
  // What each door touches: regions by number, and door cells by name, since two doors may touch only each other.
  const keysOf = (regions: number[], some: Point[]) => [...new Set(regions), ...(thin ? [] : some.map(String))];
  const touched = ways.map((way) => new Set(way && keysOf(way.regions, way.near)));
  const keys = ways.map((way) => (way ? keysOf(way.regions, doorCells(way.door)) : []));
  const joined = (from: number, to: number) => keys[from].some((key) => touched[to].has(key));
  const barred = ways.map((way) => !way);
  return { free: false, reaches: joined, safe: joined, isBarred: (door) => barred[door] ?? true };
}

const known = memo((_: Variant): { crossings?: Crossings } => ({}));

/** Which doors open cells join, for a player who moves freely. */
export const openCrossings = (plan: Plan, variant: Variant): Crossings =>
  (known(variant).crossings ??= findCrossings(plan, variant));
