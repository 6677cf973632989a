import { hasGround } from '../../compose/splat.ts';
import { refuseInput } from '../../core/diagnostics.ts';
import type { Coordinates } from '../../core/geometry.ts';
import { hashOf } from '../../core/hash.ts';
import { clamp } from '../../core/maths.ts';
import { entryOf, own } from '../../core/memo.ts';
import { grouped } from '../../core/words.ts';
import { startsOf } from '../../features/resources/rules.ts';
import { isPaint } from '../../model/art.ts';
import { scatterPoses } from '../../model/level.ts';
import { pieceOf } from '../../model/plan.ts';
import { blit } from '../art/blit.ts';
import { Images } from '../art/images.ts';
import { type Rgba, rgbaOf } from '../color.ts';
import { paintArt } from '../png/art.ts';
import type { Raster, Writing } from '../writer.ts';
import { paintGround, worldGroundOf } from './ground.ts';
import { type Sun, sunOf } from './relief.ts';
import { ball, Sprites, drawSprite } from './sprites.ts';

/** The longer side of a picture, unless that would give a cell fewer than three pixels or more than sixteen. */
const USUAL_SIDE = 1920;
const MOST_PIXELS = 48_000_000;
const WHITE: Rgba = [255, 255, 255, 255];

/** Something that stands in the world. `across` is the size in cells of the ball that it is without art. */
interface Figure {
  name: string;
  at: Coordinates;
  turn?: number;
  scale?: number;
  color: string;
  across: number;
  /** It keeps its own colours under any light, and casts no shadow. */
  bright?: boolean;
}

const colorOf = (name: string, first: string) => `#${first}${hashOf(name).slice(0, 6 - first.length)}`;

/** From the ground up. A cell of a deposit is the tile of the class `RESOURCE-TIER`. */
export function worldFiguresOf({ plan, level }: Writing, withActors: boolean): Figure[][] {
  const ore = (level.deposits ?? []).flatMap(({ resource, cells, tiers }) => {
    const { color = colorOf(resource, 'e'), tiers: most = 1 } = own(plan.resources, resource) ?? {};
    const across = (i: number) => 0.5 + (0.7 * tiers[i]) / most;
    return cells
      .map(([x, y], i) => ({
        name: `${resource}-${tiers[i]}`,
        at: [x + 0.5, y + 0.5],
        color,
        across: across(i),
        bright: true,
      }))
      .reverse();
  });
  const props = (level.scatter ?? []).flatMap(({ actor: name, points }) => {
    const color = colorOf(name, '4060');
    return scatterPoses(points).map((pose) => ({ ...pose, name, color, across: 1 }));
  });
  const actors = level.actors.map((each) => ({
    ...each,
    name: each.actor,
    color: colorOf(each.actor, 'c02'),
    across: 1.2,
  }));
  const starts = startsOf(level).map((at) => ({ name: 'start', at, color: '#40d0ff', across: 2, bright: true }));
  return [ore, props.sort((a, b) => a.at[1] - b.at[1]), ...(withActors ? [actors, starts] : [starts.slice(1)])];
}

function paintFigures(picture: Raster, figures: Figure[], sprites: Sprites, scale: number, sun: Sun): void {
  const balls = new Map<string, Raster>();
  const lit = [...sun.lit.map((share) => share * 255), 255] as Rgba;
  const shown = figures.map(({ name, at, turn = 0, scale: size = 1, color, across, bright }) => {
    const art = sprites.of(name, size);
    const pixels = Math.min(256, Math.round(across * size * scale));
    const raster = art?.raster ?? entryOf(balls, color + pixels, () => ball(rgbaOf(color), pixels));
    return { raster, x: at[0] * scale, y: at[1] * scale, turn: art && !art.upright ? turn : 0, bright };
  });
  const reach = Math.min(1.6, 1 / sun.rise + 0.3) * scale;
  for (const { raster, x, y, turn, bright } of shown)
    if (!bright)
      drawSprite(picture, raster, [x - sun.toward[0] * reach, y - sun.toward[1] * reach], turn, [0, 0, 16, 90]);
  for (const { raster, x, y, turn, bright } of shown) drawSprite(picture, raster, [x, y], turn, bright ? WHITE : lit);
}

/** Pixels a cell. */
function scaleFor({ level }: Writing, art: Raster | undefined, side: number): number {
  const [width, height] = level.size.map(Math.ceil);
  const most = Math.floor(Math.sqrt(MOST_PIXELS / (width * height)));
  if (most < 1) {
    const message = `the level spans ${width}×${height} cells, and a picture of its ground may have ${grouped(MOST_PIXELS)} pixels`;
    refuseInput('too-large', message, 'write `splat` or `svg`');
  }
  return Math.min(
    most,
    side / Math.max(width, height),
    art ? Math.ceil(art.width / width) : clamp(Math.floor(USUAL_SIDE / Math.max(width, height)), 3, 16),
  );
}

const shapesIn = ({ plan, level }: Writing) => [...new Set(level.pieces.map((each) => pieceOf(plan, each).shape))];
const isFlatGrid = (writing: Writing) => shapesIn(writing).every(({ art, cells }) => cells && !art?.isometric);

/** Whether a level has ground materials or prefab props. */
export const showsGround = (writing: Writing) =>
  (hasGround(writing.plan, writing.level) || writing.level.prefabs !== undefined) && isFlatGrid(writing);

/** Whether its pieces are drawn with tiles, and not with masks alone. */
export const showsOwnTiles = (writing: Writing) =>
  shapesIn(writing).some(({ art }) =>
    art?.layers.some(
      (layer) =>
        !layer.hidden &&
        (layer.kind === 'tiles' ? layer.tiles.length : layer.kind === 'objects' && layer.objects.some(isPaint)),
    ),
  );

/**
 * A level with ground materials, prefab props or deposits: its ground, the pieces' own art over that, and what stands on
 * it. Its ground is painted at most `side` pixels along the longer side.
 */
export async function paintWorld(writing: Writing, side = Infinity): Promise<Raster | undefined> {
  const { level } = writing;
  const isGround = showsGround(writing);
  if (!isGround && !(level.deposits && isFlatGrid(writing))) return undefined;
  const art = showsOwnTiles(writing) ? await paintArt(writing) : undefined;
  if (!isGround && !art) return undefined;

  const sun = sunOf(level);
  const scale = isGround ? scaleFor(writing, art, side) : art!.width / level.size[0];
  const picture = isGround ? await paintGround(writing, worldGroundOf(writing, sun), scale) : art!;
  if (art && isGround)
    blit(picture, {
      source: art,
      crop: [0, 0, art.width, art.height],
      flips: 0,
      at: [0, 0],
      size: [picture.width, picture.height],
      rotation: 0,
      tint: WHITE,
    });
  const sprites = new Sprites(writing, await Images.read(writing), scale);
  for (const figures of worldFiguresOf(writing, !art)) paintFigures(picture, figures, sprites, scale, sun);
  return picture;
}
