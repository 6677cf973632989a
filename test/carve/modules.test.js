import { expect, test } from 'vitest';
import { generate } from '../../src/index.ts';
import { bakeRecipe, refusalOf } from '../helpers.js';
import { soundLevels } from './judge.js';
import { graphOf, GRAPHS, scattered } from './kit.js';

const door = (at, facing) => ({ at, facing, width: 2 });
const module = (id, tags, turn, size, doors) => ({ id, tags, turn, boxes: [[[0, 0, 0], size]], doors });
const kit = (turn) => [
  module(
    'hall',
    'room',
    turn,
    [12, 12, 3],
    [door([0, 6, 0], 'west'), door([12, 6, 0], 'east'), door([6, 0, 0], 'north'), door([6, 12, 0], 'south')],
  ),
  module('gallery', 'tall', turn, [12, 4, 7], [door([0, 2, 0], 'west'), door([12, 2, 4], 'east')]),
  module('straight', 'way', turn, [4, 4, 3], [door([0, 2, 0], 'west'), door([4, 2, 0], 'east')]),
  module('bend', 'way', turn, [4, 4, 3], [door([0, 2, 0], 'west'), door([2, 4, 0], 'south')]),
  module('stair', 'way', turn, [8, 4, 7], [door([0, 2, 0], 'west'), door([8, 2, 4], 'east')]),
];
const corridors = { carve: true, use: 'way' };

test.each([true, 'free'])('the search closes loops with modules that have `turn: %s`', async (turn) => {
  const levels = await soundLevels({ pieces: kit(turn), layout: graphOf(scattered(20, 6), { corridors }) });
  expect(levels.some(({ links }) => new Set(links.map(({ at }) => at[2])).size > 1)).toBe(true);
});

test('it takes the stairs where a loop must change storey', async () => {
  const layout = graphOf(GRAPHS.ring(3), { corridors: undefined });
  layout.rooms.r1.use = 'tall';
  layout.links[2] = { from: 'r2', to: 'r0', corridors };
  for (const { pieces } of await soundLevels({ pieces: kit(true), layout }))
    expect(pieces.filter(({ piece }) => piece === 'stair').length % 2).toBe(1);
});

test('it lays the loops of a route', async () => {
  const layout = {
    kind: 'route',
    sections: [{ id: 'all', use: 'room', pieces: 12, loops: { count: 3, ...corridors } }],
  };
  for (const { pieces, links } of await soundLevels({ pieces: kit(true), layout }))
    expect(links.length - pieces.length + 1).toBe(3);
});

test('modules with nothing to lay are refused', async () => {
  const make = async () =>
    generate(await bakeRecipe({ pieces: kit(true), layout: graphOf(GRAPHS.ring(3)) }), { seed: 1 });
  expect(await refusalOf(make)).toMatchObject([{ code: 'needs-cells', help: expect.stringContaining('`use`') }]);
});
