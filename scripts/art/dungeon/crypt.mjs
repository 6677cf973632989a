// Draws the tileset and rooms of examples/crypt. Run: node scripts/art/dungeon/crypt.mjs
import { ROOMS } from './crypt-rooms.mjs';
import { addFigures, furnish, isWall, LAYERS, walled } from './furnish.mjs';
import { AROUND, checker, earth, edgesOf, FLAGSTONES, flagstones, shadow, wallFace, wallTop } from './masonry.mjs';
import { noise } from './picture.mjs';
import { cobweb } from './props.mjs';
import { Room, Tileset } from './tiled-files.mjs';

const FOLDER = new URL('../../../examples/crypt/', import.meta.url);
const STONE = ['#262238', '#403b58', '#5c5776', '#7f7a98', '#aaa6be'];
const ROCK = '#1a1726';
const FLIP_X = 0x80000000;

const FLOORS = {
  stone: { draw: (variant) => flagstones('#454560', variant), litter: ['rubble', 'bones', 'rubble', 'skull'] },
  damp: { draw: (variant) => flagstones('#3b5259', variant), litter: ['moss', 'moss', 'rubble'] },
  marble: { draw: (variant) => checker(['#5a4a5e', '#3d3248'], variant), litter: ['rubble'] },
  earth: { draw: (variant) => earth('#52413f', variant), litter: ['bones', 'skull', 'moss', 'rubble'] },
};

const tiles = new Tileset('crypt', 1, 16, 16);
const lights = new Tileset('light', 513, 80, 2);

function build(room, { at, cells }, name, floor) {
  const isOpen = (x, y) => at(x, y) !== ' ' && !isWall(at(x, y));
  const isFace = (x, y) => isWall(at(x, y)) && isOpen(x, y + 1);
  for (const [x, y, glyph] of cells) {
    const roll = (count) => Math.floor(count * noise(name, x, y));
    if (isOpen(x, y)) {
      const [variant, kind] = [roll(FLAGSTONES), glyph === '+' ? 'stone' : floor];
      room.set(
        'Floor',
        x,
        y,
        tiles.gid(`${kind} ${variant}`, () => FLOORS[kind].draw(variant)),
      );
      const edges = edgesOf((dx, dy) => dy <= 0 && isWall(at(x + dx, y + dy)));
      if (edges.includes('1'))
        room.set(
          'Shadows',
          x,
          y,
          tiles.gid(`shadow ${edges}`, () => shadow(edges, 8)),
        );
      const corner = isWall(at(x, y - 1)) && [-1, 1].find((side) => isWall(at(x + side, y)));
      if (corner && glyph === '.' && roll(5) < 3)
        room.set('Above', x, y, tiles.gid('cobweb', cobweb) + (corner > 0 ? FLIP_X : 0));
    } else if (isFace(x, y)) {
      const ends = [-1, 1].map((side) => Number(isOpen(x + side, y))).join('');
      const variant = ends === '00' ? [0, 1, 0, 1, 2, floor === 'damp' ? 3 : 0][roll(6)] : 0;
      room.set(
        'Walls',
        x,
        y,
        tiles.gid(`face ${variant} ${ends}`, () => wallFace(STONE, variant, ends)),
      );
    } else {
      const edges = edgesOf((dx, dy) => isOpen(x + dx, y + dy) || isFace(x + dx, y + dy));
      room.set(
        'Walls',
        x,
        y,
        tiles.gid(`top ${edges}`, () => wallTop(STONE, ROCK, edges)),
      );
    }
    if (glyph === '+' && at(x - 1, y) !== '+' && at(x, y - 1) !== '+') {
      room.mark({ type: 'door', at: [x, y], size: [at(x + 1, y) === '+' ? 2 : 1, at(x, y + 1) === '+' ? 2 : 1] });
    }
  }
}

// Every top of a wall is in the tileset, for those who draw more rooms, and in a terrain set, for corridors.
const tops = new Map();
for (let bits = 0; bits < 256; bits++) {
  const edges = edgesOf((dx, dy) => Boolean((bits >> AROUND.findIndex(([x, y]) => x === dx && y === dy)) & 1));
  const isRim = (place) => edges[place % 8] === '1';
  const wangid = AROUND.map((_, place) =>
    Number(!isRim(place) && !(place % 2 && (isRim(place - 1) || isRim(place + 1)))),
  );
  tops.set(
    tiles.gid(`top ${edges}`, () => wallTop(STONE, ROCK, edges)),
    wangid,
  );
}
tiles.setTerrain('Top of a wall', STONE[3], tops);
addFigures(tiles, ['start', 'skeleton', 'ghost', 'bat', 'slime', 'cultist', 'lich', 'chest', 'potion', 'key'], STONE);
for (const [name, { plan: text, floor = 'stone', rugColor = '#8e2638', ...properties }] of Object.entries(ROOMS)) {
  const plan = walled(text, 2);
  const room = new Room(plan.width, plan.height, LAYERS);
  build(room, plan, name, floor);
  furnish(room, plan, {
    tiles,
    lights,
    stone: STONE,
    rugColor,
    bank: 5,
    hasFaces: true,
    litter: FLOORS[floor].litter,
    name,
  });
  room.save(new URL(`rooms/${name}.tmx`, FOLDER), [tiles, lights], properties);
}
tiles.save(FOLDER);
lights.save(FOLDER);
