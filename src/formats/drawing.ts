// What Tiled, LDtk and SVG files are read into, and what their readers share.
import type { Place } from '../core/diagnostics.ts';
import type { Point } from '../core/geometry.ts';
import { hashOf } from '../core/hash.ts';
import type {
  ArtLayer,
  Described,
  Image,
  LayerBase,
  NumberedTileset,
  Projection,
  Rectangle,
  TileLayer,
  Tileset,
} from '../model/art.ts';
import type { Files } from '../model/files.ts';

export interface ImageLayer extends LayerBase {
  kind: 'image';
  image?: Image;
  at: Point;
  /** The part of the image that shows, and the size at which it does, if not all of it at its own size. */
  crop?: Rectangle;
  size?: Point;
  repeat?: [x: boolean, y: boolean];
}

export type DrawingLayer = ArtLayer | ImageLayer;

/** One Tiled map or LDtk level. An IntGrid is a tile layer whose tileset has `values`. */
export interface Drawing extends Projection, Described {
  editor: 'tiled' | 'ldtk';
  file: string;
  name: string;
  /** In cells, from 0, 0. An infinite map has none, and its cells may be negative. */
  size?: Point;
  /** In the order of `firstGid`. */
  tilesets: NumberedTileset[];
  /** From the bottom up; a group comes before the layers in it. */
  layers: DrawingLayer[];
}

/** How a reader gets at the files that a drawing names. */
export interface DrawingFiles {
  /** Throws a `LevelError` at `namedAt` if the file is missing. */
  read(path: string, namedAt: Place): Promise<Uint8Array>;
  files: Files;
}

export const MOST_TILES_IN_A_SET = 1 << 20;
/** Of any place or size in pixels, so that sums and products of them stay finite. */
export const FARTHEST = 2e9;

export const identified = (tileset: Omit<Tileset, 'id'>): Tileset => ({
  id: `${tileset.name}-${hashOf(JSON.stringify(tileset, (key, value) => (key === 'line' && typeof value === 'number' ? undefined : value)))}`,
  ...tileset,
});

/** The first gid that no tileset of the list takes. */
export function nextGid(tilesets: NumberedTileset[]): number {
  const last = tilesets.at(-1);
  return last ? last.firstGid + Math.max(1, last.tileset.count) : 1;
}

/** Leaves out what is undefined, as a bundle's JSON would. */
export const defined = <Value extends object>(value: Value) =>
  Object.fromEntries(Object.entries(value).filter(([, each]) => each !== undefined)) as Value;

/** A layer with only some of its tiles, which are counted from 0. */
export function withTiles(layer: TileLayer, stays: (tile: number) => boolean): TileLayer {
  const kept = (values: number[], each: number) => values.filter((_, i) => stays(Math.floor(i / each)));
  const { tiles, alphas, auto } = layer;
  return defined({
    ...layer,
    tiles: kept(tiles, 3),
    alphas: alphas && kept(alphas, 1),
    auto: auto && { ...auto, causes: kept(auto.causes, 2) },
  });
}

export const unlessEmpty = <Item>(items: Item[] | undefined) => (items?.length ? items : undefined);

/** For a file that does not give an image's size. The decoders are large, so they load only then. */
export async function sizeOfImage(path: string, { files }: DrawingFiles): Promise<Point> {
  const bytes = await files.read(path);
  return (bytes && (await import('./png/decode.ts')).imageSize(bytes)) ?? [0, 0];
}
