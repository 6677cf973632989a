import type { MapLayer } from '../../compose/tiles/index.ts';
import type { Point } from '../../core/geometry.ts';
import { clamp } from '../../core/maths.ts';
import { tilesOf } from '../art/sprites.ts';
import type { Json } from '../json.ts';
import type { Project } from './project.ts';
import { ruleKeysOf } from './write-rules.ts';
import { type Cut, sheetFor } from './write-sheets.ts';

/** The editor keeps a tile by its cell, so an offset that all tiles share must be the layer's. */
function sharedOffset(cuts: Cut[], side: number): Point {
  const [first = [0, 0], ...rest] = cuts.map(({ px }) => px.map((pixels) => pixels - Math.round(pixels / side) * side));
  return rest.every(([x, y]) => x === first[0] && y === first[1]) ? (first as Point) : [0, 0];
}

/** A `stack` is one layer and those that continue it. LDtk holds them in one. */
export function addTiles(project: Project, name: string, stack: MapLayer[]): Json {
  const [{ tint, hidden, parallax }] = stack;
  const opacity = Math.max(...stack.map((each) => each.opacity));
  const tiles = stack.flatMap((each) =>
    Array.from(tilesOf(each, project.scene), (placed) => ({
      ...placed,
      alpha: placed.alpha * (opacity ? each.opacity / opacity : 1),
    })),
  );
  const layer = { name, type: 'Tiles' as const, opacity, hidden, parallax };
  if (!tiles.length) return project.addLayer({ ...layer, grid: project.grid }, {}, {});

  const [{ uid, relPath, side }, cuts] = sheetFor(project, name, tiles, tint);
  const offset = sharedOffset(cuts, side);
  const counts = [project.columnsAt(side), project.rowsAt(side)];
  const gridTiles = cuts.map(({ px: at, src, id, flips, alpha }) => {
    const px = at.map((pixels, axis) => pixels - offset[axis]);
    const [column, row] = px.map((pixels, axis) => clamp(Math.round(pixels / side), 0, counts[axis] - 1));
    return { px, src, f: flips, t: id, d: [row * counts[0] + column], a: alpha };
  });
  return project.addLayer(
    { ...layer, grid: side, offset },
    { tilesetDefUid: uid },
    { __tilesetDefUid: uid, __tilesetRelPath: relPath, gridTiles },
  );
}

/** With `painted`, the layer that its own rules paint, the two are one layer again. */
export function addIntGrid(project: Project, name: string, stack: MapLayer[], painted?: MapLayer): Json {
  const [{ opacity, hidden, parallax }] = stack;
  const ruled = [...project.scene.rules.values()].find(({ auto }) => auto.source === name);
  const tiles = stack.flatMap((each) => [...tilesOf(each, project.scene)]);
  const tileset = ruled?.values ?? tiles[0]?.tile.tileset;
  const valueGroups = tileset?.rules?.valueGroups ?? [];
  const grid = tileset?.tileSize[0] ?? project.grid;
  const [columns, rows] = [project.columnsAt(grid), project.rowsAt(grid)];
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
    color,
    tile: null,
    groupUid: valueGroups.find((group) => group.values.includes(id))?.uid ?? 0,
  }));
  const intGridValuesGroups = valueGroups.map(({ uid, identifier, color }) => ({ uid, identifier, color }));
  const { options, definition, instance } = painted ? ruleKeysOf(project, painted) : {};
  return project.addLayer(
    { name, type: 'IntGrid', grid, opacity, hidden, parallax, ...options },
    { intGridValues, intGridValuesGroups, ...definition },
    { intGridCsv, ...instance },
  );
}
