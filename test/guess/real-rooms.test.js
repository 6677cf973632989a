import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { guessRecipe } from '../../src/bake/index.ts';
import { generate, verify } from '../../src/index.ts';
import { DiskFiles } from '../../src/node/disk.ts';
import { describeData, refusalOf, seeds } from '../helpers.js';

async function expectLevels(folder, from, view, least) {
  const { text, bundle, rooms, unused } = await guessRecipe([from], new DiskFiles(folder));
  expect(parse(text).view).toBe(view);
  expect(rooms.length - unused.length).toBeGreaterThanOrEqual(least);
  for (const seed of seeds(3, 1000)) expect(verify(bundle, generate(bundle, { seed }))).toEqual([]);
}

describeData('ldtk-samples', "a recipe is guessed for LDtk's samples", (folder) => {
  test.each([
    ['WorldMap_GridVania_layout', 'side', 16],
    ['Typical_2D_platformer_example', 'side', 3],
    ['Typical_TopDown_example', 'top', 3],
  ])('%s', (name, view, least) => expectLevels(folder, `samples/${name}.ldtk`, view, least));
});

describeData('tiled-rooms-edgar-godot', "a recipe is guessed for Edgar's rooms", (folder) => {
  test('from the whole folder', () => expectLevels(folder, '.', 'side', 2));
});

for (const set of ['gltf-kaykit-dungeon', 'gltf-kenney-city'])
  describeData(set, `no recipe is guessed for ${set}`, (folder) => {
    test('since it has no rooms', async () => {
      expect(await refusalOf(() => guessRecipe(['.'], new DiskFiles(folder)))).toMatchObject([{ code: 'no-rooms' }]);
    });
  });
