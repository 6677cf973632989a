import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { guessRecipe, memoryFiles } from '../../src/bake/index.ts';
import { writeLevel } from '../../src/formats/index.ts';
import { generate, placePoint, verify } from '../../src/index.ts';
import { IMAGES, layer, objects, property, sheet, tmj } from '../editors/drawings.js';
import { block, gltf } from '../gltf/files.js';
import { refusalOf } from '../helpers.js';

/** The guess, once a level of a seed that it never tried has proved sound. */
async function guessed(files, from = ['.']) {
  const guess = await guessRecipe(from, memoryFiles({ ...IMAGES, ...files }));
  expect(verify(guess.bundle, generate(guess.bundle, { seed: 'untried' }))).toEqual([]);
  const recipe = parse(guess.text);
  const shapeOf = (id) => guess.bundle.recipe.pieces.find((piece) => piece.id === id).shape;
  return { ...guess, recipe, entry: recipe.pieces[0], shapeOf };
}

const OPEN = {
  hall: ['###+###', '#.....#', '#.....#', '+.....+', '#.....#', '#.....#', '###+###'],
  passage: ['#######', '#.....#', '#.....#', '+.....+', '#.....#', '#.....#', '#######'],
  entrance: ['#######', '#.....#', '#.....#', '#.....+', '#.....#', '#.....#', '#######'],
  boss: ['#######', '#.....#', '#.....#', '+.....#', '#.....#', '#.....#', '#######'],
};
const swapped = (rows, from, to) => rows.map((row) => row.replaceAll(from, to));
const floor = (rows) => layer('L0', swapped(rows, /./g, '2'));
const maps = (layersOf, more) =>
  Object.fromEntries(Object.entries(OPEN).map(([id, rows]) => [`rooms/${id}.tmj`, tmj(layersOf(rows), more)]));
const doorCellsOf = (rows) => rows.flatMap((row, y) => [...row].flatMap((glyph, x) => (glyph === '+' ? [[x, y]] : [])));

describe('Tiled rooms', () => {
  test('with gaps get their grid, start and goal, and stay as drawn', async () => {
    const { recipe, unused } = await guessed(maps((rows) => [floor(rows), layer('Walls', rows)]));
    expect(recipe).toMatchObject({ view: 'top', layout: { grid: 7 } });
    expect(recipe.pieces).toEqual([{ from: 'rooms/*.tmj', doors: 'openings' }]);
    expect(recipe.layout.sections.map(({ use }) => use)).toEqual(['entrance', undefined, 'boss']);
    expect(unused).toEqual([]);
  });

  test.each([{ type: 'Player' }, { name: 'hero' }])('start where %o is drawn, which is no actor', async (player) => {
    const things = objects('things', [
      { at: [1.5, 1.5], ...player },
      { at: [5.5, 5.5], type: 'socket', name: 'altar' },
    ]);
    const { bundle, shapeOf } = await guessed(maps((rows) => [floor(rows), layer('Walls', rows), things]));
    const level = generate(bundle, { seed: 1 });
    const { start, actors, pieces } = level;
    const [map] = await writeLevel('tmj', bundle, level, { files: memoryFiles(IMAGES), name: 'a' });
    expect(map.content.match(/"(Player|hero)"/g)).toHaveLength(1);
    expect(start).toEqual(placePoint(pieces[0], [1.5, 1.5]));
    expect(actors).toEqual([]);
    expect(shapeOf('hall').sockets.map(({ tags }) => tags)).toEqual([['start'], ['altar']]);
  });

  test.each([
    ['another word', (rows) => [floor(rows), layer('Paredes', rows)], [{ layer: 'Paredes' }]],
    ['a layer that rings them', (rows) => [floor(rows), layer('Calque 2', rows)], [{ layer: 'Calque 2' }]],
    ['tiles that ring them', (rows) => [layer('all', swapped(rows, /[.+]/g, '2'))], [{ tileset: 'tiles', tile: [0] }]],
  ])('show their walls by %s', async (_, layersOf, solid) => {
    const { entry, shapeOf } = await guessed(maps(layersOf));
    expect(entry.solid).toEqual(solid);
    expect(shapeOf('hall').cells).toEqual(swapped(OPEN.hall, '+', '.'));
  });

  test('keep their walls when furniture is marked solid in another way', async () => {
    const tilesets = [sheet('tiles', 1, [4, 4], { tiles: [{ id: 2, properties: [property('solid', true)] }] })];
    const crate = (rows) => layer('Things', swapped(rows, /./g, '.').with(1, '.3.....'));
    const { shapeOf } = await guessed(maps((rows) => [floor(rows), layer('Walls', rows), crate(rows)], { tilesets }));
    expect(shapeOf('boss').cells.slice(0, 2)).toEqual(['#######', '##....#']);
  });

  const marks = (name, more) => (rows) =>
    objects(
      name,
      doorCellsOf(rows).map((at) => ({ at, size: [1, 1], ...more })),
    );
  test.each([
    ['a layer of objects', marks('Exits'), { layer: 'Exits' }],
    ['a class', marks('things', { type: 'RoomConnector' }), { class: 'RoomConnector' }],
    ['where they lie', (rows) => layer('L7', swapped(swapped(rows, '#', '.'), '+', '4')), { layer: 'L7' }],
  ])('with closed walls show their doors by %s', async (_, marksOf, doors) => {
    const { entry, shapeOf } = await guessed(
      maps((rows) => [floor(rows), layer('Walls', swapped(rows, '+', '#')), marksOf(rows)]),
    );
    expect(entry.doors).toEqual(doors);
    expect(shapeOf('passage').doors.map(({ at }) => at)).toEqual([
      [0, 3.5, 0],
      [7, 3.5, 0],
    ]);
  });

  test('with a gate in the middle join by their gaps', async () => {
    const gate = objects('things', [{ at: [3, 3], size: [1, 1], type: 'Door' }]);
    expect((await guessed(maps((rows) => [floor(rows), layer('Walls', rows), gate]))).entry.doors).toBe('openings');
  });

  test('that are closed all round get doors cut', async () => {
    const { entry, unused } = await guessed(maps((rows) => [floor(rows), layer('Walls', swapped(rows, '+', '#'))]));
    expect([entry.doors, unused]).toEqual([{ anywhere: { width: 2, margin: 1 } }, []]);
  });

  test('go on without a damaged one, and pass over levels, other JSON and prose', async () => {
    const rooms = maps((rows) => [layer('Walls', rows)]);
    const {
      entry,
      text,
      rooms: ids,
    } = await guessed({
      ...rooms,
      'rooms/draft.tmj': '{ "width": ',
      'out/level-1.tmj': tmj([layer('Walls', OPEN.hall)], { properties: [property('fingerprint', 'abc')] }),
      'package.json': '{ "name": "game" }',
      'notes.txt': 'Some things to do:\nadd a boss\nand more rooms\nthen sleep',
    });
    expect([entry.skip, ids.length]).toEqual([['draft'], 5]);
    expect(text).toMatch(/# Left out: `draft`.*is not JSON/);
  });

  test('of one name in two folders are told apart', async () => {
    const map = tmj([layer('Walls', OPEN.hall)]);
    const { rooms, unused } = await guessed({ 'ice/1.tmj': map, 'fire [old]/1.tmj': map });
    expect([rooms, unused]).toEqual([['fire_old_-1', 'ice-1'], []]);
  });

  test('with a line end in a name leave the recipe whole', async () => {
    const { recipe } = await guessed(maps((rows) => [floor(rows), layer('x\nunit: 9', rows)]));
    expect([recipe.unit, recipe.pieces[0].solid]).toEqual([undefined, [{ layer: 'x\nunit: 9' }]]);
  });
});

describe('rooms in text', () => {
  const text = (change) =>
    Object.entries(OPEN)
      .map(([id, rows]) => `${id}\n${change(rows).join('\n')}\n`)
      .join('\n');
  const drawnWith = (glyphs) =>
    text((rows) => rows.map((row) => row.replace(/./g, (glyph) => glyphs['#.+'.indexOf(glyph)])));

  test.each([
    ['#.+', undefined],
    ['X.D', { X: 'solid', D: { door: 'default' } }],
    ['100', { 0: 'open', 1: 'solid' }],
    ['█  ', { '█': 'solid', ' ': 'open' }],
  ])('drawn with "%s" get a legend', async (glyphs, legend) => {
    const { entry, shapeOf } = await guessed({ 'rooms.txt': drawnWith(glyphs) });
    expect(entry.legend).toEqual(legend);
    expect(shapeOf('hall').cells).toEqual(swapped(OPEN.hall, '+', '.'));
    expect(shapeOf('hall').doors).toHaveLength(4);
  });

  test('with doors on the floor are seen from the side, by a player who can clear their ridge', async () => {
    const step = ['########', ...Array(3).fill('#......#'), ...Array(3).fill('#..##..#'), '...##...', '########'];
    const { recipe } = await guessed({ 'step.txt': step.join('\n') });
    expect(recipe).toMatchObject({ view: 'side', player: { jump: { up: 5 } } });
    expect(recipe.pieces[0].turn).toBeUndefined();
  });
});

describe('glTF modules', () => {
  const wall = (min, max) => block('wall', [min[0], 0, min[1]], [max[0], 3, max[1]]);
  const slab = block('floor', [0, -0.2, 0], [8, 0, 4]);
  const end = (x) => [wall([x, 0], [x + 0.2, 1]), wall([x, 3], [x + 0.2, 4])];
  const sides = [slab, wall([0, 0], [8, 0.2]), wall([0, 3.8], [8, 4])];
  const [passage, closet] = [
    [...sides, ...end(0), ...end(7.8)],
    [...sides, ...end(0), wall([7.8, 0], [8, 4])],
  ];
  const doorsOf = ({ doors }) => doors.map(({ at, facing, width }) => [at, facing[0], width]);
  const BOTH_ENDS = [
    [[8, 2, 0], 1, 2],
    [[0, 2, 0], -1, 2],
  ];

  test('that mark nothing get a door for each gap in their walls', async () => {
    const { shapeOf, unused } = await guessed({
      'passage.gltf': gltf(passage),
      'closet.gltf': gltf(closet),
      'floor.gltf': gltf([slab]),
    });
    expect(doorsOf(shapeOf('passage'))).toEqual(BOTH_ENDS);
    expect([shapeOf('closet').doors.length, unused]).toEqual([1, ['floor']]);
  });

  test('get a door at the head of stairs that climb to the very edge', async () => {
    const steps = Array.from({ length: 12 }, (_, n) => block('step', [4.4 + 0.3 * n, 0, 0], [8, (n + 1) / 4, 4]));
    const walls = [0, 3].map((z) => block('wall', [0, 0, z], [8, 6, z + 1]));
    const { shapeOf } = await guessed({
      'passage.gltf': gltf(passage),
      'closet.gltf': gltf(closet),
      'stairs.gltf': gltf([slab, ...steps, ...walls]),
    });
    expect(doorsOf(shapeOf('stairs'))).toEqual([[[8, 2, 3], 1, 2], BOTH_ENDS[1]]);
  });

  test('in one file, with empties of another name, are told from their sockets', async () => {
    const empties = [
      { name: 'Exit', translation: [8, 0, 2] },
      { name: 'Exit.001', translation: [0, 0, 2] },
      { name: 'socket', translation: [4, 0, 2] },
    ];
    const kit = [
      { name: 'passage', children: [...passage, ...empties] },
      { name: 'closet', translation: [0, 0, 9], children: [...closet, empties[1]] },
    ];
    const { entry, shapeOf } = await guessed({ 'kit.gltf': gltf(kit) });
    expect(entry).toMatchObject({ nodes: ['passage', 'closet'], doors: { name: 'Exit*' } });
    expect(doorsOf(shapeOf('passage'))).toEqual(BOTH_ENDS);
  });

  test('that are floors, walls and houses are no rooms', async () => {
    const files = {
      'floor.gltf': gltf([slab]),
      'wall.gltf': gltf([sides[1]]),
      'house.gltf': gltf([slab, wall([2, 1], [6, 3])]),
    };
    expect(await refusalOf(() => guessed(files))).toMatchObject([
      { code: 'no-rooms', message: expect.stringContaining('about 8 m across') },
    ]);
  });
});

test.each([
  ['nothing', {}, 'no-rooms', 'no folder with rooms'],
  ['a meadow', { 'meadow.tmj': tmj([floor(OPEN.hall)]) }, 'nothing-joins', 'neither walls nor doors'],
  ['a damaged map', { 'hall.tmx': '<map' }, 'syntax', 'hall.tmx'],
])('a folder with %s gets the reason', async (_, files, code, words) => {
  const [fault, ...more] = await refusalOf(() => guessed(files));
  expect([fault.code, fault.message + fault.file, more]).toEqual([code, expect.stringContaining(words), []]);
});
