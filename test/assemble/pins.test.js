import { describe, expect, test } from 'vitest';
import { generate, pinsOf, verify } from '../../src/index.ts';
import { bakeRecipe, refusalOf, seeds } from '../helpers.js';
import { graphOf, MODULES, OUTLINES, ROOMS, routeOf, SQUARES } from './kits.js';

const around = (middle, keys, use = 'room') =>
  routeOf(
    [
      { id: 'a', use, pieces: '2..4' },
      { id: 'b', use, ...middle },
      { id: 'c', use, pieces: '2..4' },
    ],
    keys,
  );
const sides = {
  branches: [{ count: '1..3', pieces: '1..3', use: 'room', branches: [{ count: '0..1', pieces: 1, use: 'end' }] }],
  loops: [{ pieces: '3..6', use: ['room', 'way'] }],
};
const links = ['a-b', 'b-c', 'c-d', 'd-a', 'c-e', 'e-f', 'a-g'];
const slack = { corridors: { use: 'way', pieces: '0..3' } };
const inB = ({ area }) => area === 'b';

/** Pieces as they lie against the first of them. */
function shapeOf(pieces) {
  const low = [0, 1, 2].map((axis) => Math.min(...pieces.map(({ at }) => at[axis])));
  const place = (at) => at.map((value, axis) => Math.round((value - low[axis]) * 100 + 0.123));
  return pieces.map(({ piece, at, turn, mirror }) => `${piece} ${place(at)} ${turn} ${mirror}`).sort();
}

async function pinned(pieces, layout, keeps, seed) {
  const bundle = await bakeRecipe({ pieces, layout });
  const level = generate(bundle, { seed });
  const indexes = [...level.pieces.keys()].filter((index) => keeps(level.pieces[index]));
  const pins = pinsOf(bundle, level, { pieces: indexes });
  return { level, bundle: await bakeRecipe({ pieces, layout: { ...layout, pins } }) };
}

test.each([
  ['a section with its branches and loops', ROOMS, around({ pieces: '7..10', ...sides }), inB],
  ['a section with caps', ROOMS, around({ pieces: '5..8', ...sides }, { unused: { cap: 'cap' } }), inB],
  [
    'a section of a ranged length',
    SQUARES,
    around({ use: ['square', 'long'], length: '8..20' }, { grid: 3 }, 'square'),
    inB,
  ],
  ['a section with doors anywhere', OUTLINES, around({ pieces: '4..6' }), inB],
  ['a section of free modules', MODULES, around({ pieces: '4..6' }, {}, ['tube', 'hub', 'wedge']), inB],
  ['a ring of rooms', OUTLINES, graphOf(links), ({ area }) => 'abcd'.includes(area)],
  ['part of a ring', OUTLINES, graphOf(links), ({ area }) => 'bcd'.includes(area)],
])('%s keeps its shape while the rest is rolled again', async (_, pieces, layout, keeps) => {
  for (const first of seeds(2)) {
    const { level, bundle } = await pinned(pieces, layout, keeps, first);
    const others = seeds(3, 10).map((seed) => generate(bundle, { seed, explain: false }));
    for (const other of others) {
      expect(verify(bundle, other)).toEqual([]);
      expect(shapeOf(other.pieces.filter(keeps))).toEqual(shapeOf(level.pieces.filter(keeps)));
    }
    expect(new Set(others.map(({ fingerprint }) => fingerprint)).size).toBeGreaterThan(1);
  }
});

test.each([
  ['route', around({ pieces: '7..10', ...sides })],
  ['graph with corridors and caps', graphOf(links, { ...slack, unused: { cap: 'cap' } })],
])('a %s that is pinned whole comes back whole', async (_, layout) => {
  const { level, bundle } = await pinned(ROOMS, layout, () => true, 1);
  expect(shapeOf(generate(bundle, { seed: 5, explain: false }).pieces)).toEqual(shapeOf(level.pieces));
});

test('pins across the end of a section keep its size, which is the only one at which they hold', async () => {
  const bundle = await bakeRecipe({ pieces: ROOMS, layout: around({ pieces: '2..9' }) });
  const level = generate(bundle, { seed: 1 });
  const last = level.pieces.findLastIndex(inB);
  const pins = pinsOf(bundle, level, { pieces: [last, last + 1] });
  for (const seed of seeds(6))
    expect(generate(bundle, { seed, pins, budget: 0.001 }).pieces.filter(inB)).toHaveLength(
      level.pieces.filter(inB).length,
    );
});

describe('pins written by hand', () => {
  const pieces = ROOMS.map((piece) => (piece.id === 'hook' ? { ...piece, max: 1 } : piece));
  const withPins = (...pins) => bakeRecipe({ pieces, layout: around({ pieces: '2..9' }, { pins }) });

  test('get their step, and the one piece that there is', async () => {
    const bundle = await withPins({ area: 'b', step: 6, piece: 'hook', turn: 90 });
    for (const seed of seeds(6))
      expect(generate(bundle, { seed }).pieces.filter(inB)[6]).toMatchObject({ piece: 'hook', turn: 90 });
  });

  test('end a branch, if only its `end` allows their piece', async () => {
    const pins = [{ area: 'b', rule: 'branches.0', piece: 'den' }];
    const branches = [{ pieces: '1..5', use: 'way', end: 'end' }];
    const bundle = await bakeRecipe({ pieces, layout: around({ pieces: 9, branches }, { pins }) });
    for (const seed of seeds(6))
      expect(generate(bundle, { seed, budget: 0.02 }).pieces.filter(({ rule }) => rule)).toHaveLength(1);
  });

  test('are missed in a level that was made without them', async () => {
    const level = generate(await withPins({ area: 'b', piece: 'cross' }), { seed: 1 });
    const faults = verify(await withPins({ area: 'b', piece: 'hall' }), level);
    expect(faults.map(({ code }) => code)).toEqual(['wrong-bundle', 'pin-broken']);
  });

  test.each([
    ['pin-outside', [{ area: 'z', piece: 'hall' }]],
    ['pin-outside', [{ area: 'b', step: 9, piece: 'hall' }]],
    ['bad-pin', [{ area: 'b', piece: 'hall', at: [0, 0] }]],
    ['empty-pin', [{ area: 'b', piece: 'duct' }]],
    [
      'pins-clash',
      [
        { area: 'b', piece: 'hall' },
        { area: 'b', piece: 'cross' },
      ],
    ],
  ])('are refused as %s, with a line', async (code, pins) => {
    const [refusal] = await refusalOf(async () => generate(await withPins(...pins), { seed: 1 }));
    expect(refusal).toMatchObject({ code, line: expect.any(Number), help: expect.any(String) });
  });
});
