// Draws the tileset and rooms of examples/ruins. Run: node scripts/art/ruins/draw.mjs
import { noise } from '../dungeon/picture.mjs';
import { Room, Tileset } from '../dungeon/tiled-files.mjs';
import { ROOMS } from './rooms.mjs';
import * as art from './tiles.mjs';

const FOLDER = new URL('../../../examples/ruins/', import.meta.url);
const LAYERS = ['Background', 'Pillars', 'Decor', 'Ladders', 'Platforms', 'Spikes', 'Water', 'Walls', 'Light'];
const SIDES = [
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, 0],
];
const MARKS = { S: 'start', G: 'goal', '*': 'altar' };
/** Things two cells high, and which of the two the map marks. */
const TALL = { o: [art.moonWindow, 0], b: [art.banner, 0], s: [art.statue, 1] };
const GLOWS = { t: '#ffb050', m: '#50e0e8', o: '#8fd0ff' };

const tiles = new Tileset('ruins', 1, 16, 16);
const lights = new Tileset('light', 513, 80, 3);
for (const [type, draw] of Object.entries(art.FIGURES)) tiles.gid(type, draw, { type });

function drawCell(room, name, at, x, y) {
  const glyph = at(x, y);
  const roll = (count, what = '') => Math.floor(count * noise(name, what, x, y));
  const put = (layer, draw, ...keys) =>
    room.set(
      layer,
      x,
      y,
      tiles.gid(`${draw.name} ${keys}`, () => draw(...keys)),
    );
  const isAir = (dx, dy) => at(x + dx, y + dy) !== '#';
  put('Background', art.backWall, [0, 0, 1, 2, 0, 1, 2, 3][roll(8)]);
  if (glyph === '#') {
    const open = SIDES.map((side) => Number(isAir(...side))).join('');
    const isNearAir = [-1, 0, 1].some((dx) => [-1, 0, 1].some((dy) => isAir(dx, dy)));
    return put('Walls', art.stone, open, isNearAir ? 1 : 2, roll(3));
  }
  if (x % 8 === 5 && glyph !== '~')
    put('Pillars', art.pillar, !isAir(0, -1) ? 'capital' : isAir(0, 1) ? 'shaft' : 'base');
  if (glyph === '=') put('Platforms', art.plank);
  if (glyph === 'H') put('Ladders', art.ladder);
  if (glyph === '^') put('Spikes', art.spikes);
  if (glyph === '~' && at(x, y - 1) === '.')
    room.set(
      'Water',
      x,
      y,
      tiles.animated('surface', 4, (frame) => art.water(true, 0, frame)),
    );
  else if (glyph === '~') put('Water', art.water, false, roll(3));
  if (glyph === 't') room.set('Decor', x, y, tiles.animated('torch', 2, art.torch));
  if (art.PROPS[glyph]) put('Decor', art.PROPS[glyph]);
  if (GLOWS[glyph])
    room.set(
      'Light',
      x,
      y,
      lights.gid(glyph, () => art.glow(GLOWS[glyph])),
    );
  if (MARKS[glyph]) room.mark({ type: MARKS[glyph], at: [x + 0.5, y + 1] });
  if (glyph === '.' && x % (room.width - 1) && roll(3, 'green')) {
    if (!isAir(0, -1)) put('Decor', art.vine, roll(4));
    else if (!isAir(0, 1)) put('Decor', art.grass, roll(4));
  }
  const [draw, marked] = TALL[glyph] ?? [];
  for (const row of draw ? [0, 1] : [])
    room.set(
      'Decor',
      x,
      y + row - marked,
      tiles.gid(`${draw.name} ${row}`, () => draw().cell(0, row)),
    );
}

for (const [name, { tags, rows }] of Object.entries(ROOMS)) {
  const room = new Room(rows[0].length, rows.length, LAYERS);
  // Beyond a side, the room goes on as it is there.
  const at = (x, y) => rows[y]?.[Math.max(0, Math.min(room.width - 1, x))] ?? '#';
  for (let y = 0; y < room.height; y++) for (let x = 0; x < room.width; x++) drawCell(room, name, at, x, y);
  room.save(new URL(`rooms/${name}.tmx`, FOLDER), [tiles, lights], { tags });
}
tiles.save(FOLDER);
lights.save(FOLDER);
