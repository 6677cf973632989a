// The rules of flight.ts, for arcs. Each arc is a flight that can truly be flown, so any of them may be dropped.
import type { Air, Span } from '../flight.ts';
import { firstRunFrom, NO_RUNS, type Runs, TOUCH } from '../runs.ts';
import type { Tread } from '../treads.ts';
import { ALL_ALIKE, type Arc, type Arcs, type Ballistics, type FlightStage } from './arcs.ts';

/** On the way up, `highest` is where the jump would end, and `lowest` where it is cut short at the latest. */
function arcAs({ line, low, high, apex, from, drift, by }: Span, highest: number, lowest: number): Arc {
  return { line, low, high, apex, from, drift, by, highest, lowest };
}

export function weakerFlight({ legs, room }: Air, dash: number): Ballistics {
  const pace = legs.pace / Math.sqrt(legs.peak);
  function advance(from: Arc, through: Runs, line: number, drift: number, into: Arcs, by?: Arc['by']): void {
    const apex = Math.min(from.apex, line);
    const highest = by ? line : from.highest;
    const lowest = by ? line : from.lowest;
    for (
      let i = firstRunFrom(through, from.low - TOUCH);
      i < through.length && through[i] <= from.high + TOUCH;
      i += 2
    ) {
      const low = Math.min(Math.max(through[i], from.low - drift), through[i + 1]);
      const high = Math.max(Math.min(through[i + 1], from.high + drift), through[i]);
      into.add({ line, low, high, apex, from, drift, by, highest, lowest });
    }
  }
  function launch({ line, low, high }: Tread | Arc, from: Arc | undefined, most: number, stage: FlightStage): void {
    const by = from && 'air-jump';
    const apex = from?.apex ?? line;
    const start: Arc = { line, low, high, apex, from, drift: 0, by, highest: line - legs.peak, lowest: line - most };
    // A jump of no height carries the body level.
    if (legs.rise) stage.rising.add(start);
    else advance(arcAs(start, line, line), room.free[line], line, 2 * legs.pace, stage.falling);
  }
  return {
    rising: (one, other) => one.lowest <= other.lowest,
    falling: (one, other) => one.lowest >= other.lowest,
    starting: ALL_ALIKE,
    takeOff: (from, most, stage) => launch(from, undefined, most, stage),
    jump: (from, stage) => launch(from, from, legs.rise, stage),
    dash: (from, { falling }) => advance(from, room.free[from.line], from.line, dash, falling, 'dash'),
    rise(arc, { rising, falling }) {
      const { line, highest, lowest } = arc;
      falling.add(arcAs(arc, line, line));
      if (line <= lowest) return;
      const drift = pace * (Math.sqrt(line - highest) - Math.sqrt(Math.max(0, line - 1 - highest)));
      advance(arc, room.passing[line - 1] ?? NO_RUNS, line - 1, drift, rising);
    },
    sink(arc, { falling }) {
      const fallen = arc.line - arc.lowest;
      advance(arc, room.sinking[arc.line], arc.line + 1, pace * (Math.sqrt(fallen + 1) - Math.sqrt(fallen)), falling);
    },
    slide: (from, edge) => {
      const [low, high] = [Math.min(from.low, edge), Math.max(from.high, edge)];
      return { ...from, low, high, from, drift: legs.narrowest, by: undefined };
    },
  };
}
