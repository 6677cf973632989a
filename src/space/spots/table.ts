import { TOLERANCE, type Vec } from '../../core/geometry.ts';
import { entryOf, memo } from '../../core/memo.ts';
import type { Needs } from '../../model/rules/actors.ts';
import { distanceToDoor } from '../surfaces.ts';
import { findSpots, type Found } from './find.ts';
import { cellOf, inDoorway, type Interior } from './interior.ts';

/** What only one actor can have: a cell, or a point where there are no cells to go by. */
export type Slot = number | string;

/** A place that suits some needs, in its variant's space. */
export interface Spot extends Omit<Found, 'run'> {
  slots: Slot[];
  /** The cells of the player's way that it fills. */
  cells: number[];
  doorway: boolean;
  /** Better left to others: a doorway, or a socket's cell. */
  lastResort: boolean;
}

export function slotOf(interior: Interior, at: Vec, normal?: Vec): Slot {
  // The odd offset keeps round numbers away from the edge between two slots.
  if (!interior.variant.cells || interior.variant.rock) return at.map((value) => Math.round(value * 16 + 0.013)).join();
  const cell = cellOf(interior, at, normal);
  return at[2] ? `${cell},${at[2]}` : cell;
}

function buildSpots(interior: Interior, needs: Needs): Spot[] {
  const { variant, used = [], reach, origin } = interior;
  const doors = used.map((index) => variant.doors[index]);
  const socketCells = new Set(variant.sockets.map((socket) => cellOf(interior, socket.at)));
  const least = (needs.fromDoors ?? 0) - TOLERANCE;
  return findSpots(interior, needs)
    .filter(({ at }) => doors.every((door) => distanceToDoor(at, door) >= least))
    .map(({ at, normal, socket, run = [{ at, normal }] }) => {
      const cells = run
        .filter((each) => Math.abs(each.at[2] - origin[2]) < 0.1)
        .map((each) => cellOf(interior, each.at, each.normal))
        .filter((cell) => reach[cell]);
      const doorway =
        cells.some((cell) => interior.doorway[cell]) || (!variant.cells && doors.some((door) => inDoorway(door, at)));
      const slots = run.map((each) => slotOf(interior, each.at, each.normal));
      const lastResort = doorway || (!socket && cells.some((cell) => socketCells.has(cell)));
      return { at, normal, socket, slots, cells, doorway, lastResort };
    });
}

const keyOf = memo(({ $at, apart, ...needs }: Needs) => JSON.stringify(needs));
const tablesOf = memo((_: Interior) => new Map<string, Spot[]>());

/** Every spot of an interior that suits the needs, whoever else is there. */
export const spotsOf = (interior: Interior, needs: Needs) =>
  entryOf(tablesOf(interior), keyOf(needs), () => buildSpots(interior, needs));
