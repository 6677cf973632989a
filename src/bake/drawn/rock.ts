// Rock from the free shapes of a drawing: Tiled's polygons, ellipses and rectangles, and the figures of an SVG file.
import { filled, type Rings, without } from '../../core/clip.ts';
import { inPolygon, type Polygon, rectangle } from '../../core/geometry.ts';
import { defined } from '../../formats/drawing.ts';
import { flattenPath } from '../../formats/svg-in/flatten.ts';
import { refuseTangles } from '../../formats/tangles.ts';
import type { ArtObject } from '../../model/art.ts';
import { placeOf } from '../../model/origin.ts';
import { type Door, GLYPHS, type Shape } from '../../model/shape.ts';
import { isSelector } from '../../schema/drawn.ts';
import { sharedWidth } from '../../space/door-distance.ts';
import { doorsInGaps } from '../shapes/gaps.ts';
import { layRock, type RockSource, withinRockLimits } from '../shapes/rock.ts';
import { type Frame, polygonOf } from './regions.ts';
import { select } from './select.ts';
import type { Tracing } from './tracing.ts';

/** What an object covers, in its drawing's cells, where one outline does not tell: it has holes, or several parts. */
export const regionsOfObjects = new WeakMap<ArtObject, () => Rings>();

const rockSourceOf = (tracing: Tracing): RockSource => ({
  id: tracing.drawing.name,
  place: tracing.placeOf(),
  baking: tracing.baking,
});

function regionOf(object: ArtObject, tracing: Tracing): Rings {
  const outline = polygonOf(object, tracing.drawing);
  if (object.shape === 'polyline' || object.shape === 'point') {
    const help = 'close it, or in Inkscape use Path > Stroke to Path';
    const message = `a line in the rock of \`${tracing.drawing.name}\` encloses nothing`;
    tracing.baking.warn('empty-rock', message, tracing.placeOf(object), help);
    return [];
  }
  if (regionsOfObjects.has(object)) return regionsOfObjects.get(object)!();
  refuseTangles([outline], tracing.placeOf(object));
  if (object.shape !== 'ellipse') return filled([outline]);
  const [[x, y], across, , down] = outline;
  const box = [across[0] - x, across[1] - y, down[0] - x, down[1] - y, x, y];
  return filled(flattenPath('M 0 .5 a .5 .5 0 0 1 1 0 a .5 .5 0 0 1 -1 0', box) as Polygon[]);
}

/** With no selector, the shapes in a layer of the key's name. */
function pickShapes(tracing: Tracing, key: 'rock' | 'air'): ArtObject[] {
  const { keys, all, drawing, baking } = tracing;
  const rules: unknown[] | undefined = keys[key];
  if (rules && !rules.every(isSelector)) {
    const help = 'draw it in the file, and name its layer: `rock: { layer: NAME }`';
    baking.reject('bad-shape', 'beside `from`, `rock` picks from the file', placeOf(keys, key), help);
  }
  const picked = rules?.filter(isSelector).map((rule) => tracing.pick(rule, key)) ?? [
    select(all, { layer: key }, drawing),
  ];
  const objects = picked
    .flatMap(({ objects }) => objects)
    .filter(({ object }) => !object.gid && !object.pivot && !object.text);
  const free = objects.filter(({ object }) => !tracing.marks.has(object));
  return tracing.mark({ objects: free, tiles: [] }, key).objects.map(({ object }) => object);
}

/** The rock of a drawing, in the cells of its piece. Undefined if it has none. Air with no rock is cut from a full piece. */
export function traceRock(tracing: Tracing, { corner, size }: Frame): Rings | undefined {
  const [air, rock] = [pickShapes(tracing, 'air'), pickShapes(tracing, 'rock')];
  if (!air.length && !rock.length) return;
  const source = rockSourceOf(tracing);
  const outlines = [...air, ...rock].map((object) => polygonOf(object, tracing.drawing));
  if (!withinRockLimits(outlines, source)) return;
  const regionsOf = (objects: ArtObject[]) =>
    objects
      .flatMap((object) => regionOf(object, tracing))
      .map((ring): Polygon => ring.map(([x, y]) => [x - corner[0], y - corner[1]]));
  const [solid, cut] = [rock.length ? regionsOf(rock) : [rectangle(0, 0, ...size)], regionsOf(air)];
  refuseTangles([...solid, ...cut], source.place);
  const region = without(solid, cut);
  return withinRockLimits(region, source) ? region : undefined;
}

/** Cuts a shaft where a ladder is drawn right through rock. One whose end merely dips into it cuts nothing. */
function withLadderShafts(region: Rings, rows: string[]): Rings {
  const isLadder = (x: number, y: number) => rows[y]?.[x] === GLYPHS.ladder;
  const inRock = (x: number, y: number) => region.filter((ring) => inPolygon(x + 0.5, y, ring)).length % 2 === 1;
  const shafts: Polygon[] = [];
  rows.forEach((row, top) => {
    for (let x = -1; (x = row.indexOf(GLYPHS.ladder, x + 1)) >= 0;) {
      if (isLadder(x, top - 1)) continue;
      let bottom = top;
      while (isLadder(x, bottom)) bottom++;
      // Every half cell, from just above the ladder to just below it.
      const heights = Array.from({ length: 2 * (bottom - top + 1) }, (_, i) => top - 0.25 + i / 2);
      const air = heights.filter((y) => !inRock(x, y));
      if (air.length && 2 * (air.at(-1)! - air[0]) >= air.length) shafts.push(rectangle(x, air[0], x + 1, air.at(-1)!));
    }
  });
  return shafts.length ? without(region, shafts) : region;
}

/** The shape with its rock. Its doors were traced on cells alone: a mark in a gap of the rock means the whole gap. */
export function withRock(drawn: Shape, rows: string[], region: Rings, tracing: Tracing): Shape {
  const hasTileWalls = rows.some((row) => row.includes(GLYPHS.solid));
  const shape: Shape = hasTileWalls ? { ...drawn } : { ...drawn, cells: rows, thin: true };
  layRock(shape, withLadderShafts(region, rows));
  const takesAll = tracing.keys.doors?.includes('openings');
  if (!takesAll && !drawn.doors.length) return shape;
  const gaps = doorsInGaps(shape, rockSourceOf(tracing));
  const marksIn = (gap: Door) => drawn.doors.filter((mark) => sharedWidth(gap, mark) > 0);
  const doors = gaps.flatMap((gap) => {
    const mark = marksIn(gap).find(({ type }) => type) ?? marksIn(gap)[0];
    return mark || takesAll
      ? defined<Door>({ ...gap, type: mark?.type, optional: takesAll ? undefined : mark.optional })
      : [];
  });
  const buried = takesAll ? [] : drawn.doors.filter((mark) => !gaps.some((gap) => sharedWidth(gap, mark) > 0));
  return { ...shape, doors: [...doors, ...buried] };
}
