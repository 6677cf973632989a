import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { memoryFiles } from '../../src/bake/index.ts';
import { composeTiles } from '../../src/compose/tiles/index.ts';
import { placePoint } from '../../src/core/geometry.ts';
import { composeCollision, generate } from '../../src/index.ts';
import { bakeRecipe, refusalOf, seeds } from '../helpers.js';
import {
  bakeLdtk,
  bakeRoom,
  BUSY_ROOM,
  CELL,
  difference,
  IMAGES,
  layer,
  objects,
  ONE_ROOM,
  pictureOf,
  posed,
  POSES,
  property,
  sheet,
  tmj,
} from './drawings.js';

function turnedPicture({ width, height, data }, { turn, mirror, at }) {
  const turned = {
    ...(turn % 180 ? { width: height, height: width } : { width, height }),
    data: new Uint8Array(data.length),
  };
  const pose = { turn, mirror, at: at.map((value) => value * CELL) };
  for (let pixel = 0; pixel < width * height; pixel++) {
    const [x, y] = placePoint(pose, [(pixel % width) + 0.5, Math.floor(pixel / width) + 0.5]).map(Math.floor);
    turned.data.set(data.subarray(4 * pixel, 4 * pixel + 4), 4 * (y * turned.width + x));
  }
  return turned;
}

async function expectToTurnWhole(bundle) {
  const drawn = await pictureOf(bundle, posed(bundle, POSES[0]));
  expect(drawn.data.some(Boolean)).toBe(true);
  for (const pose of POSES) {
    const level = posed(bundle, pose);
    expect(
      difference(await pictureOf(bundle, level), turnedPicture(drawn, level.pieces[0])),
      JSON.stringify(pose),
    ).toBe(0);
  }
}

const layerOf = (map, name) => map.layers.find((each) => each.name === name);
function rowsOf(map, name) {
  const text = [...layerOf(map, name).gids].map((gid) => (gid & 0xff ? (gid & 0xff).toString(36) : '.')).join('');
  return text.match(new RegExp(`.{${map.width}}`, 'g'));
}

describe('a turned or mirrored piece', () => {
  test('looks like its picture, turned: with flipped, tall and offset tiles, and tile objects', async () => {
    const map = JSON.parse(BUSY_ROOM);
    map.layers.push(layer('Shifted', ['.....', '.4...', '.....', '....5'], { offsetx: -1, offsety: -3 }));
    await expectToTurnWhole(await bakeRoom(JSON.stringify(map)));
  });

  test('keeps the order of tiles that are stacked, scattered or faint', async () => {
    const shift = fc.oneof(fc.constant(0), fc.integer({ min: -3, max: 3 }));
    const tile = fc.tuple(fc.nat(2), fc.nat(1), shift, shift, fc.nat(15), fc.nat(3), fc.constantFrom(1, 1, 0.5));
    const check = fc.asyncProperty(fc.array(tile, { minLength: 1, maxLength: 30, size: 'max' }), async (list) => {
      const tiles = list.map(([x, y, dx, dy, id, f, a]) => ({
        px: [4 + 4 * x + dx, 4 + 4 * y + dy],
        src: [4 * (id % 4), 4 * (id >> 2)],
        f,
        a,
      }));
      const grid = ['00000', '00000', '00000', '00000'];
      const bundle = await bakeLdtk([{ grid, tiles }]);
      await expectToTurnWhole(bundle);
      // With a layer for each tile, there is no order to lose.
      const layers = tiles.map(({ px, src, f, a }) =>
        layer('one', [[1 + src[0] / 4 + src[1] + (f & 1) * 2 ** 31 + (f >> 1) * 2 ** 30]], {
          offsetx: px[0],
          offsety: px[1],
          opacity: a,
        }),
      );
      const apart = await bakeRoom(tmj(layers, { width: 5, height: 4 }));
      expect(
        difference(await pictureOf(bundle, posed(bundle, POSES[0])), await pictureOf(apart, posed(apart, POSES[0]))),
      ).toBe(0);
    });
    await fc.assert(check, { seed: 7, numRuns: 15 });
  });

  test('carries shapes, text and references', async () => {
    const things = objects('Things', [
      { at: [1, 0], size: [2, 1], name: 'box', properties: [property('to', 2, 'object')] },
      { at: [1, 1], polygon: [[0, 0], [2, 0], [0, 1]], name: 'wedge' },
      { at: [0, 1], size: [3, 1], text: { text: 'Hello' } },
    ]); // prettier-ignore
    const bundle = await bakeRoom(tmj([layer('Floor', ['1111', '1111']), things]));
    const [box, wedge, text] = layerOf(
      composeTiles(bundle, posed(bundle, { turn: 90, mirror: true })),
      'Things',
    ).objects;
    expect(box).toMatchObject({ at: [4, 4], size: [4, 8], rotation: 0, properties: [{ value: wedge.id }] });
    expect(wedge).toMatchObject({ at: [4, 12], points: [[0, 0], [0, -8], [-4, 0]] }); // prettier-ignore
    expect(text).toMatchObject({
      at: [4, 4],
      size: [12, 4],
      rotation: 90,
      text: { text: 'Hello', style: { halign: 'right' } },
    });
  });

  test('moves an `upright` tile and does not turn it', async () => {
    const tilesets = [sheet('tiles', 1, [4, 4], { tiles: [{ id: 1, properties: [property('upright', true)] }] })];
    const bundle = await bakeRoom(tmj([layer('a', ['23'])], { tilesets }));
    expect([...composeTiles(bundle, posed(bundle, { turn: 90, mirror: false })).layers[0].gids]).toEqual([
      2,
      3 + 0xa0000000,
    ]);
  });

  test('is refused if its cells are not square', async () => {
    const bundle = await bakeRoom(tmj([layer('a', ['23'])], { tileheight: 8 }));
    expect(await refusalOf(() => composeTiles(bundle, posed(bundle, POSES[1])))).toMatchObject([{ code: 'mixed-art' }]);
  });
});

// Walls: 1 is a corner, 2 runs across, 3 runs down, 4 ends at a gap. 5 is floor, 6 a shadow and 7 a torch.
const GATED = tmj([
  layer('Floor', ['...5.......', '.555555555.', '.555555555.', '.555555555.', '...........']),
  layer('Shadows', ['...........', '.66.666666.', '...........', '...........', '...........']),
  layer('Walls', ['124.4222221', '3.........3', '3.........3', '3.........3', '12222222221']),
  layer('Decor', ['.7.........', '...8.......', '......8....', '...........', '...........']),
  objects('Marks', [{ at: [3, 0], size: [1, 1], type: 'door' }]),
]);
const PLAIN = tmj([
  layer('Floor', ['.....', '.555.', '.555.', '.555.', '.....']),
  layer('Walls', ['11111', '1...1', '1...1', '1...1', '11111']),
]);
const chainOf = (pieces, more) => ({
  layout: { kind: 'route', sections: [{ id: 'all', use: 'room', pieces }], ...more },
});

describe('doors', () => {
  test('that are walled look like the wall beside them, with its shadow and without its decor', async () => {
    const bundle = await bakeRoom(GATED);
    const map = composeTiles(bundle, generate(bundle, { seed: 1 }));
    expect(['Floor', 'Walls', 'Decor'].map((name) => rowsOf(map, name)[0])).toEqual([
      '...........',
      '12222222221',
      '.7.........',
    ]);
    expect([rowsOf(map, 'Shadows')[1], rowsOf(map, 'Decor')[1]]).toEqual(['.666666666.', '...8.......']);
  });

  test.each([0, 1])('that are cut look open, and walls are drawn once, with an overlap of %i', async (overlap) => {
    const bundle = await bakeRoom(PLAIN, { doors: { anywhere: { margin: 1 } }, turn: true }, chainOf(6, { overlap }));
    for (const seed of seeds(20)) {
      const level = generate(bundle, { seed });
      const [map, glyphs] = [
        composeTiles(bundle, level),
        String.fromCharCode(...composeCollision(bundle, level).cells),
      ];
      expect(map.layers.map(({ name }) => name)).toEqual(['Floor', 'Walls']);
      expect(rowsOf(map, 'Walls').join('')).toBe(glyphs.replace(/[^#]/g, '.').replaceAll('#', '1'));
      expect(rowsOf(map, 'Floor').join('')).toBe(glyphs.replace(/[.+]/g, '5').replace(/[^5]/g, '.'));
    }
  });

  test("take their type's art, turned to face as they do", async () => {
    const files = { 'open.tmj': tmj([layer('Gate', ['8', '2'])]), 'shut.tmj': tmj([layer('Walls', ['9'])]) };
    const pieces = [
      { from: 'room.tmj', turn: true, doors: [{ class: 'door' }, { at: [11, 2.5] }] },
      { from: ['open.tmj', 'shut.tmj'] },
    ];
    const bundle = await bakeRoom(
      GATED,
      {},
      { pieces, doors: { default: { open: 'open', shut: 'shut' } }, ...chainOf(2) },
      files,
    );
    for (const seed of seeds(10)) {
      const level = generate(bundle, { seed });
      const map = composeTiles(bundle, level);
      expect(level.doors).toHaveLength(4);
      for (const { at, facing, link } of level.doors) {
        const tileAt = (name, inward) =>
          rowsOf(map, name)[Math.floor(at[1] - facing[1] * inward)][Math.floor(at[0] - facing[0] * inward)];
        expect([tileAt('Walls', 0.5), tileAt('Gate', 0.5), tileAt('Gate', 1.5)].join('')).toBe(
          link === undefined ? '9..' : '.82',
        );
      }
    }
  });
});

test('parts take the place of tiles in their own layers, and one with no art gets walls from its holder', async () => {
  const parts = [
    { use: 'rug', at: [1, 1] },
    { use: 'block', at: [3, 3] },
  ];
  const pieces = [{ from: 'room.tmj', parts }, { from: 'rug.tmj' }, { id: 'block', map: ['#'] }];
  const bundle = await bakeRoom(PLAIN, {}, { pieces }, { 'rug.tmj': tmj([layer('Floor', ['9.'])]) });
  const map = composeTiles(bundle, generate(bundle, { seed: 1 }));
  expect(rowsOf(map, 'Floor')).toEqual(['.....', '.955.', '.555.', '.55..', '.....']);
  expect(rowsOf(map, 'Walls')[3]).toBe('1..11');
});

test('rooms with tilesets and layers of their own share one map', async () => {
  const other = JSON.parse(PLAIN);
  other.tilesets = [sheet('tall', 1, [4, 4]), sheet('tiles', 17, [4, 4])];
  other.layers.splice(1, 0, layer('Moss', ['.....', [0, 18, 2, 0, 0], '.....', '.....', '.....']));
  const pieces = [{ from: '*.tmj', doors: { anywhere: { margin: 1 } } }];
  const layout = { kind: 'route', sections: ['a', 'b'].map((use) => ({ id: `in${use}`, use, pieces: 1 })) };
  const bundle = await bakeRecipe({ pieces, layout }, { ...IMAGES, 'a.tmj': PLAIN, 'b.tmj': JSON.stringify(other) });
  const map = composeTiles(bundle, generate(bundle, { seed: 1 }));
  expect(map.tilesets.map(({ firstGid, tileset }) => [firstGid, tileset.name])).toEqual([[1, 'tall'], [17, 'tiles']]); // prettier-ignore
  expect(map.layers.map(({ name }) => name)).toEqual(['Floor', 'Moss', 'Walls']);
  expect([...new Set(layerOf(map, 'Walls').gids)].sort()).toEqual([0, 1, 17]);
});

test('a missing image stops only the picture', async () => {
  const bundle = await bakeRecipe({ pieces: [{ from: 'room.tmj' }], layout: ONE_ROOM }, { 'room.tmj': PLAIN });
  const level = generate(bundle, { seed: 1 });
  expect(await refusalOf(() => pictureOf(bundle, level, memoryFiles({})))).toMatchObject([
    { code: 'missing-art', file: 'tiles.png' },
  ]);
});
