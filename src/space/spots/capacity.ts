import type { Needs } from '../../features/spawn/schema.ts';
import { reasonsOf } from '../../model/modules.ts';
import type { Piece } from '../../model/piece.ts';
import { piecesFor, type Plan } from '../../model/plan.ts';
import { variantOf, variantsOf } from '../variants.ts';
import { interiorOf } from './interior.ts';
import { spotsOf } from './table.ts';

/** Only in side view does a turn make floors of walls. */
export const looksOf = (plan: Plan, piece: Piece) =>
  plan.view === 'side' && piece.shape.cells ? variantsOf(piece) : [variantOf(piece.shape, 0, false)];

/** A piece and all that may be nested in it. */
export function withParts(plan: Plan, piece: Piece): Piece[] {
  const all = new Set([piece]);
  for (const each of all)
    for (const part of each.parts ?? []) for (const inner of piecesFor(plan, part)) all.add(inner);
  return [...all];
}

/**
 * The most that one piece can ever hold. Parts change its cells, so then only a missing socket proves anything.
 * It looks at no more turns of the piece once one holds `enough`.
 */
export function capacityOf(plan: Plan, piece: Piece, needs: Needs, enough = Infinity): number {
  const { tags = [] } = needs;
  if (piece.parts?.length || piece.shape.maybe) {
    const sockets = withParts(plan, piece).flatMap((each) => each.shape.sockets);
    return !tags.length || sockets.some((socket) => tags.every((tag) => socket.tags.includes(tag))) ? Infinity : 0;
  }
  let most = 0;
  for (const variant of looksOf(plan, piece))
    if (most < enough) most = Math.max(most, spotsOf(interiorOf(plan, variant), needs).length);
  return most;
}

const UNMET = { note: 'none meets its needs', help: 'ease its `needs`, or add a piece that meets them' };

/** Why none of these pieces has a spot for the needs, and what to try. */
export const describeMiss = (plan: Plan, pieces: Piece[], needs: Needs): typeof UNMET => ({
  ...UNMET,
  ...reasonsOf<{ missOf(plan: Plan, pieces: Piece[], needs: Needs): object }>(plan)?.missOf(plan, pieces, needs),
});
