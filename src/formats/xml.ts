import { parseXml, XmlElement, type XmlError } from '@rgrove/parse-xml';
import { grouped } from '../core/words.ts';
import { LIMITS } from '../model/limits.ts';
import { refuse, refuseNesting } from './refuse.ts';
import { holdsMore, textOf } from './text.ts';

/** Each takes hundreds of bytes once parsed, so the size of the file is no guard. */
const MOST_TAGS = 2_000_000;
/** Tiled wraps what may nest in up to four elements. */
const DEEPEST = LIMITS.nesting + 4;

export interface Tag {
  name: string;
  attributes: Record<string, string>;
  line: number;
  children: Tag[];
  /** Of a tag with no children. */
  text: string;
}

function parse(text: string, file: string, help: string): XmlElement {
  if (holdsMore(text, /</g, MOST_TAGS)) {
    const message = `\`${file}\` has more tags than the limit of ${grouped(MOST_TAGS)}`;
    refuse('too-large', message, { file }, 'split it up; in Tiled, save tile layers as CSV or Base64');
  }
  try {
    // This parser expands no entities but XML's own five, and opens no files.
    return parseXml(text, { includeOffsets: true }).root!;
  } catch (error) {
    if (error instanceof RangeError) refuseNesting({ file });
    const { message, line } = error as XmlError;
    refuse('syntax', `\`${file}\` is not XML: ${message.split(' (line')[0]}`, { file, line }, help);
  }
}

/** The root of a file. `help` is for one that is not XML. */
export function xmlOf(bytes: Uint8Array, file: string, help: string): Tag {
  const text = textOf(bytes, file);
  let [line, counted] = [1, 0];
  function tagOf(element: XmlElement, depth: number): Tag {
    for (; counted < element.start; counted++) if (text[counted] === '\n') line++;
    if (depth > DEEPEST) refuseNesting({ file, line });
    const { name, attributes } = element;
    const inner = element.children.filter((child) => child instanceof XmlElement);
    const own = inner.length ? '' : element.text;
    return { name, attributes, line, text: own, children: inner.map((child) => tagOf(child, depth + 1)) };
  }
  return tagOf(parse(text, file, help), 0);
}

export const tagsIn = (parent: Tag | undefined, name: string) =>
  parent?.children.filter((child) => child.name === name) ?? [];
