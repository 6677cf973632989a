import { own } from '../../core/memo.ts';
import { byText } from '../../core/words.ts';
import { encodeMask } from '../../features/masks/rules.ts';
import { placeOf } from '../../model/origin.ts';
import type { Piece } from '../../model/piece.ts';
import { GLYPHS } from '../../model/shape.ts';
import type { ShapeKeys } from '../../schema/piece.ts';
import type { Baking } from '../reader.ts';

const UNPAINTED = '._ ';

/** Rows may be coarser than the piece, by a whole factor each way: `['#.']` paints the left half. */
function writtenMask({ shape }: Piece, written: string | string[]): number[] | undefined {
  const lines = typeof written === 'string' ? written.replace(/(\r?\n)+$/, '').split(/\r?\n/) : written;
  const rows = lines.map((line) => [...line]);
  const [width, height] = shape.size;
  const across = width / rows.reduce((longest, row) => Math.max(longest, row.length), 0);
  const down = height / rows.length;
  if (!Number.isInteger(across) || !Number.isInteger(down)) return undefined;
  const glyphAt = (x: number, y: number) => rows[Math.floor(y / down)][Math.floor(x / across)] ?? ' ';
  return encodeMask(
    width,
    height,
    (x, y) => shape.cells![y][x] !== GLYPHS.outside && !UNPAINTED.includes(glyphAt(x, y)),
  );
}

/** Adds the masks that the recipe writes out. Those that a selector picks are the reader's. */
export function addWrittenMasks(piece: Piece, keys: ShapeKeys, baking: Baking): Piece {
  if (!keys.masks) return piece;
  const reject = (message: string, help: string) => baking.reject('bad-mask', message, placeOf(keys, 'masks'), help);
  if (!piece.shape.cells) {
    reject(`\`${piece.id}\` has masks and no cells to paint them on`, 'give it a `size`, `outline` or `map`');
    return piece;
  }
  const masks = new Map(Object.entries(piece.shape.masks ?? {}));
  for (const [name, written] of Object.entries(keys.masks)) {
    if (typeof written === 'string' || Array.isArray(written)) {
      const runs = writtenMask(piece, written);
      const size = piece.shape.size.slice(0, 2).join('×');
      if (runs) masks.set(name, runs);
      else
        reject(
          `the mask \`${name}\` does not fit the ${size} cells of \`${piece.id}\``,
          'give it a character for each cell, or rows and columns that divide the size evenly',
        );
    } else if (!own(piece.shape.masks, name)) {
      reject(`\`${piece.id}\` has no drawing in which to find the mask \`${name}\``, 'write the mask as rows of text');
    }
  }
  const sorted = [...masks].sort(([a], [b]) => byText(a, b));
  return { ...piece, shape: { ...piece.shape, masks: Object.fromEntries(sorted) } };
}
