// Flights with jumps and a dash in the air. These may come at any moment, so all that a flight can be after so many of
// them is followed at once: first up the page, then down. Where that can be is where the next one may begin.
import { entryOf } from '../../../core/memo.ts';
import type { Air, Span } from '../flight.ts';
import { firstRunFrom, type Runs, TOUCH } from '../runs.ts';
import { isStopped, type Tread } from '../treads.ts';
import type { Agility } from './index.ts';

/** A span on a parabola whose top lies between two heights, in bands. They differ only for the stronger bound. */
export interface Arc extends Span {
  highest: number;
  lowest: number;
}

/** Which arcs of one line make others needless, if they also span them. */
export interface Ranking {
  /** The greater can do all that the lesser can. */
  rank(arc: Arc): number;
  /** Only equals are compared. */
  isStrict?: boolean;
  /** A further condition. */
  beats?(one: Arc, other: Arc): boolean;
}

export const ALL_ALIKE: Ranking = { rank: () => 0 };

export function bestArcs(arcs: Arc[], { rank, isStrict, beats }: Ranking): Arc[] {
  if (arcs.length < 2) return arcs;
  const kept: Arc[] = [];
  let [first, low, high] = [0, Infinity, -Infinity];
  for (const arc of arcs.toSorted((a, b) => rank(b) - rank(a) || b.high - b.low - (a.high - a.low))) {
    if (isStrict && kept.length && rank(kept[first]) !== rank(arc))
      [first, low, high] = [kept.length, Infinity, -Infinity];
    let rival = arc.low < low || arc.high > high ? -1 : kept.length - 1;
    for (; rival >= first; rival--)
      if (kept[rival].low <= arc.low && kept[rival].high >= arc.high && (!beats || beats(kept[rival], arc))) break;
    if (rival >= first) continue;
    kept.push(arc);
    low = Math.min(low, arc.low);
    high = Math.max(high, arc.high);
  }
  return kept;
}

/** Arcs by their line. */
export class Arcs {
  readonly lines = new Map<number, Arc[]>();
  top = Infinity;
  bottom = -Infinity;

  add(arc: Arc): void {
    entryOf(this.lines, arc.line, () => []).push(arc);
    this.top = Math.min(this.top, arc.line);
    this.bottom = Math.max(this.bottom, arc.line);
  }
}

/** All that differs between the two bounds. */
export interface Ballistics {
  rising: Ranking;
  falling: Ranking;
  /** As places for a move in the air. */
  starting: Ranking;
  /** Leaves the ground, rising by at most so many bands. */
  takeOff(from: Tread, most: number, stage: FlightStage): void;
  jump(from: Arc, stage: FlightStage): void;
  dash(from: Arc, stage: FlightStage): void;
  /** Takes a rising arc a line up, and lets it fall from here if it may. */
  rise(arc: Arc, stage: FlightStage): void;
  sink(arc: Arc, stage: FlightStage): void;
  /** What steep ground makes of an arc, which slides to `edge`. */
  slide(arc: Arc, edge: number): Arc;
}

/** A flight after so many jumps and dashes in the air. */
export interface FlightStage {
  rising: Arcs;
  falling: Arcs;
}

/** Calls `visit` with each run that touches a span. */
export function eachRunAt(runs: Runs, { low, high }: Span, visit: (low: number, high: number) => void): void {
  for (let i = firstRunFrom(runs, low - TOUCH); i < runs.length && runs[i] <= high + TOUCH; i += 2)
    visit(runs[i], runs[i + 1]);
}

export interface Soaring extends Pick<Agility, 'airJumps' | 'dash'> {
  most: number;
  meet(tread: Tread, span: Span): void;
  watch?(span: Span): void;
}

export function soar(air: Air, rules: Ballistics, from: Tread, { airJumps, dash, most, meet, watch }: Soaring): void {
  const last = Math.min(from.line + air.legs.fall, air.room.free.length - 1);
  const follow = (stage: FlightStage) => {
    const { rising, falling } = stage;
    const starts: Arc[] = [];
    for (let line = rising.bottom; line >= rising.top; line--)
      for (const arc of bestArcs(rising.lines.get(line) ?? [], rules.rising)) rules.rise(arc, stage);
    for (let line = falling.top; line <= Math.min(last, falling.bottom); line++) {
      const arcs = bestArcs(falling.lines.get(line) ?? [], rules.falling);
      if (airJumps || dash) starts.push(...bestArcs(arcs, rules.starting));
      for (let arc of arcs) {
        air.eachTread(line, arc.low, arc.high, (tread) => {
          if (tread.kind !== 'steep') return meet(tread, arc);
          arc = rules.slide(arc, isStopped(air.room.free[line], tread.low, -1) ? tread.high : tread.low);
        });
        watch?.(arc);
        if (line < last) rules.sink(arc, stage);
      }
    }
    return starts;
  };
  // What has been flown with one jump fewer, before the dash and after it.
  let before: Arc[][] = [];
  for (let jumps = 0; jumps <= airJumps; jumps++) {
    const flown: Arc[][] = [];
    for (let dashes = 0; dashes <= Number(dash > 0); dashes++) {
      const stage = { rising: new Arcs(), falling: new Arcs() };
      if (!jumps && !dashes) rules.takeOff(from, most, stage);
      for (const arc of before[dashes] ?? []) rules.jump(arc, stage);
      for (const arc of dashes ? flown[0] : []) rules.dash(arc, stage);
      flown.push(follow(stage));
    }
    before = flown;
  }
}
