/** Whether a name fits a pattern, in which * stands for any text. A regular expression could take for ever over one. */
export function matches(pattern: string, name: string): boolean {
  const [first, ...rest] = pattern.split('*');
  const last = rest.pop();
  if (last === undefined) return name === first;
  let at = name.startsWith(first) ? first.length : Infinity;
  for (const part of rest) at = name.includes(part, at) ? name.indexOf(part, at) + part.length : Infinity;
  return at + last.length <= name.length && name.endsWith(last);
}

/** In the names of a drawing, case does not count. */
export const matcherOf = (pattern: string) => (name: string | undefined) =>
  name !== undefined && matches(pattern.toLowerCase(), name.toLowerCase());
