import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Ajv from 'ajv';
import { describe, expect, test } from 'vitest';
import { memoryFiles } from '../../src/bake/index.ts';
import { writeLevel } from '../../src/formats/index.ts';
import { readTiled } from '../../src/formats/tiled/read.ts';
import { composeCollision, generate } from '../../src/index.ts';
import { plainProperties } from '../../src/model/tilesets.ts';
import { bakeRecipe, describeData, refusalOf } from '../helpers.js';
import {
  bakeRoom,
  BUSY_ROOM,
  difference,
  filesOf,
  FLIP_X,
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
  write,
} from './drawings.js';
import { exampleOf, gridVania } from './projects.js';

async function reread(format, bundle, level, files, keys = {}) {
  const written = filesOf(await write(format, bundle, level, files));
  const again = await bakeRecipe(
    { view: level.view, pieces: [{ from: `room.${format}`, ...keys }], layout: ONE_ROOM },
    written,
  );
  const picture = () => pictureOf(again, posed(again, POSES[0]), memoryFiles(written));
  return { written, shape: again.recipe.pieces[0].shape, picture };
}

const AWKWARD = 'a <b> & "c"\n\tdé';
const TILES = [
  {
    id: 1,
    type: 'lava',
    probability: 0.5,
    properties: [property('hot', true)],
    animation: [{ tileid: 2, duration: 90 }],
    objectgroup: { objects: [{ id: 1, x: 1, y: 1, width: 2, height: 2, ellipse: true }] },
  },
];
const WANG = [
  {
    name: 'w',
    type: 'edge',
    colors: [{ name: 'road', color: '#ff0000' }],
    wangtiles: [{ tileid: 3, wangid: [1, 0, 0, 0, 1, 0, 0, 0] }],
  },
];
const PROPERTIES = [
  property(AWKWARD, AWKWARD),
  property('f', 0.5, 'float'),
  property('c', '#ff102030', 'color'),
  { name: 'k', type: 'class', propertytype: 'Stats', value: { hp: 3, boss: false } },
];
const DESCRIBED = tmj(
  [
    { type: 'group', name: 'G', properties: [property('g', 1)], layers: [layer(AWKWARD, ['12', '34'], { class: 'L', parallaxx: 0.5, tintcolor: '#ff8080', properties: PROPERTIES })] },
    objects('O', [
      { at: [0, 0], size: [1, 2], type: 'Sign', name: AWKWARD, rotation: 30, text: { text: AWKWARD, wrap: true, pixelsize: 9 }, properties: PROPERTIES },
      { at: [1, 1], polyline: [[0, 0], [1, 0.5]], visible: false, properties: [property('to', 1, 'object')] },
    ]),
  ],
  { width: 2, height: 2, properties: [property('music', 'drums')], tilesets: [sheet('tiles', 1, [4, 4], { tiles: TILES, wangsets: WANG, properties: PROPERTIES, transformations: { hflip: true } })] },
); // prettier-ignore

describe.each(['tmx', 'tmj'])('%s', (format) => {
  test('loses nothing of tilesets, layers, objects and properties', async () => {
    const bundle = await bakeRoom(DESCRIBED);
    const files = memoryFiles(filesOf(await write(format, bundle, generate(bundle, { seed: AWKWARD }))));
    const map = await readTiled(`room.${format}`, await files.read(`room.${format}`), { read: files.read, files });
    const isOwn = ({ name }) => name !== 'godot_node_type' && name !== 'unity:IsTrigger';
    const kept = (key, each) => (key === 'line' ? undefined : key === 'properties' ? each?.filter(isOwn) : each);
    const bare = (value) => JSON.parse(JSON.stringify(value, kept));
    const { id, image, ...tileset } = bundle.tilesets[0];
    expect(map.tilesets[0].tileset).toMatchObject(tileset);
    expect(await files.read(map.tilesets[0].tileset.image.path)).toEqual(IMAGES['tiles.png']);
    expect(bare(map.layers.slice(0, 3))).toEqual(bundle.recipe.pieces[0].shape.art.layers);
    expect(plainProperties(map.properties).seed).toBe(AWKWARD);
    const [piece] = map.layers.find(({ path }) => path[0] === 'Pieces').objects;
    expect(plainProperties(piece.properties)).toMatchObject({ role: 'path', music: 'drums' });
  });

  test('of pieces with no art holds their collision, doors and actors', async () => {
    const pieces = [{ id: 'room', map: ['#####', '+...+', '#=H^#', '####_'] }];
    const layout = { kind: 'route', sections: [{ id: 'all', pieces: 2, spawn: { rat: 3 } }] };
    const bundle = await bakeRecipe({ pieces, actors: { rat: {} }, layout });
    const { shape } = await reread(format, bundle, generate(bundle, { seed: 1 }), undefined, { boundary: 'map' });
    expect(shape.cells).toEqual(['##########', '#........#', '#=H^##=H^#', '##########']);
    const count = (name) => shape.objects.filter(({ actor }) => actor === name).length;
    expect(['piece', 'doorway', 'walled', 'rat', 'start'].map(count)).toEqual([2, 2, 2, 3, 1]);
  });
});

test.each(['tmx', 'tmj', 'ldtk'])('%s reads back as the same picture, in every pose', async (format) => {
  const bundle = await bakeRoom(BUSY_ROOM);
  for (const pose of POSES) {
    const level = posed(bundle, pose);
    const { picture } = await reread(format, bundle, level);
    expect(difference(await picture(), await pictureOf(bundle, level))).toBe(0);
  }
});

test('an image layer comes along, turned', async () => {
  const bundle = await bakeRoom(tmj([{ type: 'imagelayer', name: 'Sky', image: 'tall.png' }], { width: 4, height: 8 }));
  const picture = await pictureOf(bundle, posed(bundle, { turn: 90, mirror: false }));
  const drawn = await pictureOf(bundle, posed(bundle, POSES[0]));
  expect(drawn.data.filter(Boolean).length).toBeGreaterThan(1000);
  expect([...picture.data].sort()).toEqual([...drawn.data].sort());
});

test.each([
  ['is missing', {}],
  ['is neither PNG nor JPEG', { 'tiles.png': 'GIF89a' }],
])('LDtk shows a mirrored entity upright if its image %s', async (_, images) => {
  const bundle = await bakeRoom(
    tmj([layer('a', ['22', '22']), objects('things', [{ at: [0, 1], size: [1, 1], gid: FLIP_X + 2, type: 'lamp' }])]),
  );
  const level = posed(bundle, POSES[0]);
  const entityFrom = async (files) => {
    const { levels, defs } = JSON.parse(filesOf(await write('ldtk', bundle, level, memoryFiles(files)))['room.ldtk']);
    const entities = levels[0].layerInstances.flatMap(({ entityInstances }) => entityInstances);
    const { tilesetUid, x } = entities.find(({ __identifier }) => /lamp/i.test(__identifier)).__tile;
    return { x, isAtlas: /atlas/.test(defs.tilesets.find(({ uid }) => uid === tilesetUid).identifier) };
  };
  expect(await entityFrom(IMAGES)).toMatchObject({ isAtlas: true });
  expect(await entityFrom(images)).toEqual({ x: 4, isAtlas: false });
});

test('LDtk refuses an isometric level by name', async () => {
  const bundle = await bakeRoom(tmj([layer('a', ['1'])], { orientation: 'isometric' }));
  expect(await refusalOf(() => write('ldtk', bundle, generate(bundle, { seed: 1 })))).toMatchObject([
    { code: 'unsupported-orientation' },
  ]);
});

describeData('ldtk-samples', 'an LDtk project', (folder) => {
  const { $schema, ...schema } = JSON.parse(readFileSync(join(folder, 'schema/JSON_SCHEMA.json'), 'utf8'));
  const validate = new Ajv({ strict: false }).compile(schema);
  const described = async () => ({ bundle: await bakeRoom(DESCRIBED), files: memoryFiles(IMAGES) });

  test.each([
    ['GridVania', () => gridVania(folder, 2)],
    ['the keep', () => exampleOf('keep')],
    ['a room with properties of every kind', described],
  ])('of %s is valid, and reads back as the level', async (_, open) => {
    const { bundle, files } = await open();
    const level = generate(bundle, { seed: 2 });
    const { written, shape, picture } = await reread('ldtk', bundle, level, files, { solid: 'Collision' });
    validate(JSON.parse(written['room.ldtk']));
    expect(validate.errors).toBe(null);
    const glyphs = Array.from(composeCollision(bundle, level, { thinWalls: false }).cells, (code) =>
      String.fromCharCode(code).replace('+', '.').replace(' ', '#'),
    );
    expect(shape.cells.join('')).toBe(glyphs.join(''));
    expect(difference(await picture(), await pictureOf(bundle, level, files))).toBeLessThanOrEqual(1);
    for (const { actor, at, data } of open === described ? [] : level.actors) {
      expect(shape.objects).toContainEqual(
        expect.objectContaining({
          actor,
          at,
          ...(data?.count && { data: expect.objectContaining({ count: data.count }) }),
        }),
      );
    }
  });
});

test("both editors' files hold the ground's materials", async () => {
  const bundle = await bakeRecipe({
    materials: { lava: { color: '#ff4400' } },
    pieces: [{ id: 'room', size: [3, 1], masks: { lava: '.#.' } }],
    layout: ONE_ROOM,
  });
  const level = generate(bundle, { seed: 1 });
  const written = async (format) => JSON.parse((await writeLevel(format, bundle, level))[0].content);

  const { layers, tilesets } = await written('tmj');
  const { firstgid, tiles } = tilesets.find(({ name }) => name === 'Materials');
  const classes = layers[0].data.map((gid) => tiles.find(({ id }) => id === gid - firstgid).type);
  expect([layers[0].name, classes]).toEqual(['Materials', ['A', 'lava', 'A']]);

  const { defs, levels } = await written('ldtk');
  const values = defs.layers.at(-1).intGridValues;
  const names = levels[0].layerInstances
    .at(-1)
    .intGridCsv.map((cell) => values.find(({ value }) => value === cell).identifier);
  expect(names).toEqual(classes);
});
