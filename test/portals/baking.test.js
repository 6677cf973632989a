import { describe, expect, test } from 'vitest';
import { parseBundle, serializeBundle } from '../../src/bake/bundle-file.ts';
import { modulesFor } from '../../src/generate/needs.ts';
import { bakeRecipe, refusalOf } from '../helpers.js';

const floor = (to = [], more = '') => `format: 1
pieces: [{ id: cell, map: ['###', '#.#', '###'] }]
layout: { kind: graph, rooms: { a: {} } }
portals: { ${[to].flat().map((file, i) => `p${i}: { to: ${file}, in: a }`)} }
${more}`;

describe('a recipe that names another', () => {
  test('holds it once, and its hash follows the content and not the name', async () => {
    const bundle = await bakeRecipe(floor(['a/b.yaml', 'a/b.yaml']), { 'a/b.yaml': floor() });
    expect(bundle.nested.map(({ name }) => name)).toEqual(['b']);
    expect((await bakeRecipe(floor(['c.yaml', 'c.yaml']), { 'c.yaml': floor() })).hash).toBe(bundle.hash);
    const changed = await bakeRecipe(floor(['c.yaml', 'c.yaml']), { 'c.yaml': floor([], 'data: 1') });
    expect(changed.hash).not.toBe(bundle.hash);
  });

  test('is read back from its file, unless the inner recipe was changed', async () => {
    const bundle = await bakeRecipe(floor('b.yaml'), { 'b.yaml': floor([], 'data: 1') });
    expect(parseBundle(serializeBundle(bundle))).toEqual(bundle);
    const changed = JSON.stringify(bundle).replace('"data":1', '"data":2');
    expect(await refusalOf(() => parseBundle(changed))).toMatchObject([{ code: 'not-a-bundle' }]);
  });

  test('takes the art and the modules of the whole', async () => {
    const inner = floor([], 'actors: { lamp: { mesh: lamp.png } }');
    const bundle = await bakeRecipe(floor('a/b.yaml'), { 'a/b.yaml': inner, 'a/lamp.png': '' });
    expect(bundle.assets).toEqual(['a/lamp.png']);
    const tiles = floor().replace(/layout.*/, 'layout: { kind: tiles, size: 1, grid: 3 }');
    expect(modulesFor(await bakeRecipe(floor('b.yaml'), { 'b.yaml': tiles }))).toEqual(
      expect.arrayContaining(['graph', 'tiles']),
    );
  });

  test('tells the mistakes of both at their own lines', async () => {
    const found = await refusalOf(() => bakeRecipe(floor('b.yaml', 'colour: 1'), { 'b.yaml': floor('gone.yaml') }));
    expect(found).toMatchObject([
      { code: 'missing-file', file: 'b.yaml', line: 4 },
      { code: 'unknown-key', file: 'level.yaml', line: 5 },
    ]);
  });

  test('is refused in a circle', async () => {
    const found = await refusalOf(() => bakeRecipe(floor('a/b.yaml'), { 'a/b.yaml': floor('../level.yaml') }));
    expect(found).toMatchObject([{ code: 'include-cycle', file: 'a/b.yaml', line: 4 }]);
  });

  test('is refused past 16 deep, and past 256 in all', async () => {
    const chain = (length) =>
      Object.fromEntries(
        Array.from({ length }, (_, i) => [`f${i}.yaml`, floor(i + 1 < length ? `f${i + 1}.yaml` : [])]),
      );
    await bakeRecipe(floor('f0.yaml'), chain(15));
    expect(await refusalOf(() => bakeRecipe(floor('f0.yaml'), chain(16)))).toMatchObject([{ code: 'too-large' }]);
    const pair = (i) => (i < 12 ? [`a${i}.yaml`, `b${i}.yaml`] : []);
    const doubling = Array.from({ length: 12 }, (_, i) => pair(i).map((name) => [name, floor(pair(i + 1))]));
    const [{ message }] = await refusalOf(() => bakeRecipe(floor(pair(0)), Object.fromEntries(doubling.flat())));
    expect(message).toContain('limit of 256');
  });
});
