import type { Point } from '../core/geometry.ts';
import { memo } from '../core/memo.ts';
import {
  entryFor,
  GID_BITS,
  type Image,
  type NumberedTileset,
  type Property,
  type Rectangle,
  type TileDetails,
  type Tileset,
} from './art.ts';

export interface Tile {
  tileset: Tileset;
  id: number;
  details?: TileDetails;
}

const detailsOf = memo((tileset: Tileset) => new Map(tileset.tiles.map((tile) => [tile.id, tile])));

/** The tile that a gid stands for. The gid must belong to one of the tilesets. */
export function tileOf(tilesets: NumberedTileset[], gid: number): Tile {
  const { firstGid, tileset } = entryFor(tilesets, gid)!;
  const id = (gid & GID_BITS) - firstGid;
  return { tileset, id, details: detailsOf(tileset).get(id) };
}

/** Where a tile's pixels are. A tile of a set of values has no image. */
export function sourceOf({ tileset, id, details }: Tile): { image?: Image; crop: Rectangle } {
  if (details?.image) return { image: details.image, crop: details.crop ?? [0, 0, ...details.image.size] };
  const { image, margin, spacing, tileSize } = tileset;
  const columns = tileset.columns || 1;
  const [column, row] = [id % columns, Math.floor(id / columns)];
  return {
    image,
    crop: [margin + column * (tileSize[0] + spacing), margin + row * (tileSize[1] + spacing), ...tileSize],
  };
}

/** The pixels that a tile takes in a tile layer, before any diagonal flip. */
export function drawnSize(tile: Tile, cell: Point): Point {
  const [, , width, height] = sourceOf(tile).crop;
  return tile.tileset.fit ? cell : [width, height];
}

/** The cell that a tile at x, y of a layer counts for: that of its middle, or for a large tile, of its bottom left. */
export const cellOfTile = (x: number, y: number, [width, height]: Point, cell: Point): Point => [
  Math.floor(x + Math.min(1, width / cell[0]) / 2),
  Math.floor(y + 1 - Math.min(1, height / cell[1]) / 2),
];

/** Which point of a tile object's box, in shares of its size, Tiled counts as its place. */
export function anchorOf({ objectAlignment = 'unspecified' }: Tileset, isometric?: boolean): Point {
  if (objectAlignment === 'unspecified') return [isometric ? 0.5 : 0, 1];
  const share = (low: string, high: string) =>
    objectAlignment.includes(low) ? 0 : objectAlignment.includes(high) ? 1 : 0.5;
  return [share('left', 'right'), share('top', 'bottom')];
}

export const imagesOf = ({ image, tiles }: Tileset): Image[] =>
  [image, ...tiles.map((tile) => tile.image)].filter((each) => each !== undefined);

/** Gives each tileset its gids, in the order of the list. */
export function numberTilesets(tilesets: Tileset[]): NumberedTileset[] {
  let next = 1;
  return tilesets.map((tileset) => {
    const firstGid = next;
    next += Math.max(1, tileset.count);
    return { firstGid, tileset };
  });
}

/** A property's value as plain data. */
export function plainValue({ type, value }: Property): unknown {
  if (type === 'class') return plainProperties(value as Property[]);
  return type === 'list' ? (value as Property[]).map(plainValue) : value;
}

export const plainProperties = (properties: Property[] = []): Record<string, unknown> =>
  Object.fromEntries(properties.map((property) => [property.name, plainValue(property)]));

/** Plain data as a property. */
export function propertyOf(name: string, value: unknown): Property {
  if (value === null || value === undefined) return { name, type: 'none', value: null };
  if (Array.isArray(value)) return { name, type: 'list', value: value.map((item) => propertyOf('', item)) };
  if (typeof value === 'object') return { name, type: 'class', value: propertiesOf(value) };
  if (typeof value === 'boolean') return { name, type: 'bool', value };
  if (typeof value === 'number') return { name, type: value === (value | 0) ? 'int' : 'float', value };
  return { name, type: 'string', value: String(value) };
}

export const propertiesOf = (values: object): Property[] =>
  Object.entries(values).flatMap(([name, value]) => (value === undefined ? [] : propertyOf(name, value)));

/** Changes each single value, however deep in classes and lists. */
export function mapProperties(properties: Property[], change: (property: Property) => Property): Property[] {
  return properties.map((property) =>
    property.type === 'class' || property.type === 'list'
      ? { ...property, value: mapProperties(property.value as Property[], change) }
      : change(property),
  );
}
