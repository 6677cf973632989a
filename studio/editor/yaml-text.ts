// Small edits of a recipe's text. All that an edit does not concern stays as it was typed, comments included.
import {
  type Document,
  isCollection,
  isMap,
  isPair,
  isScalar,
  isSeq,
  Lexer,
  type Pair,
  type ParsedNode,
  parseDocument,
  stringify,
  visit,
  type YAMLMap,
  type YAMLSeq,
} from 'yaml';
import { type Data, isChoice, isTable, type Path, Uneditable, valueAt } from './recipe-data.ts';

type Collection = YAMLMap.Parsed | YAMLSeq.Parsed;
type Entry = Pair<ParsedNode, ParsedNode | null> | ParsedNode;

function parse(text: string): Document.Parsed {
  const document = parseDocument(text, { merge: true, keepSourceTokens: true });
  if (document.errors.length || !isCollection(document.contents)) throw new Uneditable('its YAML has a mistake');
  visit(document, {
    // The pieces `007` and `7` are two.
    Scalar(_, node, above) {
      const key = above.findLast(isPair)?.key;
      const isName = isScalar(key) && ['use', 'except', 'end'].includes(key.value as string);
      if (isName && typeof node.value === 'number') node.value = node.source;
    },
  });
  return document;
}

/** With each alias a copy of its own. */
function plain(document: Document): Data {
  try {
    return JSON.parse(JSON.stringify(document.toJS()));
  } catch {
    throw new Uneditable('an alias in it has no anchor, or holds itself');
  }
}

export const dataOf = (text: string) => plain(parse(text));

const lineStart = (text: string, at: number) => text.slice(0, at).lastIndexOf('\n') + 1;
const lineEnd = (text: string, at: number) => `${text}\n`.indexOf('\n', at);
const indentAt = (text: string, at: number) => ' '.repeat(at - lineStart(text, at));
const startsLine = (text: string, at: number) => !text.slice(lineStart(text, at), at).trim();
const splice = (text: string, from: number, to: number, put = '') => text.slice(0, from) + put + text.slice(to);
const hasOwnLines = (text: string, start: number, end: number) =>
  startsLine(text, start) && /^ *,? *(#.*)?$/.test(text.slice(end, lineEnd(text, end)));
const isBlock = (node: unknown): node is Collection => isCollection(node) && !node.flow;
const isBlank = (node: ParsedNode | null) => !node || node.range[0] === node.range[1];

/** Where the last of its own text ends. The range of a block takes in the comments after it. */
function endOf(text: string, entry: Entry): number {
  if (isPair(entry)) {
    if (!isBlank(entry.value)) return endOf(text, entry.value!);
    const end = entry.key.range[1];
    return end + /^( *:)?/.exec(text.slice(end))![0].length;
  }
  return isBlock(entry) ? endOf(text, entry.items.at(-1)!) : text.slice(0, entry.range[1]).trimEnd().length;
}

/** Of an entry, with its dash. */
function startOf({ items, srcToken }: Collection, index: number): number {
  const entry = items[index] as Entry;
  if (isPair(entry)) return entry.key.range[0];
  if (srcToken?.type !== 'block-seq') return entry.range[0];
  return srcToken.items.flatMap(({ start }) => start.filter(({ type }) => type === 'seq-item-ind'))[index].offset;
}

/** The collections that a path leads through, each with the index of its next step. That is -1 where the text ends short. */
function follow(document: Document.Parsed, path: Path): { holder: Collection; index: number }[] {
  const trail = [];
  let node: unknown = document.contents;
  for (const step of path) {
    if (!isMap(node) && !(isSeq(node) && typeof step === 'number')) break;
    const holder = node as Collection;
    const index = (holder.items as Entry[]).findIndex((entry, nth) =>
      isPair(entry) ? String(entry.key) === step : nth === step,
    );
    trail.push({ holder, index });
    const entry: Entry | undefined = holder.items[index];
    node = isPair(entry) ? entry.value : entry;
  }
  return trail;
}

/** Gives the first and last line of what a path leads to, from 1. */
export function linesIn(text: string): (path: Path) => [first: number, last: number] | undefined {
  const document = parse(text);
  const lineAt = (at: number) => text.slice(0, at).split('\n').length;
  return (path) => {
    const { holder, index = -1 } = follow(document, path)[path.length - 1] ?? {};
    return index < 0 ? undefined : [lineAt(startOf(holder, index)), lineAt(endOf(text, holder.items[index]))];
  };
}

/** The tables and lists that people write with an entry to a line. */
const SPREAD = /^(seeds|layout(\/(sections|pins|patterns)|(\/patterns\/[^/]+)?(\/(rooms|links|locks))?))$/;

const isSpread = (path: Path, value: unknown): value is object =>
  SPREAD.test(path.join('/')) && typeof value === 'object' && Object.keys(value ?? {}).length > 0;

function inBrackets(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inBrackets).join(', ')}]`;
  if (!isTable(value)) {
    // Quoted as within brackets, where more needs it.
    const spelt = stringify([value], { collectionStyle: 'flow', lineWidth: 0, singleQuote: true }).slice(1, -2).trim();
    return spelt.includes('\n') ? JSON.stringify(value) : spelt;
  }
  const pairs = Object.entries(value).map(([key, each]) => `${inBrackets(key)}: ${inBrackets(each)}`);
  return pairs.length ? `{ ${pairs.join(', ')} }` : '{}';
}

function linesOfEntry(path: Path, value: unknown): string[] {
  const step = path.at(-1)!;
  if (typeof step === 'number') return [`- ${inBrackets(value)}`];
  if (!isSpread(path, value)) return [`${inBrackets(step)}: ${inBrackets(value)}`];
  return [`${inBrackets(step)}:`, ...linesWithin(path, value)];
}

const linesWithin = (path: Path, value: object) =>
  Object.entries(value)
    .flatMap(([key, each], index) => linesOfEntry([...path, Array.isArray(value) ? index : key], each))
    .map((line) => `  ${line}`);

const below = (lines: string[], indent: string) => lines.map((line) => `\n${indent}${line}`).join('');
const commentsIn = (text: string) =>
  [...new Lexer().lex(text)].filter((token, i, all) => token[0] === '#' && all[i - 1] !== '\x1f');

/** The comments within what is written over move above its first line. */
function writtenOver(text: string, from: number, to: number, put: string): string {
  const start = lineStart(text, from);
  const [indent] = /^ */.exec(text.slice(start))!;
  const kept = commentsIn(text.slice(from, to)).map((comment) => `${indent}${comment}\n`);
  return splice(splice(text, from, to, put), start, start, kept.join(''));
}

/** A recipe in JSON stays JSON. */
type Spelling = (value: unknown) => string;
const spellingOf = ({ contents }: Document.Parsed): Spelling => (isBlock(contents) ? inBrackets : JSON.stringify);

function replaced(
  text: string,
  holder: Collection,
  index: number,
  path: Path,
  value: unknown,
  spell: Spelling,
): string {
  const entry = holder.items[index] as Entry;
  const end = endOf(text, entry);
  if (!isPair(entry)) return writtenOver(text, entry.range[0], end, spell(value));
  const [keyStart, keyEnd] = entry.key.range;
  const spreads = !holder.flow && isSpread(path, value);
  if (!isBlock(entry.value) && !spreads)
    return isBlank(entry.value)
      ? splice(text, keyEnd, end, `: ${spell(value)}`)
      : writtenOver(text, entry.value!.range[0], end, spell(value));
  const last = lineEnd(text, end);
  const [head, body] = [Math.min(lineEnd(text, keyEnd), last), text.slice(keyStart, last)];
  const beside = commentsIn(text.slice(keyStart, head)).map((comment) => ` ${comment}`);
  const within = commentsIn(body)
    .slice(beside.length)
    .map((comment) => `  ${comment}`);
  const lines = below([...within, ...(spreads ? linesWithin(path, value) : [])], indentAt(text, keyStart));
  return splice(text, keyEnd, last, `:${spreads ? '' : ` ${spell(value)}`}${beside.join('')}${lines}`);
}

function extended(text: string, holder: Collection, path: Path, value: unknown, spell: Spelling): string {
  const last = holder.items.length - 1;
  const [start, end] = [startOf(holder, last), endOf(text, holder.items[last])];
  const [after, indent] = [lineEnd(text, end), indentAt(text, start)];
  if (!holder.flow) return splice(text, after, after, below(linesOfEntry(path, value), indent));
  const entry = isMap(holder) ? `${spell(path.at(-1))}: ${spell(value)}` : spell(value);
  if (!startsLine(text, start) || holder.range[1] <= after) return splice(text, end, end, `, ${entry}`);
  const hasComma = /^ *,/.test(text.slice(end));
  return splice(
    splice(text, after, after, below([hasComma ? `${entry},` : entry], indent)),
    end,
    end,
    hasComma ? '' : ',',
  );
}

/** The comments above an entry stay, since they may head those after it. */
function shortened(text: string, holder: Collection, index: number): string {
  const [start, end] = [startOf(holder, index), endOf(text, holder.items[index])];
  const after = lineEnd(text, end);
  const withoutLines = () => splice(text, lineStart(text, start), after + 1);
  if (!holder.flow)
    return startsLine(text, start) ? withoutLines() : splice(text, start, after + text.slice(after).search(/\S/));
  const isOwnLine = hasOwnLines(text, start, end);
  const comma = /^\s*, */.exec(text.slice(end))?.[0];
  if (comma) return isOwnLine ? withoutLines() : splice(text, start, end + comma.length);
  const before = endOf(text, holder.items[Math.max(0, index - 1)]);
  if (!startsLine(text, start)) return splice(text, before, end);
  return splice(isOwnLine ? withoutLines() : splice(text, start, end), before, text.indexOf(',', before) + 1);
}

/** Keys that `<<` brings have no order of their own. */
const sorted = (value: unknown) =>
  JSON.stringify(value, (_, each) =>
    isTable(each) ? Object.entries(each).sort(([a], [b]) => (a < b ? -1 : 1)) : each,
  );

/** An anchor can carry an edit to other places, so each is read back. */
function checked(text: string, wanted: Data): string {
  let found;
  try {
    found = dataOf(text);
  } catch (error) {
    if (!(error instanceof Uneditable)) throw error;
  }
  if (sorted(found) !== sorted(wanted)) throw new Uneditable('a YAML anchor or alias ties it to other places');
  return text;
}

function withValue(data: unknown, [step, ...rest]: Path, value: unknown): unknown {
  if (step === undefined) return value;
  if (isChoice(data)) throw new Uneditable('it varies by `by` or `pick`');
  const inner = withValue(valueAt(data, [step]), rest, value);
  if (typeof step === 'number')
    return ((data ?? []) as unknown[]).toSpliced(step, 1, ...(inner === undefined ? [] : [inner]));
  if (!isTable(data ?? {})) throw new Uneditable('it is written in a short form');
  return { ...(data as Data), [step]: inner };
}

/** Gives a path a value, or with `undefined` takes its entry away. What is missing on the way is added. */
export function setAt(text: string, path: Path, value: unknown): string {
  const document = parse(text);
  const data = plain(document);
  if (JSON.stringify(valueAt(data, path)) === JSON.stringify(value)) return text;
  const wanted: Data = JSON.parse(JSON.stringify(withValue(data, path, value)));
  const trail = follow(document, path);
  const isRemoval = value === undefined && trail.length === path.length && trail.at(-1)!.index >= 0;
  // A collection that is or becomes empty is written anew.
  if (trail.length > 1 && trail.at(-1)!.holder.items.length === Number(isRemoval)) trail.pop();
  const [{ holder, index }, reached] = [trail.at(-1)!, path.slice(0, trail.length)];
  const [put, spell] = [valueAt(wanted, reached), spellingOf(document)];
  if (isRemoval && trail.length === path.length) return checked(shortened(text, holder, index), wanted);
  if (put === undefined || !holder.items.length) throw new Uneditable('it comes from a YAML anchor');
  const edited =
    index < 0 ? extended(text, holder, reached, put, spell) : replaced(text, holder, index, reached, put, spell);
  return checked(edited, wanted);
}

/** Adds to a list, which may be missing or written as its one value. */
export function addAt(text: string, path: Path, value: unknown): string {
  const list = valueAt(dataOf(text), path) ?? [];
  if (isChoice(list)) throw new Uneditable('it varies by `by` or `pick`');
  return Array.isArray(list) ? setAt(text, [...path, list.length], value) : setAt(text, path, [list, value]);
}

function entryAt(document: Document.Parsed, path: Path) {
  const found = follow(document, path)[path.length - 1];
  if (!found || found.index < 0) throw new Uneditable('it comes from a YAML anchor');
  return found;
}

export function renameAt(text: string, path: Path, name: string): string {
  const document = parse(text);
  const { holder, index } = entryAt(document, path);
  const [data, [start, end]] = [plain(document), (holder as YAMLMap.Parsed).items[index].key.range];
  const wanted = withValue(withValue(data, path, undefined), path.with(-1, name), valueAt(data, path));
  return checked(splice(text, start, end, spellingOf(document)(name)), JSON.parse(JSON.stringify(wanted)));
}

/** Moves an item of a list to another index, with the comments above and beside it. */
export function moveAt(text: string, path: Path, to: number): string {
  const document = parse(text);
  const { holder, index } = entryAt(document, path);
  const bare = (holder.items as Entry[]).map((item, nth) => [startOf(holder, nth), endOf(text, item)]);
  const sharesLines = holder.flow && !bare.every(([start, end]) => hasOwnLines(text, start, end));
  const spans = bare.map(([start, end], nth) => {
    if (sharesLines) return [[start, end]];
    let first = lineStart(text, start);
    const floor = nth ? endOf(text, holder.items[nth - 1]) : 0;
    const isComment = (at: number) => at > floor && text.slice(at).trimStart()[0] === '#' && text[at] !== '\n';
    while (isComment(lineStart(text, first - 1))) first = lineStart(text, first - 1);
    // A comma stays where it is.
    const comma = (holder.flow && /^ *,/.exec(text.slice(end))?.[0]) || '';
    return [
      [first, end],
      [end + comma.length, lineEnd(text, end)],
    ];
  });
  const moved = <Item>(items: Item[]) => items.toSpliced(index, 1).toSpliced(to, 0, items[index]);
  const parts = moved(spans)
    .flat()
    .map(([from, until]) => text.slice(from, until));
  const [data, list] = [plain(document), path.slice(0, -1)];
  return checked(
    spans.flat().reduceRight((sofar, [from, until], nth) => splice(sofar, from, until, parts[nth]), text),
    withValue(data, list, moved(valueAt(data, list) as unknown[])) as Data,
  );
}

/** Changes one character of a `map`, whether that is a list of rows or a block of text. */
export function setGlyphAt(text: string, path: Path, [x, y]: readonly number[], glyph: string): string {
  const document = parse(text);
  const [data, { holder, index }] = [plain(document), entryAt(document, path)];
  const map = valueAt(data, path) as string | string[];
  const rows = typeof map === 'string' ? map.split('\n') : map;
  const row = splice(rows[y].padEnd(x), x, x + 1, glyph);
  if (Array.isArray(map)) return setAt(text, [...path, y], row);
  const [node, whole] = [(holder as YAMLMap.Parsed).items[index].value, rows.with(y, row).join('\n')];
  if (!isScalar(node) || node.type !== 'BLOCK_LITERAL') return setAt(text, path, whole);
  let end = lineEnd(text, node.range[0]);
  for (let passed = 0; passed <= y; passed++) end = lineEnd(text, end + 1);
  return checked(splice(text, end - rows[y].length, end, row), withValue(data, path, whole) as Data);
}
