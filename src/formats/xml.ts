import { parseXml, type XmlElement, type XmlError } from '@rgrove/parse-xml';
import { grouped } from '../core/words.ts';
import { refuse, refuseNesting } from './drawing.ts';
import { holdsMore } from './text.ts';

/** Each takes hundreds of bytes once parsed, so the size of the file is no guard. */
const MOST_TAGS = 2_000_000;

/** The root of a file, with offsets. `help` is for one that is not XML. */
export function xmlOf(text: string, file: string, help: string): XmlElement {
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
    return refuse('bad-xml', `\`${file}\` is not XML: ${message.split(' (line')[0]}`, { file, line }, help);
  }
}
