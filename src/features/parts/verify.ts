import { boundsAround, nestPose, placePoint, type Pose, samePoint, tidyVec, TOLERANCE } from '../../core/geometry.ts';
import { modulo } from '../../core/maths.ts';
import { groupedByPiece } from '../../model/by-piece.ts';
import type { Placement } from '../../model/level.ts';
import type { Located } from '../../model/origin.ts';
import type { Piece } from '../../model/piece.ts';
import { allows, pieceOf, piecesFor, type Plan } from '../../model/plan.ts';
import { regionOf } from '../../model/region.ts';
import { bars } from '../../space/blockers.ts';
import { furnitureOf } from '../../space/furniture.ts';
import { GLYPHS } from '../../model/shape.ts';
import { fault, type Faults } from '../../verify/check.ts';
import type { Placed, Scene } from '../../verify/scene.ts';
import { meanOf } from '../depth/rules.ts';
import { heightsBetween } from './rules.ts';
import type { PartRule } from './schema.ts';

const broken = (message: string, rule: Located) => fault('broken-part', message, rule);

/** What stays put when the seed turns a part: the footprint of one of cells, and else its origin. */
function anchorsOf({ shape }: Piece, pose: Pose) {
  const corners = shape.cells ? [[0, 0], shape.size] : [[0, 0]];
  return Object.values(boundsAround(corners.map((at) => placePoint(pose, at))));
}

function follows(plan: Plan, rule: PartRule, holder: Placement, part: Placement): boolean {
  const piece = pieceOf(plan, part);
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

/** Whether a part could have cut a way: with its cells, its drawn blockers, or boxes at the height of a body. */
function mayCut(plan: Plan, part: Piece, rule: PartRule, holder: Placed): boolean {
  const { cells, objects } = part.shape;
  if (cells || regionOf(plan).land) return Boolean(cells);
  const { at, source } = holder.host;
  const pose = nestPose(holder, { at: rule.at, turn: 0, mirror: false });
  const sills = source.shape.doors.map((door) => at[2] + door.at[2]);
  const floors = [at[2], ...heightsBetween(plan, sills)];
  return (
    objects.some(({ actor }) => bars(plan, actor)) ||
    floors.some((z) => furnitureOf(plan, { size: source.shape.size, doors: [] }, part, pose, z, 0).length)
  );
}

/** A part may be left out by chance, by a `max`, or because it would have cut a way. */
const mayBeAbsent = (plan: Plan, rule: PartRule, holder: Placed) =>
  meanOf(rule.chance) < 1 ||
  piecesFor(plan, rule).every(
    (part, _, all) =>
      part.max ||
      part.weightByDepth?.includes(0) ||
      (!part.weight && all.some((each) => each.weight > 0)) ||
      mayCut(plan, part, rule, holder),
  );

/** Parts are listed in the order of their rules, so each must answer a later rule than the one before. */
function checkHolder(plan: Plan, holder: Placed, parts: Placement[]): Faults {
  const piece = holder.source;
  const rules = piece.parts ?? [];
  // How many of the parts the rules so far can account for.
  let counts = [0];
  for (const rule of rules) {
    const filled = counts.filter((count) => parts[count] && follows(plan, rule, holder, parts[count]));
    counts = [...new Set([...filled.map((count) => count + 1), ...(mayBeAbsent(plan, rule, holder) ? counts : [])])];
    if (!counts.length) return [broken(`a part of \`${piece.id}\` at [${holder.at}] is missing or out of place`, rule)];
  }
  if (counts.includes(parts.length)) return [];
  const stray = parts[Math.max(...counts)];
  return [broken(`\`${piece.id}\` has no place for the part \`${stray.piece}\` at [${stray.at}]`, piece)];
}

/** A part with a map of its own holds only cells that its holder leaves to chance, as what they may be. */
function checkMaybes(piece: Piece, holder: Placement, part: Placement): Faults {
  const nameOf = (pose: Pose, x: number, y: number, glyph: string) =>
    `${glyph} at [${tidyVec(placePoint(pose, [x + 0.5, y + 0.5])).slice(0, 2)}]`;
  const allowed = new Set(piece.shape.maybe?.map(({ x, y, glyph }) => nameOf(holder, x, y, glyph)));
  const cells = part.map!.flatMap((row, y) =>
    [...row].flatMap((glyph, x) => (glyph === GLYPHS.outside ? [] : nameOf(part, x, y, glyph))),
  );
  const stray = cells.find((cell) => !allowed.has(cell));
  return stray || !cells.length
    ? [broken(`\`${piece.id}\` does not leave ${stray ?? 'such cells'} to chance`, piece)]
    : [];
}

/** Each piece holds just the parts that its rules allow, where they say. */
function* checkParts({ plan, level, all }: Scene): Faults {
  const partsOf = groupedByPiece(level, level.pieces, ({ parent, inner }) => (inner ? undefined : parent));
  for (const holder of all) {
    const named = partsOf[holder.index].filter(({ map }) => !map);
    if (holder.source.parts || named.length) yield* checkHolder(plan, holder, named);
    for (const part of partsOf[holder.index]) if (part.map) yield* checkMaybes(holder.source, holder, part);
  }
}

export const partVerifier = { pieces: [checkParts] };
