import { TOLERANCE, type Vec } from '../../core/geometry.ts';
import { entryOf, memo } from '../../core/memo.ts';
import type { Needs } from '../../features/spawn/schema.ts';
import type { Socket } from '../../model/shape.ts';
import { distanceToDoor } from '../door-distance.ts';
import { barriersIn, spaceOf } from '../space-of.ts';
import type { HeldSocket } from './in-parts.ts';
import { cellOf, inDoorway, type Interior, interiorOf, isTouched, isWalledUp, wayCellOf } from './interior.ts';
import { atFloorSockets, spotsOnFloor } from './on-floors.ts';

/** A place for an actor, in its variant's space. */
export interface Found {
  at: Vec;
  normal?: Vec;
  socket?: HeldSocket;
  /** All the places that it takes up, if not just its own. */
  run?: { at: Vec; normal?: Vec }[];
  /** Where it is just one cell of the player's way, as most are. */
  cell?: number;
}

/** What only one actor can have: a cell, or a point where there are no cells to go by. */
export type SpotKey = number | string;

/** A place that suits some needs, in its variant's space. */
export interface ActorSpot extends Omit<Found, 'run' | 'cell'> {
  slots: SpotKey[];
  /** The cells of the player's way that it fills. */
  cells: number[];
  doorway: boolean;
  /** Better left to others: a doorway, or a socket's cell. */
  lastResort: boolean;
}

function slotOf(interior: Interior, at: Vec, normal?: Vec): SpotKey {
  // The odd offset keeps round numbers away from the edge between two slots.
  if (!interior.variant.cells || interior.variant.rock) return at.map((value) => Math.round(value * 16 + 0.013)).join();
  const cell = cellOf(interior, at, normal);
  return at[2] ? `${cell},${at[2]}` : cell;
}

/** A socket drawn in a wall, as for a torch, is reached from beside it. One in a walled door is gone. */
function isReached(interior: Interior, { at }: Socket): boolean {
  const cell = cellOf(interior, at);
  return !isWalledUp(interior, cell) && isTouched(interior, cell);
}

function findSpots(interior: Interior, needs: Needs): Found[] {
  const { plan, variant } = interior;
  const { tags, surface, ribbon = 'player' } = needs;
  if (ribbon !== 'player' && (plan.view === 'top' || !variant.cells)) return [];
  const hasTags = (socket: Socket) => tags!.every((tag) => socket.tags.includes(tag));
  const tagged = tags?.length ? variant.sockets.filter(hasTags) : undefined;
  if (!variant.cells) return spaceOf(plan, 'boxes').spotsInBoxes(interior, needs, tagged);
  const sockets = tagged?.filter((socket) => isReached(interior, socket));
  if (plan.view === 'side' || surface === 'wall')
    return spaceOf(plan, 'surfaces').spotsOnSurfaces(interior, needs, sockets);
  if (surface === 'ceiling') return [];
  return sockets ? atFloorSockets(interior, needs, sockets) : spotsOnFloor(interior, needs);
}

function spotOf(interior: Interior, found: Found): ActorSpot {
  const { at, normal, socket, cell: only } = found;
  if (only !== undefined)
    return { at, normal, socket, slots: [only], cells: [only], doorway: false, lastResort: false };
  const { run = [{ at, normal }] } = found;
  const cells: number[] = [];
  const slots = run.map((each) => {
    const isOnWay = Math.abs(each.at[2] - interior.origin[2]) < 0.1;
    const cell = isOnWay ? wayCellOf(interior, each.at, each.normal) : undefined;
    if (cell !== undefined) cells.push(cell);
    return slotOf(interior, each.at, each.normal);
  });
  return { at, normal, socket, slots, cells, doorway: false, lastResort: false };
}

const isInDoorway = ({ variant, used, doorway }: Interior, { at, cells }: ActorSpot) =>
  variant.cells ? cells.some((cell) => doorway[cell]) : used!.some((door) => inDoorway(variant.doors[door], at));

/** The spot at a point that was chosen elsewhere, whatever is there. */
export function spotAt(interior: Interior, at: Vec, normal?: Vec): ActorSpot {
  const spot = spotOf(interior, { at, normal, socket: { at, tags: [] } });
  return { ...spot, doorway: isInDoorway(interior, spot) };
}

function listSpots(interior: Interior, needs: Needs): ActorSpot[] {
  const socketCells = new Set(interior.variant.sockets.map((socket) => cellOf(interior, socket.at)));
  return findSpots(interior, needs).map((found) => {
    const spot = spotOf(interior, found);
    spot.lastResort = !spot.socket && spot.cells.some((cell) => socketCells.has(cell));
    return spot;
  });
}

function buildSpots(interior: Interior, needs: Needs): ActorSpot[] {
  const { plan, variant, used, reach } = interior;
  if (!used) return listSpots(interior, needs);
  // A floor has a spot for each cell, so all combinations of doors share one list of them.
  const isFloor = plan.view === 'top' && variant.cells && !needs.tags?.length && (needs.surface ?? 'floor') === 'floor';
  const spots = isFloor
    ? spotsOf(interiorOf(plan, variant), needs).filter(({ cells }) => cells.every((cell) => reach[cell]))
    : listSpots(interior, needs);
  const doors = plan.isLonePiece
    ? variant.doors.filter(({ optional }) => !optional)
    : used.map((index) => variant.doors[index]);
  const { fromDoors } = needs;
  const inDoorArt = barriersIn(plan)?.doorArtIn(interior);
  const isClear = (spot: ActorSpot) =>
    !inDoorArt?.(spot) && (!fromDoors || doors.every((door) => distanceToDoor(spot.at, door) >= fromDoors - TOLERANCE));
  return (inDoorArt || fromDoors ? spots.filter(isClear) : spots).map((spot) =>
    isInDoorway(interior, spot) ? { ...spot, doorway: true, lastResort: true } : spot,
  );
}

const keyOf = memo(({ $at, apart, ...needs }: Needs) => JSON.stringify(needs));
const tablesOf = memo((_: Interior) => new Map<string, ActorSpot[]>());

/** Every spot of an interior that suits the needs, whoever else is there. */
export const spotsOf = (interior: Interior, needs: Needs): ActorSpot[] =>
  entryOf(tablesOf(interior), keyOf(needs), () => buildSpots(interior, needs));
