// A file's text as the editor holds it, and the way back to its bytes.

export interface Decoded {
  /** With `\n` between lines. */
  text: string;
  newline: string;
  hasMark: boolean;
  /** False if it is not UTF-8, so that saving it would change what was not edited. */
  isExact: boolean;
}

export function decode(bytes: Uint8Array): Decoded {
  const whole = new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes);
  const again = new TextEncoder().encode(whole);
  return {
    text: whole.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n'),
    newline: /\r\n?|\n/.exec(whole)?.[0] ?? '\n',
    hasMark: whole.startsWith('\ufeff'),
    isExact: again.length === bytes.length && again.every((byte, i) => byte === bytes[i]),
  };
}

export const encode = (text: string, { newline, hasMark }: Decoded) =>
  new TextEncoder().encode((hasMark ? '\ufeff' : '') + text.replaceAll('\n', newline));

/** The one stretch of `before` that has to be replaced to give `after`. */
export function differenceOf<Run extends string | string[]>(before: Run, after: Run) {
  const most = Math.min(before.length, after.length);
  let [from, tail] = [0, 0];
  while (from < most && before[from] === after[from]) from++;
  while (tail < most - from && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { from, to: before.length - tail, insert: after.slice(from, after.length - tail) as Run };
}

/** Both changes to one text, if at least one untouched line lies between them. */
export function merge(base: string, mine: string, theirs: string): string | undefined {
  if (mine === base || mine === theirs) return theirs;
  if (theirs === base) return mine;
  const lines = base.split('\n');
  const [first, second] = [mine, theirs]
    .map((text) => differenceOf(lines, text.split('\n')))
    .sort((a, b) => a.from - b.from);
  if (first.to >= second.from) return undefined;
  return [
    lines.slice(0, first.from),
    first.insert,
    lines.slice(first.to, second.from),
    second.insert,
    lines.slice(second.to),
  ]
    .flat()
    .join('\n');
}
