// What can be done to a chart, each from one text of the recipe to the next. `scope` is the path of the chart.
import {
  type Data,
  isChoice,
  isTable,
  itemsAt,
  namesAt,
  type Path,
  tableAt,
  Uneditable,
  valueAt,
} from '../editor/recipe-data.ts';
import { addAt, dataOf, moveAt, renameAt, setAt } from '../editor/yaml-text.ts';
import { groupBy } from '../small.ts';
import { type Chart, chartAt, type ChartNode, LAYOUT, lockInto, locksOf, patternPath, patternsIn } from './chart.ts';

const chartIn = (text: string, scope: Path) => chartAt(dataOf(text), scope);

export function freshName(stem: string, taken: string[]): string {
  let name = stem;
  for (let count = 2; taken.includes(name); count++) name = `${stem}-${count}`;
  return name;
}

export const freshNode = ({ nodes }: Chart, stem: string) =>
  freshName(
    stem,
    nodes.map(({ id }) => id),
  );

const METALS = ['iron', 'gold', 'silver', 'bronze', 'copper'];

export function freshLock(chart: Chart): string {
  const taken = locksOf(chart);
  return METALS.find((name) => !taken.includes(name)) ?? freshName('lock', taken);
}

/** The `use` and `except` that most rooms have, so that a new one is no second entrance or lair. */
function usualPieces({ nodes, start, goal }: Chart): Data {
  const between = nodes.filter(({ id, kind }) => kind !== 'end' && id !== start && id !== goal);
  const choices = between.map(({ rule: { use, except } }) => JSON.stringify({ use, except }));
  const [usual = ['{}']] = [...groupBy(choices, String).values()].sort((a, b) => b.length - a.length);
  return JSON.parse(usual[0]);
}

/** Takes an entry away, and with it the lists and tables under `scope` that it leaves empty. */
function prune(text: string, path: Path, scope: Path): string {
  const holder = path.slice(0, -1);
  const isLast = holder.length > scope.length && Object.keys(valueAt(dataOf(text), holder) ?? {}).length === 1;
  return isLast ? prune(text, holder, scope) : setAt(text, path, undefined);
}

/** Adds a name to a list of names, or takes it away if it is there. */
export function toggleName(text: string, path: Path, name: string): string {
  const items = itemsAt(dataOf(text), path);
  const found = items.find(({ value }) => value === name);
  if (found) return prune(text, found.path, path.slice(0, -1));
  return items.length ? addAt(text, path, name) : setAt(text, path, name);
}

/** The places under a path that hold a name, as the value of one of some keys or in its list. */
function mentions(data: Data, path: Path, keys: string[], name: string): Path[] {
  const value = valueAt(data, path);
  if (value === name) return keys.includes(path.findLast((step) => typeof step === 'string')!) ? [path] : [];
  if (typeof value !== 'object' || value === null) return [];
  return Object.keys(value)
    .filter((key) => path.at(-1) === 'rooms' || !['data', 'mood', 'patterns'].includes(key))
    .flatMap((key) => mentions(data, [...path, Array.isArray(value) ? Number(key) : key], keys, name));
}

const AREA_KEYS = ['links', 'from', 'to', 'start', 'goal', 'in', 'into', 'rejoin', 'area', 'joins'];

/** In `apart`, `from` names pieces. */
const mentionsOfArea = (data: Data, scope: Path, id: string) => [
  ...mentions(data, scope, AREA_KEYS, id).filter((path) => path[scope.length] !== 'apart'),
  ...(scope.length > 1 ? [] : ['portals', 'objectives'].flatMap((key) => mentions(data, [key], ['in'], id))),
];

function checkName(name: string, taken: string[]): void {
  if (!/^\p{L}[\p{L}\p{N}_-]*$/u.test(name))
    throw new Uneditable('a name starts with a letter, and has only letters, digits, `-` and `_`');
  if (taken.includes(name)) throw new Uneditable(`the name \`${name}\` is taken`);
}

export function renameNode(text: string, scope: Path, { id, kind, path }: ChartNode, name: string): string {
  checkName(
    name,
    chartIn(text, scope).nodes.map((node) => node.id),
  );
  const mentioned = mentionsOfArea(dataOf(text), scope, id).reduce((sofar, at) => setAt(sofar, at, name), text);
  return kind === 'room' ? renameAt(mentioned, path, name) : setAt(mentioned, [...path, 'id'], name);
}

export function addRoom(text: string, scope: Path, id: string): string {
  const chart = chartIn(text, scope);
  const added = setAt(text, [...scope, 'rooms', id], usualPieces(chart));
  // The last room is the goal, unless one is named.
  const movesGoal = chart.kind === 'graph' && chart.rule.goal === undefined && chart.nodes.length > 1;
  return movesGoal ? setAt(added, [...scope, 'goal'], chart.goal) : added;
}

function areJoined({ links }: Chart, from: string, to: string): boolean {
  const reached = new Set([from]);
  for (const id of reached)
    for (const link of links) if (link.from === id || link.to === id) reached.add(link.from).add(link.to);
  return reached.has(to);
}

/** With `carves`, a link that closes a loop is a carved corridor, unless the layout says what its corridors are. */
export function addLink(text: string, scope: Path, from: string, to: string, carves = false): string {
  const isCarved = carves && !chartIn(text, LAYOUT).rule.corridors && areJoined(chartIn(text, scope), from, to);
  return addAt(text, [...scope, 'links'], isCarved ? { from, to, corridors: { carve: true } } : [from, to]);
}

/** An entry of `locks` that no link names any more would lock the path. */
function withoutIdleLocks(before: string, after: string, scope: Path): string {
  const inUse = (text: string) => chartIn(text, scope).links.map(({ rule }) => rule.lock as string);
  const kept = inUse(after);
  return [...new Set(inUse(before))]
    .filter((lock) => !kept.includes(lock) && Object.hasOwn(tableAt(dataOf(after), [...scope, 'locks']), lock))
    .reduce((sofar, lock) => prune(sofar, [...scope, 'locks', lock], scope), after);
}

/** Sets keys of a link. It takes the long form when it needs that, and the short one when it no longer does. */
export function setLink(text: string, scope: Path, path: Path, changes: Data): string {
  const written = valueAt(dataOf(text), path);
  const ends = Array.isArray(written) ? { from: written[0], to: written[1] } : tableAt(written);
  const wanted: Data = JSON.parse(JSON.stringify({ ...ends, ...changes }));
  const isShort = Object.keys(wanted).length === 2;
  const edited =
    isShort || Array.isArray(written)
      ? setAt(text, path, isShort ? [wanted.from, wanted.to] : wanted)
      : Object.entries(changes).reduce((sofar, [key, value]) => setAt(sofar, [...path, key], value), text);
  return withoutIdleLocks(text, edited, scope);
}

export const removeLink = (text: string, scope: Path, path: Path) =>
  withoutIdleLocks(text, setAt(text, path, undefined), scope);

/** Puts a new room half-way along a link. The link's own keys stay on the way into `to`. */
export function splitLink(text: string, scope: Path, path: Path, id: string): string {
  const { from } = chartIn(text, scope).links.find((link) => String(link.path) === String(path))!;
  return addLink(setLink(addRoom(text, scope, id), scope, path, { from: id }), scope, from, id);
}

/** With its links, and its name wherever that may be left out. */
export function removeNode(text: string, scope: Path, { id, kind, path }: ChartNode): string {
  const { links, nodes } = chartIn(text, scope);
  const isSide = kind === 'branch' || kind === 'loop';
  if (scope.length === 1 && nodes.filter((node) => node.kind === kind).length === 1 && !isSide)
    throw new Uneditable(`a layout needs a ${kind}`);
  let edited = links
    .filter((link) => link.path && [link.from, link.to].includes(id))
    .reduceRight((sofar, link) => setAt(sofar, link.path!, undefined), text);
  edited = isSide
    ? prune(edited, path, path.slice(0, typeof path.at(-1) === 'number' ? -2 : -1))
    : setAt(edited, path, undefined);
  edited = withoutIdleLocks(text, edited, scope);
  const optional = mentionsOfArea(dataOf(edited), scope, id).filter((at) => at[0] === 'layout' && !at.includes('pins'));
  return optional.reduceRight((sofar, at) => prune(sofar, at, scope), edited);
}

/** Lets a lock's key lie only in one room or section, or with none anywhere. */
export function placeKey(text: string, scope: Path, lock: string, id: string | undefined): string {
  const [data, path] = [dataOf(text), [...scope, 'locks', lock, 'key']];
  const key = valueAt(data, path);
  if (id === undefined) {
    if (valueAt(key, ['in']) === undefined) return text;
    return prune(text, [...path, 'in'], scope);
  }
  checkLocksAreNamed(data, scope);
  return typeof key === 'string' ? setAt(text, path, { actor: key, in: id }) : setAt(text, [...path, 'in'], id);
}

function checkLocksAreNamed(data: Data, scope: Path): void {
  const locks = valueAt(data, [...scope, 'locks']);
  if (!isTable(locks ?? {})) throw new Uneditable('`locks` is a number, and so names no lock');
}

export function toggleSectionLock(text: string, id: string): string {
  const chart = chartIn(text, LAYOUT);
  const lock = lockInto(chart.rule, id);
  checkLocksAreNamed(dataOf(text), LAYOUT);
  if (lock === undefined) return setAt(text, [...LAYOUT, 'locks', freshLock(chart)], { into: id });
  const path = [...LAYOUT, 'locks', lock];
  const isShared = namesAt(chart.rule, ['locks', lock, 'into']).length > 1;
  return isShared ? toggleName(text, [...path, 'into'], id) : prune(text, path, LAYOUT);
}

export const setSideLock = (text: string, path: Path, lock: string | undefined) =>
  withoutIdleLocks(text, setAt(text, [...path, 'lock'], lock), LAYOUT);

/** Before the last one, which holds the goal. */
export function addSection(text: string, id: string): string {
  const path = [...LAYOUT, 'sections'];
  const { length } = itemsAt(dataOf(text), path);
  const added = addAt(text, path, { id, ...usualPieces(chartIn(text, LAYOUT)), pieces: '2..3' });
  return length > 1 ? moveAt(added, [...path, length], length - 1) : added;
}

/** A loop of cells is one carved corridor, since drawn pieces seldom close one. */
export function addSide(text: string, from: ChartNode, loop?: { rejoin?: string; carves: boolean }): string {
  const pieces = usualPieces(chartIn(text, LAYOUT));
  if (!loop) return addAt(text, [...from.path, 'branches'], { ...pieces, pieces: '1..2' });
  const size = loop.carves ? { carve: true } : { ...pieces, pieces: '2..6' };
  return addAt(text, [...from.path, 'loops'], { ...size, rejoin: loop.rejoin });
}

/** How many rooms a graph may gain when it gets its first pattern. */
const FIRST_GROWTH = 6;

/** A pattern of one room between its ends. A graph with patterns needs a `size`. */
export function addPattern(text: string, name: string): string {
  const chart = chartIn(text, LAYOUT);
  const { length } = chart.nodes;
  const sized = setAt(text, [...LAYOUT, 'size'], chart.rule.size ?? `${length}..${length + FIRST_GROWTH}`);
  const rooms = { room: usualPieces(chart) };
  const links = [
    ['in', 'room'],
    ['room', 'out'],
  ];
  return setAt(sized, patternPath(name), { rooms, links });
}

const mentionsOfPattern = (data: Data, name: string) =>
  [LAYOUT, ...patternsIn(data).map(patternPath)].flatMap((scope) =>
    mentions(data, [...scope, 'links'], ['grow'], name),
  );

export function renamePattern(text: string, old: string, name: string): string {
  checkName(name, [...patternsIn(dataOf(text)), 'any']);
  const mentioned = mentionsOfPattern(dataOf(text), old).reduce((sofar, at) => setAt(sofar, at, name), text);
  return renameAt(mentioned, patternPath(old), name);
}

export function removePattern(text: string, name: string): string {
  const others = patternsIn(dataOf(text)).filter((other) => other !== name);
  const isLast = !others.length;
  let mentioned = text;
  for (const scope of [LAYOUT, ...others.map(patternPath)])
    for (const { path, rule } of chartIn(text, scope).links)
      for (const each of namesAt(rule, ['grow']))
        if (each === name || isLast) mentioned = toggleGrowth(mentioned, scope, path!, each);
  const removed = prune(mentioned, patternPath(name), LAYOUT);
  return isLast ? setAt(removed, [...LAYOUT, 'size'], undefined) : removed;
}

/** Lets a link grow into a pattern, or no longer. */
export function toggleGrowth(text: string, scope: Path, path: Path, pattern: string): string {
  const written = valueAt(dataOf(text), [...path, 'grow']);
  if (isChoice(written)) throw new Uneditable('it varies by `by` or `pick`');
  const names = namesAt(written, []);
  const wanted = names.includes(pattern) ? names.filter((name) => name !== pattern) : [...names, pattern];
  return setLink(text, scope, path, { grow: wanted.length > 1 ? wanted : wanted[0] });
}
