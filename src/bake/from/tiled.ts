import { readTiled } from '../../formats/tiled/read.ts';
import { pieceOfDrawing } from '../drawn/piece.ts';
import type { Reader } from '../reader.ts';

export const readTiledPieces: Reader = async ({ path, bytes, keys }, baking) => [
  await pieceOfDrawing(await readTiled(path, bytes, baking), keys, baking),
];
