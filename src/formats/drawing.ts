// What Tiled and LDtk files are read into, and what their readers share.
import { dirname, isAbsolute, join, normalize } from 'pathe';
import type { z } from 'zod';
import { invalid, LevelError, type Place } from '../core/diagnostics.ts';
import type { Point } from '../core/geometry.ts';
import { hashOf } from '../core/hash.ts';
import { grouped } from '../core/words.ts';
import type { ArtLayer, Described, Image, LayerBase, NumberedTileset, Projection, Rectangle, Tileset } from '../model/art.ts'; // prettier-ignore
import { LIMITS } from '../model/limits.ts';
import { markLines } from './json-lines.ts';
import { textOf } from './text.ts';

export interface ImageLayer extends LayerBase {
  kind: 'image';
  image?: Image;
  at: Point;
  /** The part of the image that shows, and the size at which it does, if not all of it at its own size. */
  crop?: Rectangle;
  size?: Point;
  repeat?: [x: boolean, y: boolean];
}

export type DrawingLayer = ArtLayer | ImageLayer;

/** One Tiled map or LDtk level. An IntGrid is a tile layer whose tileset has `values`. */
export interface Drawing extends Projection, Described {
  editor: 'tiled' | 'ldtk';
  file: string;
  name: string;
  /** In cells, from 0, 0. An infinite map has none, and its cells may be negative. */
  size?: Point;
  /** In the order of `firstGid`. */
  tilesets: NumberedTileset[];
  /** From the bottom up; a group comes before the layers in it. */
  layers: DrawingLayer[];
}

/** How a reader gets at the files that a drawing names. */
export interface DrawingFiles {
  /** Throws a `LevelError` at `namedAt` if the file is missing. */
  read(path: string, namedAt: Place): Promise<Uint8Array>;
  /** Undefined if the file is missing. */
  files: { read(path: string): Promise<Uint8Array | undefined> };
}

/** In all the tile layers of one drawing, empty cells included. */
export const MOST_CELLS = 2 * LIMITS.pieceSide * LIMITS.pieceSide;
export const MOST_TILES_IN_A_SET = 1 << 20;
/** Of any place or size in pixels, so that sums and products of them stay finite. */
export const FARTHEST = 2e9;

export function refuse(code: string, message: string, place: Place, help: string): never {
  throw new LevelError(invalid(code, message, { ...place, line: place.line ?? 1, help }));
}

export function checkSides(what: string, [width, height]: Point, place: Place): void {
  if (width <= LIMITS.pieceSide && height <= LIMITS.pieceSide) return;
  const message = `${what} spans ${width}×${height} cells, and a side may have ${grouped(LIMITS.pieceSide)}`;
  refuse('too-large', message, place, 'split it into smaller pieces');
}

export const refuseNesting = (place: Place): never =>
  refuse('too-deep', `\`${place.file}\` nests more than ${LIMITS.nesting} deep`, place, 'use fewer groups or classes');

/** The project's path for one that is written in a file, perhaps on Windows. */
export function pathFrom(place: Place, written: string): string {
  if (/^([a-z][a-z\d+.-]+:|[\\/]{2})/i.test(written)) {
    const help = 'put the file in the project, and name it by a relative path';
    refuse('not-a-file', `\`${written}\` is an address, and only files are read`, place, help);
  }
  return isAbsolute(written) ? normalize(written) : join(dirname(place.file ?? '.'), written);
}

export const identified = (tileset: Omit<Tileset, 'id'>): Tileset => ({
  id: `${tileset.name}-${hashOf(JSON.stringify(tileset, (key, value) => (key === 'line' && typeof value === 'number' ? undefined : value)))}`,
  ...tileset,
});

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
    refuse('bad-json', `\`${file}\` is not JSON: ${message}`, { file, line }, 'save it again from its editor');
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

/** Leaves out what is undefined, as a bundle's JSON would. */
export const defined = <Value extends object>(value: Value) =>
  Object.fromEntries(Object.entries(value).filter(([, each]) => each !== undefined)) as Value;

export const unlessEmpty = <Item>(items: Item[] | undefined) => (items?.length ? items : undefined);
