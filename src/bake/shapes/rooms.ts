// What is asked of a piece that is joined to others by doors.
import { type Diagnostic, type Place, warning } from '../../core/diagnostics.ts';
import type { Point, Vec } from '../../core/geometry.ts';
import { counted, listed } from '../../core/words.ts';
import type { View } from '../../model/directions.ts';
import { type Door, doorCells, glyphIn, GLYPHS, type Shape } from '../../model/shape.ts';
import type { ShapeKeys } from '../../schema/piece.ts';
import type { Baking } from '../reader.ts';
import { findMargin } from './margin.ts';
import { Plot } from './plot.ts';
import { doorsAtOpenings } from './runs.ts';

/** Whether the outline of a piece is ours to find. */
export function mayLoseMargin({ boundary, doors, sockets }: ShapeKeys, hasMarks: boolean, baking: Baking): boolean {
  // What is written with `at` was measured on the outline as drawn.
  const isMeasured = (rule: unknown) => typeof rule === 'object' && 'at' in rule!;
  if (!baking.joinsByDoors || boundary || doors?.some(isMeasured)) return false;
  // With no door it may be a part, and the ground around a part is its holder's floor.
  return hasMarks || Boolean(doors?.length) || !(baking.hasParts || sockets?.some(isMeasured));
}

/** Whether a thing stands in the piece, or on its edge. From the side, it fills the cell above its foot. */
export function standsIn(rows: string[], [x, y]: Vec | Point, view: View): boolean {
  const around = (value: number) => [Math.floor(value), Math.ceil(value) - 1];
  const lines = view === 'side' && y > 0 ? [Math.ceil(y) - 1] : around(y);
  return lines.some((row) => around(x).some((column) => glyphIn(rows, column, row) !== GLYPHS.outside));
}

export function leftInMargin(id: string, names: string[], place: Place): Diagnostic {
  const kinds = listed([...new Set(names)]);
  const message = `\`${id}\` is read without ${counted(names.length, 'thing')} in the margin around its walls: ${kinds}`;
  const help = 'move them within the walls; in a drawn file, `boundary: map` keeps the margin';
  return warning('object-outside', message, { ...place, help });
}

/** The openings of a room. One that is the only way into a nook beside the room is blind. */
export function openingsOfRoom(rows: string[], baking: Baking): Door[] {
  const openings = doorsAtOpenings(rows);
  if (!baking.joinsByDoors || openings.length < 2) return openings;
  const plot = new Plot(rows);
  const cells = openings.map((door) => plot.cellAt(doorCells(door)[0]));
  const regions = plot.regions(cells, plot.isFloor);
  const largest = regions.reduce((most, { length }) => Math.max(most, length), 0);
  const isOpening = plot.flagsOf(cells);
  const nooks = regions.filter((each) => each.length < largest && each.filter((cell) => isOpening[cell]).length < 2);
  const inNook = plot.flagsOf(nooks.flat());
  return openings.map((door, i) => (inNook[cells[i]] ? { ...door, blind: true } : door));
}

/** Refuses a piece whose doors reach none of the floor within its walls. */
export function checkWayIn(id: string, { cells, doors, thin }: Shape, keys: ShapeKeys, place: Place, baking: Baking) {
  if (!cells || thin || !doors.length || !baking.joinsByDoors) return;
  const plot = new Plot(cells);
  const doorways = doors.flatMap(doorCells).map(plot.cellAt);
  const inDoorway = plot.flagsOf(doorways);
  const reached = plot.regions(doorways, (cell) => inDoorway[cell] || plot.isFloor(cell)).flat();
  const isReached = plot.flagsOf(reached);
  const [sealed] = plot.where((cell) => plot.isFloor(cell) && !isReached[cell]);
  if (sealed === undefined) return;
  const inMargin = plot.flagsOf(keys.boundary ? [] : findMargin(plot, [], baking.view).margin);
  if (reached.some((cell) => !inDoorway[cell] && !inMargin[cell])) return;
  const message = `the doors of \`${id}\` reach none of the floor within its walls, as at [${plot.pointOf(sealed).join(', ')}]`;
  const otherwise = keys.map ? 'fill that floor with `#`' : 'write `boundary: map`';
  const help = `put a door in the room's own wall, with floor behind it; if the ground outside is the room, ${otherwise}`;
  baking.reject('no-way-in', message, place, help);
}
