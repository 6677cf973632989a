// Sorts the tiles of one layer into grids that hold one tile a cell, keeping the order in which they cover each other.
import type { Point } from '../../core/geometry.ts';
import type { ArtObject, Projection } from '../../model/art.ts';
import type { Dab } from './dabs.ts';
import { looseTile } from './turn.ts';

/** With more offsets than this, as when LDtk scatters tiles, those off the grid become objects. */
const MOST_OFFSETS = 8;
const MOST_GRIDS = 32;

export type Sheet = { alpha: number } & ({ offset: Point; gids: Uint32Array } | { objects: ArtObject[] });

/** `spend` is told of each grid before it is made. */
export function sheetsOf(dabs: Dab[], [width, height]: Point, projection: Projection, spend: () => void): Sheet[] {
  const sheets: Sheet[] = [];
  if (!dabs.length) return sheets;
  const offsets = new Set([...new Set(dabs.map(({ turned }) => turned))].map(({ offset }) => String(offset)));
  /** The last sheet that covers each cell. */
  const tops = new Uint16Array(width * height);
  const covered: number[] = [];

  for (const { x, y, turned } of dabs) {
    const { offset, alpha, gid, rotation } = turned;
    const [column, row] = [Math.floor(x), Math.floor(y)];
    const cell = row * width + column;
    const onGrid =
      !rotation && x - column === 0.5 && y - row === 0.5 && column >= 0 && row >= 0 && column < width && row < height;
    const fits = onGrid && (offsets.size <= MOST_OFFSETS || !(offset[0] || offset[1]));

    covered.length = 0;
    const [left, top] = projection.isometric
      ? [x, y]
      : [x + offset[0] / projection.cell[0], y + offset[1] / projection.cell[1]];
    const isSmall = turned.stroke.size[0] < projection.cell[0];
    const reach = isSmall || !(offset[0] || offset[1]) ? 0 : 0.499;
    const [atX, atY] = isSmall ? [x, y] : [left, top];
    for (let v = Math.max(0, Math.floor(atY - reach)); v <= Math.min(height - 1, atY + reach); v++) {
      for (let u = Math.max(0, Math.floor(atX - reach)); u <= Math.min(width - 1, atX + reach); u++)
        covered.push(v * width + u);
    }
    let lowest = 0;
    for (const each of covered) lowest = Math.max(lowest, tops[each]);

    const asGrid = fits && sheets.length < MOST_GRIDS;
    const takes = (sheet: Sheet) =>
      sheet.alpha === alpha &&
      ('gids' in sheet
        ? fits && !sheet.gids[cell] && sheet.offset[0] === offset[0] && sheet.offset[1] === offset[1]
        : !asGrid);
    let index = lowest;
    while (index < sheets.length && !takes(sheets[index])) index++;
    if (index === sheets.length && asGrid) spend();
    const sheet = (sheets[index] ??= asGrid
      ? { alpha, offset, gids: new Uint32Array(width * height) }
      : { alpha, objects: [] });
    if ('gids' in sheet) sheet.gids[cell] = gid;
    else sheet.objects.push(looseTile(turned, [x, y], projection));
    for (const each of covered) tops[each] = index;
  }
  return sheets;
}
