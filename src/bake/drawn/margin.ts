// Takes the margin off a drawn room: its cells, and all that is drawn in them.
import type { Point } from '../../core/geometry.ts';
import { type DrawingLayer, withTiles } from '../../formats/drawing.ts';
import { type ArtObject, isPaint } from '../../model/art.ts';
import { glyphIn, GLYPHS } from '../../model/shape.ts';
import { cropRows } from '../shapes/cells.ts';
import { withoutMargin } from '../shapes/margin.ts';
import { leftInMargin, mayLoseMargin, standsIn } from '../shapes/rooms.ts';
import type { Traced } from './cells.ts';
import { doorMarksOf, doorRulesOf } from './doors.ts';
import { cellsUnder, coverageOf, footOf } from './regions.ts';
import { nameOf, type Picked } from './select.ts';
import { thinCells } from './thin.ts';
import type { Tracing } from './tracing.ts';

function markedCells({ objects, tiles }: Picked, traced: Traced, { drawing }: Tracing): Point[] {
  const { corner, size } = traced;
  const covered = coverageOf({ tiles }, traced, drawing);
  const points: Point[] = [];
  for (const { object } of objects) {
    let cells = [...cellsUnder(object, traced, drawing)];
    if (!cells.length) cells = [...thinCells(object, 'solid', traced, drawing)];
    for (const cell of cells) covered[cell] = 1;
    // A mark on or beyond the edge of the map stands for the nearest cell.
    const nearest = (at: number, axis: number) => Math.max(0, Math.min(size[axis] - 1, Math.floor(at) - corner[axis]));
    if (!cells.length) points.push(footOf(object, drawing, 'top').map(nearest) as Point);
  }
  for (let cell = -1; (cell = covered.indexOf(1, cell + 1)) >= 0;)
    points.push([cell % size[0], Math.floor(cell / size[0])]);
  return points;
}

/** The cells of the room alone, and the layers with nothing in its margin. */
export function trimMargin(id: string, tracing: Tracing, traced: Traced): { traced: Traced; layers: DrawingLayer[] } {
  const { drawing, keys, baking, all } = tracing;
  const asDrawn = { traced, layers: drawing.layers };
  if ([...tracing.marks.values()].includes('boundary')) return asDrawn;
  const picked = doorRulesOf(keys).flatMap((rule) => (rule === 'openings' ? [] : doorMarksOf(tracing, rule)));
  const marks = picked.flatMap((each) => markedCells(each, traced, tracing));
  const kept = mayLoseMargin(keys, marks.length > 0, baking) && withoutMargin(traced.rows, marks, baking.view);
  if (!kept) return asDrawn;

  const [left, top] = traced.corner;
  const doors = new Set(picked.flatMap(({ objects }) => objects.map(({ object }) => object)));
  const isLost = (object: ArtObject) => {
    const [x, y] = footOf(object, drawing, baking.view);
    const [was, is] = [traced.rows, kept].map((rows) => standsIn(rows, [x - left, y - top], baking.view));
    // An image under the whole room may have its middle anywhere.
    const isBackdrop = isPaint(object) && [...cellsUnder(object, traced, drawing)].some(isKept);
    return was && !is && !doors.has(object) && !tracing.marks.has(object) && !isBackdrop;
  };
  const isKept = (cell: number) => kept[Math.floor(cell / traced.size[0])][cell % traced.size[0]] !== GLYPHS.outside;
  const lost = all.objects.filter(({ object }) => isLost(object));
  for (const { object } of lost) tracing.marks.set(object, 'margin');
  const things = lost.filter(({ object }) => !isPaint(object));
  const names = things.map(({ object, layer }) => object.class ?? object.name ?? nameOf(layer));
  if (things.length) baking.report(leftInMargin(id, names, tracing.placeOf(things[0].object)));

  // Other rooms may come to lie where the margin was, so its art goes too.
  const layers = drawing.layers.map((layer): DrawingLayer => {
    if (layer.kind === 'objects')
      return { ...layer, objects: layer.objects.filter((object) => tracing.marks.get(object) !== 'margin') };
    if (layer.kind !== 'tiles') return layer;
    return withTiles(layer, (tile) => {
      const [x, y] = [layer.tiles[3 * tile] - left, layer.tiles[3 * tile + 1] - top].map(Math.floor);
      return glyphIn(kept, x, y) === glyphIn(traced.rows, x, y);
    });
  });
  const { rows, corner } = cropRows(id, kept, tracing.placeOf());
  return { traced: { rows, corner: [left + corner[0], top + corner[1]], size: [rows[0].length, rows.length] }, layers };
}
