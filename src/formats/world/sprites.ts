import { isUpright } from '../../compose/tiles/painting.ts';
import { type Point, turnedFrom } from '../../core/geometry.ts';
import { clamp, hypot } from '../../core/maths.ts';
import { entryOf } from '../../core/memo.ts';
import type { Rectangle } from '../../model/art.ts';
import { sourceOf, type Tile } from '../../model/tilesets.ts';
import { blit } from '../art/blit.ts';
import { blankRaster, type Images } from '../art/images.ts';
import type { Rgba } from '../color.ts';
import type { Raster, Writing } from '../writer.ts';

/** Part of an image at another size. Each pixel is the mean of those that it covers. */
export function resized(source: Raster, [left, top, width, height]: Rectangle, size: number[]): Raster {
  const target = blankRaster(Math.max(1, Math.round(size[0])), Math.max(1, Math.round(size[1])));
  const span = (index: number, from: number, to: number) => [
    Math.floor((index * from) / to),
    Math.ceil(((index + 1) * from) / to),
  ];
  for (let row = 0; row < target.height; row++) {
    for (let column = 0; column < target.width; column++) {
      const [[x0, x1], [y0, y1]] = [span(column, width, target.width), span(row, height, target.height)];
      const sums = [0, 0, 0, 0];
      for (let y = top + y0; y < Math.min(top + y1, source.height); y++) {
        for (let x = left + x0; x < Math.min(left + x1, source.width); x++) {
          const pixel = 4 * (y * source.width + x);
          for (let i = 0; i < 4; i++) sums[i] += (i < 3 ? source.data[pixel + i] : 1) * source.data[pixel + 3];
        }
      }
      target.data.set(
        sums.map((total, i) => Math.round(total / (i < 3 ? sums[3] || 1 : (x1 - x0) * (y1 - y0)))),
        4 * (row * target.width + column),
      );
    }
  }
  return target;
}

/** A shaded ball with a dark rim, for what has no art. */
export function ball([red, green, blue]: Rgba, across: number): Raster {
  const side = Math.max(2, Math.round(across));
  const raster = blankRaster(side, side);
  for (let pixel = 0; pixel < side * side; pixel++) {
    const [x, y] = [(pixel % side) + 0.5 - side / 2, Math.floor(pixel / side) + 0.5 - side / 2];
    const inset = side / 2 - hypot(x, y);
    const shade = inset < 1 && side > 4 ? 0.45 : 1 - (x + y) / side / 2;
    raster.data.set(
      [...[red, green, blue].map((value) => clamp(value * shade, 0, 255)), 255 * clamp(inset + 0.5, 0, 1)],
      4 * pixel,
    );
  }
  return raster;
}

/** Draws an image with its middle at a pixel. */
export function drawSprite(picture: Raster, source: Raster, middle: number[], rotation: number, tint: Rgba): void {
  const size: Point = [source.width, source.height];
  const at = turnedFrom(middle, rotation, [-size[0] / 2, -size[1] / 2]);
  blit(picture, { source, crop: [0, 0, ...size], flips: 0, at, size, rotation, tint });
}

/** The art of things by name: the first tile of that class in the bundle's tilesets. */
export class Sprites {
  private readonly tiles = new Map<string, Tile>();
  private readonly sized = new Map<string, Raster>();
  private readonly images: Images;
  /** Pixels of the picture to one of the art. */
  private readonly zoom: number;

  constructor({ plan }: Writing, images: Images, scale: number) {
    this.images = images;
    this.zoom = scale / (plan.pieces.find(({ shape }) => shape.art)?.shape.art!.cell[0] ?? scale);
    for (const tileset of plan.bundle.tilesets.filter(({ values }) => !values)) {
      for (const details of tileset.tiles)
        if (details.class && !this.tiles.has(details.class))
          this.tiles.set(details.class, { tileset, id: details.id, details });
    }
  }

  of(name: string, scale = 1): { raster: Raster; upright: boolean } | undefined {
    const tile = this.tiles.get(name);
    if (!tile) return undefined;
    const { crop } = sourceOf(tile);
    const size = crop.slice(2).map((side) => Math.min(1024, Math.round(side * this.zoom * scale)));
    const raster = entryOf(this.sized, `${size} ${name}`, () => resized(this.images.rasterOf(tile), crop, size));
    return { raster, upright: Boolean(isUpright(tile)) };
  }
}
