import { entryOf } from '../../core/memo.ts';
import { grouped } from '../../core/words.ts';
import type { Property, TileDetails, Tileset } from '../../model/art.ts';
import type { GridRules } from '../../model/auto-rules.ts';
import { defined, identified, MOST_TILES_IN_A_SET } from '../drawing.ts';
import { imageNamedAt } from '../paths.ts';
import { refuse } from '../refuse.ts';
import { renumbered, tilesAlong } from '../../model/ldtk-numbering.ts';
import type { LdtkTileset } from './schema.ts';

function checkCount(name: string, count: number, file: string): void {
  if (count <= MOST_TILES_IN_A_SET) return;
  const message = `\`${name}\` has ${grouped(count)} tiles or values, and may have ${grouped(MOST_TILES_IN_A_SET)}`;
  refuse('too-large', message, { file }, 'check its grid size, or split it');
}

/** A tile's custom data becomes its property `data`, and each of its enum tags a property that is true. */
export function readLdtkTileset(written: LdtkTileset, path: string, file: string): Tileset {
  const { identifier: name, pxWid, pxHei, tileGridSize: side, spacing, padding: margin } = written;
  const [columns, rows] = [pxWid, pxHei].map((pixels) => tilesAlong(pixels, side, { spacing, margin }));
  checkCount(name, columns * rows, file);
  const properties = new Map<number, Property[]>();
  const add = (id: number, property: Property) => entryOf(properties, id, () => []).push(property);
  for (const { tileId, data } of written.customData) add(tileId, { name: 'data', type: 'string', value: data });
  for (const { enumValueId, tileIds } of written.enumTags) {
    for (const id of tileIds) add(id, { name: enumValueId, type: 'bool', value: true });
  }

  const [wholeColumns, wholeRows] = [pxWid, pxHei].map((pixels) =>
    Math.floor((pixels - margin + spacing) / (side + spacing)),
  );
  const tiles = [...properties]
    .filter(([id]) => id % columns < wholeColumns && id < columns * wholeRows)
    .map(([id, all]) => ({ id: renumbered(id, columns, wholeColumns), properties: all }));
  const opaque = written.cachedPixelData?.opaqueTiles?.slice(
    0,
    written.cachedPixelData.opaqueTiles.lastIndexOf('1') + 1,
  );
  return identified({
    name,
    tileSize: [side, side],
    count: wholeColumns * wholeRows,
    columns: wholeColumns,
    margin,
    spacing,
    image: { path: imageNamedAt({ file }, path), size: [pxWid, pxHei] },
    tiles: tiles.sort((a, b) => a.id - b.id),
    ...(opaque && { opaque }),
  });
}

/** In a row of the image that shows a set of values. */
const SWATCHES = 8;

interface Value {
  value?: number;
  identifier?: string | null;
  color: string;
}

/** Before LDtk 0.9, a value was its place in the list. */
export function valuesTileset(name: string, side: number, values: Value[], file: string, rules?: GridRules): Tileset {
  const tiles = values.map(({ value, identifier, color }, index) =>
    defined<TileDetails>({ id: value ?? index + 1, class: identifier ?? undefined, color }),
  );
  const count = SWATCHES * Math.ceil(tiles.reduce((most, { id }) => Math.max(most, id + 1), 1) / SWATCHES);
  checkCount(name, count, file);
  return identified({
    name,
    tileSize: [side, side],
    count,
    columns: SWATCHES,
    margin: 0,
    spacing: 0,
    values: true,
    ...(rules && { rules }),
    tiles,
  });
}
