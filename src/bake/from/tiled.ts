import { readTiled } from '../../formats/tiled/read.ts';
import { edgesOf } from '../drawn/fields.ts';
import { pieceOfDrawing } from '../drawn/piece.ts';
import type { Reader } from '../reader.ts';

export const readTiledPieces: Reader = async ({ path, bytes, keys, isTile }, baking) => {
  const drawing = await readTiled(path, bytes, baking);
  // A piece with edges fills its squares, however little of it is painted.
  const boundary = keys.boundary ?? (isTile || edgesOf(drawing) ? 'map' : undefined);
  return [await pieceOfDrawing(drawing, { ...keys, boundary }, baking)];
};
