import type { Place } from '../../core/diagnostics.ts';
import { boundsAround, type Point, type Polygon } from '../../core/geometry.ts';
import { checkSides, refuse } from '../../formats/refuse.ts';
import { type CellKind, GLYPHS, type MaybeCell } from '../../model/shape.ts';

/** The rows cut to the cells within the piece, and where their corner was. */
export function cropRows(id: string, rows: string[], place: Place): { rows: string[]; corner: Point } {
  const starts = rows.flatMap((row, y) => (row.trim() ? [[row.search(/\S/), y]] : []));
  const filled = [...starts, ...starts.map(([, y]) => [rows[y].trimEnd().length, y + 1])];
  if (!filled.length) refuse('empty-piece', `\`${id}\` has no cells`, place, 'draw at least one');
  const { min, max } = boundsAround(filled);
  const cropped = rows.slice(min[1], max[1]).map((row) => row.padEnd(max[0]).slice(min[0], max[0]));
  return { rows: cropped, corner: [min[0], min[1]] };
}

/** Open cells wherever a cell's centre is inside the polygon, from the polygon's own corner. */
export function rowsInside(id: string, outline: Polygon, place: Place): { rows: string[]; corner: Point } {
  const { min, max } = boundsAround(outline);
  const [width, height] = [max[0] - min[0], max[1] - min[1]];
  checkSides(id, [width, height], place);
  const drawn = Array.from({ length: height }, (_, row) => {
    const y = min[1] + row + 0.5;
    const crossings = outline.flatMap(([ax, ay], i) => {
      const [bx, by] = outline[(i + 1) % outline.length];
      return ay > y !== by > y ? [Math.ceil(ax + ((y - ay) / (by - ay)) * (bx - ax) - min[0] - 0.5)] : [];
    });
    return crossings
      .sort((a, b) => a - b)
      .reduce((text, x, i) => text.padEnd(x, i % 2 ? GLYPHS.open : GLYPHS.outside), '');
  });
  const { rows, corner } = cropRows(id, drawn, place);
  return { rows, corner: [corner[0] + min[0], corner[1] + min[1]] };
}

/** A cell that may be of some kind. If it is drawn as that kind, it is open when it is not. */
export function maybeCell(rows: string[], x: number, y: number, rule: { cell: CellKind; chance: number }): MaybeCell[] {
  const [drawn, wanted] = [rows[y][x], GLYPHS[rule.cell]];
  const [glyph, chance] = drawn === wanted ? [GLYPHS.open, 1 - rule.chance] : [wanted, rule.chance];
  return drawn === GLYPHS.outside || glyph === drawn || !chance ? [] : [{ x, y, glyph, chance }];
}
