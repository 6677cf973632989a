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
