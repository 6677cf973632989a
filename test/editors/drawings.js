// Small Tiled and LDtk files, and levels made of them.
import { decode, encode } from 'fast-png';
import { memoryFiles } from '../../src/bake/index.ts';
import { Hasher } from '../../src/core/hash.ts';
import { writeLevel } from '../../src/formats/index.ts';
import { generate } from '../../src/index.ts';
import { variantOf } from '../../src/space/variants.ts';
import { bakeRecipe } from '../helpers.js';

export const CELL = 4;
export const [FLIP_X, FLIP_Y, FLIP_DIAGONAL] = [0x80000000, 0x40000000, 0x20000000];
export const POSES = [false, true].flatMap((mirror) => [0, 90, 180, 270].map((turn) => ({ turn, mirror })));

/** Every pixel differs, so any wrong tile or flip shows. With `holes`, some are clear. */
function speckled(width, height, holes = false) {
  const data = new Uint8Array(4 * width * height);
  for (let pixel = 0; pixel < width * height; pixel++) {
    const hasher = new Hasher();
    hasher.word(pixel + 1000 * width);
    const [bits] = hasher.state();
    data.set([bits, bits >> 8, bits >> 16, holes && bits >>> 30 === 0 ? 0 : 255], 4 * pixel);
  }
  return encode({ width, height, data });
}

export const sheet = (name, firstgid, [tilewidth, tileheight], more = {}) => ({
  ...{
    firstgid,
    name,
    tilewidth,
    tileheight,
    image: `${name}.png`,
    imagewidth: 4 * tilewidth,
    imageheight: 4 * tileheight,
  },
  ...more,
});

export const IMAGES = {
  'tiles.png': speckled(16, 16, true),
  'tall.png': speckled(16, 32, true),
  'iso.png': speckled(32, 16, true),
};

export const property = (name, value, type = { boolean: 'bool', number: 'int' }[typeof value] ?? 'string') => ({
  name,
  type,
  value,
});

/** Each character is a gid: a digit, `#` for 1, or anything else for none. Rows may be lists of gids. */
export function layer(name, rows, more = {}) {
  const data = rows.flatMap((row) =>
    Array.isArray(row) ? row : [...row].map((glyph) => (glyph === '#' ? 1 : Number(glyph) || 0)),
  );
  return { type: 'tilelayer', name, width: rows[0].length, height: rows.length, data, ...more };
}

/** Places and sizes are in cells. */
export function objects(name, list, more = {}) {
  const points = (all) => all?.map(([x, y]) => ({ x: x * CELL, y: y * CELL }));
  const all = list.map(({ at: [x, y], size: [width, height] = [0, 0], polygon, polyline, ...rest }, index) => ({
    ...{ id: index + 1, x: x * CELL, y: y * CELL, width: width * CELL, height: height * CELL },
    ...{ polygon: points(polygon), polyline: points(polyline), ...rest },
  }));
  return { type: 'objectgroup', name, objects: all, ...more };
}

export function tmj(layers, more = {}) {
  const { width = 8, height = 8 } = layers.find((each) => each.data) ?? {};
  const tilesets = [sheet('tiles', 1, [CELL, CELL])];
  return JSON.stringify({ type: 'map', width, height, tilewidth: CELL, tileheight: CELL, tilesets, layers, ...more });
}

export const ONE_ROOM = { kind: 'route', sections: [{ id: 'only', use: 'room', pieces: 1 }] };

export const bakeRoom = (map, keys = {}, recipe = {}, files = {}) =>
  bakeRecipe(
    { pieces: [{ from: 'room.tmj', ...keys }], layout: ONE_ROOM, ...recipe },
    { ...IMAGES, 'room.tmj': map, ...files },
  );

export const pieceOf = async (...given) => (await bakeRoom(...given)).recipe.pieces[0];

/** A level that is just the bundle's piece `room`, in one pose. */
export function posed(bundle, { turn, mirror }) {
  const { shape } = bundle.recipe.pieces.find(({ id }) => id === 'room');
  const { pose, size } = variantOf(shape, turn, mirror);
  const level = generate(bundle, { seed: 1 });
  return {
    ...level,
    size,
    pieces: [{ ...level.pieces[0], ...pose }],
    doors: [],
    // Only their ids count: what was drawn is written from the piece's art, unless the level has left it out.
    actors: shape.objects.map(({ actor }, n) => ({ id: `${actor}:0:${n}`, actor, in: 0, source: 'drawn' })),
    start: undefined,
    goal: undefined,
  };
}

export const write = (format, bundle, level, files = memoryFiles(IMAGES)) =>
  writeLevel(format, bundle, level, { files, name: 'room' });
export const pictureOf = async (...given) => decode((await write('png', ...given))[0].content);
export const filesOf = (written) => Object.fromEntries(written.map(({ path, content }) => [path, content]));

/** The largest difference in any channel, with colours weighed by their alpha. */
export function difference(a, b) {
  if (a.width !== b.width || a.height !== b.height) return Infinity;
  let worst = 0;
  for (let at = 0; at < a.data.length; at += 4) {
    const [alphaA, alphaB] = [a.data[at + 3], b.data[at + 3]];
    worst = Math.max(worst, Math.abs(alphaA - alphaB));
    for (let i = at; i < at + 3; i++) worst = Math.max(worst, Math.abs(a.data[i] * alphaA - b.data[i] * alphaB) / 255);
  }
  return worst;
}

/** A room with one of everything that a turn has to carry. */
export const BUSY_ROOM = tmj(
  [
    layer('Floor', [
      [1, 2, 3, 4, 5],
      [6 + FLIP_X, 7 + FLIP_Y, 8 + FLIP_DIAGONAL, 9 + FLIP_X + FLIP_DIAGONAL, 10],
      [11, 12, 13, 14 + FLIP_Y + FLIP_DIAGONAL, 15 + FLIP_X + FLIP_Y + FLIP_DIAGONAL],
      [1, 1, 1, 1, 16],
    ]),
    { type: 'group', name: 'Upper', opacity: 0.5, layers: [layer('Haze', ['.....', '.2...', '...3.', '.....'])] },
    layer('Tall', [
      [0, 0, 0, 0, 0],
      [0, 0, 0, 0, 0],
      [0, 18, 0, 0, 0],
      [0, 0, 19 + FLIP_DIAGONAL, 0, 0],
    ]),
    objects('Things', [
      { at: [0.25, 1.5], size: [1, 1], gid: 5 + FLIP_X },
      { at: [3, 0.25], size: [1, 2], gid: 20, rotation: 90 },
    ]),
  ],
  { tilesets: [sheet('tiles', 1, [CELL, CELL]), sheet('tall', 17, [CELL, 2 * CELL], { tileoffset: { x: 1, y: 0 } })] },
);

/** `levels` are `{ name, grid, entities, tiles, fields }`; `grid` is rows of IntGrid values. */
function ldtk(levels, names = ['walls', 'water', 'ladder']) {
  const instance = (__identifier, __type, layerDefUid, rows, more) => ({
    ...{ __identifier, __type, layerDefUid, __cWid: rows[0].length, __cHei: rows.length, __gridSize: CELL },
    ...more,
  });
  return JSON.stringify({
    defs: {
      layers: [
        { uid: 1, intGridValues: names.map((identifier, i) => ({ value: i + 1, identifier, color: '#336699' })) },
      ],
      tilesets: [{ uid: 9, identifier: 'tiles', relPath: 'tiles.png', pxWid: 16, pxHei: 16, tileGridSize: CELL }],
    },
    levels: levels.map(({ name = 'room', grid, entities = [], tiles = [], fields = [] }) => ({
      ...{ identifier: name, pxWid: grid[0].length * CELL, pxHei: grid.length * CELL, fieldInstances: fields },
      layerInstances: [
        instance('Entities', 'Entities', 2, grid, {
          entityInstances: entities.map((each) => ({ defUid: 3, width: CELL, height: CELL, ...each })),
        }),
        instance('Collisions', 'IntGrid', 1, grid, {
          __tilesetDefUid: 9,
          autoLayerTiles: tiles,
          intGridCsv: layer('', grid).data,
        }),
      ],
    })),
  });
}

export const bakeLdtk = (levels, keys = {}, recipe = {}) =>
  bakeRecipe(
    { pieces: [{ from: 'world.ldtk', ...keys }], layout: ONE_ROOM, ...recipe },
    { ...IMAGES, 'world.ldtk': ldtk(levels) },
  );
