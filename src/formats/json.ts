import type { z } from 'zod';
import { LIMITS } from '../model/limits.ts';
import { markLines } from './json-lines.ts';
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
