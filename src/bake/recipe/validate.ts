// Walks a schema and a written value together. The readers call each other, and `readValue` at the end picks one.
import { z } from 'zod';
import { counted, suggest } from '../../core/words.ts';
import type { Splice } from '../../model/choices.ts';
import { roleOf } from '../../schema/values.ts';
import { type ReadLog, type ReadContext, trial, contextAt, withOwnRooms } from './context.ts';
import { isPlainlyChoice, isWrittenChoice, readChoice, readCondition } from './read-choice.ts';
import { mismatch, readFree, readLeaf, refuseReserved, RESERVED, unquoted } from './read-leaf.ts';
import {
  coreOf,
  defOf,
  expectedOf,
  schemaKeysOf,
  listLengthsOf,
  type Schema,
  shown,
  takes,
  allowedWords,
} from './schema-shape.ts';
import { type Mapping, type SourceLine, sourceLineOf, type Written } from './source.ts';
import { longForm, whereWritten, spelt, streamNameOf, writtenAt } from './written.ts';

/** How to get the value of a key that is left out; undefined if it may not be. */
function whenAbsent(schema: Schema, spot: SourceLine, position: ReadContext): (() => unknown) | undefined {
  const def = defOf(schema);
  if (def.type === 'optional') return whenAbsent(def.innerType, spot, position) ?? (() => undefined);
  if (def.type === 'default') return () => def.defaultValue;
  if (def.type === 'prefault')
    return () => readValue(def.innerType, writtenAt(def.defaultValue, sourceLineOf(spot)), position);
}

/** An entry of a list or record, which may have `when` and `chance`. */
function readEntry(schema: Schema, written: Written, position: ReadContext, inList: boolean): unknown {
  const again = (inner: Written, at: ReadContext) => readEntry(schema, inner, at, inList);
  if (written.kind === 'mapping' && !roleOf(coreOf(schema)).free) {
    const conditions = ['when', 'chance'].filter(
      (key) => written.entries.has(key) && !schemaKeysOf(schema).includes(key),
    );
    if (conditions.length) return readCondition(written, conditions, position, again);
    if (isChoiceFor(schema, written)) return readChoice(written, position, again);
  }
  if (inList && written.kind === 'list' && !takes(schema, 'list'))
    return { $all: readItems(schema, written.items, position) };
  return readValue(schema, written, position);
}

function readItems(schema: Schema, items: Written[], position: ReadContext): unknown[] {
  const label = position.label.startsWith('an entry') ? position.label : `an entry of ${position.label}`;
  return items.flatMap((item, index) => {
    const key = `${position.key}.${streamNameOf(item, index)}`;
    const value = readEntry(schema, item, { ...position, label, key }, true);
    return (value as Splice | undefined)?.$all ?? [value];
  });
}

function readList(schema: Schema, element: Schema, written: Written, position: ReadContext): unknown {
  const asList = (items: Written[]) => (at: ReadContext) => {
    const [fewest, most] = listLengthsOf(schema);
    // Counted once read, since a list within the list is spliced into it.
    const values = readItems(element, items, at);
    if (values.length >= fewest && values.length <= most) return values;
    const message = `${at.label} has ${counted(values.length, 'entry', 'entries')}`;
    const help = values.length < fewest ? `give it at least ${fewest}` : `give it at most ${most}`;
    return at.log.refuse('bad-value', message, written, help);
  };
  if (written.kind === 'value' && written.value === null) return mismatch(schema, written, position);
  if (written.kind !== 'list') return asList([written])(position);
  if (!takes(element, 'list')) return asList(written.items)(position);
  // `[a, b]` may be two entries, or one that is itself a list.
  const read = trial(position, asList(written.items)) ?? trial(position, asList([written]));
  return read ? read.value : asList(written.items)(position);
}

function readTuple(schema: Schema, items: readonly Schema[], written: Written, position: ReadContext): unknown {
  if (written.kind !== 'list' || written.items.length > items.length) return mismatch(schema, written, position);
  const absent = items.slice(written.items.length).map((item) => whenAbsent(item, written, position));
  if (absent.includes(undefined)) return mismatch(schema, written, position);
  const given = written.items.map((item, i) => readValue(items[i], item, { ...position, key: `${position.key}.${i}` }));
  return [...given, ...absent.map((make) => make!()).filter((value) => value !== undefined)];
}

function refuseMissing(key: string, schema: Schema, holder: Mapping, { log, label }: ReadContext): undefined {
  return log.refuse('missing-key', `${label} needs \`${key}\``, holder, `add \`${key}\`: ${expectedOf(schema)}`);
}

/** Reports the keys that are not known. Gives those that look misspelt, by the absent key that each stands for. */
function misspeltKeys(mapping: Mapping, known: string[], { log, label }: ReadContext): Map<string, string> {
  const misspelt = new Map<string, string>();
  for (const key of mapping.entries.keys()) {
    if (known.includes(key)) continue;
    const glued = /^(\w+):(.+)/.exec(key);
    const help = glued ? `put a space after the colon: \`${glued[1]}: ${glued[2]}\`` : suggest(key, known);
    log.note('unknown-key', `\`${key}\` is no key of ${label}`, mapping.keys.get(key)!, help);
    const meant = glued?.[1] ?? known.find((each) => help === `did you mean \`${each}\`?`);
    if (meant && !mapping.entries.has(meant)) misspelt.set(meant, key);
  }
  return misspelt;
}

/** A misspelt key is one mistake. Its value counts if it suits the key that was meant, and is lost unreported if not. */
function readMisspelt(schema: Schema, written: Written, position: ReadContext): unknown {
  const read = trial(position, (at) => readValue(schema, written, at));
  if (!read) position.log.holes++;
  return read?.value;
}

function readObject(schema: Schema, shape: z.core.$ZodShape, written: Written, position: ReadContext): unknown {
  const mapping = longForm(schema, written);
  if (!mapping) return mismatch(schema, written, position);
  const { log } = position;
  const misspelt = misspeltKeys(mapping, Object.keys(shape), position);

  const { entries } = mapping;
  const readKey = (key: string, inner: ReadContext) => {
    if (entries.has(key)) return readValue(shape[key], entries.get(key)!, inner);
    if (misspelt.has(key)) return readMisspelt(shape[key], entries.get(misspelt.get(key)!)!, inner);
    const absent = whenAbsent(shape[key], mapping, inner);
    return absent ? absent() : refuseMissing(key, shape[key], mapping, position);
  };

  const result: Record<string, unknown> = {};
  const faults: string[] = [];
  for (const key of Object.keys(shape)) {
    const holesBefore = log.holes;
    const value = readKey(key, { ...contextAt(position, key), ...(mapping !== written && { label: position.label }) });
    if (value !== undefined) result[key] = value;
    if (log.holes > holesBefore) faults.push(key);
  }
  result.$at = whereWritten(mapping);
  if (faults.length) log.faults.set(result, faults);
  return result;
}

function readRecord(
  schema: Schema,
  keyType: Schema,
  valueType: Schema,
  written: Written,
  position: ReadContext,
): unknown {
  if (written.kind !== 'mapping') return mismatch(schema, written, position);
  const entries = [...written.entries].map(([key, value]) => {
    const name = writtenAt(key, sourceLineOf(written.keys.get(key)!));
    if (RESERVED.includes(key)) refuseReserved(key, name, position);
    readValue(keyType, name, { ...position, label: `a key of ${position.label}` });
    return [key, readEntry(valueType, value, contextAt(position, key), false)];
  });
  return Object.fromEntries(entries);
}

/** One of several mappings, told apart by the value of `key`. */
function readKind(options: readonly Schema[], key: string, written: Mapping, position: ReadContext): unknown {
  const namesOf = (option: Schema) => allowedWords((defOf(option) as z.core.$ZodObjectDef).shape[key]);
  const kinds = z.enum(options.flatMap(namesOf));
  const given = written.entries.get(key);
  if (!given) return refuseMissing(key, kinds, written, position);
  if (isWrittenChoice(given)) {
    const help = `put the choice on the whole of ${position.label}`;
    return position.log.refuse('fixed-value', `\`${key}\` decides which other keys there are`, given, help);
  }
  const option = options.find((each) => namesOf(each).includes(spelt(given)));
  return option ? readValue(option, written, position) : mismatch(kinds, given, contextAt(position, key));
}

function readUnion(schema: Schema, def: z.core.$ZodUnionDef, written: Written, position: ReadContext): unknown {
  if ('discriminator' in def && written.kind === 'mapping')
    return readKind(def.options, def.discriminator as string, written, position);
  for (const option of def.options) {
    const read = trial(position, (at) => readValue(option, written, at));
    if (read) return read.value;
  }
  const quoted: Written[] = [];
  const bare = unquoted(written, quoted);
  const apart = { ...position, log: position.log.fork() };
  if (quoted.length && written.kind !== 'value' && trial(apart, (at) => readValue(schema, bare, at))) {
    const message = `${position.label} holds ${shown(quoted[0])}; expected ${expectedOf(schema)}`;
    return position.log.refuse('bad-value', message, quoted[0], 'remove the quotes');
  }
  const meant = def.options.filter((option) => takes(option, written.kind));
  if (written.kind === 'value' || !meant.length || roleOf(schema).expected) return mismatch(schema, written, position);
  // The mistakes to report are those of the form that comes nearest.
  const shared = (option: Schema) =>
    written.kind === 'mapping' ? schemaKeysOf(option).filter((key) => written.entries.has(key)).length : 0;
  const nearest = meant.reduce((best, option) => (shared(option) > shared(best) ? option : best));
  return readValue(nearest, written, position);
}

function isChoiceFor(schema: Schema, written: Written): written is Mapping {
  if (!isWrittenChoice(written)) return false;
  const hasOwnKeys =
    defOf(coreOf(schema)).type === 'record' || schemaKeysOf(schema).some((key) => key === 'by' || key === 'pick');
  return !hasOwnKeys || isPlainlyChoice(written);
}

function readValue(schema: Schema, written: Written, outer: ReadContext): unknown {
  const core = coreOf(schema);
  const def = defOf(core);
  const position = roleOf(core).fixed || roleOf(schema).fixed ? { ...outer, fixed: true } : outer;
  if (roleOf(core).free || def.type === 'unknown') return readFree(written, position);
  if (isChoiceFor(core, written)) {
    const again = (inner: Written, at: ReadContext) => readValue(schema, inner, at);
    return readChoice(written, position, again, whenAbsent(schema, written, position));
  }
  switch (def.type) {
    case 'object': {
      const [{ ownRooms }, read] = [roleOf(core), () => readObject(core, def.shape, written, position)];
      return ownRooms ? withOwnRooms(ownRooms, position, read) : read();
    }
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

/** Reads a written value by a schema, with its choices kept undecided. Every mistake goes to `log`. */
export const validate = (schema: Schema, written: Written, log: ReadLog, label: string, key = ''): unknown =>
  readValue(schema, written, { log, label, key });
