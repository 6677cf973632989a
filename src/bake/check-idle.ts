import { type Diagnostic, isFailure } from '../core/diagnostics.ts';
import { selectionsOf } from '../layouts/assemble/reasons/unused.ts';
import { nestedPiecesOf } from '../layouts/shared/supply.ts';
import type { Bundle } from '../model/bundle.ts';
import { artIdsOf } from '../model/door-types.ts';
import { placeOf } from '../model/origin.ts';
import type { Piece } from '../model/piece.ts';
import { piecesFor, type Plan } from '../model/plan.ts';
import { plansOf } from './check.ts';

function usedIn(plan: Plan): Piece[] {
  const selections = selectionsOf(plan);
  if (!selections) return plan.pieces;
  const art = artIdsOf(plan);
  return [
    ...[...selections, ...Object.values(plan.prefabs ?? {})].flatMap((selection) => piecesFor(plan, selection)),
    ...nestedPiecesOf(plan),
    ...plan.pieces.filter(({ id }) => art.includes(id)),
  ];
}

/** Tells the warnings that concern only pieces which no rule uses. Kits are shared, so those are left to `check`. */
export function concernsIdlePieces(bundles: Bundle[]): (diagnostic: Diagnostic) => boolean {
  const plans = bundles.flatMap((bundle) => plansOf(bundle, false));
  const used = new Set(plans.flatMap(usedIn).map(({ id }) => id));
  const pieces = [...new Set(plans.flatMap((plan) => plan.pieces))];
  const recipes = new Set(plans.map(({ layout }) => placeOf(layout).file));
  return (diagnostic) => {
    const { code, message, file } = diagnostic;
    // A tag that is spelt another way may be the very reason that no rule uses its piece.
    if (isFailure(diagnostic) || code === 'similar-tag') return false;
    const inFile = pieces.filter((piece) => placeOf(piece).file === file);
    const named = inFile.filter(({ id }) => message.includes(`\`${id}\``));
    const concerned = named.length || recipes.has(file) ? named : inFile;
    return concerned.length > 0 && !concerned.some(({ id }) => used.has(id));
  };
}
