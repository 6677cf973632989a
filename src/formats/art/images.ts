import { basename, extname } from 'pathe';
import { warning } from '../../core/diagnostics.ts';
import { hashOf } from '../../core/hash.ts';
import { entryOf } from '../../core/memo.ts';
import { grouped } from '../../core/words.ts';
import type { Image, Tileset } from '../../model/art.ts';
import { LIMITS } from '../../model/limits.ts';
import { imagesOf, sourceOf, type Tile } from '../../model/tilesets.ts';
import { type Rgba, rgbaOf } from '../color.ts';
import { decodeImage, imageSize } from '../png/decode.ts';
import { encodePng } from '../png/encode.ts';
import { refuse } from '../refuse.ts';
import type { OutputFile, Raster, Writing } from '../writer.ts';
import { blit } from './blit.ts';
import type { PlacedTile } from './sprites.ts';

export function blankRaster(width: number, height: number): Raster {
  if (width * height <= LIMITS.picturePixels) return { width, height, data: new Uint8Array(4 * width * height) };
  const message = `an image would be ${width}×${height}, and may have ${grouped(LIMITS.picturePixels)} pixels`;
  const help = 'check the size of the tiles, give the layout `bounds`, or write a format with no picture';
  refuse('too-large', message, {}, help);
}

/** The image of a set of values: a square of each one's colour, or on an isometric map, a diamond. */
export function swatchesOf(tileset: Tileset, isometric?: boolean): Raster {
  const { tileSize, columns, count } = tileset;
  const [width, height] = tileSize;
  const raster = blankRaster(columns * width, Math.ceil(count / columns) * height);
  for (const { id, color = '#000000' } of tileset.tiles) {
    const [[left, top], rgba] = [sourceOf({ tileset, id }).crop, rgbaOf(color)];
    for (let y = 0; y < height; y++) {
      const inset = isometric ? Math.round(Math.abs((y + 0.5) / height - 0.5) * width) : 0;
      for (let x = inset; x < width - inset; x++) raster.data.set(rgba, 4 * ((top + y) * raster.width + left + x));
    }
  }
  return raster;
}

function withoutColor(raster: Raster, color: string | undefined): Raster {
  const [red, green, blue] = color ? rgbaOf(color) : [];
  const { data } = raster;
  for (let at = 0; color && at < data.length; at += 4) {
    if (data[at] === red && data[at + 1] === green && data[at + 2] === blue) data[at + 3] = 0;
  }
  return raster;
}

/** The images of a level's tilesets. One that is missing is an error only once its pixels are needed. */
export class Images {
  /** Copies of the art, to write beside a map. */
  readonly copies = new Map<string, OutputFile>();
  private readonly rasters = new Map<Image | Tileset, Raster>();
  private readonly bytes = new Map<string, Uint8Array | undefined>();
  private readonly writing: Writing;
  private readonly isometric?: boolean;

  private constructor(writing: Writing, isometric?: boolean) {
    this.writing = writing;
    this.isometric = isometric;
  }

  static async read(writing: Writing, isometric?: boolean): Promise<Images> {
    const images = new Images(writing, isometric);
    for (const { path } of writing.plan.bundle.tilesets.flatMap(imagesOf)) {
      if (!images.bytes.has(path)) images.bytes.set(path, await writing.files.read(path));
    }
    return images;
  }

  rasterOf(tile: Tile): Raster {
    const { tileset } = tile;
    const { image } = sourceOf(tile);
    return entryOf(this.rasters, image ?? tileset, () => {
      if (!image) return tileset.values ? swatchesOf(tileset, this.isometric) : blankRaster(0, 0);
      const bytes = this.bytes.get(image.path);
      if (bytes) return withoutColor(decodeImage(bytes, image.path), image.transparent);
      const message = `the picture needs \`${image.path}\`, the image of the tileset \`${tileset.name}\`, and there is no such file`;
      refuse('missing-art', message, { file: image.path }, 'put the image there, or write `svg`');
    });
  }

  /** False for one that is missing, or that is neither PNG nor JPEG. */
  canDecode({ path }: Image): boolean {
    const bytes = this.bytes.get(path);
    return bytes !== undefined && imageSize(bytes) !== undefined;
  }

  /** Draws a tile as it lies in a layer. */
  draw(target: Raster, { tile, gid, at, size, rotation }: PlacedTile, tint: Rgba): void {
    blit(target, { source: this.rasterOf(tile), crop: sourceOf(tile).crop, flips: gid, at, size, rotation, tint });
  }

  /** A copy is named by its content, so that levels of many recipes can share one folder. */
  private add(name: string, content: Uint8Array): string {
    const extension = extname(name).replace(/[^.\w]/g, '');
    const stem = basename(name, extname(name))
      .replace(/[^\p{L}\p{N}_-]+/gu, '_')
      .slice(0, 60);
    const path = `art/${stem}-${hashOf(content).slice(0, 8)}${extension}`;
    this.copies.set(path, { path, content });
    return path;
  }

  /** Each gives the path by which a map names the image. */
  copyRaster = (name: string, raster: Raster) => this.add(`${name}.png`, encodePng(raster));

  copy({ path }: Image): string {
    const bytes = this.bytes.get(path);
    if (bytes) return this.add(path, bytes);
    const named = `art/${basename(path)}`;
    const message = `\`${path}\` is missing, so the map will show none of its tiles`;
    this.writing.warn(
      warning('missing-art', message, { file: path, help: `put it in the output folder as \`${named}\`` }),
    );
    return named;
  }
}
