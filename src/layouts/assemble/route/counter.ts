import { TOLERANCE } from '../../../core/geometry.ts';
import { entryOf, memo } from '../../../core/memo.ts';
import type { Range } from '../../../core/random.ts';
import type { Piece } from '../../../model/piece.ts';
import { memoByUnheld } from '../../../model/plan.ts';
import { type Gating, gatingIn } from '../gating.ts';
import { capsOf, isCapDoor, type Kit, kitOf } from '../kit.ts';
import { ALIGNED } from '../leads.ts';
import {
  entryBy,
  isSound,
  loneDoorsOf,
  type Template,
  onwardBy,
  passes,
  type Port,
  type LoopDoor,
} from '../template.ts';
import type { Pool } from '../pool.ts';
import { emptyTailOf, Tail } from '../tail.ts';
import { type ChainSpec, loopDoorOf, sectionSpecsOf, specsOf, Ranges, type RoutePlan } from './spec.ts';
import { squaresOf } from './squares.ts';
import { type Stride, Table } from './table.ts';
import { type Style, carveStyleOf } from '../../carve/rules.ts';

const NO_SIDES = { least: 0, most: 0 };

/** What counting knows of one rule: which pieces can carry its chain, and whether the chain can then be finished. */
export class Counter {
  readonly spec: ChainSpec;
  readonly kit: Kit;
  readonly pool: Pool;
  readonly endPool: Pool;
  /** Two more kinds of door: before the first piece of the level, and after the last of a chain. */
  readonly start: number;
  readonly stop: number;
  /** Loops from elsewhere that end on it. */
  readonly rejoining: ChainSpec[];
  readonly sideDoors: Range;
  /** What the loops that are grown to it make of its doors, and what all loops do. */
  readonly arrivalDoors: LoopDoor[];
  private readonly loopDoors: LoopDoor[];
  readonly moves: Stride[];
  /** The pieces that it can be grown through, and those that can begin or end it. */
  readonly passable = new Set<Piece>();
  readonly terminal = new Set<Piece>();
  /** The kinds of door that its pieces have. */
  readonly kinds: number[];
  /** At most, and roughly, what one piece adds to its size. */
  readonly longest: number;
  readonly pace: number;
  /** Of the corridors between its pieces. */
  readonly between: Style | undefined;
  /** Only where the recipe gives abilities. */
  readonly gating: Gating | undefined;
  private readonly strict: boolean;
  /** By kind of door. */
  private readonly takesSide: boolean[];
  private readonly takesCap: boolean[];
  private readonly tables = new Map<string, Table>();
  private readonly ways: Tail[] = [];
  /** What remains of a loop that has arrived. A `player` takes many pieces one way only. */
  private readonly arrival: Tail;
  private sideTable: Table | undefined;

  constructor(plan: RoutePlan, spec: ChainSpec) {
    const kit = (this.kit = routeKitOf(plan));
    this.spec = spec;
    this.gating = gatingIn(plan);
    this.start = kit.mates.length;
    this.stop = this.start + 1;
    this.strict = plan.layout.unused !== 'wall';
    this.rejoining = spec.parent ? [] : specsOf(plan).filter(({ rejoin }) => rejoin === spec.section);
    this.sideDoors = new Ranges().sideDoorsOf(spec, this.rejoining);
    const forbids = plan.layout.unused === 'forbid';
    const suits = (template: Template) => !forbids || loneDoorsOf(template).size <= 2 + this.sideDoors[1];
    this.pool = kit.poolOf(spec.pieces, suits);
    this.endPool = kit.poolOf(spec.ends, suits);
    this.between = carveStyleOf(plan.layout.corridors);
    const loops = [...spec.sides.filter(({ role }) => role === 'loop'), ...this.rejoining];
    const leaving = spec.sides.filter(({ role }) => role === 'loop');
    const returning = [...leaving.filter(({ rejoin }) => rejoin === undefined), ...this.rejoining];
    const doorsOf = (outs: ChainSpec[], ins: ChainSpec[]) =>
      [outs.length ? ['out' as const] : [], ins.length ? ['in' as const] : []].flat();
    this.loopDoors = doorsOf(leaving, returning);
    this.arrivalDoors = doorsOf(
      leaving.filter(({ flow }) => flow === 'against'),
      returning.filter(({ flow }) => flow === 'along'),
    );
    const branches = spec.sides.filter(({ role }) => role === 'branch').map((side) => counterOf(plan, side));
    const offered = (pool: Pool, kind: number) => pool.offersFor(kind).flatMap((offer) => offer ?? []);
    const loopPools = loops.map(({ pieces, carve }) => !carve && kit.poolOf(pieces));
    this.takesSide = kit.mates.map(
      (_, kind) =>
        loopPools.some((pool) => !pool || offered(pool, kind).length) ||
        branches.some((branch) => branch.table.allowsSome(kind, branch.spec.size, branch.sideDoors)),
    );
    const caps = capsOf(plan, kit);
    this.takesCap = kit.mates.map((_, kind) =>
      offered(caps, kind).some(({ template, port }) => isCapDoor(template, port!)),
    );
    this.arrival = plan.player
      ? Tail.takenBy((...way) => this.sizeOf(...way) < Infinity, loopDoorOf(spec, 'to'))
      : emptyTailOf(kit);
    this.moves = this.listMoves(plan);
    this.kinds = [
      ...new Set(
        [...this.pool.templates, ...this.endPool.templates].flatMap(({ ports }) => ports.map(({ kind }) => kind)),
      ),
    ];
    this.longest = this.moves.reduce((most, move) => Math.max(most, move.size), 1);
    this.pace = (1 + this.longest) / 2;
  }

  /** What a piece adds to the size of the chain; Infinity if the chain may not take it by these doors. */
  sizeOf(template: Template, from: Port | undefined, to: Port | undefined): number {
    const { flow, avoid, byLength } = this.spec;
    if (!passes(template, flow, from, to) || this.gating?.mayPass!(this.spec, template, from, to) === false)
      return Infinity;
    if (avoid.length && (flow === 'against' ? this.avoids(template, to, from) : this.avoids(template, from, to)))
      return Infinity;
    return byLength && from && to ? squaresOf(this.kit, template).between(from, to) : 1;
  }

  /** Stairs lead up as much as a hatch does. Where a free piece heads is known only once it stands. */
  private avoids(template: Template, entry: Port | undefined, exit: Port | undefined): boolean {
    if (!exit) return false;
    const { facing } = exit.door;
    return this.spec.avoid.some((way) =>
      way[2]
        ? facing[2] * way[2] > ALIGNED || (entry !== undefined && (exit.z - entry.z) * way[2] > TOLERANCE)
        : !template.free && facing[0] * way[0] + facing[1] * way[1] > ALIGNED,
    );
  }

  /** How many other doors of a piece must, and can, take a side chain. None if one must that cannot. `most` is exact as far as the chain can use them. */
  sidesOf(
    template: Template,
    from: Port | undefined,
    to: Port | undefined,
  ): { least: number; most: number } | undefined {
    if ((!this.strict && !this.sideDoors[1]) || (from && to && template.ports.length === 2)) return NO_SIDES;
    let least = 0;
    let most = 0;
    for (let i = 0; i < template.ports.length; i++) {
      const port = template.ports[i];
      if (port === from || port === to || (most >= this.sideDoors[1] && !port.fixed)) continue;
      const sound = this.serves(template, from, to, port);
      const usable =
        this.takesSide[port.kind] &&
        (sound || this.loopDoors.some((loop) => this.serves(template, from, to, port, loop)));
      most += usable ? 1 : 0;
      const isForced =
        this.strict && port.fixed && !(sound && this.takesCap[port.kind]) && loneDoorsOf(template).has(port);
      if (isForced && !usable) return undefined;
      least += isForced ? 1 : 0;
    }
    return { least, most };
  }

  private serves(
    template: Template,
    from: Port | undefined,
    to: Port | undefined,
    port: Port,
    loop?: LoopDoor,
  ): boolean {
    const { spec } = this;
    return (
      isSound(template, entryBy(spec.flow, from, to), onwardBy(spec.flow, from, to), port, loop) &&
      this.gating?.mayPass!(spec, template, from, to, port, loop) !== false
    );
  }

  /** Of doors that counting cannot tell apart, two are enough: the first and the last, which are least likely to clash. */
  private samplePorts(template: Template): Port[] {
    if (template.ports.length <= 8 || !template.crossings.free) return template.ports;
    const alike = new Map<string, Port[]>();
    for (const port of template.ports) {
      const square = this.spec.byLength ? squaresOf(this.kit, template).ofPort[port.index] : 0;
      const line =
        template.variant.cells && !port.fixed ? (port.heading % 180 ? port.y : port.x) : `door ${port.index}`;
      entryOf(alike, `${port.kind} ${square} ${line}`, () => []).push(port);
    }
    for (const ports of alike.values()) ports.sort((a, b) => a.x - b.x || a.y - b.y || a.index - b.index);
    return [...alike.values()].flatMap((ports) => [...new Set([ports[0], ports.at(-1)!])]);
  }

  private listMoves(plan: RoutePlan): Stride[] {
    const { role, carve, section } = this.spec;
    if (carve) return this.kit.mates.map((_, kind) => ({ from: kind, to: kind, size: 1, least: 0, most: 0 }));
    const moves = new Map<string, Stride>();
    const isMated = (port?: Port) => !port || this.kit.mates[port.kind].length > 0;
    const keep = (entry: Port | undefined, to: number, size: number, least: number, most: number) => {
      for (const from of entry ? this.kit.mates[entry.kind] : [this.start])
        moves.set(`${from} ${to} ${size} ${least} ${most}`, { from, to, size, least, most });
    };
    const noteUse = ({ piece }: Template, entry: Port | undefined, exit: Port | undefined) => {
      if ((entry ?? exit) && isMated(entry) && (role === 'loop' || isMated(exit)))
        (entry && exit ? this.passable : this.terminal).add(piece);
    };
    const add = (template: Template, entry: Port | undefined, exit: Port | undefined) => {
      const size = this.sizeOf(template, entry, exit);
      const sides = size < Infinity && this.sidesOf(template, entry, exit);
      if (!sides) return;
      noteUse(template, entry, exit);
      keep(entry, exit?.kind ?? this.stop, size, sides.least, Math.min(sides.most, this.sideDoors[1]));
    };
    // A section begins or ends the level only if all those on that side of it can be left out.
    const mayBeEmpty = (from: number, to?: number) =>
      sectionSpecsOf(plan)
        .slice(from, to)
        .every(({ size }) => !size[0]);
    const starts = role === 'path' && mayBeEmpty(0, section);
    const stops = role === 'path' ? mayBeEmpty(section + 1) : role === 'branch';
    const entries = (ports: Port[]) => (starts ? [undefined, ...ports] : ports);
    for (const template of this.pool.templates) {
      const ports = this.samplePorts(template);
      for (const entry of entries(ports)) for (const exit of ports) if (exit !== entry) add(template, entry, exit);
    }
    for (const template of stops ? this.endPool.templates : [])
      for (const entry of entries(this.samplePorts(template))) add(template, entry, undefined);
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
    const ends = (kind: number) => (this.spec.role === 'loop' ? kind < this.start : kind === this.stop);
    return (this.sideTable ??= this.tableBefore(this.marks(ends)));
  }

  /** What remains of a loop with this size to go. */
  tailOf(size: number): Tail {
    return (this.ways[size] ??= this.findTail(size));
  }

  private findTail(size: number): Tail {
    const { kit, spec, between } = this;
    if (spec.carve) return emptyTailOf(kit).loosened(spec.carve, kit.scale);
    const end = between ? emptyTailOf(kit).loosened(between, kit.scale, size ? 2 : 1) : this.arrival;
    return end.behind(this.pool, Math.ceil(size / this.longest), size);
  }
}

export const usedBy = (plan: RoutePlan) => specsOf(plan).flatMap(({ pieces, ends }) => [...pieces, ...ends]);
export const routeKitOf = memo((plan: RoutePlan) => kitOf(plan, usedBy(plan)));

const countersOf = memoByUnheld((plan: RoutePlan) => memo((spec: ChainSpec) => new Counter(plan, spec)));

export const counterOf = (plan: RoutePlan, spec: ChainSpec): Counter => countersOf(plan)(spec);
