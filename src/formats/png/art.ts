import { allPiecesOf } from '../../model/plan.ts';
import { blankRaster, Images } from '../art/images.ts';
import { hasArrowTile } from '../art/marks.ts';
import { artSceneOf } from '../art/scene.ts';
import { pixelSizeOf, shownTilesOf } from '../art/sprites.ts';
import type { Painter } from '../writer.ts';
import { paintArrows } from './arrows.ts';

/** The tiles and tile objects of a level, as Tiled draws them. Where there is none, the picture is clear. */
export const paintArt: Painter = async (writing) => {
  const { plan, level } = writing;
  if (!allPiecesOf(plan).some(({ shape }) => shape.art)) return undefined;
  const scene = artSceneOf(writing);
  if (!scene.hasArt) return undefined;
  const picture = blankRaster(...pixelSizeOf(scene));
  const images = await Images.read(writing, scene.isometric);
  for (const [placed, tint] of shownTilesOf(scene)) images.draw(picture, placed, tint);
  if (!hasArrowTile(scene)) paintArrows(picture, level, scene);
  return picture;
};
