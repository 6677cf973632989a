// Walls of no thickness: the outlines of pieces that have no wall of cells.
import { invalid, LevelError } from '../core/diagnostics.ts';
import { memo } from '../core/memo.ts';
import { sideFacing } from '../core/sides.ts';
import { outerSides } from '../model/doorways.ts';
import type { Level } from '../model/level.ts';
import { placeOf } from '../model/origin.ts';
import { pieceOf, type Plan } from '../model/plan.ts';
import { joinsByDoors } from '../model/region.ts';
import { GLYPHS, type Shape } from '../model/shape.ts';
import { strayGapsOf } from '../space/shell.ts';
import { cornerOf, type Variant, variantOf } from '../space/variants.ts';

/** A cell, and one of its `SIDES`. */
export type CellEdge = [x: number, y: number, side: number];

export const outerEdgesOf = memo((variant: Variant): CellEdge[] =>
  variant.cells!.flatMap((row, y) =>
    [...row].flatMap((glyph, x) =>
      glyph === GLYPHS.outside ? [] : outerSides(variant, x, y).map((side): CellEdge => [x, y, side]),
    ),
  ),
);

/** With their doors not yet cut. Tiles and parts have none. */
export function eachThinWall(plan: Plan, level: Level, visit: (...edge: CellEdge) => void): void {
  if (!joinsByDoors(plan)) return;
  for (const placement of level.pieces) {
    const { shape } = pieceOf(plan, placement);
    if (!shape.thin || placement.role === 'part') continue;
    const variant = variantOf(shape, placement.turn, placement.mirror);
    const [left, top] = cornerOf(placement, variant);
    for (const [x, y, side] of outerEdgesOf(variant)) visit(left + x, top + y, side);
  }
}

/** A shell of rock that is open only at its doors can be given in cells, as all rock can. */
const reliesOnOutline = memo(
  (shape: Shape) =>
    shape.thin &&
    strayGapsOf(shape, Boolean(shape.rock)).some(({ facing }) => !shape.air?.includes(sideFacing(facing))),
);

export const isRockShell = (shape: Shape) => shape.thin && shape.rock && !reliesOnOutline(shape);

/** The first piece of a level whose wall no grid of cells can hold. */
export const thinPieceOf = (plan: Plan, level: Level) =>
  (joinsByDoors(plan) ? level.pieces : [])
    .filter(({ role }) => role !== 'part')
    .map((placement) => pieceOf(plan, placement))
    .find(({ shape }) => reliesOnOutline(shape));

export function refuseThinWalls(plan: Plan, level: Level): void {
  const piece = thinPieceOf(plan, level);
  if (!piece) return;
  const message = `\`${piece.id}\` has a wall of no thickness, which a map of cells cannot hold`;
  const wall = piece.shape.rock ? 'close its shell with rock' : 'draw solid cells around its floor, as `#` in a `map`';
  const help = `${wall}; or write \`collision\`, \`nav\` or \`tmx\`, which hold such walls`;
  throw new LevelError(invalid('thin-walls', message, { ...placeOf(piece), help }));
}
