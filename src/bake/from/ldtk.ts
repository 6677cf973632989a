import { readLdtk } from '../../formats/ldtk/read.ts';
import { pieceOfDrawing } from '../drawn/piece.ts';
import type { Reader, ReadPiece } from '../reader.ts';
import { matcherOf } from '../wildcard.ts';

export const readLdtkPieces: Reader = async ({ path, bytes, keys }, baking) => {
  const solidLayer = keys.solid?.[0]?.layer;
  const drawings = await readLdtk(path, bytes, baking, { gridOf: solidLayer ? matcherOf(solidLayer) : undefined });
  const pieces: ReadPiece[] = [];
  for (const drawing of drawings) pieces.push(await pieceOfDrawing(drawing, keys, baking));
  return pieces;
};
