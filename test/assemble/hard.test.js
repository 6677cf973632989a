// Recipes that have a level, and that a search which only goes back on its last pieces does not find.
import { describe, expect, test } from 'vitest';
import { streamOf } from '../../src/core/random.ts';
import { generate } from '../../src/index.ts';
import { coloursOf, Lattice } from '../../src/layouts/assemble/graph/lattice.ts';
import { bakeRecipe, refusalOf, seeds } from '../helpers.js';
import { graphOf, outcomeOf, ROOMS, routeOf, soundLevels, withRole } from './kits.js';

/** A room with a door at each place given: north, east, south, west. */
function room(id, [width, height], [north, east, south, west], keys) {
  const isDoor = (x, y) => [
    y === 0 && x === north,
    x === width - 1 && y === east,
    y === height - 1 && x === south,
    x === 0 && y === west,
  ];
  const glyph = (x, y) => (isDoor(x, y).includes(true) ? '+' : x % (width - 1) && y % (height - 1) ? '.' : '#');
  const map = seeds(height, 0).map((y) =>
    seeds(width, 0)
      .map((x) => glyph(x, y))
      .join(''),
  );
  return { id, tags: 'room', turn: true, map, ...keys };
}

const MIXED = [
  room('nook', [5, 6], [2, 3, 1]),
  room('cell', [6, 6], [2, 1, 3, 4]),
  room('hall', [12, 9], [4, 2, 7, 5]),
  room('nave', [13, 10], [3, undefined, 8]),
  room('court', [11, 12], [6, 4]),
  room('yard', [12, 12], [2, undefined, undefined, 7]),
];

/** A random tree over a lattice of these sides, and `loops` more of its links, as pairs of numbers. */
function maze([width, height, depth = 1], loops) {
  const rooms = seeds(width * height * depth, 0);
  const steps = (i) => [i % width && 1, Math.floor(i / width) % height && width, i >= width * height && width * height];
  const beside = rooms.flatMap((i) => steps(i).flatMap((step) => (step ? [[i - step, i]] : [])));
  const leader = (i) => (rooms[i] === i ? i : leader(rooms[i]));
  const [tree, spare] = [[], []];
  for (const [a, b] of streamOf('maze').shuffle(beside)) {
    (leader(a) === leader(b) ? spare : tree).push([a, b]);
    rooms[leader(a)] = leader(b);
  }
  return [...tree, ...spare.slice(0, loops)];
}

describe('a lattice', () => {
  test.each([
    [[10, 9], 12],
    [[4, 4, 4], 10],
  ])('of %j with %d loops is untangled from any sketch', (sides, loops) => {
    const [links, count, random] = [maze(sides, loops), sides.reduce((a, b) => a * b), streamOf('sketch')];
    const neighbours = seeds(count, 0).map((i) => links.flatMap(([a, b]) => (a === i ? b : b === i ? a : [])));
    const lattice = new Lattice(
      neighbours,
      sides.length,
      Float64Array.from({ length: 2 * count }, () => random.float()),
      random,
    );
    lattice.add(seeds(count, 0));
    lattice.untangle(5_000_000);
    const points = seeds(count, 0).map((i) => lattice.pointOf(i));
    expect(new Set(points.map(String)).size).toBe(count);
    for (const [a, b] of links) expect(Math.hypot(...points[a].map((at, axis) => at - points[b][axis]))).toBe(1);
  });

  test('holds no loop of an odd number of rooms', () => {
    expect(
      coloursOf([
        [1, 2],
        [0, 2],
        [0, 1],
      ]),
    ).toBeUndefined();
  });

  test('lays out a large maze of squares, among other rooms and with corridors', async () => {
    const links = maze([13, 12], 20).map(([a, b]) => `r${a}-r${b}`);
    const layout = graphOf(links, { corridors: { use: 'way', pieces: '0..2' } }, { use: ['cross', 'hook'] });
    const [level] = await soundLevels({ pieces: ROOMS, layout }, 1);
    expect(withRole(level, 'corridor').length).toBeLessThan(links.length / 10);
  });
});

describe('a route', () => {
  test.each([
    ['with a branch at nearly every piece', { pieces: 20, branches: { count: 19, pieces: 4 } }],
    [
      'with a branch at nearly every piece, and a pin',
      { pieces: 20, branches: { count: 19, pieces: 4 } },
      { pins: [{ area: 'all', piece: 'cell' }] },
    ],
    [
      'that its weights would not fit in its bounds',
      { pieces: 40, branches: { count: 20, pieces: 5 } },
      { bounds: 125 },
    ],
  ])('%s is laid out', async (_, section, keys) => {
    const [level] = await soundLevels({ pieces: MIXED, layout: routeOf([{ id: 'all', ...section }], keys) }, 1);
    expect(withRole(level, 'branch')).toHaveLength(section.branches.count * section.branches.pieces);
  });

  test('keeps to the weights on a loop, though a piece with more doors closes it more easily', async () => {
    const pieces = [room('cross', [5, 5], [2, 2, 2, 2]), room('bend', [5, 5], [2, 2], { weight: 3 })];
    const layout = routeOf([{ id: 'all', use: 'cross', pieces: 8, loops: { pieces: 4, use: 'room' } }]);
    const onLoops = (await soundLevels({ pieces, layout }, 60)).flatMap((level) => withRole(level, 'loop'));
    expect(onLoops.filter(({ piece }) => piece === 'bend').length / onLoops.length).toBeCloseTo(0.75, 1);
  });

  test.each([
    ['fewer ends than dead ends that must appear', { min: 4 }, { branches: { pieces: 3 } }],
    [
      'a dead end that must appear, and whose door meets none',
      { min: 1, turn: false, map: ['#++#', '#..#', '####'] },
      {},
    ],
    ['a dead end that must appear, and has no weight at its ends', { min: 1, weight: { byDepth: [0, 1, 0] } }, {}],
  ])('with %s is refused by counting', async (_, keys, sides) => {
    const pieces = [...MIXED, room('den', [4, 4], [1], keys)];
    const sections = [{ id: 'all', pieces: '9..12', ...sides }];
    const bundle = await bakeRecipe({ pieces, layout: routeOf(sections, { corridors: { carve: true } }) });
    expect(outcomeOf(bundle, { budget: 0.001 })).toBe('impossible');
  });
});

test('a room with no room for its neighbours is blamed, and not the last of them', async () => {
  const doors = { anywhere: { margin: 1 } };
  const pieces = [
    { id: 'small', size: [5, 5], doors },
    { id: 'large', size: [14, 14], doors },
  ];
  const links = seeds(5).map((i) => `hub-r${i}`);
  const bundle = await bakeRecipe({
    pieces,
    layout: graphOf(links, { rooms: { hub: { use: 'small' } } }, { use: 'large' }),
  });
  const [{ message, notes }] = await refusalOf(() => generate(bundle, { seed: 1, budget: 0.01, explain: false }));
  expect(message).toContain('stuck at the room `hub`');
  expect(notes[0].message).toMatch(/has 5 links.*more than 4/);
});

test('a graph with a `min` of a piece that the player cannot enter is refused by counting', async () => {
  const tomb = { id: 'tomb', tags: 'room', turn: true, min: 1, map: ['#####', '#..^+', '#####'] };
  const bundle = await bakeRecipe({
    player: { radius: 0.4 },
    pieces: [...MIXED, tomb],
    layout: graphOf(['a-b', 'b-c']),
  });
  expect(await refusalOf(() => generate(bundle, { seed: 1, explain: false }))).toContainEqual(
    expect.objectContaining({ code: 'no-door' }),
  );
});

describe.each([
  ['barred', ['##+##', '#.^.#', '+...+', '#...#', '##+##']],
  ['walled off', ['##+##', '#...#', '#####', '#...#', '+...+', '#...#', '##+##']],
])('under caps, a piece with a door that is %s', (_, map) => {
  const bakeWith = (keys) =>
    bakeRecipe({
      player: { radius: 0.4 },
      pieces: [
        room('hall', [5, 5], [2, 2, 2, 2]),
        room('niche', [3, 3], [1], { tags: 'niche' }),
        { id: 'flawed', tags: 'room', turn: true, map, ...keys },
      ],
      layout: graphOf(['a-b', 'b-c', 'c-d', 'd-e', 'e-f', 'f-g', 'g-h', 'h-a'], {
        corridors: { carve: true },
        unused: { cap: 'niche' },
      }),
    });

  test('costs a graph no search, however heavy it is', async () => {
    expect(outcomeOf(await bakeWith({ weight: 1000 }), { seed: 1, budget: 0.01 })).toBe('level');
  });

  test('is refused by counting if it has a `min`', async () => {
    const bundle = await bakeWith({ min: 1 });
    expect(await refusalOf(() => generate(bundle, { seed: 1, explain: false }))).toMatchObject([{ code: 'no-door' }]);
  });
});

test('rooms with hundreds of doors close a loop on a small budget', async () => {
  const pieces = [{ id: 'plaza', tags: 'room', size: [120, 117], doors: { anywhere: { margin: 1 } } }];
  const bundle = await bakeRecipe({ pieces, layout: graphOf(['a-b', 'b-c', 'c-d', 'd-a', 'd-e', 'e-f', 'f-c']) });
  for (const seed of seeds(4)) expect(outcomeOf(bundle, { seed, budget: 0.03 })).toBe('level');
});
