import { describe, expect, test } from 'vitest';
import * as library from '../../src/index.ts';
import { findSpares } from '../../src/node/spares.ts';
import { bakeRecipe, refusalOf, seeds } from '../helpers.js';
import { HALL } from '../recipe/kit.js';

const {
  boundsOf,
  fromLevelCode,
  generate,
  generateAsync,
  levelCode,
  matrixOf,
  parseLevel,
  pieceAt,
  placePoint,
  serializeLevel,
  verify,
} = library;

const ELL = {
  id: 'ell',
  turn: true,
  mirror: true,
  data: { loot: ['gem'] },
  map: ['#+#__', '#.#__', '#.###', '#...+', '#####'],
};
const recipeOf = (pieces, more = {}) => ({
  options: { mode: ['normal', 'very hard'] },
  pieces: [HALL, ELL],
  actors: { rat: {} },
  layout: { kind: 'route', sections: [{ id: 'main', pieces, mood: { light: 'red' }, spawn: { rat: 4 } }], ...more },
});
const bundle = await bakeRecipe(recipeOf(12));

test('a number and its text are one seed, and a bundle from a file gives the same level', () => {
  expect(generate(JSON.parse(JSON.stringify(bundle)), { seed: '7' })).toEqual(generate(bundle, { seed: 7 }));
});

test('the fingerprint follows the content, not the seed', async () => {
  const only = await bakeRecipe({
    pieces: [{ id: 'a', size: [1, 1] }],
    layout: { kind: 'route', sections: [{ id: 'main', pieces: 1 }] },
  });
  expect(generate(only, { seed: 1 }).fingerprint).toBe(generate(only, { seed: 2 }).fingerprint);
  expect(new Set(seeds(200).map((seed) => generate(bundle, { seed }).fingerprint)).size).toBe(200);
});

test('watching, pausing and a larger budget change nothing', async () => {
  const large = await bakeRecipe(recipeOf(3000));
  const [events, progress] = [[], []];
  const level = generate(large, { seed: 3 });
  expect(generate(large, { seed: 3, budget: 7, watch: (event) => events.push(event) })).toEqual(level);
  expect(await generateAsync(large, { seed: 3, slice: 0, onProgress: (each) => progress.push(each) })).toEqual(level);
  const standing = events.reduce(
    (count, { type, count: removed }) => ({ place: count + 1, remove: count - removed, restart: 0 })[type] ?? count,
    0,
  );
  expect(standing).toBe(3000);
  expect(progress.length).toBeGreaterThan(2);
  expect(progress.at(-1)).toEqual({ stage: 'done', share: 1 });
});

test('a signal stops generation between slices', async () => {
  const stop = new AbortController();
  const run = generateAsync(await bakeRecipe(recipeOf(3000)), {
    seed: 1,
    slice: 0,
    signal: stop.signal,
    onProgress: () => stop.abort(),
  });
  await expect(run).rejects.toMatchObject({ name: 'AbortError' });
});

test('one hook rejects placements, and rules out a proof; the other has the last word', async () => {
  expect(
    generate(bundle, { seed: 1, accept: ({ piece }) => piece !== 'ell' }).pieces.every(({ piece }) => piece === 'hall'),
  ).toBe(true);
  expect(
    await refusalOf(() => generate(bundle, { seed: 1, accept: (_, placed) => placed.length < 3, explain: false })),
  ).toMatchObject([{ kind: 'budget', seed: '1' }]);
  const finished = generate(bundle, { seed: 1, finish: (level) => void level.actors.pop() });
  expect(finished.actors).toHaveLength(3);
  expect(finished.fingerprint).not.toBe(generate(bundle, { seed: 1 }).fingerprint);
});

test("a stage's own seed rerolls that stage alone", () => {
  const [level, rerolled] = [generate(bundle, { seed: 1 }), generate(bundle, { seed: 1, seeds: { actors: 'b' } })];
  expect(rerolled.pieces).toEqual(level.pieces);
  expect(rerolled.actors).not.toEqual(level.actors);
});

test.each([
  [{}, 'bad-seed'],
  [{ seed: NaN }, 'bad-seed'],
  [{ seed: 1, options: { mood: 'x' } }, 'unknown-option'],
  [{ seed: 1, options: { mode: 'hard' } }, 'unknown-option'],
  [{ seed: 1, seeds: { actor: 2 } }, 'unknown-stage'],
])('the request %j is refused', async (request, code) => {
  expect(await refusalOf(() => generate(bundle, request))).toMatchObject([{ kind: 'invalid', code }]);
});

describe('level codes', () => {
  test.each([
    { seed: 7 },
    { seed: 'é -._/😀', options: { mode: 'very hard' }, seeds: { actors: 'a.b' } },
    { seed: '' },
  ])('%j comes back', (request) => {
    const level = generate(bundle, request);
    expect(encodeURIComponent(levelCode(level))).toBe(levelCode(level));
    expect(fromLevelCode(bundle, levelCode(level))).toEqual(level);
  });

  test('another bundle, another revision or a slip of the hand is an error', async () => {
    const code = levelCode(generate(bundle, { seed: 7 }));
    const other = await bakeRecipe(recipeOf(13));
    expect(() => fromLevelCode(other, code)).toThrow('another recipe');
    expect(() => fromLevelCode(bundle, `9${code}`)).toThrow('revision');
    expect(() => fromLevelCode(bundle, code.replace('-7.', '-8.'))).toThrow('does not fit');
    expect(() => fromLevelCode(bundle, 'hello')).toThrow('no level code');
  });
});

test('a level comes back whole from its file', () => {
  const level = generate(bundle, { seed: 5 });
  expect(parseLevel(`\ufeff${serializeLevel(level)}`)).toEqual(level);
  expect(() => parseLevel('{"format":1}')).toThrow('lacks `size`');
  expect(() => parseLevel('{"format":2}')).toThrow('format 2');
  expect(() => parseLevel('{')).toThrow('not JSON');
});

test('a spare stands in for a seed that runs out of budget: sound, said, and the same for everyone', async () => {
  const hard = await bakeRecipe(recipeOf(12, { bounds: [20, 20] }));
  const shipped = { ...hard, spares: findSpares(hard, 3) };
  expect(Object.values(shipped.spares).map(({ length }) => length)).toEqual([3, 3]);
  const level = seeds(30)
    .map((seed) => generate(shipped, { seed, budget: 1e-6 }))
    .find(({ spare }) => spare);
  expect(generate(shipped, { seed: level.seed, budget: 1e-6 })).toEqual(level);
  expect(verify(shipped, level)).toEqual([]);
  expect(fromLevelCode(shipped, levelCode(level))).toEqual(level);
});

test('`pieceAt` finds the owner of every cell, within its `boundsOf`', () => {
  const level = generate(bundle, { seed: 9 });
  const owners = new Map();
  level.pieces.forEach((placement, index) =>
    (placement.piece === 'ell' ? ELL : HALL).map.forEach((row, y) =>
      [...row].forEach(
        (glyph, x) => glyph !== '_' && owners.set(String(placePoint(placement, [x + 0.5, y + 0.5])), index),
      ),
    ),
  );
  for (let y = -0.5; y < level.size[1] + 1; y++) {
    for (let x = -0.5; x < level.size[0] + 1; x++) {
      const owner = pieceAt(bundle, level, [x, y]);
      expect(owner).toBe(owners.get(`${x},${y},0`));
      if (owner === undefined) continue;
      const { min, max } = boundsOf(bundle, level, owner);
      expect(x > min[0] && x < max[0] && y > min[1] && y < max[1]).toBe(true);
    }
  }
});

test("`matrixOf` places a point as the level does, and turns as glTF's axes need", () => {
  const apply = (matrix, point) =>
    [0, 1, 2].map((row) =>
      point.reduce((total, value, column) => total + value * matrix[column * 4 + row], matrix[12 + row]),
    );
  const pose = { at: [3, 4, 5], turn: 90, mirror: true };
  const [x, y, z] = placePoint(pose, [1, 2, 7]);
  expect(apply(matrixOf(pose), [1, 2, 7])).toEqual([x, y, z]);
  expect(apply(matrixOf(pose, { view: 'top', unit: 2 }), [2, 14, 4])).toEqual([2 * x, 2 * z, 2 * y]);
  expect(apply(matrixOf(pose, { view: 'side', unit: 1 }), [1, -2, 7])).toEqual([x, -y, z]);
});
