import { expect, test } from 'vitest';
import { generate } from '../../src/index.ts';
import { bakeRecipe, refusalOf, seeds } from '../helpers.js';
import { countOf, paths, sound, tile } from './kits.js';

const TOWN = [
  tile('field', 'field'),
  tile('lane', paths('north', 'south'), { weight: 6 }),
  tile('corner', paths('north', 'east'), { weight: 3 }),
];
const ends = { north: ['path', 'field'], east: ['path', 'field'], south: ['field', 'path'], west: ['field', 'path'] };

test.each([
  ['only lanes and corners', []],
  ['one roundabout', [tile('roundabout', ends, { size: [8, 8], min: 1, max: 1 })]],
  ['two forks', [tile('fork', paths('north', 'east', 'south'), { weight: 2, max: 2 })]],
])('heavy road weights give one road all over a town with %s', async (_, more) => {
  const layout = { kind: 'tiles', grid: 4, size: 32, border: 'field', connect: 'path' };
  const bundle = await bakeRecipe({ pieces: [...TOWN, ...more], layout });
  for (const seed of seeds(6)) expect(countOf(sound(bundle, seed), 'field')).toBeLessThan(0.4 * 32 * 32);
});

test('roads that are crossed over into one lose no piece that a `min` asks for', async () => {
  const inn = tile('inn', paths('north', 'south'), { weight: 0.3, min: 5, max: 6 });
  const layout = { kind: 'tiles', grid: 4, size: 7, border: 'field', connect: 'path' };
  const bundle = await bakeRecipe({ pieces: [...TOWN, inn], layout });
  for (const seed of seeds(150)) expect(countOf(generate(bundle, { seed }), 'inn')).toBeGreaterThanOrEqual(5);
});

const townOf = (pieces, layout) =>
  bakeRecipe({ pieces, layout: { kind: 'tiles', grid: 4, size: 12, border: 'field', connect: 'path', ...layout } });
const gate = (min) => tile('gate', paths('north'), { min });
const fork = (max) => tile('fork', paths('north', 'east', 'south'), { max });

test.each([
  [/3 dead ends.* only 2/, [...TOWN, gate(3)], {}],
  [/5 dead ends.* only 4/, [...TOWN, gate(5), fork(2)], {}],
  [/3 dead ends/, [...TOWN, gate(2), tile('well', paths('north'))], { pins: [{ at: [3, 3], use: 'well' }] }],
  [/needs four bends/, [TOWN[0], { ...TOWN[1], min: 1 }, { ...TOWN[2], max: 3 }, fork()], {}],
])('a network that counting rules out is refused: %s', async (message, pieces, layout) => {
  const bundle = await townOf(pieces, layout);
  const [fault] = await refusalOf(() => generate(bundle, { seed: 1, budget: 0.001 }));
  expect(fault).toMatchObject({ kind: 'impossible', message: expect.stringMatching(message) });
});

test('a network with just enough forks, or bends, is built', async () => {
  sound(await townOf([...TOWN, gate(4), fork(2)], { size: 6 }), 1);
  sound(await townOf([TOWN[0], { ...TOWN[1], min: 1 }, { ...TOWN[2], max: 4 }], { size: 6 }), 1);
});
