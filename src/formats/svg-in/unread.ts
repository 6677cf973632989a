// What a file can draw that gives no shape here.
import type { Tag } from '../xml.ts';
import { pixelsOf, styleOf } from './outlines.ts';

/** What is lost, and what the designer can do about it. */
export type Loss = [what: string, help: string];

const TO_PATH = 'use Path > Object to Path, or move it to a hidden layer';

const ELEMENTS = new Map<string, Loss>([
  ['text', ['a text', TO_PATH]],
  ['flowRoot', ['a text', TO_PATH]],
  ['image', ['an image', 'use Path > Trace Bitmap, or move it to a hidden layer']],
]);

const MARKERS = ['marker', 'marker-start', 'marker-mid', 'marker-end'];
const LENGTHS = ['x', 'y', 'width', 'height', 'cx', 'cy', 'r', 'rx', 'ry', 'x1', 'y1', 'x2', 'y2'];
const SHAPING_RULE = /(?<![\w-])(display|visibility|fill-rule|clip-path|mask|transform)\s*:|fill\s*:\s*none/;

export const CLIP_LOSS: Loss = ['the clip of a shape', 'cut the shape itself, with Path > Intersection'];

/** Of an element that is neither a shape nor a group. */
export const lossOfElement = ({ name }: Tag) => ELEMENTS.get(name);

export const lossOfSheet = ({ text }: Tag): Loss | undefined =>
  SHAPING_RULE.test(text) ? ['a style sheet', 'export the file with its styles inline, or as attributes'] : undefined;

/** Of a shape, clone or group within the root. */
export function lossesOn(tag: Tag, isShape: boolean): Loss[] {
  const { attributes } = tag;
  const has = (property: string) => (styleOf(tag, property) ?? 'none') !== 'none';
  const relative = LENGTHS.find((key) => isShape && key in attributes && pixelsOf(attributes[key]) === undefined);
  const losses: (Loss | false)[] = [
    has('mask') && ['the mask of a shape', 'use a clip, or cut the shape itself with Path > Intersection'],
    MARKERS.some(has) && ['a marker on a path', 'use Path > Stroke to Path'],
    'viewBox' in attributes && ['the `viewBox` of a symbol or inner drawing', 'use Edit > Clone > Unlink Clone'],
    styleOf(tag, 'transform') !== attributes.transform && ['a `transform` in a style', 'make it an attribute'],
    relative !== undefined && [`the length \`${relative}="${attributes[relative]}"\``, 'give it in user units'],
  ];
  return losses.filter((loss) => loss !== false);
}
