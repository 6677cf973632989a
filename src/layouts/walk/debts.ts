// How far the squares walked so far are from what the pieces' `min` and `max` ask of their classes.
import { sum } from '../../core/maths.ts';
import { memo } from '../../core/memo.ts';
import type { Piece } from '../../model/piece.ts';
import { leastOf, requiredOf } from '../shared/supply.ts';
import type { Square } from './board.ts';
import { branchJoins, endJoins, innerJoins, startJoins } from './classes.ts';
import type { Joins, Supply, WalkPool } from './kit.ts';
import type { WalkSpec } from './spec.ts';
import { sidesIn } from './tiles.ts';

/** Pieces with a `min` that compete for squares, and how many squares they need together. */
interface Claim {
  pieces: Piece[];
  need: number;
  /** Claims of different kinds never share a square, so what they lack adds up. */
  kind: number;
}

const claimsOf = memo((spec: WalkSpec) => {
  const { kit, path, branches, startPool, fillPool } = spec;
  const owed = requiredOf(kit.plan).filter((piece) => !fillPool?.pieces.includes(piece));
  const needOf = (pieces: Piece[]) => sum(pieces.map((piece) => leastOf(kit.plan, piece)));
  const sorts: [WalkPool, Joins[]][] = [
    [startPool, startJoins(spec)],
    [path.pool, innerJoins(spec)],
    ...[path, ...branches].map((run): [WalkPool, Joins[]] => [run.endPool, endJoins(run)]),
    ...branches.map((run): [WalkPool, Joins[]] => [run.pool, branchJoins(run)]),
  ];
  const classes = sorts.flatMap(([pool, all]) =>
    all.map((joins) => {
      const { pieces } = kit.lookUp(pool, joins).supply;
      return { joins: sidesIn(joins.joins).length, pieces: owed.filter((piece) => pieces.includes(piece)) };
    }),
  );
  const sets = [...classes.map(({ pieces }) => pieces), ...owed.map((piece) => [piece])].filter((set) => set.length);
  const distinct = [...new Map(sets.map((set) => [JSON.stringify(set.map(({ id }) => id)), set])).values()];
  const kinds = new Map(owed.map((piece, kind) => [piece, kind]));
  for (const set of distinct) {
    const merged = set.map((piece) => kinds.get(piece)!);
    for (const [piece, kind] of kinds) if (merged.includes(kind)) kinds.set(piece, merged[0]);
  }
  const claims = distinct.map((pieces): Claim => ({ pieces, need: needOf(pieces), kind: kinds.get(pieces[0])! }));
  const needingJoins = (least: number) =>
    needOf(owed.filter((piece) => classes.every(({ joins, pieces }) => joins >= least || !pieces.includes(piece))));
  return {
    claims,
    forks: needingJoins(3),
    crossings: needingJoins(4),
    servedBy: memo(({ pieces }: Supply) =>
      [...claims.keys()].filter((claim) => claims[claim].pieces.some((piece) => pieces.includes(piece))),
    ),
  };
});

export class Debts {
  /** How many squares have no piece as they are joined now, or none that its `max` leaves. */
  excess = 0;
  /** Some way was given up for its debts, which more branches might have paid. */
  hasPruned = false;
  private readonly spec: WalkSpec;
  private readonly table: ReturnType<typeof claimsOf>;
  /** By claim, how many squares could take one of its pieces. */
  private readonly served: number[];
  private readonly loads = new Map<Supply, number>();
  /** By number of joins, how many squares have it. */
  private readonly degrees = [0, 0, 0, 0, 0];
  /** By square, what it was last entered as. */
  private readonly entries: ({ supply: Supply; degree: number } | undefined)[] = [];

  constructor(spec: WalkSpec) {
    this.spec = spec;
    this.table = claimsOf(spec);
    this.served = this.table.claims.map(() => 0);
  }

  /** How many more squares the `min`s need, at the least. */
  get lack(): number {
    const byKind: number[] = [];
    this.table.claims.forEach(({ need, kind }, claim) => {
      byKind[kind] = Math.max(byKind[kind] ?? 0, need - this.served[claim]);
    });
    return byKind.reduce((all, lack) => all + lack, 0);
  }

  /** How many more branches it takes to give the `min`s their tees and crossings. Each makes a tee, or a crossing of one. */
  get branchesLacking(): number {
    const [{ forks, crossings }, [, , , three, four]] = [this.table, this.degrees];
    return Math.max(0, forks - three - four) + Math.max(0, crossings - four);
  }

  isInExcess({ index }: Square): boolean {
    const supply = this.entries[index]?.supply;
    return !!supply && this.loads.get(supply)! > supply.most;
  }

  /** Takes note of a square's joins. One that is gone, or that the walk has yet to leave, does not count. */
  enter(square: Square, counts: boolean): void {
    this.add(square.index, -1);
    this.entries[square.index] = counts
      ? { supply: this.spec.kit.lookUp(square.step.pool, square).supply, degree: sidesIn(square.joins).length }
      : undefined;
    this.add(square.index, 1);
  }

  private add(index: number, change: number): void {
    if (!this.entries[index]) return;
    const { supply, degree } = this.entries[index];
    const load = this.loads.get(supply) ?? 0;
    this.loads.set(supply, load + change);
    if (Math.max(load, load + change) > supply.most) this.excess += change;
    this.degrees[degree] += change;
    for (const claim of this.table.servedBy(supply)) this.served[claim] += change;
  }
}
