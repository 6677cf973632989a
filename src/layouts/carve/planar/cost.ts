// What a corridor costs: its cells and bends, and much more for those beyond what its rule allows.
import { BEND, fewestBends } from '../corridor/dig.ts';
import type { Corridor, Junction } from './floor.ts';
import type { CarvedDoorway, PieceOutline } from '../corridor/outline.ts';
import { bendsOf, pathLength, type CorridorPath, STEP_X, STEP_Y } from '../corridor/path.ts';

/** A cell too many costs as much as this many others, and so does a cell's worth of bend. */
const BREACH = 4;

/** A corridor that lacks a wall costs as much as one round a large room. */
const GRAZE = 60;

/** How far a corridor is from what its rule allows. */
const excessOf = ({ least, most, bends: mostBends, headroom, width }: Corridor, length: number, bends: number) =>
  Math.max(0, length - most, least - length) +
  BEND * Math.max(0, bends - (headroom && width < headroom ? 0 : mostBends));

export const breaksRule = (corridor: Corridor) =>
  corridor.path === corridor.grazing ||
  excessOf(corridor, pathLength(corridor.path, corridor.width), bendsOf(corridor.path)) > 0;

const priceOf = (corridor: Corridor, length: number, bends: number) =>
  corridor.weight * (Math.max(0, length - corridor.least) + BEND * bends + BREACH * excessOf(corridor, length, bends));

export const costOf = (corridor: Corridor, path: CorridorPath) =>
  priceOf(corridor, pathLength(path, corridor.width), bendsOf(path)) + (path === corridor.grazing ? GRAZE : 0);

/** The extra cells of going round a piece, to a place (dx, dy) from the end of a doorway's lead that lies behind it. */
function detourOf(outline: PieceOutline, { side, x, y, lead, width }: CarvedDoorway, dx: number, dy: number) {
  if (dx * STEP_X[side] + dy * STEP_Y[side] >= width - lead) return 0;
  const to = side & 1 ? x + dx : y + dy;
  return 2 * Math.max(0, Math.min(to + width, (side & 1 ? outline.width : outline.height) - to));
}

/** About what a joint's corridor would cost from this doorway of a piece at (x, y), if nothing else were in its way. */
export function estimate(
  joint: Junction,
  outline: PieceOutline,
  doorway: CarvedDoorway,
  x: number,
  y: number,
  shared: number,
) {
  const { room, doorway: far } = joint.far;
  const { side, lead, width } = doorway;
  let dx = room.x + far.x - x - doorway.x;
  let dy = room.y + far.y - y - doorway.y;
  const ahead = dx * STEP_X[side] + dy * STEP_Y[side];
  if (side === (far.side ^ 2) && ahead === Math.abs(dx) + Math.abs(dy))
    return ahead > width || ahead === width - shared
      ? priceOf(joint.corridor, Math.max(0, ahead - width), 0)
      : Infinity;
  dx += far.lead * STEP_X[far.side] - lead * STEP_X[side];
  dy += far.lead * STEP_Y[far.side] - lead * STEP_Y[side];
  const detour = Math.max(detourOf(outline, doorway, dx, dy), detourOf(room.outline, far, -dx, -dy));
  const bends = fewestBends(dx - STEP_X[far.side], dy - STEP_Y[far.side], side, far.side ^ 2);
  const length = lead + far.lead - width + Math.abs(dx) + Math.abs(dy) + detour;
  return priceOf(joint.corridor, length, detour && bends < 3 ? bends + 2 : bends);
}

/** Never more than `estimate`, whichever doorway is taken. */
export function leastCost({ far, corridor }: Junction, { width, height }: PieceOutline, x: number, y: number): number {
  const { room, doorway } = far;
  const dx = room.x + doorway.x - x;
  const dy = room.y + doorway.y - y;
  const steps = Math.max(0, -dx, dx + doorway.width - width) + Math.max(0, -dy, dy + doorway.width - height);
  return corridor.weight * Math.max(0, steps - doorway.width - corridor.least);
}
