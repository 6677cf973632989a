import { expect, test } from 'vitest';
import { writeLevel } from '../../src/formats/index.ts';
import { generate } from '../../src/index.ts';
import { bakeRecipe, refusalOf } from '../helpers.js';
import { recipeWith } from '../recipe/kit.js';

const lineWith = (text, words) => text.split('\n').findIndex((line) => line.includes(words)) + 1;

test('a fault in a Tiled JSON file names the line of its layer', async () => {
  const layer = (name, data) => JSON.stringify({ type: 'tilelayer', name, opacity: 1, width: 2, height: 1, data });
  const text = `{"orientation":"orthogonal","width":2,"height":1,"tilewidth":8,"tileheight":8,"tilesets":[],\n"layers":[\n${layer('a "{" b', [0, 0])},\n${layer('torn', [0])}\n]}`;
  const found = await refusalOf(() => bakeRecipe(recipeWith({ pieces: [{ from: 'a.tmj' }] }), { 'a.tmj': text }));
  expect(found).toMatchObject([
    { file: 'a.tmj', line: lineWith(text, 'torn'), source: expect.stringContaining('torn') },
  ]);
});

test('a fault in an LDtk project names the line of its layer', async () => {
  const bundle = await bakeRecipe(recipeWith({}));
  const [{ content }] = await writeLevel('ldtk', bundle, generate(bundle, { seed: 1 }));
  const project = JSON.parse(content);
  const layer = project.levels[0].layerInstances.find(({ __type }) => __type === 'IntGrid');
  layer.intGridCsv.pop();
  const text = JSON.stringify(project).replace(JSON.stringify(layer), '\n\n$&');
  expect(
    await refusalOf(() => bakeRecipe(recipeWith({ pieces: [{ from: 'a.ldtk' }] }), { 'a.ldtk': text })),
  ).toMatchObject([{ code: 'bad-layer', line: 3 }]);
});
