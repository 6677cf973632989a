import { expect, test } from 'vitest';
import { pinsOf } from '../../src/generate/pins.ts';
import { generate, verify } from '../../src/index.ts';
import { refusalOf, seeds } from '../helpers.js';
import { country, sound } from '../tiles/kits.js';
import { codesOf, everyThird, lookOf, reroll } from './kept.js';

const LARGE = { manor: { weight: 3 }, barrow: { weight: 3 } };
const looksOf = ({ pieces }) => pieces.map((each) => lookOf(each));

test.each([
  ['a fixed size', { size: 9, connect: 'path' }],
  ['a rolled size and a border', { size: '5..14', border: 'field' }],
])('pinned tiles stay whole where they were, with %s', async (_, layout) => {
  const bundle = await country(layout, LARGE);
  for (const seed of seeds(12)) {
    const { before, after, kept } = reroll(bundle, seed, everyThird);
    expect(looksOf(after)).toEqual(expect.arrayContaining(kept.pieces.map((index) => lookOf(before.pieces[index]))));
    expect(looksOf(after)).not.toEqual(looksOf(before));
  }
});

test('the same entries give the same level in the recipe as in a request', async () => {
  const bundle = await country({ size: 8 }, LARGE);
  const level = generate(bundle, { seed: 1 });
  const pins = pinsOf(bundle, level, everyThird(level));
  expect(sound(await country({ size: 8, pins }, LARGE), 2).fingerprint).toBe(sound(bundle, 2, { pins }).fingerprint);
});

test('`piece` takes one piece, though others have its id as a tag', async () => {
  const bundle = await country({ size: 4, pins: [{ at: [1, 1], piece: 'lane' }] }, { field: { tags: ['lane'] } });
  for (const seed of seeds(10)) expect(sound(bundle, seed).pieces.some(({ piece }) => piece === 'lane')).toBe(true);
});

test('a turn that the piece does not have is refused', async () => {
  const pins = [{ at: [1, 1], use: 'lane', mirror: true }];
  const [refusal] = await refusalOf(async () => generate(await country({ size: 4, pins }), { seed: 1 }));
  expect(refusal).toMatchObject({ code: 'empty-pin', help: expect.stringContaining('`mirror`') });
});

test('verify finds a tile that is turned or shifted from its pin', async () => {
  const bundle = await country({ size: 6 });
  const pin = { at: [2, 2], first: true, piece: 'manor', turn: 90 };
  const level = sound(bundle, 1, { pins: [pin] });
  for (const change of [{ turn: 180 }, { at: [3, 2] }, { at: [9, 9] }])
    expect(codesOf(verify(bundle, { ...level, pins: [{ ...pin, ...change }] }))).toEqual(['pin-broken']);
});
