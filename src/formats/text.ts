import { refuse } from './refuse.ts';

/** UTF-8, with or without a byte-order mark. */
export function textOf(bytes: Uint8Array, file: string): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    refuse('not-utf-8', `\`${file}\` is not UTF-8 text`, { file }, 'save it as UTF-8');
  }
}

/** Whether a global pattern matches more than `most` times. It keeps none of the matches. */
export function holdsMore(text: string, pattern: RegExp, most: number): boolean {
  let count = 0;
  while (pattern.test(text)) if (++count > most) return true;
  return false;
}

/** Keeps a user's text as text in XML and HTML, in content and in quoted attributes. */
export function escapeMarkup(text: unknown): string {
  return (
    String(text)
      // eslint-disable-next-line no-control-regex -- XML has no way to write these
      .replace(/[\0-\x08\v\f\x0e-\x1f\ufffe\uffff]|\p{Cs}/gu, '\ufffd')
      .replace(/[&<>"'\t\n\r]/g, (character) => `&#${character.charCodeAt(0)};`)
  );
}
