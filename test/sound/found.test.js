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
