import { describe, expect, test } from 'vitest';
import { generate, verify } from '../../src/index.ts';
import { bakeRecipe, refusalOf } from '../helpers.js';
import { ROOMS, route, soundLevels } from '../spawn/kits.js';

const ring = (count, drop, more) => {
  const ids = Array.from({ length: count }, (_, i) => `r${i}`);
  const links = [...ids.slice(1).map((to, i) => [ids[i], to]), { from: ids.at(-1), to: 'r0', oneWay: true, ...drop }];
  return { kind: 'graph', rooms: Object.fromEntries(ids.map((id) => [id, { use: 'room' }])), links, ...more };
};
const bake = (layout, more) => bakeRecipe({ pieces: ROOMS, layout, ...more });
const corridors = { use: 'passage', pieces: '0..3' };
const dropOf = ({ links }) => links.find(({ oneWay }) => oneWay);
const looped = (loop, more) =>
  route(
    [
      { id: 'upper', use: 'room', pieces: 5 },
      { id: 'lower', use: 'room', pieces: 6, loops: { oneWay: true, ...loop } },
    ],
    more,
  );
const chain = { pieces: '3..7', use: ['room', 'passage'] };

describe('`leads`', () => {
  test.each([
    ['corridor pieces', (leads) => ring(4, { leads }, { corridors })],
    ['a sketched graph', (leads) => ring(14, { leads }, { corridors })],
    ['a carved graph', (leads) => ring(8, { leads }, { corridors: { carve: true } })],
    ['one carved link', (leads) => ring(4, { leads, corridors: { carve: true } }, { corridors })],
    ['a loop', (leads) => looped({ ...chain, leads })],
    ['a loop that leads back', (leads) => looped({ ...chain, leads, rejoin: 'upper' })],
    ['a carved loop', (leads) => looped({ carve: true, leads })],
  ])('turns the drop of %s, and verify tells', async (_, layoutOf) => {
    const [south, west] = [await bake(layoutOf('south')), await bake(layoutOf('west'))];
    for (const level of soundLevels(south, 4)) expect(dropOf(level).facing).toEqual([0, 1, 0]);
    const [level] = soundLevels(west, 1);
    expect(dropOf(level).facing).toEqual([-1, 0, 0]);
    expect(verify(south, { ...level, bundle: south.hash }).map(({ message }) => message)).toContainEqual(
      expect.stringContaining('wrong direction'),
    );
  });

  test('turns free modules', async () => {
    const doors = [0, 180].map((facing) => ({ at: [facing ? 0 : 6, 2, 0], facing, width: 2 }));
    const pieces = [{ id: 'bay', turn: 'free', boxes: [{ min: [0, 0, 0], max: [6, 4, 3] }], doors }];
    const layout = { kind: 'graph', rooms: { a: {}, b: {} }, links: [{ from: 'a', to: 'b', leads: 'north' }] };
    for (const { links } of soundLevels(await bakeRecipe({ pieces, layout }), 4)) expect(links[0].facing[1]).toBe(-1);
  });

  test.each([ring(4, { leads: 'down' }, { corridors }), looped({ ...chain, leads: 'down' })])(
    'down is refused for flat pieces of a $kind seen from above',
    async (layout) => {
      const [fault] = await refusalOf(async () => generate(await bake(layout), { seed: 1 }));
      expect(fault).toMatchObject({ code: 'no-such-door', help: expect.stringContaining('view: side') });
    },
  );
});
