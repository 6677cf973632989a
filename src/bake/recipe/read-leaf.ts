// Values that a schema does not look into: single ones, and the game's own.
import { z } from 'zod';
import { pathFrom } from '../../formats/paths.ts';
import { roleOf } from '../../schema/values.ts';
import { type ReadContext, contextAt } from './context.ts';
import { didYouMean } from './nearest.ts';
import { isPlainlyChoice, readChoice } from './read-choice.ts';
import { expectedOf, type Schema, shown, allowedWords } from './schema-shape.ts';
import { type SourceLine, sourceLineOf, type Written } from './source.ts';
import { spelt } from './written.ts';

/** In a bundle, these keys mark choices and places. */
export const RESERVED = ['$by', '$pick', '$if', '$all', '$at'];

export const refuseReserved = (key: string, at: SourceLine, { log }: ReadContext) =>
  log.refuse('bad-value', `the key \`${key}\` is reserved`, at, 'rename it');

const isQuoted = (written: Written) =>
  written.kind === 'value' &&
  typeof written.value === 'string' &&
  /^(true|false|-?(0|[1-9]\d*)(\.\d+)?)$/.test(written.value);

/** The value with no quotes around its numbers. Those that had them are added to `quoted`. */
export function unquoted(written: Written, quoted: Written[]): Written {
  if (written.kind === 'list') return { ...written, items: written.items.map((item) => unquoted(item, quoted)) };
  if (written.kind === 'mapping')
    return { ...written, entries: new Map([...written.entries].map(([key, value]) => [key, unquoted(value, quoted)])) };
  if (!isQuoted(written)) return written;
  quoted.push(written);
  return { ...written, value: JSON.parse(spelt(written)) };
}

function helpFor(schema: Schema, written: Written): string {
  if (written.kind !== 'value') return `write ${expectedOf(schema)}`;
  const text = spelt(written);
  if (isQuoted(written) && z.safeParse(schema, JSON.parse(text)).success) return 'remove the quotes';
  return didYouMean(text, allowedWords(schema)) ?? `write ${expectedOf(schema)}`;
}

export function mismatch(schema: Schema, written: Written, { log, label }: ReadContext): undefined {
  const help = helpFor(schema, written);
  return log.refuse('bad-value', `${label} is ${shown(written)}; expected ${expectedOf(schema)}`, written, help);
}

export function readLeaf(schema: Schema, written: Written, position: ReadContext): unknown {
  const parsed = written.kind === 'value' ? z.safeParse(schema, written.value) : undefined;
  if (written.kind !== 'value' || !parsed?.success) return mismatch(schema, written, position);
  if (typeof parsed.data !== 'string') return parsed.data;
  const { declares, refers, file, recipe } = roleOf(schema);
  const text = written.spelling ?? parsed.data;
  const name = file ? pathFrom(written.file, text) : text;
  if (recipe) return position.log.nameRecipe(name, recipe, written);
  if (declares) position.log.declared.push({ ...sourceLineOf(written), kind: declares, name });
  if (refers) position.log.referred.push({ ...sourceLineOf(written), kind: refers, name });
  return name;
}

export function readFree(written: Written, position: ReadContext): unknown {
  if (written.kind === 'list') return written.items.map((item, i) => readFree(item, contextAt(position, `${i}`)));
  if (written.kind === 'value') {
    if (typeof written.value !== 'number' || Number.isFinite(written.value)) return written.value;
    const message = `${position.label} is ${written.value}, which JSON cannot hold`;
    return position.log.refuse('bad-value', message, written, 'write a finite number');
  }
  if (isPlainlyChoice(written)) return readChoice(written, position, readFree, () => undefined);
  const reserved = RESERVED.find((key) => written.entries.has(key));
  if (reserved) return refuseReserved(reserved, written, position);
  return Object.fromEntries(
    [...written.entries].map(([key, value]) => [key, readFree(value, contextAt(position, key))]),
  );
}
