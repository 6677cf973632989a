// The keys of an entry of `pieces`, and how they meet those that a file gives.
import type { Splice } from '../../model/choices.ts';
import { type Located, type Origin, placeOf } from '../../model/origin.ts';
import { shapeKeys } from '../../schema/piece.ts';
import { withFallback } from '../hoist.ts';
import type { ReadPiece } from '../reader.ts';

/** An entry of `pieces`, or some of its keys, with choices still in it. */
export type Entry = Record<string, unknown> & Located & { id?: string };

const DEFAULTS = { tags: [], weight: 1, min: 0, turn: false, mirror: false };

/** Lists beside `from` that add to those of an editor's file, where other keys replace. */
const ADDED_TO = ['tags', 'props', 'lights'];

const only = (entry: Entry, wanted: (key: string) => boolean): Entry =>
  Object.fromEntries(Object.entries(entry).filter(([key]) => wanted(key)));

/** The keys that make a piece's shape at bake time. */
export const shapeKeysOf = (entry: Entry) => only(entry, (key) => key === '$at' || Object.hasOwn(shapeKeys, key));

/** The keys that go into the bundle as they are. */
export const usageOf = (entry: Entry) => only(entry, (key) => !Object.hasOwn(shapeKeys, key));

export const omitKeys = (entry: Entry, keys: string[]) => only(entry, (key) => !keys.includes(key));

/** Whether no shape can be made once this key's value is lost. Any other key can take its default. */
export const spoilsShape = (key: string) => key === 'id' || key === 'edges' || Object.hasOwn(shapeKeys, key);

/** The keys of `over` laid on `base`, each still known by its own file and line. */
export function overlay(base: Entry, over: Entry): Entry {
  const $at: Origin = { ...base.$at!, keys: { ...base.$at!.keys }, files: { ...base.$at!.files } };
  const { $at: _, ...keys } = over;
  for (const key of Object.keys(keys)) {
    const { file = $at.file, line = $at.line } = placeOf(over, key);
    $at.files![key] = file;
    $at.keys![key] = line;
  }
  return { ...base, ...keys, $at };
}

/** A choice between lists, as a choice between entries of a longer list. */
const asEntries = (choice: unknown): Splice => ({ $all: choice as unknown[] });

/** A piece with the recipe's keys over those of its file, and defaults for the rest. */
export function withUsage({ id, shape, $at, ...rest }: ReadPiece, usage: Entry) {
  const inFile: Entry = rest;
  const keys = $at ? overlay({ ...inFile, $at }, usage) : { ...inFile, ...usage };
  for (const key of ADDED_TO) {
    const [own, beside] = [inFile[key], usage[key]];
    if (Array.isArray(own) && beside !== undefined)
      keys[key] = [...new Set([...own, ...(Array.isArray(beside) ? beside : [asEntries(beside)])])];
  }
  for (const [key, value] of Object.entries(DEFAULTS)) keys[key] = withFallback(keys[key], inFile[key] ?? value);
  return { id, ...DEFAULTS, ...keys, shape };
}
