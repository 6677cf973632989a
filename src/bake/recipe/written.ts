// Written values as a schema sees them.
import type { Origin } from '../../model/origin.ts';
import { roleOf } from '../../schema/values.ts';
import type { Schema } from './schema-shape.ts';
import { type Mapping, type SourceLine, sourceLineOf, type Written } from './source.ts';

/** A value as it was spelt, for where a name is meant: YAML makes numbers of `007` and `1.10`. */
export const spelt = (written: Written | undefined) =>
  written?.kind === 'value' ? (written.spelling ?? String(written.value)) : '…';

export const itemsOf = (written: Written) => (written.kind === 'list' ? written.items : [written]);

function mappingAt(entries: [string, Written][], spot: SourceLine): Mapping {
  const keys = new Map(entries.map(([key]) => [key, spot]));
  return { ...spot, kind: 'mapping', entries: new Map(entries), keys };
}

/** A plain value, as if it had been written at a spot. */
export function writtenAt(value: unknown, spot: SourceLine): Written {
  if (Array.isArray(value)) return { ...spot, kind: 'list', items: value.map((item) => writtenAt(item, spot)) };
  if (typeof value !== 'object' || value === null) return { ...spot, kind: 'value', value: value as string };
  const entries = Object.entries(value).map(([key, inner]): [string, Written] => [key, writtenAt(inner, spot)]);
  return mappingAt(entries, spot);
}

/** The mapping that a shorthand stands for. A key with nothing after it is an empty mapping. */
export function longForm(schema: Schema, written: Written): Mapping | undefined {
  if (written.kind === 'mapping') return written;
  const { shorthand } = roleOf(schema);
  const spot = sourceLineOf(written);
  if (written.kind === 'value' && written.value === null) return shorthand ? undefined : mappingAt([], spot);
  if (typeof shorthand === 'string') return mappingAt([[shorthand, written]], spot);
  if (written.kind !== 'list' || written.items.length !== shorthand?.length) return undefined;
  const entries = written.items.map((item, i): [string, Written] => [shorthand[i], item]);
  return mappingAt(entries, spot);
}

export function whereWritten(mapping: Mapping): Origin {
  const origin: Origin = sourceLineOf(mapping);
  for (const [key, { file, line }] of mapping.keys) {
    if (!mapping.entries.has(key)) continue;
    if (file !== origin.file) (origin.files ??= {})[key] = file;
    if (line !== origin.line) (origin.keys ??= {})[key] = line;
  }
  return origin;
}

/** What names an entry of a list in its random streams: its id, file or ends, and failing those its place. */
export function streamNameOf(item: Written, index: number): string {
  const valueOf = (key: string) => {
    const value = item.kind === 'mapping' ? item.entries.get(key) : undefined;
    return value?.kind === 'value' ? value.value : undefined;
  };
  const to = valueOf('to');
  return `${valueOf('id') ?? valueOf('from') ?? index}${to === undefined ? '' : `>${to}`}`;
}
