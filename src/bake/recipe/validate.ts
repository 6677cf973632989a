import { z } from 'zod';
import { counted, suggest } from '../../core/words.ts';
import type { Origin } from '../../model/origin.ts';
import { roleOf } from '../schema/kit.ts';
import type { Findings, Position } from './context.ts';
import { pathFrom } from './extends.ts';
import { isPlainlyChoice, isWrittenChoice, readChoice, readCondition } from './read-choice.ts';
import { coreOf, defOf, expectedOf, keysOf, lengthsOf, type Schema, shown, takes, wordsOf } from './schema-shape.ts';
import { type Mapping, type Spot, spotOf, type Written } from './source.ts';

const RESERVED = ['$by', '$pick', '$if', '$all', '$at'];

const within = (position: Position, key: string): Position => ({
  ...position,
  label: `\`${key}\``,
  key: `${position.key}.${key}`,
});

function mismatch(schema: Schema, written: Written, { findings, label }: Position): undefined {
  const near = written.kind === 'value' ? suggest(String(written.value), wordsOf(schema), '') : '';
  const help = near.startsWith('did') ? near : `write ${expectedOf(schema)}`;
  return findings.refuse('bad-value', `${label} is ${shown(written)}; expected ${expectedOf(schema)}`, written, help);
}

/** Reads with findings of its own, which count only if it had no mistakes. */
function trial(position: Position, read: (position: Position) => unknown): { value: unknown } | undefined {
  const findings = position.findings.fork();
  const value = read({ ...position, findings });
  if (findings.diagnostics.length) return undefined;
  position.findings.adopt(findings);
  return { value };
}

function writtenAt(value: unknown, spot: Spot): Written {
  if (Array.isArray(value)) return { ...spot, kind: 'list', items: value.map((item) => writtenAt(item, spot)) };
  if (typeof value !== 'object' || value === null) return { ...spot, kind: 'value', value: value as string };
  const entries = Object.entries(value).map(([key, inner]) => [key, writtenAt(inner, spot)] as const);
  return { ...spot, kind: 'mapping', entries: new Map(entries), keys: new Map(entries.map(([key]) => [key, spot])) };
}

/** How to get the value of a key that is left out; undefined if it may not be. */
function whenAbsent(schema: Schema, spot: Spot, position: Position): (() => unknown) | undefined {
  const def = defOf(schema);
  if (def.type === 'optional') return whenAbsent(def.innerType, spot, position) ?? (() => undefined);
  if (def.type === 'default') return () => def.defaultValue;
  if (def.type === 'prefault')
    return () => readValue(def.innerType, writtenAt(def.defaultValue, spotOf(spot)), position);
}

function readFree(written: Written, position: Position): unknown {
  if (written.kind === 'list') return written.items.map((item, i) => readFree(item, within(position, `${i}`)));
  if (written.kind === 'value') {
    if (typeof written.value !== 'number' || Number.isFinite(written.value)) return written.value;
    return position.findings.refuse(
      'bad-value',
      `${position.label} is ${written.value}, which JSON cannot hold`,
      written,
      'write a finite number',
    );
  }
  if (isPlainlyChoice(written)) return readChoice(written, position, readFree, () => undefined);
  const reserved = RESERVED.find((key) => written.entries.has(key));
  if (reserved)
    return position.findings.refuse('bad-value', `the key \`${reserved}\` is reserved`, written, 'rename it');
  return Object.fromEntries([...written.entries].map(([key, value]) => [key, readFree(value, within(position, key))]));
}

function readLeaf(schema: Schema, written: Written, position: Position): unknown {
  const parsed = written.kind === 'value' ? z.safeParse(schema, written.value) : undefined;
  if (!parsed?.success) return mismatch(schema, written, position);
  const { declares, refers, file } = roleOf(schema);
  const name = file ? pathFrom(written.file, parsed.data as string) : (parsed.data as string);
  if (declares) position.findings.declared.push({ ...spotOf(written), kind: declares, name });
  if (refers) position.findings.referred.push({ ...spotOf(written), kind: refers, name });
  return name;
}

/** An entry of a list or record, which may have `when` and `chance`. */
function readEntry(schema: Schema, written: Written, position: Position, inList: boolean): unknown {
  const again = (inner: Written, at: Position) => readEntry(schema, inner, at, inList);
  if (written.kind === 'mapping' && !roleOf(coreOf(schema)).free) {
    const conditions = ['when', 'chance'].filter((key) => written.entries.has(key) && !keysOf(schema).includes(key));
    if (conditions.length) return readCondition(written, conditions, position, again);
    if (isChoiceFor(schema, written)) return readChoice(written, position, again);
  }
  if (inList && written.kind === 'list' && !takes(schema, 'list'))
    return { $all: readItems(schema, written.items, position) };
  return readValue(schema, written, position);
}

function readItems(schema: Schema, items: Written[], position: Position): unknown[] {
  const label = position.label.startsWith('an entry') ? position.label : `an entry of ${position.label}`;
  return items.flatMap((item, index) => {
    const name = item.kind === 'mapping' ? (item.entries.get('id') ?? item.entries.get('from')) : undefined;
    const to = item.kind === 'mapping' ? item.entries.get('to') : undefined;
    const key = `${position.key}.${name?.kind === 'value' ? name.value : index}${to?.kind === 'value' ? `>${to.value}` : ''}`;
    const value = readEntry(schema, item, { ...position, label, key }, true);
    return (value as { $all?: unknown[] } | undefined)?.$all ?? [value];
  });
}

function readList(schema: Schema, element: Schema, written: Written, position: Position): unknown {
  const asList = (items: Written[]) => (at: Position) => {
    const [fewest, most] = lengthsOf(schema);
    if (items.length >= fewest && items.length <= most) return readItems(element, items, at);
    const help = items.length < fewest ? `give it at least ${fewest}` : `give it at most ${most}`;
    return at.findings.refuse(
      'bad-value',
      `${at.label} has ${counted(items.length, 'entry', 'entries')}`,
      written,
      help,
    );
  };
  if (written.kind === 'value' && written.value === null) return mismatch(schema, written, position);
  if (written.kind !== 'list') return asList([written])(position);
  if (!takes(element, 'list')) return asList(written.items)(position);
  // `[a, b]` may be two entries, or one that is itself a list.
  const read = trial(position, asList(written.items)) ?? trial(position, asList([written]));
  return read ? read.value : asList(written.items)(position);
}

function readTuple(schema: Schema, items: readonly Schema[], written: Written, position: Position): unknown {
  if (written.kind !== 'list' || written.items.length > items.length) return mismatch(schema, written, position);
  const absent = items.slice(written.items.length).map((item) => whenAbsent(item, written, position));
  if (absent.includes(undefined)) return mismatch(schema, written, position);
  const given = written.items.map((item, i) => readValue(items[i], item, { ...position, key: `${position.key}.${i}` }));
  return [...given, ...absent.map((make) => make!()).filter((value) => value !== undefined)];
}

function longForm(schema: Schema, written: Written): Mapping | undefined {
  if (written.kind === 'mapping') return written;
  const { shorthand } = roleOf(schema);
  let entries: [string, Written][] | undefined;
  if (written.kind === 'value' && written.value === null) entries = shorthand ? undefined : [];
  else if (typeof shorthand === 'string') entries = [[shorthand, written]];
  else if (written.kind === 'list' && written.items.length === shorthand?.length)
    entries = written.items.map((item, i) => [shorthand[i], item]);
  return (
    entries && {
      ...spotOf(written),
      kind: 'mapping',
      entries: new Map(entries),
      keys: new Map(entries.map(([key]) => [key, written])),
    }
  );
}

function originOf(mapping: Mapping): Origin {
  const origin: Origin = spotOf(mapping);
  for (const [key, { file, line }] of mapping.keys) {
    if (!mapping.entries.has(key)) continue;
    if (file !== origin.file) (origin.files ??= {})[key] = file;
    if (line !== origin.line) (origin.keys ??= {})[key] = line;
  }
  return origin;
}

function readObject(
  schema: Schema,
  shape: Readonly<Record<string, Schema>>,
  written: Written,
  position: Position,
): unknown {
  const mapping = longForm(schema, written);
  if (!mapping) return mismatch(schema, written, position);
  const known = Object.keys(shape);
  const mistakesBefore = position.findings.diagnostics.length;
  const helps = [...mapping.entries.keys()]
    .filter((key) => !known.includes(key))
    .map((key) => {
      const glued = /^(\w+):(.+)/.exec(key);
      const help = glued ? `put a space after the colon: \`${glued[1]}: ${glued[2]}\`` : suggest(key, known);
      position.findings.refuse(
        'unknown-key',
        `\`${key}\` is no key of ${position.label}`,
        mapping.keys.get(key)!,
        help,
      );
      return help;
    });
  const result: Record<string, unknown> = {};
  for (const key of known) {
    const inner = mapping === written ? within(position, key) : { ...within(position, key), label: position.label };
    const given = mapping.entries.get(key);
    const absent = given ? undefined : whenAbsent(shape[key], mapping, inner);
    const value = given ? readValue(shape[key], given, inner) : absent?.();
    if (value !== undefined) result[key] = value;
    if (given || absent || helps.includes(`did you mean \`${key}\`?`)) continue;
    position.findings.refuse(
      'missing-key',
      `${position.label} needs \`${key}\``,
      mapping,
      `add \`${key}\`: ${expectedOf(shape[key])}`,
    );
  }
  result.$at = originOf(mapping);
  if (position.findings.diagnostics.length > mistakesBefore) position.findings.faulty.add(result);
  return result;
}

function readRecord(schema: Schema, keyType: Schema, valueType: Schema, written: Written, position: Position): unknown {
  if (written.kind !== 'mapping') return mismatch(schema, written, position);
  const entries = [...written.entries].map(([key, value]) => {
    const name = writtenAt(key, spotOf(written.keys.get(key)!));
    if (RESERVED.includes(key))
      position.findings.refuse('bad-value', `the key \`${key}\` is reserved`, name, 'rename it');
    readValue(keyType, name, { ...position, label: `a key of ${position.label}` });
    return [key, readEntry(valueType, value, within(position, key), false)];
  });
  return Object.fromEntries(entries);
}

function readKind(options: readonly Schema[], key: string, written: Mapping, position: Position): unknown {
  const tagOf = (option: Schema) => (defOf(option) as z.core.$ZodObjectDef).shape[key];
  const kinds = z.enum(options.flatMap((option) => wordsOf(tagOf(option))));
  const given = written.entries.get(key);
  if (!given)
    return position.findings.refuse(
      'missing-key',
      `${position.label} needs \`${key}\``,
      written,
      `add \`${key}\`: ${expectedOf(kinds)}`,
    );
  if (isWrittenChoice(given)) {
    return position.findings.refuse(
      'fixed-value',
      `\`${key}\` decides which other keys there are`,
      given,
      `put the choice on the whole of ${position.label}`,
    );
  }
  const option = options.find((each) => given.kind === 'value' && wordsOf(tagOf(each)).includes(String(given.value)));
  return option ? readValue(option, written, position) : mismatch(kinds, given, within(position, key));
}

function readUnion(schema: Schema, def: z.core.$ZodUnionDef, written: Written, position: Position): unknown {
  if ('discriminator' in def && written.kind === 'mapping')
    return readKind(def.options, def.discriminator as string, written, position);
  for (const option of def.options) {
    const read = trial(position, (at) => readValue(option, written, at));
    if (read) return read.value;
  }
  const meant = def.options.filter((option) => takes(option, written.kind));
  if (written.kind === 'value' || !meant.length || roleOf(schema).expected) return mismatch(schema, written, position);
  // The mistakes to report are those of the form that comes nearest.
  const shared = (option: Schema) =>
    written.kind === 'mapping' ? keysOf(option).filter((key) => written.entries.has(key)).length : 0;
  return readValue(
    meant.reduce((best, option) => (shared(option) > shared(best) ? option : best)),
    written,
    position,
  );
}

function isChoiceFor(schema: Schema, written: Written): written is Mapping {
  if (!isWrittenChoice(written)) return false;
  const hasOwnKeys =
    defOf(coreOf(schema)).type === 'record' || keysOf(schema).some((key) => key === 'by' || key === 'pick');
  return !hasOwnKeys || isPlainlyChoice(written);
}

function readValue(schema: Schema, written: Written, outer: Position): unknown {
  const core = coreOf(schema);
  const def = defOf(core);
  const position = roleOf(core).fixed || roleOf(schema).fixed ? { ...outer, fixed: true } : outer;
  if (roleOf(core).free || def.type === 'unknown') return readFree(written, position);
  if (isChoiceFor(core, written)) {
    return readChoice(
      written,
      position,
      (inner, at) => readValue(schema, inner, at),
      whenAbsent(schema, written, position),
    );
  }
  switch (def.type) {
    case 'object':
      return readObject(core, def.shape, written, position);
    case 'array':
      return readList(core, def.element, written, position);
    case 'tuple':
      return readTuple(core, def.items, written, position);
    case 'record':
      return readRecord(core, def.keyType, def.valueType, written, position);
    case 'union':
      return readUnion(core, def, written, position);
    default:
      return readLeaf(core, written, position);
  }
}

/** Reads a written value by a schema, with its choices kept undecided. Every mistake goes to `findings`. */
export const validate = (schema: Schema, written: Written, findings: Findings, label: string, key = ''): unknown =>
  readValue(schema, written, { findings, label, key });
