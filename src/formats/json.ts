import type { z } from 'zod';
import { LIMITS } from '../model/limits.ts';
import { refuse, refuseNesting } from './refuse.ts';
import { textOf } from './text.ts';

export type Json = Record<string, unknown>;

export function checkNesting(value: unknown, file: string, depth = 0): void {
  if (typeof value !== 'object' || value === null) return;
  // A group or a class takes two levels of JSON.
  if (depth > 2 * LIMITS.nesting + 8) refuseNesting({ file });
  for (const inner of Array.isArray(value) ? value : Object.values(value)) checkNesting(inner, file, depth + 1);
}

export function jsonOf(bytes: Uint8Array, file: string): unknown {
  const text = textOf(bytes, file);
  if (!text.trim()) refuse('bad-file', `\`${file}\` is empty`, { file }, 'save it again from its editor');
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    const { message } = error as Error;
    const line = text.slice(0, Number(/position (\d+)/.exec(message)?.[1] ?? 0)).split('\n').length;
    refuse('syntax', `\`${file}\` is not JSON: ${message}`, { file, line }, 'save it again from its editor');
  }
  checkNesting(value, file);
  markLines(value, text);
  return value;
}

/** The parts of a file that a schema names, or a refusal that says which part is wrong. */
export function shaped<Schema extends z.ZodType>(schema: Schema, value: unknown, what: string, file: string) {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  let line: number | undefined;
  let part = value as Record<PropertyKey, unknown> | undefined;
  for (const key of path) {
    if (typeof part?.line === 'number') line = part.line;
    part = part?.[key] as typeof part;
  }
  const fault = `${path.length ? `\`${path.join('.')}\`: ` : ''}${message.replace(/^./, (first) => first.toLowerCase())}`;
  return refuse('bad-file', `\`${file}\` is no ${what}: ${fault}`, { file, line }, 'save it again from its editor');
}

const [QUOTE, BACKSLASH, BRACE, NEWLINE] = [...'"\\{\n'].map((character) => character.charCodeAt(0));

/** Keys that only layers, objects, entities and tilesets have, in Tiled's and LDtk's files. */
const MARKS = ['opacity', 'rotation', 'template', 'firstgid', 'layerDefUid', '__grid'];

function linesOfBraces(text: string): number[] {
  const lines: number[] = [];
  for (let i = 0, line = 1, inText = false; i < text.length; i++) {
    const code = text.charCodeAt(i);
    if (code === BACKSLASH) i++;
    else if (code === QUOTE) inText = !inText;
    else if (code === NEWLINE) line++;
    else if (code === BRACE && !inText) lines.push(line);
  }
  return lines;
}

function gather(value: unknown, objects: object[]): object[] {
  if (typeof value !== 'object' || value === null) return objects;
  if (!Array.isArray(value)) objects.push(value);
  for (const inner of Array.isArray(value) ? value : Object.values(value)) gather(inner, objects);
  return objects;
}

/** JSON.parse keeps no places. This gives what a designer drew its `line`, hidden from anything that lists keys. */
function markLines(value: unknown, text: string): void {
  const [objects, lines] = [gather(value, []), linesOfBraces(text)];
  // A key given twice drops an object, and would put every later line off by one.
  if (objects.length !== lines.length) return;
  objects.forEach((object, index) => {
    if (!('line' in object) && MARKS.some((key) => key in object))
      Object.defineProperty(object, 'line', { value: lines[index] });
  });
}
