import type { Coordinates } from '../../core/geometry.ts';
import { cut } from '../../core/words.ts';
import { escapeMarkup } from '../text.ts';
import { ICONS, INK, type Look } from './style.ts';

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
export const tooltip = (text?: string) => (text ? tag('title', {}, escapeMarkup(text)) : '');
export const pointsOf = (points: readonly Coordinates[]) => points.map(([x, y]) => `${short(x)},${short(y)}`).join(' ');
export const svgScale = (by: number) => `scale(${Number(by.toPrecision(7))})`;
export const svgTransform = (at: Coordinates, turn = 0, mirror = false) =>
  `translate(${pointsOf([at])})${turn ? ` rotate(${short(turn)})` : ''}${mirror ? ' scale(-1,1)' : ''}`;

export function icon({ icon = 'square', color }: Look, at: Coordinates, radius: number, title = '', turn = 0): string {
  const style = { fill: color, stroke: INK.page, 'stroke-width': 0.22 };
  const transform = `${svgTransform(at, turn)} ${svgScale(short(radius))}`;
  if (icon === 'dot') return tag('circle', { r: 0.85, transform, ...style }, tooltip(title));
  return tag('path', { d: ICONS[icon], transform, 'fill-rule': 'evenodd', ...style }, tooltip(title));
}

export function svgDocument(width: number, height: number, ...content: (string | string[])[]): string {
  const [across, down] = [Math.ceil(width), Math.ceil(height)];
  const root = { xmlns: 'http://www.w3.org/2000/svg', width: across, height: down, viewBox: `0 0 ${across} ${down}` };
  return `${tag('svg', { ...root, 'font-family': 'Inter, system-ui, sans-serif' }, tag('rect', { width: across, height: down, fill: INK.page }), ...content)}\n`;
}

/** In pixels: the height of a line, the width of a letter, and the room that an icon takes. */
const [LINE, LETTER, ICON] = [20, 6.5, 32];

/** Past these, a legend would take more of the page than the level does. */
const [MOST_ENTRIES, LONGEST_NAME] = [60, 32];

/** Names beside their icons as SVG, in lines that end before `right`. */
export function drawLegend(entries: [name: string, look: Look][], left: number, top: number, right = Infinity) {
  let [x, y] = [left, top];
  const markup = entries.slice(0, MOST_ENTRIES).map(([whole, look]) => {
    const name = cut(whole, LONGEST_NAME);
    const length = ICON + name.length * LETTER;
    if (x > left && x + length > right) [x, y] = [left, y + LINE];
    const text = caption(name, { x: x + 19, y: y + 10, 'font-size': 12, fill: INK.text });
    x += length;
    return icon(look, [x - length + 7, y + 6], 7) + text;
  });
  return { markup, bottom: markup.length ? y + 1.5 * LINE : top };
}
