// Small things that the library keeps to itself.

export const clamp = (value: number, low: number, high: number) => Math.max(low, Math.min(high, value));

export const counted = (count: number, noun: string) =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

/** A user's name may be `constructor`, which every object inherits. */
export const own = <Value>(record: Record<string, Value> | undefined, name = '') =>
  record && Object.hasOwn(record, name) ? record[name] : undefined;

interface Table<Key, Value> {
  has(key: Key): boolean;
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): unknown;
}

/** The entry of a map, made if it is missing. */
export function entryOf<Key, Value>(map: Table<Key, Value>, key: Key, make: () => NoInfer<Value>): Value {
  if (!map.has(key)) map.set(key, make());
  return map.get(key)!;
}

export function memo<Key extends object, Value>(make: (key: Key) => Value): (key: Key) => Value {
  const known = new WeakMap<Key, Value>();
  return (key) => entryOf(known, key, () => make(key));
}

export function groupBy<Item>(items: Iterable<Item>, nameOf: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) entryOf(groups, nameOf(item), () => []).push(item);
  return groups;
}

type Point = readonly number[];

/** The way to a point from the nearest point of a segment. */
export function offsetFrom([[fromX, fromY], [toX, toY]]: readonly Point[], [x, y]: Point): [number, number] {
  const [across, down] = [toX - fromX, toY - fromY];
  const share = clamp(((x - fromX) * across + (y - fromY) * down) / (across * across + down * down || 1), 0, 1);
  return [x - fromX - across * share, y - fromY - down * share];
}
