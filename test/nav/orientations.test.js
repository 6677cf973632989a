import { decode, encode } from 'fast-png';
import { expect, test } from 'vitest';
import { memoryFiles } from '../../src/bake/index.ts';
import { writeLevel } from '../../src/formats/index.ts';
import { composeCollision, composeNav, composeShapes, generate, NAV } from '../../src/index.ts';
import { bakeRecipe, seeds } from '../helpers.js';

const ROOM = ['###.###', '#.#...#', '#.#..##', '.......', '##....#', '###...#', '###.###'];
const BLOCK = ['#.', '##'];
/** The room with the block at [4, 4]. */
const WHOLE = ['###.###', '#.#...#', '#.#..##', '.......', '##..#.#', '###.###', '###.###'];

// Tiles of 2×2 pixels: a white floor, and a red wall whose top left pixel is blue.
const [WHITE, RED, BLUE] = [
  [255, 255, 255, 255],
  [255, 0, 0, 255],
  [0, 0, 255, 255],
];
const image = encode({
  width: 4,
  height: 2,
  data: Uint8Array.from([WHITE, WHITE, BLUE, RED, WHITE, WHITE, RED, RED].flat()),
});

function tmx(rows) {
  const size = `width="${rows[0].length}" height="${rows.length}"`;
  const layer = (name, gidOf) =>
    `<layer name="${name}" ${size}><data encoding="csv">${[...rows.join('')].map(gidOf)}</data></layer>`;
  return `<map version="1.8" orientation="orthogonal" ${size} tilewidth="2" tileheight="2">
    <tileset firstgid="1" name="t" tilewidth="2" tileheight="2" tilecount="2" columns="2"><image source="t.png" width="4" height="2"/></tileset>
    ${layer('floor', () => 1)}${layer('walls', (glyph) => (glyph === '#' ? 2 : 0))}</map>`;
}

test('collision, nav, shapes and art agree for an asymmetric piece and its part in all eight orientations', async () => {
  const files = { 'room.tmx': tmx(ROOM), 'block.tmx': tmx(BLOCK), 't.png': image };
  const room = { from: 'room.tmx', doors: 'openings', turn: true, mirror: true, parts: { use: 'block', at: [4, 4] } };
  const layout = { kind: 'walk', grid: 7, pieces: 3, match: 'atLeast' };
  const bundle = await bakeRecipe({ pieces: [room, { from: 'block.tmx' }], layout }, files);
  const poses = new Set();
  for (const seed of seeds(12)) {
    const level = generate(bundle, { seed });
    const [{ width, cells }, nav, { solids }] = [composeCollision, composeNav, composeShapes].map((compose) =>
      compose(bundle, level),
    );
    const picture = decode((await writeLevel('png', bundle, level, { files: memoryFiles(files) }))[0].content);
    for (const { at, turn, mirror } of level.pieces.slice(0, 3)) {
      poses.add(`${turn} ${mirror}`);
      const place = (x, y) => {
        let point = [mirror ? -x : x, y];
        for (let turned = 0; turned < turn; turned += 90) point = [-point[1], point[0]];
        return [point[0] + at[0], point[1] + at[1]];
      };
      const colorAt = (x, y) => {
        const [left, top] = place(x, y).map((value) => Math.floor(value * 2));
        return [...picture.data.subarray((top * picture.width + left) * picture.channels).subarray(0, 3), 255];
      };
      WHOLE.forEach((row, y) =>
        [...row].forEach((glyph, x) => {
          const [column, line] = place(x + 0.5, y + 0.5).map(Math.floor);
          const isDoor = glyph === '.' && (x % 6 === 0 || y % 6 === 0);
          const isUsed = level.links.some(
            (link) => Math.hypot(link.at[0] - column - 0.5, link.at[1] - line - 0.5) < 0.6,
          );
          const isSolid = isDoor ? !isUsed : glyph === '#';
          expect({
            collision: cells[line * width + column] === 35,
            nav: !(nav.cells[line * width + column] & NAV.walkable),
            shapes: solids.some(
              (box) => column >= box.x && column < box.x + box.width && line >= box.y && line < box.y + box.height,
            ),
            art: [colorAt(x + 0.25, y + 0.25), colorAt(x + 0.75, y + 0.25)],
          }).toEqual({
            collision: isSolid,
            nav: isSolid,
            shapes: isSolid,
            art: isSolid ? [BLUE, RED] : [WHITE, WHITE],
          });
        }),
      );
    }
  }
  expect(poses.size).toBe(8);
});
