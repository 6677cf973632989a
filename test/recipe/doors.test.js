import fc from 'fast-check';
import { expect, test } from 'vitest';
import { doorsOfPieces } from '../../src/bake/index.ts';
import { generate } from '../../src/index.ts';
import { bakeRecipe } from '../helpers.js';

const routeOf = (...uses) => ({ kind: 'route', sections: uses.map((use, i) => ({ id: `s${i}`, use, pieces: 1 })) });

test('each door has its side, and the pieces that can meet it', async () => {
  const pieces = [
    { id: 'hall', max: 1, map: ['#++#', '+..+', '####'] },
    { id: 'cell', map: ['###', '#.+', '###'] },
    { id: 'vault', map: ['###', '#.#', '###'] },
  ];
  const listing = doorsOfPieces(await bakeRecipe({ pieces, layout: routeOf('hall') }));
  expect(listing.map(({ id, doors }) => [id, ...doors.map(({ side, meets }) => `${side}: ${meets}`)])).toEqual([
    ['cell', 'east: hall'],
    ['hall', 'north: ', 'west: cell', 'east: '],
    ['vault'],
  ]);
});

const piece = fc.record({
  side: fc.constantFrom([3, 0], [1, 4], [0, 1], [4, 3], [2, 0], [4, 2]),
  type: fc.constantFrom('arch', 'gate', 'grate'),
  turn: fc.boolean(),
  mirror: fc.boolean(),
});

test('two pieces are said to meet just when a route can join them', () =>
  fc.assert(
    fc.asyncProperty(piece, piece, fc.constantFrom(1, 4), async (a, b, grid) => {
      const pieces = Object.entries({ a, b }).map(([id, { side, type, ...moves }]) => ({
        id,
        size: [4, 4],
        doors: { at: side, width: 2, type },
        ...moves,
      }));
      const bundle = await bakeRecipe({
        pieces,
        doors: { arch: { joins: ['arch', 'gate'] } },
        layout: { ...routeOf('a', 'b'), grid },
      });
      const joins = await Promise.resolve()
        .then(() => generate(bundle, { seed: 1, explain: false }))
        .then(
          () => true,
          (error) => error.diagnostics[0].kind !== 'impossible',
        );
      expect(doorsOfPieces(bundle)[0].doors[0].meets.includes('b')).toBe(joins);
    }),
    { seed: 1, numRuns: 100 },
  ));
