import { describe, expect, test } from 'vitest';
import { checkBundle } from '../../src/bake/index.ts';
import { generate } from '../../src/index.ts';
import { bakeRecipe, refusalOf } from '../helpers.js';
import { square } from '../walk/kit.js';

const hall = square('hall', 'nesw');
const shop = square('shop', '');
const route = (section, more) => ({
  kind: 'route',
  sections: [{ id: 'all', use: 'hall', pieces: 4, ...section }],
  ...more,
});
const graph = (more) => ({
  kind: 'graph',
  rooms: { a: { use: 'hall' }, b: { use: 'hall' } },
  links: [['a', 'b']],
  ...more,
});
const walk = (more) => ({ kind: 'walk', grid: hall.map.length, pieces: 5, use: 'hall', match: 'atLeast', ...more });

async function refusalFor(layout, pieces) {
  const bundle = await bakeRecipe({ pieces, layout });
  return [(await refusalOf(() => generate(bundle, { seed: 1 })))[0], checkBundle(bundle)];
}

describe('a piece with no door', () => {
  test.each([
    ['a section', route({ use: 'shop' })],
    ['a branch', route({ branches: { use: 'shop', pieces: 1 } })],
    ['the end of a branch', route({ branches: { use: 'hall', pieces: '1..2', end: 'shop' } })],
    ['a loop', route({ loops: { use: 'shop', pieces: 2 } })],
    ['a pin', route({ use: ['hall', 'shop'] }, { pins: [{ area: 'all', step: 1, piece: 'shop' }] })],
    ['a `min` on a route', route({ use: ['hall', 'shop'] }), { min: 1 }],
    ['a room', graph({ rooms: { a: { use: 'hall' }, b: { use: 'shop' } } })],
    ['a corridor', graph({ corridors: { use: 'shop', pieces: 1 } })],
    ['a `min` in a graph', graph({ rooms: { a: {}, b: {} } }), { min: 1 }],
    ['a walk', walk({ use: 'shop' })],
    ['the start of a walk', walk({ start: 'shop' })],
    ['the goal of a walk', walk({ goal: 'shop' })],
    ['a branch of a walk', walk({ branches: { count: 1, pieces: 2, use: 'hall', end: 'shop' } })],
    ['a `min` in a walk', walk({ use: ['hall', 'shop'] }), { min: 1 }],
  ])('is the cause in %s', async (_, layout, keys) => {
    const [refusal, checked] = await refusalFor(layout, [hall, { ...shop, ...keys }]);
    const cause = {
      kind: 'impossible',
      message: expect.stringContaining('`shop` has no door'),
      help: expect.stringContaining('give it a door'),
    };
    expect([refusal, checked[0]]).toMatchObject([cause, cause]);
  });

  test.each([
    ['caps', route({}, { unused: { cap: 'shop' } }), hall],
    ['a rule that runs short', route({ use: ['hall', 'shop'] }), { ...hall, max: 3 }],
  ])('is noted for %s', async (_, layout, other) => {
    const [{ notes }] = await refusalFor(layout, [other, shop]);
    expect(notes.map(({ message }) => message)).toContain('`shop` has no door');
  });

  test('gets a warning where a level can do without it, and none as a level of its own or as fill', async () => {
    const optional = await bakeRecipe({ pieces: [hall, shop], layout: route({ use: ['hall', 'shop'] }) });
    expect(checkBundle(optional)).toMatchObject([{ kind: 'warning', code: 'no-door' }]);
    const side = 4 * hall.map.length;
    for (const [pieces, layout] of [
      [[shop], route({ use: 'shop', pieces: 1 })],
      [[hall, { ...shop, min: 1 }], walk({ bounds: [side, side], fill: 'shop' })],
    ]) {
      const bundle = await bakeRecipe({ pieces, layout });
      expect(checkBundle(bundle)).toEqual([]);
      expect(generate(bundle, { seed: 1 }).pieces.map(({ piece }) => piece)).toContain('shop');
    }
  });
});

test.each([
  ['a route', route({ use: 'cave', branches: { use: 'cave', count: 3, pieces: 1 } })],
  ['a graph', graph({ rooms: { a: { use: 'cave' }, b: {}, c: {}, d: {} }, links: [...'bcd'].map((to) => ['a', to]) })],
  ['a walk', walk({ use: 'cave', branches: { count: 1, pieces: 1 } })],
])('in %s, the help for a misspelt tag is the near name', async (_, layout) => {
  const pieces = [
    square('way', 'ew', { tags: 'cave' }),
    square('den', 'n', { tags: 'cave' }),
    square('fork', 'new', { tags: 'cvae' }),
  ];
  const [refusal, checked] = await refusalFor(layout, pieces);
  const help = 'no rule uses the tag `cvae` of `fork`: did you mean `cave`?';
  expect([refusal.help, checked[0].help]).toEqual([help, help]);
});
