// The changes to a layout that could make room for actors, the smallest first.
import type { Random } from '../../core/random.ts';
import { outerOf } from '../../model/inner-level.ts';
import type { Level } from '../../model/level.ts';
import { layoutKindOf } from '../../model/modules.ts';
import type { Piece } from '../../model/piece.ts';
import { pieceOf, type Plan } from '../../model/plan.ts';
import { scopeKeyOf, scopesOf } from '../../model/scopes.ts';
import { capacityOf } from '../../space/spots/capacity.ts';
import { groundOf } from '../../space/spots/ground.ts';
import { spotsOf } from '../../space/spots/table.ts';
import { entryOf, memo } from '../../core/memo.ts';
import { valueIn } from '../depth/rules.ts';
import { piecesIn } from './capacity.ts';
import type { SpawnOrder } from './orders.ts';

/** The first order that did not fit in a layout. */
export interface Shortage {
  order: SpawnOrder;
  /** Where its actors may stand. */
  pieces: number[];
  missing: number;
  /** How far spawning got: the order, which time of its scope, and the actors placed there. */
  progress: number[];
}

export interface RoomChange {
  /** The pieces that are laid out anew. All others are kept. */
  loose: Set<number>;
  /** What some of those must become. */
  uses: Map<number, Piece[]>;
  /** A piece to add after the last one of a section, branch or loop. */
  added?: { after: number; use: Piece[] };
  slides: boolean;
}

/** How many places are tried for each kind of change. Where so many fail, the kit's doors do not allow that kind. */
const PLACES = 12;

/** In turn: how many links around the changed piece are loose too, and whether the rest may slide. */
const REACHES = [
  [0, false],
  [0, true],
  [1, false],
  [1, true],
  [3, true],
  [4, false],
] as const;

export class Changes {
  private readonly plan: Plan;
  private readonly level: Level;
  private readonly shortage: Shortage;
  private readonly capacity: (piece: Piece) => number;
  /** The shortage's pieces, in the order in which they are tried. */
  private readonly places: number[];
  private readonly uses = new Map<string | undefined, number>();
  private readonly nextTo = new Map<number, number[]>();

  constructor(plan: Plan, level: Level, shortage: Shortage, random: Random) {
    [this.plan, this.level, this.shortage] = [plan, level, shortage];
    this.capacity = memo((piece: Piece) => capacityOf(plan, piece, shortage.order.needs));
    this.places = random.shuffle(shortage.pieces.filter((index) => !level.pieces[index].map));
    for (const { piece } of level.pieces) this.uses.set(piece, (this.uses.get(piece) ?? 0) + 1);
    for (const { from, to } of level.links) {
      entryOf(this.nextTo, from, () => []).push(to);
      entryOf(this.nextTo, to, () => []).push(from);
    }
  }

  /** Each gives one piece more room, or adds one. */
  *local(): Generator<RoomChange> {
    const { plan, level } = this;
    const swaps = this.swaps();
    const ends = this.ends();
    for (const [reach, slides] of REACHES) {
      const mayFit = (index: number, ...row: Piece[][]) =>
        reach > 0 || layoutKindOf(plan).mayReplace?.(plan, outerOf(level), index, row, slides) !== false;
      for (const [index, use] of swaps)
        if (mayFit(index, use)) yield this.change(this.around(index, reach), [[index, use]], slides);
      for (const after of ends) {
        // The piece to come is loose too.
        const loose = this.around(after, reach).add(this.level.pieces.length);
        const added = { after, use: this.holding(after, 1) };
        const same = [this.pieceAt(after)];
        if (!reach && mayFit(after, same, added.use)) yield { ...this.change(loose, [[after, same]], slides), added };
        const change = this.change(loose, [], slides);
        if (mayFit(after, change.uses.get(after) ?? piecesIn(plan, this.scopeOf(after)), added.use))
          yield { ...change, added };
      }
    }
  }

  /** Keeps only the sizes, and asks at once for all the roomier pieces that it takes. */
  whole(): RoomChange | undefined {
    const uses: [number, Piece[]][] = [];
    let { missing } = this.shortage;
    for (const index of this.places) {
      const gain = Math.min(missing, this.gainAt(index));
      if (gain <= 0) continue;
      uses.push([index, this.holding(index, this.roomIn(index) + gain)]);
      missing -= gain;
    }
    return missing ? undefined : this.change(new Set(this.level.pieces.keys()), uses, false);
  }

  /** A loose piece that has room keeps it. */
  private change(loose: Set<number>, uses: [number, Piece[]][], slides: boolean): RoomChange {
    const keeping = this.places
      .filter((index) => loose.has(index) && this.roomIn(index) > 0)
      .map((index): [number, Piece[]] => [index, [this.pieceAt(index), ...this.holding(index, this.roomIn(index))]]);
    return { loose, uses: new Map([...keeping, ...uses]), slides };
  }

  /** First those that make up most of what is missing, then those that make up any. */
  private swaps(): [number, Piece[]][] {
    const gains = this.places
      .map((index) => ({ index, gain: Math.min(this.shortage.missing, this.gainAt(index)) }))
      .filter(({ gain }) => gain > 0)
      .sort((a, b) => b.gain - a.gain)
      .slice(0, PLACES);
    const swap = (index: number, gain: number): [number, Piece[]] => [
      index,
      this.holding(index, this.roomIn(index) + gain),
    ];
    const best = gains.map(({ index, gain }) => swap(index, gain));
    const any = gains.map(({ index }) => swap(index, 1));
    return [...best, ...any.filter(([, use], nth) => use.length > best[nth][1].length)];
  }

  /** The last piece of each section, branch or loop that may be longer. */
  private ends(): number[] {
    const rows = new Map<string, number[]>();
    for (const index of this.shortage.pieces) {
      const { role, area, chain } = this.level.pieces[index];
      if (scopeKeyOf(this.level.pieces[index])) entryOf(rows, `${role} ${area} ${chain}`, () => []).push(index);
    }
    return [...rows.values()]
      .filter((row) => row.length < this.scopeOf(row[0]).most && this.holding(row.at(-1)!, 1).length)
      .map((row) => row.at(-1)!)
      .slice(0, PLACES);
  }

  private around(index: number, reach: number): Set<number> {
    const near = new Set([index]);
    for (let step = 0; step < reach; step++)
      for (const piece of [...near]) for (const other of this.nextTo.get(piece) ?? []) near.add(other);
    return near;
  }

  private pieceAt(index: number): Piece {
    return pieceOf(this.plan, this.level.pieces[index]);
  }

  private scopeOf(index: number) {
    const [scopes, key] = [scopesOf(this.plan), scopeKeyOf(this.level.pieces[index])];
    return scopes.find((scope) => scope.key === key) ?? scopes[0];
  }

  /** With parts, a piece could hold any number, so those that it got are counted. */
  private roomIn(index: number): number {
    const capacity = this.capacity(this.pieceAt(index));
    if (capacity < Infinity) return capacity;
    return spotsOf(groundOf(this.plan, this.level).room(index).interior, this.shortage.order.needs).length;
  }

  private gainAt(index: number): number {
    const others = this.holding(index, 1).filter((piece) => piece !== this.pieceAt(index));
    return Math.max(0, ...others.map(this.capacity)) - this.roomIn(index);
  }

  /** The pieces that may stand here once more, and may hold so many. */
  private holding(index: number, count: number): Piece[] {
    const { plan, level } = this;
    // A pin overrules the weights, so those that are 0 here are left out now.
    const weightOf = ({ weight, weightByDepth }: Piece) =>
      valueIn(plan, level, index, weightByDepth ? { byDepth: weightByDepth } : weight);
    return piecesIn(plan, this.scopeOf(index)).filter(
      (piece) =>
        this.capacity(piece) >= count &&
        (this.uses.get(piece.id) ?? 0) < (piece.max ?? Infinity) &&
        weightOf(piece) > 0,
    );
  }
}
