// The floor and the spots of a module: a piece made of boxes.
import { boundsAround, SIDES, TOLERANCE, turnVector, unplacePoint, type Vec } from '../../core/geometry.ts';
import type { Needs } from '../../features/spawn/schema.ts';
import { type Box, boxCorners, boxPose, type Shape, type Socket } from '../../model/shape.ts';
import { footingAt } from '../clear-floor.ts';
import { centreOf, emptyGrid, type Grid, OPEN, OUTSIDE } from './grid.ts';
import type { Interior } from './interior.ts';
import { spotsOnFloor, UP } from './on-floors.ts';
import type { Found } from './table.ts';

/** The largest side of the grid over a module's floor. A wider module gets wider cells. */
const FLOOR_SIDE = 256;

/** How far a point lies inside the sides of a box; below 0 outside. */
export function insetIn(box: Box, point: Vec): number {
  const { min, max } = box;
  const at = box.turn
    ? unplacePoint(boxPose(box), point)
    : [point[0] - (min[0] + max[0]) / 2, point[1] - (min[1] + max[1]) / 2];
  return Math.min((max[0] - min[0]) / 2 - Math.abs(at[0]), (max[1] - min[1]) / 2 - Math.abs(at[1]));
}

/** The floor of a module lies at its doors' sills. With doors at several heights it has stairs, and no known floor. */
export function storeyOf({ boxes = [], doors }: Shape): { boxes: Box[]; z: number } {
  const sills = doors.filter((door) => !door.facing[2]).map((door) => door.at[2]);
  const z = sills[0] ?? boxes.reduce((lowest, box) => Math.min(lowest, box.min[2]), Infinity);
  const storey = boxes.filter((box) => box.min[2] <= z + TOLERANCE && box.max[2] > z);
  return { boxes: sills.some((sill) => Math.abs(sill - z) > TOLERANCE) ? [] : storey, z };
}

/** A floor may dip a little out of its box, and an actor may not. */
function heightAt({ floor, boxes }: Shape, at: Vec): number | undefined {
  if (!floor) return at[2];
  const z = footingAt(floor, at, at[2]);
  return z === undefined
    ? z
    : Math.max(z, Math.min(...boxes!.map((box) => (insetIn(box, at) > 0 ? box.min[2] : at[2]))));
}

/** A box is convex, so its cells in a row lie between the first and the last. */
function openBox(grid: Grid, box: Box): void {
  const isOutside = (cell: number) => insetIn(box, centreOf(grid, cell)) <= TOLERANCE;
  for (let start = 0; start < grid.cells.length; start += grid.width) {
    let [first, end] = [start, start + grid.width];
    while (first < end && isOutside(first)) first++;
    while (first < end && isOutside(end - 1)) end--;
    grid.cells.fill(OPEN, first, end);
  }
}

export function floorOfBoxes(shape: Shape): Grid {
  const { boxes: storey, z } = storeyOf(shape);
  if (!storey.length) return emptyGrid(0, 0);
  const { min, max } = boundsAround(storey.flatMap(boxCorners));
  const [wide, deep] = [max[0] - min[0], max[1] - min[1]];
  for (let step = Math.ceil(Math.max(wide, deep, 1) / FLOOR_SIDE); ; step /= 2) {
    const [columns, rows] = [wide, deep].map((side) => Math.max(1, Math.floor(side / step)));
    const origin: Vec = [min[0] + (wide - columns * step) / 2, min[1] + (deep - rows * step) / 2, z];
    const grid = emptyGrid(columns, rows, origin, step);
    for (const box of storey) openBox(grid, box);
    if (!shape.floor) return grid;
    grid.cells.forEach((glyph, cell) => {
      if (glyph === OPEN && heightAt(shape, centreOf(grid, cell)) === undefined) grid.cells[cell] = OUTSIDE;
    });
    // A narrow way may run between the middles of cells.
    if (step <= shape.floor.step || grid.cells.includes(OPEN)) return grid;
  }
}

/** A point of a module is on a ceiling at the top of its box, on a wall at a side, and otherwise on a floor. */
function onSurface({ variant, plan }: Interior, { surface, clearance = 0, width = 0 }: Needs, found: Found): Found[] {
  if (!surface && !clearance && !width) return [found];
  const { at } = found;
  const holds = (low: number, high: number) => at[2] > low - TOLERANCE && at[2] < high + TOLERANCE;
  const box = variant.shape.boxes!.find((each) => insetIn(each, at) > -TOLERANCE && holds(each.min[2], each.max[2]));
  if (!box || plan.view === 'side') return [];
  const [below, above] = [at[2] - box.min[2], box.max[2] - at[2]];
  const on = (kind: Needs['surface'], normal: Vec, fits: boolean) =>
    fits && kind === (surface ?? kind) ? [{ ...found, normal }] : [];
  if (above < 0.1) return on('ceiling', [0, 0, -1], below >= clearance);
  const insetAlong = ([x, y]: Vec, length: number) => insetIn(box, [at[0] + x * length, at[1] + y * length, at[2]]);
  const inward = SIDES.map((side) => turnVector({ turn: box.turn ?? 0, mirror: false }, side));
  const wall = below > 0.1 && inward.find((normal) => insetAlong(normal, -0.25) < 0);
  if (wall) return on('wall', wall, insetAlong(wall, clearance) > -TOLERANCE);
  return on('floor', UP, above >= clearance && insetIn(box, at) >= width / 2 - TOLERANCE);
}

/** At the sockets given; or else at those with no tags; or else, in top view, all over the floor or the ceiling. */
export function spotsInBoxes(interior: Interior, needs: Needs, tagged?: Socket[]): Found[] {
  const { plan, variant } = interior;
  const sockets = tagged ?? variant.sockets.filter(({ tags }) => !tags.length);
  if (tagged || sockets.length || plan.view === 'side')
    return sockets.flatMap((socket) => onSurface(interior, needs, { at: socket.at, socket }));
  const roof = (at: Vec) => variant.shape.boxes!.find((box) => insetIn(box, at) > 0 && box.max[2] > at[2])!.max[2];
  return spotsOnFloor(interior, needs).flatMap(({ at, run }) =>
    onSurface(
      interior,
      needs,
      needs.surface === 'ceiling'
        ? { at: [at[0], at[1], roof(at)] }
        : { at: [at[0], at[1], heightAt(variant.shape, at)!], run },
    ),
  );
}
