import { modulo } from '../../core/maths.ts';
import { entryOf, own } from '../../core/memo.ts';
import { suggest } from '../../core/words.ts';
import { refuse } from '../../formats/refuse.ts';
import { readWfcRules, type WfcVariant } from '../../formats/wfc.ts';
import { labelOf } from '../../layouts/tiles/rules.ts';
import { GLYPHS } from '../../model/shape.ts';
import type { Reader } from '../reader.ts';
import { thinShape } from '../shapes/index.ts';

// The files say which tiles may be neighbours, and have no labels. So each half of each side is given a name, halves
// that a tile's symmetry swaps share one, and `meets` holds the pairs. Turns and mirrors then follow as for any label.
//
//      0   1
//    7       2
//    6       3
//      5   4
const HALVES = ['nw', 'ne', 'en', 'es', 'se', 'sw', 'ws', 'wn'];
const SIDE_HALVES = { north: [0, 1], east: [2, 3], south: [5, 4], west: [7, 6] };

/** A tile is the same when turned by `period` halves, and when each half `h` is swapped with `axis - h`. */
const SYMMETRIES: Record<string, { period: number; axis?: number; variants: number }> = {
  X: { period: 2, axis: 1, variants: 1 },
  I: { period: 4, axis: 1, variants: 2 },
  '\\': { period: 4, axis: 3, variants: 2 },
  T: { period: 8, axis: 1, variants: 4 },
  L: { period: 8, axis: 3, variants: 4 },
  F: { period: 8, variants: 8 },
};

/** Makes a piece of one cell from each tile of a WaveFunctionCollapse rule file. */
export const readWfcPieces: Reader = async ({ path: file, bytes }) => {
  const { tiles, neighbors, subsets } = readWfcRules(bytes, file);
  const symmetries = new Map(
    tiles.map(({ name, symmetry, line }) => [
      name,
      own(SYMMETRIES, symmetry) ??
        refuse('bad-file', `\`${symmetry}\` is no symmetry`, { file, line }, 'use X, I, \\, T, L or F'),
    ]),
  );
  const symmetryOf = (name: string, line: number) =>
    symmetries.get(name) ??
    refuse('bad-file', `there is no tile \`${name}\``, { file, line }, suggest(name, symmetries.keys()));

  /** Variants 0 to 3 are turned anticlockwise, and 4 to 7 are those mirrored. */
  function labelOn([name, variant]: WfcVariant, side: keyof typeof SIDE_HALVES, line: number): string {
    const { period, axis } = symmetryOf(name, line);
    const halves = SIDE_HALVES[side].map((shown) => (variant < 4 ? shown : 1 - shown) + 2 * variant);
    return labelOf(
      halves.map(
        (half) => `${name}-${HALVES[Math.min(modulo(half, period), modulo((axis ?? 2 * half) - half, period))]}`,
      ),
    );
  }

  const pairs = new Map<string, Set<string>>();
  for (const { left, right, line } of neighbors)
    entryOf(pairs, `${left[0]} ${labelOn(left, 'east', line)}`, () => new Set()).add(labelOn(right, 'west', line));
  for (const { tiles: names, line } of subsets) for (const name of names) symmetryOf(name, line);

  return tiles.map(({ name, weight, line }) => {
    const { variants } = symmetryOf(name, line);
    const [north, east, south, west] = (['north', 'east', 'south', 'west'] as const).map((side) => [
      labelOn([name, 0], side, line),
    ]);
    const labels = new Set(HALVES.map((_, variant) => labelOn([name, variant], 'east', line)));
    return {
      id: name,
      tags: subsets.filter((subset) => subset.tiles.includes(name)).map((subset) => subset.name),
      // There each variant has the tile's weight; here they share the piece's.
      weight: weight * variants,
      turn: variants > 1,
      mirror: variants > 4,
      edges: { north, east, south, west },
      meets: Object.fromEntries([...labels].map((label) => [label, [...(pairs.get(`${name} ${label}`) ?? [])].sort()])),
      shape: thinShape([GLYPHS.open]),
      $at: { file, line },
    };
  });
};
