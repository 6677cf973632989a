// What a piece's `weight`, `min` and `max` mean, in every layout.
import { memo, own } from '../../core/memo.ts';
import type { Piece } from '../../model/piece.ts';
import { memoByStem, piecesFor, type Plan } from '../../model/plan.ts';
import type { Selection } from '../../schema/values.ts';

const hasWeight = memo((choice: Piece[]) => choice.some(({ weight }) => weight > 0));

/**
 * A rule with this choice takes the piece only while the level has fewer of it than this. A piece of weight 0 is
 * placed only for its `min`, or by a rule that takes nothing else.
 */
export const mostOf = (piece: Piece, choice: Piece[]) =>
  !piece.weight && hasWeight(choice) ? piece.min : (piece.max ?? Infinity);

export const pickable = (pieces: Piece[]) => pieces.filter((piece) => mostOf(piece, pieces) > 0);

/** The pieces from which a rule picks. */
export const choiceOf = (plan: Plan, selection: Selection) => pickable(piecesFor(plan, selection));

/** The most of each piece that rules with these choices can place. */
export function suppliesOf(choices: Piece[][]): Map<Piece, number> {
  const supplies = new Map<Piece, number>();
  for (const choice of new Set(choices))
    for (const piece of choice) supplies.set(piece, Math.max(supplies.get(piece) ?? 0, mostOf(piece, choice)));
  return supplies;
}

/** A weight to draw by. Pieces of weight 0 come last, and are as likely as each other. */
export const oddsOf = ({ weight }: Piece) => weight || 1e-30;

/** Every piece that can be nested in another. */
export const nestedPiecesOf = memoByStem(
  (plan: Plan) =>
    new Set(piecesFor(plan, {}).flatMap(({ parts = [] }) => parts.flatMap((rule) => piecesFor(plan, rule)))),
);

/** By id, what the parts of an earlier layout left of each `min`. */
export type PlanWithShortfall = Plan & { shortfall?: Record<string, number> };

/** How many of a piece the layout must place. One that can be a part gets its `min` from the parts, unless they fall short. */
export const leastOf = (plan: PlanWithShortfall, piece: Piece) =>
  piece.min && nestedPiecesOf(plan).has(piece) ? (own(plan.shortfall, piece.id) ?? 0) : piece.min;

export const requiredOf = memoByStem((plan: Plan) => plan.pieces.filter((piece) => leastOf(plan, piece)));
