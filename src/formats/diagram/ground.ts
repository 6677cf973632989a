// The ground under a diagram, as an image.
import { composeCollision } from '../../compose/collision.ts';
import { groundCells, groundLayersOf } from '../../compose/splat.ts';
import type { Level } from '../../model/level.ts';
import { pieceOf } from '../../model/plan.ts';
import { GLYPHS } from '../../model/shape.ts';
import { rgbaOf } from '../color.ts';
import { paintRelief } from '../png/relief.ts';
import type { Raster } from '../writer.ts';
import type { Mark, Sketch } from './marks.ts';
import { INK } from './style.ts';

/** Every cell is composed for a picture of materials, which would take too long in a larger level. */
const MOST_CELLS = 1_000_000;

function under({ size }: Level, image: Raster): Mark[] {
  return [{ image, bounds: { min: [0, 0, 0], max: size }, color: INK.page }];
}

/** The land, at half the diagram's own grain, which keeps the file small. */
export const reliefMarks = ({ plan, level, scale }: Sketch) =>
  scale && level.terrain ? under(level, paintRelief(plan, level, scale / 2)) : [];

/** Each cell in the colour of its biome's material, and darker if it is solid. Undefined if the level has none. */
export function materialMarks({ plan, level, scale = 1 }: Sketch): Mark[] | undefined {
  if (!level.biome?.ground || level.terrain || level.size[0] * level.size[1] > MOST_CELLS) return undefined;
  if (level.pieces.some((placement) => !pieceOf(plan, placement).shape.cells)) return undefined;
  const layers = groundLayersOf(plan, level);
  const [materials, colors] = [groundCells(plan, level, layers), layers.map(({ color }) => rgbaOf(color))];
  const { cells, width: columns } = composeCollision(plan.bundle, level, { thinWalls: false });
  const [width, height] = level.size.map((side) => Math.max(1, Math.floor(side * scale)));
  const data = new Uint8Array(width * height * 4);
  for (let pixel = 0; pixel < width * height; pixel++) {
    const cell = Math.floor(Math.floor(pixel / width) / scale) * columns + Math.floor((pixel % width) / scale);
    const [glyph, [red, green, blue]] = [String.fromCharCode(cells[cell]), colors[materials[cell]]];
    const light = glyph === GLYPHS.solid ? 0.5 : 1;
    if (glyph !== GLYPHS.outside) data.set([red * light, green * light, blue * light, 255], 4 * pixel);
  }
  return under(level, { width, height, data });
}
