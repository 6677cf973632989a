// Where a piece's art shows wall, and which of its openings are gaps in one.
import { SIDES } from '../../core/geometry.ts';
import { memo } from '../../core/memo.ts';
import { outerSides } from '../../model/doorways.ts';
import { doorCells, glyphIn, GLYPHS, type Shape } from '../../model/shape.ts';

/** The rows as the art shows them, before any opening was shut. */
export const paintedRows = memo(({ cells = [], drawn = cells, art, size }: Shape): string[] => {
  const sealed = new Set(art?.sealed);
  return sealed.size
    ? drawn.map((row, y) =>
        row.replace(/#/g, (glyph, x: number) => (sealed.has(y * size[0] + x) ? GLYPHS.open : glyph)),
      )
    : drawn;
});

/**
 * Whether an open cell of the outline is in a gap of the wall on one side: its run has wall at both ends. The tops of
 * two side walls with sky between them are no such wall, so the run must also be short, be a door, or have an end that
 * overhangs the floor.
 */
function isInGap(rows: string[], x: number, y: number, side: number, isDoor: boolean): boolean {
  const [outX, outY] = SIDES[side];
  const at = (along: number, out = 0) => glyphIn(rows, x + along * outY + out * outX, y + along * outX + out * outY);
  const isOpen = (glyph: string) => glyph !== GLYPHS.solid && glyph !== GLYPHS.outside;
  const endsOf = (holds: (glyph: string) => boolean) =>
    [-1, 1].map((way) => {
      let along = way;
      while (holds(at(along)) && at(along, 1) === GLYPHS.outside) along += way;
      return along;
    });
  const [run, edge] = [endsOf(isOpen), endsOf((glyph) => glyph !== GLYPHS.outside)];
  const lengthOf = ([before, after]: number[]) => after - before - 1;
  if (run.some((end) => at(end) !== GLYPHS.solid)) return false;
  return isDoor || 2 * lengthOf(run) <= lengthOf(edge) || run.some((end) => isOpen(at(end, -1)));
}

/** The cells, as y × width + x, of edges that were drawn with no wall. Shut, they keep their art. */
export const bareEdgesOf = memo((shape: Shape): Set<number> => {
  const [rows, [width]] = [paintedRows(shape), shape.size];
  const indexOf = ([x, y]: number[]) => y * width + x;
  const inDoors = new Set(
    shape.doors
      .filter(({ optional }) => !optional)
      .flatMap(doorCells)
      .map(indexOf),
  );
  const bare = new Set<number>();
  rows.forEach((row, y) => {
    for (const { index: x } of row.matchAll(/[^ #]/g)) {
      const sides = outerSides({ cells: rows }, x, y);
      if (sides.length && !sides.some((side) => isInGap(rows, x, y, side, inDoors.has(y * width + x))))
        bare.add(y * width + x);
    }
  });
  // The inner cells of a deep door go with its outer ones.
  for (const cells of shape.doors.map((door) => doorCells(door).map(indexOf)))
    if (cells.length && bare.has(cells[0])) for (const cell of cells) bare.add(cell);
  return bare;
});
