// What counting can tell of a route and of a graph alike.
import { type Diagnostic, impossible, invalid } from '../../core/diagnostics.ts';
import { TOLERANCE } from '../../core/geometry.ts';
import { sum } from '../../core/maths.ts';
import { counted, grouped } from '../../core/words.ts';
import { LIMITS } from '../../model/limits.ts';
import type { Piece } from '../../model/piece.ts';
import { type Door, doorCells, glyphIn, GLYPHS } from '../../model/shape.ts';
import { variantsOf } from '../../space/variants.ts';
import { checkCounts, culpritsOf, type Demand } from '../shared/demands.ts';
import { at, namesOf, noteAt, type Refusals, tooLarge } from '../shared/faults.ts';
import { leastOf } from '../shared/supply.ts';
import { gatingIn } from './gating.ts';
import { type AssemblyPlan, capChoiceOf, fitsGrid, type Kit } from './kit.ts';
import { loneDoorsOf, type Template } from './template.ts';
import type { Pool } from './pool.ts';
import { carvingOf } from './carving.ts';

/** Whether floor lies beside a doorway of this depth, so that a neighbour's doorway would open into it. */
function isThinnerThan(depth: number, cells: string[], door: Door): boolean {
  const span = door.width + 2;
  return doorCells({ ...door, width: span, depth }).some(
    ([x, y], i) => i >= span && (i + 1) % span < 2 && !'# '.includes(glyphIn(cells, x, y)),
  );
}

function checkDrawn({ layout }: AssemblyPlan, piece: Piece): Diagnostic | undefined {
  const { grid, overlap } = layout;
  const { size, cells, doors } = piece.shape;
  if (overlap && doors.length && !cells!.some((row) => row.includes(GLYPHS.solid))) {
    const message = `\`overlap\` shares cells of wall, and \`${piece.id}\` has none`;
    return invalid(
      'no-wall-to-share',
      message,
      at(layout, 'overlap', 'draw its walls as solid cells, or remove `overlap`'),
    );
  }
  const thin = overlap > 1 && doors.find((door) => isThinnerThan(overlap, cells!, door));
  if (thin) {
    const message = `\`overlap\` shares ${overlap} cells of wall, and that of \`${piece.id}\` is thinner at its door at [${thin.at[0]}, ${thin.at[1]}]`;
    return invalid('no-wall-to-share', message, at(layout, 'overlap', 'lower `overlap`, or draw the wall thicker'));
  }
  if (variantsOf(piece).some((variant) => fitsGrid(variant, grid, overlap))) return undefined;
  const message = `\`${piece.id}\` is ${size[0]}×${size[1]} cells, which is no whole number of ${grid[0]}×${grid[1]} base squares`;
  const help = `make each side a multiple of \`grid\`${overlap ? ` plus the ${overlap} of \`overlap\`` : ''}, or change \`grid\``;
  return invalid('off-grid', message, at(layout, 'grid', help, [noteAt(piece, '', `\`${piece.id}\` is defined here`)]));
}

/** Whether the pieces can be used together, on this grid and with this overlap. */
export function checkPieces(plan: AssemblyPlan, used: Piece[]): Diagnostic[] {
  const { layout } = plan;
  const pieces = [...new Set([...used, ...capChoiceOf(plan)])];
  const drawn = pieces.filter(({ shape }) => shape.cells);
  const modules = pieces.filter(({ shape }) => !shape.cells);
  if (!modules.length) return drawn.flatMap((piece) => checkDrawn(plan, piece) ?? []);
  if (drawn.length) {
    const message = `pieces drawn in cells (${namesOf(drawn)}) cannot join pieces made of boxes (${namesOf(modules)})`;
    return [invalid('mixed-pieces', message, at(layout, '', 'narrow `use` to one kind of piece'))];
  }
  const keys = [...(layout.grid[0] * layout.grid[1] > 1 ? ['grid'] : []), ...(layout.overlap ? ['overlap'] : [])];
  return keys.map((key) => {
    const message = `\`${key}\` counts cells, and ${namesOf(modules)} are made of boxes`;
    return invalid('needs-cells', message, at(layout, key, `remove \`${key}\``));
  });
}

function checkBounds({ layout }: AssemblyPlan, kit: Kit, demands: Demand<Pool>[]): Diagnostic | undefined {
  const { bounds } = layout;
  if (!bounds) return undefined;
  const details = at(layout, 'bounds', 'widen `bounds`, or ask for fewer or smaller pieces');
  const fits = ({ free, extent }: Template) =>
    (free ||
      (extent.right - extent.left <= bounds[0] + TOLERANCE && extent.bottom - extent.top <= bounds[1] + TOLERANCE)) &&
    (kit.onCells || extent.roof - extent.floor <= (bounds[2] ?? Infinity) + TOLERANCE);
  const needed = demands.filter(({ least }) => least);
  const oversized = needed.find(({ pool }) => !pool.templates.some(fits));
  if (oversized) {
    const message = `${oversized.culprit.name} takes only ${namesOf(oversized.pool.pieces, 'or')}, too large for \`bounds\` of ${bounds.join('×')}`;
    return impossible('out-of-bounds', message, details);
  }
  const smallest = ({ templates }: Pool) => templates.reduce((least, { area }) => Math.min(least, area), Infinity);
  const area = kit.onCells ? sum(needed.map(({ pool, least }) => least * smallest(pool))) : 0;
  if (area <= bounds[0] * bounds[1]) return undefined;
  const message = `${culpritsOf(needed)} cannot cover fewer than ${counted(area, 'cell')}, and \`bounds\` holds ${grouped(bounds[0] * bounds[1])}`;
  return impossible('out-of-bounds', message, details);
}

/** A piece whose barred doors leave it of no use can meet its `min` nowhere, however many pieces a level has. */
export function* checkBarred(
  plan: AssemblyPlan,
  { pieces, templates }: Kit,
  isUseless = (_: Template) => false,
): Refusals {
  const isOpen = (template: Template) =>
    !isUseless(template) && template.ports.some(({ index }) => !template.crossings.isBarred?.(index));
  for (const piece of pieces) {
    if (!leastOf(plan, piece) || templates.some((template) => template.piece === piece && isOpen(template))) continue;
    const message = `\`${piece.id}\` has a \`min\`, and the player cannot pass a door that it needs`;
    yield impossible('no-door', message, at(piece, 'min', 'clear the way behind a door, or remove `min`'));
  }
}

export const checkSize = ({ layout }: AssemblyPlan, most: number) =>
  most > LIMITS.levelPieces &&
  tooLarge(`the layout may take ${counted(most, 'piece')}`, LIMITS.levelPieces, at(layout, '', 'ask for fewer pieces'));

/** Whether so many pieces can be had, and can fit. */
export const checkDemands = (plan: AssemblyPlan, kit: Kit, demands: Demand<Pool>[]) =>
  checkCounts(plan, demands) ?? checkBounds(plan, kit, demands);

export const capDemand = ({ layout }: AssemblyPlan, pool: Pool): Demand<Pool>[] =>
  pool.pieces.length ? [{ pool, least: 0, most: Infinity, culprit: { name: 'the caps', rules: layout } }] : [];

/** Whether a complete search tries every way of placing the pieces of a kit. */
export function isSearchable(plan: AssemblyPlan, { free, templates }: Kit): boolean {
  const { layout } = plan;
  // It tries only a few of the ways that a carved corridor can run, and each gate in one place.
  if (carvingOf(plan) || gatingIn(plan)?.isForced === false) return false;
  // It gives a free piece only quarter turns where no door sets its angle: first in the level, or at a floor door.
  const triesEveryTurn =
    !free ||
    (!layout.bounds &&
      !layout.pins &&
      templates.every((template) => template.free && template.ports.every((port) => port.upright)));
  // Of fixed doors that overlap, it caps only the first.
  return (
    triesEveryTurn &&
    (layout.unused === 'wall' || templates.every((template) => loneDoorsOf(template).size === template.fixed.length))
  );
}
