// Other people's rooms, with the plain recipe that their owner would write, judged by the flood fill.
import { writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { generate, verify } from '../../src/index.ts';
import { loadRecipe } from '../../src/node/index.ts';
import { describeData, refusalOf, scratch, seeds } from '../helpers.js';
import { faultsIn } from './flood.js';
import { written } from './written.js';

const route = (pieces) => ({ kind: 'route', sections: [{ id: 'all', pieces }] });
const LOCKED = {
  kind: 'graph',
  rooms: { a: {}, b: {}, c: {} },
  links: [['a', 'b'], { from: 'b', to: 'c', lock: 'iron' }],
  locks: { iron: { key: { in: 'a' } } },
};
const ANYWHERE = { doors: { anywhere: { width: 2 } } };
const OPENINGS = { doors: 'openings', mirror: true };
/** Their owners drew these on or across walls. */
const DRAWN_ON_WALLS = /^drawn-in-wall: (Button|SecretArea|MessagePopUp|bounds):/;
const SIDE = { view: 'side' };

function load(folder, from, keys, rest) {
  const project = scratch();
  const pieces = [{ from: relative(project, join(folder, from)), ...keys }];
  writeFileSync(join(project, 'level.json'), JSON.stringify({ format: 1, pieces, layout: LOCKED, ...rest }));
  return loadRecipe(join(project, 'level.json'));
}

/** Each row is the files, the keys beside `from` and the rest of the recipe. A refusal's row starts with its code. */
function tryRooms(set, sound, refused = []) {
  describeData(set, `the rooms of ${set}`, (folder) => {
    test.for(sound)('%s with %j give sound levels', async ([from, keys, rest]) => {
      const bundle = await load(folder, from, keys, rest);
      for (const seed of seeds(2)) {
        const files = await written(bundle, generate(bundle, { seed }), {
          formats: ['txt', 'collision', 'nav', ...(from.includes('isometric') ? ['tmx'] : [])],
        });
        expect(faultsIn(files).filter((fault) => !DRAWN_ON_WALLS.test(fault))).toEqual([]);
      }
    });
    test.for(refused)('%s refuses %s, with a cure', async ([code, ...recipe]) => {
      const [refusal] = await refusalOf(async () => generate(await load(folder, ...recipe), { seed: 1 }));
      expect(refusal).toMatchObject({ code, help: expect.any(String) });
    });
  });
}

tryRooms('tiled-rooms-edgar-godot', [
  ['*.tmj', { mirror: true }],
  ['earlier/*.tmj', { turn: true }],
]);

tryRooms('ldtk-samples', [
  ['samples/Typical_TopDown_example.ldtk', OPENINGS],
  ['samples/Typical_2D_platformer_example.ldtk', OPENINGS, SIDE],
  ['samples/WorldMap_Free_layout.ldtk', OPENINGS, SIDE],
  ['samples/WorldMap_GridVania_layout.ldtk', { ...OPENINGS, ladder: { class: 'Ladder' } }, SIDE],
  ...['1_basic', '2_stamps', '3_Mosaic', '4_Assistant', '5_Advanced', '6_OptionalRules', '7_Biomes'].map((name) => [
    `samples/AutoLayers_${name}.ldtk`,
    ANYWHERE,
  ]),
  ['samples/Entities.ldtk', ANYWHERE, SIDE],
  ['samples/SeparateLevelFiles.ldtk', ANYWHERE],
  ['samples/Test_file_for_API_showing_all_features.ldtk', ANYWHERE],
]);

tryRooms('tiled-sticker-knight', [['map/*.tmx', OPENINGS, SIDE]]);

tryRooms(
  'copyleft-tiled-examples',
  [
    ['desert.tmx', ANYWHERE],
    ['sewers.tmx', ANYWHERE],
    ['orthogonal-outside.tmx', { ...ANYWHERE, solid: [] }],
    ['isometric_grass_and_water.tmx', ANYWHERE],
    ['forest/forest.tmx', OPENINGS, { ...SIDE, layout: route(2) }],
  ],
  [
    ['bad-door', 'perspective_walls.tmx', ANYWHERE],
    ['no-match', 'sewers.tmx', OPENINGS],
    ['no-match', 'orthogonal-outside.tmx', ANYWHERE],
    ['unsupported-orientation', 'hexagonal-mini.tmx', OPENINGS],
  ],
);

describeData('ldtk-samples', 'GridVania', (folder) => {
  test('gives a level with a loop and a gate', async () => {
    const keys = { ...OPENINGS, solid: { layer: 'Collisions', values: [1] }, ladder: { class: 'Ladder' } };
    const sections = [
      { id: 'entry', use: 'Entrance', pieces: 1 },
      { id: 'halls', except: 'Entrance', pieces: 6, gives: 'boots', loops: { pieces: '1..5', except: 'Entrance' } },
      { id: 'heights', except: 'Entrance', pieces: 3, needs: 'boots' },
    ];
    const bundle = await load(folder, 'samples/WorldMap_GridVania_layout.ldtk', keys, {
      ...SIDE,
      player: { height: 1.5, jump: { up: 3, across: 4 } },
      abilities: { boots: { jump: { up: 9, across: 10 } } },
      layout: { kind: 'route', sections },
    });
    const level = generate(bundle, { seed: 3 });
    expect(level.links).toHaveLength(level.pieces.length);
    expect(level.gated.boots).toEqual(level.path.slice(-2));
    expect(verify(bundle, level)).toEqual([]);
  });

  test('has all 26 of its ladders whole', async () => {
    const keys = { solid: { layer: 'Collisions', values: [1] }, ladder: { class: 'Ladder' } };
    const { recipe } = await load(folder, 'samples/WorldMap_GridVania_layout.ldtk', keys, {
      ...SIDE,
      layout: route(1),
    });
    const ladders = recipe.pieces.flatMap(({ shape: { art, cells } }) =>
      art.layers
        .flatMap(({ objects = [] }) => objects.filter((object) => object.class === 'Ladder'))
        .map(({ at: [x, y], size: [, height] }) =>
          cells
            .slice(y / 16, (y + height) / 16)
            .map((row) => row[x / 16])
            .join(''),
        ),
    );
    expect(ladders).toHaveLength(26);
    for (const ladder of ladders) expect(ladder).toMatch(/^H+$/);
  });
});
