import { counted, listed } from '../../core/words.ts';
import { percent } from '../expectations.ts';
import type { Figures } from '../figures.ts';
import { element, row, section, tableOf, text } from './markup.ts';
import type { Story } from './sections.ts';

type Use = Figures['pieces'][number];

function useRow({ id, uses, levels, share, byWeight, seeds }: Use, most: number, sound: number): string {
  const bar = element(
    'div',
    { class: 'bar' },
    element('i', { style: `width:${percent(uses / most)}` }),
    byWeight ? element('u', { style: `left:${percent(byWeight / most)}` }) : '',
  );
  const ratio = byWeight ? uses / byWeight : undefined;
  const isSkewed = ratio !== undefined && (ratio < 0.5 || ratio > 2);
  return row(
    seeds,
    `${id} is in ${counted(levels, 'level')}`,
    text('td', id, uses ? undefined : 'bad'),
    element('td', {}, bar),
    text('td', percent(share)),
    text('td', ratio === undefined ? '' : `×${ratio.toFixed(2)}`, isSkewed ? 'bad' : undefined),
    text('td', percent(levels / sound)),
  );
}

function useTable(title: string, pieces: Use[], sound: number): string {
  const most = Math.max(1, ...pieces.flatMap(({ uses, byWeight = 0 }) => [uses, byWeight]));
  const rows = pieces.toSorted((a, b) => b.uses - a.uses).map((piece) => useRow(piece, most, sound));
  const skew = pieces.some(({ byWeight }) => byWeight) ? 'Against weight' : '';
  return rows.length ? tableOf([title, 'Use', 'Share', skew, 'Levels that have it'], rows) : '';
}

export function pieceUse({ figures: { pieces, neverUsed, seeds, failed } }: Story): string {
  if (!pieces.length) return '';
  const about = [
    'The bar is use. The orange tick is what weight would give among the pieces of the same rule, within `min` and `max`.',
    'Doors, edges, `repeatGap` and `spread` pull away from it.',
    ...(neverUsed.length ? [`Never used: ${listed(neverUsed, 'and', 40)}.`] : []),
  ];
  const ofKind = (areParts: boolean) => pieces.filter(({ isPart }) => isPart === areParts);
  const tables = [
    useTable('Piece', ofKind(false), seeds - failed),
    useTable('Part or scene', ofKind(true), seeds - failed),
  ];
  return section('Is my content used?', about.join(' '), tables);
}
