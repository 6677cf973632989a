// Faults that the random recipes found, each in the smallest recipe that shows it.
import { expect, test } from 'vitest';
import { generate, verify } from '../../src/index.ts';
import { bakeRecipe, seeds } from '../helpers.js';
import { faultsIn } from './flood.js';
import { written } from './written.js';

async function expectSound(recipe, count = 6) {
  const bundle = await bakeRecipe(recipe);
  for (const seed of seeds(count)) {
    const level = generate(bundle, { seed });
    const files = await written(bundle, level, level.terrain && { formats: ['nav'] });
    expect([...faultsIn(files, recipe), ...verify(bundle, level)], `seed ${seed}`).toEqual([]);
  }
}

test('on land, blockers do not shut one another in', () =>
  expectSound({
    actors: { crate: { blocks: true } },
    layout: {
      kind: 'terrain',
      size: 48,
      spacing: 4,
      relief: 2,
      sites: [{ id: 'camp', radius: 12, spawn: { crate: { density: 0.8 } } }],
    },
  }));

const END = { id: 'end', turn: true, map: ['#####', '#...#', '#...+', '#...#', '#####'] };
const routeOf = (...uses) => ({ kind: 'route', sections: uses.map((use, i) => ({ id: `s${i}`, use, pieces: 1 })) });

test('a start that a hut walls in moves, and is sound', () =>
  expectSound({
    pieces: [{ id: 'hut', map: ['#####', '#...#', '#...#', '#...#', '#####'] }],
    layout: { kind: 'terrain', size: 48, relief: 2, sites: [{ id: 'camp', radius: 12, use: 'hut' }] },
  }));

test('blockers leave the way through a gate clear', () =>
  expectSound({
    pieces: [
      END,
      { id: 'hall', legend: { g: { actor: 'gate' } }, map: ['######', '#....#', '+g...+', '#....#', '######'] },
    ],
    actors: { gate: { blocks: 'gate' }, crate: { blocks: true } },
    spawn: { crate: { density: 1 } },
    layout: routeOf('end', 'hall', 'end'),
  }));

test('what is drawn under a part made of boxes is left out', () =>
  expectSound({
    pieces: [
      { ...END, map: END.map.with(1, '#v..#'), legend: { v: { actor: 'vase' } }, parts: { use: 'desk', at: [1, 1] } },
      { id: 'desk', boxes: [{ min: [0, 0, 0], max: [1, 1, 1] }] },
    ],
    layout: routeOf('end', 'end'),
  }));

test('a part does not fill a dead end with hazards up to its door', () =>
  expectSound({
    pieces: [
      END,
      { id: 'nook', map: ['####', '+..#', '####'], parts: { use: 'spikes', at: [1, 1] } },
      { id: 'spikes', map: ['^^'] },
    ],
    layout: { ...routeOf('end', 'nook'), overlap: 1 },
  }));

test.each([
  ['wall', ['#####', '+#..#', '##..+', '#####'], {}],
  [
    'hazards, for a player who jumps',
    ['#####', '+^..#', '##..+', '#####'],
    { view: 'side', player: { jump: { up: 1 } } },
  ],
])('a dead end is not entered by a door that has behind it only %s', (_, map, more) =>
  expectSound({
    pieces: [
      { id: 'porch', mirror: true, map: ['####', '#..#', '#..+', '####'] },
      { id: 'den', mirror: true, map },
    ],
    layout: { ...routeOf('porch', 'den'), overlap: 1 },
    ...more,
  }),
);

test('the goal is not put in a shared doorway, where it would lie before the lock', () =>
  expectSound({
    pieces: [
      END,
      { id: 'duct', tags: 'last', weight: 3, map: ['##', '++', '##'] },
      { id: 'nook', tags: 'last', map: ['###', '+.#', '###'] },
    ],
    layout: { ...routeOf('end', 'last'), overlap: 1, locks: 1 },
  }));

test("a tile map's goal is a socket that can be reached", () => {
  const tile = (id, socket, map, more) => ({ id, edges: 'grass', legend: { s: { socket } }, map, min: 1, ...more });
  return expectSound({
    pieces: [
      tile('camp', 'start', ['...', '.s.', '...'], { max: 1 }),
      tile('glade', 'goal', ['...', '.s.', '...']),
      tile('pen', 'goal', ['###', '#s#', '###'], { max: 2, weight: 9 }),
    ],
    layout: { kind: 'tiles', grid: 3, size: 4 },
  });
});

/** A locked way in, and a one-way link back through the same wall. */
const thereAndBack = (layout) => ({
  pieces: [
    { id: 'room', map: ['#######', ...Array(5).fill('#.....#'), '#######'], doors: { anywhere: { margin: 1 } } },
  ],
  layout: {
    kind: 'graph',
    rooms: { yard: {}, keep: {} },
    links: [
      { from: 'yard', to: 'keep', lock: 'iron' },
      { from: 'keep', to: 'yard', oneWay: true },
    ],
    ...layout,
  },
});

test.each([{}, { overlap: 1 }, { overlap: 1, corridors: { carve: true } }])(
  'two links between two rooms are told apart, with %j',
  (layout) => expectSound(thereAndBack(layout)),
);

test('verify finds the way round a lock by the next door in a shared wall', async () => {
  const bundle = await bakeRecipe(thereAndBack({ overlap: 1 }));
  const level = structuredClone(generate(bundle, { seed: 1 }));
  const back = level.links.findIndex(({ oneWay }) => oneWay);
  const { at, facing } = level.links[1 - back];
  const along = facing[0] ? 1 : 0;
  const beside = at[along] + Math.sign(level.links[back].at[along] - at[along]);
  for (const moved of [level.links[back], ...level.doors.filter(({ link }) => link === back)]) moved.at[along] = beside;
  expect(verify(bundle, level).map(({ message }) => message)).toContainEqual(
    expect.stringContaining('no wall between'),
  );
});

const DUCT = { id: 'duct', turn: true, weight: 9, map: ['##', '++', '##'] };
const CROSS = { id: 'cross', map: ['##+##', '#...#', '+...+', '#...#', '##+##'] };

test.each([
  { kind: 'graph', rooms: { a: { use: 'cross' }, b: { use: 'cross' }, c: {} }, links: [['a', 'b'], ['a', 'c']], goal: 'b' }, // prettier-ignore
  { kind: 'route', sections: [{ id: 'way', use: 'cross', pieces: 3, branches: { count: 2, pieces: 1, use: ['duct', 'cross'] } }] }, // prettier-ignore
])('a dead end of a $kind does not lie wholly in a shared wall', (layout) =>
  expectSound({ pieces: [CROSS, DUCT], layout: { ...layout, overlap: 1 } }),
);

test('a cap is not entered by a door that has behind it only another, walled', () =>
  expectSound({
    pieces: [
      CROSS,
      {
        id: 'bent',
        tags: 'nook',
        turn: true,
        map: ['###', '##+', '#.#', '###'],
        doors: { at: [1.5, 0], optional: true },
      },
      { id: 'plain', tags: 'nook', turn: true, weight: 0.1, map: ['###', '#.+', '###'] },
    ],
    layout: { ...routeOf('cross', 'cross'), overlap: 1, unused: { cap: 'nook' } },
  }));

test('a socket under the hazards of a part is gone', () =>
  expectSound({
    pieces: [
      {
        ...END,
        map: END.map.with(1, '#s.s#'),
        legend: { s: { socket: 'shelf' } },
        parts: { use: 'spikes', at: [1, 1] },
      },
      { id: 'spikes', map: ['^'] },
    ],
    actors: { gem: { needs: { tags: 'shelf' } } },
    spawn: { gem: 2 },
    layout: routeOf('end', 'end'),
  }));

test.each([{ map: ['#'] }, { map: ['^'] }, { boxes: [{ min: [0, 0, 0], max: [1, 1, 1] }] }])(
  'no deposit lies under a part of %j',
  (shape) =>
    expectSound({
      pieces: [
        { ...END, map: END.map.with(1, '#rr.#'), legend: { r: { socket: 'resource' } }, parts: { use: 'rubble', at: [1, 1] } }, // prettier-ignore
        { id: 'rubble', ...shape },
      ],
      resources: { ore: { deposits: 2, amount: 50, radius: 1 } },
      layout: routeOf('end', 'end'),
    }),
);

test('no deposit lies in a door that is walled', () => {
  const sockets = [0.5, 2.5].map((x) => ({ at: [x, 2.5], tags: 'resource' }));
  return expectSound({
    pieces: [{ ...CROSS, sockets }],
    resources: { ore: { deposits: 2, amount: 50 } },
    layout: routeOf('cross', 'cross'),
  });
});

test('no deposit lies in a gap that is no door', () => {
  const sockets = [0.5, 2.5].map((y) => ({ at: [2.5, y], tags: 'resource' }));
  return expectSound({
    pieces: [{ ...END, map: END.map.with(0, '#...#'), sockets }],
    resources: { ore: { deposits: 2, amount: 50 } },
    layout: routeOf('end', 'end'),
  });
});

test('a deposit lies on a socket of an inner piece, though an outer one has the same id', async () => {
  const withOreAt = (at) => ({ ...CROSS, sockets: [{ at, tags: 'resource' }] });
  const yard = ['####+#####', ...Array(8).fill('#........#'), '##########'];
  const recipe = {
    pieces: [withOreAt([1.5, 1.5]), { id: 'yard', map: yard, inside: 'hut.json' }],
    resources: { ore: { deposits: 2, amount: 50 } },
    layout: routeOf('cross', 'yard'),
  };
  const hut = { format: 1, pieces: [withOreAt([3.5, 3.5])], layout: routeOf('cross') };
  const bundle = await bakeRecipe(recipe, { 'hut.json': JSON.stringify(hut) });
  expect(verify(bundle, generate(bundle, { seed: 1 }))).toEqual([]);
});

test('a wide player gets past the shared doorway of a dead end, or the part before it is left out', () =>
  expectSound({
    player: { radius: 0.8 },
    pieces: [
      { id: 'hall', map: ['######', '#....#', '+....+', '+....+', '#....#', '##++##'] },
      { id: 'den', map: ['##++##', '#...##', '#....#', '#....#', '#....#', '######'], parts: { use: 'desk', at: [2, 1], chance: 0.7 } }, // prettier-ignore
      { id: 'desk', boxes: [{ min: [0, 0, 0], max: [1, 1, 1] }] },
    ],
    layout: { kind: 'route', sections: [{ id: 'way', use: 'hall', pieces: 2, branches: { count: 1, pieces: 1, use: 'den' } }], overlap: 1 }, // prettier-ignore
  }));

test('a cap is not entered by a door that has behind it only water, for a player who breaks walls', () =>
  expectSound({
    view: 'side',
    player: { jump: { up: 1 }, breaks: true },
    pieces: [
      { id: 'hall', map: ['#####', '+...+', '#####'] },
      { id: 'pool', tags: 'nook', mirror: true, map: ['####', '#..#', '#.~+', '####'] },
      { id: 'plain', tags: 'nook', mirror: true, weight: 0.1, map: ['###', '#.+', '###'] },
    ],
    layout: { ...routeOf('hall', 'hall'), overlap: 1, unused: { cap: 'nook' } },
  }));

test('verify finds a deposit that has spread into a wall', async () => {
  const bundle = await bakeRecipe({
    pieces: [{ ...END, sockets: [{ at: [1.5, 1.5], tags: 'resource' }] }],
    resources: { ore: { deposits: 1, amount: 50, radius: 1 } },
    layout: routeOf('end'),
  });
  const level = structuredClone(generate(bundle, { seed: 1 }));
  const [centre, cell] = level.deposits[0].cells;
  for (const axis of [0, 1]) cell[axis] = 2 * centre[axis] - cell[axis];
  expect(verify(bundle, level).map(({ code }) => code)).toEqual(['wrong-fingerprint', 'bad-deposit']);
});
