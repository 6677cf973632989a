import { parseXml, XmlElement, type XmlError } from '@rgrove/parse-xml';
import { LIMITS } from '../model/limits.ts';
import { refuse, refuseNesting } from './drawing.ts';
import { textOf } from './text.ts';

/** A tile by name, and which of its eight turns and mirrors. */
export type WfcVariant = [name: string, variant: number];

/** A rule file of WaveFunctionCollapse's simple tiled model. */
export interface WfcRules {
  tiles: { name: string; symmetry: string; weight: number; line: number }[];
  neighbors: { left: WfcVariant; right: WfcVariant; line: number }[];
  subsets: { name: string; tiles: string[]; line: number }[];
}

function rootOf(text: string, file: string): XmlElement {
  try {
    return parseXml(text, { includeOffsets: true }).root!;
  } catch (error) {
    if (error instanceof RangeError) refuseNesting({ file });
    const { message, line } = error as XmlError;
    return refuse('bad-xml', `\`${file}\` is not XML: ${message.split(' (line')[0]}`, { file, line }, 'mend the file');
  }
}

const within = (parent: XmlElement | undefined, name: string) =>
  parent?.children.filter((child): child is XmlElement => child instanceof XmlElement && child.name === name) ?? [];

export function readWfcRules(bytes: Uint8Array, file: string): WfcRules {
  const text = textOf(bytes, file);
  const root = rootOf(text, file);
  let [line, counted] = [1, 0];
  const lineOf = ({ start }: XmlElement) => {
    if (start < counted) [line, counted] = [1, 0];
    for (; counted < start; counted++) if (text[counted] === '\n') line++;
    return line;
  };
  const fault = (element: XmlElement, message: string, help: string) =>
    refuse('bad-rules', message, { file, line: lineOf(element) }, help);
  const attribute = (element: XmlElement, name: string) =>
    element.attributes[name]?.trim() || fault(element, `a \`${element.name}\` has no \`${name}\``, 'add one');
  const variantOf = (element: XmlElement, side: string): WfcVariant => {
    const [name, variant = '0', ...rest] = attribute(element, side).split(/\s+/);
    if (rest.length || !/^[0-7]$/.test(variant))
      fault(
        element,
        `\`${element.attributes[side]}\` is no tile and turn`,
        'write a name, or a name and a number from 0 to 7',
      );
    return [name, Number(variant)];
  };
  const list = (name: string) => within(within(root, `${name}s`)[0], name);

  if (root.name !== 'set' || !list('tile').length)
    fault(
      root,
      `\`${file}\` is no WaveFunctionCollapse rule file`,
      'it needs <set> with <tiles>; a Tiled file must end in .tmx or .tsx',
    );
  if (list('tile').length > LIMITS.kitPieces) fault(root, `\`${file}\` has more tiles than a recipe may`, 'split it');
  return {
    tiles: list('tile').map((tile) => {
      const weight = Number(tile.attributes.weight ?? 1);
      if (!(weight >= 0 && weight <= 1e9))
        fault(tile, `\`${tile.attributes.weight}\` is no weight`, 'write a number such as 0.5');
      return { name: attribute(tile, 'name'), symmetry: tile.attributes.symmetry ?? 'X', weight, line: lineOf(tile) };
    }),
    neighbors: list('neighbor').map((pair) => ({
      left: variantOf(pair, 'left'),
      right: variantOf(pair, 'right'),
      line: lineOf(pair),
    })),
    subsets: list('subset').map((subset) => ({
      name: attribute(subset, 'name'),
      tiles: within(subset, 'tile').map((tile) => attribute(tile, 'name')),
      line: lineOf(subset),
    })),
  };
}
