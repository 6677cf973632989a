// Rooms as other people draw them.
import { describe, expect, test } from 'vitest';
import { bake as bakeFile, memoryFiles } from '../../src/bake/index.ts';
import { inPolygon } from '../../src/core/geometry.ts';
import { generate, verify } from '../../src/index.ts';
import { bakeRecipe, refusalOf, seeds } from '../helpers.js';
import { bakeLdtk, bakeRoom, CELL, IMAGES, layer, objects, ONE_ROOM, pieceOf, tmj } from './drawings.js';

const doorsOf = ({ doors }) => doors.map(({ at, width, depth }) => [at[0], at[1], width, depth ?? 1]);
const spots = (rows, glyph) =>
  rows.flatMap((row, y) => [...row].flatMap((each, x) => (each === glyph ? [[x, y]] : [])));
const THINGS = { '+': 'door', g: 'gem' };
const thingsIn = (rows) =>
  Object.entries(THINGS).flatMap(([glyph, type]) => spots(rows, glyph).map((at) => ({ type, at })));

/** Each bakes rows in which `+` is a door mark and `g` a gem. The floor is painted all over. */
const EDITORS = {
  text: (rows, keys, recipe) =>
    bakeRecipe({
      pieces: [{ id: 'room', map: rows, legend: { g: { actor: 'gem' } }, ...keys }],
      layout: ONE_ROOM,
      ...recipe,
    }),
  Tiled: (rows, keys, recipe) => {
    const floor = layer(
      'Floor',
      rows.map((row) => '2'.repeat(row.length)),
    );
    const things = objects(
      'Things',
      thingsIn(rows).map((thing) => ({ ...thing, size: [1, 1] })),
    );
    return bakeRoom(tmj([floor, layer('Walls', rows), things]), keys, recipe);
  },
  LDtk: (rows, keys, recipe) => {
    const entities = thingsIn(rows).map(({ type, at }) => ({
      __identifier: type,
      __pivot: [0, 0],
      px: at.map((each) => each * CELL),
    }));
    return bakeLdtk([{ grid: rows, entities }], keys, recipe);
  },
};

describe.each(Object.entries(EDITORS))('the margin of a room in %s', (_, bake) => {
  const shapeOf = async (...given) => (await bake(...given)).recipe.pieces[0].shape;
  const SEALED = ['g......', '.#####.', '.#...#.', '.#.g.#.', '.#...#.', '.#####.', '.......'];

  test.each(['top', 'side'])('holds no start, goal or actor, in %s view', async (view) => {
    const bundle = await bake(SEALED, {}, { view });
    for (const seed of seeds(5)) {
      const level = generate(bundle, { seed });
      expect(level.size).toEqual([5, 5, 0]);
      expect(level.actors).toHaveLength(1);
      for (const [x, y] of [level.start, level.goal, level.actors[0].at])
        expect(Math.max(Math.abs(x - 2.5), Math.abs(y - 2.5))).toBeLessThanOrEqual(1.5);
      expect(verify(bundle, level)).toEqual([]);
    }
  });

  test.each([
    ['+', undefined, 'top'],
    ['.', 'openings', 'top'],
    ['.', 'openings', 'side'],
  ])('is cut off, so that gaps of `%s` in the wall are doors: %s, %s view', async (gap, doors, view) => {
    const rows = ['g.......', '.#####..', '.#...#..', `.${gap}.g.${gap}..`, '.#...#..', '.#####..', '........'];
    const shape = await shapeOf(rows, { doors }, { view });
    expect(shape.cells).toEqual(['#####', '#...#', '.....', '#...#', '#####']);
    expect(doorsOf(shape)).toEqual([
      [0, 2.5, 1, 1],
      [5, 2.5, 1, 1],
    ]);
    expect(shape.objects.map(({ at }) => at[0])).toEqual([2.5]);
  });

  test('is cut off where a window leads to it, and in the bay of a U', async () => {
    const rows = [
      '...........',
      '.###...###.',
      '.#.#...#.#.',
      '.#.+...#...',
      '.#.#####.#.',
      '.#.......#.',
      '.#########.',
    ];
    const shape = await shapeOf(rows);
    expect(shape.cells).toEqual(['###   ###', '#.#   #.#', '#..   #..', '#.#####.#', '#.......#', '#########']);
    expect(doorsOf(shape)).toEqual([[3, 2.5, 1, 1]]);
  });

  test('gives no openings in the blank corners of a bend', async () => {
    const shape = await shapeOf(['#.#....', '#.#....', '#.#....', '#.#####', '#......', '#######'], {
      doors: 'openings',
    });
    expect(doorsOf(shape)).toEqual([
      [1.5, 0, 1, 1],
      [7, 4.5, 1, 1],
    ]);
  });

  test('is refused if the only doors are in it', async () => {
    const [refusal] = await refusalOf(() => bake(SEALED.with(3, '+#.g.#+')));
    expect(refusal).toMatchObject({ code: 'no-way-in', help: expect.stringContaining("in the room's own wall") });
  });

  test('is a yard if its doors lead in, and is not a field with a hut among trees, nor the sky', async () => {
    const yard = SEALED.with(3, '+..g.#+');
    const field = ['#.#.#.#.', '........', '.####..#', '.#..#...', '.#..#..#', '.####...', '......#.', '#.#.#...'];
    const cliff = ['......####', '......#..#', '.........#', '......#..#', '......####'];
    expect((await shapeOf(yard)).size).toEqual([7, 7, 0]);
    expect((await shapeOf(field, { doors: 'openings' })).cells).toEqual(field);
    expect((await shapeOf(cliff, { doors: 'openings' }, { view: 'side' })).size).toEqual([10, 5, 0]);
  });

  test('an opening into a nook beside the room is listed, and never joined', async () => {
    const rows = ['#######', '..#....', '###.###', '#......', '#...###', '......#', '#######'];
    const layout = { kind: 'route', sections: [{ id: 'all', pieces: 2 }] };
    const bundle = await bake(rows, { doors: 'openings' }, { layout });
    for (const seed of seeds(12)) {
      const { doors, pieces } = generate(bundle, { seed });
      const nooks = doors.filter(({ piece, at, facing }) => facing[0] < 0 && at[1] - pieces[piece].at[1] === 1.5);
      expect(nooks.map(({ link }) => link)).toEqual([undefined, undefined]);
    }
  });
});

test('the art of a margin goes with it, and `boundary: map` keeps both', async () => {
  const rows = ['.......', '.#####.', '.+...#.', '.#...#.', '.#####.', '.......'];
  const floorOf = async (keys) =>
    (await EDITORS.Tiled(rows, keys)).recipe.pieces[0].shape.art.layers[0].tiles.length / 3;
  expect([await floorOf({}), await floorOf({ boundary: 'map' })]).toEqual([20, 42]);
});

test('a part keeps the ground around it', async () => {
  const pen = ['.....', '.###.', '.#.#.', '.#.#.', '.#.#.', '.###.', '.....'];
  const pieces = [
    { id: 'pen', map: pen },
    { id: 'room', size: [9, 9], parts: [{ use: 'pen', at: [1, 1] }] },
  ];
  expect((await bakeRecipe({ pieces, layout: ONE_ROOM })).recipe.pieces[0].shape.cells).toEqual(pen);
});

test('a door with wall right behind it is refused', async () => {
  const refusals = await refusalOf(() => EDITORS.text(['##+##', '#####', '#...#', '#####']));
  expect(refusals).toMatchObject([{ code: 'no-way-in', message: expect.stringContaining('[1, 2]') }]);
});

describe('door marks', () => {
  test.each([2, 3, 4])('that touch, in a corridor %i long, are two doors', async (length) => {
    const half = Math.floor(length / 2);
    const marks = [
      { at: [1, 0], size: [2, half] },
      { at: [1, half], size: [2, length - half] },
    ];
    const map = tmj([
      layer('Walls', Array(length).fill('#..#')),
      objects(
        'Marks',
        marks.map((mark) => ({ ...mark, type: 'door' })),
      ),
    ]);
    const bundle = await bakeRoom(map, {}, { layout: { kind: 'route', sections: [{ id: 'all', pieces: 4 }] } });
    expect(doorsOf(bundle.recipe.pieces[0].shape)).toEqual([
      [2, 0, 2, half],
      [2, length, 2, half],
    ]);
    expect(generate(bundle, { seed: 1 }).links).toHaveLength(3);
  });

  test('on the inner face of a thick wall cut through it', async () => {
    const walls = layer('Walls', ['######', '######', '##..##', '#....#', '######']);
    const tiles = layer('Gate', ['......', '..23..', '..45..', '......', '......']);
    for (const gate of [tiles, objects('Gate', [{ at: [2, 1], size: [2, 2] }])])
      expect(doorsOf((await pieceOf(tmj([walls, gate]), { doors: { layer: 'Gate' } })).shape)).toEqual([[3, 0, 2, 2]]);
  });

  test('`openings` with no wall is refused with the layers that might be walls', async () => {
    const [{ code, help }] = await refusalOf(() =>
      bakeRoom(tmj([layer('Stones', ['##', '#.'])]), { doors: 'openings' }),
    );
    expect([code, help]).toEqual(['no-match', expect.stringContaining('`Stones`')]);
  });
});

describe('cells', () => {
  const FLOOR = layer('Walls', ['...', '###', '...', '###']);

  test.each([{}, { solid: 'Walls' }, { solid: 'Walls', ladder: 'Ladders' }])(
    'of a ladder pass through a floor: %j',
    async (keys) => {
      for (const ladder of [
        layer('Ladders', ['...', '.2.', '.2.', '...']),
        objects('Ladders', [{ at: [1, 1], size: [1, 2] }]),
      ])
        expect((await pieceOf(tmj([FLOOR, ladder]), keys, { view: 'side' })).shape.cells).toEqual([
          '...',
          '#H#',
          '.H.',
          '###',
        ]);
    },
  );

  test('of a ladder pass through rock, and leave the rock that they stand in', async () => {
    const rock = objects('rock', [
      { at: [0, 2], size: [8, 1] },
      { at: [0, 6.3], size: [8, 1.7] },
    ]);
    const { shape } = await pieceOf(
      tmj([rock, objects('Ladders', [{ at: [3, 2], size: [1, 5] }])]),
      {},
      { view: 'side' },
    );
    const isRock = ([x, y]) => shape.rock.some((polygon) => inPolygon(x, y, polygon));
    expect(
      [
        [3.5, 2.1],
        [3.5, 2.9],
        [2.5, 2.5],
        [3.5, 6.4],
      ].map(isRock),
    ).toEqual([false, false, true, true]);
  });

  test('of spikes are hazards beside `solid`, unless the recipe says otherwise', async () => {
    const map = tmj([layer('Walls', ['#..']), layer('Spikes', ['.2.'])]);
    const cellsOf = async (keys) => (await pieceOf(map, { boundary: 'map', ...keys })).shape.cells[0];
    expect(await cellsOf({ solid: 'Walls' })).toBe('#^.');
    expect(await cellsOf({ solid: 'Walls', hazard: [] })).toBe('#..');
    expect(await cellsOf({ solid: ['Walls', 'Spikes'] })).toBe('##.');
  });

  test('are solid under walls that are lines or slivers', async () => {
    const walls = [
      {
        at: [0, 0],
        polyline: [
          [0, 0],
          [5, 0],
          [5, 4],
          [0, 4],
          [0, 0],
        ],
      },
      { at: [2, 0], size: [0.25, 2] },
    ];
    const { shape } = await pieceOf(tmj([objects('Collision', walls)], { width: 5, height: 4 }));
    expect(shape.cells).toEqual(['#####', '#.#.#', '#...#', '#####']);
  });

  test('of a layer called Ground are solid from the side, but for what has a name', async () => {
    const map = tmj(
      [
        objects('Ground', [
          { at: [0, 1], size: [3, 1] },
          { at: [2, 0], size: [1, 1], type: 'exit' },
        ]),
      ],
      { width: 3, height: 2 },
    );
    expect((await pieceOf(map, {}, { view: 'side' })).shape.cells).toEqual(['...', '###']);
    expect((await pieceOf(map)).shape.cells).toEqual(['...', '...']);
  });
});

test.each(['chance', 'colour'])('`%s` in a legend is named as the cause', async (key) => {
  const legend = { '?': { cell: 'solid', [key]: 0.5 } };
  const refusals = await refusalOf(() => EDITORS.text(['#####', '+.?.+', '#####'], { legend }));
  expect(refusals).toMatchObject([{ code: 'unknown-key', message: expect.stringContaining(`\`${key}\` is no key`) }]);
});

test.each([
  [
    'a layer of their own',
    [layer('Floor', Array(5).fill('22222')), layer('Stones', ['#####', '#...#', '#...#', '#...#', '#####'])],
  ],
  ['the layer of the floor', [layer('Stones', ['#####', '#222#', '#222#', '#222#', '#####'])]],
])('walls painted in %s, under an unknown name, are refused', async (_, layers) => {
  const bake = (keys) => bakeRoom(tmj(layers), { doors: { anywhere: {} }, ...keys });
  expect(await refusalOf(bake)).toMatchObject([{ code: 'no-match', help: expect.stringContaining('`Stones`') }]);
  expect((await bake({ solid: [] })).recipe.pieces[0].shape.thin).toBe(true);
});

test('painted rooms that show no wall get a warning', async () => {
  const recipe = { format: 1, pieces: [{ from: 'room.tmj', doors: { anywhere: {} } }], layout: ONE_ROOM };
  const files = { ...IMAGES, 'room.tmj': tmj([layer('Stones', ['22', '22'])]), 'level.json': JSON.stringify(recipe) };
  const warnings = [];
  await bakeFile('level.json', memoryFiles(files), { onWarning: (each) => warnings.push(each) });
  expect(warnings).toMatchObject([{ code: 'no-match', help: expect.stringContaining('`Stones`') }]);
});

test('static bodies are solid, and the anchor of an outline is no actor', async () => {
  const outline = {
    name: 'Boundary',
    at: [0, 0],
    polygon: [
      [0, 0],
      [3, 0],
      [3, 1],
      [0, 1],
    ],
  };
  const body = { at: [0, 0], size: [1, 1], properties: [{ name: 'bodyType', type: 'string', value: 'static' }] };
  const { shape } = await pieceOf(
    tmj([objects('Marks', [outline, { name: 'Anchor', at: [1, 0], point: true }, body])]),
  );
  expect([shape.cells, shape.objects]).toEqual([['#..'], []]);
});
