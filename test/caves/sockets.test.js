import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { inPolygon } from '../../src/core/geometry.ts';
import { generate } from '../../src/index.ts';
import { fitsOf, nearestMiss, surfaceSockets } from '../../src/space/surfaces.ts';
import { variantOf } from '../../src/space/variants.ts';
import { bakeRecipe, refusalOf } from '../helpers.js';
import { planWith, rows, variantIn } from '../player/kit.js';

const DOORS = [
  { at: [0, 5], width: 6 },
  { at: [10, 5], width: 6 },
];
const TUNNEL = { size: [10, 10], rock: ['M0 0H10V2H0Z', 'M0 8H10V10H0Z'], doors: DOORS };

async function socketsOf(piece, keys) {
  const plan = await planWith([piece], keys);
  return surfaceSockets(plan, variantIn(plan));
}

describe('sockets on rock', () => {
  test('lie a metre apart, each knowing its surface, normal, clearance and neighbours', async () => {
    const sockets = await socketsOf(TUNNEL);
    expect(sockets).toHaveLength(20);
    const chain = [sockets.find((each) => each.surface === 'floor' && each.previous === undefined)];
    while (chain.at(-1).next !== undefined) chain.push(sockets[chain.at(-1).next]);
    expect(chain).toMatchObject(
      Array.from({ length: 10 }, (_, x) => ({ at: [x + 0.5, 8, 0], normal: [0, -1, 0], clearance: 6 })),
    );
    expect(sockets.filter(({ surface }) => surface === 'ceiling')).toHaveLength(10);
  });

  test.each([
    ['player', 0],
    ['front', 1.5],
    ['back', -2],
  ])('give an actor all ten places of a floor on the ribbon %s', async (ribbon, z) => {
    const layout = { kind: 'route', sections: [{ id: 'all', pieces: 1, spawn: { post: 10 } }] };
    const actors = { post: { needs: { surface: 'floor', ribbon } } };
    const level = generate(await bakeRecipe({ view: 'side', pieces: [{ id: 'crawl', ...TUNNEL }], actors, layout }), {
      seed: 1,
    });
    expect(level.actors.map(({ at }) => at).sort((a, b) => a[0] - b[0])).toEqual(
      Array.from({ length: 10 }, (_, x) => [x + 0.5, 8, z]),
    );
  });

  test('follow `unit`', async () => {
    expect(await socketsOf(TUNNEL, { unit: 0.5 })).toHaveLength(10);
  });

  test('45 degrees is floor, and more is wall', async () => {
    const surfaces = async (x) =>
      new Set(
        (
          await socketsOf({
            size: [10, 10],
            rock: [
              [
                [0, 4],
                [x, 10],
                [0, 10],
              ],
            ],
          })
        ).map(({ surface }) => surface),
      );
    expect(await surfaces(6)).toEqual(new Set(['floor']));
    expect(await surfaces(5.9)).toEqual(new Set(['wall']));
  });

  const blob = fc.array(fc.tuple(fc.integer({ min: -10, max: 130 }), fc.integer({ min: -10, max: 110 })), {
    minLength: 3,
    maxLength: 5,
  });

  test('on any rock, turned and mirrored, face open air for just their clearance', () =>
    fc.assert(
      fc.asyncProperty(
        fc.array(blob, { maxLength: 3 }),
        fc.constantFrom(0, 90, 180),
        fc.boolean(),
        async (blobs, turn, mirror) => {
          const rock = [
            'M0 9H12V10H0Z',
            ...blobs.map((points) => [[3.37, 4.21], [4.23, 3.41], ...points.map(([x, y]) => [x / 10.13, y / 10.17])]),
          ];
          const plan = await planWith([{ size: [12, 10], rock }]);
          const variant = variantOf(plan.pieces[0].shape, turn, mirror);
          for (const { socket } of fitsOf(plan, variant, {})) {
            const isShut = (out) => {
              const [x, y] = [0, 1].map((axis) => socket.at[axis] + socket.normal[axis] * out);
              return (
                x < 0 ||
                y < 0 ||
                x > variant.size[0] ||
                y > variant.size[1] ||
                variant.rock.some((polygon) => inPolygon(x, y, polygon))
              );
            };
            expect(isShut(-0.06)).toBe(true);
            expect([0.1, 0.3, 0.5, 0.7, 0.9, 0.99].some((share) => isShut(share * socket.clearance))).toBe(false);
            expect([0.0002, 0.002, 0.02].some((past) => isShut(socket.clearance + past))).toBe(true);
          }
        },
      ),
      { seed: 2, numRuns: 60 },
    ));
});

test('on cells, a door that may be walled bears no socket and gives no clearance', async () => {
  const plan = await planWith([{ map: rows('##+## #...# #...# ##+##') }]);
  const floors = fitsOf(plan, variantIn(plan), { surface: 'floor' }).map(({ socket }) => [socket.at, socket.clearance]);
  expect(floors).toEqual([
    [[1.5, 3, 0], 2],
    [[3.5, 3, 0], 2],
  ]);
  const under = await planWith([{ map: rows('##+## #...# #...# #####') }]);
  expect(fitsOf(under, variantIn(under), { surface: 'floor' }).map(({ socket }) => socket.clearance)).toEqual([
    2, 2, 2,
  ]);
});

describe('needs', () => {
  test('a wide actor takes a run of neighbours', async () => {
    const plan = await planWith([TUNNEL]);
    const fits = fitsOf(plan, variantIn(plan), { surface: 'floor', width: 3 });
    expect(fits.map(({ socket }) => socket.at[0])).toEqual([1.5, 2.5, 3.5, 4.5, 5.5, 6.5, 7.5, 8.5]);
    expect(fits.every(({ run }) => run.length === 3)).toBe(true);
  });

  test('the nearest miss names the piece and what it has', async () => {
    const plan = await planWith([TUNNEL]);
    const miss = (needs) => nearestMiss(plan, [['crawl', variantIn(plan)]], needs);
    expect(miss({ surface: 'ceiling', clearance: 7 })).toBe(
      'the nearest miss is a ceiling in `crawl` with a clearance of 6',
    );
    expect(miss({ surface: 'floor', width: 12 })).toBe('the nearest miss is a floor in `crawl` that is 9 wide');
    expect(miss({ surface: 'wall' })).toBe('none of them has a wall');
  });

  test('that no chunk meets are refused', async () => {
    const [refusal] = await refusalOf(async () => {
      const layout = { kind: 'route', sections: [{ id: 'all', pieces: 2, spawn: { plant: 1 } }] };
      const actors = { plant: { needs: { surface: 'ceiling', clearance: 7 } } };
      generate(await bakeRecipe({ view: 'side', pieces: [{ id: 'crawl', ...TUNNEL }], actors, layout }), { seed: 1 });
    });
    expect(refusal.kind).toBe('impossible');
    expect(JSON.stringify(refusal)).toMatch(/plant.*`crawl` with a clearance of 6/);
  });
});
