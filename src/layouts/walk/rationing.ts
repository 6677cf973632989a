// Decides where the pieces with a `min` or a `max` go by a search that misses nothing, for when drawing them has failed.
import { entryOf, memo } from '../../core/memo.ts';
import type { Random } from '../../core/random.ts';
import type { Piece } from '../../model/piece.ts';
import { leastOf, requiredOf } from '../shared/supply.ts';
import type { FitDomain, WalkKit } from './kit.ts';

/** The squares' domains, as a fitting keeps them. */
export interface Narrowing {
  domains: FitDomain[];
  mark(): number;
  /** With all that follows for its neighbours. False, and nothing changes, if some square is left with nothing. */
  narrow(square: number, domain: FitDomain): boolean;
  undoTo(mark: number): void;
  /** Counts work, and says whether there may be more. */
  spend(work: number): boolean;
}

const partsOf = memo((_: FitDomain) => new Map<Piece, FitDomain[]>());

/** A domain without a piece, and with only that. */
const split = (kit: WalkKit, domain: FitDomain, piece: Piece) =>
  entryOf(partsOf(domain), piece, () =>
    [false, true].map((is) => kit.domainOf(domain.fits.filter(({ tile }) => (tile.piece === piece) === is))),
  );

/** Pauses at each narrowing under which any choice of pieces keeps every `min` and `max`. Together they cover all such choices. */
export function* rationings(kit: WalkKit, board: Narrowing, random: Random): Generator<void> {
  const { domains } = board;
  const limits = new Map(requiredOf(kit.plan).map((piece) => [piece, 0]));
  for (const { fits } of new Set(domains))
    for (const { tile, most } of fits) limits.set(tile.piece, Math.max(limits.get(tile.piece) ?? 0, most));
  const counted = [...limits]
    .map(([piece, most]) => ({ piece, least: leastOf(kit.plan, piece), most }))
    .filter(({ least, most }) => least || most < Infinity);

  function* decide(): Generator<void> {
    if (!board.spend(1 + ((counted.length * domains.length) >> 4))) return;
    let next: { piece: Piece; open: number[]; isShort: boolean } | undefined;
    for (const { piece, least, most } of counted) {
      const possible = [...domains.keys()].filter((square) => domains[square].supply.pieces.includes(piece));
      const open = possible.filter((square) => domains[square].supply.pieces.length > 1);
      const certain = possible.length - open.length;
      if (possible.length < least || certain > most) return;
      const isShort = certain < least;
      // What is short goes first, and of those the piece with the fewest places.
      const isFirst = !next || (isShort && (!next.isShort || open.length < next.open.length));
      if ((isShort || possible.length > most) && isFirst) next = { piece, open, isShort };
    }
    if (!next) return yield;
    const [square, mark] = [random.pick(next.open), board.mark()];
    const [without, only] = split(kit, domains[square], next.piece);
    for (const domain of next.isShort ? [only, without] : [without, only]) {
      if (board.narrow(square, domain)) yield* decide();
      board.undoTo(mark);
    }
  }
  yield* decide();
}
