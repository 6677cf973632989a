import type { Point } from '../../core/geometry.ts';
import { hypot } from '../../core/maths.ts';
import { entryOf } from '../../core/memo.ts';
import { type ArtObject, ENTITY_IID, objectCell, type Property } from '../../model/art.ts';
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

/** Gives properties whose references lead to the objects of the level's map. */
export type Follow = (properties: Property[]) => Property[];

/** The objects by the key of their layer, each with a new id; and for each placed piece, where its references now lead. */
export function objectsOf(stamps: Stamp[], map: TileMap) {
  const byLayer = new Map<string, ArtObject[]>();
  const byIid = new Map<unknown, ArtObject[]>();
  let count = 0;
  const copies = stamps.map((stamp) => {
    const mend = wallMender(stamp);
    const byDrawnId = new Map<unknown, ArtObject>();
    const all: ArtObject[] = [];
    for (const { key, objects } of stamp.painting.layers) {
      for (const object of objects.filter(({ id }) => !stamp.leftOut?.includes(id)).flatMap(mend)) {
        const tile = object.gid ? tileOf(map.tilesets, object.gid) : undefined;
        const placed = { ...placeObject(object, stamp.pose, tile, map), id: ++count };
        if (isWalledUp(object, stamp)) Object.assign(placed, { hidden: true, walledUp: true });
        // The parts of a wall share its id, and references go to the first.
        if (object.id && !byDrawnId.has(object.id)) byDrawnId.set(object.id, placed);
        const iid = object.properties?.find(({ name }) => name === ENTITY_IID)?.value;
        if (iid && !placed.walledUp) entryOf(byIid, iid, () => []).push(placed);
        entryOf(byLayer, key, () => []).push(placed);
        all.push(placed);
      }
    }
    return { stamp, byDrawnId, all };
  });

  const follows = new Map<number | undefined, Follow>();
  for (const { stamp, byDrawnId, all } of copies) {
    /** Of the copies of an object of another piece, the nearest is meant. */
    const followFrom =
      (from: number[]): Follow =>
      (properties) =>
        mapProperties(properties, (property) => {
          if (property.type !== 'object') return property;
          const away = ({ at }: ArtObject) => hypot(at[0] - from[0], at[1] - from[1]);
          const target =
            byDrawnId.get(property.value) ?? byIid.get(property.value)?.reduce((a, b) => (away(b) < away(a) ? b : a));
          return { ...property, value: target?.id ?? 0 };
        });
    for (const object of all) object.properties &&= followFrom(object.at)(object.properties);
    follows.set(stamp.piece, followFrom(objectCell(map).map((side, axis) => side * stamp.pose.at[axis])));
  }
  return { byLayer, follows };
}
