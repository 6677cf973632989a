import type { Vec } from '../../../core/geometry.ts';
import { type Door, DOOR_GLYPH, doorCells, GLYPHS, type Shape } from '../../../model/shape.ts';
import { boxRound } from './boxes.ts';
import { sweptBy, legsOf, type CorridorPath, sideOfLeg, STEP_X, STEP_Y } from './path.ts';

/** A corridor as cells: its floor and a wall all round. `left` and `top` are where the first cell lies. */
export interface CorridorCells {
  left: number;
  top: number;
  rows: string[][];
}

export function draw(path: CorridorPath, width: number): CorridorCells {
  const floor = sweptBy(path, width);
  const round = boxRound(floor);
  const [left, top] = [round.left - 1, round.top - 1];
  const rows = Array.from({ length: round.bottom + 1 - top }, () =>
    new Array<string>(round.right + 1 - left).fill(GLYPHS.outside),
  );
  for (const wall of [1, 0]) {
    for (const box of floor) {
      for (let y = box.top - wall; y < box.bottom + wall; y++)
        rows[y - top].fill(wall ? GLYPHS.solid : GLYPHS.open, box.left - wall - left, box.right + wall - left);
    }
  }
  return cutDoors({ left, top, rows }, doorsOf(path, width));
}

/** The two ends of a corridor, each facing into its room. */
export function doorsOf(path: CorridorPath, width: number): Door[] {
  const last = legsOf(path) - 1;
  const ends = [
    [0, sideOfLeg(path, 0) ^ 2],
    [2 * last + 2, sideOfLeg(path, last)],
  ];
  return ends.map(([point, side]) => {
    const facing: Vec = [STEP_X[side], STEP_Y[side], 0];
    const [x, y] = [0, 1].map((axis) => path[point + axis] + (width * (1 - facing[axis])) / 2);
    return { at: [x, y, 0], facing, width };
  });
}

/** Marks the cells of the doors, and takes out the wall before them. */
function cutDoors(drawing: CorridorCells, doors: Door[]): CorridorCells {
  const { left, top, rows } = drawing;
  for (const door of doors) {
    for (const [x, y] of doorCells(door)) {
      rows[y - top][x - left] = DOOR_GLYPH;
      rows[y - top + door.facing[1]][x - left + door.facing[0]] = GLYPHS.outside;
    }
  }
  return drawing;
}

/** The corridor as a piece with just its two doors. */
export function asShape({ left, top, rows }: CorridorCells, doors: Door[]): Shape {
  const moved = doors.map((door): Door => ({ ...door, at: [door.at[0] - left, door.at[1] - top, 0], optional: true }));
  const cells = rows.map((row) => row.join('').replaceAll(DOOR_GLYPH, GLYPHS.open));
  return { size: [cells[0].length, cells.length, 0], cells, own: true, doors: moved, sockets: [], objects: [] };
}
