// What counting can tell of a route and of a graph alike.
import { type Diagnostic, impossible, invalid } from '../../core/diagnostics.ts';
import { TOLERANCE } from '../../core/geometry.ts';
import { sum } from '../../core/maths.ts';
import { counted, grouped, listed } from '../../core/words.ts';
import { LIMITS } from '../../model/limits.ts';
import { placeOf } from '../../model/origin.ts';
import type { Piece } from '../../model/piece.ts';
import { GLYPHS } from '../../model/shape.ts';
import { variantsOf } from '../../space/variants.ts';
import { nestedPiecesOf } from '../parts/slots.ts';
import { type AssemblyPlan, capChoiceOf, fitsGrid, type Kit } from './kit.ts';
import { loneDoorsOf, type Mould } from './mould.ts';
import type { Pool } from './pool.ts';
import { type Demand, isWithin, supplyOf } from './stock.ts';

export const idsOf = (pieces: Piece[], last: 'and' | 'or' = 'and') => listed(pieces.map(({ id }) => id), last); // prettier-ignore
const namesOf = (demands: Demand[]) => [...new Set(demands.map(({ culprit }) => culprit.name))].slice(0, 12).join(', '); // prettier-ignore

/** Whether the pieces can be used together, on this grid and with this overlap. */
export function checkPieces(plan: AssemblyPlan, used: Piece[]): Diagnostic[] {
  const { layout } = plan;
  const { grid, overlap } = layout;
  const pieces = [...new Set([...used, ...capChoiceOf(plan)])];
  const [drawn, modules] = [pieces.filter(({ shape }) => shape.cells), pieces.filter(({ shape }) => !shape.cells)];
  if (drawn.length && modules.length) {
    const message = `pieces drawn in cells (${idsOf(drawn)}) cannot join pieces made of boxes (${idsOf(modules)})`;
    return [invalid('mixed-pieces', message, { ...placeOf(layout), help: 'narrow `use` to one kind of piece' })];
  }
  if (modules.length) {
    const keys = [...(grid[0] * grid[1] > 1 ? ['grid'] : []), ...(overlap ? ['overlap'] : [])];
    return keys.map((key) =>
      invalid('needs-cells', `\`${key}\` counts cells, and ${idsOf(modules)} are made of boxes`, {
        ...placeOf(layout, key),
        help: `remove \`${key}\``,
      }),
    );
  }
  return drawn.flatMap((piece) => {
    const { size, cells, doors } = piece.shape;
    if (overlap && doors.length && !cells!.some((row) => row.includes(GLYPHS.solid))) {
      const help = 'draw its walls as solid cells, or remove `overlap`';
      return invalid('no-wall-to-share', `\`overlap\` shares cells of wall, and \`${piece.id}\` has none`, {
        ...placeOf(layout, 'overlap'),
        help,
      });
    }
    if (variantsOf(piece).some((variant) => fitsGrid(variant, grid, overlap))) return [];
    const message = `\`${piece.id}\` is ${size[0]}×${size[1]} cells, which is no whole number of ${grid[0]}×${grid[1]} base squares`;
    const help = `make each side a multiple of \`grid\`${overlap ? ` plus the ${overlap} of \`overlap\`` : ''}, or change \`grid\``;
    return invalid('off-grid', message, {
      ...placeOf(layout, 'grid'),
      notes: [{ ...placeOf(piece), message: `\`${piece.id}\` is defined here` }],
      help,
    });
  });
}

function checkLimits(plan: AssemblyPlan, kit: Kit, demands: Demand[]): Diagnostic | undefined {
  const { pieces, layout } = plan;
  // A piece that is only ever a part gets its `min` when the parts are rolled.
  const required = pieces.filter(
    (piece) => piece.min > 0 && (kit.pieces.includes(piece) || !nestedPiecesOf(plan).has(piece)),
  );
  for (const group of required.length ? [...required.map((piece) => [piece]), required] : []) {
    const [first, min] = [group[0], sum(group.map((piece) => piece.min))];
    if (first.min > (first.max ?? Infinity))
      return invalid('min-over-max', `\`${first.id}\` has a \`min\` above its \`max\``, {
        ...placeOf(first, 'min'),
        help: 'lower `min` or raise `max`',
      });
    const hosts = demands.filter(({ pool }) => group.some((piece) => pool.pieces.includes(piece)));
    const room = sum(hosts.map(({ most }) => most));
    if (min <= room) continue;
    const where = hosts.length ? `there is room for ${grouped(room)} in ${namesOf(hosts)}` : 'no rule can place it';
    const help = 'lower `min`, or let more pieces of the layout `use` it';
    return impossible('min-not-met', `\`min\` asks for ${grouped(min)} of ${idsOf(group)}, and ${where}`, {
      ...placeOf(first.$at ? first : layout, 'min'),
      help,
    });
  }
  for (const pool of new Set(demands.map((demand) => demand.pool))) {
    const supply = supplyOf(pool);
    const takers = supply < Infinity ? demands.filter((demand) => demand.least && isWithin(demand.pool, pool)) : [];
    const taken = sum(takers.map(({ least }) => least));
    if (taken <= supply) continue;
    const message = `${counted(taken, 'piece')} must go in ${namesOf(takers)}, and \`max\` allows ${grouped(supply)} of ${idsOf(pool.pieces)}`;
    return impossible('too-few-pieces', message, {
      ...placeOf(takers[0].culprit.rules),
      help: 'raise a `max`, add pieces, or ask for fewer',
    });
  }
}

function checkBounds({ layout }: AssemblyPlan, kit: Kit, demands: Demand[]): Diagnostic | undefined {
  const { bounds } = layout;
  if (!bounds) return undefined;
  const details = { ...placeOf(layout, 'bounds'), help: 'widen `bounds`, or ask for fewer or smaller pieces' };
  const fits = ({ free, extent }: Mould) =>
    (free ||
      (extent.right - extent.left <= bounds[0] + TOLERANCE && extent.bottom - extent.top <= bounds[1] + TOLERANCE)) &&
    (kit.onCells || extent.roof - extent.floor <= (bounds[2] ?? Infinity) + TOLERANCE);
  const needed = demands.filter(({ least }) => least);
  const tooLarge = needed.find(({ pool }) => !pool.moulds.some(fits));
  if (tooLarge) {
    const message = `${tooLarge.culprit.name} takes only ${idsOf(tooLarge.pool.pieces, 'or')}, too large for bounds of ${bounds.join('×')}`;
    return impossible('out-of-bounds', message, details);
  }
  const smallest = ({ moulds }: Pool) => moulds.reduce((least, { area }) => Math.min(least, area), Infinity);
  const area = kit.onCells ? sum(needed.map(({ pool, least }) => least * smallest(pool))) : 0;
  if (area <= bounds[0] * bounds[1]) return undefined;
  const message = `${namesOf(needed)} cannot cover fewer than ${counted(area, 'cell')}, and the bounds hold ${grouped(bounds[0] * bounds[1])}`;
  return impossible('out-of-bounds', message, details);
}

export function checkSize({ layout }: AssemblyPlan, most: number): Diagnostic[] {
  if (most <= LIMITS.levelPieces) return [];
  const message = `the layout may take ${counted(most, 'piece')}, and a level may hold ${grouped(LIMITS.levelPieces)}`;
  return [invalid('too-large', message, { ...placeOf(layout), help: 'ask for fewer pieces' })];
}

/** Whether so many pieces can be had, and can fit. */
export const checkDemands = (plan: AssemblyPlan, kit: Kit, demands: Demand[]) =>
  checkLimits(plan, kit, demands) ?? checkBounds(plan, kit, demands);

export const capDemand = ({ layout }: AssemblyPlan, pool: Pool): Demand[] =>
  pool.pieces.length ? [{ pool, least: 0, most: Infinity, culprit: { name: 'the caps', rules: layout } }] : [];

/** Whether a complete search tries every way of placing the pieces of a kit. */
export function isSearchable({ layout }: AssemblyPlan, { free, moulds }: Kit): boolean {
  // It gives a free piece only quarter turns where no door sets its angle: first in the level, or at a floor door.
  const triesEveryTurn =
    !free ||
    (!layout.bounds &&
      !layout.pins &&
      moulds.every((mould) => mould.free && mould.ports.every((port) => port.upright)));
  // Of fixed doors that overlap, it caps only the first.
  return (
    triesEveryTurn &&
    (layout.unused === 'wall' || moulds.every((mould) => loneDoorsOf(mould).size === mould.fixed.length))
  );
}
