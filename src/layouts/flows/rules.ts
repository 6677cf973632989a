// A flow is a graph as its patterns have grown it. This turns a list of replacements into a plain graph's rules.
import { refuseInput } from '../../core/diagnostics.ts';
import { own } from '../../core/memo.ts';
import { isLockCount, namedLocks } from '../../features/locks/rules.ts';
import type { LockRule } from '../../features/locks/schema.ts';
import type { LayoutRules } from '../../model/recipe.ts';
import type { Selection } from '../../schema/values.ts';
import type { AssemblyPin, GraphLink, GraphRules, Pattern } from '../assemble/schema.ts';

export const flowModuleKeys = { flows: ['layout.patterns', 'layout.kind=graph&layout.size'] };

/** What a pattern calls the rooms of the link that it replaces. */
export const ENDS = ['in', 'out'];

/** Each replacement looks through all links, which takes about a second for this many rooms. */
export const MOST_ROOMS = 5000;

/** One use of a pattern. */
export interface Replacement {
  /** The pattern's id and a number. The names of its rooms and locks start with this. */
  id: string;
  pattern: string;
  /** The rooms of the link that it replaced. */
  in: string;
  out: string;
  /** By their names in the pattern, their names in the level. */
  rooms: Record<string, string>;
  locks?: Record<string, string>;
}

export interface FlowLevelKeys {
  /** In the order made. */
  grown?: Replacement[];
}

export interface GrownLink extends GraphLink {
  /** The replacement that made it, if any, and its index among the links of that pattern or of the recipe. */
  slot: Pick<AssemblyPin, 'area' | 'link'>;
}

export const grows = (layout: LayoutRules): layout is GraphRules =>
  layout.kind === 'graph' && (layout.patterns ?? layout.size) !== undefined;

export const patternsOf = ({ patterns = {} }: GraphRules) => Object.entries(patterns);

/** What the rooms and corridors of the patterns take, each with the fewest doors that serve it. */
export const patternNeeds = (layout: GraphRules) =>
  patternsOf(layout).flatMap(([, { rooms = {}, links }]) => [
    ...Object.entries(rooms).map(([id, room]): [Selection, number] => [
      room,
      links.filter(({ from, to }) => from === id || to === id).length,
    ]),
    ...links.flatMap(({ corridors = layout.corridors }): [Selection, number][] =>
      corridors && (corridors.carve ? corridors.use : corridors.pieces[1]) ? [[corridors, 2]] : [],
    ),
  ]);

export const mayBecome = ({ grow }: GraphLink, pattern: string) =>
  grow !== undefined && (grow.includes('any') || grow.includes(pattern));

/** False if `when` or `chance` has left out one of its rooms. */
export const isWithin = ({ rooms = {} }: Pattern, { from, to }: GraphLink) =>
  [from, to].every((room) => ENDS.includes(room) || own(rooms, room));

/** A pin with a `rule` keeps a replacement, and one that names a link keeps that link from growing. */
export const keepsReplacement = ({ rule }: AssemblyPin) => rule !== undefined;

export const isSameLink = (a: GrownLink['slot'], b: GrownLink['slot']) => a.link === b.link && a.area === b.area;

function linksOf(pattern: Pattern, replacement: Replacement): GrownLink[] {
  const { id, locks } = replacement;
  const nameOf = (room: string) => own(replacement.rooms, room) ?? replacement[room as 'in' | 'out'];
  return pattern.links.flatMap((link, index) => {
    if (!isWithin(pattern, link)) return [];
    const grown = { ...link, from: nameOf(link.from), to: nameOf(link.to), slot: { area: id, link: index } };
    if (link.lock !== undefined) grown.lock = own(locks, link.lock);
    return grown;
  });
}

/** A lock of a link that is left out is left out too, or it would go on the path. */
export const locksOf = (pattern: Pattern): string[] => [
  ...new Set([
    ...pattern.links.flatMap((link) => (isWithin(pattern, link) && link.lock) || []),
    ...Object.keys(pattern.locks ?? {}).filter((name) => pattern.links.every(({ lock }) => lock !== name)),
  ]),
];

function renamed({ into, key, ...lock }: LockRule, replacement: Replacement): LockRule {
  const named = (rooms: string[]) =>
    rooms.flatMap((room) => own(replacement.rooms, room) ?? (ENDS.includes(room) ? replacement[room as 'in'] : []));
  return { ...lock, into: into && named(into), key: key?.in ? { ...key, in: named(key.in) } : key };
}

/** The pins on rooms and corridors, with each link by its index in the grown graph. */
const piecePins = (pins: AssemblyPin[], links: GrownLink[]) =>
  pins.flatMap((pin) => {
    if (keepsReplacement(pin)) return [];
    const { area, link, $at, ...asked } = pin;
    const index = link === undefined ? -1 : links.findIndex(({ slot }) => isSameLink(slot, pin));
    return index < 0 ? pin : Object.keys(asked).length ? { ...asked, $at, link: index } : [];
  });

export function grownLayout({ patterns, size, ...layout }: GraphRules, grown: Replacement[]): GraphRules {
  const ids = Object.keys(layout.rooms);
  const [rooms, locks] = [{ ...layout.rooms }, { ...namedLocks(layout) }];
  const links = layout.links.map((link, index): GrownLink => ({ ...link, slot: { link: index } }));
  for (const replacement of grown) {
    const { pattern: id, in: from, out: to } = replacement;
    const pattern = own(patterns, id);
    const at = links.findIndex((link) => link.from === from && link.to === to && mayBecome(link, id));
    if (!pattern || at < 0) {
      const message = `no link from \`${from}\` to \`${to}\` may grow into \`${id}\``;
      refuseInput('broken-flow', message, 'use the recipe that the level was made from');
    }
    for (const [room, name] of Object.entries(replacement.rooms)) rooms[name] = own(pattern.rooms, room) ?? {};
    for (const [lock, name] of Object.entries(replacement.locks ?? {}))
      locks[name] = renamed(own(pattern.locks, lock) ?? {}, replacement);
    links.splice(at, 1, ...linksOf(pattern, replacement));
  }
  return {
    ...layout,
    rooms,
    links,
    start: layout.start ?? ids[0],
    goal: layout.goal ?? ids.at(-1),
    ...(isLockCount(layout.locks) ? { linkLocks: locks } : Object.keys(locks).length && { locks }),
    ...(layout.pins && { pins: piecePins(layout.pins, links) }),
  };
}
