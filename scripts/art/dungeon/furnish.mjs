// Turns the plan of a room into tiles. What each character of a plan means is listed here.
import { figure } from './figures.mjs';
import { AROUND, edgesOf, rug, water } from './masonry.mjs';
import { noise } from './picture.mjs';
import * as props from './props.mjs';

export const LAYERS = ['Floor', 'Ground', 'Shadows', 'Walls', 'Light', 'Decor', 'Props', 'Above'];

const FURNITURE = {
  P: 'pillar',
  A: 'statue',
  T: 'tomb',
  L: 'altar',
  G: 'grave',
  B: 'barrel',
  C: 'crate',
  U: 'urn',
  D: 'table',
  H: 'shelf',
};
const LITTER = {
  x: 'bones',
  s: 'skull',
  ':': 'rubble',
  i: 'candles',
  $: 'coins',
  '%': 'blood',
  '"': 'moss',
  o: 'drain',
};
const HANGINGS = { b: 'banner', n: 'niche', c: 'chains' };
const SOCKETS = { '@': 'start', '>': 'goal', '*': 'treasure', '!': 'boss', '?': 'trader' };
const [TORCH, BRAZIER, RUG, WATER] = 'tF=~';

export const isWall = (glyph) => glyph === '#' || glyph === TORCH || glyph in HANGINGS;

/** Puts walls around the floor of a plan, `north` cells thick on that side. */
export function walled(text, north) {
  const rows = text.replace(/^\n|\n *$/g, '').split('\n');
  const given = (x, y) => rows[y]?.[x] ?? ' ';
  const isFloor = (x, y) => !' +'.includes(given(x, y)) && !isWall(given(x, y));
  const reach = [...AROUND, ...(north > 1 ? [[-1, 2], [0, 2], [1, 2]] : [])]; // prettier-ignore
  const at = (x, y) => (given(x, y) === ' ' && reach.some(([dx, dy]) => isFloor(x + dx, y + dy)) ? '#' : given(x, y));
  const cells = [];
  for (let y = 0; y <= rows.length; y++)
    for (let x = 0; x < 64; x++) if (at(x, y) !== ' ') cells.push([x, y, at(x, y)]);
  const [width, height] = [0, 1].map((axis) => Math.max(...cells.map((cell) => cell[axis])) + 1);
  return { at, cells, width, height };
}

export function addFigures(tiles, names, stone) {
  for (const name of names) tiles.gid(name, () => figure(name), { type: name, upright: true });
  tiles.gid('goal', () => props.stairs(stone), { type: 'goal', upright: true });
  tiles.gid('lock', props.gate, { type: 'lock' });
}

function addFurniture(room, x, y, name, { tiles, stone }) {
  const picture = props.FURNITURE[name](stone);
  for (let row = 0; row < picture.height / 16; row++) {
    for (let column = 0; column < picture.width / 16; column++) {
      const rise = picture.height / 16 - 1 - row;
      const solid = !rise || name === 'tomb';
      const gid = tiles.gid(`${name} ${column} ${row}`, () => picture.cell(column, row), {
        ...(solid && { solid }),
        ...(picture.width === picture.height && { upright: true }),
      });
      room.set(solid ? 'Props' : 'Above', x + column, y - rise, gid);
    }
  }
}

/** Everything but the floor, the walls and their shadows. */
export function furnish(room, { at, cells }, look) {
  const { tiles, lights, stone, rugColor, bank, litter, name, hasFaces } = look;
  const upright = { upright: true };
  const light = (x, y, half) =>
    room.set(
      'Light',
      x,
      y,
      lights.gid(`glow ${half}`, () => props.glow('#ffa640', half), upright),
    );
  // What stands between two parts of a rug stands on it.
  const isRug = (x, y) =>
    at(x, y) === RUG || (at(x, y) in SOCKETS && AROUND.filter(([dx, dy]) => at(x + dx, y + dy) === RUG).length > 3);

  for (const [x, y, glyph] of cells) {
    const chance = noise(name, x, y, 'litter');
    const dropped =
      LITTER[glyph] ??
      (glyph === '.' && chance < 0.045 ? litter[Math.floor(chance * 1000) % litter.length] : undefined);
    if (dropped)
      room.set(
        'Decor',
        x,
        y,
        tiles.gid(dropped, () => props.LITTER[dropped](stone), upright),
      );
    if (glyph in HANGINGS)
      room.set(
        'Decor',
        x,
        y,
        tiles.gid(HANGINGS[glyph], () => props.HANGINGS[HANGINGS[glyph]](stone), upright),
      );
    if (glyph in FURNITURE) addFurniture(room, x, y, FURNITURE[glyph], look);
    if (glyph in SOCKETS) room.mark({ type: 'socket', name: SOCKETS[glyph], at: [x + 0.5, y + 0.5] });
    if (glyph === TORCH)
      room.set(
        'Decor',
        x,
        y,
        tiles.animated('torch', props.FLAME_FRAMES, (frame) => props.torch(stone, frame), upright),
      );
    if (glyph === BRAZIER) {
      room.set(
        'Props',
        x,
        y,
        tiles.animated('brazier', props.FLAME_FRAMES, (frame) => props.brazier(stone, frame), {
          solid: true,
          ...upright,
        }),
      );
    }
    if (glyph === TORCH || glyph === BRAZIER) light(x, y, glyph === TORCH && hasFaces);
    if (isRug(x, y)) {
      const edges = edgesOf((dx, dy) => !isRug(x + dx, y + dy));
      room.set(
        'Ground',
        x,
        y,
        tiles.gid(`rug ${rugColor} ${edges}`, () => rug(rugColor, edges)),
      );
    }
    if (glyph === WATER) {
      const [edges, variant] = [edgesOf((dx, dy) => at(x + dx, y + dy) !== WATER), Math.floor(2 * noise(x, y))];
      room.set(
        'Ground',
        x,
        y,
        tiles.gid(`water ${edges} ${variant}`, () => water(stone, edges, variant, bank), { type: 'water' }),
      );
    }
  }
}
