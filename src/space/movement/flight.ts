// A jump is a parabola that the player steers: at any moment it may go slower than full pace, turn round, or cut the
// jump short. So all the jumps from one tread can be followed at once, a line at a time, as stretches that widen.
import type { Legs } from './body.ts';
import type { Room } from './room.ts';
import { firstRunFrom, overlapOf, type Runs, TOUCH } from './runs.ts';
import { isStopped, type Tread } from './treads.ts';

/** Where on one line the body can be, in one phase of a flight. */
export interface Sweep {
  line: number;
  low: number;
  high: number;
  /** The highest line so far. */
  apex: number;
  /** The sweep before, and how far aside the body can have moved since. */
  from?: Sweep;
  drift: number;
}

export interface Air {
  legs: Legs;
  room: Room;
  /** Calls `visit` for each tread of a line that touches `low..high`. */
  eachTread(line: number, low: number, high: number, visit: (tread: Tread) => void): void;
}

/** Keeps a list free of sweeps that lie within another. */
function keep(sweeps: Sweep[], sweep: Sweep): void {
  let kept = 0;
  for (const other of sweeps) if (other.low <= sweep.low && other.high >= sweep.high) return;
  for (const other of sweeps) if (other.low < sweep.low || other.high > sweep.high) sweeps[kept++] = other;
  sweeps[kept++] = sweep;
  if (sweeps.length > kept) sweeps.length = kept;
}

function advance(from: Sweep, through: Runs, line: number, drift: number, into: Sweep[]): void {
  for (let i = firstRunFrom(through, from.low - TOUCH); i < through.length && through[i] <= from.high + TOUCH; i += 2) {
    const low = Math.min(Math.max(through[i], from.low - drift), through[i + 1]);
    const high = Math.max(Math.min(through[i + 1], from.high + drift), through[i]);
    keep(into, { line, low, high, apex: Math.min(from.apex, line), from, drift });
  }
}

/** The sweeps of each line on the way up, from the lowest. */
function ascend({ legs, room }: Air, start: Sweep, rise: number, most: number): Sweep[][] {
  const timeLeft = (risen: number) => Math.sqrt(Math.max(0, 1 - (legs.rise - rise + risen) / legs.peak));
  const lines = [[start]];
  for (let risen = 0; risen < Math.min(rise, most) && start.line - risen > 0; risen++) {
    const [line, next] = [start.line - risen - 1, [] as Sweep[]];
    const drift = legs.pace * (timeLeft(risen) - timeLeft(risen + 1));
    for (const sweep of lines[risen]) advance(sweep, room.passing[line], line, drift, next);
    if (!next.length) break;
    lines.push(next);
  }
  return lines;
}

/** A jump of no height is a dash. */
function dash({ legs, room }: Air, start: Sweep): Sweep[] {
  const sweeps: Sweep[] = [];
  advance(start, room.free[start.line], start.line, 2 * legs.pace, sweeps);
  return sweeps;
}

export interface Flight {
  /** How many bands of the jump are still to go: all of it, from the ground. */
  rise?: number;
  /** The jump is cut short after this many. */
  most?: number;
  watch?: (sweep: Sweep) => void;
}

/** Follows every flight from a stretch. `meet` hears of each tread on the way. */
export function fly(
  air: Air,
  { line: first, low, high }: Omit<Tread, 'kind'>,
  meet: (tread: Tread, sweep: Sweep) => void,
  { rise = air.legs.rise, most = rise, watch }: Flight = {},
): void {
  const { legs, room } = air;
  const start: Sweep = { line: first, low, high, apex: first, drift: 0 };
  const rising = legs.rise ? ascend(air, start, rise, most) : [dash(air, start)];
  const last = Math.min(first + legs.fall, room.free.length - 1);
  const pace = legs.pace / Math.sqrt(legs.peak);
  let sweeps: Sweep[] = [];
  let sweep = start;
  const land = (tread: Tread) => {
    if (tread.kind !== 'steep') return meet(tread, sweep);
    const edge = isStopped(room.free[tread.line], tread.low, -1) ? tread.high : tread.low;
    if (edge < sweep.low || edge > sweep.high)
      sweep = {
        ...sweep,
        low: Math.min(sweep.low, edge),
        high: Math.max(sweep.high, edge),
        from: sweep,
        drift: legs.narrowest,
      };
  };
  for (let line = first - rising.length + 1; line <= last && (sweeps.length || line <= first); line++) {
    if (line <= first) for (const cut of rising[first - line]) keep(sweeps, cut);
    const next: Sweep[] = [];
    for (sweep of sweeps) {
      air.eachTread(line, sweep.low, sweep.high, land);
      watch?.(sweep);
      const fallen = line - sweep.apex;
      advance(sweep, room.sinking[line], line + 1, pace * (Math.sqrt(fallen + 1) - Math.sqrt(fallen)), next);
    }
    sweeps = next;
  }
}

/** The part of a tread that a sweep comes down on. */
export const landingOf = (tread: Tread, { low, high }: Sweep) =>
  overlapOf([tread.low, tread.high], low - TOUCH, high + TOUCH)!;
