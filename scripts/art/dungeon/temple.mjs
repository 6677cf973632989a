// Draws the tileset and rooms of examples/temple. Run: node scripts/art/dungeon/temple.mjs
import { furnish, LAYERS } from './furnish.mjs';
import { edgesOf, shadow } from './masonry.mjs';
import { noise } from './picture.mjs';
import * as art from './temple-art.mjs';
import { ROOMS } from './temple-rooms.mjs';
import { Room, Tileset } from './tiled-files.mjs';

const FOLDER = new URL('../../../examples/temple/', import.meta.url);
const [SCREEN, WALL] = [[13, 11], 2];
const FLOORS = { sand: '#c2a468', moss: '#86a065', clay: '#b8845a', red: '#96504a', blue: '#4f6f9e' };
const OWN_LAYERS = LAYERS.filter((layer) => layer !== 'Above');

/** By character: a layer, a picture and the tile's properties. `v` is a pit, and `O` the top left of a sun. */
const THINGS = {
  k: ['Props', art.block, { solid: true }],
  I: ['Props', art.idol, { solid: true }],
  w: ['Decor', art.fern],
  '^': ['Ground', art.spikes, { type: 'spikes' }],
};

const tiles = new Tileset('temple', 1, 16, 16);
const lights = new Tileset('light', 513, 80, 1);

for (const [type, draw] of Object.entries(art.FIGURES)) tiles.gid(type, draw, { type, upright: true });
tiles.gid('lock', art.lock, { type: 'lock', upright: true });
tiles.gid('secret', art.rubble, { type: 'secret', upright: true });
tiles.gid('oneWay', art.arrow, { type: 'oneWay' });

function stamp(room, layer, left, top, name, picture) {
  for (let y = 0; y < picture.height / 16; y++)
    for (let x = 0; x < picture.width / 16; x++)
      room.set(
        layer,
        left + x,
        top + y,
        tiles.gid(`${name} ${x} ${y}`, () => picture.cell(x, y)),
      );
}

function addFloor(room, at, x, y, name, floor) {
  const put = (layer, key, draw, details) => room.set(layer, x, y, tiles.gid(key, draw, details));
  const [glyph, variant] = [at(x, y), Math.floor(5 * noise(name, x, y))];
  const [walls, rim] = [
    edgesOf((dx, dy) => at(x + dx, y + dy) === '#'),
    edgesOf((dx, dy) => at(x + dx, y + dy) !== 'v'),
  ];
  put('Floor', `${floor} ${variant}`, () => art.paving(FLOORS[floor], variant));
  if (walls.includes('1')) put('Shadows', `shadow ${walls}`, () => shadow(walls, 4));
  if (glyph in THINGS) put(THINGS[glyph][0], glyph, ...THINGS[glyph].slice(1));
  if (glyph === 'v') put('Ground', `pit ${rim}`, () => art.pit(rim), { type: 'pit' });
  if (glyph === '~' && noise(name, x, y, 'lily') < 0.16) put('Decor', 'lily', art.lily);
  if (glyph === 'O') stamp(room, 'Ground', x, y, 'sun', art.sun());
}

function addWall(room, x, y, name) {
  const placeOf = (at, size) => (at < WALL ? at : at >= size - WALL ? at - size : WALL);
  const [across, down] = [placeOf(x, room.width), placeOf(y, room.height)];
  // Both cells of a wall's thickness agree, so that a vine hangs down the whole of it.
  const roll = across === WALL ? noise(name, x, down < 0) : down === WALL ? noise(name, y, across < 0) : 0;
  const variant = [0, 1, 0, 1, 0, 2][Math.floor(6 * roll)];
  room.set(
    'Walls',
    x,
    y,
    tiles.gid(`wall ${across} ${down} ${variant}`, () => art.wall(across, down, variant)),
  );
}

/** The marks lie on wall, so each is cut only where it is used. */
function markDoors(room, sides) {
  const mark = (side, at, size) => sides.includes(side) && room.mark({ type: 'door', at, size });
  for (let x = SCREEN[0] >> 1; x < room.width; x += SCREEN[0]) {
    mark('n', [x, 0], [1, WALL]);
    mark('s', [x, room.height - WALL], [1, WALL]);
  }
  for (let y = SCREEN[1] >> 1; y < room.height; y += SCREEN[1]) {
    mark('w', [0, y], [WALL, 1]);
    mark('e', [room.width - WALL, y], [WALL, 1]);
  }
}

for (const [name, { plan, floor, tags, doors = 'nesw' }] of Object.entries(ROOMS)) {
  const room = new Room(plan[0].length + 2 * WALL, plan.length + 2 * WALL, OWN_LAYERS);
  const at = (x, y) => plan[y - WALL]?.[x - WALL] ?? '#';
  const cells = [];
  for (let y = 0; y < room.height; y++) {
    for (let x = 0; x < room.width; x++) {
      if (at(x, y) === '#') addWall(room, x, y, name);
      else addFloor(room, at, x, y, name, floor);
      cells.push([x, y, at(x, y)]);
    }
  }
  markDoors(room, doors);
  const litter = floor === 'moss' ? ['moss'] : [];
  furnish(room, { at, cells }, { tiles, lights, stone: art.SAND, rugColor: '#a8322e', bank: 3, litter, name });
  room.save(new URL(`rooms/${name}.tmx`, FOLDER), [tiles, lights], { tags });
}

const doorway = new Room(3, WALL, OWN_LAYERS);
stamp(doorway, 'Decor', 0, 0, 'doorway', art.doorway(art.paving(FLOORS.sand, 1)));
doorway.save(new URL('doors/doorway.tmx', FOLDER), [tiles, lights]);
tiles.save(FOLDER);
lights.save(FOLDER);
