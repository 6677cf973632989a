import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { bakeRecipe, memoryFiles } from '../../src/bake/index.ts';
import { loadRecipe } from '../../src/node/index.ts';
import { refusalOf, ROOT, scratch } from '../helpers.js';
import { SHIPPED } from '../stored/recipes.js';

const objectOf = (path) => parse(readFileSync(join(ROOT, path), 'utf8'), { merge: true });
const route = (section) => ({ format: 1, layout: { kind: 'route', sections: [{ id: 'all', pieces: 3, ...section }] } });

test('an object bakes to the bundle that its file does', async () => {
  const path = 'starters/graph/level.yaml';
  expect((await bakeRecipe(objectOf(path))).hash).toBe((await loadRecipe(join(ROOT, path))).hash);
});

test('an object names files only if it is given some', async () => {
  const recipe = { ...route(), pieces: { from: 'kit.yaml' } };
  const files = memoryFiles({ 'kit.yaml': "- { id: hall, map: ['###', '+.+', '###'] }" });
  expect(await bakeRecipe(recipe, { files, name: 'cellar' })).toMatchObject({ name: 'cellar' });
  expect(await refusalOf(() => bakeRecipe(recipe))).toMatchObject([{ code: 'missing-file' }]);
});

test('a mistake in an object is quoted', async () => {
  const [mistake] = await refusalOf(() => bakeRecipe(route({ peices: 2 })));
  expect(mistake).toMatchObject({ code: 'unknown-key', file: 'level.recipe', source: '"peices": 2' });
});

test('the type `Recipe` takes every shipped recipe, and no mistake', () => {
  const sound = SHIPPED.map(objectOf).filter((recipe) => !recipe.extends);
  const mistakes = [
    { format: 1 },
    { format: 1, layout: { kind: 'maze' } },
    { ...route(), view: 'above' },
    { ...route(), pieces: [{ id: 'hall', turn: 'yes' }] },
    { ...route(), actors: { rat: { block: true } } },
    route({ peices: 2 }),
    route({ spawn: { rat: true } }),
    route({ pieces: { pick: [true] } }),
    route({ branches: { pieces: 1, branches: [{ ends: 'hall' }] } }),
  ];
  const lines = [...sound, ...mistakes].map((recipe, i) => `export const r${i}: Recipe = ${JSON.stringify(recipe)};`);
  const head = `import type { Recipe } from ${JSON.stringify(join(ROOT, 'dist/bake/index.js'))};`;
  const file = join(scratch({ 'recipes.mts': [head, ...lines].join('\n') }), 'recipes.mts');
  const program = ts.createProgram([file], { strict: true, skipLibCheck: true, module: ts.ModuleKind.NodeNext });
  const source = program.getSourceFile(file);
  const refused = program
    .getSemanticDiagnostics(source)
    .map(({ start }) => source.getLineAndCharacterOfPosition(start).line);
  expect([...new Set(refused)]).toEqual(mistakes.map((_, i) => sound.length + i + 1));
});
