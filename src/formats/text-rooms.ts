// Rooms in a plain text file:
//
//   ; a comment
//   hall: big, dark      a title: the room's id, then its tags
//   ##+##
//   #...#                a blank line ends the room
//   #####
import { stemOfFile } from './paths.ts';
import { textOf } from './text.ts';

export interface TextRoom {
  id: string;
  tags: string[];
  /** All of one length. */
  rows: string[];
  /** Of its first row. */
  line: number;
}

interface Line {
  text: string;
  number: number;
}

/** Letters or a space follow the sign, so that a row of a map may start with it. */
const COMMENT = /^\s*(;+|\/\/+)(\s|\p{L}{2}|$)/u;
const TITLE = /^[\s#=*[-]*([\p{L}\p{N}][\p{L}\p{M}\p{N} _.'()-]*?)[\s#=*\]-]*(?::([\p{L}\p{M}\p{N}\s_,-]*))?$/u;
/** `[hall]`, `hall:` and `# hall` are in no map. */
const PLAIN_TITLE = /^\[[\p{L}\p{N}][^[\]]*\](:.*)?$|^\p{L}[\p{L}\p{M}\p{N} _-]*:/u;
const HEADING = /^#+ \p{L}\p{Ll}{2}(.*[^#])?$/u;
const RULE = /^([-=*])\1{2,}$/;

const isPlainTitle = ({ text }: Line) => (PLAIN_TITLE.test(text.trim()) || HEADING.test(text)) && TITLE.test(text);

/** Runs of lines. A blank line, a rule or a comment ends one, and so does a title that no map could hold. */
function blocksOf(source: string): Line[][] {
  const lines = source.split(/\r\n|\r|\n/);
  const drawn = new Set(lines.filter((line) => !RULE.test(line.trim()) && !/\p{L}{3}/u.test(line)).join(''));
  const blocks: Line[][] = [[]];
  lines.forEach((whole, index) => {
    const line = { text: whole.trimEnd().replace(/^(name|id):\s*(?=\S)(.*)/i, '[$2]'), number: index + 1 };
    const { text } = line;
    const above = blocks.at(-1)!;
    // Where floors are spaces, a row that is open at both ends has nothing else.
    const isOpenRow = whole.length >= above[0]?.text.length && above.at(-1)!.text.includes('  ');
    const isComment = COMMENT.test(text) || (HEADING.test(text) && !TITLE.test(text));
    const isBreak = text ? isComment || (RULE.test(text) && !drawn.has(text[0])) : !isOpenRow;
    if (isBreak || isPlainTitle(line)) blocks.push([]);
    if (!isBreak) blocks.at(-1)!.push(line);
  });
  return blocks.filter(({ length }) => length);
}

/** Walls may be drawn in letters, so a first line is a title only if it is unlike the rows of the file. */
function isTitle([first, ...rows]: Line[], inRows: Set<string>): boolean {
  const name = TITLE.exec(first.text)?.[1];
  if (name === undefined) return false;
  if (isPlainTitle(first) || !rows.length) return true;
  const characters = [...first.text.replace(/\s/g, '')];
  if (2 * characters.filter((each) => inRows.has(each)).length < characters.length) return true;
  const isNew = (each: string) => !inRows.has(each);
  return [...name].some(isNew) && rows.every(({ text }) => text.length !== first.text.length);
}

function withoutIndent(lines: Line[]): string[] {
  const indent = lines.reduce((least, { text }) => (text ? Math.min(least, text.search(/\S/)) : least), Infinity);
  const rows = lines.map(({ text }) => [...text.slice(indent)]);
  // Editors take the spaces off the ends of lines.
  const width = rows.reduce((most, { length }) => Math.max(most, length), 0);
  return rows.map((row) => row.join('') + ' '.repeat(width - row.length));
}

/** A room with no title is named after its file, and numbered if the file has several. */
export function readTextRooms(file: string, bytes: Uint8Array): TextRoom[] {
  const blocks = blocksOf(textOf(bytes, file));
  const inRows = new Set(blocks.flatMap((lines) => lines.slice(1).map(({ text }) => text)).join(''));
  const found: { title?: Line; lines: Line[] }[] = [];
  let title: Line | undefined;
  for (const block of blocks) {
    const isTitled = isTitle(block, inRows);
    if (isTitled) [title] = block;
    if (isTitled && block.length === 1) continue;
    found.push({ title, lines: block.slice(Number(isTitled)) });
    title = undefined;
  }
  const stem = stemOfFile(file);
  return found.map(({ title, lines }, index) => {
    const [, id, tags = ''] = (title && TITLE.exec(title.text)) ?? [];
    return {
      id: id ?? (found.length > 1 ? `${stem}-${index + 1}` : stem),
      tags: tags.split(/[\s,]+/).filter(Boolean),
      rows: withoutIndent(lines),
      line: lines[0].number,
    };
  });
}
