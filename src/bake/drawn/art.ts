import { basename } from 'pathe';
import type { Place } from '../../core/diagnostics.ts';
import type { Point } from '../../core/geometry.ts';
import { tidy } from '../../core/maths.ts';
import {
  defined,
  type Drawing,
  type DrawingLayer,
  identified,
  type ImageLayer,
  nextGid,
} from '../../formats/drawing.ts';
import {
  type Art,
  type ArtLayer,
  type ArtObject,
  type NumberedTileset,
  objectCell,
  type Tileset,
} from '../../model/art.ts';
import { imagesOf, mapProperties } from '../../model/tilesets.ts';
import type { Baking } from '../reader.ts';
import type { Frame } from './regions.ts';

/** An image that repeats is laid out as this many copies at most. */
const MOST_COPIES = 4096;

/** Puts a tileset in the bundle, and its images among the assets. */
export async function addTileset(tileset: Tileset, baking: Baking, place: Place): Promise<void> {
  if ((baking.tilesets.get(tileset.id)?.count ?? -1) >= tileset.count) return;
  baking.tilesets.set(tileset.id, tileset);
  for (const { path } of imagesOf(tileset)) await baking.asset(path, place);
}

/** The art of a piece that is one tile. */
export const artOfTile = ({ id, tileSize }: Tileset, tile: number): Art => ({
  cell: tileSize,
  tilesets: [{ firstGid: 1, id }],
  layers: [{ kind: 'tiles', path: ['Tiles'], opacity: 1, tiles: [0, 0, 1 + tile] }],
});

/** An image layer cannot turn, and a tile object can. So it becomes the one tile of a tileset of its own. */
function asObjects(layer: ImageLayer, drawing: Drawing, tilesets: NumberedTileset[], frame: Frame): ArtLayer {
  const { kind, image, at, crop, size: shown, repeat = [false, false], ...base } = layer;
  if (!image) return { ...base, kind: 'objects', objects: [] };
  const { cell, isometric } = drawing;
  const size = shown ?? (image.size.map((side, axis) => side || frame.size[axis] * cell[axis]) as Point);
  const tiles = [defined({ id: 0, image, crop })];
  const tileset = identified({
    name: basename(image.path),
    tileSize: image.size,
    count: 1,
    columns: 0,
    margin: 0,
    spacing: 0,
    tiles,
  });
  const gid = nextGid(tilesets);
  tilesets.push({ firstGid: gid, tileset });

  const [xs, ys] = [0, 1].map((axis) => {
    if (!repeat[axis] || isometric) return [at[axis]];
    const start = frame.corner[axis] * cell[axis];
    const first = at[axis] + Math.floor((start - at[axis]) / size[axis]) * size[axis];
    const length = Math.min(MOST_COPIES, Math.ceil((start + frame.size[axis] * cell[axis] - first) / size[axis]));
    return Array.from({ length }, (_, i) => first + i * size[axis]);
  });
  const anchorAt = (x: number, y: number): Point => {
    if (!isometric) return [x, y];
    const across = ((x + size[0] / 2) / cell[0] - (drawing.size?.[1] ?? 0) / 2) * cell[1];
    return [y + size[1] + across, y + size[1] - across];
  };
  const objects = ys
    .slice(0, MOST_COPIES / xs.length)
    .flatMap((y) => xs.map((x): ArtObject => ({ id: 0, shape: 'tile', at: anchorAt(x, y), size, rotation: 0, gid })));
  return { ...base, kind: 'objects', objects, ordered: true };
}

function movedLayer(
  { line, ...layer }: ArtLayer,
  drawing: Drawing,
  corner: Point,
  marks: Map<ArtObject, string>,
): ArtLayer {
  if (layer.kind === 'group') return layer;
  if (layer.kind === 'tiles') {
    const auto = layer.auto && { ...layer.auto, corner: [0 - corner[0], 0 - corner[1]] as Point };
    return defined({ ...layer, auto, tiles: layer.tiles.map((value, i) => value - (corner[i % 3] ?? 0)) });
  }
  const moved = (point: Point) =>
    point.map((value, axis) => tidy(value - corner[axis] * objectCell(drawing)[axis])) as Point;
  const objects = layer.objects.map((object) =>
    defined({
      ...object,
      line: undefined,
      at: moved(object.at),
      marks: marks.get(object),
      properties:
        object.properties &&
        mapProperties(object.properties, (property) =>
          property.type === 'point' ? { ...property, value: moved(property.value as Point) } : property,
        ),
    }),
  );
  return { ...layer, objects };
}

export async function artOf(
  drawing: Drawing,
  layers: DrawingLayer[],
  frame: Frame,
  marks: Map<ArtObject, string>,
  baking: Baking,
): Promise<Art> {
  const { editor, file, name, size, ...looks } = drawing;
  const tilesets = [...drawing.tilesets];
  const flat = layers.map((layer) => (layer.kind === 'image' ? asObjects(layer, drawing, tilesets, frame) : layer));
  for (const { tileset } of tilesets) await addTileset(tileset, baking, { file, line: 1 });
  return {
    ...looks,
    tilesets: tilesets.map(({ firstGid, tileset }) => ({ firstGid, id: tileset.id })),
    layers: flat.map((layer) => movedLayer(layer, drawing, frame.corner, marks)),
  };
}
