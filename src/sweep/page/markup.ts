import { grouped } from '../../core/words.ts';
import { tag } from '../../formats/diagram/markup.ts';
import { escapeMarkup } from '../../formats/text.ts';

/** An HTML element, which unlike one of SVG may not close itself. Its content is markup. */
export const element = (
  name: string,
  attributes: Record<string, string | number | undefined>,
  ...content: (string | string[])[]
) => tag(name, attributes, ...content, ' ').replace(/ (<\/\w+>)$/, '$1');

export const text = (name: string, words: unknown, style?: string) =>
  element(name, { class: style }, escapeMarkup(words));
export const figure = (value: number) =>
  grouped(Math.abs(value) >= 100 ? Math.round(value) : Number(value.toPrecision(3)));

/** The attributes that make anything lead to its seeds. */
export const leadingTo = (seeds: number[], label: string) => ({
  'data-seeds': seeds.join(),
  'aria-label': label,
  tabindex: seeds.length ? 0 : undefined,
});

/** Text in which names stand between backticks, as they do in diagnostics. */
export const prose = (name: string, words: string) =>
  element(name, {}, escapeMarkup(words).replace(/`([^`]+)`/g, '<code>$1</code>'));

export const section = (title: string, about: string, ...content: (string | string[])[]) =>
  element('section', {}, text('h2', title), prose('p', about), ...content);
export const cards = (style: string, items: string[]) => element('div', { class: `cards ${style}` }, items);
export const card = (title: string, about: string, chart: string) =>
  element('div', { class: 'card' }, text('h3', title), prose('small', about), chart);
export function tableOf(heads: string[], rows: string[]): string {
  const cells = heads.map((head) => text('th', head));
  return element('div', { class: 'table' }, element('table', {}, element('tr', {}, cells), rows));
}
export const row = (seeds: number[], label: string, ...cells: string[]) =>
  element('tr', leadingTo(seeds, label), cells);
