// An LDtk layer has one tileset, of square tiles that flip and never turn. Any other layer gets an atlas of its own.
import type { MapLayer } from '../../compose/tiles/index.ts';
import { invalid, LevelError } from '../../core/diagnostics.ts';
import { boundsAround, type Point } from '../../core/geometry.ts';
import { entryOf } from '../../core/memo.ts';
import { FLIP, type Property, type Tileset } from '../../model/art.ts';
import { LIMITS } from '../../model/limits.ts';
import { plainProperties, sourceOf, tileOf } from '../../model/tilesets.ts';
import { blit, cornersOf } from '../art/blit.ts';
import { blankRaster, type Images } from '../art/images.ts';
import type { Scene } from '../art/scene.ts';
import { type PlacedTile, tilesOf } from '../art/sprites.ts';
import { type Rgba, rgbaOf } from '../color.ts';
import { MOST_TILES_IN_A_SET } from '../drawing.ts';
import type { Raster } from '../writer.ts';
import type { Json, Project } from './project.ts';

const ATLAS_COLUMNS = 16;

interface Sheet {
  uid: number;
  relPath: string;
  side: number;
  /** As LDtk counts them, with a tile that the image's edge cuts short. */
  columns: number;
}

interface Cut {
  /** Its top left corner in the level, and in the image. */
  px: Point;
  src: Point;
  id: number;
  flips: number;
  alpha: number;
}

/** The text that LDtk keeps for a tile. */
function customDataOf(properties: Property[] | undefined): string | undefined {
  const isOwnData = properties?.length === 1 && properties[0].name === 'data';
  return isOwnData ? String(properties[0].value) : properties && JSON.stringify(plainProperties(properties));
}

const isPlain = ({ image, tileSize, fit }: Tileset) =>
  image?.size[0] && !image.transparent && !fit && tileSize[0] === tileSize[1];

export class TileWriter {
  private readonly sheets = new Map<Tileset, Sheet>();
  private readonly project: Project;
  private readonly scene: Scene;
  private readonly images: Images;

  constructor(project: Project, scene: Scene, images: Images) {
    this.project = project;
    this.scene = scene;
    this.images = images;
  }

  private addSheet(
    name: string,
    relPath: string,
    [pxWid, pxHei]: Point,
    side: number,
    data: [number, string | undefined][],
    { spacing, margin: padding } = { spacing: 0, margin: 0 },
  ): Sheet {
    const [__cWid, __cHei] = [pxWid, pxHei].map((pixels) => Math.ceil((pixels - 2 * padding) / (side + spacing)));
    const [uid, identifier] = [this.project.uid(), this.project.tilesetName(name)];
    const customData = data.flatMap(([tileId, text]) => (text === undefined ? [] : { tileId, data: text }));
    this.project.defs.tilesets.push({
      ...{
        __cWid,
        __cHei,
        identifier,
        uid,
        relPath,
        embedAtlas: null,
        pxWid,
        pxHei,
        tileGridSize: side,
        spacing,
        padding,
      },
      ...{ tags: [], tagsSourceEnumUid: null, enumTags: [], customData, savedSelections: [] },
    });
    return { uid, relPath, side, columns: __cWid };
  }

  private sheetOf(tileset: Tileset): Sheet {
    return entryOf(this.sheets, tileset, () => {
      const { name, image, tileSize: [side], margin, spacing, columns } = tileset; // prettier-ignore
      const counted = Math.ceil((image!.size[0] - 2 * margin) / (side + spacing));
      const data = tileset.tiles.map(({ id, properties }): [number, string | undefined] => [
        Math.floor(id / columns) * counted + (id % columns),
        customDataOf(properties),
      ]);
      return this.addSheet(name, this.images.copy(image!), image!.size, side, data, tileset);
    });
  }

  /** How an entity shows a tile, if LDtk can take its tileset as it is. */
  rectangleOf(gid: number): Json | null {
    const tile = tileOf(this.scene.tilesets, gid);
    const [x, y, w, h] = sourceOf(tile).crop;
    return isPlain(tile.tileset) ? { tilesetUid: this.sheetOf(tile.tileset).uid, x, y, w, h } : null;
  }

  private asTheyAre(tiles: PlacedTile[]): [Sheet, Cut[]] {
    const sheet = this.sheetOf(tiles[0].tile.tileset);
    const cuts = tiles.map(({ tile, gid, at, alpha }): Cut => {
      const { columns } = tile.tileset;
      const [id, flips] = [
        Math.floor(tile.id / columns) * sheet.columns + (tile.id % columns),
        (gid & FLIP.x ? 1 : 0) + (gid & FLIP.y ? 2 : 0),
      ];
      return { px: at.map(Math.round) as Point, src: sourceOf(tile).crop.slice(0, 2) as Point, id, flips, alpha };
    });
    return [sheet, cuts];
  }

  /** Each distinct tile is drawn as it lies, and cut into squares of one cell. */
  private throughAtlas(name: string, tiles: PlacedTile[], tint: Rgba): [Sheet, Cut[]] {
    const [side] = this.scene.cell;
    const squares: { raster: Raster; data?: string }[] = [];
    const drawn = new Map<string, { id: number; from: Point }[]>();
    const draw = ({ tile, gid, size, rotation }: PlacedTile) => {
      const { min, max } = boundsAround(cornersOf({ at: [0, 0], size, rotation }));
      const count = squares.length + Math.ceil((max[0] - min[0]) / side) * Math.ceil((max[1] - min[1]) / side);
      if (count > MOST_TILES_IN_A_SET || count * side * side > LIMITS.picturePixels) {
        const help = 'look for a tile or image that is stretched far past its piece, or write `tmx`';
        throw new LevelError(invalid('too-large', `the layer \`${name}\` needs too large an atlas`, { help }));
      }
      const parts: { id: number; from: Point }[] = [];
      for (let y = Math.floor(min[1]); y < max[1]; y += side) {
        for (let x = Math.floor(min[0]); x < max[0]; x += side) {
          const raster = blankRaster(side, side);
          blit(raster, {
            source: this.images.rasterOf(tile),
            crop: sourceOf(tile).crop,
            flips: gid,
            at: [-x, -y],
            size,
            rotation,
            tint,
          });
          if (raster.data.some(Boolean))
            parts.push({
              id: squares.push({ raster, data: customDataOf(tile.details?.properties) }) - 1,
              from: [x, y],
            });
        }
      }
      return parts;
    };
    const srcOf = (id: number): Point => [(id % ATLAS_COLUMNS) * side, Math.floor(id / ATLAS_COLUMNS) * side];
    const cuts = tiles.flatMap((placed) =>
      entryOf(drawn, String([placed.gid, placed.size, placed.rotation]), () => draw(placed)).map(
        ({ id, from }): Cut => {
          const px = from.map((pixels, axis) => Math.round(placed.at[axis]) + pixels) as Point;
          return { px, src: srcOf(id), id, flips: 0, alpha: placed.alpha };
        },
      ),
    );
    const atlas = blankRaster(ATLAS_COLUMNS * side, Math.max(1, Math.ceil(squares.length / ATLAS_COLUMNS)) * side);
    squares.forEach(({ raster }, id) =>
      blit(atlas, {
        source: raster,
        crop: [0, 0, side, side],
        flips: 0,
        at: srcOf(id),
        size: [side, side],
        rotation: 0,
        tint: [255, 255, 255, 255],
      }),
    );
    const relPath = this.images.copyRaster(`${name}-atlas`, atlas);
    return [
      this.addSheet(
        `${name} atlas`,
        relPath,
        [atlas.width, atlas.height],
        side,
        squares.map(({ data }, id) => [id, data]),
      ),
      cuts,
    ];
  }

  /** `sheets` are one layer and those that continue it. LDtk stacks them in one. */
  addTiles(name: string, sheets: MapLayer[]): void {
    const [{ tint, hidden, parallax }] = sheets;
    const opacity = Math.max(...sheets.map((sheet) => sheet.opacity));
    const tiles = sheets.flatMap((sheet) =>
      Array.from(tilesOf(sheet, this.scene), (placed) => ({
        ...placed,
        alpha: placed.alpha * (opacity ? sheet.opacity / opacity : 1),
      })),
    );
    const layer = { name, type: 'Tiles' as const, opacity, hidden, parallax };
    if (!tiles.length) return this.project.addLayer({ ...layer, grid: this.scene.cell[0] }, {}, {});

    const { tileset } = tiles[0].tile;
    const fits = ({ tile, gid, size, rotation }: PlacedTile) =>
      tile.tileset === tileset &&
      !(gid & FLIP.diagonal) &&
      !rotation &&
      size.every((side) => side === tileset.tileSize[0]);
    const [{ uid, relPath, side }, cuts] =
      !tint && isPlain(tileset) && tiles.every(fits)
        ? this.asTheyAre(tiles)
        : this.throughAtlas(name, tiles, rgbaOf(tint ?? '#ffffff'));

    // The editor keeps a tile by its cell, so an offset that all tiles share must be the layer's.
    const restOf = ({ px }: Cut) => px.map((pixels) => pixels - Math.round(pixels / side) * side) as Point;
    const offset: Point =
      cuts.length && cuts.every((cut) => String(restOf(cut)) === String(restOf(cuts[0]))) ? restOf(cuts[0]) : [0, 0];
    const counts = [this.project.columnsAt(side), this.project.rowsAt(side)];
    const gridTiles = cuts.map(({ px: at, src, id, flips, alpha }) => {
      const px = at.map((pixels, axis) => pixels - offset[axis]);
      const [column, row] = px.map((pixels, axis) =>
        Math.max(0, Math.min(counts[axis] - 1, Math.round(pixels / side))),
      );
      return { px, src, f: flips, t: id, d: [row * counts[0] + column], a: alpha };
    });
    this.project.addLayer(
      { ...layer, grid: side, offset },
      { tilesetDefUid: uid },
      { __tilesetDefUid: uid, __tilesetRelPath: relPath, gridTiles },
    );
  }

  addValues(sheets: MapLayer[]): void {
    const [{ path, opacity, hidden, parallax }] = sheets;
    const tiles = sheets.flatMap((sheet) => [...tilesOf(sheet, this.scene)]);
    const tileset = tiles[0]?.tile.tileset;
    const grid = tileset?.tileSize[0] ?? this.scene.cell[0];
    const [columns, rows] = [this.project.columnsAt(grid), this.project.rowsAt(grid)];
    const intGridCsv = new Array<number>(columns * rows).fill(0);
    const values = new Map(tileset?.tiles.map((details) => [details.id, details]));
    for (const { tile, at } of tiles) {
      const [column, row] = at.map((pixels) => Math.round(pixels / grid));
      if (column >= 0 && row >= 0 && column < columns && row < rows) intGridCsv[row * columns + column] = tile.id;
      if (!values.has(tile.id)) values.set(tile.id, tile.details ?? { id: tile.id });
    }
    const intGridValues = [...values.values()].map(({ id, class: name, color = '#000000' }) => ({
      value: id,
      identifier: name ?? null,
      color,
      tile: null,
      groupUid: 0,
    }));
    this.project.addLayer(
      { name: path.join(' '), type: 'IntGrid', grid, opacity, hidden, parallax },
      { intGridValues },
      { intGridCsv },
    );
  }
}
