/** Builds a value once for each object, on first use, and lets it go with the object. */
export function memo<Key extends object, Value>(build: (key: Key) => Value): (key: Key) => Value {
  const built = new WeakMap<Key, Value>();
  return (key) => {
    let value = built.get(key);
    if (value === undefined && !built.has(key)) built.set(key, (value = build(key)));
    return value!;
  };
}

const scratch = /* @__PURE__ */ new WeakMap<object, Map<unknown, unknown>>();

/**
 * As `memo`, for a large value that is of no use after `forget`. Quick collections never look at a weak map's keys, so
 * what it still holds is copied, and kept until a slow one.
 */
export function scratchMemo<Key extends object, Value>(build: (key: Key) => Value): (key: Key) => Value {
  return (key) => {
    let values = scratch.get(key);
    if (!values) scratch.set(key, (values = new Map()));
    return entryOf(values, build, () => build(key)) as Value;
  };
}

export const forget = (key: object) => void scratch.delete(key);

/** The entry of a map, made if it is missing. Past `limit` entries, the oldest one goes. */
export function entryOf<Key, Value>(map: Map<Key, Value>, key: Key, make: () => Value, limit = Infinity): Value {
  let value = map.get(key);
  if (value === undefined) {
    value = make();
    if (map.size >= limit) map.delete(map.keys().next().value!);
    map.set(key, value);
  }
  return value;
}

/** A user's name may be `constructor` or `toString`, which every object inherits. */
export function own<Value>(record: Record<string, Value> | undefined, name: string): Value | undefined {
  return record && Object.hasOwn(record, name) ? record[name] : undefined;
}
