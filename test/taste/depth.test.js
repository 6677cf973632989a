import { describe, expect, test } from 'vitest';
import { generate, verify } from '../../src/index.ts';
import { bakeRecipe, refusalOf } from '../helpers.js';
import { named, soundLevels } from '../spawn/kits.js';
import { LANE, LAYOUTS, mean, room, rooms, roomsOnPath } from './kit.js';

const by = (...byDepth) => ({ byDepth });
const line = (pieces, more) => ({ kind: 'route', sections: [{ id: 'all', use: 'room', pieces, ...more }] });
const codesOf = (bundle, level) => verify(bundle, { ...level, bundle: bundle.hash }).map(({ code }) => code);

describe.each(Object.keys(LAYOUTS))('a weight `byDepth` on a %s', (name) => {
  const bake = (calm, storm) =>
    bakeRecipe({
      pieces: [...rooms(2, 'calm', { weight: calm }), ...rooms(2, 'storm', { weight: storm }), LANE],
      layout: LAYOUTS[name](11),
    });

  test('follows its line', async () => {
    const paths = soundLevels(await bake(by(1, 0), by(0, 1)), 30).map(roomsOnPath);
    const stormAt = (...steps) =>
      mean(paths.flatMap((path) => steps.map((step) => +path[step].piece.startsWith('storm'))));
    expect([stormAt(0), stormAt(10)]).toEqual([0, 1]);
    expect(Math.abs(stormAt(1, 2, 3) - 0.2)).toBeLessThan(0.13);
    expect(Math.abs(stormAt(7, 8, 9) - 0.8)).toBeLessThan(0.13);
  });

  test('keeps a piece out where it is 0, off the path too, and verify tells', async () => {
    const bundle = await bake(1, by(0, 0, 99));
    for (const level of soundLevels(bundle, 8)) {
      const early = new Set(level.path.slice(0, level.path.indexOf(level.pieces.indexOf(roomsOnPath(level)[3]))));
      const beside = level.links.filter(({ from }) => early.has(from)).map(({ to }) => level.pieces[to].piece);
      expect(beside.filter((id) => id?.startsWith('storm'))).toEqual([]);
    }
    expect(codesOf(bundle, generate(await bake(1, 9), { seed: 1 }))).toContain('wrong-depth');
  });

  test('is refused if it leaves the goal no piece', async () => {
    const faults = await refusalOf(async () => generate(await bake(by(1, 0), by(2, 0)), { seed: 1 }));
    expect(faults).toMatchObject([{ code: 'no-weight', message: expect.stringContaining('depth of 1') }]);
  });
});

describe('`byDepth`', () => {
  test.each([by(1, 0, 0, 0), by(0, 0, 0, 1)])('meets a `min` where the weight is: $byDepth', async (weight) => {
    const bundle = await bakeRecipe({
      pieces: [room('plain', { weight: 50 }), room('idol', { weight, min: 1 })],
      layout: line(19),
    });
    for (const path of soundLevels(bundle, 8).map(roomsOnPath)) {
      const step = path.findIndex(({ piece }) => piece === 'idol');
      expect(weight.byDepth[0] ? step : 18 - step).toBeOneOf([0, 1, 2, 3, 4, 5]);
    }
  });

  test('a density follows it, and verify tells', async () => {
    const bake = (density) =>
      bakeRecipe({ pieces: rooms(1), actors: { rat: {} }, layout: line(5, { spawn: { rat: { density } } }) });
    const bundle = await bake(by(0, 0.8, 0));
    const levels = soundLevels(bundle, 10);
    const ratsAt = (step) => mean(levels.map((level) => named(level, 'rat').filter((rat) => rat.in === step).length));
    expect([ratsAt(0), ratsAt(4)]).toEqual([0, 0]);
    expect(ratsAt(2) / ratsAt(1)).toBeCloseTo(2, 0);
    expect(codesOf(bundle, generate(await bake(1), { seed: 1 }))).toContain('wrong-depth');
  });

  test('the chances of parts, props and lights follow it, as does the weight of a part', async () => {
    const chance = by(0, 0, 1, 1);
    const fittings = {
      parts: [
        { use: 'rug', at: [1, 1], chance },
        { use: ['moss', 'mat'], at: [3, 3] },
      ],
      props: { actor: 'urn', at: [1.5, 3.5], chance },
      lights: { at: [2, 2], chance },
    };
    const parts = [{ id: 'rug' }, { id: 'moss', weight: chance }, { id: 'mat', weight: by(1, 1, 0, 0) }];
    const pieces = [room('hall', fittings), ...parts.map((part) => ({ ...part, map: ['.'] }))];
    for (const level of soundLevels(await bakeRecipe({ pieces, actors: { urn: {} }, layout: line(4) }), 3)) {
      const holders = (id) => level.pieces.filter(({ piece }) => piece === id).map(({ parent }) => parent);
      const found = [
        holders('rug'),
        holders('moss'),
        ...[named(level, 'urn'), level.lights].map((all) => all.map((each) => each.in)),
      ];
      expect(found).toEqual(new Array(4).fill([2, 3]));
    }
  });

  test('takes two values or more', async () => {
    const [fault] = await refusalOf(() => bakeRecipe({ pieces: [room('a', { weight: by(1) })], layout: line(2) }));
    expect(fault.message + fault.help).toContain('byDepth: [A, B]');
  });
});

test("a cap on a corridor keeps to that corridor's depth, from whichever end it was built", async () => {
  const cross = { id: 'cross', tags: 'room', map: ['##+##', '#...#', '+...+', '#...#', '##+##'] };
  const cap = (id, byDepth) => ({ id, tags: 'cap', turn: true, weight: { byDepth }, map: ['#+#', '###'] });
  const rooms = Object.fromEntries([...'abc'].map((id) => [id, { use: 'room' }]));
  const bundle = await bakeRecipe({
    pieces: [cross, cap('early', [1, 0, 0]), cap('late', [0, 1, 1])],
    layout: { kind: 'graph', rooms, links: [['a', 'b'], ['b', 'c']], corridors: { use: 'room' }, unused: { cap: 'cap' } }, // prettier-ignore
  });
  expect(verify(bundle, generate(bundle, { seed: 1 }))).toEqual([]);
});
