// The cells of a holder: where a level may be built, and the ways in that it must leave joined.
import {
  type Point,
  placePoint,
  type Pose,
  SIDES,
  tidyVec,
  unplacePoint,
  unplaceVector,
  type Vec,
} from '../../core/geometry.ts';
import { maskWhere } from '../../core/grid/regions.ts';
import { type Opening, withDoors } from '../../model/doorways.ts';
import type { LevelDoor } from '../../model/level.ts';
import type { Plan } from '../../model/plan.ts';
import { joinsByDoors } from '../../model/region.ts';
import { doorCells, glyphIn, GLYPHS, isBarring } from '../../model/shape.ts';
import { withBarriers } from '../../space/barriers.ts';
import type { Variant } from '../../space/variants.ts';

/** A door in use; or where no doors join pieces, an open stretch of the outline. */
export interface WayIn {
  cells: number[];
  /** The middle of its inner end. */
  at: number[];
  width: number;
}

/** A cell is `y * width + x`. */
export interface Yard {
  rows: string[];
  width: number;
  /** 1 where the player can be, and where a level may be built. */
  open: Uint8Array;
  vacant: Uint8Array;
  doors: Opening[];
  waysIn: WayIn[];
}

export const isWalkable = (glyph: string) => glyph !== GLYPHS.outside && glyph !== GLYPHS.solid && !isBarring(glyph);

/** The runs of open cells along the rectangle of the rows. */
function openSides(rows: string[]): WayIn[] {
  const size = [rows[0].length, rows.length];
  return SIDES.flatMap(([dx, dy]) => {
    const line = Array.from({ length: size[dx ? 1 : 0] }, (_, i): Point =>
      dx ? [dx > 0 ? size[0] - 1 : 0, i] : [i, dy > 0 ? size[1] - 1 : 0],
    );
    const runs = line.map(([x, y]) => Number(isWalkable(rows[y][x]))).join('');
    return [...runs.matchAll(/1+/g)].map(({ 0: { length }, index }) => {
      const cells = line.slice(index, index + length);
      return { cells: cells.map(([x, y]) => y * size[0] + x), at: cells[length >> 1].map((n) => n + 0.5), width: 1 };
    });
  });
}

/** Nothing is built on the outline, unless that is a wall of no thickness and `isFlush`. */
export function yardOf(rows: string[], doors?: Opening[], { thin = false, isFlush = false } = {}): Yard {
  const width = rows[0].length;
  const waysIn =
    doors?.map((door) => ({
      cells: doorCells(door).map(([x, y]) => y * width + x),
      at: door.at.map((value, axis) => value - door.facing[axis] * (thin ? 0 : (door.depth ?? 1))),
      width: door.width,
    })) ?? openSides(rows);
  const inDoors = new Set(thin ? [] : waysIn.flatMap(({ cells }) => cells));
  const isRim = (cell: number) =>
    SIDES.some(([dx, dy]) => glyphIn(rows, (cell % width) + dx, Math.floor(cell / width) + dy) === GLYPHS.outside);
  const vacant = maskWhere(
    rows,
    (glyph, cell) => glyph === GLYPHS.open && !inDoors.has(cell) && ((thin && isFlush) || !isRim(cell)),
  );
  return { rows, width, open: maskWhere(rows, isWalkable), vacant, doors: doors ?? [], waysIn };
}

/** A holder as it lies in the level. */
export interface PlacedHolder {
  /** With its parts. */
  variant: Variant;
  corner: Vec;
  /** Those in use. */
  doors: LevelDoor[];
}

/** `seen` is the holder as the inner level sees it, and `frame` maps that into the level. */
export function yardIn(
  plan: Plan,
  { variant, corner, doors: inUse }: PlacedHolder,
  seen: Variant,
  frame: Pose,
  isFlush: boolean,
): Yard {
  const { size } = seen;
  const met = withBarriers(plan, variant).cells!;
  const glyphAt = (x: number, y: number) => {
    const [column, row] = placePoint(frame, [x + 0.5, y + 0.5]).map((along, axis) => Math.floor(along - corner[axis]));
    return met[row][column];
  };
  const cells = Array.from({ length: size[1] }, (_, y) =>
    Array.from({ length: size[0] }, (_, x) => glyphAt(x, y)).join(''),
  );
  if (!joinsByDoors(plan)) return yardOf(cells);
  const doors = inUse.map(({ at, facing, width, depth }) => ({
    at: tidyVec(unplacePoint(frame, at)),
    facing: tidyVec(unplaceVector(frame, facing)),
    width,
    depth,
  }));
  return yardOf(withDoors({ ...seen, cells }, doors), doors, { thin: variant.thin, isFlush });
}

/** The left, top, width and height of the vacant rectangle that holds most squares of a grid, and then most cells. */
export function widestPlot({ vacant, width }: Yard, [across, down]: Point): number[] {
  const heights = new Int32Array(width + 1);
  let [best, most] = [[0, 0, 0, 0], 0];
  for (let y = 0; y * width < vacant.length; y++) {
    // The columns from which a rectangle could still grow to the right, lowest first.
    const rising: [left: number, height: number][] = [];
    for (let x = 0; x <= width; x++) {
      if (x < width) heights[x] = vacant[y * width + x] ? heights[x] + 1 : 0;
      let left = x;
      while (rising.length && rising.at(-1)![1] >= heights[x]) {
        const [from, height] = rising.pop()!;
        const worth =
          Math.floor((x - from) / across) * Math.floor(height / down) + ((x - from) * height) / (vacant.length + 1);
        if (worth > most) [best, most] = [[from, y + 1 - height, x - from, height], worth];
        left = from;
      }
      rising.push([left, heights[x]]);
    }
  }
  return best;
}
