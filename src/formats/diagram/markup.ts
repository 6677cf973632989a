import { escapeMarkup } from '../text.ts';
import { INK } from './style.ts';

type Attributes = Record<string, string | number | undefined>;

export const short = (value: number) => Math.round(value * 1000) / 1000;

/** An element. Its content is markup, so text must go through `escapeMarkup` or `caption`. */
export function tag(name: string, attributes: Attributes, ...content: (string | string[])[]): string {
  const pairs = Object.entries(attributes).flatMap(([key, value]) =>
    value === undefined ? [] : ` ${key}="${typeof value === 'number' ? short(value) : escapeMarkup(value)}"`,
  );
  const inner = content.flat().join('');
  return `<${name}${pairs.join('')}${inner ? `>${inner}</${name}>` : '/>'}`;
}

export const caption = (text: string, attributes: Attributes) => tag('text', attributes, escapeMarkup(text));
export const tooltip = (text: string) => tag('title', {}, escapeMarkup(text));
export const pointsOf = (points: readonly (readonly number[])[]) =>
  points.map(([x, y]) => `${short(x)},${short(y)}`).join(' ');

export function icon(
  outline: string,
  fill: string,
  at: readonly number[],
  radius: number,
  title?: string,
  turn = 0,
): string {
  const transform = `translate(${pointsOf([at])})${turn ? ` rotate(${short(turn)})` : ''} scale(${Number(radius.toPrecision(4))})`;
  return tag(
    'path',
    { d: outline, fill, transform, 'fill-rule': 'evenodd', stroke: INK.page, 'stroke-width': 0.22 },
    title ? tooltip(title) : '',
  );
}

export function svgDocument(width: number, height: number, ...content: (string | string[])[]): string {
  const [across, down] = [Math.ceil(width), Math.ceil(height)];
  const root = { xmlns: 'http://www.w3.org/2000/svg', width: across, height: down, viewBox: `0 0 ${across} ${down}` };
  return `${tag('svg', { ...root, 'font-family': 'Inter, system-ui, sans-serif' }, tag('rect', { width: across, height: down, fill: INK.page }), ...content)}\n`;
}
