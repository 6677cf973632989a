import type { Point } from '../../core/geometry.ts';
import { entryOf, memo } from '../../core/memo.ts';
import { type Art, type ArtLayer, type ArtObject, entryFor } from '../../model/art.ts';
import type { Bundle } from '../../model/bundle.ts';
import type { Shape } from '../../model/shape.ts';
import { cellOfTile, drawnSize, numberTilesets, type Tile, tileOf } from '../../model/tilesets.ts';

/** A tile with all that placing it needs. Strokes that are alike are one object. */
export interface Stroke {
  /** One of the bundle's. */
  gid: number;
  alpha: number;
  /** From the cell that it counts for to where it is drawn, in cells. */
  shift: Point;
  tile: Tile;
  /** In pixels, before any diagonal flip. */
  size: Point;
  upright: boolean;
}

export interface PaintedLayer {
  /** Layers of different pieces with one key become one layer of the level. */
  key: string;
  layer: ArtLayer;
  /** In the order of drawing, each with the cell that it counts for. */
  strokes: { x: number; y: number; stroke: Stroke }[];
  objects: ArtObject[];
}

/** A piece's art, in the gids of its bundle. */
export interface Painting {
  shape: Shape;
  art: Art;
  layers: PaintedLayer[];
}

export const tilesetsOf = memo((bundle: Bundle) => numberTilesets(bundle.tilesets));

/** A tile with the property `upright` moves with its piece, and never turns. */
export const isUpright = ({ details, tileset }: Tile) =>
  [details, tileset].flatMap((each) => each?.properties ?? []).find(({ name }) => name === 'upright')?.value === true;

function keysOf(layers: ArtLayer[]): string[] {
  const seen = new Map<string, number>();
  return layers.map((layer) => {
    const { kind, path, opacity, hidden, tint, parallax } = layer;
    if (kind === 'group') return JSON.stringify(path);
    const key = JSON.stringify([kind, path, opacity, hidden, tint, parallax, kind === 'tiles' && layer.values]);
    seen.set(key, (seen.get(key) ?? 0) + 1);
    return key + seen.get(key);
  });
}

/** Gives the one object that stands for a stroke in a bundle. */
export const strokesOf = memo((bundle: Bundle) => {
  const strokes = new Map<string, Stroke>();
  return (gid: number, alpha: number, shift: Point, cell: Point): Stroke =>
    entryOf(strokes, `${gid} ${alpha} ${shift} ${cell}`, () => {
      const tile = tileOf(tilesetsOf(bundle), gid);
      return { gid, alpha, shift, tile, size: drawnSize(tile, cell), upright: isUpright(tile) };
    });
});

function readPainting(shape: Shape, art: Art, bundle: Bundle): Painting {
  const [tilesets, strokeOf] = [tilesetsOf(bundle), strokesOf(bundle)];
  const moves = art.tilesets.map(({ firstGid, id }) => ({
    firstGid,
    by: tilesets.find(({ tileset }) => tileset.id === id)!.firstGid - firstGid,
  }));
  const renumbered = (gid: number) => gid + entryFor(moves, gid)!.by;
  const keys = keysOf(art.layers);
  const layers = art.layers.map((layer, index) => {
    const painted: PaintedLayer = { key: keys[index], layer, strokes: [], objects: [] };
    if (layer.kind === 'objects') {
      painted.objects = layer.objects.map((object) =>
        object.gid ? { ...object, gid: renumbered(object.gid) } : object,
      );
    }
    for (let i = 0; layer.kind === 'tiles' && i < layer.tiles.length; i += 3) {
      const [atX, atY, gid] = [layer.tiles[i], layer.tiles[i + 1], renumbered(layer.tiles[i + 2])];
      const [x, y] = cellOfTile(atX, atY, drawnSize(tileOf(tilesets, gid), art.cell), art.cell);
      painted.strokes.push({ x, y, stroke: strokeOf(gid, layer.alphas?.[i / 3] ?? 1, [atX - x, atY - y], art.cell) });
    }
    return painted;
  });
  return { shape, art, layers };
}

/** Gives undefined for a shape with no art. */
export const paintingsOf = memo((bundle: Bundle) =>
  memo((shape: Shape) => shape.art && readPainting(shape, shape.art, bundle)),
);

/** One list of layers that keeps the order of each painting's, with the layers of a group side by side. */
export function mergeLayers(paintings: Painting[], isOverlay = (_: Painting) => false): PaintedLayer[] {
  const merged: PaintedLayer[] = [];
  // The art of a door or portal that shares no layer with the rooms would else lie under their floor.
  const keys = new Set(paintings.flatMap((each) => (isOverlay(each) ? [] : each.layers.map(({ key }) => key))));
  const isOnTop = (painting: Painting) => isOverlay(painting) && !painting.layers.some(({ key }) => keys.has(key));
  for (const painting of paintings.toSorted((a, b) => Number(isOnTop(a)) - Number(isOnTop(b)))) {
    const { layers } = painting;
    let next = isOnTop(painting) ? merged.length : 0;
    for (const layer of layers) {
      const known = merged.findIndex(({ key }) => key === layer.key);
      if (known < 0) merged.splice(next++, 0, layer);
      else next = Math.max(next, known + 1);
    }
  }
  const within = (group: string[]): PaintedLayer[] =>
    merged
      .filter(({ layer: { path } }) => path.length === group.length + 1 && group.every((name, i) => name === path[i]))
      .flatMap((each) => (each.layer.kind === 'group' ? [each, ...within(each.layer.path)] : each));
  return within([]);
}
