// The marks of the pieces themselves.
import { boundsOfShape } from '../../compose/queries.ts';
import { lerp } from '../../core/maths.ts';
import { memo } from '../../core/memo.ts';
import type { Placement, Role } from '../../model/level.ts';
import { pieceOf } from '../../model/plan.ts';
import { regionOf } from '../../model/region.ts';
import { doorCells, GLYPHS, type Shape } from '../../model/shape.ts';
import { isRoom } from '../../space/site-solids.ts';
import { variantOf } from '../../space/variants.ts';
import { rgbaOf } from '../color.ts';
import type { Mark, Paint, Sketch } from './marks.ts';
import { drawingOrder, endsOf, groupOf, linePath, pathsOf, rectanglePath } from './outlines.ts';
import { CELL_COLORS, INK } from './style.ts';

/** How much of its colour a piece keeps, if it is off the main way. */
const BRIGHTNESS: Partial<Record<Role, number>> = { branch: 0.62, loop: 0.8, cap: 0.45, corridor: 0.7, fill: 0.5 };

function floorColor(sketch: Sketch, placement: Placement): string {
  const { plan, level, palette } = sketch;
  const holder = level.pieces[placement.parent ?? -1];
  if (holder) return floorColor(sketch, holder);
  const [page, own] = [INK.page, palette.area(groupOf(plan, placement), level).color].map(rgbaOf);
  return `rgb(${[0, 1, 2].map((i) => Math.round(lerp(page[i], own[i], BRIGHTNESS[placement.role] ?? 1)))})`;
}

export const figureOf = memo((shape: Shape): Paint[] => {
  const { floor, outline, fills } = pathsOf(shape);
  const ground = { path: floor, fill: 'currentColor' };
  const edge = { path: outline, cells: 0.4, pixels: 2.5, isDetail: true };
  // The floor covers the lines between a piece's boxes.
  if (!shape.cells) return [{ ...edge, stroke: INK.wall }, ground];
  return [
    ground,
    ...fills.map(({ glyph, path }) => ({ path, fill: CELL_COLORS[glyph] ?? INK.wall, isDetail: true })),
    { ...edge, stroke: INK.page, opacity: shape.thin && !shape.rock?.length ? 1 : 0.45 },
  ];
});

/** On land only what is built is drawn, so that the land shows through. */
const solidsIn = (opacity: number) =>
  memo((shape: Shape): Paint[] => {
    const { floor, fills } = pathsOf(shape);
    const solids = shape.cells ? fills.filter(({ glyph }) => glyph === GLYPHS.solid) : [{ path: floor }];
    return solids.map(({ path }) => ({ path, fill: INK.wall, opacity }));
  });
const ON_LAND = { room: solidsIn(0.15), decoration: solidsIn(0.5), solid: solidsIn(1) };

export function pieceMark(sketch: Sketch, pose: Placement): Mark {
  const piece = pieceOf(sketch.plan, pose);
  const { shape, cover } = piece;
  const onLand = ON_LAND[isRoom(piece, pose) ? 'room' : cover?.kind === 'decoration' ? 'decoration' : 'solid'];
  return {
    figure: sketch.level.terrain && !shape.room?.open ? onLand(shape) : figureOf(shape),
    pose,
    bounds: boundsOfShape(shape, pose),
    color: shape.boxes && pose.role === 'part' && !shape.room ? INK.wall : floorColor(sketch, pose),
  };
}

export const pieceMarks = (sketch: Sketch) =>
  drawingOrder(sketch.level).map((index): Mark => {
    const placement = sketch.level.pieces[index];
    const title = `${index}: ${placement.piece ?? 'own shape'} (${[placement.area, placement.role].filter(Boolean).join(', ')})`;
    return { ...pieceMark(sketch, placement), title, thing: { kind: 'piece', index } };
  });

/** Walls the unused doors, and then opens the others. */
export function doorwayMarks(sketch: Sketch): Mark[] {
  const { plan, level } = sketch;
  const doors = level.doors.toSorted((a, b) => Number(a.link !== undefined) - Number(b.link !== undefined));
  return doors.map((door) => {
    const placement = level.pieces[door.piece];
    const { shape } = pieceOf(plan, placement);
    const color = door.link === undefined ? INK.wall : floorColor(sketch, placement);
    const squares = shape.cells && !shape.thin && doorCells(door).map(([x, y]) => rectanglePath({ x, y }));
    const paint = squares ? { path: squares.join(''), fill: color } : { path: linePath(endsOf(door)), stroke: color };
    return { figure: [{ ...paint, pixels: 3.5 }], bounds: boundsOfShape(shape, placement), color, isDetail: true };
  });
}

/** In pixels: the least side of a piece that has room for its number, and the size of a letter with its spacing. */
const [SMALLEST_NUMBERED, LETTER, LINE] = [30, 6.4, 16];

/** Each piece's place in the order of placement, and a room's name, where there is space for them. */
export function numberMarks({ plan, level, scale }: Sketch): Mark[] {
  if (!scale || regionOf(plan).joins === 'edges') return [];
  return level.pieces.flatMap((placement, index) => {
    const { role, area, turn, mirror } = placement;
    const { shape } = pieceOf(plan, placement);
    const { min, max } = boundsOfShape(shape, placement);
    const [width, height] = [0, 1].map((axis) => (max[axis] - min[axis]) * scale);
    if (role === 'part' || Math.min(width, height) < SMALLEST_NUMBERED) return [];
    const label = role === 'room' && width > `${index} ${area}`.length * LETTER ? `${index} ${area}` : `${index}`;
    // The corner of its bounds may lie outside a piece that is no rectangle.
    const inset = shape.cells && turn % 90 === 0 ? variantOf(shape, turn, mirror).cells![0].search(/\S/) : 0;
    const [x, y] = shape.boxes ? [width / 2, (height - LINE) / 2] : [((label.length + 1) * LETTER) / 2, LINE / 2];
    return { at: [min[0] + inset + x / scale, min[1] + y / scale, min[2]], label, color: INK.text };
  });
}
