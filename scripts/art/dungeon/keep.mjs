// Draws the tileset and rooms of examples/keep. Run: node scripts/art/dungeon/keep.mjs
// The rooms turn, so walls are seen from straight above, and all that stands in a room is `upright`.
import { addFigures, furnish, isWall, LAYERS, walled } from './furnish.mjs';
import { ROOMS } from './keep-rooms.mjs';
import { checker, edgesOf, FLAGSTONES, flagstones, planks, shadow, wallBlock } from './masonry.mjs';
import { noise } from './picture.mjs';
import { Room, Tileset } from './tiled-files.mjs';

const FOLDER = new URL('../../../examples/keep/', import.meta.url);
const STONE = ['#3a2c2e', '#6e5a50', '#a08a70', '#c4ad88', '#e2d0a8'];

const FLOORS = {
  stone: (variant) => flagstones('#56525c', variant),
  mossy: (variant) => flagstones('#48584a', variant),
  wood: (variant) => planks('#6e4a34', variant),
  tiled: (variant) => checker(['#5c6678', '#414a5e'], variant),
};

const tiles = new Tileset('keep', 1, 16, 16);
const lights = new Tileset('light', 513, 80, 1);

addFigures(tiles, ['start', 'guard', 'archer', 'bat', 'slime', 'warlord', 'merchant', 'chest', 'potion', 'key'], STONE);
tiles.gid('secret', () => wallBlock(STONE, 0).rows('..1. .10. ..1. ..01 .1.. 10.. .1.. ..1.', STONE, 6, 4), {
  type: 'secret',
});

for (const [name, { plan: text, floor = 'stone', rugColor = '#8e2638', ...properties }] of Object.entries(ROOMS)) {
  const plan = walled(text, 1);
  const room = new Room(
    plan.width,
    plan.height,
    LAYERS.filter((layer) => layer !== 'Above'),
  );
  for (const [x, y, glyph] of plan.cells) {
    const variant = Math.floor(FLAGSTONES * noise(name, x, y));
    const edges = edgesOf((dx, dy) => isWall(plan.at(x + dx, y + dy)));
    if (isWall(glyph))
      room.set(
        'Walls',
        x,
        y,
        tiles.gid(`wall ${variant % 4}`, () => wallBlock(STONE, variant % 4)),
      );
    else
      room.set(
        'Floor',
        x,
        y,
        tiles.gid(`${floor} ${variant}`, () => FLOORS[floor](variant)),
      );
    if (!isWall(glyph) && edges.includes('1'))
      room.set(
        'Shadows',
        x,
        y,
        tiles.gid(`shadow ${edges}`, () => shadow(edges, 4)),
      );
  }
  const litter = floor === 'mossy' ? ['moss', 'moss', 'bones'] : floor === 'stone' ? ['rubble'] : [];
  furnish(room, plan, { tiles, lights, stone: STONE, rugColor, bank: 0, litter, name });
  room.save(new URL(`rooms/${name}.tmx`, FOLDER), [tiles, lights], properties);
}
tiles.save(FOLDER);
lights.save(FOLDER);
