// Makes the pins that keep rooms of a flow: the replacements that lead to them, and then the pieces.
import type { Level } from '../../model/level.ts';
import type { AssemblyPin, GraphRules } from '../assemble/schema.ts';
import type { GrownLink, Replacement } from './rules.ts';

/** The rooms of the replacements with this id or pattern, those that grew between them, and their corridors. */
export function piecesOfPattern({ grown = [], pieces, links }: Level, name: string): number[] {
  const rooms = new Set<string | undefined>();
  for (const each of grown)
    if (each.id === name || each.pattern === name || (rooms.has(each.in) && rooms.has(each.out)))
      for (const room of Object.values(each.rooms)) rooms.add(room);
  const kept = [...pieces.keys()].filter((index) => pieces[index].role === 'room' && rooms.has(pieces[index].area));
  const onward = (piece: number) => links.filter(({ from, to }) => from === piece && pieces[to].role !== 'cap');
  const corridors = kept.flatMap(onward).flatMap(({ to }) => {
    const row = [];
    for (; pieces[to].role === 'corridor'; to = onward(to)[0].to) row.push(to);
    return kept.includes(to) ? row : [];
  });
  return [...kept, ...corridors];
}

/** `pins` name links by their indexes in the grown graph, which other growth would move. */
export function withGrownLinks({ links }: GraphRules, grown: Replacement[], pins: AssemblyPin[]): AssemblyPin[] {
  const slotOf = (link: number) => (links[link] as GrownLink).slot;
  const groups = new Map(pins.map(({ area, group }) => [area, group]));
  const areHeld = (from: string, to: string) => groups.get(from) !== undefined && groups.get(from) === groups.get(to);
  // Rooms that keep their places leave no choice of what lies between them.
  const between = new Set<Replacement>();
  for (const each of grown) {
    if (!areHeld(each.in, each.out)) continue;
    between.add(each);
    for (const room of Object.values(each.rooms)) if (!groups.has(room)) groups.set(room, groups.get(each.in));
  }
  const plain = [...links.keys()].filter(
    (link) => links[link].grow && areHeld(links[link].from, links[link].to) && !pins.some((pin) => pin.link === link),
  );
  const pieces = [
    ...pins.map((pin) => (pin.link === undefined ? pin : { ...slotOf(pin.link), ...pin, link: slotOf(pin.link).link })),
    ...plain.map(slotOf),
  ];

  // A replacement rests on the one that made its link, which is the last before it to have both its rooms.
  const needed = new Set(pieces.map(({ area }) => area));
  const kept: Replacement[] = [];
  for (const each of grown.toReversed()) {
    const own = Object.values(each.rooms);
    const has = (room: string) => room === each.in || room === each.out || own.includes(room);
    const isNeeded = between.has(each) || needed.has(each.id) || own.some((room) => needed.has(room));
    if (isNeeded || kept.some((later) => has(later.in) && has(later.out))) kept.unshift(each);
  }
  return [
    ...kept.map(({ id, pattern, in: from, out }) => ({ area: id, rule: pattern, joins: [from, out] })),
    ...pieces,
  ];
}
