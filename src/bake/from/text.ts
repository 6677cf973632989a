import { checkSides, refuse } from '../../formats/refuse.ts';
import { readTextRooms } from '../../formats/text-rooms.ts';
import { placeOf } from '../../model/origin.ts';
import { isSkipped } from '../kit/skip.ts';
import type { Reader } from '../reader.ts';
import { addOpenings } from '../shapes/index.ts';
import { mapShape } from '../shapes/map.ts';

export const readTextPieces: Reader = async ({ path: file, bytes, keys }, baking) => {
  const rooms = readTextRooms(file, bytes);
  if (!rooms.length)
    refuse('bad-file', `\`${file}\` holds no rooms`, placeOf(keys, 'from'), 'draw each in rows of `#` and `.`');
  return rooms
    .filter(({ id }) => !isSkipped(id, keys, baking))
    .map(({ id, tags, rows, line }) => {
      const $at = { file, line };
      checkSides(id, [rows[0].length, rows.length], $at);
      const { from: _, ...own } = { ...keys, map: rows };
      const { shape } = mapShape(id, own, baking, (y) => ({ file, line: line + y }));
      return { id, tags, shape: addOpenings(id, shape, own, baking), $at };
    });
};
