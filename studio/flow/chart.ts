// What the flow editor draws. It is read from the text, so that a recipe that is refused can be mended there too.
import type { Diagnostic } from 'levelwright';
import { type Data, isChoice, isTable, itemsAt, namesAt, type Path, tableAt, valueAt } from '../editor/recipe-data.ts';

export interface ChartNode {
  id: string;
  /** An `end` is a pattern's `in` or `out`, or a room that another file has. */
  kind: 'room' | 'end' | 'section' | 'branch' | 'loop';
  path: Path;
  rule: Data;
  /** Of a branch or loop: the node that it leaves. */
  parent?: string;
}

export interface ChartLink {
  from: string;
  to: string;
  /** A route's links are not written, and have none. */
  path?: Path;
  rule: Data;
}

export interface Chart {
  kind: 'route' | 'graph' | 'pattern';
  path: Path;
  rule: Data;
  nodes: ChartNode[];
  links: ChartLink[];
  start?: string;
  goal?: string;
  /** How many of its entries are choices, and so are not drawn. */
  varying: number;
}

export const LAYOUT = ['layout'];
export const patternPath = (name: string) => [...LAYOUT, 'patterns', name];
export const patternsIn = (data: Data) => Object.keys(tableAt(data, [...LAYOUT, 'patterns']));

export const textIn = (value: unknown) => (typeof value === 'string' ? value : undefined);

function linkOf({ value, path }: { value: unknown; path: Path }): ChartLink | [] {
  const rule = Array.isArray(value) ? { from: value[0], to: value[1] } : tableAt(value);
  const [from, to] = [textIn(rule.from), textIn(rule.to)];
  return from === undefined || to === undefined ? [] : { from, to, path, rule };
}

function graphAt(data: Data, path: Path): Chart {
  const [rule, isPattern] = [tableAt(data, path), path.length > 1];
  const written = itemsAt(data, [...path, 'links']);
  const links = written.flatMap(linkOf);
  const rooms = Object.keys(tableAt(rule, ['rooms']));
  const ids = new Set([...rooms, ...(isPattern ? ['in', 'out'] : []), ...links.flatMap(({ from, to }) => [from, to])]);
  return {
    kind: isPattern ? 'pattern' : 'graph',
    path,
    rule,
    nodes: [...ids].map((id) => ({
      id,
      kind: rooms.includes(id) ? 'room' : 'end',
      path: [...path, 'rooms', id],
      rule: tableAt(rule, ['rooms', id]),
    })),
    links,
    start: isPattern ? 'in' : (textIn(rule.start) ?? rooms[0]),
    goal: isPattern ? 'out' : (textIn(rule.goal) ?? rooms.at(-1)),
    varying: written.length - links.length + Number(isChoice(rule.rooms)),
  };
}

/** A node, and then its branches and loops, each followed by its own. */
function withSides(data: Data, node: ChartNode): ChartNode[] {
  const sides = (['branch', 'loop'] as const).flatMap((kind) => {
    const key = kind === 'loop' ? 'loops' : 'branches';
    return itemsAt(data, [...node.path, key]).flatMap(({ value, path }, index) =>
      isTable(value) && !isChoice(value)
        ? withSides(data, { id: `${node.id}/${key}.${index}`, kind, path, rule: value, parent: node.id })
        : [],
    );
  });
  return [node, ...sides];
}

function routeIn(data: Data): Chart {
  const rule = tableAt(data, LAYOUT);
  const written = itemsAt(data, [...LAYOUT, 'sections']);
  const sections = written.flatMap(({ value, path }): ChartNode | [] => {
    const id = textIn(tableAt(value).id);
    return id === undefined ? [] : { id, kind: 'section', path, rule: tableAt(value) };
  });
  const nodes = sections.flatMap((section) => withSides(data, section));
  const along = sections
    .slice(1)
    .map(({ id }, index) => ({ from: sections[index].id, to: id, rule: { lock: lockInto(rule, id) } }));
  const aside = nodes.flatMap(({ id, kind, parent, rule: { lock, secret, oneWay, rejoin } }) => {
    if (parent === undefined) return [];
    const end = sections.find((section) => section.id === rejoin)?.id ?? parent;
    const back = kind === 'loop' ? [{ from: id, to: end, rule: { oneWay } }] : [];
    return [{ from: parent, to: id, rule: { lock, secret } }, ...back];
  });
  const ends = { start: sections[0]?.id, goal: sections.at(-1)?.id };
  const varying = written.length - sections.length;
  return { kind: 'route', path: LAYOUT, rule, nodes, links: [...along, ...aside], ...ends, varying };
}

export const lockInto = (layout: Data, section: string) =>
  Object.keys(tableAt(layout, ['locks'])).find((name) => namesAt(layout, ['locks', name, 'into']).includes(section));

/** The chart of the layout, or of one of its patterns. */
export const chartAt = (data: Data, path: Path): Chart =>
  valueAt(data, [...path, 'sections']) === undefined ? graphAt(data, path) : routeIn(data);

/** In the order in which they are written, so that each keeps its colour. */
export const locksOf = ({ links, rule }: Chart) => [
  ...new Set([...links.flatMap((link) => textIn(link.rule.lock) ?? []), ...Object.keys(tableAt(rule, ['locks']))]),
];

export const keyPlacesOf = ({ rule }: Chart, lock: string) => namesAt(rule, ['locks', lock, 'key', 'in']);

/** The nodes and links that diagnostics name, or to whose lines they point. */
export function blamedIn(
  chart: Chart,
  faults: Diagnostic[],
  file: string,
  linesAt: (path: Path) => number[] | undefined,
): Set<ChartNode | ChartLink> {
  const notes = faults.flatMap((fault) => [fault, ...(fault.notes ?? [])]);
  const quoted = notes.flatMap(({ message }) => message.split('`').filter((_, index) => index % 2));
  // A room of a pattern is `PATTERN-2.ROOM` once grown.
  const names = quoted.flatMap((name) => {
    const [, pattern, room = name] = /^(.+)-\d+\.(.+)$/.exec(name) ?? [];
    return pattern === chart.path[2] ? room : [];
  });
  const isPointedAt = ({ path }: ChartNode | ChartLink) => {
    const [first, last] = (path && linesAt(path)) ?? [0, 0];
    return notes.some((note) => note.file === file && note.line! >= first && note.line! <= last);
  };
  return new Set([
    ...chart.nodes.filter((node) => names.includes(node.id) || isPointedAt(node)),
    ...chart.links.filter((link) => isPointedAt(link) || names.includes(link.rule.lock as string)),
  ]);
}
