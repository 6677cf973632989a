import { describe, expect, test } from 'vitest';
import { generate, verify } from '../../src/index.ts';
import { bakeRecipe, refusalOf } from '../helpers.js';
import { graphOf, MODULES, ROOMS, routeOf, soundLevels } from './kits.js';

const turning = (...turns) =>
  MODULES.map((piece, index) => ({ ...piece, mirror: true, turn: turns[index % turns.length] }));
const slanted = {
  id: 'slanted',
  turn: 'free',
  mirror: true,
  boxes: [[[0, 0, 0], [3, 3, 3]], { min: [2, 1, 0], max: [8, 3, 3], turn: 25 }], // prettier-ignore
  doors: [{ at: [0, 1.5], facing: 180, width: 1.5 }, { at: [1.5, 0], facing: 270, width: 1.5 }, { at: [1, 3], facing: 90, width: 1.5 }], // prettier-ignore
};
const thick = {
  id: 'thick',
  turn: true,
  map: ['###+###', '###.###', '##...##', '+.....+', '##...##', '###.###', '###+###'],
};
const cut = (id, map, width) => ({ id, turn: true, map, doors: { anywhere: { width, margin: 1 } } });
const CUT = [
  cut('small', ['#####', '#...#', '#...#', '#####'], 2),
  cut('large', ['########', ...Array(4).fill('#......#'), '########'], 2),
];
const tall = {
  id: 'tall',
  turn: true,
  size: [4, 6],
  doors: [{ at: [0, 3] }, { at: [4, 3] }, { at: [2, 0] }, { at: [2, 6] }].map((door) => ({ ...door, width: 2 })),
};
const shifted = {
  id: 'shifted',
  mirror: true,
  size: [8, 6],
  doors: [{ at: [0, 1] }, { at: [0, 3] }, { at: [8, 3] }, { at: [3, 6] }, { at: [6, 0] }].map((door) => ({
    ...door,
    width: 2,
  })),
};
const chicane = {
  id: 'chicane',
  mirror: true,
  turn: true,
  size: [5, 4],
  doors: [{ at: [0, 1] }, { at: [5, 1] }, { at: [5, 2] }].map((door) => ({ ...door, width: 2 })),
};
const split = { id: 'split', turn: true, map: ['#+###', '+.#.+', '###+#'] };

describe.each([
  ['boxes with quarter turns', turning(true), {}],
  ['boxes that turn freely, by quarters and not at all', turning('free', true, 'free', false), {}],
  ['boxes turned within their piece, in bounds', [slanted, ...MODULES], { bounds: [40, 40, 10] }],
  ['walls two cells thick, shared', [thick], { overlap: 2 }],
  ['shared walls on a base grid', [ROOMS[0]], { overlap: 1, grid: 4 }],
  ['wide doors cut anywhere in shared walls', CUT, { overlap: 1 }],
  ['caps in shared walls', ROOMS, { overlap: 1, unused: { cap: 'cap' } }],
  ['an oblong grid, with doors that are off it', [tall, shifted], { grid: [4, 6] }],
  ['doors that overlap', [chicane, tall], {}],
  ['rooms in two halves', [split, ROOMS[0]], {}],
])('%s', (_, pieces, keys) => {
  test.each([
    ['route', routeOf([{ id: 'halls', pieces: 12, branches: [{ count: 2, pieces: '1..2' }] }], keys), 14],
    ['graph', graphOf(['a-b', 'b-c', 'b-d', 'd-e', 'd-f', 'f-g'], { corridors: { pieces: '0..1' }, ...keys }, {}), 7],
  ])('make a sound %s', async (_, layout, fewest) => {
    for (const level of await soundLevels({ pieces, layout }, 12))
      expect(level.pieces.length).toBeGreaterThanOrEqual(fewest);
  });
});

test('floor stays floor where the walls are thinner than the `overlap`', async () => {
  const pieces = [
    { id: 'yard', map: ['#######', '#....##', '#.....+', '#....##', '#######'] },
    { id: 'den', map: ['  #####', '###...#', '+.....#', '###...#', '  #####'] },
  ];
  const rooms = { a: { use: 'yard' }, b: { use: 'den', spawn: { rat: 4 } } };
  const layout = { kind: 'graph', overlap: 2, rooms, links: [['a', 'b']] };
  const bundle = await bakeRecipe({ pieces, actors: { rat: {} }, layout });
  const level = generate(bundle, { seed: 1 });
  expect([level.goal, level.actors.length, verify(bundle, level)]).toEqual([[8.5, 2.5, 0], 4, []]);
});

test('a door in a wall that is thinner than the `overlap` is refused', async () => {
  const pieces = [{ id: 'cell', turn: true, map: ['#####', '#...#', '#...+', '#...#', '#####'] }];
  const layout = { kind: 'route', overlap: 2, sections: [{ id: 'way', pieces: 2 }] };
  expect(await refusalOf(() => bakeRecipe({ pieces, layout }))).toMatchObject([{ code: 'no-wall-to-share' }]);
});
