// Turns a route into the graph of one of its levels: a room for each piece, with the rules of its section.
import type { Level } from 'levelwright';
import { type Data, namesAt, tableAt, Uneditable } from '../editor/recipe-data.ts';
import { dataOf, renameAt, setAt } from '../editor/yaml-text.ts';
import { groupBy } from '../small.ts';
import { chartAt, type ChartNode, LAYOUT } from './chart.ts';
import { freshName } from './edits.ts';

interface Room {
  id: string;
  piece: number;
  /** Its section, branch or loop. */
  node: ChartNode;
}

/** The first room of a section keeps its name, so that whatever names the section still names something. */
function roomsOf(level: Level, nodes: ChartNode[]): Room[] {
  const laid = [...new Set([...level.path, ...level.pieces.keys()])].filter((index) => {
    const { role, map } = level.pieces[index];
    return ['path', 'branch', 'loop'].includes(role) && !map;
  });
  const taken: string[] = [];
  return laid.map((piece) => {
    const { area, rule, role } = level.pieces[piece];
    const id = [area, ...(rule?.match(/\w+\.\d+/g) ?? [])].join('/');
    const node = nodes.find((each) => each.id === id);
    if (!node) throw new Uneditable('a section, branch or loop of this level varies by `by` or `pick`');
    const sections = nodes.filter((each) => each.id !== area).map((each) => each.id);
    taken.push(freshName(role === 'path' ? area! : role, [...taken, ...sections]));
    return { id: taken.at(-1)!, piece, node };
  });
}

/** Corridors become part of their link. Of the locks, only those of branches and loops are a link's own. */
function linksOf({ links, pieces }: Level, rooms: Map<number, Room>) {
  return links.flatMap((first) => {
    const way = [first];
    const isCarved = Boolean(pieces[first.to].map);
    if (isCarved) way.push(links.find(({ from }) => from === first.to)!);
    const [from, to] = [rooms.get(first.from), rooms.get(way.at(-1)!.to)];
    if (!from || !to) return [];
    const has = (key: 'oneWay' | 'secret') => way.some((link) => link[key]) || undefined;
    const isAside = pieces[first.to].role === 'loop' || pieces[to.piece].role === 'branch';
    const lock = isAside ? way.find((link) => link.lock)?.lock : undefined;
    const corridors = isCarved && pieces[first.to].role === 'loop' ? { carve: true } : undefined;
    const keys = { lock, oneWay: has('oneWay'), secret: has('secret'), corridors };
    return [Object.values(keys).some(Boolean) ? { from: from.id, to: to.id, ...keys } : [from.id, to.id]];
  });
}

/** What a section spawned as a whole, each room spawns as this level has it. */
function ruleOf(level: Level, room: Room, rooms: Room[], nodes: ChartNode[]): Data {
  const { piece, node } = room;
  const { use, except, end, mood, data, keys, threat, needs } = node.rule;
  const { chain } = level.pieces[piece];
  const run = rooms.filter((other) => other.node === node && level.pieces[other.piece].chain === chain);
  const leadsOn = level.links.some(({ from, to }) => from === piece && run.some((other) => other.piece === to));
  const holders = nodes.filter(({ id }) => id === node.id || node.id.startsWith(`${id}/`));
  const spawned = holders.flatMap(({ rule }) => Object.keys(tableAt(rule, ['spawn'])));
  const here = level.actors.filter(({ in: home = -1 }) => (level.pieces[home]?.parent ?? home) === piece);
  const cast = here.filter(({ actor, source, opens }) => spawned.includes(actor) && !source && opens === undefined);
  const counts = [...groupBy(cast, ({ actor }) => actor)].map(([actor, { length }]) => [actor, length]);
  const gives = here.flatMap((actor) => actor.gives ?? []);
  return {
    ...(end !== undefined && !leadsOn ? { use: end } : { use, except }),
    needs: run[0] === room ? needs : undefined,
    gives: gives.length > 1 ? gives : gives[0],
    keys: keys ?? holders.findLast(({ rule }) => 'keys' in rule)?.rule.keys,
    mood,
    data,
    threat,
    spawn: counts.length ? Object.fromEntries(counts) : undefined,
  };
}

export function toGraph(text: string, level: Level): string {
  const { nodes, rule: layout } = chartAt(dataOf(text), LAYOUT);
  const rooms = roomsOf(level, nodes);
  const byPiece = new Map(rooms.map((room) => [room.piece, room]));
  const set = (sofar: string, [path, value]: [string[], unknown]) => setAt(sofar, [...LAYOUT, ...path], value);
  const keyPlaces = Object.keys(tableAt(layout, ['locks'])).flatMap((lock): [string[], unknown][] => {
    const path = ['locks', lock, 'key', 'in'];
    const within = rooms.filter(({ piece }) => namesAt(layout, path).includes(level.pieces[piece].area!));
    return within.length ? [[path, within.map(({ id }) => id)]] : [];
  });
  const changes: [string[], unknown][] = [
    [['kind'], 'graph'],
    [['rooms'], Object.fromEntries(rooms.map((room) => [room.id, ruleOf(level, room, rooms, nodes)]))],
    [['links'], linksOf(level, byPiece)],
    [['goal'], byPiece.get(level.path.at(-1)!)!.id],
    [['pins'], undefined],
    ...keyPlaces,
  ];
  return changes.reduce(set, renameAt(text, [...LAYOUT, 'sections'], 'rooms'));
}
