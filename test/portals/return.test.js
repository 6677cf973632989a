import { describe, expect, test } from 'vitest';
import { checkBundle } from '../../src/bake/check.ts';
import { generate, verify } from '../../src/index.ts';
import { refusalOf } from '../helpers.js';
import { bakeWith, graph, route } from './kit.js';

const DROP = [
  { from: 'a', to: 'b' },
  { from: 'b', to: 'c', oneWay: true },
];
const withCellar = (portal, links = DROP) =>
  bakeWith(route({ portals: { down: { to: 'b.yaml', ...portal } } }), { 'b.yaml': graph(links) });
const expectLevel = (bundle) => expect(verify(bundle, generate(bundle, { seed: 1 }))).toEqual([]);

describe('a one-way link behind a portal', () => {
  test('is refused before any search if it cuts off a side trip', async () => {
    const bundle = await withCellar({ in: 'halls' });
    const refusal = {
      kind: 'impossible',
      code: 'no-way-back',
      file: 'b.yaml',
      help: expect.stringContaining('`c` to `b`'),
    };
    expect(checkBundle(bundle)).toContainEqual(expect.objectContaining(refusal));
    expect(await refusalOf(() => generate(bundle, { seed: 1 }))).toMatchObject([refusal]);
  });

  test('is kept if another leads back', async () => {
    expectLevel(await withCellar({ in: 'halls' }, [...DROP, { from: 'c', to: 'a', oneWay: true }]));
  });

  test.each([{}, { in: 'stairs' }, { carry: [], fetch: [] }])('is kept past the onward portal %j', async (portal) => {
    expectLevel(await withCellar(portal));
  });

  test('proves nothing if a seed may bring a way back', async () => {
    const bundle = await withCellar({ in: 'halls' }, [...DROP, { from: 'c', to: 'a', chance: 0.5 }]);
    expect(checkBundle(bundle).map(({ code }) => code)).not.toContain('no-way-back');
  });
});

describe('a one-way link before a portal that carries', () => {
  function carrying(links, rooms) {
    const recipe = graph(links, { portals: { down: { to: 'b.yaml', carry: 'gold' } } });
    Object.assign(recipe.layout.rooms, rooms);
    return bakeWith(recipe, { 'b.yaml': graph([{ from: 'a', to: 'b', lock: 'gold' }]) });
  }
  const vault = (from) => ({ from, to: 'vault', lock: 'gold' });

  test('is refused if the key is needed before it', async () => {
    const bundle = await carrying([vault('a'), ...DROP]);
    expect(await refusalOf(() => generate(bundle, { seed: 1 }))).toMatchObject([
      { kind: 'impossible', code: 'no-way-back', message: expect.stringContaining('`gold`') },
    ]);
  });

  test.each([
    ['`keys: false`', DROP, { c: { use: 'room', keys: false } }],
    ['a secret door', [{ ...DROP[0], secret: true }, DROP[1]], {}],
  ])('is refused if %s keeps the key from lying past it', async (words, links, rooms) => {
    const bundle = await carrying(links, rooms);
    expect(await refusalOf(() => generate(bundle, { seed: 1 }))).toMatchObject([
      { kind: 'impossible', code: 'no-way-back', message: expect.stringContaining(words) },
    ]);
  });

  test('is refused if it lies behind a lock whose key that portal fetches', async () => {
    const portals = { down: { to: 'b.yaml', in: 'a', carry: 'gold', fetch: 'iron' } };
    const bundle = await bakeWith(graph([{ ...DROP[0], lock: 'iron' }, DROP[1]], { portals }), {
      'b.yaml': graph([{ from: 'a', to: 'b', lock: 'gold' }]),
    });
    expect(await refusalOf(() => generate(bundle, { seed: 1 }))).toMatchObject([
      { kind: 'impossible', code: 'no-way-back', message: expect.stringContaining('fetched') },
    ]);
  });

  test('is kept if the key can lie past it', async () => {
    expectLevel(await carrying([...DROP, vault('c')]));
  });
});

test('a key cannot be fetched through a portal behind its own lock', async () => {
  const fetching = (area) =>
    bakeWith(
      graph([{ from: 'a', to: 'b', lock: 'gold' }, DROP[1]], {
        portals: { down: { to: 'b.yaml', in: area, fetch: 'gold' } },
      }),
      { 'b.yaml': route() },
    );
  expectLevel(await fetching('a'));
  const bundle = await fetching('b');
  expect(await refusalOf(() => generate(bundle, { seed: 1 }))).toMatchObject([{ code: 'no-place-for-key' }]);
});

test.each([
  ['route', route({}, {}, { keys: false }), 'halls'],
  ['graph', graph([DROP[0]]), 'a'],
])('a key is fetched through a portal in an area of a %s that holds no keys', async (_, recipe, area) => {
  recipe.layout.locks = { gold: {} };
  if (recipe.layout.rooms) recipe.layout.rooms.a.keys = false;
  const portals = { down: { to: 'b.yaml', in: area, fetch: 'gold' } };
  expectLevel(await bakeWith({ ...recipe, portals }, { 'b.yaml': route() }));
});
