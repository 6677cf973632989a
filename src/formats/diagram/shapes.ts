import { SIDES } from '../../core/geometry.ts';
import { memo } from '../../core/memo.ts';
import { boxCorners, GLYPHS, type Shape } from '../../model/shape.ts';
import { INK, pointsOf, tag } from './markup.ts';

const CELL_FILLS = {
  [GLYPHS.solid]: INK.wall,
  [GLYPHS.platform]: '#6b4f36',
  [GLYPHS.ladder]: '#e0c060',
  [GLYPHS.hazard]: '#e0483c',
};

/** The wanted cells as a path of rectangles, each as wide and then as tall as can be. */
function cellPath(rows: string[], wanted: (glyph: string) => boolean): string {
  const closed: string[] = [];
  let open = new Map<string, number>();
  [...rows, ''].forEach((row, y) => {
    const next = new Map<string, number>();
    for (let x = 0; x < row.length; x++) {
      const first = x;
      while (x < row.length && wanted(row[x])) x++;
      if (x > first) next.set(`${first} ${x}`, open.get(`${first} ${x}`) ?? y);
    }
    for (const [span, top] of open) {
      const [left, right] = span.split(' ');
      if (!next.has(span)) closed.push(`M${left} ${top}H${right}V${y}H${left}Z`);
    }
    open = next;
  });
  return closed.join('');
}

function outlinePath(rows: string[]): string {
  const inside = (x: number, y: number) => (rows[y]?.[x] ?? GLYPHS.outside) !== GLYPHS.outside;
  return SIDES.flatMap(([dx, dy]) => {
    const onEdge = (x: number, y: number) => inside(x, y) && !inside(x + dx, y + dy);
    const [alongX, alongY] = [Math.abs(dy), Math.abs(dx)];
    return rows.flatMap((row, y) =>
      [...row].flatMap((_, x) => {
        if (!onEdge(x, y) || onEdge(x - alongX, y - alongY)) return [];
        let length = 1;
        while (onEdge(x + alongX * length, y + alongY * length)) length++;
        return `M${x + Math.max(dx, 0)} ${y + Math.max(dy, 0)}${alongX ? 'h' : 'v'}${length}`;
      }),
    );
  }).join('');
}

/** A shape as drawn, with its floor in `currentColor`. Its outline takes the stroke width of whatever holds it. */
export const shapeMarkup = memo(({ cells, rock = [], boxes = [], thin }: Shape): string => {
  if (!cells) {
    const footprints = boxes.map((box) => pointsOf(boxCorners(box).slice(0, 4)));
    return ['stroke', 'fill']
      .flatMap((paint) =>
        footprints.map((points) =>
          tag(
            'polygon',
            paint === 'fill' ? { points, fill: 'currentColor' } : { points, fill: 'none', stroke: INK.wall },
          ),
        ),
      )
      .join('');
  }
  const fills = Object.entries(CELL_FILLS).map(([glyph, fill]) => ({
    d: cellPath(cells, (each) => each === glyph),
    fill,
  }));
  return [
    tag('path', { d: cellPath(cells, (glyph) => glyph !== GLYPHS.outside), fill: 'currentColor' }),
    ...fills.filter(({ d }) => d).map((attributes) => tag('path', attributes)),
    ...rock.map((polygon) => tag('polygon', { points: pointsOf(polygon), fill: INK.wall })),
    tag('path', {
      d: outlinePath(cells),
      fill: 'none',
      stroke: INK.page,
      'stroke-opacity': thin && !rock.length ? 1 : 0.45,
      'stroke-linecap': 'square',
    }),
  ].join('');
});
