import { TOLERANCE } from '../../core/geometry.ts';
import { cosDegrees, sinDegrees, sum } from '../../core/maths.ts';
import { entryOf, memo } from '../../core/memo.ts';
import { clash, type LoopDoor, type Template, type Port, sameHeading } from './template.ts';
import type { Candidate, Pool } from './pool.ts';
import type { Style } from '../carve/rules.ts';

/** Where a run of pieces can come out, seen from the door at which it starts. */
export interface Outlet {
  x: number;
  y: number;
  z: number;
  /** Against that of the first door, where pieces turn freely. */
  heading: number;
  kind: number;
  /** The first pieces of the runs that end here, in groups that lead to one place. */
  firsts: Candidate[][] | undefined;
}

/** By the lookahead of a search: a table is built only if that takes no more steps than this. */
export const TABLE_STEPS = [6000, 30_000, 150_000];
/** Nor is one built for longer runs than this, which can come out nearly anywhere. */
const TABLE_PIECES = 16;
/** To look up so many places costs less than to try the pieces that lead to them. */
const FEW_HOPS = 200;

/** In pieces: how far a carved corridor should go beyond its least length, and how far it is ever tried. */
const CARVED_STRIDE = 1.5;
const CARVED_REACH = 12;

/** Each of three axes may be off by the tolerance. */
const NEAR = 3 * TOLERANCE;
/** The offset keeps the edges of slices off the round numbers at which doors lie. */
const slice = (value: number) => Math.floor(value * 16 + 0.37) | 0;

function hash(x: number, y: number, z: number, kind: number): number {
  const sum = Math.imul(x, 73_856_093) + Math.imul(y, 19_349_663) + Math.imul(z, 83_492_791) + kind;
  return (sum ^ (sum >>> 15)) & 0x3fffffff;
}

/** A hash table of its own, since most look-ups find nothing and a `Map` takes several times as long to say so. */
class Outlets {
  readonly all: Outlet[] = [];
  /** Whether its outlets have their `firsts`. In a large table those would take most of the memory. */
  readonly knowsFirsts: boolean;
  // An outlet has an entry for each slice that it is near, so that a look-up needs just one. Entry 0 ends a list.
  private heads = new Int32Array(16);
  private readonly entries: (Outlet | undefined)[] = [undefined];
  private readonly hashes = [0];
  private readonly below = [0];

  constructor(knowsFirsts: boolean) {
    this.knowsFirsts = knowsFirsts;
  }

  add(x: number, y: number, z: number, heading: number, kind: number, first?: Candidate[]): void {
    const key = hash(slice(x), slice(y), slice(z), kind);
    for (let entry = this.heads[key & (this.heads.length - 1)]; entry; entry = this.below[entry]) {
      const outlet = this.entries[entry]!;
      if (!isAt(outlet, x, y, z, kind, 1e-5) || !sameHeading(outlet.heading, heading)) continue;
      if (first && outlet.firsts?.at(-1) !== first) (outlet.firsts ??= []).push(first);
      return;
    }
    const outlet = { x, y, z, heading, kind, firsts: first && [first] };
    this.all.push(outlet);
    for (let k = slice(z - NEAR); k <= slice(z + NEAR); k++)
      for (let j = slice(y - NEAR); j <= slice(y + NEAR); j++)
        for (let i = slice(x - NEAR); i <= slice(x + NEAR); i++) this.enter(outlet, hash(i, j, k, kind));
  }

  private enter(outlet: Outlet, key: number): void {
    const last = this.entries.push(outlet) - 1;
    this.hashes.push(key);
    const grows = 4 * last > this.heads.length;
    if (grows) this.heads = new Int32Array(4 * this.heads.length);
    for (let entry = grows ? 1 : last; entry <= last; entry++) {
      const slot = this.hashes[entry] & (this.heads.length - 1);
      this.below[entry] = this.heads[slot];
      this.heads[slot] = entry;
    }
  }

  /** Adds to `found` the outlets at a point. A `heading` of NaN stands for any. */
  find(x: number, y: number, z: number, heading: number, kind: number, found: Outlet[]): void {
    const key = hash(slice(x), slice(y), slice(z), kind);
    for (let entry = this.heads[key & (this.heads.length - 1)]; entry; entry = this.below[entry]) {
      if (this.hashes[entry] !== key) continue;
      const outlet = this.entries[entry]!;
      if (isAt(outlet, x, y, z, kind, NEAR) && (Number.isNaN(heading) || sameHeading(outlet.heading, heading)))
        found.push(outlet);
    }
  }
}

const isAt = (outlet: Outlet, x: number, y: number, z: number, kind: number, near: number) =>
  outlet.kind === kind && Math.abs(outlet.x - x) + Math.abs(outlet.y - y) + Math.abs(outlet.z - z) <= near;

/** Whether a loop can grow into a piece by one door and out by another. */
type Connects = (template: Template, a: Port, b: Port) => boolean;

const eitherWay: Connects = ({ crossings }, a, b) =>
  !clash(a, b) && (crossings.free || crossings.reaches(a.index, b.index) || crossings.reaches(b.index, a.index));

/** Where one piece of a pool can come out. Its turns and mirror images often agree, and then need following only once. */
function findHops(pool: Pool, kind: number, connects: Connects): Outlet[] {
  const hops = new Outlets(true);
  const { free } = pool.kit;
  for (const candidate of pool.offersFor(kind).flatMap((offer) => offer ?? [])) {
    const { template, spin } = candidate;
    const port = candidate.port!;
    const angle = !free ? 0 : port.upright ? 180 - port.heading : spin;
    const [cos, sin, alone] = [cosDegrees(angle), sinDegrees(angle), [candidate]];
    for (const exit of template.ports) {
      if (!connects(template, port, exit)) continue;
      const x = (exit.x - port.x) * cos - (exit.y - port.y) * sin;
      const y = (exit.x - port.x) * sin + (exit.y - port.y) * cos;
      hops.add(x, y, exit.z - port.z, free ? angle + exit.heading : 0, exit.kind, alone);
    }
  }
  for (const hop of hops.all) hop.firsts = [hop.firsts!.flat()];
  return hops.all;
}

const hopsIn = memo((_: Pool) => memo((_: Connects): Outlet[][] => []));

/** Tails of every length share them. Each has one group of `firsts`. */
const hopsOf = (pool: Pool, kind: number, connects: Connects) =>
  (hopsIn(pool)(connects)[kind] ??= findHops(pool, kind, connects));

const pairsOf = memo((_: Pool): number[] => []);

/** Pairs of doors by which a piece of a pool could be crossed from a door of this kind. */
const pairsIn = (pool: Pool, kind: number) =>
  (pairsOf(pool)[kind] ??= sum(
    pool.offersFor(kind).flatMap((offer = []) => offer.map(({ template }) => template.ports.length - 1)),
  ));

/** What remains of a loop: `least` to `most` pieces of a pool, and then `rest`. With no pool, nothing remains. */
export class Tail {
  readonly pool: Pool | undefined;
  readonly least: number;
  readonly most: number;
  readonly rest: Tail | undefined;
  /** At most, and as a rule, how far it can go. */
  readonly reach: number;
  readonly stride: number;
  readonly pieces: number;
  /** By lookahead, and by kind of door. */
  private readonly tables = TABLE_STEPS.map((): (Outlets | null | undefined)[] => []);
  private readonly longer = new Map<string, Tail>();
  /** What the loop of a route makes of the door at which it ends. */
  endsAt: LoopDoor | undefined;
  private connects: Connects;
  private shorter: Tail | undefined = undefined;

  constructor(pool?: Pool, least = 0, most = 0, rest?: Tail, carved?: [reach: number, stride: number]) {
    this.pool = pool;
    this.least = least;
    this.most = most;
    this.rest = rest;
    this.endsAt = rest?.endsAt;
    this.connects = rest?.connects ?? eitherWay;
    this.reach = (pool?.span ?? 0) * most + (rest?.reach ?? NEAR) + (carved?.[0] ?? 0);
    this.stride = ((pool?.stride ?? 0) * (least + most)) / 2 + (rest?.stride ?? NEAR) + (carved?.[1] ?? 0);
    this.pieces = carved ? Infinity : most + (rest?.pieces ?? 0);
  }

  /** A tail with no pieces, for a loop that can take its pieces in only some of the ways that join their doors. */
  static takenBy(connects: Connects, endsAt?: LoopDoor): Tail {
    return Object.assign(new Tail(), { connects, endsAt });
  }

  /** This tail with more pieces in front. Equal tails are one object, and so share their tables. */
  behind(pool: Pool, least: number, most: number): Tail {
    return most ? entryOf(this.longer, `${pool.id} ${least} ${most}`, () => new Tail(pool, least, most, this)) : this;
  }

  /** This tail with carved corridors in it, so that it may come out anywhere within reach. `scale` is the kit's. */
  loosened({ length: [least, most], laidFrom }: Style, scale: number, count = 1): Tail {
    const unit = laidFrom ? scale / 2 : 1;
    const stride = least * unit + Math.min((most - least) * unit, CARVED_STRIDE * scale);
    const reach = least * unit + Math.min(2 * (most - least) * unit, CARVED_REACH * scale);
    return new Tail(undefined, 0, 0, this, [reach * count + stride, stride * count]);
  }

  /** What remains after one more piece. */
  get onward(): Tail {
    return (this.shorter ??= this.rest!.behind(this.pool!, Math.max(0, this.least - 1), this.most - 1));
  }

  /** All places where it can come out from a door of this kind, overlaps aside; null if they are too many. */
  outletsFrom(kind: number, lookahead: number): Outlets | null {
    const tables = this.tables[lookahead];
    if (tables[kind] === undefined)
      tables[kind] =
        this.pieces > TABLE_PIECES
          ? null
          : (lookahead && this.outletsFrom(kind, lookahead - 1)) || this.tabulate(kind, lookahead);
    return tables[kind];
  }

  /** Where its first piece can come out, if those places are few and there is a table for the rest from each. */
  hopsBeforeTables(kind: number, lookahead: number): Outlet[] | undefined {
    if (!this.least || this.pieces > TABLE_PIECES || pairsIn(this.pool!, kind) > TABLE_STEPS[0]) return undefined;
    const hops = hopsOf(this.pool!, kind, this.connects);
    return hops.length <= FEW_HOPS && hops.every((hop) => this.onward.outletsFrom(hop.kind, lookahead))
      ? hops
      : undefined;
  }

  /** The tables of all that remains after one piece or more, the shortest first. It says whether none was too large. */
  *onwardTables(kinds: number[]): Generator<unknown, boolean> {
    if (!this.pool || this.pieces > TABLE_PIECES) return !this.pool;
    if (!(yield* this.onward.onwardTables(kinds))) return false;
    for (const kind of kinds) {
      if (!this.onward.outletsFrom(kind, 0)) return false;
      yield;
    }
    return true;
  }

  private tabulate(kind: number, lookahead: number): Outlets | null {
    const outlets = new Outlets(!lookahead);
    if (!this.pool) {
      outlets.add(0, 0, 0, 0, kind);
      return outlets;
    }
    const skipped = this.least ? [] : this.rest!.outletsFrom(kind, lookahead)?.all;
    if (!skipped || pairsIn(this.pool, kind) > TABLE_STEPS[lookahead]) return null;
    const hops = hopsOf(this.pool, kind, this.connects);
    let steps = 0;
    for (const hop of hops) {
      steps += this.onward.outletsFrom(hop.kind, lookahead)?.all.length ?? Infinity;
      if (steps > TABLE_STEPS[lookahead]) return null;
    }
    for (const { x, y, z, heading, kind } of skipped) outlets.add(x, y, z, heading, kind);
    for (const { x, y, z, heading, kind, firsts } of hops) {
      const [cos, sin] = [cosDegrees(heading), sinDegrees(heading)];
      const candidates = outlets.knowsFirsts ? firsts![0] : undefined;
      this.onward.outletsFrom(kind, lookahead)!.all.forEach((far) => {
        const farX = x + far.x * cos - far.y * sin;
        const farY = y + far.x * sin + far.y * cos;
        outlets.add(farX, farY, z + far.z, heading + far.heading, far.kind, candidates);
      });
    }
    return outlets;
  }
}

/** The tail with no pieces. All tails of a kit are built in front of it. */
export const emptyTailOf = memo((_kit: object) => new Tail());
