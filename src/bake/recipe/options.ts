import { suggest } from '../../core/words.ts';
import type { Bundle } from '../../model/bundle.ts';
import type { Preset } from '../../model/options.ts';
import type { ReadLog } from './context.ts';
import { checkValue } from './read-choice.ts';
import type { Mapping, Written } from './source.ts';
import { itemsOf, spelt } from './written.ts';

const entriesOf = (written: Written | undefined) => (written?.kind === 'mapping' ? [...written.entries] : []);

/** A recipe's options and their presets, which `log` then knows. The schema reports what is malformed in them; this, what they name wrongly. */
export function readOptions(recipe: Mapping, log: ReadLog): Pick<Bundle, 'options' | 'presets'> {
  const declared = entriesOf(recipe.entries.get('options'));
  const valuesOf = (written: Written) =>
    written.kind === 'mapping' ? [...written.entries.keys()] : itemsOf(written).map(spelt);
  const options = Object.fromEntries(declared.map(([name, written]) => [name, [...new Set(valuesOf(written))]]));
  log.options = options;
  const tables = declared.filter(([, written]) => written.kind === 'mapping');
  const plainOptions = Object.keys(options).filter((name) => !tables.some(([table]) => table === name));

  function readPreset(written: Written): Preset {
    const settings = entriesOf(written).filter(([name]) => name !== 'seeds');
    for (const [name, value] of settings) {
      const message = `\`${name}\` is no option with a list of values`;
      if (plainOptions.includes(name)) checkValue(name, spelt(value), value, log);
      else log.refuse('unknown-option', message, value, suggest(name, [...plainOptions, 'seeds']));
    }
    const asText = (entries: [string, Written][]) =>
      Object.fromEntries(entries.map(([name, value]) => [name, spelt(value)]));
    return { options: asText(settings), seeds: asText(entriesOf((written as Mapping).entries?.get('seeds'))) };
  }

  for (const [name, table] of tables)
    if (!options[name].length)
      log.refuse('bad-value', `the option \`${name}\` has no values`, table, 'give it at least one');
  const presets = tables.map(([name, table]) => [
    name,
    Object.fromEntries(entriesOf(table).map(([value, preset]) => [value, readPreset(preset)])),
  ]);
  return { options, presets: presets.length ? Object.fromEntries(presets) : undefined };
}
