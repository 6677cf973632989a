import { readTiled } from '../../formats/tiled/read.ts';
import { edgesOf } from '../drawn/fields.ts';
import { pieceOfDrawing } from '../drawn/piece.ts';
import { isCalled } from '../drawn/select.ts';
import type { Reader } from '../reader.ts';

export const readTiledPieces: Reader = async ({ path, bytes, keys, isTile }, baking) => {
  const drawing = await readTiled(path, bytes, baking);
  // A piece with edges fills its squares, however little of it is painted, unless its outline is drawn.
  const isOutlined = drawing.layers.some(
    (layer) => layer.kind === 'objects' && layer.objects.some((object) => isCalled(object, 'boundary')),
  );
  const boundary = keys.boundary ?? ((isTile || edgesOf(drawing)) && !isOutlined ? 'map' : undefined);
  return [await pieceOfDrawing(drawing, { ...keys, boundary }, baking)];
};
