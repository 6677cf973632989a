import type { MapLayer } from '../../compose/tiles/index.ts';
import { tilesOf } from '../art/sprites.ts';
import type { Json } from '../json.ts';
import { ldtkColor, type ProjectLevel } from './project.ts';
import { cutLayer } from './write-cuts.ts';
import { ruleKeysOf } from './write-rules.ts';
import { cornerInSheet } from './write-sheets.ts';

/** A `stack` is one layer and those that continue it. LDtk holds them in one. */
export function addTiles(level: ProjectLevel, name: string, stack: MapLayer[]): Json {
  const [{ path, tint, hidden, parallax }] = stack;
  const opacity = Math.max(...stack.map((each) => each.opacity));
  const tiles = stack.flatMap((each) =>
    Array.from(tilesOf(each, level.scene), (placed) => ({
      ...placed,
      alpha: placed.alpha * (opacity ? each.opacity / opacity : 1),
    })),
  );
  const { sheet, offset, cuts } = cutLayer(level, path, tiles, tint);
  const [columns, rows] = [level.columnsAt(sheet.side), level.rowsAt(sheet.side)];
  const gridTiles = cuts
    .filter(({ cell: [x, y] }) => x >= 0 && y >= 0 && x < columns && y < rows)
    .map(({ cell, id, flips }) => {
      const px = cell.map((index) => index * sheet.side);
      return { px, src: cornerInSheet(sheet, id), f: flips, t: id, d: [cell[1] * columns + cell[0]], a: 1 };
    });
  const options = { name, grid: sheet.side, opacity, hidden, parallax, offset, sheet };
  return level.addLayer({ ...options, type: 'Tiles' }, {}, { gridTiles });
}

/** With `painted`, the layer that its own rules paint, the two are one layer again. */
export function addIntGrid(level: ProjectLevel, name: string, stack: MapLayer[], painted?: MapLayer): Json {
  const [{ opacity, hidden, parallax }] = stack;
  const ruled = [...level.scene.rules.values()].find(({ auto }) => auto.source === name);
  const tiles = stack.flatMap((each) => [...tilesOf(each, level.scene)]);
  const tileset = ruled?.values ?? tiles[0]?.tile.tileset;
  const valueGroups = tileset?.rules?.valueGroups ?? [];
  const grid = tileset?.tileSize[0] ?? level.grid;
  const [columns, rows] = [level.columnsAt(grid), level.rowsAt(grid)];
  const intGridCsv = new Array<number>(columns * rows).fill(0);
  const values = new Map(tileset?.tiles.map((details) => [details.id, details]));
  for (const { tile, at } of tiles) {
    const [column, row] = at.map((pixels) => Math.round(pixels / grid));
    if (column >= 0 && row >= 0 && column < columns && row < rows) intGridCsv[row * columns + column] = tile.id;
    if (!values.has(tile.id)) values.set(tile.id, tile.details ?? { id: tile.id });
  }
  const intGridValues = [...values.values()].map(({ id, class: identifier = null, color = '#000000' }) => ({
    value: id,
    identifier,
    color: ldtkColor(color),
    tile: null,
    groupUid: valueGroups.find((group) => group.values.includes(id))?.uid ?? 0,
  }));
  const intGridValuesGroups = valueGroups.map(({ uid, identifier, color }) => ({ uid, identifier, color }));
  const { options, definition, instance } = painted ? ruleKeysOf(level, painted) : {};
  return level.addLayer(
    { name, type: 'IntGrid', grid, opacity, hidden, parallax, ...options },
    { intGridValues, intGridValuesGroups, ...definition },
    { intGridCsv, ...instance },
  );
}
