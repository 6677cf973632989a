// The rules of flight.ts, for arcs. Each arc is a flight that can truly be flown, so any of them may be dropped.
import type { Air } from '../flight.ts';
import { NO_RUNS, type Runs } from '../runs.ts';
import { ALL_ALIKE, type Arc, type Arcs, type Ballistics, eachRunAt, type FlightStage } from './arcs.ts';

export function weakerFlight({ legs, room }: Air, dash: number): Ballistics {
  const pace = legs.pace / Math.sqrt(legs.peak);
  /** On the way up, `highest` is where the jump would end, and `lowest` where it is cut short at the latest. */
  const advance = (from: Arc, through: Runs, line: number, drift: number, into: Arcs, by?: Arc['by']) =>
    eachRunAt(through, from, (left, right) => {
      const low = Math.min(Math.max(left, from.low - drift), right);
      const high = Math.max(Math.min(right, from.high + drift), left);
      const [highest, lowest] = by ? [line, line] : [from.highest, from.lowest];
      into.add({ line, low, high, apex: Math.min(from.apex, line), from, drift, by, highest, lowest });
    });
  const launch = (start: Arc, most: number, { rising, falling }: FlightStage) => {
    const { line } = start;
    // A jump of no height carries the body level.
    if (legs.rise) rising.add({ ...start, highest: line - legs.peak, lowest: line - most });
    else advance({ ...start, highest: line, lowest: line }, room.free[line], line, 2 * legs.pace, falling);
  };
  return {
    rising: { rank: ({ lowest }) => -lowest },
    falling: { rank: ({ lowest }) => lowest },
    starting: ALL_ALIKE,
    takeOff: ({ line, low, high }, most, stage) =>
      launch(
        { line, low, high, apex: line, from: undefined, drift: 0, by: undefined, highest: line, lowest: line },
        most,
        stage,
      ),
    jump: (from, stage) => launch({ ...from, from, drift: 0, by: 'air-jump' }, legs.rise, stage),
    dash: (from, { falling }) => advance(from, room.free[from.line], from.line, dash, falling, 'dash'),
    rise(arc, { rising, falling }) {
      const { line, highest, lowest } = arc;
      falling.add({ ...arc, highest: line, lowest: line });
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
