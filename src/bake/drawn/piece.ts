import { defined, type Drawing } from '../../formats/drawing.ts';
import { type Door, doorCells, GLYPHS, type Shape } from '../../model/shape.ts';
import type { Baking, ReadPiece } from '../reader.ts';
import type { ShapeKeys } from '../schema/piece.ts';
import { runsOf } from '../shapes/runs.ts';
import { artOf } from './art.ts';
import { traceCells, type Traced } from './cells.ts';
import { traceDoors } from './doors.ts';
import { readFields } from './fields.ts';
import { trimMargin } from './margin.ts';
import { maskNameOf, traceMasks } from './masks.ts';
import { dataOf, traceObjects, traceSockets } from './objects.ts';
import { traceRock, withRock } from './rock.ts';
import { Tracing } from './tracing.ts';

/**
 * Open cells of the outline that would leak: those of optional doors, which stay as they are when unused, and with
 * `openings`, any that belong to no door.
 */
function leaksOf({ rows, size: [width] }: Traced, doors: Door[], keys: ShapeKeys): Set<number> {
  const cellsOf = (some: Door[]) => some.flatMap(doorCells).map(([x, y]) => y * width + x);
  const leaks = new Set(cellsOf(doors.filter(({ optional }) => optional)));
  if (keys.doors?.includes('openings')) {
    for (const { kind: cell } of runsOf(rows, (x, y) => y * width + x)) leaks.add(cell);
  }
  for (const cell of cellsOf(doors.filter(({ optional }) => !optional))) leaks.delete(cell);
  return new Set([...leaks].filter((cell) => rows[Math.floor(cell / width)][cell % width] !== GLYPHS.solid));
}

/** Makes a piece of a Tiled map or an LDtk level, by the keys beside `from`. */
export async function pieceOfDrawing(drawing: Drawing, keys: ShapeKeys, baking: Baking): Promise<ReadPiece> {
  const tracing = new Tracing(drawing, keys, baking);
  const { id = drawing.name, ...fields } = readFields(tracing);
  const { traced, layers } = trimMargin(id, tracing, traceCells(id, tracing));
  const rock = traceRock(tracing, traced);
  const doors = traceDoors(tracing, traced);
  if (keys.doors?.includes('openings')) tracing.needWalls(Boolean(rock) || traced.rows.some((row) => /[#=]/.test(row)));
  const sockets = traceSockets(tracing, traced);
  const masks = traceMasks(tracing, traced);
  const objects = traceObjects(tracing, traced);

  const { rows, size } = traced;
  const hasWalls = keys.solid || keys.doors?.includes('openings') || rows.some((row) => row.includes(GLYPHS.solid));
  const thin = !hasWalls && (doors.length > 0 || keys.doors !== undefined);
  const sealed = thin ? new Set<number>() : leaksOf(traced, doors, keys);
  const cells = sealed.size
    ? rows.map((row, y) => row.replace(/./g, (glyph, x) => (sealed.has(y * size[0] + x) ? GLYPHS.solid : glyph)))
    : rows;
  const art = await artOf(
    drawing,
    layers.filter((layer) => !maskNameOf(layer)),
    traced,
    tracing.marks,
    baking,
  );
  if (sealed.size) art.sealed = [...sealed];

  const shape = defined<Shape>({
    size: [...size, 0],
    cells,
    thin: thin || undefined,
    doors,
    sockets,
    objects,
    masks,
    art,
  });
  return defined({
    id,
    ...fields,
    shape: rock ? withRock(shape, rows, rock, tracing) : shape,
    data: dataOf(drawing, tracing, traced.corner),
  });
}
