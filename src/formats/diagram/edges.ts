import { type Point, SIDES } from '../../core/geometry.ts';
import { memo } from '../../core/memo.ts';
import { EDGE_SIDES, hasPart, tileOutlineOf } from '../../layouts/tiles/rules.ts';
import type { Piece } from '../../model/piece.ts';
import { pieceOf } from '../../model/plan.ts';
import { regionOf } from '../../model/region.ts';
import type { Mark, Paint, Sketch } from './marks.ts';
import { linePath } from './outlines.ts';
import { INK, markColor } from './style.ts';

/** Smaller squares, in pixels, have no room for their labels. */
const SMALLEST_SQUARE = 12;

/** The part that most labels have is drawn faintly, so that the others stand out. */
function usualPart(pieces: Piece[]): string {
  const counts = new Map<string, number>();
  for (const { edges = {} } of pieces) {
    for (const label of EDGE_SIDES.flatMap((side) => edges[side] ?? edges.all ?? []))
      for (const part of label.split('/')) counts.set(part, (counts.get(part) ?? 0) + 1);
  }
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0] ?? '';
}

function figureOf({ plan, palette }: Sketch, piece: Piece, grid: Point, usual: string): Paint[] {
  const { connect } = regionOf(plan);
  const { origin, squares, edges } = tileOutlineOf(piece, grid);
  const at = (square: number[], ...offset: number[]) =>
    square.map((index, axis) => origin[axis] + (index + 0.5 + offset[axis]) * grid[axis]);
  const unit = Math.min(...grid);
  const line = (ends: number[][], stroke: string, cells: number) => ({ path: linePath(ends), stroke, cells });
  const hub = squares[squares.length >> 1];
  return edges.flatMap(({ square, side, label }) => {
    const [x, y] = SIDES[side];
    // A strip lies just inside its edge, and stops short of the corners.
    const along = (share: number) => at(square, x ? x * 0.45 : share * 0.8 - 0.4, y ? y * 0.45 : share * 0.8 - 0.4);
    const strips = label.split('/').map((part, i, { length }) => {
      const { color } = palette.look('edge', part, (n) => ({ color: part === usual ? INK.faint : markColor(n) }));
      return line([along(i / length), along((i + 1) / length)], color, unit * (part === usual ? 0.02 : 0.06));
    });
    if (connect === undefined || !hasPart(label, connect)) return strips;
    return [line([at(square, x / 2, y / 2), at(square, 0, 0), at(hub, 0, 0)], INK.text, unit * 0.08), ...strips];
  });
}

/** The label of each edge of a tile as a coloured strip, and the network of `connect` as lines. */
export function edgeMarks(sketch: Sketch): Mark[] {
  const { plan, level, scale = 0 } = sketch;
  const { joins, grid } = regionOf(plan);
  if (joins !== 'edges' || !grid || Math.min(...grid) * scale < SMALLEST_SQUARE) return [];
  const usual = usualPart(plan.pieces);
  const figures = memo((piece: Piece) => figureOf(sketch, piece, grid, usual));
  return level.pieces.flatMap((pose) => {
    const piece = pieceOf(plan, pose);
    // Labels that only `meets` relates would each get a colour of their own, which tells nothing.
    return pose.role === 'part' || !piece.edges || piece.meets ? [] : { figure: figures(piece), pose, color: INK.text };
  });
}
