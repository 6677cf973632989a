import type { Bundle } from '../../model/bundle.ts';
import type { Files } from '../../model/files.ts';
import type { Level } from '../../model/level.ts';
import { pieceOf, planFor } from '../../model/plan.ts';
import type { Raster } from '../writer.ts';

/** It spans the level's `size` exactly; or, if isometric, the diamond that this makes. */
export interface Picture extends Raster {
  isometric: boolean;
}

export interface PictureOptions {
  /** Where the bundle's art is. */
  files: Files;
  /** Pixels along the longer side of a terrain (1024), and the most for painted ground. Art has a size of its own. */
  side?: number;
  /** Art that would take more pixels than this is not painted. */
  mostPixels?: number;
}

/** A level's art or land as pixels, with no labels, to draw in a page. Undefined if it has neither. */
export async function pictureOf(
  bundle: Bundle,
  level: Level,
  { files, side, mostPixels = Infinity }: PictureOptions,
): Promise<Picture | undefined> {
  const plan = planFor(bundle, level);
  const [width, height] = level.size;
  if (level.terrain) {
    const { paintRelief } = await import('./relief.ts');
    return { ...paintRelief(plan, level, (side ?? 1024) / Math.max(width, height)), isometric: false };
  }
  const arts = [...level.pieces.map((each) => pieceOf(plan, each)), ...plan.pieces].flatMap(
    ({ shape }) => shape.art ?? [],
  );
  const art = arts.find(({ layers }) =>
    layers.some((layer) => !layer.hidden && layer.kind === 'tiles' && layer.tiles.length),
  );
  if (art && width * art.cell[0] * height * art.cell[1] > mostPixels) return undefined;
  const [{ paintWorld }, { paintArt }] = await Promise.all([import('../world/paint.ts'), import('./art.ts')]);
  const writing = { plan, level, files, name: bundle.name, warn() {} };
  const raster = (await paintWorld(writing, side)) ?? (await paintArt(writing));
  return raster && { ...raster, isometric: art?.isometric === true };
}
