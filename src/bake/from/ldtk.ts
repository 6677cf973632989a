import { readLdtk } from '../../formats/ldtk/read.ts';
import { pieceOfDrawing } from '../drawn/piece.ts';
import { inTurn } from '../hoist.ts';
import { isSkipped } from '../kit/skip.ts';
import type { Reader } from '../reader.ts';
import { matcherOf } from '../wildcard.ts';

export const readLdtkPieces: Reader = async ({ path, bytes, keys }, baking) => {
  const solidLayer = keys.solid?.[0]?.layer;
  const drawings = await readLdtk(path, bytes, baking, { gridOf: solidLayer ? matcherOf(solidLayer) : undefined });
  const wanted = drawings.filter(({ name }) => !isSkipped(name, keys, baking));
  return inTurn(wanted, (drawing) => pieceOfDrawing(drawing, keys, baking));
};
