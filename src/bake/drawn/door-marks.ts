// The doors that marks on the outline of a piece stand for.
import { flood } from '../../core/flood.ts';
import { boundsAround, type Point, SIDES } from '../../core/geometry.ts';
import type { ArtObject } from '../../model/art.ts';
import { type Door, doorCells, glyphIn, GLYPHS } from '../../model/shape.ts';
import { THICKEST_WALL } from '../shapes/doors.ts';
import { doorOn, doorsFromRuns, doorsAtOpenings } from '../shapes/runs.ts';
import type { Traced } from './cells.ts';
import { cellsUnder, coverageOf, polygonOf } from './regions.ts';
import { type PickedTile, propertyIn } from './select.ts';
import type { Tracing } from './tracing.ts';

const isOutside = (rows: string[], x: number, y: number) => glyphIn(rows, x, y) === GLYPHS.outside;
export const isSolid = (rows: string[], [x, y]: Point) => glyphIn(rows, x, y) === GLYPHS.solid;

const liesOnOutline = (rows: string[], door: Door) =>
  doorCells(door).every(([x, y]) => !isOutside(rows, x, y) && isOutside(rows, x + door.facing[0], y + door.facing[1]));

/** The door along a line that runs within a cell of the outline. */
function doorAlong(rows: string[], a: Point, b: Point): Door[] {
  const along = Math.abs(b[0] - a[0]) > Math.abs(b[1] - a[1]) ? 0 : 1;
  const [first, last] = [a[along], b[along]].map(Math.round).sort((p, q) => p - q);
  const across = (a[1 - along] + b[1 - along]) / 2;
  if (first === last || last - first > rows.length + rows[0].length || Math.abs(a[1 - along] - b[1 - along]) > 0.5)
    return [];
  const candidates = [Math.round(across), Math.floor(across), Math.ceil(across)].flatMap((line) =>
    [1, -1].map((way) => {
      const inner = way > 0 ? line - 1 : line;
      return along ? doorOn([inner, first], [way, 0], last - first) : doorOn([first, inner], [0, way], last - first);
    }),
  );
  return candidates.filter((door) => liesOnOutline(rows, door)).slice(0, 1);
}

/** The whole gap in a wall that a point stands in, or else a door of the given width about the point. */
function doorAtPoint(rows: string[], [x, y]: Point, width: number | undefined): Door[] {
  const half = (width ?? 1) / 2;
  const [left, top] = [x, y].map((middle) => Math.floor(middle - half + 0.5));
  const away = (door: Door) => Math.abs(door.facing[0] ? door.at[0] - x : door.at[1] - y);
  const [door] = [
    ...doorAlong(rows, [left, y], [left + 2 * half, y]),
    ...doorAlong(rows, [x, top], [x, top + 2 * half]),
  ].sort((a, b) => away(a) - away(b));
  if (!door || width !== undefined || !rows.some((row) => row.includes(GLYPHS.solid))) return door ? [door] : [];
  return [doorsAtOpenings(rows).find((gap) => overlap(gap, door)) ?? door];
}

function overlap(a: Door, b: Door): boolean {
  const along = a.facing[0] ? 1 : 0;
  const inLine = String(a.facing) === String(b.facing) && a.at[1 - along] === b.at[1 - along];
  return inLine && Math.abs(a.at[along] - b.at[along]) < (a.width + b.width) / 2;
}

/** What the marks of one selector have given so far. */
export interface Marks {
  tracing: Tracing;
  traced: Traced;
  /** Whether the recipe says that these are doors. Others may be gates within the room. */
  isAsked: boolean;
  /** The type of each marked cell of the outline, or `true`. */
  onOutline: Map<number, string | true>;
  /** Every cell under a mark. */
  covered: Set<number>;
  /** Of the marks that cover no cell. */
  lines: Door[];
}

/** A mark that is partly on a gap means the gap. One that is all on wall cuts the wall. */
function markCells(marks: Marks, cells: number[], type: string | undefined, isOneMark: boolean): boolean {
  const { rows, size } = marks.traced;
  const pointOf = (cell: number): Point => [cell % size[0], Math.floor(cell / size[0])];
  const onOutline = cells.filter((cell) => {
    const [x, y] = pointOf(cell);
    return !isOutside(rows, x, y) && SIDES.some(([dx, dy]) => isOutside(rows, x + dx, y + dy));
  });
  for (const cell of cells) marks.covered.add(cell);
  const open = onOutline.filter((cell) => !isSolid(rows, pointOf(cell)));
  for (const cell of isOneMark && open.length ? open : onOutline) marks.onOutline.set(cell, type ?? true);
  return onOutline.length > 0;
}

/** A mark on the inner face of a thick outer wall, or in a gap of it, is a door straight through that wall. */
function markSunken(marks: Marks, cells: number[], type: string | undefined): boolean {
  const { rows, size } = marks.traced;
  if (!marks.isAsked || !cells.length) return false;
  const { min, max } = boundsAround(cells.map((cell) => [cell % size[0], Math.floor(cell / size[0])]));
  const doors = SIDES.flatMap((side) => {
    const [across, way] = side[0] ? [0, side[0]] : [1, side[1]];
    const width = max[1 - across] - min[1 - across] + 1;
    const inner = way > 0 ? min[across] : max[across];
    const doorAt = (step: number) => doorOn(min.slice(0, 2).with(across, inner + way * step) as Point, side, width);
    const glyphsAt = (step: number, more = 0) =>
      doorCells({ ...doorAt(step), width: width + more }).map(([x, y]) => glyphIn(rows, x, y));
    if (glyphsAt(-1).some((glyph) => glyph === GLYPHS.solid || glyph === GLYPHS.outside)) return [];
    for (let depth = 1; depth <= THICKEST_WALL; depth++) {
      const line = glyphsAt(depth - 1, 2);
      if (line[0] !== GLYPHS.solid || line.at(-1) !== GLYPHS.solid) return [];
      const door = doorAt(depth - 1);
      if (liesOnOutline(rows, door)) return { ...door, type, depth };
    }
    return [];
  });
  marks.lines.push(...doors.sort((a, b) => a.depth - b.depth).slice(0, 1));
  return doors.length > 0;
}

/** Each of these two tells whether its mark lies on the outline. */
export function markObject(marks: Marks, object: ArtObject, type: string | undefined): boolean {
  const { drawing, baking } = marks.tracing;
  const { rows, corner } = marks.traced;
  const points = polygonOf(object, drawing).map(([x, y]): Point => [x - corner[0], y - corner[1]]);
  const { min, max } = boundsAround(points);
  let doors: Door[];
  if (min[0] === max[0] && min[1] === max[1]) {
    const width = propertyIn(object, 'width')?.value;
    doors = doorAtPoint(rows, points[0], width && Number.isInteger(width) ? (width as number) : baking.doorWidth(type));
  } else if (object.shape === 'polyline') {
    doors = points.slice(1).flatMap((point, i) => doorAlong(rows, points[i], point));
    if (points.length > 2) doors = doors.map((door) => ({ ...door, optional: true }));
  } else if (markCells(marks, [...cellsUnder(object, marks.traced, drawing)], type, true)) {
    return true;
  } else {
    // Too thin to cover a cell's centre, or just outside the piece.
    const edges = points.map((point, i) => [point, points.at(i - 1)!].map((each) => each.map(Math.round) as Point));
    doors = edges.flatMap(([a, b]) => doorAlong(rows, a, b)).slice(0, 1);
    if (!doors.length) return markSunken(marks, [...cellsUnder(object, marks.traced, drawing)], type);
  }
  for (const door of doors) marks.lines.push({ ...door, type });
  return doors.length > 0;
}

export function markTiles(marks: Marks, picked: { tiles: PickedTile; type?: string }[]): boolean {
  const [width] = marks.traced.size;
  const types = new Map<number, string | undefined>();
  for (const { tiles, type } of picked) {
    const covered = coverageOf({ tiles: [tiles] }, marks.traced, marks.tracing.drawing);
    for (let cell = -1; (cell = covered.indexOf(1, cell + 1)) >= 0;) types.set(cell, type);
  }
  const beside = (cell: number) =>
    [cell % width ? cell - 1 : cell, (cell + 1) % width ? cell + 1 : cell, cell - width, cell + width].filter((other) =>
      types.has(other),
    );
  let found = false;
  for (const [first, type] of types) {
    const mark = [...flood([first], beside)];
    const onOutline = mark.filter((cell) => markCells(marks, [cell], types.get(cell), false));
    found = onOutline.length > 0 || markSunken(marks, mark, type) || found;
    for (const cell of mark) types.delete(cell);
  }
  return found;
}

/** A mark that fills a gap in a thick wall makes a door as deep. */
function deepened({ traced: { rows, size }, covered }: Marks, door: Door): Door {
  const isGap = ([x, y]: Point) => !isOutside(rows, x, y) && !isSolid(rows, [x, y]) && covered.has(y * size[0] + x);
  const fillsGap = (depth: number) => {
    const [jamb, ...cells] = doorCells({ ...door, width: door.width + 2, depth }).slice(-door.width - 2);
    return [jamb, cells.pop()!].every((cell) => isSolid(rows, cell)) && cells.every(isGap);
  };
  let depth = 0;
  while (fillsGap(depth + 1)) depth++;
  // In a very short corridor the marks of two doors touch. Each door takes its own half.
  const beyond = doorCells({ ...door, depth: depth + 1 }).slice(-door.width);
  if (beyond.every(([x, y]) => isOutside(rows, x, y))) depth = Math.floor(depth / 2);
  return depth > 1 ? { ...door, depth } : door;
}

export function markedDoors(marks: Marks): Door[] {
  const { traced, onOutline, lines } = marks;
  const runs = onOutline.size ? doorsFromRuns(traced.rows, (x, y) => onOutline.get(y * traced.size[0] + x)) : [];
  return [...runs.map((door) => deepened(marks, door)), ...lines];
}
