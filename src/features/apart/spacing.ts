// Whether a piece would lie too near another, among places that may not all be filled yet.
import { memo } from '../../core/memo.ts';
import type { Piece } from '../../model/piece.ts';
import { piecesFor, type Plan } from '../../model/plan.ts';
import { regionOf } from '../../model/region.ts';
import type { ApartRule } from './schema.ts';

/** A rule as one of its two sides sees it. */
export interface Aversion {
  rule: ApartRule;
  mine: Set<Piece>;
  theirs: Set<Piece>;
}

export const aversionsOf = memo((plan: Plan) =>
  (regionOf(plan).apart ?? []).flatMap((rule): Aversion[] => {
    const [a, b] = [rule.use, rule.from].map((use) => new Set(piecesFor(plan, { use })));
    return [
      { rule, mine: a, theirs: b },
      { rule, mine: b, theirs: a },
    ];
  }),
);

/** Whether a place with this choice is sure to get one of a set. */
export const isAmong = (choice: Piece[], set: Set<Piece>) => choice.length > 0 && choice.every((each) => set.has(each));

/** The rooms, squares or placed pieces of a layout, without corridors and caps. */
export interface Neighbourhood<Place> {
  nextTo(place: Place): Place[];
  /** Its piece, or those that it may yet get. */
  choiceAt(place: Place): Piece[];
}

/** The other places with fewer than `pieces` between, each with how many those are. */
export function placesNear<Place>(first: Place, pieces: number, nextTo: (place: Place) => Place[]): Map<Place, number> {
  const between = new Map([[first, -1]]);
  for (const [place, count] of between)
    for (const next of count + 1 < pieces ? nextTo(place) : []) if (!between.has(next)) between.set(next, count + 1);
  between.delete(first);
  return between;
}

export function clashAt<Place>(plan: Plan, { nextTo, choiceAt }: Neighbourhood<Place>, place: Place, piece: Piece) {
  for (const { rule, mine, theirs } of aversionsOf(plan)) {
    if (!mine.has(piece)) continue;
    for (const [other, between] of placesNear(place, rule.pieces, nextTo))
      if (isAmong(choiceAt(other), theirs)) return { rule, other, between };
  }
}
