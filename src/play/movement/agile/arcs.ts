// Flights with jumps and a dash in the air. These may come at any moment, so all that a flight can be after so many of
// them is followed at once: first up the page, then down. Where that can be is where the next one may begin.
import { entryOf } from '../../../core/memo.ts';
import type { Air, Span } from '../flight.ts';
import { firstRunFrom, type Runs, TOUCH } from '../runs.ts';
import { isStopped, type Tread } from '../treads.ts';
import type { Moves } from './index.ts';

/** A span on a parabola whose top lies between two heights, in bands. They differ only for the stronger bound. */
export interface Arc extends Span {
  highest: number;
  lowest: number;
}

/** By line, the arcs that no other makes needless. */
export class Arcs {
  readonly lines = new Map<number, Arc[]>();
  top = Infinity;
  bottom = -Infinity;
  private readonly beats: (one: Arc, other: Arc) => boolean;

  /** `beats` says whether one arc can do all that another can from the same point. */
  constructor(beats: Arcs['beats']) {
    this.beats = beats;
  }

  on = (line: number) => this.lines.get(line) ?? [];

  add(arc: Arc): void {
    const list = entryOf(this.lines, arc.line, () => []);
    for (const other of list) if (other.low <= arc.low && other.high >= arc.high && this.beats(other, arc)) return;
    let kept = 0;
    for (const other of list)
      if (other.low < arc.low || other.high > arc.high || !this.beats(arc, other)) list[kept++] = other;
    list[kept] = arc;
    list.length = kept + 1;
    this.top = Math.min(this.top, arc.line);
    this.bottom = Math.max(this.bottom, arc.line);
  }
}

/** All that differs between the two bounds. */
export interface Ballistics {
  beatsRising: Arcs['beats'];
  beatsFalling: Arcs['beats'];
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

export interface Soaring extends Pick<Moves, 'airJumps' | 'dash'> {
  most: number;
  meet(tread: Tread, span: Span): void;
  watch?(span: Span): void;
}

export function soar(air: Air, rules: Ballistics, from: Tread, { airJumps, dash, most, meet, watch }: Soaring): void {
  const last = Math.min(from.line + air.legs.fall, air.room.free.length - 1);
  const follow = (stage: FlightStage) => {
    const { rising, falling } = stage;
    for (let line = rising.bottom; line >= rising.top; line--) for (const arc of rising.on(line)) rules.rise(arc, stage);
    for (let line = falling.top; line <= Math.min(last, falling.bottom); line++) {
      for (let arc of falling.on(line)) {
        air.eachTread(line, arc.low, arc.high, (tread) => {
          if (tread.kind !== 'steep') return meet(tread, arc);
          arc = rules.slide(arc, isStopped(air.room.free[line], tread.low, -1) ? tread.high : tread.low);
        });
        watch?.(arc);
        if (line < last) rules.sink(arc, stage);
      }
    }
    return [...falling.lines.values()].flat();
  };
  // What has been flown with one jump fewer, before the dash and after it.
  let before: Arc[][] = [];
  for (let jumps = 0; jumps <= airJumps; jumps++) {
    const flown: Arc[][] = [];
    for (let dashes = 0; dashes <= Number(dash > 0); dashes++) {
      const stage = { rising: new Arcs(rules.beatsRising), falling: new Arcs(rules.beatsFalling) };
      if (!jumps && !dashes) rules.takeOff(from, most, stage);
      for (const arc of before[dashes] ?? []) rules.jump(arc, stage);
      for (const arc of dashes ? flown[0] : []) rules.dash(arc, stage);
      flown.push(follow(stage));
    }
    before = flown;
  }
}
