import type { Point } from '../../core/geometry.ts';
import type { Property, TileDetails, Tileset } from '../../model/art.ts';
import { GLYPHS } from '../../model/shape.ts';

const collides: Property[] = [{ name: 'collides', type: 'bool', value: true }];

const TILES: (TileDetails & { class: keyof typeof GLYPHS })[] = [
  { id: 1, class: 'solid', color: '#4a5066', properties: collides },
  { id: 2, class: 'platform', color: '#b8894a' },
  { id: 3, class: 'ladder', color: '#d9c15a' },
  { id: 4, class: 'hazard', color: '#d2493c' },
  { id: 5, class: 'outside', color: '#1b1d26', properties: collides },
  { id: 6, class: 'open', color: '#d8d4c8' },
  { id: 7, class: 'water', color: '#3d8fd9' },
  { id: 8, class: 'harmful', color: '#8fc93a' },
  { id: 9, class: 'breakable', color: '#a58aa8', properties: collides },
];

/** The id of the tile for each glyph, by its character code. A door has none. */
export const CELL_TILE_IDS = new Uint8Array(128);
for (const tile of TILES) CELL_TILE_IDS[GLYPHS[tile.class].charCodeAt(0)] = tile.id;

/** Flat colours, with ids from 1. */
export const colorTileset = (name: string, tileSize: Point, tiles: TileDetails[]): Tileset => ({
  id: name.toLowerCase(),
  name,
  tileSize,
  count: tiles.length + 1,
  columns: tiles.length + 1,
  margin: 0,
  spacing: 0,
  values: true,
  tiles,
});

export const cellTileset = (tileSize: Point) => colorTileset('Cells', tileSize, TILES);
