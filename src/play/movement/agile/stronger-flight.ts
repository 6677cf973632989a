// An upper bound on flight. A line stands for every height of the feet from there up to the line above, and a span is
// where the body can be when it leaves that band. Whatever a player does to a jump (lets go, slows it, hits a ceiling),
// it spends no longer in a band than the free parabola with the same top. So every top is followed, in narrow classes,
// each with the longest time that any top of its class gives in each band.
import { clamp } from '../../../core/maths.ts';
import type { Air } from '../flight.ts';
import { firstRunFrom, NO_RUNS, type Runs, TOUCH } from '../runs.ts';
import type { Tread } from '../treads.ts';
import { type Arc, type Arcs, type Ballistics, eachRunAt, type FlightStage } from './arcs.ts';
import type { Bound } from './index.ts';

/**
 * A class of tops lengthens a flight by at most a band's fall, and one part in `fineness` of a full jump. `isExact` says
 * that the feet of who is on a tread are on its very line.
 */
export function strongerFlight(
  { legs, room }: Air,
  dash: number,
  { leap, overhang }: Bound,
  fineness: number,
  isExact: (tread: Tread) => boolean,
): Ballistics {
  const pace = legs.pace / Math.sqrt(legs.peak);
  // Time goes with the root of a height, so the classes of a band are even in that.
  const classes = Math.ceil(fineness / Math.sqrt(legs.peak));
  const driftIn = (line: number, highest: number, lowest: number) =>
    pace * (lowest > line - 1 && highest < line ? Math.sqrt(line - highest) : driftBelow(line - lowest));
  const driftBelow = (fallen: number) => (fallen < 1 ? 0 : Math.sqrt(fallen) - Math.sqrt(fallen - 1));

  /** The arc that is within `left..right` on a line, and then moves aside as far as it can. */
  function spread(
    from: Arc | undefined,
    line: number,
    left: number,
    right: number,
    drift: number,
    highest: number,
    lowest: number,
  ): Arc {
    const free = room.free[line];
    const run = firstRunFrom(free, (left + right) / 2 - TOUCH);
    const low = Math.max(free[run], left - drift);
    const high = Math.min(free[run + 1], right + drift);
    return { line, low, high, apex: line, from, drift, by: undefined, highest, lowest };
  }
  function advance(from: Arc, through: Runs, line: number, into: Arcs): void {
    const { low, high, highest, lowest } = from;
    for (let i = firstRunFrom(through, low - TOUCH); i < through.length && through[i] <= high + TOUCH; i += 2) {
      const left = clamp(low, through[i], through[i + 1]);
      const right = clamp(high, through[i], through[i + 1]);
      into.add(spread(from, line, left, right, driftIn(line, highest, lowest), highest, lowest));
    }
  }

  /** Every class of tops from a line up to `top`. */
  function eachClass(line: number, top: number, visit: (highest: number, lowest: number) => void): void {
    for (let band = line; band >= Math.max(0, top); band--) {
      const edge = (step: number) => band - (step * step) / (classes * classes);
      for (let step = 0; step < classes && edge(step) >= top; step++) visit(Math.max(top, edge(step + 1)), edge(step));
    }
  }
  function launch(from: Arc, feet: number, { rising }: FlightStage): void {
    const { line, low, high } = from;
    eachClass(line, feet - leap, (highest, lowest) => {
      // From the very line, no time is spent in its band on the way to a higher one.
      const drift = feet === line && lowest <= line - 1 ? 0 : driftIn(line, highest, lowest);
      rising.add(spread(from, line, low, high, drift + (leap ? 0 : 2 * legs.pace), highest, lowest));
    });
  }
  const feetOf = ({ line, highest }: Arc) => Math.max(line - 1 + TOUCH, highest);

  return {
    rising: (one, other) => one.lowest === other.lowest && one.highest <= other.highest,
    falling: (one, other) => one.lowest >= other.lowest && feetOf(one) <= feetOf(other),
    starting: (one, other) => feetOf(one) <= feetOf(other),
    takeOff(from, _, stage) {
      const { line, low, high } = from;
      // A sill in a floor or ceiling may be wider than the room beside it.
      eachRunAt(room.free[line], { ...from, apex: line, drift: 0 }, (left, right) => {
        const start = spread(undefined, line, clamp(low, left, right), clamp(high, left, right), overhang, line, line);
        launch(start, isExact(from) ? line : line - 1 + TOUCH, stage);
      });
    },
    jump: (from, stage) => launch(from, feetOf(from), stage),
    dash(from, { falling }) {
      const { line, low, high } = from;
      eachClass(line, feetOf(from), (highest, lowest) =>
        falling.add(spread(from, line, low, high, dash + driftIn(line, highest, lowest), highest, lowest)),
      );
    },
    rise(arc, { rising, falling }) {
      const { line, low, high, highest, lowest } = arc;
      if (lowest <= line - 1) advance(arc, room.passing[line - 1] ?? NO_RUNS, line - 1, rising);
      else falling.add(spread(arc, line, low, high, driftIn(line, highest, lowest), highest, lowest));
    },
    sink: (arc, { falling }) => advance(arc, room.sinking[arc.line], arc.line + 1, falling),
    // The slope may take all its speed.
    slide: (arc, edge) =>
      spread(arc, arc.line, Math.min(arc.low, edge), Math.max(arc.high, edge), pace, arc.highest, arc.line),
  };
}
