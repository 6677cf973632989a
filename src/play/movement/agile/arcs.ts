// Flights with jumps and a dash in the air. These may come at any moment, so all that a flight can be after so many of
// them is followed at once: first up the page, then down. Where that can be is where the next one may begin.
import type { Air, Span } from '../flight.ts';
import { firstRunFrom, type Runs, TOUCH } from '../runs.ts';
import { isStopped, type Tread } from '../treads.ts';
import type { Agility } from './index.ts';

/** A span on a parabola whose top lies between two heights, in bands. They differ only for the stronger bound. */
export interface Arc extends Span {
  highest: number;
  lowest: number;
}

/** Whether one arc of a line can do all that another can, from any point that both span. */
export type Beats = (one: Arc, other: Arc) => boolean;

export const ALL_ALIKE: Beats = () => true;

/** Adds an arc to a list, and keeps that free of arcs that another spans and beats. */
export function keepArc(list: Arc[], arc: Arc, beats: Beats): void {
  const { low, high } = arc;
  let kept = 0;
  for (let i = 0; i < list.length; i++) {
    const other = list[i];
    // Nothing has been dropped by now, since what beats this arc beats all that it does.
    if (other.low <= low && other.high >= high && beats(other, arc)) return;
    if (other.low < low || other.high > high || !beats(arc, other)) list[kept++] = other;
  }
  list[kept] = arc;
  if (list.length > kept + 1) list.length = kept + 1;
}

/** Arcs by their line. */
export class Arcs {
  private readonly lines: Arc[][] = [];
  private readonly beats: Beats;
  top = Infinity;
  bottom = -Infinity;

  constructor(beats: Beats) {
    this.beats = beats;
  }

  add(arc: Arc): void {
    keepArc((this.lines[arc.line] ??= []), arc, this.beats);
    this.top = Math.min(this.top, arc.line);
    this.bottom = Math.max(this.bottom, arc.line);
  }

  on(line: number): Arc[] {
    return this.lines[line] ?? [];
  }
}

/** All that differs between the two bounds. */
export interface Ballistics {
  rising: Beats;
  falling: Beats;
  /** As places for a move in the air. */
  starting: Beats;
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
  /** Some ground may be steep. */
  isSloped: boolean;
  meet(tread: Tread, span: Span): void;
  watch?(span: Span): void;
}

export function soar(
  air: Air,
  rules: Ballistics,
  from: Tread,
  { airJumps, dash, most, isSloped, meet, watch }: Soaring,
): void {
  const last = Math.min(from.line + air.legs.fall, air.room.free.length - 1);
  const slid = (arc: Arc) => {
    const free = air.room.free[arc.line];
    air.eachTread(arc.line, arc.low, arc.high, ({ kind, low, high }) => {
      if (kind === 'steep') arc = rules.slide(arc, isStopped(free, low, -1) ? high : low);
    });
    return arc;
  };
  const follow = (stage: FlightStage) => {
    const { rising, falling } = stage;
    const starts: Arc[] = [];
    for (let line = rising.bottom; line >= rising.top; line--)
      for (const arc of rising.on(line)) rules.rise(arc, stage);
    for (let line = falling.top; line <= Math.min(last, falling.bottom); line++) {
      const best: Arc[] = [];
      for (const arc of falling.on(line)) keepArc(best, arc, rules.starting);
      starts.push(...best);
      for (const arc of best) {
        air.eachTread(line, arc.low, arc.high, (tread) => tread.kind !== 'steep' && meet(tread, arc));
        watch?.(arc);
      }
      if (line < last) for (const arc of falling.on(line)) rules.sink(isSloped ? slid(arc) : arc, stage);
    }
    return starts;
  };
  // What has been flown with one jump fewer, before the dash and after it.
  let before: Arc[][] = [];
  for (let jumps = 0; jumps <= airJumps; jumps++) {
    const flown: Arc[][] = [];
    for (let dashes = 0; dashes <= Number(dash > 0); dashes++) {
      const stage = { rising: new Arcs(rules.rising), falling: new Arcs(rules.falling) };
      if (!jumps && !dashes) rules.takeOff(from, most, stage);
      for (const arc of before[dashes] ?? []) rules.jump(arc, stage);
      for (const arc of dashes ? flown[0] : []) rules.dash(arc, stage);
      flown.push(follow(stage));
    }
    before = flown;
  }
}
