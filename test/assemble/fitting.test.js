// Small recipes in which the doors of one piece decide whether there is a level.
import { describe, expect, test } from 'vitest';
import { generate, verify } from '../../src/index.ts';
import { bakeRecipe, refusalOf, seeds } from '../helpers.js';
import { graphOf, outcomeOf, routeOf, soundLevels, withRole } from './kits.js';

const drawn = (id, map, keys) => ({ id, tags: 'room', turn: true, map: map.split(' '), ...keys });
const cross = drawn('cross', '##+## #...# +...+ #...# ##+##');
const bend = drawn('bend', '##+## #...# #...+ #...# #####');
const line = drawn('line', '##### #...# +...+ #...# #####');
const den = drawn('den', '##### #...# #...+ #...# #####');
const rubble = drawn('rubble', '##+## #..%# +..%+ #..%# ##+##');

const HASTE = { seed: 1, budget: 0.02, explain: false };
const refusalIn = async (recipe) => (await refusalOf(async () => generate(await bakeRecipe(recipe), HASTE)))[0];

async function expectLevels(recipe) {
  const bundle = await bakeRecipe(recipe);
  for (const seed of seeds(3)) expect(verify(bundle, generate(bundle, { ...HASTE, seed }))).toEqual([]);
}

describe('a gate', () => {
  const gated = (links, keys, pieces = [cross, rubble]) => ({
    pieces,
    player: {},
    abilities: { hammer: { breaks: true } },
    layout: graphOf(links, {
      start: 'a',
      goal: 'z',
      ...keys,
      rooms: { a: { gives: 'hammer' }, z: { needs: 'hammer' }, ...keys?.rooms },
    }),
  });

  test.each([
    ['that a pin keeps out of its room', ['a-b', 'b-z'], { pins: [{ area: 'b', piece: 'cross' }] }],
    ['at more doors than any piece shuts', ['a-b', 'b-z', 'b-z'], { corridors: { carve: true } }],
  ])('%s is refused by counting', async (_, links, keys) => {
    const { kind, code, message } = await refusalIn(gated(links, keys));
    expect([kind, code]).toEqual(['impossible', 'no-gate']);
    expect(message).toMatch(/no piece of `b`.* before `z`/);
  });

  test('lies in the room before, whichever of the two is written first', async () => {
    await expectLevels(gated(['z-b', 'b-a']));
  });

  test('lies before a room whose pin leaves it none', async () => {
    const rooms = { c: { needs: 'hammer' }, z: {} };
    await expectLevels(gated(['a-b', 'b-c', 'c-z'], { rooms, pins: [{ area: 'c', piece: 'cross' }] }));
  });

  test('is found in both corridors to a room on a loop, though other pieces are far heavier', async () => {
    const pieces = [...[cross, line, bend].map((piece) => ({ ...piece, weight: 30 })), rubble];
    await expectLevels(gated(['a-b', 'b-z', 'z-c', 'c-a'], { corridors: { use: 'room', pieces: 1 } }, pieces));
  });

  test('leads by a bent corridor to a room that cannot turn to face it', async () => {
    const cellar = drawn('cellar', '##+## #...# #...# #####', { turn: false, min: 1 });
    const pieces = [cross, { ...rubble, turn: false }, cellar];
    const recipe = gated(['a-b', 'b-z'], { corridors: { carve: true }, pins: [{ area: 'a', piece: 'cross' }] }, pieces);
    expect(await soundLevels(recipe, 2)).toHaveLength(2);
  });

  test('that has one place leaves a failed search a proof', async () => {
    expect(outcomeOf(await bakeRecipe(gated(['a-b', 'b-c', 'c-a', 'c-z'])))).toBe('impossible');
  });
});

test('a room whose piece has a door for each `leads`, and not for all at once, is refused', async () => {
  const links = ['b', 'c'].map((to) => ({ from: 'a', to, leads: 'east' }));
  const found = await refusalIn({ pieces: [cross], layout: graphOf(links, { corridors: { carve: true } }) });
  expect(found).toMatchObject({ code: 'no-such-door', message: expect.stringContaining('`a`') });
});

test.each([
  ['a pin', {}, { pins: [{ area: 'c', piece: 'cross' }] }],
  ['its depth', { weight: { byDepth: [1, 1, 0] } }, {}],
])('a `min` is refused if %s keeps its piece out of the only room that it fits', async (_, keys, layout) => {
  const pieces = [cross, { ...den, min: 1, ...keys }];
  const links = ['a-b', 'a-b', 'b-c'];
  const found = await refusalIn({ pieces, layout: graphOf(links, { corridors: { carve: true }, ...layout }) });
  expect(found.code).toBe('too-few-places');
});

describe('a room whose door opens onto a fall into spikes', () => {
  const shaft = drawn('shaft', '##+## #.H.# #.H.# +.H.+ ##+##', { turn: false });
  const pit = drawn('pit', '##+## #...# #...# #^^^# #####', { turn: false });
  const layouts = [graphOf(['a-b', 'b-c', 'b-d', 'b-e']), routeOf([{ id: 'all', pieces: 3, branches: { pieces: 1 } }])];
  const player = { height: 1, jump: { up: 3, across: 3 } };
  const recipe = (keys, layout) => ({ view: 'side', player, pieces: [shaft, { ...pit, ...keys }], layout });

  test.each(layouts)('is kept out of a $kind', (layout) => expectLevels(recipe({ weight: 1000 }, layout)));

  test.each(layouts)('meets no `min` in a $kind', async (layout) => {
    expect((await refusalIn(recipe({ min: 1 }, layout))).code).toBe('no-door');
  });
});

describe('a ring that cannot close', () => {
  const pillared = drawn('pillared', '##+## ##..# +...+ #...# ##+##', { mirror: true });
  const recipe = {
    pieces: [pillared, { ...pillared, id: 'other' }, { ...line, min: 3 }],
    layout: graphOf(['a-b', 'b-c', 'c-d', 'd-e', 'e-f', 'f-a']),
  };

  test.each([{}, { player: { radius: 0.4 } }])(
    'is proved so without trying each turn of a room, with %j',
    async (keys) => {
      expect(outcomeOf(await bakeRecipe({ ...recipe, ...keys }), { budget: 0.03 })).toBe('impossible');
    },
  );
});

test('a corridor is lengthened where the locks need more links', async () => {
  const layout = graphOf(['a-b'], { corridors: { use: 'line', pieces: '0..2' }, locks: 2 });
  for (const level of await soundLevels({ pieces: [cross, line], layout }, 3))
    expect(withRole(level, 'corridor').length).toBeGreaterThan(0);
});

test('a carved loop is shortened where the locks need more links', async () => {
  const sections = [
    { id: 'porch', pieces: 1, keys: false },
    { id: 'hall', pieces: 3, loops: { carve: true } },
    { id: 'lair', pieces: 1 },
  ];
  for (const { links } of await soundLevels({ pieces: [cross], layout: routeOf(sections, { locks: 2 }) }, 6))
    expect(links.filter(({ lock }) => lock)).toHaveLength(2);
});
