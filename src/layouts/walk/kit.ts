// Which pieces can stand in a square, given its joins and its neighbours. Every answer is kept for all seeds.
import { sum } from '../../core/maths.ts';
import { entryOf, memo } from '../../core/memo.ts';
import { SIDE_INDEXES } from '../../core/sides.ts';
import { typesJoin } from '../../model/door-types.ts';
import type { Piece } from '../../model/piece.ts';
import type { Plan } from '../../model/plan.ts';
import { type Crossings, crossingsOf } from '../../play/crossings.ts';
import type { Selection } from '../../schema/values.ts';
import { choiceOf, mostOf } from '../shared/supply.ts';
import type { WalkRules } from './schema.ts';
import { doorsFor, doorsMeet, sidesIn, type WalkTile, walkTilesOf } from './tiles.ts';

/** How a square is joined. The player comes in by `entry` and goes on to the goal by `onward`; -1 is no side. */
export interface Joins {
  joins: number;
  entry: number;
  onward: number;
}

/** A tile, with the doors that may serve each join. */
export interface Fit {
  tile: WalkTile;
  doors: number[][];
  weight: number;
  /** It is taken only while the level has fewer of its piece than this. */
  most: number;
}

/** The pieces of a set of fits, and how many squares their `max` lets them fill. Equal sets share one supply. */
export interface Supply {
  pieces: Piece[];
  most: number;
}

/** The doors that some fits offer on one side. Equal offers are one object. */
export interface Offer {
  doors: { tile: WalkTile; door: number }[];
}

/** The fits that are left for a square. */
export interface FitDomain {
  fits: Fit[];
  supply: Supply;
  offers: Offer[];
  narrowed: Map<Offer, FitDomain>;
}

/** The pieces that one rule may place. */
export interface WalkPool {
  pieces: Piece[];
  tiles: WalkTile[];
  isExact: boolean;
  domains: Map<number, FitDomain>;
}

export function narrowedPool(pool: WalkPool, keeps: (tile: WalkTile) => boolean): WalkPool {
  const tiles = pool.tiles.filter(keeps);
  return tiles.length === pool.tiles.length ? pool : { ...pool, tiles, domains: new Map() };
}

/** Sorts doors into groups that the player cannot tell apart, so that a wall of optional doors counts once. */
function alike(doors: number[], all: number[], { reaches, safe }: Crossings): number[][] {
  const groups = new Map<string, number[]>();
  for (const door of doors) {
    const key = all.map((other) => [reaches(door, other), reaches(other, door), safe(door, other), safe(other, door)]);
    entryOf(groups, `${key}`, () => []).push(door);
  }
  return [...groups.values()];
}

/** For a tile with these joins, each choice of doors between which the player gets about. */
function soundWays(crossings: Crossings, tile: WalkTile, { joins, entry, onward }: Joins, isExact: boolean) {
  const doors = doorsFor(tile, joins, isExact)?.map((side) => side.filter((door) => !crossings.isBarred?.(door)));
  if (!doors || sidesIn(joins).some((side) => !doors[side].length)) return [];
  if (entry < 0 || onward < 0 || crossings.free) return [doors];
  const ways = SIDE_INDEXES.reduce<number[][][]>(
    (partial, side) =>
      (doors[side].length ? alike(doors[side], doors.flat(), crossings) : [[]]).flatMap((group) =>
        partial.map((way) => [...way, group]),
      ),
    [[]],
  );
  return ways.filter((way) =>
    sidesIn(joins).every(
      (side) =>
        (side === entry || crossings.reaches(way[entry][0], way[side][0])) &&
        crossings.safe(way[side][0], way[onward][0]),
    ),
  );
}

/** Pins and families make many pools of the same tiles. */
const waysOf = memo((_: WalkTile) => new Map<number, number[][][]>());

const keyOfJoins = ({ joins, entry, onward }: Joins) => joins + 16 * (entry + 1) + 80 * (onward + 1);

export class WalkKit {
  /** Without the pins of a hold. */
  readonly plan: Plan<WalkRules>;
  /** Every door meets every door that faces it, so that no square's piece depends on its neighbours'. */
  readonly isUniform: boolean;
  readonly tilesOf: (piece: Piece) => WalkTile[];
  private readonly pools = new Map<string, WalkPool>();
  private readonly supplies = new Map<string, Supply>();
  private readonly offers = new Map<string, Offer>();

  constructor(plan: Plan<WalkRules>) {
    this.plan = plan;
    this.tilesOf = memo((piece) => walkTilesOf(piece, plan.layout.grid));
    const all = this.domainOf(
      plan.pieces.flatMap(this.tilesOf).map((tile) => ({ tile, doors: tile.sides, weight: 1, most: 1 })),
    );
    this.isUniform = [0, 1].every((side) =>
      this.offerOf(all, side).doors.every((a) =>
        this.offerOf(all, side ^ 2).doors.every((b) => this.mate(a.tile, a.door, b.tile, b.door, side)),
      ),
    );
  }

  pool(selection: Selection, isExact = this.plan.layout.match === 'exact'): WalkPool {
    return entryOf(this.pools, JSON.stringify([selection.use, selection.except, isExact]), () => {
      const pieces = choiceOf(this.plan, selection);
      return { pieces, tiles: pieces.flatMap(this.tilesOf), isExact, domains: new Map() };
    });
  }

  lookUp(pool: WalkPool, joins: Joins): FitDomain {
    const key = keyOfJoins(joins);
    return (
      pool.domains.get(key) ??
      entryOf(pool.domains, key, () => this.domainOf(pool.tiles.flatMap((tile) => this.fitsOf(tile, joins, pool))))
    );
  }

  /** What is left of a domain when the square beyond `side` takes a fit of `other`. */
  narrow(domain: FitDomain, side: number, other: FitDomain): FitDomain {
    const offer = this.offerOf(other, side ^ 2);
    return entryOf(domain.narrowed, offer, () => {
      const fits = domain.fits.filter(({ tile, doors }) =>
        doors[side].some((door) => offer.doors.some((far) => this.mate(tile, door, far.tile, far.door, side))),
      );
      return fits.length === domain.fits.length ? domain : this.domainOf(fits);
    });
  }

  mate(a: WalkTile, doorA: number, b: WalkTile, doorB: number, side: number): boolean {
    const [near, far] = [a.variant.doors[doorA], b.variant.doors[doorB]];
    return doorsMeet(a, near, b, far, side) && typesJoin(this.plan, near.type, far.type);
  }

  domainOf(fits: Fit[]): FitDomain {
    const limits = new Map(fits.map(({ tile, most }) => [tile.piece, most]));
    const [pieces, most] = [[...limits.keys()], sum(limits.values())];
    const supply = entryOf(this.supplies, JSON.stringify([most, pieces.map(({ id }) => id)]), () => ({ pieces, most }));
    return { fits, supply, offers: [], narrowed: new Map() };
  }

  readonly only = memo((fit: Fit) => this.domainOf([fit]));

  offerOf(domain: FitDomain, side: number): Offer {
    if (domain.offers[side]) return domain.offers[side];
    const along = 1 - (side & 1);
    const distinct = new Map<string, Offer['doors'][number]>();
    for (const { tile, doors } of domain.fits) {
      for (const door of doors[side]) {
        const { at, width, type } = tile.variant.doors[door];
        distinct.set(JSON.stringify([at[along] - tile.corner[along], at[2], width, type]), { tile, door });
      }
    }
    const key = `${side} ${[...distinct.keys()].sort()}`;
    return (domain.offers[side] = entryOf(this.offers, key, () => ({ doors: [...distinct.values()] })));
  }

  private fitsOf(tile: WalkTile, joins: Joins, { pieces, isExact }: WalkPool): Fit[] {
    const ways = entryOf(waysOf(tile), 2 * keyOfJoins(joins) + Number(isExact), () =>
      soundWays(crossingsOf(this.plan, tile.variant), tile, joins, isExact),
    );
    return ways.map((doors) => ({ tile, doors, weight: tile.weight / ways.length, most: mostOf(tile.piece, pieces) }));
  }
}
