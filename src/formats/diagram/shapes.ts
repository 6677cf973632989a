import { memo } from '../../core/memo.ts';
import type { Shape } from '../../model/shape.ts';
import { tag } from './markup.ts';
import { pathsOf } from './outlines.ts';
import { CELL_COLORS, INK } from './style.ts';

/** A shape as drawn, with its floor in `currentColor`. Its outline takes the stroke width of whatever holds it. */
export const shapeMarkup = memo((shape: Shape): string => {
  const { floor, outline, fills } = pathsOf(shape);
  const ground = tag('path', { d: floor, fill: 'currentColor' });
  // The floor covers the lines between a piece's boxes.
  if (!shape.cells) return tag('path', { d: outline, fill: 'none', stroke: INK.wall }) + ground;
  return [
    ground,
    ...fills.map(({ glyph, path }) => tag('path', { d: path, fill: CELL_COLORS[glyph] ?? INK.wall })),
    tag('path', {
      d: outline,
      fill: 'none',
      stroke: INK.page,
      'stroke-opacity': shape.thin && !shape.rock?.length ? 1 : 0.45,
      'stroke-linecap': 'square',
    }),
  ].join('');
});
