// The mistakes in how patterns are written.
import { invalid } from '../../core/diagnostics.ts';
import { flood } from '../../core/flood.ts';
import { listed } from '../../core/words.ts';
import type { GraphLink, GraphRules, Pattern } from '../assemble/schema.ts';
import { at, type Refusals } from '../shared/faults.ts';
import { ENDS, isWithin, patternsOf } from './rules.ts';

function* checkLinks(links: GraphLink[], where: string): Refusals {
  for (const link of links) {
    const key = link.grow && (['lock', 'oneWay', 'secret'] as const).find((each) => link[each]);
    if (!key) continue;
    const message = `the link from \`${link.from}\` to \`${link.to}\`${where} may grow, so it can have no \`${key}\``;
    yield invalid(
      'bad-pattern',
      message,
      at(link, key, `put a room in it, with \`${key}\` on one side and \`grow\` on the other`),
    );
  }
}

function* checkPattern(id: string, pattern: Pattern): Refusals {
  const refuse = (message: string, key: string, help: string) =>
    invalid('bad-pattern', `the pattern \`${id}\` ${message}`, at(pattern, key, help));
  const { min, max = min, rooms = {} } = pattern;
  const names = Object.keys(rooms);
  const links = pattern.links.filter((link) => isWithin(pattern, link));
  const joined = flood(['in'], (room) =>
    links.flatMap(({ from, to }) => (from === room ? to : to === room ? from : [])),
  );
  const apart = ['out', ...names].filter((room) => !joined.has(room));
  const end = names.find((name) => ENDS.includes(name));
  if (id === 'any') yield refuse('has the name that stands for all patterns', '', 'rename it');
  if (min > max) yield refuse(`has a \`min\` of ${min} and a \`max\` of ${max}`, 'min', 'lower `min`, or raise `max`');
  if (end)
    yield refuse(
      `has a room \`${end}\`, which is its name for an end of the link that it replaces`,
      'rooms',
      'rename the room',
    );
  else if (apart.length)
    yield refuse(`has no links that lead from \`in\` to ${listed(apart, 'or')}`, 'links', 'add a link');
  for (const link of links.filter(({ from, to }) => from === to))
    yield invalid(
      'self-link',
      `the pattern \`${id}\` links \`${link.from}\` to itself`,
      at(link, '', 'link it to another room, or remove the link'),
    );
  yield* checkLinks(links, ` in the pattern \`${id}\``);
}

export function* checkWording(layout: GraphRules): Refusals {
  if (!layout.size)
    yield invalid(
      'missing-key',
      'a graph with `patterns` needs `size`',
      at(layout, 'patterns', 'add `size`: how many rooms it has once grown, such as 14..20'),
    );
  if (!layout.patterns)
    yield invalid(
      'missing-key',
      'a graph with `size` needs `patterns`',
      at(layout, 'size', 'add `patterns` for its links to grow into, or remove `size`'),
    );
  yield* checkLinks(layout.links, '');
  for (const [id, pattern] of patternsOf(layout)) yield* checkPattern(id, pattern);
}
