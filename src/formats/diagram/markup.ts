import { escapeMarkup } from '../text.ts';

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

export const INK = {
  page: '#14161d',
  wall: '#3a3f52',
  text: '#e8eaf2',
  faint: '#8b91a7',
  path: '#ffffff',
  start: '#5ee08a',
  goal: '#ff5d73',
};

const AREAS = [
  '#7d9fc9',
  '#c9a56f',
  '#7fb891',
  '#b98bb5',
  '#cf8c7c',
  '#72b5bb',
  '#b3b56f',
  '#948fd0',
  '#c78aa0',
  '#8fa3a0',
];
const MARKS = ['#ff6b57', '#ffd23f', '#3ddc97', '#4cc9f0', '#f472d0', '#b8f35a', '#ff9f43', '#a78bfa'];

export const areaColor = (index: number) => AREAS[index % AREAS.length];
export const markColor = (index: number) => MARKS[index % MARKS.length];

/** Outlines within a circle of radius 1. Seven against eight colours gives 56 icons before one repeats. */
const ICONS = [
  'M-.85 0a.85 .85 0 1 0 1.7 0a.85 .85 0 1 0-1.7 0',
  'M0-1L.95 .75H-.95Z',
  'M-.75-.75h1.5v1.5h-1.5Z',
  'M0-1.1L.3-.35L1.05-.3L.48 .2L.65 .95L0 .55L-.65 .95L-.48 .2L-1.05-.3L-.3-.35Z',
  'M0-1.05L.9 0L0 1.05L-.9 0Z',
  'M0 1L.95-.75H-.95Z',
  'M-.33-.95h.66v.62h.62v.66h-.62v.62h-.66v-.62h-.62v-.66h.62Z',
];

export const iconOf = (index: number) => ICONS[index % ICONS.length];
export const KEY_ICON = 'M-1.2 0a.62 .62 0 0 1 1.2-.2h1.25v.85h-.35v-.45h-.25v.35h-.33v-.35h-.32a.62 .62 0 0 1-1.2-.2Z';
export const LOCK_ICON = 'M-.8-.15h.25v-.35a.55 .55 0 0 1 1.1 0v.35h.25v1.1h-1.6ZM-.25-.15h.5v-.35a.25 .25 0 0 0-.5 0Z';
export const ARROW_ICON = 'M-.7-.9L1 0L-.7 .9L-.3 0Z';
export const FLAG_ICON = 'M-.6 1v-2l1.6 .6l-1.3 .55v.85Z';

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
