import { counted, grouped } from '../../core/words.ts';
import { percent } from '../expectations.ts';
import { element, figure, row, section, tableOf, text } from './markup.ts';
import type { Story } from './sections.ts';

export function patternUse({ figures: { flows, seeds, failed } }: Story): string {
  if (!flows) return '';
  const sound = seeds - failed;
  const rows = flows.patterns.map(({ id, uses, levels, seeds }) =>
    row(
      seeds,
      `${id} is in ${counted(levels, 'level')}`,
      text('td', id, uses ? undefined : 'bad'),
      element('td', {}, element('div', { class: 'bar' }, element('i', { style: `width:${percent(levels / sound)}` }))),
      text('td', percent(levels / sound)),
      text('td', figure(uses / sound)),
    ),
  );
  const about = `${flows.exact ? '' : 'About '}${grouped(flows.count)} of ${counted(sound, 'flow')} differ in their shape, or in where their locks, drops and secrets lie.`;
  return section('Are my patterns used?', about, tableOf(['Pattern', '', 'Levels that have it', 'Uses a level'], rows));
}
