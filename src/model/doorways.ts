// Which cells of a piece are open, once it is known which doors are in use. Generation and every output ask here.
import { type Point, SIDES } from '../core/geometry.ts';
import { SIDE_INDEXES, sideFacing } from '../core/sides.ts';
import { type Door, doorCells, glyphIn, GLYPHS, type Shape } from './shape.ts';

/** A shape, or a variant of one. */
export type Walled = Pick<Shape, 'cells' | 'drawn' | 'thin' | 'air' | 'own' | 'doors'>;
export type Opening = Pick<Door, 'at' | 'facing' | 'width' | 'depth'>;

const isOuterSide = ({ cells, air }: Pick<Shape, 'cells' | 'air'>, x: number, y: number, side: number) =>
  glyphIn(cells!, x + SIDES[side][0], y + SIDES[side][1]) === GLYPHS.outside && !air?.includes(side);

/** The sides on which a cell ends at nothing, but for those that are open air. */
export const outerSides = (piece: Pick<Shape, 'cells' | 'air'>, x: number, y: number) =>
  SIDE_INDEXES.filter((side) => isOuterSide(piece, x, y, side));

/** The cells that turn to wall unless their door is in use. Those of optional doors are wall already. */
export const fixedDoorCells = ({ doors, thin }: Walled): Point[] =>
  thin ? [] : doors.filter((door) => !door.optional).flatMap(doorCells);

/**
 * The cells that some doors in use open, each with what it then is. A cell stays shut if it would also lead out by
 * another side, as at a corner, or at the far end of a very short corridor.
 */
export function openedCells(piece: Walled, open: Opening[], climbs = true): [x: number, y: number, glyph: string][] {
  const { cells, drawn = cells, thin } = piece;
  const leadsOut = (x: number, y: number, side: number) =>
    open.some(
      (door) => sideFacing(door.facing) === side && doorCells(door).some((cell) => cell[0] === x && cell[1] === y),
    );
  const opened: [number, number, string][] = [];
  for (const door of open) {
    const ladders: number[] = [];
    const facing = sideFacing(door.facing);
    for (const [x, y] of doorCells(door).reverse()) {
      const own = glyphIn(cells!, x, y);
      if (own === GLYPHS.outside) continue;
      if (thin) {
        opened.push([x, y, own]);
        continue;
      }
      const leaks = (side: number) => side !== facing && isOuterSide(piece, x, y, side) && !leadsOut(x, y, side);
      if (!piece.own && SIDE_INDEXES.some(leaks)) continue;
      const glyph = own === GLYPHS.solid ? drawn![y][x] : own;
      // A map cannot draw both a door and a ladder in one cell, so a ladder that ends at a hatch goes on through it.
      const before = glyphIn(cells!, x, y - door.facing[1]);
      if (climbs && door.facing[1] && (before === GLYPHS.ladder || glyph === GLYPHS.ladder)) ladders.push(x);
      const isBare = glyph === GLYPHS.solid || glyph === GLYPHS.open;
      opened.push([x, y, !isBare ? glyph : ladders.includes(x) ? GLYPHS.ladder : GLYPHS.open]);
    }
  }
  return opened;
}

/** The rows of a piece with these doors open, and all others walled. */
export function withDoors(piece: Walled, open: Opening[]): string[] {
  if (piece.thin) return piece.cells!;
  const rows = piece.cells!.slice();
  const paint = (x: number, y: number, glyph: string) => {
    if (glyphIn(rows, x, y) !== GLYPHS.outside) rows[y] = rows[y].slice(0, x) + glyph + rows[y].slice(x + 1);
  };
  for (const [x, y] of fixedDoorCells(piece)) paint(x, y, GLYPHS.solid);
  for (const [x, y, glyph] of openedCells(piece, open)) paint(x, y, glyph);
  return rows;
}
