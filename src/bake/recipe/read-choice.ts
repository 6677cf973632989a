import { own } from '../../core/memo.ts';
import { listed, suggest } from '../../core/words.ts';
import type { ByChoice, IfChoice, PickChoice } from '../../model/choices.ts';
import type { ReadLog, ReadContext } from './context.ts';
import type { Mapping, SourceLine, Written } from './source.ts';
import { itemsOf, spelt } from './written.ts';

type ReadValue = (written: Written, position: ReadContext) => unknown;

function onlyKeys(mapping: Mapping, known: string[], { log }: ReadContext): void {
  for (const key of mapping.entries.keys()) {
    if (known.includes(key)) continue;
    const message = `\`${key}\` is no key of a \`${known[0]}\``;
    log.refuse('unknown-key', message, mapping.keys.get(key)!, suggest(key, known));
  }
}

function valuesOfOption(name: string, at: SourceLine, { log }: ReadContext): string[] | undefined {
  const help = suggest(name, Object.keys(log.options), `declare it: \`options: { ${name}: [a, b] }\``);
  return own(log.options, name) ?? log.refuse('unknown-option', `there is no option \`${name}\``, at, help);
}

export function checkValue(option: string, value: string, at: SourceLine, log: ReadLog): void {
  const values = own(log.options, option);
  if (!values || values.includes(value)) return;
  log.refuse('unknown-option', `\`${value}\` is no value of the option \`${option}\``, at, suggest(value, values));
}

function numberIn(written: Written, key: string, high: number, { log }: ReadContext): number {
  if (written.kind === 'value' && typeof written.value === 'number' && written.value >= 0 && written.value <= high)
    return written.value;
  const help = high === 1 ? 'write a number from 0 to 1, such as 0.25' : 'write a number, 0 or more';
  log.refuse('bad-value', `\`${key}\` is \`${spelt(written)}\``, written, help);
  return 1;
}

/** `absent` gives the value for an option with no case, where the key may be left out. */
function readBy(
  mapping: Mapping,
  position: ReadContext,
  read: ReadValue,
  absent?: () => unknown,
): ByChoice | undefined {
  const { log, label } = position;
  onlyKeys(mapping, ['by', 'cases', 'else'], position);
  const [by, cases, otherwise] = ['by', 'cases', 'else'].map((key) => mapping.entries.get(key));
  const option = spelt(by);
  const values = valuesOfOption(option, by!, position);
  if (cases?.kind !== 'mapping') {
    const help = `write \`cases: { ${values?.[0] ?? 'VALUE'}: … }\``;
    return log.refuse('missing-key', '`by` needs `cases`', cases ?? mapping, help);
  }
  for (const value of cases.entries.keys()) checkValue(option, value, cases.keys.get(value)!, log);
  const missing = values?.filter((value) => !cases.entries.has(value)) ?? [];
  const misspelt = [...cases.entries.keys()].some((value) => !values?.includes(value));
  if (missing.length && !otherwise && !absent && !misspelt) {
    const message = `${label} has no case for ${listed(missing)} of \`${option}\``;
    log.refuse('missing-case', message, mapping, 'add the case, or an `else`');
  }
  const choice = {
    $by: option,
    cases: Object.fromEntries([...cases.entries].map(([value, each]) => [value, read(each, position)])),
  };
  return { ...choice, else: otherwise ? read(otherwise, position) : absent?.() };
}

function readPick(mapping: Mapping, position: ReadContext, read: ReadValue): PickChoice | undefined {
  onlyKeys(mapping, ['pick'], position);
  const entries = itemsOf(mapping.entries.get('pick')!).map((entry, index) => {
    const inner = { ...position, key: `${position.key}#${index}` };
    if (entry.kind !== 'mapping' || !entry.entries.has('value')) return { value: read(entry, inner), weight: 1 };
    onlyKeys(entry, ['pick', 'value', 'weight'], position);
    const weight = entry.entries.get('weight');
    return {
      value: read(entry.entries.get('value')!, inner),
      weight: weight ? numberIn(weight, 'weight', 1e9, position) : 1,
    };
  });
  const possible = entries.filter(({ weight }) => weight > 0);
  if (possible.length) return { $pick: possible, key: position.key };
  const help = 'give it an entry with a weight above 0';
  return position.log.refuse('bad-value', '`pick` has nothing to pick', mapping, help);
}

export const isWrittenChoice = (written: Written): written is Mapping =>
  written.kind === 'mapping' && (written.entries.has('by') || written.entries.has('pick'));

/** Where keys are the user's own, `by` and `pick` may be just names, so only the full form is a choice. */
export function isPlainlyChoice({ entries }: Mapping): boolean {
  if (entries.has('by')) return entries.get('by')!.kind === 'value' && entries.has('cases');
  const pick = entries.get('pick');
  return (
    entries.size === 1 &&
    pick?.kind === 'list' &&
    pick.items.some((entry) => entry.kind === 'mapping' && entry.entries.has('value'))
  );
}

export function readChoice(mapping: Mapping, position: ReadContext, read: ReadValue, absent?: () => unknown): unknown {
  const { log, label, fixed } = position;
  if (fixed)
    return log.refuse('fixed-value', `${label} cannot depend on an option or a pick`, mapping, 'write one value');
  return mapping.entries.has('by') ? readBy(mapping, position, read, absent) : readPick(mapping, position, read);
}

function readWhen(when: Written, position: ReadContext): IfChoice['$if']['when'] {
  const { log } = position;
  if (when.kind !== 'mapping')
    return log.refuse('bad-value', '`when` takes options and their values', when, 'write `when: { OPTION: VALUE }`');
  const tests = [...when.entries].map(([option, wanted]) => {
    valuesOfOption(option, when.keys.get(option)!, position);
    for (const item of itemsOf(wanted)) checkValue(option, spelt(item), item, log);
    return [option, itemsOf(wanted).map(spelt)];
  });
  return Object.fromEntries(tests);
}

/** An entry of a list that has `when` or `chance`. `keys` are those of the two that it does not use for itself. */
export function readCondition(
  mapping: Mapping,
  keys: string[],
  position: ReadContext,
  read: ReadValue,
): IfChoice | undefined {
  const { log, label, fixed } = position;
  if (fixed) return log.refuse('fixed-value', `${label} cannot have \`${keys[0]}\``, mapping, 'remove it');
  const $if: IfChoice['$if'] = {};
  if (keys.includes('chance')) $if.chance = numberIn(mapping.entries.get('chance')!, 'chance', 1, position);
  if (keys.includes('when')) $if.when = readWhen(mapping.entries.get('when')!, position);

  const entries = new Map([...mapping.entries].filter(([key]) => !keys.includes(key)));
  const bare = entries.size === 1 ? entries.get('value') : undefined;
  return { $if, key: `${position.key}?`, value: read(bare ?? { ...mapping, entries }, position) };
}
