// A jump is a parabola that the player steers: at any moment it may go slower than full pace, turn round, or cut the
// jump short. So all the jumps from one tread can be followed at once, a line at a time, as stretches that widen.
import { memo } from '../../core/memo.ts';
import type { Legs } from './body.ts';
import type { Leeway } from './leeway.ts';
import { firstRunFrom, overlapOf, type Runs, TOUCH } from './runs.ts';
import { isStopped, type Tread } from './treads.ts';

/** Where on one line the body can be, in one phase of a flight. */
export interface Span {
  line: number;
  low: number;
  high: number;
  /** The highest line so far. */
  apex: number;
  /** The span before, and how far aside the body can have moved since. */
  from?: Span;
  drift: number;
  /** The move in the air that begins at the span before. */
  by?: 'air-jump' | 'dash';
}

export interface Air {
  legs: Legs;
  room: Leeway;
  /** Calls `visit` for each tread of a line that touches `low..high`. */
  eachTread(line: number, low: number, high: number, visit: (tread: Tread) => void): void;
}

// A level has some thousand flights of some hundred spans each, so one flight's spans are reused by the next. They
// are listed line after line: a line's are those from its own first index up to the next line's.
const pool: Span[] = [];
const listed: Span[] = [];
let used = 0;
let count = 0;

function spanAt(line: number, low: number, high: number, from: Span | undefined, drift: number): Span {
  if (used === pool.length) growPool();
  const span = pool[used++];
  span.line = line;
  span.low = low;
  span.high = high;
  span.apex = from && from.apex < line ? from.apex : line;
  span.from = from;
  span.drift = drift;
  return span;
}

function growPool(): void {
  for (let i = 0; i <= used; i++) pool.push({ line: 0, low: 0.5, high: 0.5, apex: 0, from: undefined, drift: 0.5 });
}

/** Adds a span to the last line, which starts at `first`, and keeps that free of spans that lie within another. */
function keep(first: number, span: Span): void {
  const { low, high } = span;
  let kept = first;
  for (let i = first; i < count; i++) {
    const other = listed[i];
    // Nothing has been dropped by now, since no span of the line lies within another.
    if (other.low <= low && other.high >= high) return;
    if (other.low < low || other.high > high) listed[kept++] = other;
  }
  listed[kept] = span;
  count = kept + 1;
}

function advance(from: Span, through: Runs, line: number, drift: number, first: number): void {
  for (let i = firstRunFrom(through, from.low - TOUCH); i < through.length && through[i] <= from.high + TOUCH; i += 2) {
    const left = through[i];
    const right = through[i + 1];
    const low = Math.min(Math.max(left, from.low - drift), right);
    const high = Math.max(Math.min(right, from.high + drift), left);
    keep(first, spanAt(line, low, high, from, drift));
  }
}

/** By each band of a full jump, how far aside the body can move while it rises through that. */
const risingDriftsOf = memo(({ rise, peak, pace }: Legs) => {
  const timeLeft = (risen: number) => Math.sqrt(Math.max(0, 1 - risen / peak));
  return Float64Array.from({ length: rise }, (_, risen) => pace * (timeLeft(risen) - timeLeft(risen + 1)));
});

export interface Flight {
  /** How many bands of the jump are still to go: all of it, from the ground. */
  rise?: number;
  /** The jump is cut short after this many. */
  most?: number;
  watch?: (span: Span) => void;
}

/** Follows every flight from a stretch. `meet` hears of each tread on the way. It must not keep a span, nor fly itself. */
export function fly(
  air: Air,
  { line: ground, low, high }: Omit<Tread, 'kind'>,
  meet: (tread: Tread, span: Span) => void,
  { rise = air.legs.rise, most = rise, watch }: Flight = {},
): void {
  const { legs, room } = air;
  used = count = 0;
  let span = spanAt(ground, low, high, undefined, 0);
  // A jump of no height is a dash.
  if (legs.rise) listed[count++] = span;
  else advance(span, room.free[ground], ground, 2 * legs.pace, 0);
  // Where each line of the way up starts, from the lowest, and where the last ends.
  const firsts = [0, count];
  const drifts = risingDriftsOf(legs);
  for (let risen = 0, top = Math.min(rise, most, ground); risen < top; risen++) {
    const line = ground - risen - 1;
    const end = count;
    const drift = drifts[legs.rise - rise + risen];
    for (let i = firsts[risen]; i < end; i++) advance(listed[i], room.passing[line], line, drift, end);
    if (count === end) break;
    firsts.push(count);
  }

  const last = Math.min(ground + legs.fall, room.free.length - 1);
  const pace = legs.pace / Math.sqrt(legs.peak);
  const land = (tread: Tread) => {
    if (tread.kind !== 'steep') return meet(tread, span);
    const edge = isStopped(room.free[tread.line], tread.low, -1) ? tread.high : tread.low;
    if (edge < span.low || edge > span.high)
      span = spanAt(span.line, Math.min(span.low, edge), Math.max(span.high, edge), span, legs.narrowest);
  };
  for (
    let line = ground + 2 - firsts.length, first = count;
    line <= last && (first < count || line <= ground);
    line++
  ) {
    // A jump that is cut short, by the player or a ceiling, joins those that are falling.
    if (line <= ground) for (let i = firsts[ground - line]; i < firsts[ground - line + 1]; i++) keep(first, listed[i]);
    for (const end = count; first < end; first++) {
      span = listed[first];
      air.eachTread(line, span.low, span.high, land);
      watch?.(span);
      const fallen = line - span.apex;
      advance(span, room.sinking[line], line + 1, pace * (Math.sqrt(fallen + 1) - Math.sqrt(fallen)), end);
    }
  }
}

/** The part of a tread that a span comes down on. */
export const landingOf = (tread: Tread, { low, high }: Span) =>
  overlapOf([tread.low, tread.high], low - TOUCH, high + TOUCH)!;
