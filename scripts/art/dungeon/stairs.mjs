// Draws the stairs of examples/donjon. Run: node scripts/art/dungeon/stairs.mjs
import { mix, Picture } from './picture.mjs';
import { Room, Tileset } from './tiled-files.mjs';

const FOLDER = new URL('../../../examples/donjon/', import.meta.url);
const [STONE, LIGHT, DARK] = ['#9a96ad', '#e9e2cf', '#14111f'];
const [SIDE, STEPS] = [48, 6];

/** Between two kerbs, from the near step at the foot of the picture to the far one. */
function flight(far) {
  const picture = new Picture(SIDE, SIDE).box(7, 8, 36, 36, `${DARK}66`).box(6, 5, 36, 37, DARK);
  for (let step = 0; step < STEPS; step++) {
    const [tread, top] = [mix(STONE, far, (step / STEPS) * 1.05), 36 - 5 * step];
    picture.box(11, top, 26, 5, tread).box(11, top + 4, 26, 1, mix(tread, DARK, 0.5));
    picture.box(11, top, 26, 1, mix(tread, LIGHT, 0.25)).box(11, top, 2, 5, `${DARK}55`);
  }
  for (const [left, top, width, height] of [
    [7, 6, 34, 4],
    [7, 6, 4, 35],
    [37, 6, 4, 35],
  ])
    picture.box(left, top, width, height, mix(STONE, DARK, 0.25)).box(left, top, width, 1, mix(STONE, LIGHT, 0.5));
  for (let top = 13; top < 40; top += 7)
    for (const left of [7, 37]) picture.box(left, top, 4, 1, mix(STONE, DARK, 0.6));
  return picture;
}

const tiles = new Tileset('stairs', 1, 16, 3);
for (const [name, far] of [
  ['down', DARK],
  ['up', LIGHT],
]) {
  const [room, picture] = [new Room(3, 3, ['Decor']), flight(far)];
  for (let y = 0; y < 3; y++)
    for (let x = 0; x < 3; x++)
      room.set(
        'Decor',
        x,
        y,
        tiles.gid(`${name} ${x} ${y}`, () => picture.cell(x, y)),
      );
  room.save(new URL(`stairs/${name}.tmx`, FOLDER), [tiles]);
}
tiles.save(FOLDER);
