import { type Point, SIDES, type Vec } from '../../core/geometry.ts';
import { type Door, glyphIn, GLYPHS } from '../../model/shape.ts';

/** The door that spans `width` cells from a cell, rightward or downward, on one side of it. */
export function doorOn([x, y]: Point, [dx, dy]: Point, width: number): Door {
  const at: Vec = [x + (dy ? width / 2 : (dx + 1) / 2), y + (dx ? width / 2 : (dy + 1) / 2), 0];
  return { at, facing: [dx, dy, 0], width };
}

/** Each longest straight run of cells for which `kindAt` gives one same value, on each side. */
export function* runsOf<Kind>(
  rows: readonly string[],
  kindAt: (x: number, y: number, side: Point) => Kind | undefined,
) {
  for (let y = 0; y < rows.length; y++) {
    for (let x = 0; x < rows[y].length; x++) {
      if (rows[y][x] === GLYPHS.outside) continue;
      for (const side of SIDES) {
        if (glyphIn(rows, x + side[0], y + side[1]) !== GLYPHS.outside) continue;
        const [alongX, alongY] = [Math.abs(side[1]), Math.abs(side[0])];
        const kindOf = (step: number) => {
          const [cellX, cellY] = [x + alongX * step, y + alongY * step];
          const onOutline =
            glyphIn(rows, cellX, cellY) !== GLYPHS.outside &&
            glyphIn(rows, cellX + side[0], cellY + side[1]) === GLYPHS.outside;
          return onOutline ? kindAt(cellX, cellY, side) : undefined;
        };
        const kind = kindOf(0);
        if (kind === undefined || kindOf(-1) === kind) continue;
        let length = 1;
        while (kindOf(length) === kind) length++;
        yield { first: [x, y] as Point, side, length, kind };
      }
    }
  }
}

/**
 * One door for each run of marked cells along a side of the outline. `markAt` gives a marked cell's door type, `true`
 * if it has none, and undefined or false for other cells. A marked corner faces each way in which it has no solid behind it.
 */
export function doorsFromRuns(
  rows: readonly string[],
  markAt: (x: number, y: number) => string | boolean | undefined,
): Door[] {
  const behind = (x: number, y: number, [dx, dy]: Point) => glyphIn(rows, x - dx, y - dy);
  const facingMark = (x: number, y: number, side: Point) => {
    const mark = markAt(x, y) || undefined;
    if (!mark || behind(x, y, side) === GLYPHS.outside) return undefined;
    const ways = SIDES.filter(
      (way) => glyphIn(rows, x + way[0], y + way[1]) === GLYPHS.outside && behind(x, y, way) !== GLYPHS.outside,
    );
    return ways.length === 1 || behind(x, y, side) !== GLYPHS.solid ? mark : undefined;
  };
  return [...runsOf(rows, facingMark)].map(({ first, side, length, kind }) => ({
    ...doorOn(first, side, length),
    ...(kind !== true && { type: kind }),
  }));
}

/** Each open run of cells on the outline. */
export const doorsAtOpenings = (rows: readonly string[]) => doorsFromRuns(rows, (x, y) => rows[y][x] !== GLYPHS.solid);
