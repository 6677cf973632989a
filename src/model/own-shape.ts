import { SIDES } from '../core/geometry.ts';
import { Hasher } from '../core/hash.ts';
import { memo } from '../core/memo.ts';
import type { Piece } from './piece.ts';
import { type Door, DOOR_GLYPH, glyphIn, GLYPHS } from './shape.ts';

/** A map cannot draw both a door and a ladder or platform in one cell, so those may be door cells too. */
const DOOR_CELLS: string[] = [DOOR_GLYPH, GLYPHS.ladder, GLYPHS.platform];

/** Every stretch of door cells along the outline is a place for a door. The level's `doors` says which are used. */
function* doorsIn(map: string[]): Generator<Door> {
  for (const [y, row] of map.entries())
    for (let x = 0; x < row.length; x++)
      for (const [dx, dy] of DOOR_CELLS.includes(row[x]) ? SIDES : []) {
        const opens = (x: number, y: number) =>
          DOOR_CELLS.includes(glyphIn(map, x, y)) && glyphIn(map, x + dx, y + dy) === GLYPHS.outside;
        for (let width = 1; dy ? opens(x + width - 1, y) : opens(x, y + width - 1); width++) {
          const [across, down] = dy ? [width, dy + 1] : [dx + 1, width];
          yield { at: [x + across / 2, y + down / 2, 0], facing: [dx, dy, 0], width, optional: true };
        }
      }
}

/** The piece of a placement that has a `map`. Equal maps get equal ids, so tables that go by id stay right. */
export const pieceOfMap = memo((map: string[]): Piece => {
  const hasher = new Hasher();
  hasher.value(map);
  const cells = map.map((row) => row.replaceAll(DOOR_GLYPH, GLYPHS.open));
  return {
    id: `map-${hasher.hex()}`,
    tags: [],
    weight: 1,
    min: 0,
    turn: false,
    mirror: false,
    shape: {
      size: [map[0].length, map.length, 0],
      cells,
      own: true,
      doors: [...doorsIn(map)],
      sockets: [],
      objects: [],
    },
  };
});
