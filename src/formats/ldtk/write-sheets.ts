// The tilesets of a project: the designer's own, and atlases of tiles that LDtk could not show from those.
import { basename } from 'pathe';
import type { Point } from '../../core/geometry.ts';
import { entryOf } from '../../core/memo.ts';
import type { Property, Tileset } from '../../model/art.ts';
import { renumbered, tilesAlong } from '../../model/ldtk-numbering.ts';
import { plainProperties } from '../../model/tilesets.ts';
import { blankRaster } from '../art/images.ts';
import type { Raster } from '../writer.ts';
import { TILESET_DEFAULTS } from './defaults.ts';
import type { ProjectLevel } from './project.ts';

/** A tileset of the project. */
export interface LdtkSheet extends Pick<Tileset, 'columns' | 'margin' | 'spacing'> {
  uid: number;
  side: number;
}

/** The top left corner of a tile in its image. */
export const cornerInSheet = ({ side, columns, margin, spacing }: Omit<LdtkSheet, 'uid'>, id: number) =>
  [id % columns, Math.floor(id / columns)].map((index) => margin + index * (side + spacing)) as Point;

/** The text that LDtk keeps for a tile. */
function customDataOf(properties: Property[]): string {
  const isOwnData = properties.length === 1 && properties[0].name === 'data';
  return isOwnData ? String(properties[0].value) : JSON.stringify(plainProperties(properties));
}

/** Whether LDtk can take the tileset as it is. */
export const isPlainSheet = ({ image, tileSize, fit }: Tileset) =>
  image?.size[0] && !image.transparent && !fit && tileSize[0] === tileSize[1];

type Grid = Pick<Tileset, 'id' | 'name' | 'tileSize' | 'columns' | 'margin' | 'spacing' | 'tiles'>;

function addSheet({ project }: ProjectLevel, grid: Grid, relPath: string, [pxWid, pxHei]: Point): LdtkSheet {
  const { tileSize, margin, spacing } = grid;
  const [side] = tileSize;
  const [columns, rows] = [pxWid, pxHei].map((pixels) => tilesAlong(pixels, side, grid));
  const definition = {
    __cWid: columns,
    __cHei: rows,
    identifier: project.tilesetName(grid.name, grid.id),
    relPath,
    pxWid,
    pxHei,
    tileGridSize: side,
    spacing,
    padding: margin,
    customData: grid.tiles.flatMap(({ id, properties }) =>
      properties ? { tileId: renumbered(id, grid.columns, columns), data: customDataOf(properties) } : [],
    ),
  };
  // Godot's importer keeps one image for each uid of a folder, and an image's path tells its content.
  const uid = project.uids.of('tileset', definition);
  project.tilesets.set(uid, { ...definition, uid, ...TILESET_DEFAULTS });
  return { uid, side, columns, margin, spacing };
}

export const sheetOfTileset = (level: ProjectLevel, tileset: Tileset) =>
  entryOf(level.sheets, tileset, () =>
    addSheet(level, tileset, level.images.copy(tileset.image!), tileset.image!.size),
  );

/** A tile of an atlas. */
export interface AtlasTile {
  raster: Raster;
  properties?: Property[];
}

export function addAtlas(level: ProjectLevel, name: string, side: number, squares: AtlasTile[]): LdtkSheet {
  const count = Math.max(1, squares.length);
  const grid = { columns: Math.ceil(Math.sqrt(count)), margin: 0, spacing: 0 };
  const atlas = blankRaster(grid.columns * side, Math.ceil(count / grid.columns) * side);
  const tiles = squares.map(({ raster: { data }, properties }, id) => {
    const [x, y] = cornerInSheet({ ...grid, side }, id);
    for (let row = 0; row < side; row++)
      atlas.data.set(data.subarray(4 * row * side, 4 * (row + 1) * side), 4 * ((y + row) * atlas.width + x));
    return { id, properties };
  });
  const path = level.images.copyRaster(`${name}-atlas`, atlas);
  const names = { id: JSON.stringify([path, side, tiles]), name: basename(path, '.png') };
  return addSheet(level, { ...names, ...grid, tileSize: [side, side], tiles }, path, [atlas.width, atlas.height]);
}
