import { TOLERANCE } from '../../../core/geometry.ts';
import { entryOf, memo } from '../../../core/memo.ts';
import type { Range } from '../../../core/random.ts';
import { capsOf, isCapDoor, type Kit, kitOf } from '../kit.ts';
import { entryBy, isSound, loneDoorsOf, type Mould, onwardBy, passes, type Port } from '../mould.ts';
import type { Pool } from '../pool.ts';
import { arrivalOf, type Way } from '../way.ts';
import { type Course, coursesOf, Ranges, type RoutePlan } from './course.ts';
import { squaresOf } from './squares.ts';
import { type Move, Table } from './table.ts';

/** A door within 45 degrees of a direction leads that way. */
export const ALIGNED = 0.7072;

const NO_SIDES = { least: 0, most: 0 };

/** What counting knows of one rule: which pieces can carry its chain, and whether the chain can then be finished. */
export class Counter {
  readonly course: Course;
  readonly kit: Kit;
  readonly pool: Pool;
  readonly endPool: Pool;
  /** Two more kinds of door: before the first piece of the level, and after the last of a chain. */
  readonly start: number;
  readonly stop: number;
  /** Loops from elsewhere that end on it. */
  readonly rejoining: Course[];
  readonly sideDoors: Range;
  readonly moves: Move[];
  /** The kinds of door that its pieces have. */
  readonly kinds: number[];
  /** At most, and roughly, what one piece adds to its size. */
  readonly longest: number;
  readonly pace: number;
  private readonly strict: boolean;
  /** By kind of door. */
  private readonly takesSide: boolean[];
  private readonly takesCap: boolean[];
  private readonly tables = new Map<string, Table>();
  private readonly ways: Way[] = [];
  private sideTable: Table | undefined;

  constructor(plan: RoutePlan, course: Course) {
    const kit = (this.kit = routeKitOf(plan));
    this.course = course;
    this.start = kit.mates.length;
    this.stop = this.start + 1;
    this.strict = plan.layout.unused !== 'wall';
    this.rejoining = course.parent ? [] : coursesOf(plan).filter(({ rejoin }) => rejoin === course.section);
    this.sideDoors = new Ranges().sideDoorsOf(course, this.rejoining);
    const forbids = plan.layout.unused === 'forbid';
    const suits = (mould: Mould) => !forbids || loneDoorsOf(mould).size <= 2 + this.sideDoors[1];
    this.pool = kit.poolOf(course.pieces, suits);
    this.endPool = kit.poolOf(course.ends, suits);
    const loops = [...course.sides.filter(({ role }) => role === 'loop'), ...this.rejoining].map(({ pieces }) =>
      kit.poolOf(pieces),
    );
    const branches = course.sides.filter(({ role }) => role === 'branch').map((side) => counterOf(plan, side));
    const offered = (pool: Pool, kind: number) => pool.offersFor(kind).flatMap((offer) => offer ?? []);
    this.takesSide = kit.mates.map(
      (_, kind) =>
        loops.some((pool) => offered(pool, kind).length) ||
        branches.some((branch) => branch.table.allowsSome(kind, branch.course.size, branch.sideDoors)),
    );
    const caps = capsOf(plan, kit);
    this.takesCap = kit.mates.map((_, kind) => offered(caps, kind).some(({ mould, port }) => isCapDoor(mould, port!)));
    this.moves = this.listMoves();
    this.kinds = [
      ...new Set([...this.pool.moulds, ...this.endPool.moulds].flatMap(({ ports }) => ports.map(({ kind }) => kind))),
    ];
    this.longest = this.moves.reduce((most, move) => Math.max(most, move.size), 1);
    this.pace = (1 + this.longest) / 2;
  }

  /** What a piece adds to the size of the chain; Infinity if the chain may not take it by these doors. */
  sizeOf(mould: Mould, from: Port | undefined, to: Port | undefined): number {
    const { flow, avoid, byLength } = this.course;
    if (!passes(mould, flow, from, to)) return Infinity;
    if (avoid.length && (flow === 'against' ? this.avoids(mould, to, from) : this.avoids(mould, from, to)))
      return Infinity;
    return byLength && from && to ? squaresOf(this.kit, mould).between(from, to) : 1;
  }

  /** Stairs lead up as much as a hatch does. Where a free piece heads is known only once it stands. */
  private avoids(mould: Mould, entry: Port | undefined, exit: Port | undefined): boolean {
    if (!exit) return false;
    const { facing } = exit.door;
    return this.course.avoid.some(([x, y, z]) =>
      z
        ? facing[2] * z > ALIGNED || (entry !== undefined && (exit.z - entry.z) * z > TOLERANCE)
        : !mould.free && facing[0] * x + facing[1] * y > ALIGNED,
    );
  }

  /** How many other doors of a piece must, and can, take a side chain. None if one must that cannot. */
  sidesOf(mould: Mould, from: Port | undefined, to: Port | undefined): { least: number; most: number } | undefined {
    if (!this.strict && !this.sideDoors[1]) return NO_SIDES;
    const [entry, onward] = [entryBy(this.course.flow, from, to), onwardBy(this.course.flow, from, to)];
    let [least, most] = [0, 0];
    for (const port of mould.ports) {
      if (port === from || port === to) continue;
      const sound = isSound(mould, entry, onward, port);
      const usable = sound && this.takesSide[port.kind];
      if (usable) most++;
      if (!this.strict || !port.fixed || (sound && this.takesCap[port.kind]) || !loneDoorsOf(mould).has(port)) continue;
      if (!usable) return undefined;
      least++;
    }
    return { least, most };
  }

  /** Of doors that counting cannot tell apart, two are enough: the first and the last, which are least likely to clash. */
  private samplePorts(mould: Mould): Port[] {
    if (mould.ports.length <= 8 || !mould.crossings.free) return mould.ports;
    const alike = new Map<string, Port[]>();
    for (const port of mould.ports) {
      const square = this.course.byLength ? squaresOf(this.kit, mould).ofPort[port.index] : 0;
      const line = mould.variant.cells && !port.fixed ? (port.heading % 180 ? port.y : port.x) : `door ${port.index}`;
      entryOf(alike, `${port.kind} ${square} ${line}`, () => []).push(port);
    }
    for (const ports of alike.values()) ports.sort((a, b) => a.x - b.x || a.y - b.y || a.index - b.index);
    return [...alike.values()].flatMap((ports) => [...new Set([ports[0], ports.at(-1)!])]);
  }

  private listMoves(): Move[] {
    const { role } = this.course;
    const moves = new Map<string, Move>();
    const add = (mould: Mould, entry: Port | undefined, exit: Port | undefined) => {
      const size = this.sizeOf(mould, entry, exit);
      const sides = size < Infinity && this.sidesOf(mould, entry, exit);
      if (!sides) return;
      const [to, least, most] = [exit?.kind ?? this.stop, sides.least, Math.min(sides.most, this.sideDoors[1])];
      for (const from of entry ? this.kit.mates[entry.kind] : [this.start])
        moves.set(`${from} ${to} ${size} ${least} ${most}`, { from, to, size, least, most });
    };
    const entries = (ports: Port[]) => (role === 'path' ? [undefined, ...ports] : ports);
    for (const mould of this.pool.moulds) {
      const ports = this.samplePorts(mould);
      for (const entry of entries(ports)) for (const exit of ports) add(mould, entry, exit);
    }
    for (const mould of role === 'loop' ? [] : this.endPool.moulds)
      for (const entry of entries(this.samplePorts(mould))) add(mould, entry, undefined);
    return [...moves.values()];
  }

  /** A mark for each kind of door, `start` and `stop` too. */
  marks(holds: (kind: number) => boolean): number[] {
    const marks: number[] = [];
    for (let kind = 0; kind <= this.stop; kind++) marks.push(Number(holds(kind)));
    return marks;
  }

  tableBefore(follows: number[]): Table {
    return entryOf(this.tables, follows.join(''), () => new Table(this.moves, follows, this.sideDoors[1]), 64);
  }

  /** Of a branch or loop. */
  get table(): Table {
    const ends = (kind: number) => (this.course.role === 'loop' ? kind < this.start : kind === this.stop);
    return (this.sideTable ??= this.tableBefore(this.marks(ends)));
  }

  /** What remains of a loop with this size to go. */
  wayOf(size: number): Way {
    return (this.ways[size] ??= arrivalOf(this.kit).behind(this.pool, Math.ceil(size / this.longest), size));
  }
}

export const usedBy = (plan: RoutePlan) => coursesOf(plan).flatMap(({ pieces, ends }) => [...pieces, ...ends]);
export const routeKitOf = memo((plan: RoutePlan) => kitOf(plan, usedBy(plan)));

const countersOf = memo((plan: RoutePlan) => memo((course: Course) => new Counter(plan, course)));

export const counterOf = (plan: RoutePlan, course: Course): Counter => countersOf(plan)(course);
