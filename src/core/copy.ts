/** A deep copy of plain JSON. */
export const copyOf = <Value>(value: Value): Value => JSON.parse(JSON.stringify(value));
