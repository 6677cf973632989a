import { expect, test } from 'vitest';
import { generate } from '../../src/index.ts';
import { bakeRecipe, seeds } from '../helpers.js';
import { rows } from './kit.js';

const MAPS = {
  end: '##### #...# #...+ #...+ #####',
  flat: '##### #...# +...+ +...+ #####',
  pit: '###### #....# #....# +....+ +....+ ##..## ##..## ##..## ##..## ######',
  hatch: '#++# #.H# +.H# +.H# ####',
  loft: '#### #..+ #.H+ #.H# #++#',
};

const bundle = await bakeRecipe({
  view: 'side',
  options: { legs: ['short', 'long'] },
  pieces: Object.entries(MAPS).map(([id, map]) => ({ id, mirror: true, map: rows(map) })),
  player: { height: 2, jump: { up: { by: 'legs', cases: { short: 3, long: 4 } }, across: 4 } },
  layout: { kind: 'route', sections: [{ id: 'all', pieces: 8 }] },
});

/** As a game gets it, with nothing worked out yet. */
const shipped = (findings) => JSON.parse(JSON.stringify({ ...bundle, findings }));
const levelsOf = (each, legs) => seeds(12).map((seed) => generate(each, { seed, options: { legs } }));
const hasPit = (levels) => levels.some(({ pieces }) => pieces.slice(1, -1).some(({ piece }) => piece === 'pit'));

test.each(['short', 'long'])('what baking found changes no level, for a player with %s legs', (legs) => {
  const levels = levelsOf(shipped(bundle.findings), legs);
  expect(levels).toEqual(levelsOf(shipped(undefined), legs));
  expect(hasPit(levels)).toBe(legs === 'long');
});

test('a game takes the findings on trust, unless another revision made them', () => {
  const { revision, answers } = bundle.findings;
  const allStopped = JSON.parse(JSON.stringify(answers).replace(/:"\d\d"/g, ':"00"'));
  expect(() => levelsOf(shipped({ revision, answers: allStopped }), 'short')).toThrow(/impossible/);
  expect(levelsOf(shipped({ revision: revision + 1, answers: allStopped }), 'short')).toEqual(
    levelsOf(bundle, 'short'),
  );
});
