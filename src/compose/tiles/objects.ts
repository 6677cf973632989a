import type { Point } from '../../core/geometry.ts';
import { entryOf } from '../../core/memo.ts';
import { type ArtObject, objectCell, type Property } from '../../model/art.ts';
import { GLYPHS } from '../../model/shape.ts';
import { mapProperties, tileOf } from '../../model/tilesets.ts';
import type { TileMap } from './map.ts';
import type { Stamp } from './stamps.ts';
import { placeObject } from './turn.ts';
import { wallMender } from './wall-objects.ts';

/** Whether it is the picture of a door that is now wall, or stands where a part has put a wall. */
function isWalledUp({ marks, gid, at, size }: ArtObject, { changes, buried, painting }: Stamp): boolean {
  const [cell, [width]] = [objectCell(painting.art), painting.shape.size];
  const middle = at.map((pixels, axis) => (pixels + size[axis] / 2) / cell[axis]) as Point;
  if (!marks) return buried.has(Math.floor(middle[1]) * width + Math.floor(middle[0]));
  const covers = (value: number, axis: number) => Math.abs(value + 0.5 - middle[axis]) <= size[axis] / cell[axis] / 2;
  const isCovered = ([index, glyph]: [number, unknown]) =>
    glyph === GLYPHS.solid && [index % width, Math.floor(index / width)].every(covers);
  return marks === 'door' && gid !== undefined && [...changes].some(isCovered);
}

/** By the key of their layer. Each has a new id, which references to it follow. */
export function objectsOf(stamps: Stamp[], map: TileMap): Map<string, ArtObject[]> {
  const byLayer = new Map<string, ArtObject[]>();
  let count = 0;
  for (const stamp of stamps) {
    const mend = wallMender(stamp);
    const layers = stamp.painting.layers.map(({ key, objects }) => ({
      key,
      objects: objects.filter(({ id }) => !stamp.leftOut?.includes(id)).flatMap(mend),
    }));
    // The parts of a wall share its id, and references go to the first.
    const ids = new Map(
      layers
        .flatMap(({ objects }) => objects)
        .map(({ id }, i) => [id, count + i + 1] as const)
        .reverse(),
    );
    const follow = (property: Property) =>
      property.type === 'object' && property.value
        ? { ...property, value: ids.get(property.value as number) ?? 0 }
        : property;
    for (const { key, objects } of layers) {
      for (const object of objects) {
        const tile = object.gid ? tileOf(map.tilesets, object.gid) : undefined;
        const placed = { ...placeObject(object, stamp.pose, tile, map), id: ++count };
        placed.properties &&= mapProperties(placed.properties, follow);
        entryOf(byLayer, key, () => []).push(
          isWalledUp(object, stamp) ? { ...placed, hidden: true, walledUp: true } : placed,
        );
      }
    }
  }
  return byLayer;
}
