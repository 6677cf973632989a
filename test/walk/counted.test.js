import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { generate } from '../../src/index.ts';
import { refusalOf } from '../helpers.js';
import { bakeWalk, countOf, KIT, kitWithout, soundLevels, square } from './kit.js';

const kit = (changes, ...without) => kitWithout(...without).map((piece) => ({ ...piece, ...changes[piece.id] }));
const twigs = (count, pieces = 1) => ({ join: 'path', branches: { count, pieces } });
const offCentre = (id, sides, keys) => square(id, sides, { offset: 1, mirror: true, ...keys });

describe('a walk steers by `min` and `max`', () => {
  test.each([
    ['a crossing and a tee', { pieces: 17, ...twigs('2..4', '1..3') }, kit({ cross: { min: 1 }, tee: { min: 1 } })],
    ['every branch in a pair', { pieces: 70, ...twigs(30) }, kit({ cross: { min: 15 } })],
    ['crossings where it touches itself', { pieces: 40 }, kit({ cross: { min: 7 } })],
    ['every square claimed', { pieces: 120, join: 'path' }, kit({ corridor: { min: 30 }, corner: { min: 88 } })],
    ['a branch on every square', { pieces: 32, ...twigs(30) }, kit({}, 'corridor', 'corner')],
    ['an even number of branches', { pieces: 30, ...twigs('5..8') }, kit({}, 'tee')],
    [
      'only the pieces whose doors meet one that must appear',
      { pieces: 20, join: 'path' },
      [...kit({}), offCentre('odd-end', 'e'), offCentre('odd-corridor', 'ew', { min: 1, weight: 0.01 })],
    ],
  ])('%s', async (_, layout, pieces) => {
    for (const level of soundLevels(await bakeWalk(layout, pieces), 3, { budget: 0.2 }))
      for (const { id, min = 0 } of pieces) expect(countOf(level, id)).toBeGreaterThanOrEqual(min);
  });
});

describe('what no walk can meet is refused with its cause', () => {
  test.each([
    [/`cross` must appear/, { pieces: 40, ...twigs(1) }, kit({ cross: { min: 1 } })],
    [/`cross` must appear/, { pieces: 30, bounds: [10, 200] }, kit({ cross: { min: 1 } })],
    [/too few of `end`/, { pieces: 40 }, kit({ end: { weight: 0, min: 1 } })],
    [/no tee.* 7 branches/, { pieces: 40, ...twigs(7) }, kit({}, 'tee')],
    [/the doors of `odd` lead to no other piece/, { pieces: 40 }, [...kit({}), offCentre('odd', 'ew', { min: 1 })]],
  ])('%s', async (message, layout, pieces) => {
    const bundle = await bakeWalk(layout, pieces);
    const [fault] = await refusalOf(() => generate(bundle, { seed: 1, budget: 0.05 }));
    expect(fault).toMatchObject({ kind: 'impossible', message: expect.stringMatching(message) });
  });
});

test('a walk that asks for exactly the pieces of some level is built', async () => {
  const pieces = [
    ...Object.values(KIT),
    ...['e', 'ew', 'nw', 'new'].map((sides) => offCentre(`odd-${sides}`, sides)),
    { id: 'shift', turn: true, mirror: true, weight: 2, map: ['#####', '#...#', '+...#', '#...+', '#####'] },
  ];
  const layouts = fc.record(
    {
      pieces: fc.constantFrom(5, '6..9', 12),
      join: fc.constantFrom('touching', 'path'),
      avoid: fc.constantFrom('north', 'west'),
      branches: fc.record({ count: fc.constantFrom(1, '0..3'), pieces: fc.constantFrom(1, '1..2') }),
    },
    { requiredKeys: ['pieces'] },
  );
  const isBuiltAgain = async (layout, seed) => {
    const level = generate(await bakeWalk(layout, pieces), { seed });
    const exact = pieces.map((piece) => ({ ...piece, min: countOf(level, piece.id), max: countOf(level, piece.id) }));
    expect(soundLevels(await bakeWalk(layout, exact), 1)[0].pieces).toHaveLength(level.pieces.length);
  };
  await fc.assert(fc.asyncProperty(layouts, fc.nat(), isBuiltAgain), {
    seed: 1,
    numRuns: Number(process.env.RUNS ?? 20),
  });
});
