import { describe, expect, test } from 'vitest';
import { pinsOf } from '../../src/generate/pins.ts';
import { generate, verify } from '../../src/index.ts';
import { refusalOf, seeds } from '../helpers.js';
import { bakeWalk, kitWithout, soundLevels, square } from '../walk/kit.js';
import { codesOf, everyThird, lookOf, reroll } from './kept.js';

const PIECES = [
  ...kitWithout(),
  square('shrine', 'ew', { min: 1, max: 1 }),
  square('gallery', 'new'),
  square('rock', ''),
];
const GRID = { bounds: [25, 25], fill: 'rock', except: 'rock', join: 'path', match: 'atLeast', avoid: 'north' };

const sidesOf = (level, index) =>
  level.doors
    .filter(({ piece, link }) => piece === index && link !== undefined)
    .map(({ facing }) => `${facing}`)
    .sort();

/** The moves of the whole level after which every kept piece stands as it did, with the same doors in use. */
function movesKeeping({ before, after, kept }) {
  const first = before.pieces[kept.pieces[0]];
  const moves = after.pieces.map(({ at }) => [at[0] - first.at[0], at[1] - first.at[1]]);
  const stands = (index, move) => {
    const now = after.pieces.findIndex((placement) => lookOf(placement) === lookOf(before.pieces[index], move));
    return now >= 0 && `${sidesOf(after, now)}` === `${sidesOf(before, index)}`;
  };
  return moves.filter((move) => kept.pieces.every((index) => stands(index, move)));
}

describe.each([
  ['a free walk', { pieces: '14..20' }],
  ['a long walk', { pieces: 80 }],
  ['branches', { pieces: '12..16', branches: [{ count: '1..3', pieces: '1..3' }, { count: '0..1' }] }],
  ['tight bounds', { pieces: '14..18', bounds: [25, 25] }],
  ['a crossing', { pieces: '10..16', bounds: [30, 30], across: 'east' }],
  ['a filled grid', { ...GRID, branches: [{ count: '0..2' }] }],
  ['a filled span', { pieces: 12, fill: 'rock', except: 'rock' }],
])('%s', (_, layout) => {
  test.each([
    ['every third piece', everyThird],
    ['a stretch', () => ({ pieces: [3, 4, 5] })],
    ['the last piece', ({ pieces }) => ({ pieces: [pieces.length - 1] })],
  ])('keeps %s with its turn and joins, and rerolls the rest', async (_, choose) => {
    const bundle = await bakeWalk(layout, PIECES);
    const pairs = seeds(5).map((seed) => reroll(bundle, seed, (level) => choose(level, seed)));
    for (const pair of pairs) expect(movesKeeping(pair).length).toBeGreaterThan(0);
    expect(pairs.some(({ before, after }) => before.fingerprint !== after.fingerprint)).toBe(true);
  });

  test('with every piece pinned, gives the same pieces', async () => {
    const { before, after } = reroll(await bakeWalk(layout, PIECES), 1, ({ pieces }) => ({
      pieces: [...pieces.keys()],
    }));
    expect(after.pieces.map((each) => lookOf(each))).toEqual(
      expect.arrayContaining(before.pieces.map((each) => lookOf(each))),
    );
  });
});

test('a pin in the recipe may give only a step, even for a piece that needs a third join', async () => {
  const pins = [
    { step: 3, use: 'shrine' },
    { step: 6, use: 'gallery' },
  ];
  for (const { pieces, path } of soundLevels(await bakeWalk({ pieces: '5..14', pins }, PIECES), 10))
    expect([pieces[path[3]].piece, pieces[path[6]].piece]).toEqual(['shrine', 'gallery']);
});

test('on a filled grid a pin may give only a place', async () => {
  const pins = [
    { at: [1, 2], piece: 'shrine', turn: 0 },
    { at: [3, 3], use: 'rock' },
  ];
  for (const { pieces } of soundLevels(await bakeWalk({ ...GRID, pins }, PIECES), 10))
    expect(pieces.map((each) => lookOf(each))).toEqual(
      expect.arrayContaining(['shrine 5,10 0 false', 'rock 15,15 0 false']),
    );
});

test("new pins take their places from the recipe's", async () => {
  const bundle = await bakeWalk({ pieces: 12, pins: [{ step: 2, at: [-40, 70] }] }, PIECES);
  const pair = reroll(bundle, 1, () => ({ pieces: [2, 8] }));
  expect(pair.after.pins[0]).toMatchObject({ step: 2, at: [-40, 70] });
  expect(movesKeeping(pair)).toHaveLength(1);
});

test.each([
  ['bad-pin', [{ at: [1, 1], use: 'shrine' }]],
  ['pin-outside', [{ step: 12 }]],
  ['pin-outside', [{ step: 4, joins: ['east'] }]],
  ['pin-outside', [{ rule: 'branches.0', step: 0 }]],
  ['empty-pin', [{ step: 2, piece: 'corner', joins: ['east', 'west'] }]],
  ['empty-pin', [{ step: 2, piece: 'nothing' }]],
  [
    'pins-clash',
    [
      { step: 1, at: [0, 0] },
      { step: 3, at: [0, 0] },
    ],
  ],
  [
    'pins-clash',
    [
      { step: 1, at: [0, 0] },
      { step: 3, at: [4, 0] },
    ],
  ],
  [
    'pins-clash',
    [
      { step: 1, at: [0, 0] },
      { step: 3, at: [1, 0] },
    ],
  ],
])('refuses with %s and its line: %j', async (code, pins) => {
  const [refusal] = await refusalOf(async () => generate(await bakeWalk({ pieces: 12, pins }, PIECES), { seed: 1 }));
  expect(refusal).toMatchObject({ code, line: expect.any(Number), help: expect.any(String) });
});

test('verify finds a pin of piece, turn, place or joins that does not hold', async () => {
  const bundle = await bakeWalk({ pieces: 12 }, PIECES);
  const level = generate(bundle, { seed: 1 });
  const [first, pin] = pinsOf(bundle, level, { pieces: [0, 5] });
  const faultsWith = (change) => codesOf(verify(bundle, { ...level, pins: [first, { ...pin, ...change }] }));
  expect(faultsWith({})).toEqual([]);
  for (const change of [
    { piece: 'rock' },
    { turn: (pin.turn + 90) % 360 },
    { at: [50, 50] },
    { joins: [] },
    { step: 6 },
  ])
    expect(faultsWith(change)).toEqual(['pin-broken']);
});
