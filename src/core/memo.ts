/** Builds a value once for each object, on first use, and lets it go with the object. */
export function memo<Key extends object, Value>(build: (key: Key) => Value): (key: Key) => Value {
  const built = new WeakMap<Key, Value>();
  return (key) => {
    let value = built.get(key);
    if (value === undefined && !built.has(key)) built.set(key, (value = build(key)));
    return value!;
  };
}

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
