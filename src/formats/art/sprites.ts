// Where Tiled draws each tile of a layer, and in what order.
import type { GridLayer, MapLayer, TileMap } from '../../compose/tiles/index.ts';
import { type Point, turnedFrom } from '../../core/geometry.ts';
import { type ArtObject, FLIP } from '../../model/art.ts';
import { anchorOf, drawnSize, sourceOf, type Tile, tileOf } from '../../model/tilesets.ts';
import { type Rgba, rgbaOf } from '../color.ts';

export interface PlacedTile {
  tile: Tile;
  gid: number;
  /** As in a `Sprite`. */
  at: Point;
  size: Point;
  rotation: number;
  alpha: number;
}

export const pixelSizeOf = ({ width, height, cell, isometric }: TileMap): Point =>
  isometric
    ? [Math.ceil(((width + height) * cell[0]) / 2), Math.ceil(((width + height) * cell[1]) / 2)]
    : [width * cell[0], height * cell[1]];

/** Where a point of the grid lies in the picture. */
export const pixelOf = ({ height, cell, isometric }: TileMap, x: number, y: number): Point =>
  isometric ? [((x - y + height) * cell[0]) / 2, ((x + y) * cell[1]) / 2] : [x * cell[0], y * cell[1]];

function* cellsInOrder(
  { width, height, isometric, renderOrder = 'right-down' }: TileMap,
  gids: Uint32Array,
): Generator<Point> {
  if (isometric) {
    for (let row = 0; row < width + height - 1; row++) {
      for (let x = Math.max(0, row - height + 1); x <= Math.min(row, width - 1); x++)
        if (gids[(row - x) * width + x]) yield [x, row - x];
    }
    return;
  }
  const [leftward, upward] = [renderOrder.startsWith('left'), renderOrder.endsWith('up')];
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      const [x, y] = [leftward ? width - 1 - column : column, upward ? height - 1 - row : row];
      if (gids[y * width + x]) yield [x, y];
    }
  }
}

/** A tile fills its box, unless its tileset keeps its shape. The tileset's offset grows with it. */
function inBox(tile: Tile, gid: number, corner: Point, box: Point, rotation: number, alpha: number): PlacedTile {
  const [, , width, height] = sourceOf(tile).crop;
  const own = gid & FLIP.diagonal ? [height, width] : [width, height];
  const scales = box.map((side, axis) => side / own[axis]);
  if (tile.tileset.fit === 'preserve-aspect-fit') scales.fill(Math.min(...scales));
  const size = own.map((side, axis) => side * scales[axis]) as Point;
  const shift = size.map((side, axis) => (box[axis] - side) / 2 + (tile.tileset.offset?.[axis] ?? 0) * scales[axis]);
  return { tile, gid, at: turnedFrom(corner, rotation, shift), size, rotation, alpha };
}

function* gridTiles({ gids, offset = [0, 0] }: GridLayer, map: TileMap): Generator<PlacedTile> {
  for (const [x, y] of cellsInOrder(map, gids)) {
    const gid = gids[y * map.width + x];
    const tile = tileOf(map.tilesets, gid);
    const size = drawnSize(tile, map.cell);
    const box: Point = gid & FLIP.diagonal ? [size[1], size[0]] : size;
    const [left] = pixelOf(map, x, y + 1);
    const [, bottom] = pixelOf(map, x + 1, y + 1);
    yield inBox(tile, gid, [left + offset[0], bottom - box[1] + offset[1]], box, 0, 1);
  }
}

function objectTile(object: ArtObject, map: TileMap): PlacedTile {
  const { gid = 0, size, rotation, opacity = 1 } = object;
  const tile = tileOf(map.tilesets, gid);
  if (!map.isometric) return inBox(tile, gid, object.at, size, rotation, opacity);
  const anchor = pixelOf(map, object.at[0] / map.cell[1], object.at[1] / map.cell[1]);
  const back = anchorOf(tile.tileset, true).map((share, axis) => -share * size[axis]);
  return inBox(tile, gid, turnedFrom(anchor, rotation, back), size, rotation, opacity);
}

/** Where Tiled says that an object is. */
export function anchorPointOf(object: ArtObject, map: TileMap): Point {
  if (!object.gid || map.isometric) return object.at;
  const anchor = anchorOf(tileOf(map.tilesets, object.gid).tileset).map((share, axis) => share * object.size[axis]);
  return turnedFrom(object.at, object.rotation, anchor);
}

export function tilesOf(layer: MapLayer, map: TileMap): Iterable<PlacedTile> {
  if (layer.kind !== 'objects') return layer.kind === 'tiles' ? gridTiles(layer, map) : [];
  const shown = layer.objects.filter(({ gid, hidden }) => gid && !hidden);
  if (!layer.ordered) shown.sort((a, b) => anchorPointOf(a, map)[1] - anchorPointOf(b, map)[1]);
  return shown.map((object) => objectTile(object, map));
}

/** Every tile that shows, from the bottom up, with what its channels are multiplied by. */
export function* shownTilesOf(map: TileMap): Generator<[PlacedTile, tint: Rgba]> {
  for (const layer of map.layers.filter(({ hidden }) => !hidden)) {
    const [red, green, blue, opacity] = rgbaOf(layer.tint ?? '#ffffff');
    for (const placed of tilesOf(layer, map))
      yield [placed, [red, green, blue, opacity * layer.opacity * placed.alpha]];
  }
}
