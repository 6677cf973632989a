import { describe, expect, test } from 'vitest';
import { streamOf } from '../../src/core/random.ts';
import { generate, keeping, pinsOf, verify } from '../../src/index.ts';
import { bakeRecipe, refusalOf, seeds } from '../helpers.js';
import { bakeLand, box } from '../terrain/kit.js';
import { country } from '../tiles/kits.js';
import { bakeWalk, kitWithout, square } from '../walk/kit.js';

const ROUNDS = Number(process.env.PIN_ROUNDS ?? 12);
const QUICK = { budget: 0.05, explain: false };
const tags = ['room'];
const PIECES = [
  square('hall', 'nesw', { tags }),
  square('fork', 'new', { tags }),
  square('bend', 'ne', { tags }),
  square('shrine', 'ew', { tags, max: 3 }),
  square('den', 'n', { tags }),
];
const assembled = (layout) => (pins) => bakeRecipe({ pieces: PIECES, layout: { ...layout, pins } });
const route = (section) => assembled({ kind: 'route', sections: [{ id: 'halls', pieces: 6, ...section }] });
const walk = (layout) => (pins) => bakeWalk({ ...layout, pins }, [...kitWithout(), square('shrine', 'ew', { max: 2 })]);
const LAYOUTS = {
  'a route': route({ pieces: '5..7' }),
  'a route with branches': route({
    branches: { count: '2..3', pieces: '1..2', branches: { count: '0..1', pieces: 1 } },
  }),
  'a route with a loop': route({ loops: { pieces: '2..4' } }),
  'a graph': assembled({
    kind: 'graph',
    rooms: { a: {}, b: {}, c: {}, d: {}, e: {} },
    links: ['ab', 'bc', 'cd', 'da', 'ce'].map((ends) => [...ends]),
    corridors: { pieces: '0..2' },
  }),
  'a walk': walk({ pieces: '8..12' }),
  'a walk with branches': walk({ pieces: 8, branches: [{ count: '1..3', pieces: '1..2' }] }),
  tiles: (pins) => country({ size: '5..6', pins }, { manor: { weight: 3, max: 2 }, barrow: { weight: 3, max: 1 } }),
  terrain: (pins) =>
    bakeLand(
      {
        pins,
        sites: [
          { id: 'drop', start: true, radius: 10 },
          { id: 'fort', count: '1..2', radius: 15, use: ['keep', 'tower'] },
        ],
      },
      {
        pieces: [
          box('keep', [12, 8, 6], { turn: 'free', mirror: true, max: 1 }),
          box('tower', [6, 4, 9], { turn: true }),
        ],
      },
    ),
};

/** As a person might write it: the same slot, and less of what it holds. */
function loosened({ piece, turn, mirror, ...pin }, random) {
  if (!piece) return pin;
  const { group, at, doors, joins, of, length, sides, ...slot } = pin;
  const isAssembled = group || !at;
  return { ...(isAssembled ? slot : pin), ...random.pick([{ piece }, { use: piece }, { turn }, { piece, mirror }]) };
}

describe.each(Object.entries(LAYOUTS))('in %s', (name, bakeWith) => {
  test('pins of a kept level hold along with those of its recipe', { timeout: 600_000 }, async () => {
    const plain = await bakeWith();
    let made = 0;
    for (const round of seeds(name === 'terrain' ? ROUNDS / 3 : ROUNDS)) {
      const random = streamOf(`${round}`, name);
      const some = ({ pieces }, share) => ({ pieces: [...pieces.keys()].filter(() => random.chance(share)) });
      const source = generate(plain, { seed: round });
      const saved = pinsOf(plain, source, some(source, 0.4));
      const bundle = await bakeWith(round % 2 ? saved : saved.map((pin) => loosened(pin, random)));
      try {
        const level = generate(bundle, { ...QUICK, seed: `kept ${round}` });
        const request = keeping(bundle, level, some(level, random.pick([0.2, 0.5, 1])));
        const again = generate(bundle, { ...request, ...QUICK, seed: `again ${round}` });
        expect(verify(bundle, again), `round ${round}`).toEqual([]);
        made++;
      } catch (error) {
        if (!error.diagnostics) throw error;
        // Some pins are met by trial, which may give up. It may never say that they cannot hold.
        expect
          .soft(
            error.diagnostics.filter(({ kind }) => kind !== 'budget'),
            `round ${round}`,
          )
          .toEqual([]);
      }
    }
    expect(made).toBeGreaterThanOrEqual((name === 'terrain' ? ROUNDS / 3 : ROUNDS) * 0.75);
  });
});

test('two pins of one slot both hold', async () => {
  const bundle = await route()([{ area: 'halls', step: 3, use: ['shrine', 'bend'] }]);
  for (const seed of seeds(10)) {
    const { pieces, path } = generate(bundle, { seed, pins: [{ area: 'halls', step: 3, use: ['shrine', 'hall'] }] });
    expect(pieces[path[3]].piece).toBe('shrine');
  }
});

test.each(['ab', 'ba'])('a corridor %s with a pin may be longer than the pin needs', async (ends) => {
  // Three rooms close a ring of squares only with an odd number of pieces between them.
  const corridors = { pieces: '1..3' };
  const links = [{ from: ends[0], to: ends[1], corridors }, ['b', 'c'], ['c', 'a']];
  const layout = { kind: 'graph', rooms: { a: {}, b: {}, c: {} }, links };
  const bundle = await assembled(layout)([{ link: 0, step: 1, use: ['shrine', 'bend'] }]);
  for (const level of seeds(6).map((seed) => generate(bundle, { seed })))
    expect([level.pieces.length, verify(bundle, level)]).toEqual([6, []]);
});

test.each([
  [
    { step: 3, piece: 'shrine' },
    { step: 3, piece: 'bend' },
  ],
  [
    { step: 3, turn: 0 },
    { step: 3, turn: 90 },
  ],
  [
    { step: 3, except: 'hall' },
    { step: 3, use: 'hall' },
  ],
  [
    { step: 1, of: 5 },
    { step: 3, of: 6 },
  ],
  [
    { group: 'g', at: [0, 0] },
    { group: 'g', at: [5, 0] },
  ],
])('%j and %j clash', async (...pair) => {
  const [saved, asked] = pair.map((pin) => [{ area: 'halls', ...pin }]);
  const bundle = await LAYOUTS['a route'](saved);
  expect(await refusalOf(() => generate(bundle, { seed: 1, pins: asked }))).toMatchObject([{ code: 'pins-clash' }]);
});
