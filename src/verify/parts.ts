import { type Diagnostic, invalid } from '../core/diagnostics.ts';
import { boundsAround, nestPose, placePoint, type Pose, samePoint, TOLERANCE } from '../core/geometry.ts';
import { modulo } from '../core/maths.ts';
import { entryOf } from '../core/memo.ts';
import type { Placement } from '../model/level.ts';
import { type Located, placeOf } from '../model/origin.ts';
import type { Piece } from '../model/piece.ts';
import { allows, pieceOf, piecesFor, type Plan } from '../model/plan.ts';
import type { PartRule } from '../model/rules/parts.ts';
import type { Check } from './check.ts';

const fault = (message: string, rule?: Located) =>
  invalid('broken-part', message, { ...placeOf(rule), help: 'generate the level again from this recipe' });

/** What stays put when the seed turns a part: the footprint of one of cells, and else its origin. */
function anchorsOf({ shape }: Piece, pose: Pose) {
  return Object.values(boundsAround((shape.cells ? [[0, 0], shape.size] : [[0, 0]]).map((at) => placePoint(pose, at)))); // prettier-ignore
}

function follows(plan: Plan, rule: PartRule, holder: Placement, part: Placement): boolean {
  const piece = pieceOf(plan, part.piece);
  const written = nestPose(holder, {
    at: rule.at,
    turn: rule.turn === 'any' ? 0 : rule.turn,
    mirror: rule.mirror === true,
  });
  const isTurnedBy = (step: number) => modulo(part.turn - written.turn + TOLERANCE, step) <= 2 * TOLERANCE;
  const anchors = anchorsOf(piece, written);
  return (
    allows(plan, rule, piece) &&
    (rule.mirror === 'any' || part.mirror === written.mirror) &&
    (rule.turn === 'any' ? piece.turn === 'free' || isTurnedBy(90) : isTurnedBy(360)) &&
    anchorsOf(piece, part).every((anchor, i) => samePoint(anchor, anchors[i]))
  );
}

/** A part may be left out by chance, by a `max`, or because its cells would have cut a way. */
const mayBeAbsent = (plan: Plan, rule: PartRule) =>
  rule.chance < 1 ||
  piecesFor(plan, rule).every(({ shape, max, weight }, _, all) => shape.cells || max || (!weight && all.length > 1));

/** Parts are listed in the order of their rules, so each must answer a later rule than the one before. */
function checkHolder(plan: Plan, holder: Placement, parts: Placement[]): Diagnostic[] {
  const piece = pieceOf(plan, holder.piece);
  const rules = piece.parts ?? [];
  // How many of the parts the rules so far can account for.
  let counts = [0];
  for (const rule of rules) {
    const filled = counts.filter((count) => parts[count] && follows(plan, rule, holder, parts[count]));
    counts = [...new Set([...filled.map((count) => count + 1), ...(mayBeAbsent(plan, rule) ? counts : [])])];
    if (!counts.length) return [fault(`a part of \`${piece.id}\` at [${holder.at}] is missing or out of place`, rule)];
  }
  if (counts.includes(parts.length)) return [];
  const stray = parts[Math.max(...counts)];
  return [fault(`\`${piece.id}\` has no place for the part \`${stray.piece}\` at [${stray.at}]`, piece)];
}

export const checkParts: Check = (plan, { pieces }) => {
  if (!plan.pieces.some(({ parts }) => parts) && !pieces.some(({ role }) => role === 'part')) return [];
  const partsOf = new Map<number, Placement[]>();
  const counts = new Map<string, number>();
  for (const [index, placement] of pieces.entries()) {
    const { role, parent, piece } = placement;
    if ((role === 'part') !== (parent !== undefined && parent < index && parent in pieces))
      return [fault(`piece ${index} (\`${piece}\`) must be a part, listed after its parent, or have no parent`)];
    if (parent !== undefined) entryOf(partsOf, parent, () => []).push(placement);
    counts.set(piece, (counts.get(piece) ?? 0) + 1);
  }
  const nested = new Set(plan.pieces.flatMap(({ parts = [] }) => parts.flatMap((rule) => piecesFor(plan, rule))));
  const miscounted = [...nested].filter(({ id, min, max = Infinity }) => {
    const count = counts.get(id) ?? 0;
    return count < min || count > max;
  });
  return [
    ...pieces.flatMap((holder, index) => checkHolder(plan, holder, partsOf.get(index) ?? [])),
    ...miscounted.map((piece) => fault(`\`${piece.id}\` is used ${counts.get(piece.id) ?? 0} times`, piece)),
  ];
};
