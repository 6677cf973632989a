import { LIMITS } from '../model/limits.ts';
import { refuse } from './refuse.ts';
import { type Tag, tagsIn, xmlOf } from './xml.ts';

/** A tile by name, and which of its eight turns and mirrors. */
export type WfcVariant = [name: string, variant: number];

/** A rule file of WaveFunctionCollapse's simple tiled model. */
export interface WfcRules {
  tiles: { name: string; symmetry: string; weight: number; line: number }[];
  neighbors: { left: WfcVariant; right: WfcVariant; line: number }[];
  subsets: { name: string; tiles: string[]; line: number }[];
}

export function readWfcRules(bytes: Uint8Array, file: string): WfcRules {
  const root = xmlOf(bytes, file, 'mend the file');
  const fault = (element: Tag, message: string, help: string) =>
    refuse('bad-file', message, { file, line: element.line }, help);
  const attribute = (element: Tag, name: string) =>
    element.attributes[name]?.trim() || fault(element, `a \`${element.name}\` has no \`${name}\``, 'add one');
  const variantOf = (element: Tag, side: string): WfcVariant => {
    const [name, variant = '0', ...rest] = attribute(element, side).split(/\s+/);
    if (rest.length || !/^[0-7]$/.test(variant))
      fault(
        element,
        `\`${element.attributes[side]}\` is no tile and turn`,
        'write a name, or a name and a number from 0 to 7',
      );
    return [name, Number(variant)];
  };
  const list = (name: string) => tagsIn(tagsIn(root, `${name}s`)[0], name);

  if (root.name !== 'set' || !list('tile').length)
    fault(
      root,
      `\`${file}\` is no WaveFunctionCollapse rule file`,
      'it needs <set> with <tiles>; a Tiled file must end in .tmx or .tsx',
    );
  if (list('tile').length > LIMITS.kitPieces)
    refuse('too-large', `\`${file}\` has more tiles than a recipe may`, { file }, 'split it');
  return {
    tiles: list('tile').map((tile) => {
      const weight = Number(tile.attributes.weight ?? 1);
      if (!(weight >= 0 && weight <= 1e9))
        fault(tile, `\`${tile.attributes.weight}\` is no weight`, 'write a number such as 0.5');
      return { name: attribute(tile, 'name'), symmetry: tile.attributes.symmetry ?? 'X', weight, line: tile.line };
    }),
    neighbors: list('neighbor').map((pair) => ({
      left: variantOf(pair, 'left'),
      right: variantOf(pair, 'right'),
      line: pair.line,
    })),
    subsets: list('subset').map((subset) => ({
      name: attribute(subset, 'name'),
      tiles: tagsIn(subset, 'tile').map((tile) => attribute(tile, 'name')),
      line: subset.line,
    })),
  };
}
