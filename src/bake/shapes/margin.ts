// A room is often drawn on a larger canvas. The cells around its walls are its margin, and are no part of it.
//
//   ,,,,,,,      ,  margin
//   ,##.##,      .  the room's floor, which takes in the gaps of its wall
//   ,#...#,
//   ,#####,
import { boundsAround, type Point } from '../../core/geometry.ts';
import type { View } from '../../model/directions.ts';
import { GLYPHS } from '../../model/shape.ts';
import { Plot } from './plot.ts';

/** A room has wall along at least this share of its edge. The floor between scattered trees has less. */
const WALLED = 2 / 3;
/** A piece is one room if this share of its solid cells are that room's walls. A hut among trees has fewer. */
const OWN_WALLS = 3 / 4;
/** With more wall than this for each cell of floor, it is a hollow in rock and no room. */
const WALL_PER_FLOOR = 5;

/** Whether a cell has walls on both sides, along its row or its column. */
function betweenWalls({ glyphs, width }: Plot): (cell: number) => boolean {
  const height = glyphs.length / width;
  const [left, right] = [new Int32Array(height).fill(width), new Int32Array(height)];
  const [top, bottom] = [new Int32Array(width).fill(height), new Int32Array(width)];
  for (let cell = -1; (cell = glyphs.indexOf(GLYPHS.solid, cell + 1)) >= 0;) {
    const [x, y] = [cell % width, Math.floor(cell / width)];
    [left[y], right[y], top[x], bottom[x]] = [Math.min(left[y], x), x, Math.min(top[x], y), y];
  }
  return (cell) => {
    const [x, y] = [cell % width, Math.floor(cell / width)];
    return (left[y] < x && x < right[y]) || (top[x] < y && y < bottom[x]);
  };
}

const isCorner = ({ steps, isInside }: Plot, cell: number) =>
  steps.some((step, i) => !isInside(cell + step) && !isInside(cell + steps.at(i - 1)!));

function surrounds(plot: Plot, around: number[], within: number[]): boolean {
  const [outer, inner] = [around, within].map((cells) => boundsAround(cells.map(plot.pointOf)));
  return [0, 1].every((axis) => outer.min[axis] < inner.min[axis] && outer.max[axis] > inner.max[axis]);
}

/** The floor within the walls, in the parts that walls and marks divide it into. The likeliest room comes first. */
function chambersOf(plot: Plot, beyond: Uint8Array, marked: Uint8Array) {
  const isWithin = (cell: number) => plot.isFloor(cell) && !beyond[cell] && !marked[cell];
  const chambers = plot.regions(plot.where(isWithin), isWithin).map((cells) => {
    let [walls, gaps] = [0, 0];
    for (const cell of cells) {
      for (const step of plot.steps) {
        if (plot.isSolid(cell + step) || marked[cell + step]) walls++;
        else if (!isWithin(cell + step)) gaps++;
      }
    }
    // The bay of a U-shaped room may be larger than the room, but it lies wide open.
    return { cells, walled: walls / (walls + gaps), score: cells.length / (1 + gaps / 4) };
  });
  return chambers.filter(({ walled }) => walled >= WALLED).sort((a, b) => b.score - a.score);
}

function fillsPiece(plot: Plot, room: number[], inRoom: Uint8Array): boolean {
  const solids = plot.where(plot.isSolid);
  const nearest = solids.filter((cell) => plot.touches(cell, (other) => inRoom[other]));
  const walls = plot.regions(nearest, plot.isSolid, true).flat().length;
  return walls >= OWN_WALLS * solids.length && walls <= WALL_PER_FLOOR * room.length;
}

/** The open cells of the margin, and the floor of the room. `marks` are the cells of door marks. */
export function findMargin(plot: Plot, marks: number[], view: View): { margin: number[]; room: number[] } {
  const none = { margin: [], room: [] };
  if (!plot.glyphs.includes(GLYPHS.solid)) return none;
  const marked = plot.flagsOf(marks);
  const corners = plot.where((cell) => plot.isFloor(cell) && !marked[cell] && isCorner(plot, cell));
  if (!corners.length) return none;
  const isBetween = betweenWalls(plot);
  const beyond = plot.flagsOf(plot.regions(corners, (cell) => plot.isFloor(cell) && !isBetween(cell)).flat());
  const [first, ...others] = chambersOf(plot, beyond, marked);
  if (!first) return none;

  // A chamber behind an inner door may have a window. One with a whole side open is a bay of the margin.
  const annexes = others.filter(
    ({ cells, walled }) => walled >= 7 / 8 && cells.some((cell) => plot.touches(cell, (other) => marked[other])),
  );
  const room = [first, ...annexes].flatMap(({ cells }) => cells);
  const inRoom = plot.flagsOf(room);
  const bordersRoom = (cell: number) => plot.touches(cell, (other) => inRoom[other]);
  const entrances = plot.flagsOf(plot.regions(marks.filter(bordersRoom), (cell) => marked[cell]).flat());
  const isWholePiece = fillsPiece(plot, room, inRoom);

  const isMargin = (cells: number[]) => {
    const leaks = cells.some((cell) => !marked[cell] && bordersRoom(cell));
    const doors = cells.filter((cell) => marked[cell] && plot.touches(cell, (other) => !plot.isInside(other)));
    // With a door of its own it is a yard.
    if (doors.some((cell) => leaks || !entrances[cell])) return false;
    // With no mark to say otherwise, one open corner that leads into the room is a way in.
    if (leaks && !marks.length && cells.filter((cell) => isCorner(plot, cell)).length < 2) return false;
    // From the side, what does not surround the room is sky or a chasm, unless it is a sealed strip.
    if (view === 'side' && !surrounds(plot, cells, room)) return !leaks && room.length >= 2 * cells.length;
    return isWholePiece || room.length >= cells.length;
  };
  const isAround = (cell: number) => beyond[cell] || (plot.isFloor(cell) && !inRoom[cell] && !marked[cell]);
  return { margin: plot.regions(corners, isAround).filter(isMargin).flat(), room };
}

/** The rows with the margin, and what stands loose in it, as outside. Undefined if there is no margin. */
export function withoutMargin(rows: string[], markedCells: Point[], view: View): string[] | undefined {
  const plot = new Plot(rows);
  const marks = markedCells.map(plot.cellAt).filter(plot.isInside);
  const { margin, room } = findMargin(plot, marks, view);
  if (!margin.length) return undefined;
  const isCut = plot.flagsOf(margin);
  const kept = plot.flagsOf(plot.regions([...room, ...marks], (cell) => !isCut[cell], true).flat());
  return rows.map((row, y) => row.replace(/./g, (glyph, x) => (kept[plot.cellAt([x, y])] ? glyph : GLYPHS.outside)));
}
