import type { Point } from '../../core/geometry.ts';
import { entryOf } from '../../core/memo.ts';
import type { Drawing, DrawingLayer } from '../../formats/drawing.ts';
import { type ArtObject, type Described, GID_BITS, type ObjectLayer, type TileLayer } from '../../model/art.ts';
import { cellOfTile, drawnSize, plainValue, type Tile, tileOf } from '../../model/tilesets.ts';
import type { Selector } from '../../schema/drawn.ts';
import { matcherOf } from '../wildcard.ts';

export interface PickedObject {
  object: ArtObject;
  layer: ObjectLayer;
}

/** One tile or IntGrid value, and all the cells of one layer that hold it. */
export interface PickedTile {
  tile: Tile;
  layer: TileLayer;
  /** x and y, repeated. */
  cells: number[];
}

export interface Picked {
  objects: PickedObject[];
  tiles: PickedTile[];
}

export const isEmpty = ({ objects, tiles }: Picked) => !objects.length && !tiles.length;
export const nameOf = (layer: DrawingLayer) => layer.path.at(-1)!;

function tilesIn(layer: TileLayer, { tilesets, cell }: Drawing): PickedTile[] {
  const byGid = new Map<number, PickedTile & { size: Point }>();
  for (let i = 0; i < layer.tiles.length; i += 3) {
    const gid = layer.tiles[i + 2] & GID_BITS;
    const { size, cells } = entryOf(byGid, gid, () => {
      const tile = tileOf(tilesets, gid);
      return { tile, layer, cells: [], size: drawnSize(tile, cell) };
    });
    const [x, y] = cellOfTile(layer.tiles[i], layer.tiles[i + 1], size, cell);
    // An IntGrid may be coarser than the piece's cells.
    const span = layer.values ? Math.max(1, Math.round(size[0] / cell[0])) : 1;
    for (let n = 0; n < span * span; n++) cells.push(x + (n % span), y - Math.floor(n / span));
  }
  return [...byGid.values()];
}

/** All that a drawing holds. */
export const everythingIn = (drawing: Drawing): Picked => ({
  objects: drawing.layers.flatMap((layer) =>
    layer.kind === 'objects' ? layer.objects.map((object) => ({ object, layer })) : [],
  ),
  tiles: drawing.layers.flatMap((layer) => (layer.kind === 'tiles' ? tilesIn(layer, drawing) : [])),
});

export const propertyIn = (holder: Described | undefined, name: string) =>
  holder?.properties?.find((property) => property.name === name);

function hasProperty(wanted: NonNullable<Selector['property']>, holders: (Described | undefined)[]): boolean {
  const valuesOf = (name: string) => {
    const property = holders.map((holder) => propertyIn(holder, name)).find(Boolean);
    return property ? [plainValue(property)].flat() : [];
  };
  if (typeof wanted === 'string') return valuesOf(wanted).some((value) => value !== false && value !== null);
  return Object.entries(wanted).every(([name, value]) => valuesOf(name).map(String).includes(String(value)));
}

/** Those things that have all that a selector gives. */
export function select(from: Picked, selector: Selector, drawing: Drawing): Picked {
  const { property, values, tile: ids } = selector;
  const [isLayer, isClass, isName, isTileset] = (['layer', 'class', 'name', 'tileset'] as const).map((key) =>
    selector[key] === undefined ? () => true : matcherOf(selector[key]),
  );
  const inLayer = ({ path }: DrawingLayer) => path.some(isLayer) || isLayer(path.join('/'));
  const isValue = ({ id, details }: Tile) =>
    values!.some((value) => (typeof value === 'number' ? value === id : matcherOf(value)(details?.class)));
  const isTile = (tile: Tile | undefined) =>
    isTileset(tile?.tileset.name) &&
    (!values || (tile !== undefined && isValue(tile))) &&
    (!ids || (tile !== undefined && !tile.tileset.values && ids.includes(tile.id)));

  // The name of an IntGrid means its values, not the tiles that its rules paint; and in LDtk, so does `values`.
  const grids = new Set(drawing.layers.filter((layer) => layer.kind === 'tiles' && layer.values).map(nameOf));
  const asksForTiles = ids || selector.tileset || property;
  const isMeant = (layer: TileLayer) =>
    layer.values || !(values ? drawing.editor === 'ldtk' : !asksForTiles && grids.has(nameOf(layer)));

  return {
    objects: from.objects.filter(
      ({ object, layer }) =>
        inLayer(layer) &&
        isName(object.name) &&
        [object.class ?? layer.class, ...(object.tags ?? [])].some(isClass) &&
        (!property || hasProperty(property, [object, layer])) &&
        !(values && drawing.editor === 'ldtk') &&
        isTile(object.gid ? tileOf(drawing.tilesets, object.gid) : undefined),
    ),
    tiles: from.tiles.filter(
      ({ tile, layer }) =>
        inLayer(layer) &&
        isMeant(layer) &&
        isName(undefined) &&
        [tile.details?.class, layer.class].some(isClass) &&
        (!property || hasProperty(property, [tile.details, layer])) &&
        isTile(tile),
    ),
  };
}

/** `Door 1`, `Lnk.Door` and `DoorNorth` all hold the word `door`. */
export const wordsOf = (name = '') =>
  name
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .toLowerCase()
    .match(/\p{L}+/gu) ?? [];

export const isCalled = ({ name, class: className }: ArtObject, word: string) =>
  [...wordsOf(name), ...wordsOf(className)].includes(word);
