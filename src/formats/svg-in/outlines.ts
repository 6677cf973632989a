// SVG's lengths, styles and basic shapes.

import { memo } from '../../core/memo.ts';
import type { Tag } from '../xml.ts';
import { numbersIn } from './matrix.ts';

const PIXELS = { px: 1, pt: 96 / 72, pc: 16, in: 96, mm: 96 / 25.4, cm: 96 / 2.54 } as const;
export const LENGTH = /^\s*([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)\s*(px|pt|pc|in|mm|cm)?\s*$/;

/** A length as its number and the pixels in its unit. Undefined for what is relative, such as a percentage. */
export function lengthOf(text = ''): [value: number, pixels: number] | undefined {
  const [, value, unit = 'px'] = LENGTH.exec(text) ?? [];
  return value === undefined ? undefined : [Number(value), PIXELS[unit as keyof typeof PIXELS]];
}

export function pixelsOf(text: string | undefined): number | undefined {
  const length = lengthOf(text);
  return length && length[0] * length[1];
}

const declarationsOf = memo(({ attributes: { style = '' } }: Tag) => {
  const pairs = style.split(';').map((declaration) => declaration.split(':').map((part) => part.trim()));
  return new Map(pairs.map(([name, value]) => [name, value]));
});

/** A property from `style`, or else from the attribute of its name. */
export function styleOf(tag: Tag, property: string): string | undefined {
  const value = declarationsOf(tag).get(property) ?? tag.attributes[property];
  return value === 'inherit' ? undefined : value;
}

const ellipse = (x: number, y: number, rx: number, ry: number) =>
  `M ${x - rx} ${y} a ${rx} ${ry} 0 0 1 ${2 * rx} 0 a ${rx} ${ry} 0 0 1 ${-2 * rx} 0 Z`;

/** The path data of a shape, or undefined for an element that is none. */
export function pathDataOf({ name, attributes }: Tag): string | undefined {
  const at = (key: string, otherwise = 0) => pixelsOf(attributes[key]) ?? otherwise;
  const [rx, ry] = [at('rx', at('ry')), at('ry', at('rx'))];
  const points = () => numbersIn(attributes.points).join(' ');
  switch (name) {
    case 'path':
      return attributes.d ?? '';
    case 'line':
      return `M ${at('x1')} ${at('y1')} L ${at('x2')} ${at('y2')}`;
    case 'polyline':
      return points() && `M ${points()}`;
    case 'polygon':
      return points() && `M ${points()} Z`;
    case 'circle':
      return ellipse(at('cx'), at('cy'), at('r'), at('r'));
    case 'ellipse':
      return ellipse(at('cx'), at('cy'), rx, ry);
    case 'rect': {
      const [a, b] = rx && ry ? [Math.min(rx, at('width') / 2), Math.min(ry, at('height') / 2)] : [0, 0];
      const [across, down] = [at('width') - 2 * a, at('height') - 2 * b];
      const corner = (dx: number, dy: number) => (a ? `a ${a} ${b} 0 0 1 ${dx} ${dy}` : '');
      return `M ${at('x') + a} ${at('y')} h ${across} ${corner(a, b)} v ${down} ${corner(-a, b)} h ${-across} ${corner(-a, -b)} v ${-down} ${corner(a, -b)} Z`;
    }
  }
}
