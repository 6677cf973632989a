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
const PLAIN_TITLE = /^\[[\p{L}\p{N}][^[\]]*\](:.*)?$|^\p{L}[\p{L}\p{M}\p{N} _-]*:/u;

const isPlainTitle = ({ text }: Line) => PLAIN_TITLE.test(text.trim()) && TITLE.test(text);

/** Runs of lines. A blank line or a comment ends one, and so does a title that no map could hold. */
function blocksOf(text: string): Line[][] {
  const blocks: Line[][] = [[]];
  text.split(/\r\n|\r|\n/).forEach((whole, index) => {
    const line = { text: whole.trimEnd(), number: index + 1 };
    const isBreak = !line.text || COMMENT.test(line.text);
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
  const indent = lines.reduce((least, { text }) => Math.min(least, text.search(/\S/)), Infinity);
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
