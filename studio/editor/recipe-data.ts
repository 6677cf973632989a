// A recipe as it is written, before baking has made sense of it. It may be wrong in any way.
import { own } from '../small.ts';

export type Data = Record<string, unknown>;
export type Path = (string | number)[];

/** Why an edit cannot be made for the designer. It goes on from "since". */
export class Uneditable extends Error {}

export const isTable = (value: unknown): value is Data =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const isChoice = (value: unknown) =>
  isTable(value) && (typeof value.by === 'string' || Array.isArray(value.pick));

export const valueAt = (data: unknown, path: Path): unknown =>
  path.reduce((value, step) => (typeof value === 'object' ? own(value as Data, String(step)) : undefined), data);

/** Empty where something else is written. */
export function tableAt(data: unknown, path: Path = []): Data {
  const value = valueAt(data, path);
  return isTable(value) && !isChoice(value) ? value : {};
}

/** The items of a list, which may be written as its one value. */
export function itemsAt(data: unknown, path: Path): { value: unknown; path: Path }[] {
  const list = valueAt(data, path) ?? [];
  return Array.isArray(list)
    ? list.map((value, index) => ({ value, path: [...path, index] }))
    : [{ value: list, path }];
}

export const namesAt = (data: unknown, path: Path) =>
  itemsAt(data, path).flatMap(({ value }) => (typeof value === 'string' ? value : []));
