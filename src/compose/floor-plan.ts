// Where a level of cells, seen from above, has floors and walls.
import { boundsAround, type Point, SIDES } from '../core/geometry.ts';
import { entryOf } from '../core/memo.ts';
import type { Level } from '../model/level.ts';
import { pieceOf, type Plan } from '../model/plan.ts';
import { codeOf, composeCollision } from './collision.ts';
import { type CellRectangle, rectanglesOf } from './shapes/merge.ts';
import { thinWallsOf } from './shapes/index.ts';
import { forEachCell } from './tiles/stamps.ts';

/** A straight stretch of wall. Seen along it on the page, the floor is on the right. */
export interface WallRun {
  piece: number;
  from: Point;
  to: Point;
  /** At its end the wall turns towards the floor (1) or away from it (-1), or goes on or stops (0). */
  bend: number;
  /** It has no cell of its own, and may have floor on both sides. */
  isThin?: boolean;
}

export interface FloorPlan {
  floors: (CellRectangle & { piece: number })[];
  walls: WallRun[];
}

const [SOLID, OUTSIDE] = [codeOf('solid'), codeOf('outside')];

/** Of these pieces only. A cell that two of them share goes to the first. */
export function floorPlanOf(plan: Plan, level: Level, pieces: number[]): FloorPlan {
  const { width, height, cells } = composeCollision(plan.bundle, level, { thinWalls: false });
  const owners = new Int32Array(cells.length).fill(-1);
  for (const piece of pieces.toReversed())
    forEachCell(pieceOf(plan, level.pieces[piece]).shape, level.pieces[piece], (_cell, _glyph, x, y) => {
      if (cells[y * width + x] !== SOLID) owners[y * width + x] = piece;
    });
  const isOnMap = (x: number, y: number) => x >= 0 && y >= 0 && x < width && y < height;
  const codeAt = (x: number, y: number) => (isOnMap(x, y) ? cells[y * width + x] : OUTSIDE);
  const ownerAt = (x: number, y: number) => (isOnMap(x, y) ? owners[y * width + x] : -1);

  const walls: WallRun[] = [];
  const floorCells = new Map<number, Point[]>();
  owners.forEach((piece, cell) => {
    if (piece < 0) return;
    const [x, y] = [cell % width, Math.floor(cell / width)];
    entryOf(floorCells, piece, () => []).push([x, y]);
    for (const [outX, outY] of SIDES) {
      const [dx, dy] = [-outY, outX];
      const isWalled = (n: number) =>
        ownerAt(x + n * dx, y + n * dy) === piece && codeAt(x + n * dx + outX, y + n * dy + outY) === SOLID;
      if (!isWalled(0) || isWalled(-1)) continue;
      let length = 1;
      while (isWalled(length)) length++;
      const from: Point = [x + (1 + outX - dx) / 2, y + (1 + outY - dy) / 2];
      const [nextX, nextY] = [x + length * dx, y + length * dy];
      const bend = codeAt(nextX, nextY) === SOLID ? 1 : ownerAt(nextX + outX, nextY + outY) >= 0 ? -1 : 0;
      walls.push({ piece, from, to: [from[0] + length * dx, from[1] + length * dy], bend });
    }
  });

  for (const [from, to] of thinWallsOf(plan, level)) {
    const middle = [0, 1].map((axis) => (from[axis] + to[axis]) / 2);
    const piece = Math.max(
      ...[-0.25, 0.25].map((off) => ownerAt(Math.floor(middle[0] + off), Math.floor(middle[1] + off))),
    );
    if (piece >= 0) walls.push({ piece, from, to, bend: 0, isThin: true });
  }
  return {
    walls,
    floors: [...floorCells].flatMap(([piece, own]) => rectanglesOver(own).map((each) => ({ ...each, piece }))),
  };
}

function rectanglesOver(points: Point[]): CellRectangle[] {
  const { min, max } = boundsAround(points);
  const [width, height] = [max[0] - min[0] + 1, max[1] - min[1] + 1];
  const cells = new Uint8Array(width * height);
  for (const [x, y] of points) cells[(y - min[1]) * width + x - min[0]] = 1;
  return rectanglesOf({ width, height, cells }, 1).map((each) => ({ ...each, x: each.x + min[0], y: each.y + min[1] }));
}
