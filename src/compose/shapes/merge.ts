// Many cells into few shapes.
import { type Point, type Polygon, SIDES } from '../../core/geometry.ts';
import type { Collision } from '../collision.ts';
import type { CellEdge } from '../thin-walls.ts';

export interface CellRectangle {
  x: number;
  y: number;
  width: number;
  height: number;
}

export type Segment = [from: Point, to: Point];

/** Rectangles that cover the cells of one glyph and do not overlap. Flat ones keep each row to itself. */
export function rectanglesOf({ width, height, cells }: Collision, glyph: number, isFlat = false): CellRectangle[] {
  if (!cells.includes(glyph)) return [];
  const rectangles: CellRectangle[] = [];
  const covered = new Uint8Array(cells.length);
  const runFrom = (first: number, most: number) => {
    let length = 0;
    while (length < most && cells[first + length] === glyph && !covered[first + length]) length++;
    return length;
  };
  for (let first = cells.indexOf(glyph); first >= 0; first = cells.indexOf(glyph, first + 1)) {
    if (covered[first]) continue;
    const [x, y] = [first % width, Math.floor(first / width)];
    const span = runFrom(first, width - x);
    let rows = 0;
    do covered.fill(1, first + rows * width, first + rows * width + span);
    while (y + ++rows < height && !isFlat && runFrom(first + rows * width, span) === span);
    rectangles.push({ x, y, width: span, height: rows });
  }
  return rectangles;
}

/** For each way along an outline, the corner of the cell on its right at which that cell's edge ends. */
// prettier-ignore
const CORNERS: readonly Point[] = [[1, 0], [1, 1], [0, 1], [0, 0]];

/**
 * The closed outlines of the cells of one glyph, by their corners. The cells lie on the right of each, so it runs
 * clockwise on the page around them and the other way around a hole. Cells that touch at a corner are not joined there.
 */
export function outlinesOf({ width, height, cells }: Collision, glyph: number): Polygon[] {
  const has = (x: number, y: number) => x >= 0 && y >= 0 && x < width && y < height && cells[y * width + x] === glyph;
  const traced = new Uint8Array(cells.length);
  const outlines: Polygon[] = [];
  for (let first = cells.indexOf(glyph); first >= 0; first = cells.indexOf(glyph, first + 1)) {
    if (traced[first] || cells[first - width] === glyph) continue;
    const outline: Polygon = [];
    let [x, y, way] = [first % width, Math.floor(first / width), 0];
    do {
      if (way === 0) traced[y * width + x] = 1;
      const [ahead, left] = [SIDES[way], SIDES[(way + 3) & 3]];
      const goesOn = has(x + ahead[0], y + ahead[1]);
      const turnsLeft = goesOn && has(x + ahead[0] + left[0], y + ahead[1] + left[1]);
      if (!goesOn || turnsLeft) outline.push([x + CORNERS[way][0], y + CORNERS[way][1]]);
      if (!goesOn) way = (way + 1) & 3;
      else if (turnsLeft) [x, y, way] = [x + ahead[0] + left[0], y + ahead[1] + left[1], (way + 3) & 3];
      else [x, y] = [x + ahead[0], y + ahead[1]];
    } while (way !== 0 || y * width + x !== first);
    outlines.push(outline);
  }
  return outlines;
}

/** A stretch of a line of the grid: upright ones (axis 0) lie at an x, level ones at a y. */
export type Stretch = [axis: number, line: number, from: number, to: number];

export function stretchOf([x, y, side]: CellEdge): Stretch {
  const [across, along] = side & 1 ? [y, x] : [x, y];
  return [side & 1, across + Number(side < 2), along, along + 1];
}

export const segmentOf = ([axis, line, from, to]: Stretch): Segment => [
  axis ? [from, line] : [line, from],
  axis ? [to, line] : [line, to],
];

/** The longest segments that cover some stretches, less the gaps. */
export function segmentsOf(stretches: Stretch[], gaps: Stretch[]): Segment[] {
  if (!stretches.length) return [];
  const endsOf = (all: Stretch[], kind: number) =>
    all.flatMap(([axis, line, from, to]) => [
      [axis, line, from, kind, 1],
      [axis, line, to, kind, -1],
    ]);
  const byPlace = (a: number[], b: number[]) => a[0] - b[0] || a[1] - b[1] || a[2] - b[2];
  const ends = [...endsOf(stretches, 0), ...endsOf(gaps, 1)].sort(byPlace);
  const segments: Segment[] = [];
  const depths = [0, 0];
  let begun: number | undefined;
  ends.forEach(([axis, line, at, kind, change], i) => {
    depths[kind] += change;
    if (ends[i + 1] && !byPlace(ends[i], ends[i + 1])) return;
    if (depths[0] && !depths[1]) begun ??= at;
    else if (begun !== undefined) {
      segments.push(segmentOf([axis, line, begun, at]));
      begun = undefined;
    }
  });
  return segments;
}
