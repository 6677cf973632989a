import { type Diagnostic, invalid } from '../core/diagnostics.ts';
import { entryOf } from '../core/memo.ts';
import { suggest } from '../core/words.ts';
import { metricNames } from '../model/metric-names.ts';
import type { Oven } from './oven.ts';

/** Every name that is used must be given somewhere. */
export function checkNames({ findings, pieceNames, namesAreKnown }: Oven): Diagnostic[] {
  const known = new Map([['use', new Set(pieceNames)]]);
  for (const { kind, name } of findings.declared) {
    entryOf(known, kind, () => new Set()).add(name);
    if (kind === 'section' || kind === 'room') entryOf(known, 'section or room', () => new Set()).add(name);
    if (kind === 'set') known.get('use')!.add(name);
  }
  known.set('metric', new Set(metricNames(['key', ...(known.get('actor') ?? [])], known.get('piece') ?? [])));
  const unknown = findings.referred.filter(({ kind, name }) => {
    if (kind === 'use' || kind === 'piece') return namesAreKnown && !known.get(kind)?.has(name);
    return kind !== 'asset' && !known.get(kind)?.has(name);
  });
  return unknown.slice(0, 200).map(({ kind, name, file, line }) => {
    const message = kind === 'use' ? `no piece, tag or set is called \`${name}\`` : `there is no ${kind} \`${name}\``;
    const help = suggest(name, known.get(kind) ?? [], `declare it under \`${kind === 'use' ? 'piece' : kind}s\``);
    return invalid('unknown-name', message, { file, line, help });
  });
}
