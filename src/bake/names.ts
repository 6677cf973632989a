import { entryOf } from '../core/memo.ts';
import { suggest } from '../core/words.ts';
import { metricNames } from '../model/metric-names.ts';
import type { BakeState } from './state.ts';
import type { Name } from './recipe/context.ts';

const MOST_REPORTED = 200;
const GIVEN_BY_PIECES = ['use', 'piece', 'placed actor', 'metric'];

const folded = (name: string) =>
  name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');

/** A piece tagged `Hall` among others tagged `hall` would drop out of the level unnoticed. */
export function warnOfLookalikes({ log, pieceNames, warn }: BakeState): void {
  const used = log.referred.filter(({ kind, name }) => kind === 'use' && pieceNames.has(name));
  const [exact, byFold] = [new Set(used.map(({ name }) => name)), new Map(used.map((use) => [folded(use.name), use]))];
  for (const { kind, name, ...spot } of log.declared) {
    const meant = kind === 'tag' && !exact.has(name) && byFold.get(folded(name));
    if (!meant) continue;
    const message = `nothing uses the tag \`${name}\`, and \`${meant.name}\` is used`;
    warn('similar-tag', message, spot, 'spell them alike');
  }
}

/** Every name that is used must be given somewhere. Gives those that are not. */
export function checkNames({ log, pieceNames, namesAreKnown }: BakeState): Name[] {
  const known = new Map([['use', new Set(pieceNames)]]);
  for (const { kind, name } of log.declared) {
    entryOf(known, kind, () => new Set()).add(name);
    if (kind === 'section' || kind === 'room') entryOf(known, 'section or room', () => new Set()).add(name);
    if (['section', 'room', 'site'].includes(kind)) entryOf(known, 'area', () => new Set()).add(name);
    if (kind === 'pattern') known.get(kind)!.add('any');
    if (kind === 'set') known.get('use')!.add(name);
  }
  const placed = new Set([
    'key',
    ...(known.get('ability') ?? []),
    ...(known.get('actor') ?? []),
    ...(known.get('placed actor') ?? []),
  ]);
  known.set('placed actor', placed).set('metric', new Set(metricNames(placed, known.get('piece') ?? [])));
  const unknown = log.referred.filter(({ kind, name }) => kind !== 'asset' && !known.get(kind)?.has(name));
  const certain = unknown.filter(({ kind }) => namesAreKnown || !GIVEN_BY_PIECES.includes(kind));
  for (const { kind, name, ...spot } of certain.slice(0, MOST_REPORTED)) {
    const message = kind === 'use' ? `no piece, tag or set is called \`${name}\`` : `there is no ${kind} \`${name}\``;
    const key = kind === 'use' ? 'piece' : kind.replace('placed ', '');
    const help = suggest(name, known.get(kind) ?? [], `declare it under \`${key.replace(/ty$/, 'tie')}s\``);
    log.note('unknown-name', message, spot, help);
  }
  return unknown;
}
