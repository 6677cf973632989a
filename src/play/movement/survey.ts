import { flood } from '../../core/flood.ts';
import { entryOf } from '../../core/memo.ts';
import type { Opening } from '../../model/doorways.ts';
import type { Body, Legs } from './body.ts';
import type { RunField } from './field.ts';
import { type Air, type Flight, fly, type Span } from './flight.ts';
import { type Leeway, leewayFor } from './leeway.ts';
import { firstRunFrom, holds, intersect, NO_RUNS, overlapOf, subtract, TOUCH } from './runs.ts';
import { isPlace, type Tread, treadsOnLine } from './treads.ts';

/** How one tread leads to another: over the `x` given, or through the air. */
export type Way = { move: 'walk' | 'climb'; x: number } | { move: 'fly'; span: Span };
export type Visit = (to: Tread, way: Way) => void;

/** The treads of one line from left to right. `ends` can be searched as runs are: each is the furthest right end so far. */
interface Line {
  treads: Tread[];
  ends: number[];
}

/** All the places of a field where one body can be, and the moves between them. */
export class Survey implements Air {
  readonly body: Body;
  readonly legs: Legs;
  readonly field: RunField;
  readonly room: Leeway;
  private lines!: Line[];
  private hasSeams = false;
  private readonly onward = new Map<Tread, Tread[]>();

  constructor(body: Body, field: RunField, marks: Tread[] = []) {
    this.body = body;
    this.legs = body.legs!;
    this.field = field;
    this.room = leewayFor(body, field);
    this.add(
      marks,
      field.open.map((_, line) => treadsOnLine(body, field, this.room, line)),
    );
  }

  protected add(more: Tread[], found = this.lines.map(({ treads }) => treads)): void {
    for (const tread of more) found[tread.line]?.push(tread);
    this.lines = found.map((treads) => {
      const ends = NO_RUNS.slice();
      for (const { high } of treads.sort((a, b) => a.low - b.low)) ends.push(0, Math.max(high, ends.at(-1) ?? high));
      return { treads, ends };
    });
  }

  /** Adds treads that go on from others of their kind. */
  extend(more: Tread[]): void {
    this.hasSeams = true;
    this.add(more);
  }

  /** The ground that a door in a floor would add if it were shut. */
  lidsOn({ at, width }: Opening): Tread[] {
    const [line, half] = [Math.round(at[1] * this.body.perCell), width / 2 + this.body.radius];
    const runs = subtract(intersect([at[0] - half, at[0] + half], this.room.free[line]), this.room.borne[line]);
    return runs.flatMap((low, i): Tread[] => (i % 2 ? [] : [{ kind: 'ground', line, low, high: runs[i + 1] }]));
  }

  get treads(): Tread[] {
    return this.lines.flatMap(({ treads }) => treads);
  }

  eachTread(line: number, low: number, high: number, visit: (tread: Tread) => void): void {
    if (line < 0 || line >= this.lines.length) return;
    const { treads, ends } = this.lines[line];
    if (!ends.length) return;
    for (let i = firstRunFrom(ends, low - TOUCH) / 2; i < treads.length && treads[i].low <= high + TOUCH; i++)
      if (treads[i].high >= low - TOUCH) visit(treads[i]);
  }

  fly(from: Tread, meet: (to: Tread, span: Span) => void, flight?: Flight): void {
    fly(this, from, meet, flight);
  }

  /** Every move from a tread. One tread may be visited in several ways. */
  eachWay(tread: Tread, visit: Visit, flight?: Flight): void {
    if (!isPlace(tread)) return;
    if (this.hasSeams) this.crossSeams(tread, visit);
    if (!this.legs) return this.shift(tread, 'walk', 0, visit);
    if (tread.kind !== 'ground') this.shift(tread, 'climb', tread.kind === 'wall' ? this.legs.lean : 0, visit);
    else for (let way = 0; way < 4; way++) this.step(tread, way < 2 ? -1 : 1, way % 2 ? 1 : -1, visit);
    const meet = (to: Tread, span: Span) => to !== tread && visit(to, { move: 'fly', span });
    // A slope near the limit may be past it in places, and the foothold a band lower.
    const isSlippery = tread.kind === 'ground' && tread.high - tread.low < 2 * this.legs.narrowest;
    this.fly(tread, meet, { ...flight, most: Math.min(flight?.most ?? Infinity, this.legs.rise - Number(isSlippery)) });
    if (tread.kind === 'ground')
      this.eachTread(tread.line, tread.low, tread.high, (to) => {
        if (to.kind === 'ladder' || to.kind === 'wall')
          visit(to, { move: 'walk', x: (Math.max(tread.low, to.low) + Math.min(tread.high, to.high)) / 2 });
      });
  }

  next = (tread: Tread): Tread[] => this.onward.get(tread) ?? this.findNext(tread);

  private findNext(tread: Tread): Tread[] {
    const found = new Set<Tread>();
    this.eachWay(tread, (to) => found.add(to));
    const next = Array.from(found);
    this.onward.set(tread, next);
    return next;
  }

  private crossSeams(tread: Tread, visit: Visit): void {
    const { kind, line, low, high } = tread;
    this.eachTread(line, low, high, (to) => {
      if (to !== tread && to.kind === kind)
        visit(to, { move: kind === 'ground' ? 'walk' : 'climb', x: Math.max(low, to.low) });
    });
  }

  /** To the line above or below: up a ladder or a wall, or in top view across the floor. */
  private shift({ kind, line, low, high }: Tread, move: 'walk' | 'climb', lean: number, visit: Visit): void {
    const { free, passing } = this.room;
    const around = (at: number, x: number) => {
      const run = firstRunFrom(free[at], x - TOUCH);
      return [Math.max(low - lean, free[at][run]) - TOUCH, Math.min(high + lean, free[at][run + 1]) + TOUCH];
    };
    const [left, right] = around(line, low);
    for (const other of [line - 1, line + 1]) {
      const band = Math.min(line, other);
      const runs = passing[band];
      for (let i = firstRunFrom(runs, left); runs[i] <= right; i += 2) {
        const x = (Math.max(left, runs[i]) + Math.min(right, runs[i + 1])) / 2;
        if (kind === 'ladder' && !overlapOf(this.field.ladders[band], left, right)) continue;
        const [from, to] = around(other, x);
        this.eachTread(other, from, to, (tread) => tread.kind !== 'steep' && visit(tread, { move, x }));
      }
    }
  }

  /** Off one end of a tread, up or down a step or a band of a slope. */
  private step(tread: Tread, side: number, down: number, visit: Visit): void {
    let x: number | undefined = side > 0 ? tread.high : tread.low;
    for (let bands = 0; bands < this.legs.step && x !== undefined; bands++)
      x = this.stepOn(tread.line + down * bands, x, side, down, visit);
  }

  /** One band of a step. It gives where the step goes on, if it does. */
  private stepOn(from: number, x: number, side: number, down: number, visit: Visit): number | undefined {
    if (!holds((down > 0 ? this.room.sinking[from] : this.room.passing[from - 1]) ?? NO_RUNS, x)) return;
    let arrived = false;
    this.eachTread(from + down, x, x, (to) => {
      if (to.kind === 'steep') x = side > 0 ? to.high : to.low;
      if (to.kind !== 'ground' || (down < 0 && Math.abs((side > 0 ? to.low : to.high) - x) > TOUCH)) return;
      arrived = true;
      visit(to, { move: 'walk', x });
    });
    return arrived ? undefined : x;
  }

  /** The tread of a body that stands at a point, or would come down below it. */
  treadAt([x, y]: readonly number[]): Tread | undefined {
    const { perCell, radius, halfWidths, legs } = this.body;
    // On a slope a box stands on one corner, above the ground under its middle.
    const slack = legs
      ? legs.lean
        ? Math.ceil(radius * perCell) + 1
        : 0
      : perCell > 1
        ? halfWidths.length / 2 + 1
        : 0;
    const middle = legs
      ? Math.floor(y * perCell + TOUCH)
      : Math.ceil(y * perCell + halfWidths.length / 2 - 0.5 - TOUCH);
    const aside = legs || perCell === 1 ? radius - 2 * TOUCH : Math.max(radius, 1 / perCell);
    let [best, least] = [undefined as Tread | undefined, Infinity];
    const consider = (tread: Tread) => {
      const away = Math.max(0, tread.low - x, x - tread.high) + Math.abs(tread.line - middle) / perCell / 2;
      if (tread.kind === 'ground' && away < least) [best, least] = [tread, away];
    };
    const isAir = (band: number) => holds(this.field.open[band] ?? NO_RUNS, x) && !holds(this.field.hazards[band], x);
    const first = legs && y * perCell - middle > TOUCH && isAir(middle) ? middle + 1 : Math.ceil(middle - slack);
    for (let line = first; line <= middle + (legs ? 0 : slack); line++)
      this.eachTread(line, x - aside, x + aside, consider);
    for (let line = middle; legs && !best && isAir(line); line++)
      this.eachTread(line + 1, x - aside, x + aside, consider);
    return best;
  }
}

export const surveyOf = (body: Body, field: RunField, marks: Tread[] = []) =>
  body.moves?.survey(body, field, marks) ?? new Survey(body, field, marks);

/** Gives, for any goals, those of `nodes` that lead to one. `next` must not lead out of `nodes`. */
export function backwards<Node>(nodes: Iterable<Node>, next: (node: Node) => Node[]) {
  const sources = new Map<Node, Node[]>();
  for (const node of nodes) next(node).forEach((other) => entryOf(sources, other, () => []).push(node));
  return (goals: Node[]) => flood(goals, (node) => sources.get(node) ?? []);
}
