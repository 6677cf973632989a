import { describe, expect, test } from 'vitest';
import { generate, verify } from '../../src/index.ts';
import { bakeRecipe, refusalOf } from '../helpers.js';
import { ROOMS, route, soundLevels } from '../spawn/kits.js';

const homeOf = ({ pieces, actors }) => pieces[actors.find(({ opens }) => opens).in];
const bake = (layout) => bakeRecipe({ pieces: ROOMS, layout });

/** A hub with a shop right by it, a wing of three rooms, and the locked way on. */
function temple(rules = {}) {
  const ids = ['gate', 'hub', 'shop', 'near', 'far', 'crypt', 'lair'];
  const pairs = ['gate hub', 'hub shop', 'hub near', 'near far', 'far crypt'].map((pair) => pair.split(' '));
  const rooms = Object.fromEntries(ids.map((id) => [id, { use: 'room', ...rules[id] }]));
  return {
    kind: 'graph',
    rooms,
    links: [...pairs, { from: 'hub', to: 'lair', lock: 'boss' }],
    corridors: { use: 'passage', pieces: '0..1' },
  };
}
const none = { keys: false };

describe('where keys lie', () => {
  test('at the end of the longer detour, but not always', async () => {
    const homes = soundLevels(await bake(temple()), 80).map((level) => homeOf(level).area);
    expect(new Set(homes)).toEqual(new Set(['crypt', 'shop']));
    expect(homes.filter((area) => area === 'shop').length).toBeLessThan(12);
  });

  test('in no room with `keys: false`, and verify tells', async () => {
    const bundle = await bake(temple({ crypt: none }));
    for (const level of soundLevels(bundle, 8)) expect(homeOf(level).area).toBe('shop');
    const level = soundLevels(await bake(temple()), 3).find((each) => homeOf(each).area === 'crypt');
    expect(verify(bundle, { ...level, bundle: bundle.hash })).toMatchObject([{ code: 'wrong-key' }]);
  });

  test('nor on the side ways or caps of such a section, unless they say otherwise', async () => {
    const side = { pieces: 2, use: 'room' };
    const layoutOf = (branches) =>
      route(
        [
          { id: 'yard', use: 'room', pieces: 2 },
          { id: 'town', use: 'room', pieces: 5, keys: false, branches },
          { id: 'lair', use: 'room', pieces: 1 },
        ],
        { locks: { boss: { into: 'lair' } }, unused: { cap: 'end' } },
      );
    for (const level of soundLevels(await bake(layoutOf(side)), 6)) expect(homeOf(level).area).toBe('yard');
    const homes = soundLevels(await bake(layoutOf([side, { ...side, keys: true }])), 6).map(homeOf);
    expect(homes.map(({ rule }) => rule)).toEqual(new Array(6).fill('branches.1'));
  });

  test.each([
    ['only behind its lock', temple({ gate: none, hub: none, shop: none, near: none, far: none, crypt: none })],
    ['nowhere', route([{ id: 'all', use: 'room', pieces: 4, keys: false }], { locks: 1 })],
  ])('a key that may lie %s is refused', async (_, layout) => {
    const faults = await refusalOf(async () => generate(await bake(layout), { seed: 1 }));
    expect(faults).toMatchObject([{ kind: 'impossible', code: 'keys-barred' }]);
  });
});
