import { invalid } from '../../core/diagnostics.ts';
import { choicesIn } from '../../model/choices.ts';
import { placeOf } from '../../model/origin.ts';
import type { Baking } from '../reader.ts';
import { BUILT_IN_LEGEND } from '../shapes/map.ts';
import type { Entry } from './entry.ts';

/** `chance` and `when` leave out an entry, and so would leave a character of the map with no meaning. */
export function checkLegend(entry: Entry, report: Baking['report']): boolean {
  if (choicesIn([entry.map]).length) return true;
  const map = [entry.map].flat().join('');
  const faults = Object.entries(entry.legend ?? {}).flatMap(([character, meaning]) => {
    if (!meaning?.$if || Object.hasOwn(BUILT_IN_LEGEND, character) || !map.includes(character)) return [];
    const [key, choice] =
      'chance' in meaning.$if ? ['chance', 'pick: [solid, open]'] : ['when', 'by: OPTION, cases: …'];
    const message = `\`${key}\` is no key of ${JSON.stringify(character)} in \`legend\`, which must always mean something`;
    const help = `remove it, or choose between meanings: \`${JSON.stringify(character)}: { ${choice} }\``;
    return invalid('unknown-key', message, { ...placeOf(entry, 'legend'), help });
  });
  faults.forEach(report);
  return !faults.length;
}
