import { expect, test } from 'vitest';
import { pinsOf } from '../../src/generate/pins.ts';
import { generate, verify } from '../../src/index.ts';
import { refusalOf, seeds } from '../helpers.js';
import { bakeLand, box, heightsOf } from '../terrain/kit.js';
import { codesOf, lookOf, reroll } from './kept.js';

const pieces = [
  box('keep', [12, 8, 6], { turn: 'free', mirror: true, max: 1 }),
  box('tower', [6, 4, 9], { turn: true }),
];
const sites = [
  { id: 'drop', start: true, radius: 10, flat: 5 },
  { id: 'fort', count: 2, radius: 20, flat: 10, use: ['keep', 'tower'], region: 'lowland' },
  { id: 'hut', count: '1..3', radius: 10, flat: 5, near: { drop: 70 } },
];
const land = (more) => bakeLand({ sites, ...more }, { pieces });
const placesOf = (level, id) => level.sites.filter(({ site }) => site === id).map(({ at }) => at.slice(0, 2));

test('pinned sites keep their places and pieces on the same land, and others move', async () => {
  const bundle = await land();
  for (const seed of seeds(4)) {
    const { before, after } = reroll(bundle, seed, () => ({ pieces: [1], areas: ['hut'] }));
    expect(after.pieces.map((each) => lookOf(each))).toContain(lookOf(before.pieces[1]));
    expect(placesOf(after, 'hut')).toEqual(expect.arrayContaining(placesOf(before, 'hut')));
    expect(placesOf(after, 'drop')).not.toEqual(placesOf(before, 'drop'));
    expect(after.regions).toEqual(before.regions);
    const [old, now] = [before, after].map(heightsOf);
    expect(old.filter((height, i) => Math.abs(height - now[i]) < 1).length).toBeGreaterThan(old.length / 3);
  }
});

test('a pin in the recipe holds on every land, whatever region lies there', async () => {
  const bundle = await land({ pins: [{ area: 'fort', at: [60.5, 100], piece: 'keep', turn: 33, mirror: true }] });
  for (const level of seeds(6).map((seed) => generate(bundle, { seed }))) {
    expect(verify(bundle, level)).toEqual([]);
    const site = level.sites.find(({ at }) => at[0] === 60.5 && at[1] === 100);
    expect(level.pieces[site.piece]).toMatchObject({ piece: 'keep', turn: 33, mirror: true });
  }
});

const fort = (x, more) => ({ area: 'fort', at: [x, 100], ...more });

test.each([
  ['pin-outside', [fort(5)]],
  ['pin-outside', [fort(50, { area: 'frot' })]],
  ['pins-clash', [fort(50), fort(60)]],
  ['pins-clash', [fort(50), fort(100), fort(150)]],
  ['empty-pin', [fort(50, { piece: 'tower', turn: 45 })]],
  ['empty-pin', [fort(50, { area: 'drop', piece: 'tower' })]],
  ['too-few-pieces', [fort(50, { piece: 'keep' }), fort(150, { piece: 'keep' })]],
])('refuses with %s: %j', async (code, pins) => {
  const bundle = await land();
  expect(codesOf(await refusalOf(() => generate(bundle, { seed: 1, pins })))).toEqual([code]);
});

test('verify finds a site that left its pin', async () => {
  const bundle = await land();
  const level = generate(bundle, { seed: 1 });
  const [pin] = pinsOf(bundle, level, { pieces: [0] });
  const faultsWith = (change) => codesOf(verify(bundle, { ...level, pins: [{ ...pin, ...change }] }));
  expect(faultsWith({})).toEqual([]);
  for (const change of [{ at: [pin.at[0] + 1, pin.at[1]] }, { mirror: !pin.mirror }])
    expect(faultsWith(change)).toEqual(['pin-broken']);
});
