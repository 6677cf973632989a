import { SIDES } from '../../core/geometry.ts';
import { entryOf } from '../../core/memo.ts';
import { EDGE_SIDES, hasPart, tileOutlineOf } from '../../layouts/tiles/rules.ts';
import type { TilesRules } from '../../layouts/tiles/schema.ts';
import type { Piece } from '../../model/piece.ts';
import { pieceOf } from '../../model/plan.ts';
import type { Sketch } from './layers.ts';
import { pointsOf, short, tag } from './markup.ts';
import { ICONS, INK, markColor } from './style.ts';

/** Smaller squares, in pixels, have no room for their labels. */
const SMALLEST_SQUARE = 12;

const USUAL_COLOR = '#8a93a3';

/** The part that most labels have is drawn faintly, so that the others stand out. */
function usualPart(pieces: Piece[]): string {
  const counts = new Map<string, number>();
  for (const { edges = {} } of pieces) {
    for (const label of EDGE_SIDES.flatMap((side) => edges[side] ?? edges.all ?? []))
      for (const part of label.split('/')) counts.set(part, (counts.get(part) ?? 0) + 1);
  }
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0] ?? '';
}

function edgeMarkup({ key }: Sketch, piece: Piece, { grid, connect }: TilesRules, usual: string): string {
  const { origin, squares, edges } = tileOutlineOf(piece, grid);
  const at = (square: number[], ...offset: number[]) =>
    square.map((index, axis) => origin[axis] + (index + 0.5 + offset[axis]) * grid[axis]);
  const line = (points: number[][], stroke: string, share: number) =>
    tag('polyline', {
      points: pointsOf(points),
      fill: 'none',
      stroke,
      'stroke-width': short(Math.min(...grid) * share),
    });
  const hub = squares[squares.length >> 1];
  return edges
    .flatMap(({ square, side, label }) => {
      const [x, y] = SIDES[side];
      const along = (share: number) => at(square, x ? x * 0.45 : share * 0.8 - 0.4, y ? y * 0.45 : share * 0.8 - 0.4);
      const strips = label.split('/').map((part, i, { length }) => {
        const { color } = key.entry('edges', part, (index) => ({
          outline: ICONS.square,
          color: part === usual ? USUAL_COLOR : markColor(index),
        }));
        return line([along(i / length), along((i + 1) / length)], color, part === usual ? 0.02 : 0.06);
      });
      const isJoined = connect !== undefined && hasPart(label, connect);
      return [
        ...(isJoined ? [line([at(square, x / 2, y / 2), at(square, 0, 0), at(hub, 0, 0)], INK.text, 0.08)] : []),
        ...strips,
      ];
    })
    .join('');
}

/** The label of each edge of a tile as a coloured strip, and the network of `connect` as lines. */
export function drawEdges(sketch: Sketch): string {
  const { plan, level, key, pixel } = sketch;
  const { layout } = plan;
  if (layout.kind !== 'tiles' || Math.min(...layout.grid) < SMALLEST_SQUARE * pixel) return '';
  const usual = usualPart(plan.pieces);
  const ids = new Map<Piece, string>();
  const uses = level.pieces.map(({ piece: name, at, turn, mirror, role }) => {
    const piece = pieceOf(plan, name);
    // Labels that only `meets` relates would each get a colour of their own, which tells nothing.
    if (role === 'part' || !piece.edges || piece.meets) return '';
    const id = entryOf(ids, piece, () =>
      entryOf(key.shapes, edgeMarkup(sketch, piece, layout, usual), () => `e${key.shapes.size}`),
    );
    return tag('use', {
      href: `#${id}`,
      transform: `translate(${short(at[0])},${short(at[1])}) rotate(${turn})${mirror ? ' scale(-1,1)' : ''}`,
    });
  });
  return uses.join('');
}
