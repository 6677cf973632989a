import type { z } from 'zod';
import { grouped, listed } from '../../core/words.ts';
import { roleOf } from '../../schema/values.ts';
import type { Written } from './source.ts';

export type Schema = z.core.$ZodType;

export const defOf = (schema: Schema) => (schema as z.core.$ZodTypes)._zod.def;

/** A schema without its `optional`, defaults and `lazy`. */
export function coreOf(schema: Schema): Schema {
  const def = defOf(schema);
  if (def.type === 'lazy') return coreOf(def.getter());
  return def.type === 'optional' || def.type === 'default' || def.type === 'prefault' ? coreOf(def.innerType) : schema;
}

export function schemaKeysOf(schema: Schema): string[] {
  const def = defOf(coreOf(schema));
  return def.type === 'object' ? Object.keys(def.shape) : def.type === 'union' ? def.options.flatMap(schemaKeysOf) : [];
}

/** Whether a value of this kind could be meant for a schema. */
export function takes(schema: Schema, kind: Written['kind']): boolean {
  const core = coreOf(schema);
  const def = defOf(core);
  const { shorthand, free } = roleOf(core);
  if (free || def.type === 'unknown') return true;
  if (def.type === 'union') return def.options.some((option) => takes(option, kind));
  if (def.type === 'array' || def.type === 'tuple') return kind === 'list';
  if (def.type === 'record') return kind === 'mapping';
  if (def.type !== 'object') return kind === 'value';
  if (kind === 'mapping' || !shorthand) return kind === 'mapping';
  return Array.isArray(shorthand) ? kind === 'list' : takes(def.shape[shorthand], kind);
}

/** The words that a schema allows, for suggesting the nearest. */
export function allowedWords(schema: Schema): string[] {
  const def = defOf(coreOf(schema));
  if (def.type === 'enum') return Object.values(def.entries).map(String);
  if (def.type === 'literal') return def.values.map(String);
  if (def.type === 'boolean') return ['true', 'false'];
  return def.type === 'union' ? def.options.flatMap(allowedWords) : [];
}

export function expectedOf(schema: Schema): string {
  const core = coreOf(schema);
  const def = defOf(core);
  const { expected, shorthand } = roleOf(core);
  if (expected) return expected;
  switch (def.type) {
    case 'union':
      return [...new Set(def.options.map(expectedOf))].join(', or ');
    case 'object': {
      const long = `a mapping with keys such as ${listed(Object.keys(def.shape).slice(0, 3))}`;
      if (!shorthand) return long;
      return `${Array.isArray(shorthand) ? `[${shorthand.join(', ')}]` : expectedOf(def.shape[shorthand])}, or ${long}`;
    }
    case 'record':
      return 'a mapping of names to values';
    case 'array':
      return `a list, each entry ${expectedOf(def.element)}`;
    case 'tuple':
      return `a list of ${def.items.length}, each ${expectedOf(def.items[0])}`;
    case 'pipe':
      return expectedOf(def.in);
    case 'string':
      return 'text';
    default:
      return allowedWords(core).length ? listed(allowedWords(core), 'or', 24) : `a ${def.type}`;
  }
}

/** The fewest and most entries of a list. */
export function listLengthsOf(schema: Schema): [number, number] {
  const lengths: [number, number] = [0, Infinity];
  for (const check of (defOf(schema).checks ?? []) as z.core.$ZodChecks[]) {
    const def = check._zod.def;
    if (def.check === 'min_length') lengths[0] = def.minimum;
    if (def.check === 'max_length') lengths[1] = def.maximum;
    if (def.check === 'length_equals') lengths.fill(def.length);
  }
  return lengths;
}

export function shown(written: Written): string {
  if (written.kind === 'mapping') return 'a mapping';
  if (written.kind === 'list') return `a list of ${written.items.length}`;
  const { value } = written;
  if (value === null || value === '') return 'empty';
  if (typeof value === 'string' && /^(true|false|[-+]?\.?\d{1,20}(\.\d{0,20})?(e[-+]?\d{1,3})?)$/.test(value.trim()))
    return `the text \`"${value}"\``;
  return typeof value === 'number' ? grouped(value) : `\`${String(value).split('\n')[0].slice(0, 60)}\``;
}
