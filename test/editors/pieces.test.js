import { relative } from 'node:path';
import { describe, expect, test } from 'vitest';
import { bake, memoryFiles } from '../../src/bake/index.ts';
import { composeCollision, generate, verify } from '../../src/index.ts';
import { loadRecipe } from '../../src/node/index.ts';
import { bakeRecipe, describeData, refusalOf, scratch, seeds } from '../helpers.js';
import { bakeLdtk, bakeRoom, IMAGES, layer, objects, ONE_ROOM, pieceOf, property, sheet, tmj } from './drawings.js';

const GAP = ['##..##', '#....#', '#....#', '######'];
const NORTH = { at: [3, 0, 0], facing: [0, -1, 0], width: 2 };
const shapeOf = async (...given) => (await pieceOf(...given)).shape;
const doorsOf = async (marks, keys, rows = GAP) =>
  (await shapeOf(tmj([layer('Walls', rows), objects('Marks', marks)]), keys)).doors;
const withTiles = (tiles) => ({ tilesets: [sheet('tiles', 1, [4, 4], { tiles })] });

describe('cells', () => {
  test('block by a layer, its values, or a property', async () => {
    const map = tmj([layer('Ground', ['123', '321'])], withTiles([{ id: 1, properties: [property('hard', true)] }]));
    expect((await shapeOf(map, { solid: 'ground' })).cells).toEqual(['###', '###']);
    expect((await shapeOf(map, { solid: { layer: 'Gr*', values: [0] }, hazard: { tile: 2 } })).cells).toEqual([
      '#.^',
      '^.#',
    ]);
    expect((await shapeOf(map, { solid: { property: 'hard' } })).cells).toEqual(['.#.', '.#.']);
  });

  test.each([
    ['a layer called Collision, before one called Walls', [layer('Walls', ['11']), layer('Collision', ['1.'])], []],
    ['a tile that collides', [layer('a', ['21'])], [{ id: 1, properties: [property('collides', true)] }]],
    [
      'a tile with a collision shape',
      [layer('a', ['21'])],
      [{ id: 1, objectgroup: { objects: [{ width: 4, height: 4 }] } }],
    ],
    ['objects in a collision layer', [layer('a', ['11']), objects('collisions', [{ at: [0, 0], size: [1, 1] }])], []],
  ])('block by default for %s', async (_, layers, tiles) => {
    expect(await shapeOf(tmj(layers, withTiles(tiles)))).toMatchObject({ cells: ['#.'], objects: [] });
  });

  test('of an IntGrid go by the names of its values, unless the recipe picks them', async () => {
    const cellsOf = async (keys) => (await bakeLdtk([{ grid: ['1230'] }], keys)).recipe.pieces[0].shape.cells;
    expect(await cellsOf({})).toEqual(['#.H.']);
    expect(await cellsOf({ solid: { layer: 'Collisions', values: [1, 2] } })).toEqual(['##H.']);
    expect(await cellsOf({ solid: { values: 'walls' }, hazard: { values: 'water' } })).toEqual(['#^H.']);
  });

  test('around a room are outside it, unless it is the whole map or a tile', async () => {
    const walls = layer('Walls', ['......', '.###..', '.#.###', '.#....', '.#####']);
    const floor = layer('Floor', ['......', '......', '..2...', '..2222', '......']);
    expect((await shapeOf(tmj([floor, walls]))).cells).toEqual(['###  ', '#.###', '#....', '#####']);
    expect((await shapeOf(tmj([walls]))).size).toEqual([5, 4, 0]);
    expect((await shapeOf(tmj([floor, walls]), { boundary: 'map' })).size).toEqual([6, 5, 0]);
    expect((await shapeOf(tmj([floor, walls], { properties: [property('edges', 'grass')] }))).size).toEqual([6, 5, 0]);
  });

  test('lie within a boundary polygon, from whose corner all else is measured', async () => {
    const polygon = [[0, 0], [3, 0], [3, 1], [1, 1], [1, 2], [0, 2]]; // prettier-ignore
    const marks = objects('o', [
      { at: [2, 3], polygon, name: 'Edge' },
      { at: [2.5, 4.5], point: true, name: 'rat' },
    ]);
    expect(await shapeOf(tmj([marks]), { boundary: { name: 'edge' } })).toMatchObject({
      cells: ['...', '.  '],
      objects: [{ at: [0.5, 1.5, 0] }],
    });
  });
});

describe('doors', () => {
  test.each([
    ['a rectangle in the gap', { at: [2, 0], size: [2, 1] }],
    ['a rectangle that also covers the jambs', { at: [1, 0], size: [4, 1] }],
    ['a thin rectangle on the edge', { at: [2, -0.1], size: [2, 0.2] }],
    ['a rectangle just outside', { at: [2, -1], size: [2, 1] }],
    ['a point', { at: [2.5, 0.5], point: true }],
    ['a line', { at: [9, 9], polyline: [[-5, -9], [-7, -9]] }],
    ['a line through the middle of the cells', { at: [2, 0.5], polyline: [[0, 0], [2, 0]] }],
    ['a tile object', { at: [2, 1], size: [2, 1], gid: 3 }],
  ])('come from %s that is called door', async (_, mark) => {
    expect(await doorsOf([{ name: 'Door 1', ...mark }])).toEqual([NORTH]);
  }); // prettier-ignore

  test('are not made of a door within the room, which stays an actor', async () => {
    const shape = await shapeOf(tmj([layer('Walls', GAP), objects('o', [{ at: [2, 2], size: [1, 1], type: 'Door' }])]));
    expect(shape).toMatchObject({ doors: [], objects: [{ actor: 'Door' }] });
  });

  test('cut through a thick wall, and are as deep as a marked gap', async () => {
    const mark = { at: [2, 0], size: [2, 2], type: 'door' };
    expect(await doorsOf([mark], {}, ['######', '######', ...GAP.slice(2)])).toEqual([{ ...NORTH, depth: 2 }]);
    expect(await doorsOf([mark], {}, ['##..##', '##..##', ...GAP.slice(2)])).toEqual([{ ...NORTH, depth: 2 }]);
    expect(await refusalOf(() => doorsOf([mark], {}, ['######', '######', '######']))).toMatchObject([
      { code: 'bad-door' },
    ]);
  });

  test('that overlap are optional', async () => {
    const lines = [1, 2].map((x) => ({ at: [x, 0], polyline: [[0, 0], [2, 0]], type: 'exit' })); // prettier-ignore
    const shape = await shapeOf(tmj([layer('Walls', ['#...##', ...GAP.slice(1)]), objects('o', lines)]), {
      doors: { class: 'exit' },
    });
    expect(shape.doors).toMatchObject([
      { at: [2, 0, 0], optional: true },
      { at: [3, 0, 0], optional: true },
    ]);
  });

  test('come from tiles and IntGrid values, and take a type', async () => {
    const marks = layer('Exits', ['..55..', '......', '......', '......']);
    expect(
      (await shapeOf(tmj([layer('Walls', GAP), marks]), { doors: { layer: 'Exits', type: 'arch' } })).doors,
    ).toEqual([{ ...NORTH, type: 'arch' }]);
    const bundle = await bakeLdtk([{ grid: ['112211', '100001', '100000', '111111'] }], { doors: { values: 2 } });
    expect(bundle.recipe.pieces[0].shape.doors).toEqual([NORTH]);
    const typed = { at: [2, 0], size: [2, 1], properties: [property('link', 'big')] };
    expect(await doorsOf([typed], { doors: { property: { link: 'big' } }, fields: { doorType: 'link' } })).toEqual([
      { ...NORTH, type: 'big' },
    ]);
  });

  test('are the openings of the outline', async () => {
    const bundle = await bakeLdtk([{ grid: ['110011', '100001', '100002', '111111'] }], { doors: 'openings' });
    expect(bundle.recipe.pieces[0].shape.doors).toEqual([NORTH, { at: [6, 2.5, 0], facing: [1, 0, 0], width: 1 }]);
  });
});

describe('objects', () => {
  test('become sockets by their class or a selector, and otherwise actors', async () => {
    const marks = objects('o', [
      {
        at: [1, 1],
        point: true,
        type: 'socket',
        name: 'loot',
        properties: [property('tags', 'rare, gold'), property('n', 2)],
      },
      { at: [2, 1], size: [2, 1], type: 'Spawner' },
      { at: [1, 3], size: [1, 1], gid: 2 },
    ]);
    const map = tmj([layer('Walls', GAP), marks]);
    expect(await shapeOf(map)).toMatchObject({
      sockets: [{ at: [1, 1, 0], tags: ['loot', 'rare', 'gold'], data: { n: 2 } }],
      objects: [{ actor: 'Spawner', at: [3, 1.5, 0], size: [2, 1] }],
    });
    const { sockets } = await shapeOf(map, { sockets: { class: 'Spawner', tags: 'enemy' } }, { view: 'side' });
    expect(sockets).toEqual([{ at: [3, 2, 0], tags: ['enemy'] }]);
  });

  test('of LDtk keep their pivot, and measure points and references from themselves', async () => {
    const field = (__identifier, __type, __value) => ({ __identifier, __type, __value });
    const fieldInstances = [
      field('patrol', 'Array<Point>', [{ cx: 3, cy: 0 }]),
      field('opens', 'EntityRef', { entityIid: 'b' }),
      field('constructor', 'Int', 1),
    ];
    const entities = [
      { __identifier: 'Mob', __pivot: [0.5, 1], px: [6, 8], fieldInstances },
      { __identifier: 'Gate', iid: 'b', px: [12, 4] },
    ];
    const { objects } = (await bakeLdtk([{ grid: ['0000', '0000', '1111'], entities }], {}, { view: 'side' })).recipe
      .pieces[0].shape;
    expect(objects[0]).toMatchObject({ actor: 'Mob', at: [1.5, 2, 0] });
    expect(JSON.stringify(objects[0].data)).toBe('{"patrol":[[2,-1.5]],"opens":[2,0],"constructor":1}');
  });
});

test('`fields` reads keys from the properties of a map', async () => {
  const properties = [
    property('kind', 'hall, dark'),
    property('odds', 2.5, 'float'),
    property('spin', true),
    property('north', 'a,b'),
  ];
  const fields = { tags: 'kind', weight: 'odds', turn: 'spin' };
  const map = tmj([layer('Walls', GAP)], { properties });
  expect(await pieceOf(map, { fields })).toMatchObject({
    tags: ['hall', 'dark'],
    weight: 2.5,
    turn: true,
    edges: { north: ['a', 'b'] },
    data: { odds: 2.5 },
  });
  expect(await refusalOf(() => pieceOf(map, { fields: { weight: 'kind' } }))).toMatchObject([
    { code: 'bad-field', file: 'room.tmj' },
  ]);
});

describe('a name that no file knows', () => {
  const map = tmj(
    [
      layer('Walls', GAP),
      layer(
        'Spikes',
        GAP.map(() => '......'),
      ),
      objects('o', [{ at: [2, 0], size: [2, 1], type: 'Exit' }]),
    ],
    { properties: [property('kind', 'a')] },
  );

  test.each([
    ['solid: { layer: Wals }', '`Walls`'],
    ['doors: { class: Exits }', '`Exit`'],
    ['solid: { layer: Walls, values: [7] }', '`0`'],
    ['fields: { tags: knd }', '`kind`'],
  ])('is refused with a suggestion: %s', async (line, suggestion) => {
    const recipe = `format: 1\npieces:\n  - from: room.tmj\n    ${line}\nlayout: ${JSON.stringify(ONE_ROOM)}`;
    const refusal = await refusalOf(() =>
      bake('level.yaml', memoryFiles({ ...IMAGES, 'level.yaml': recipe, 'room.tmj': map })),
    );
    expect(refusal).toMatchObject([
      { code: 'no-match', file: 'level.yaml', line: 4, help: expect.stringContaining(suggestion) },
    ]);
  });

  test('is not one that only some files know, or that of an empty layer', async () => {
    const pieces = [{ from: '*.tmj', doors: { class: 'Exit' }, hazard: 'Spikes' }];
    const bundle = await bakeRecipe(
      { pieces, layout: ONE_ROOM },
      { ...IMAGES, 'room.tmj': map, 'bare.tmj': tmj([layer('Walls', GAP)]) },
    );
    expect(bundle.recipe.pieces.map(({ shape }) => shape.doors.length)).toEqual([0, 1]);
  });
});

test('repainting a room changes no level', async () => {
  const [plain, painted] = await Promise.all(
    ['2', '7'].map((tile) =>
      bakeRoom(
        tmj([
          layer(
            'Floor',
            GAP.map(() => tile.repeat(6)),
          ),
          layer('Walls', GAP),
        ]),
      ),
    ),
  );
  expect(painted.hash).toBe(plain.hash);
});

describeData('tiled-rooms-edgar-godot', "Edgar.Godot's rooms", (folder) => {
  async function load(entry, layout) {
    const project = scratch();
    const recipe = { format: 1, pieces: [{ ...entry, from: `${relative(project, folder)}/${entry.from}` }], layout };
    return loadRecipe(`${scratch({ 'level.json': JSON.stringify(recipe) })}/level.json`);
  }
  const shapesOf = ({ recipe }) => Object.fromEntries(recipe.pieces.map(({ id, shape }) => [id, shape]));

  function expectSound(bundle, rooms) {
    for (const seed of seeds(20)) {
      const level = generate(bundle, { seed });
      expect(level.pieces.length).toBeGreaterThanOrEqual(rooms);
      expect(verify(bundle, level)).toEqual([]);
      expect(composeCollision(bundle, level, { thinWalls: false }).cells).toContain('+'.charCodeAt(0));
    }
  }

  test.each([[undefined], [{ layer: 'lnk' }], [{ property: { lnk: 'door' } }]])(
    'lay out as their own graph has them, with doors %j',
    async (doors) => {
      const rooms = { one: { use: 'basic' }, two: { use: 'basic' }, three: { use: 'basic' }, limit: { use: 'limit' } };
      const links = [['one', 'two'], ['two', 'three'], ['one', 'limit']]; // prettier-ignore
      const bundle = await load({ from: '*.tmj', doors, mirror: true }, { kind: 'graph', rooms, links });
      const { basic, limit } = shapesOf(bundle);
      expect([basic.size, basic.doors.map(({ width }) => width)]).toEqual([[16, 16, 0], [3, 3, 3, 3]]); // prettier-ignore
      // It is a frame, and its doors face the hollow within it.
      expect([limit.size, limit.cells[30].trim().length, limit.cells[30][1]]).toEqual([[72, 62, 0], 72, ' ']);
      expect(limit.doors.map(({ facing }) => facing[0])).toEqual([1, 1]);
      expectSound(bundle, 4);
    },
  );

  test('with no tiles make a loop, through corridors', async () => {
    const names = ['a', 'b', 'c', 'd'];
    const rooms = Object.fromEntries(names.map((name) => [name, { use: 'basic' }]));
    const links = names.map((name, i) => [name, names.at(i - 1)]);
    const bundle = await load(
      { from: 'earlier/*.tmj', turn: true },
      { kind: 'graph', rooms, links, corridors: { use: 'corridor' } },
    );
    expect(shapesOf(bundle)).toMatchObject({
      basic: { size: [10, 10, 0], thin: true, doors: { length: 32 } },
      corridor: { cells: ['...'], doors: { length: 2 } },
    });
    expectSound(bundle, 8);
  });
});
