import { defined, type Drawing } from '../../formats/drawing.ts';
import { GLYPHS, type Shape } from '../../model/shape.ts';
import type { ShapeKeys } from '../../schema/piece.ts';
import type { Baking, ReadPiece } from '../reader.ts';
import { artOf } from './art.ts';
import { looksWalled, traceCells } from './cells.ts';
import { traceDoors } from './doors.ts';
import { readFields } from './fields.ts';
import { trimMargin } from './margin.ts';
import { maskNameOf, traceMasks } from './masks.ts';
import { pickMaybes, traceMaybes, withoutMarks } from './maybe.ts';
import { dataOf, traceObjects, traceSockets } from './objects.ts';
import { traceRock, withRock } from './rock.ts';
import { Tracing } from './tracing.ts';

/** Makes a piece of a Tiled map or an LDtk level, by the keys beside `from`. */
export async function pieceOfDrawing(drawing: Drawing, keys: ShapeKeys, baking: Baking): Promise<ReadPiece> {
  const tracing = new Tracing(drawing, keys, baking);
  const { id = drawing.name, ...fields } = readFields(tracing);
  const maybes = pickMaybes(tracing);
  const { traced, layers } = trimMargin(id, tracing, traceCells(id, tracing));
  const rock = traceRock(tracing, traced);
  const doors = traceDoors(tracing, traced);
  const isPaintedRoom = tracing.all.tiles.length > 0 && (doors.length > 0 || keys.doors !== undefined);
  const hasOpenings = keys.doors?.includes('openings');
  if (isPaintedRoom || hasOpenings) {
    const hasSolids = Boolean(rock) || traced.rows.some((row) => /[#=]/.test(row));
    tracing.expectWalls(hasSolids, !hasSolids && (hasOpenings || looksWalled(tracing, traced)));
  }
  const sockets = traceSockets(tracing, traced);
  const masks = traceMasks(tracing, traced);
  const objects = traceObjects(tracing, traced);

  const { rows, size } = traced;
  const hasWalls = keys.solid?.length || hasOpenings || rows.some((row) => row.includes(GLYPHS.solid));
  const thin = !hasWalls && (doors.length > 0 || keys.doors !== undefined);
  const art = await artOf(
    drawing,
    withoutMarks(layers, maybes, drawing).filter((layer) => !maskNameOf(layer)),
    traced,
    tracing.marks,
    baking,
  );

  const shape = defined<Shape>({
    size: [...size, 0],
    cells: rows,
    thin: thin || undefined,
    doors,
    sockets,
    objects: objects.map(([, object]) => object),
    masks,
    maybe: traceMaybes(maybes, tracing, traced),
    art: objects.length ? { ...art, actors: objects.map(([drawnAs]) => drawnAs) } : art,
  });
  return defined({
    id,
    ...fields,
    shape: rock ? withRock(shape, rows, rock, tracing) : shape,
    data: dataOf(drawing, tracing, traced.corner),
  });
}
