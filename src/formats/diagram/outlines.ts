// The lines of a diagram, whatever draws them.
import { outlinesOf, rectanglesOf } from '../../compose/shapes/merge.ts';
import type { Coordinates, Vec } from '../../core/geometry.ts';
import { memo } from '../../core/memo.ts';
import type { Level, Placement } from '../../model/level.ts';
import { pieceOf, type Plan } from '../../model/plan.ts';
import { regionOf } from '../../model/region.ts';
import { boxCorners, type Door, GLYPHS, type Shape } from '../../model/shape.ts';
import { pointsOf } from './markup.ts';
import { CELL_COLORS } from './style.ts';

export const linePath = (points: readonly Coordinates[]) => `M${pointsOf(points)}`;
export const polygonPath = (points: readonly Coordinates[]) => `${linePath(points)}Z`;

export const rectanglePath = ({ x = 0, y = 0, width = 1, height = 1 }) => `M${x} ${y}h${width}v${height}H${x}Z`;

/** A shape as SVG paths. `fills` are its rock, and its cells that are not open. */
export const pathsOf = memo(({ cells, rock = [], boxes = [] }: Shape) => {
  if (!cells) {
    const floor = boxes.map((box) => polygonPath(boxCorners(box).slice(0, 4))).join('');
    return { floor, outline: floor, fills: [] };
  }
  const [width, height] = [cells[0].length, cells.length];
  const grid = { width, height, cells: Uint8Array.from(cells.join(''), (glyph) => glyph.charCodeAt(0)) };
  const inside = { ...grid, cells: grid.cells.map((code) => Number(code !== GLYPHS.outside.charCodeAt(0))) };
  const fills = [GLYPHS.solid, ...Object.keys(CELL_COLORS)]
    .map((glyph) => ({ glyph, path: rectanglesOf(grid, glyph.charCodeAt(0)).map(rectanglePath).join('') }))
    .concat(rock.map((polygon) => ({ glyph: GLYPHS.solid, path: polygonPath(polygon) })));
  const floor = outlinesOf(inside, 1).map(polygonPath).join('');
  return { floor, outline: floor, fills: fills.filter(({ path }) => path) };
});

/** The two ends of a door's or link's opening. */
export const endsOf = ({ at, facing, width }: Pick<Door, 'at' | 'facing' | 'width'>) =>
  [-0.5, 0.5].map((side): Vec => [at[0] - facing[1] * width * side, at[1] + facing[0] * width * side, at[2]]);

/** Indexes into `pieces`: lower storeys first, and parts after what holds them. */
export function drawingOrder({ pieces }: Level): number[] {
  const rankOf = (index: number) => (pieces[index].role === 'part' ? Number.MAX_SAFE_INTEGER : pieces[index].at[2]);
  return [...pieces.keys()].sort((a, b) => rankOf(a) - rankOf(b));
}

/** What a piece is coloured by: its section or site; in a graph its first tag; among tiles its id. */
export function groupOf(plan: Plan, placement: Placement): string {
  const { area, role } = placement;
  const { id, tags } = pieceOf(plan, placement);
  if (regionOf(plan).joins === 'edges') return id;
  return role === 'room' ? (tags[0] ?? role) : (area ?? role);
}
