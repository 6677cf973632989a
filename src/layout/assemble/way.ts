import { TOLERANCE } from '../../core/geometry.ts';
import { cosDegrees, sinDegrees } from '../../core/maths.ts';
import { entryOf, memo } from '../../core/memo.ts';
import { clash, type Mould, type Port, sameHeading } from './mould.ts';
import type { Entry, Pool } from './pool.ts';

/** Where a run of pieces can come out, seen from the door at which it starts. */
export interface Outlet {
  x: number;
  y: number;
  z: number;
  /** Against that of the first door, where pieces turn freely. */
  heading: number;
  kind: number;
  /** The first pieces of the runs that end here. */
  entries: Entry[];
  /** The next with the same hash. */
  next: Outlet | undefined;
}

/** A table is built only if that takes no more than this many steps, for runs of no more than this many pieces. */
const TABLE_STEPS = 8000;
const TABLE_PIECES = 16;

const NEAR = 3 * TOLERANCE;
const slice = (value: number) => Math.floor(value * 16 + 0.37) | 0;
const hash = (x: number, y: number, z: number, kind: number) =>
  (Math.imul(x, 73_856_093) + Math.imul(y, 19_349_663) + Math.imul(z, 83_492_791) + kind) & 0x3fffffff;

class Outlets {
  readonly all: Outlet[] = [];
  private readonly byHash = new Map<number, Outlet>();

  add(x: number, y: number, z: number, heading: number, kind: number, entry?: Entry): void {
    const key = hash(slice(x), slice(y), slice(z), kind);
    const first = this.byHash.get(key);
    let outlet = first;
    while (outlet && !(isAt(outlet, x, y, z, kind, 1e-5) && sameHeading(outlet.heading, heading))) outlet = outlet.next;
    if (!outlet) {
      this.all.push((outlet = { x, y, z, heading, kind, entries: [], next: first }));
      this.byHash.set(key, outlet);
    }
    if (entry && outlet.entries.at(-1) !== entry) outlet.entries.push(entry);
  }

  /** Adds to `found` the outlets at a point. A `heading` of NaN stands for any. */
  find(x: number, y: number, z: number, heading: number, kind: number, found: Outlet[]): void {
    const right = slice(x + NEAR);
    const bottom = slice(y + NEAR);
    for (let k = slice(z - NEAR), roof = slice(z + NEAR); k <= roof; k++)
      for (let j = slice(y - NEAR); j <= bottom; j++)
        for (let i = slice(x - NEAR); i <= right; i++)
          for (let outlet = this.byHash.get(hash(i, j, k, kind)); outlet; outlet = outlet.next)
            if (isAt(outlet, x, y, z, kind, NEAR) && (Number.isNaN(heading) || sameHeading(outlet.heading, heading)))
              found.push(outlet);
  }
}

const isAt = (outlet: Outlet, x: number, y: number, z: number, kind: number, near: number) =>
  outlet.kind === kind && Math.abs(outlet.x - x) + Math.abs(outlet.y - y) + Math.abs(outlet.z - z) <= near;

const connects = ({ crossings }: Mould, a: Port, b: Port) =>
  !clash(a, b) && (crossings.free || crossings.reaches(a.index, b.index) || crossings.reaches(b.index, a.index));

/** What remains of a loop: `least` to `most` pieces of a pool, and then `rest`. With no pool, nothing remains. */
export class Way {
  readonly pool: Pool | undefined;
  readonly least: number;
  readonly most: number;
  readonly rest: Way | undefined;
  /** At most, and with some ease, how far it can go. */
  readonly reach: number;
  readonly stride: number;
  readonly pieces: number;
  private readonly tables: (Outlets | null | undefined)[] = [];
  private readonly longer = new Map<string, Way>();
  private shorter: Way | undefined = undefined;

  constructor(pool?: Pool, least = 0, most = 0, rest?: Way) {
    this.pool = pool;
    this.least = least;
    this.most = most;
    this.rest = rest;
    this.reach = (pool?.span ?? 0) * most + (rest?.reach ?? NEAR);
    this.stride = ((pool?.stride ?? 0) * (least + most)) / 2 + (rest?.stride ?? NEAR);
    this.pieces = most + (rest?.pieces ?? 0);
  }

  /** This way with more pieces in front. Equal ways are one object, and so share their tables. */
  behind(pool: Pool, least: number, most: number): Way {
    return most ? entryOf(this.longer, `${pool.id} ${least} ${most}`, () => new Way(pool, least, most, this)) : this;
  }

  /** What remains after one more piece. */
  get onward(): Way {
    return (this.shorter ??= this.rest!.behind(this.pool!, Math.max(0, this.least - 1), this.most - 1));
  }

  /** All places where it can come out from a door of this kind, overlaps aside; null if they are too many. */
  outletsFrom(kind: number): Outlets | null {
    const known = this.tables[kind];
    return known === undefined ? (this.tables[kind] = this.pieces > TABLE_PIECES ? null : this.tabulate(kind)) : known;
  }

  private tabulate(kind: number): Outlets | null {
    const outlets = new Outlets();
    if (!this.pool) {
      outlets.add(0, 0, 0, 0, kind);
      return outlets;
    }
    const skipped = this.least ? outlets : this.rest!.outletsFrom(kind);
    const entries = this.pool.offersFor(kind).flatMap((offer) => offer ?? []);
    if (!skipped || this.stepsFor(entries) > TABLE_STEPS) return null;
    if (!this.least) for (const { x, y, z, heading, kind } of skipped.all) outlets.add(x, y, z, heading, kind);
    for (const entry of entries) this.addRuns(outlets, entry);
    return outlets;
  }

  private stepsFor(entries: Entry[]): number {
    let steps = 0;
    for (const { mould, port } of entries) {
      for (const exit of mould.ports) {
        if (exit !== port) steps += this.onward.outletsFrom(exit.kind)?.all.length ?? Infinity;
        if (steps > TABLE_STEPS) return steps;
      }
    }
    return steps;
  }

  private addRuns(outlets: Outlets, entry: Entry): void {
    const [{ mould, spin }, port, { free }] = [entry, entry.port!, this.pool!.kit];
    const angle = !free ? 0 : port.upright ? 180 - port.heading : spin;
    const [cos, sin] = [cosDegrees(angle), sinDegrees(angle)];
    for (const exit of mould.ports) {
      if (!connects(mould, port, exit)) continue;
      const x = (exit.x - port.x) * cos - (exit.y - port.y) * sin;
      const y = (exit.x - port.x) * sin + (exit.y - port.y) * cos;
      const heading = free ? angle + exit.heading : 0;
      const exitCos = free ? cosDegrees(heading) : 1;
      const exitSin = free ? sinDegrees(heading) : 0;
      for (const far of this.onward.outletsFrom(exit.kind)!.all) {
        const farX = x + far.x * exitCos - far.y * exitSin;
        const farY = y + far.x * exitSin + far.y * exitCos;
        outlets.add(farX, farY, exit.z - port.z + far.z, heading + far.heading, far.kind, entry);
      }
    }
  }
}

/** The way that has arrived. All ways of a kit are built in front of it. */
export const arrivalOf = memo((_kit: object) => new Way());
