// An LDtk layer has one tileset, of square tiles that flip and never turn, and the editor keeps no more of a tile than
// its cell, id and flips. Any other layer is cut into such tiles, which go into an atlas.
import { boundsAround, type Point } from '../../core/geometry.ts';
import { modulo, sum, tidy } from '../../core/maths.ts';
import { entryOf } from '../../core/memo.ts';
import { byText } from '../../core/words.ts';
import { FLIP, type Tileset } from '../../model/art.ts';
import { renumbered } from '../../model/ldtk-numbering.ts';
import { LIMITS } from '../../model/limits.ts';
import { sourceOf, tileOf } from '../../model/tilesets.ts';
import { cornersOf } from '../art/blit.ts';
import { blankRaster } from '../art/images.ts';
import type { PlacedTile } from '../art/sprites.ts';
import { rgbaOf } from '../color.ts';
import { MOST_TILES_IN_A_SET } from '../drawing.ts';
import { refuse } from '../refuse.ts';
import { kitTilesOf } from './kit-tiles.ts';
import type { ProjectLevel } from './project.ts';
import { addAtlas, type AtlasTile, isPlainSheet, type LdtkSheet, sheetOfTileset } from './write-sheets.ts';

/** A layer as LDtk can keep it. A cut may lie beyond the level. */
interface Cutting {
  sheet: LdtkSheet;
  offset?: Point;
  cuts: { cell: number[]; id: number; flips: number }[];
}

/** Past this, an atlas holds only the level's own tiles. Twice as many fill the largest texture that all graphics cards take. */
const MOST_PIXELS_COPIED = (8192 * 8192) / 2;

export function drawnSquare(level: ProjectLevel, side: number, placed: PlacedTile, tint = '#ffffff'): AtlasTile {
  const [red, green, blue, opacity] = rgbaOf(tint);
  const raster = blankRaster(side, side);
  level.images.draw(raster, placed, [red, green, blue, opacity * placed.alpha]);
  return { raster, properties: placed.tile.details?.properties };
}

/** The offset of a grid on which all the tiles lie as they are in their images, if there is one. */
function offsetOf(level: ProjectLevel, tiles: PlacedTile[], side: number): Point | undefined {
  const offset = tiles[0].at.map((pixels) => Math.round(pixels) - Math.round(pixels / side) * side) as Point;
  const counts = [level.columnsAt(side), level.rowsAt(side)];
  const liesOnGrid = (pixels: number, axis: number) => {
    const index = (Math.round(pixels) - offset[axis]) / side;
    // With an offset, a tile beyond the last cell still shows.
    return Number.isInteger(index) && (!offset[axis] || (index >= 0 && index < counts[axis]));
  };
  const fits = ({ tile: { tileset }, at, size, rotation, alpha }: PlacedTile) =>
    tileset.image &&
    !rotation &&
    alpha === 1 &&
    [...size, ...tileset.tileSize].every((pixels) => pixels === side) &&
    at.every(liesOnGrid);
  return tiles.every(fits) ? offset : undefined;
}

/** Every tile of these tilesets, and then each with its diagonal flip. So all seeds share the atlas. */
function wholeAtlas(level: ProjectLevel, tilesets: Tileset[], side: number, tint?: string): LdtkSheet {
  const squares = tilesets.flatMap((tileset) => {
    const { firstGid } = level.scene.tilesets.find((entry) => entry.tileset === tileset)!;
    return [0, FLIP.diagonal].flatMap((gid) =>
      Array.from({ length: tileset.count }, (_, id) => {
        const tile = tileOf(level.scene.tilesets, firstGid + id);
        return drawnSquare(level, side, { tile, gid, at: [0, 0], size: [side, side], rotation: 0, alpha: 1 }, tint);
      }),
    );
  });
  return addAtlas(level, tilesets[0].name, side, squares);
}

/** Undefined for tiles that are not whole squares on one grid. */
function cutOnGrid(level: ProjectLevel, tiles: PlacedTile[], tint?: string): Cutting | undefined {
  const [side] = tiles[0].size;
  const offset = offsetOf(level, tiles, side);
  if (!offset) return undefined;
  const used = new Set(tiles.map(({ tile }) => tile.tileset));
  const tilesets = level.scene.tilesets.map(({ tileset }) => tileset).filter((each) => used.has(each));
  const cutting = (sheet: LdtkSheet, idOf: (placed: PlacedTile) => number) => {
    const cuts = tiles.map((placed) => ({
      cell: placed.at.map((pixels, axis) => (Math.round(pixels) - offset[axis]) / side),
      id: idOf(placed),
      flips: (placed.gid & FLIP.x ? 1 : 0) + (placed.gid & FLIP.y ? 2 : 0),
    }));
    return { sheet, offset, cuts };
  };

  if (!tint && used.size === 1 && isPlainSheet(tilesets[0]) && !tiles.some(({ gid }) => gid & FLIP.diagonal)) {
    const sheet = sheetOfTileset(level, tilesets[0]);
    return cutting(sheet, ({ tile }) => renumbered(tile.id, tile.tileset.columns, sheet.columns));
  }
  const counts = tilesets.map(({ count }) => count);
  if (sum(counts) * side * side > MOST_PIXELS_COPIED) return undefined;
  const firstIds = new Map(tilesets.map((tileset, index) => [tileset, 2 * sum(counts.slice(0, index))]));
  return cutting(
    entryOf(level.atlases, String([tint, tilesets.map(({ id }) => id)]), () => wholeAtlas(level, tilesets, side, tint)),
    ({ tile: { tileset, id }, gid }) => firstIds.get(tileset)! + id + (gid & FLIP.diagonal ? tileset.count : 0),
  );
}

/** Each distinct tile is drawn as it lies, and cut along the lines of the level's grid. */
function cutAlongCells(level: ProjectLevel, path: string[], tiles: PlacedTile[], tint?: string): Cutting {
  const [side, name] = [level.grid, path.join(' ')];
  const isDrawable = ({ tile }: PlacedTile) => {
    const { image } = sourceOf(tile);
    return image && level.images.canDecode(image);
  };
  const squares: AtlasTile[] = [];

  function cutUp(placed: PlacedTile): { id: number; step: Point }[] {
    const { min, max } = boundsAround(cornersOf(placed));
    const [left, top] = min.map((pixels) => Math.floor(pixels / side));
    const [right, bottom] = max.map((pixels) => Math.ceil(pixels / side));
    const count = squares.length + (right - left) * (bottom - top);
    if (count > MOST_TILES_IN_A_SET || count * side * side > LIMITS.picturePixels) {
      const help = 'look for a tile or image that is stretched far past its piece, or write `tmx`';
      refuse('too-large', `the layer \`${name}\` needs too large an atlas`, {}, help);
    }
    const parts = [];
    for (let y = top; y < bottom; y++) {
      for (let x = left; x < right; x++) {
        const at: Point = [placed.at[0] - x * side, placed.at[1] - y * side];
        const square = drawnSquare(level, side, { ...placed, at }, tint);
        if (square.raster.data.some(Boolean)) parts.push({ id: squares.push(square) - 1, step: [x, y] as Point });
      }
    }
    return parts;
  }

  const inCell = (placed: PlacedTile) => {
    const { gid, size, rotation, alpha } = placed;
    const at = placed.at.map((pixels) => tidy(modulo(tidy(pixels), side))) as Point;
    const cell = placed.at.map((pixels, axis) => Math.round((pixels - at[axis]) / side));
    return { cell, look: String([gid, at, size, rotation, tidy(alpha)]), placed: { ...placed, at } };
  };
  const distinct = (all: typeof inCells) => new Map(all.map(({ look, placed }) => [look, placed]));
  const inCells = tiles.map(inCell);
  // With those that other seeds have, and in an order of their own, so that all seeds share the atlas.
  const kit = distinct(kitTilesOf(level.writing.plan, level.scene, path).filter(isDrawable).map(inCell));
  const pixels = sum([...kit.values()].map(({ size: [width, height] }) => (width + side) * (height + side)));
  const looks = [...new Map([...(pixels <= MOST_PIXELS_COPIED ? kit : []), ...distinct(inCells)])].sort(([a], [b]) =>
    byText(a, b),
  );
  const parts = new Map(looks.map(([look, placed]) => [look, cutUp(placed)]));
  const cuts = inCells.flatMap(({ cell: [x, y], look }) =>
    parts.get(look)!.map(({ id, step }) => ({ cell: [x + step[0], y + step[1]], id, flips: 0 })),
  );
  return { sheet: addAtlas(level, name, side, squares), cuts };
}

export function cutLayer(level: ProjectLevel, path: string[], tiles: PlacedTile[], tint?: string): Cutting {
  if (tiles.length) return cutOnGrid(level, tiles, tint) ?? cutAlongCells(level, path, tiles, tint);
  // LDtk's Haxe library refuses a layer with no tileset, even an empty one.
  const plain = level.scene.tilesets.find(({ tileset }) => isPlainSheet(tileset) && tileset.tileSize[0] === level.grid);
  return { sheet: plain ? sheetOfTileset(level, plain.tileset) : addAtlas(level, 'empty', level.grid, []), cuts: [] };
}
