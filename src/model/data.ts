export const isMapping = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** A game's own values, one set over another: mappings are merged, and anything else is replaced. */
export const mergeData = (under: unknown, over: unknown) =>
  isMapping(under) && isMapping(over) ? { ...under, ...over } : (over ?? under);
