// An LDtk layer has one tileset, of square tiles that flip and never turn. Any other layer gets an atlas of its own.
import { boundsAround, type Point } from '../../core/geometry.ts';
import { entryOf } from '../../core/memo.ts';
import { type ArtObject, FLIP, GID_BITS, type Property, type Tileset } from '../../model/art.ts';
import { renumbered, tilesAlong } from '../../model/ldtk-numbering.ts';
import { LIMITS } from '../../model/limits.ts';
import { plainProperties, sourceOf, type Tile, tileOf } from '../../model/tilesets.ts';
import { blit, cornersOf } from '../art/blit.ts';
import { blankRaster } from '../art/images.ts';
import type { PlacedTile } from '../art/sprites.ts';
import { type Rgba, rgbaOf } from '../color.ts';
import { MOST_TILES_IN_A_SET } from '../drawing.ts';
import type { Json } from '../json.ts';
import { refuse } from '../refuse.ts';
import type { Raster } from '../writer.ts';
import type { Project } from './project.ts';

const ATLAS_COLUMNS = 16;

/** A tileset of the project. */
export interface LdtkSheet {
  uid: number;
  relPath: string;
  side: number;
  columns: number;
}

/** A tile of a layer. */
export interface Cut {
  /** Its top left corner in the level, and in the image. */
  px: Point;
  src: Point;
  id: number;
  flips: number;
  alpha: number;
}

interface Square {
  raster: Raster;
  properties?: Property[];
}

/** The text that LDtk keeps for a tile. */
function customDataOf(properties: Property[]): string {
  const isOwnData = properties.length === 1 && properties[0].name === 'data';
  return isOwnData ? String(properties[0].value) : JSON.stringify(plainProperties(properties));
}

const isPlain = ({ image, tileSize, fit }: Tileset) =>
  image?.size[0] && !image.transparent && !fit && tileSize[0] === tileSize[1];

type Grid = Pick<Tileset, 'name' | 'tileSize' | 'columns' | 'margin' | 'spacing' | 'tiles'>;

function addSheet(project: Project, grid: Grid, relPath: string, [pxWid, pxHei]: Point): LdtkSheet {
  const [side] = grid.tileSize;
  const [columns, rows] = [pxWid, pxHei].map((pixels) => tilesAlong(pixels, side, grid));
  const uid = project.uid();
  project.defs.tilesets.push({
    __cWid: columns,
    __cHei: rows,
    identifier: project.tilesetName(grid.name),
    uid,
    relPath,
    embedAtlas: null,
    pxWid,
    pxHei,
    tileGridSize: side,
    spacing: grid.spacing,
    padding: grid.margin,
    tags: [],
    tagsSourceEnumUid: null,
    enumTags: [],
    customData: grid.tiles.flatMap(({ id, properties }) =>
      properties ? { tileId: renumbered(id, grid.columns, columns), data: customDataOf(properties) } : [],
    ),
    savedSelections: [],
  });
  return { uid, relPath, side, columns };
}

export const sheetOfTileset = (project: Project, tileset: Tileset) =>
  entryOf(project.sheets, tileset, () =>
    addSheet(project, tileset, project.images.copy(tileset.image!), tileset.image!.size),
  );

function asTheyAre(project: Project, tiles: PlacedTile[]): [LdtkSheet, Cut[]] {
  const sheet = sheetOfTileset(project, tiles[0].tile.tileset);
  const cuts = tiles.map(({ tile, gid, at, alpha }) => ({
    px: at.map(Math.round) as Point,
    src: sourceOf(tile).crop.slice(0, 2) as Point,
    id: renumbered(tile.id, tile.tileset.columns, sheet.columns),
    flips: (gid & FLIP.x ? 1 : 0) + (gid & FLIP.y ? 2 : 0),
    alpha,
  }));
  return [sheet, cuts];
}

const cornerInAtlas = (id: number, side: number): Point => [
  (id % ATLAS_COLUMNS) * side,
  Math.floor(id / ATLAS_COLUMNS) * side,
];

function addAtlas(project: Project, name: string, squares: Square[]): LdtkSheet {
  const side = project.grid;
  const size: Point = [side, side];
  const atlas = blankRaster(ATLAS_COLUMNS * side, Math.max(1, Math.ceil(squares.length / ATLAS_COLUMNS)) * side);
  const tint = rgbaOf('#ffffff');
  const tiles = squares.map(({ raster: source, properties }, id) => {
    blit(atlas, { source, crop: [0, 0, ...size], flips: 0, at: cornerInAtlas(id, side), size, rotation: 0, tint });
    return { id, properties };
  });
  const grid = { name: `${name} atlas`, tileSize: size, columns: ATLAS_COLUMNS, margin: 0, spacing: 0, tiles };
  return addSheet(project, grid, project.images.copyRaster(`${name}-atlas`, atlas), [atlas.width, atlas.height]);
}

/** Each distinct tile is drawn as it lies, and cut into squares of one cell. */
function throughAtlas(project: Project, name: string, tiles: PlacedTile[], tint: Rgba): [LdtkSheet, Cut[]] {
  const side = project.grid;
  const squares: Square[] = [];

  function cutUp(placed: PlacedTile): { id: number; from: Point }[] {
    const { min, max } = boundsAround(cornersOf({ ...placed, at: [0, 0] }));
    const count = squares.length + Math.ceil((max[0] - min[0]) / side) * Math.ceil((max[1] - min[1]) / side);
    if (count > MOST_TILES_IN_A_SET || count * side * side > LIMITS.picturePixels) {
      const help = 'look for a tile or image that is stretched far past its piece, or write `tmx`';
      refuse('too-large', `the layer \`${name}\` needs too large an atlas`, {}, help);
    }
    const parts = [];
    for (let y = Math.floor(min[1]); y < max[1]; y += side) {
      for (let x = Math.floor(min[0]); x < max[0]; x += side) {
        const square = { raster: blankRaster(side, side), properties: placed.tile.details?.properties };
        project.images.draw(square.raster, { ...placed, at: [-x, -y] }, tint);
        if (square.raster.data.some(Boolean)) parts.push({ id: squares.push(square) - 1, from: [x, y] as Point });
      }
    }
    return parts;
  }

  const drawn = new Map<string, ReturnType<typeof cutUp>>();
  const cuts = tiles.flatMap((placed) => {
    const { gid, at, size, rotation, alpha } = placed;
    return entryOf(drawn, String([gid, size, rotation]), () => cutUp(placed)).map(({ id, from }) => {
      const px = from.map((pixels, axis) => Math.round(at[axis]) + pixels) as Point;
      return { px, src: cornerInAtlas(id, side), id, flips: 0, alpha };
    });
  });
  return [addAtlas(project, name, squares), cuts];
}

/** The tileset that a layer of these tiles gets, and the tiles as parts of it. */
export function sheetFor(project: Project, name: string, tiles: PlacedTile[], tint?: string): [LdtkSheet, Cut[]] {
  const { tileset } = tiles[0].tile;
  const fits = ({ tile, gid, size, rotation }: PlacedTile) =>
    tile.tileset === tileset &&
    !(gid & FLIP.diagonal) &&
    !rotation &&
    size.every((side) => side === tileset.tileSize[0]);
  return !tint && isPlain(tileset) && tiles.every(fits)
    ? asTheyAre(project, tiles)
    : throughAtlas(project, name, tiles, rgbaOf(tint ?? '#ffffff'));
}

/** An entity's tile can neither turn nor flip. So one of a cell's size that does is drawn as it lies, in an atlas. */
function turnedRectangle(project: Project, tile: Tile, gid: number, rotation: number): Json | null {
  const side = project.grid;
  const placed: PlacedTile = { tile, gid, at: [0, 0], size: [side, side], rotation, alpha: 1 };
  const [{ uid }, [cut]] = throughAtlas(project, tile.details?.class ?? 'entity', [placed], rgbaOf('#ffffff'));
  return cut ? { tilesetUid: uid, x: cut.src[0], y: cut.src[1], w: side, h: side } : null;
}

/** How an entity shows its tile, if LDtk can take the tileset as it is. */
export function rectangleOf(project: Project, { gid, rotation }: ArtObject): Json | null {
  const tile = gid && tileOf(project.scene.tilesets, gid);
  if (!tile || !isPlain(tile.tileset)) return null;
  const [x, y, w, h] = sourceOf(tile).crop;
  const isTurned = (rotation || gid > GID_BITS) && rotation % 90 === 0;
  if (isTurned && w === project.grid && project.images.canDecode(tile.tileset.image!))
    return entryOf(project.turnedTiles, `${gid} ${rotation}`, () => turnedRectangle(project, tile, gid, rotation));
  return { tilesetUid: sheetOfTileset(project, tile.tileset).uid, x, y, w, h };
}
