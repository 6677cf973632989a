// What a user would expect to be the same in every layout.
import { describe, expect, test } from 'vitest';
import { generate, verify } from '../../src/index.ts';
import { bakeRecipe, refusalOf, seeds } from '../helpers.js';
import { KIT, square } from '../walk/kit.js';

const hall = (id, keys) => square(id, 'ew', { tags: 'filler', ...keys });
const tile = (id, keys) => ({ id, tags: 'filler', size: [1, 1], edges: 'any', ...keys });
const stone = (id, keys) => ({ id, tags: 'filler', boxes: [[[0, 0, 0], [1, 1, 1]]], ...keys }); // prettier-ignore
const ROW = { kind: 'walk', grid: 5, avoid: ['north', 'south', 'west'] };

/** For each layout, a recipe with six places for the pieces tagged `filler`, which are given by their ids. */
const SIX_PLACES = {
  walk: [hall, [KIT.end], { ...ROW, pieces: 8, start: 'end', goal: 'end', use: 'filler' }],
  route: [hall, [], { kind: 'route', sections: [{ id: 'row', use: 'filler', pieces: 6 }] }],
  tiles: [tile, [], { kind: 'tiles', size: [3, 2] }],
  terrain: [
    stone,
    [],
    { kind: 'terrain', size: 64, spacing: 4, sites: [{ id: 'ring', use: 'filler', count: 6, radius: 4 }] },
  ],
};

function soundLevel(bundle, seed) {
  const level = generate(bundle, { seed });
  expect(verify(bundle, level)).toEqual([]);
  return level;
}

const countOf = ({ pieces }, id) => pieces.filter(({ piece }) => piece === id).length;
const sorted = (values) => [...new Set(values)].sort((a, b) => a - b);

describe.each(Object.entries(SIX_PLACES))('%s', (_, [draw, others, layout]) => {
  const bakeWith = (fillers) =>
    bakeRecipe({ pieces: [...others, ...Object.entries(fillers).map(([id, keys]) => draw(id, keys))], layout });
  async function usesOf(id, fillers) {
    const bundle = await bakeWith(fillers);
    return sorted(seeds(20).map((seed) => countOf(soundLevel(bundle, seed), id)));
  }

  test('places a piece of weight 0 only for its `min`', async () => {
    expect(await usesOf('rare', { rare: { weight: 0 }, plain: {} })).toEqual([0]);
    expect(await usesOf('rare', { rare: { weight: 0, min: 2 }, plain: {} })).toEqual([2]);
  });

  test('takes pieces of weight 0 where there are no others, and not always the same one', async () => {
    const bundle = await bakeWith({ one: { weight: 0 }, other: { weight: 0 } });
    const rows = seeds(20).map((seed) => soundLevel(bundle, seed).pieces.map(({ piece }) => piece));
    expect(new Set(rows.map(String)).size).toBeGreaterThan(2);
  });

  test('meets limits that leave no slack', async () => {
    expect(await usesOf('a', { a: { max: 4, weight: 0.01 }, b: { max: 2 } })).toEqual([4]);
    expect(await usesOf('a', { a: { min: 1, weight: 100 }, b: { min: 5 } })).toEqual([1]);
  });

  test.each([
    ['too-few-places', { a: { min: 4 }, b: { min: 3 } }],
    ['too-few-pieces', { a: { max: 2 }, b: { max: 3 } }],
  ])('refuses with %s, and names the pieces', async (code, fillers) => {
    const [fault] = await refusalOf(async () => generate(await bakeWith(fillers), { seed: 1 }));
    expect(fault).toMatchObject({ kind: 'impossible', code, line: expect.any(Number), help: expect.any(String) });
    expect(fault.message).toMatch(/`a` and `b`|`b` and `a`/);
  });
});

describe('a range', () => {
  const levelsOf = async (recipe, count) => {
    const bundle = await bakeRecipe(recipe);
    return seeds(count).map((seed) => soundLevel(bundle, seed));
  };

  test("of a walk leaves out the lengths that the pieces' limits rule out", async () => {
    const pieces = [KIT.end, { ...KIT.corridor, min: 2, max: 5 }];
    const levels = await levelsOf({ pieces, layout: { ...ROW, pieces: '2..400' } }, 40);
    expect(sorted(levels.map(({ path }) => path.length))).toEqual([4, 5, 6, 7]);
  });

  test('of a map leaves out a size that a complete search has refuted', async () => {
    // These cover 3×2 and 3×4 squares. That they cannot cover 3×3 takes a search.
    const elbow = { id: 'elbow', map: ['..', '._'], turn: true, edges: 'any' };
    const levels = await levelsOf({ pieces: [elbow], layout: { kind: 'tiles', size: [3, '2..4'] } }, 20);
    expect(sorted(levels.map(({ size }) => size[1]))).toEqual([2, 4]);
  });

  test('is rolled again when the actors keep not fitting', async () => {
    const layout = { ...ROW, pieces: '2..8', spawn: { rat: 50 } };
    const levels = await levelsOf({ pieces: [KIT.end, KIT.corridor], actors: { rat: {} }, layout }, 20);
    expect(levels.map(({ actors }) => actors.length)).toEqual(seeds(20).map(() => 50));
  });

  const camps = (count, more) => ({ kind: 'terrain', size: 256, spacing: 8, sites: [{ id: 'camp', count, ...more }] });

  test('of sites is even among the counts that pack', async () => {
    // Counting allows six of these, and five is the most that fit.
    const levels = await levelsOf({ layout: camps('3..9', { radius: 48.5 }) }, 90);
    const counts = levels.map(({ sites }) => sites.length);
    expect(sorted(counts)).toEqual([3, 4, 5]);
    for (const count of [3, 4, 5]) expect(counts.filter((each) => each === count).length).toBeGreaterThan(20);
  });

  test('of sites is kept however often the search starts again', async () => {
    const bundle = await bakeRecipe({ pieces: [stone('tent')], layout: camps('1..8', { radius: 10, use: 'tent' }) });
    for (const seed of seeds(4)) {
      let restarts = 0;
      const watch = ({ type }) => (restarts += Number(type === 'restart'));
      const { sites } = generate(bundle, { seed, watch, accept: () => restarts >= 25 });
      expect([restarts, sites.length]).toEqual([25, generate(bundle, { seed }).sites.length]);
    }
  });
});

test('a tile of weight 0 stands under each of its pins, beyond its `min`', async () => {
  const pins = [0, 2].map((column) => ({ at: [column, 0], use: 'rare' }));
  const pieces = [tile('plain'), tile('rare', { weight: 0, min: 1 })];
  const bundle = await bakeRecipe({ pieces, layout: { kind: 'tiles', size: 6, pins } });
  expect(countOf(soundLevel(bundle, 1), 'rare')).toBe(2);
});

test("a walk's goal may have weight 0, to keep it out of the other dead ends", async () => {
  const pieces = [KIT.end, KIT.corridor, square('vault', 'e', { weight: 0 })];
  const bundle = await bakeRecipe({ pieces, layout: { ...ROW, pieces: 3, goal: 'vault' } });
  for (const seed of seeds(10))
    expect(soundLevel(bundle, seed).pieces.map(({ piece }) => piece)).toEqual(['end', 'corridor', 'vault']);
});
