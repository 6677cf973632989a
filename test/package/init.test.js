import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { generate, verify } from '../../src/index.ts';
import { loadRecipe } from '../../src/node/index.ts';
import { saveFiles } from '../../src/node/save.ts';
import { GAMES, starterFiles, STARTERS } from '../../src/node/starters.ts';
import { ROOT, scratch } from '../helpers.js';

test('every folder of starters/ is offered', () => {
  expect(STARTERS.filter((name) => !GAMES.includes(name)).sort()).toEqual(readdirSync(join(ROOT, 'starters')));
});

// Packing is slow, and the install test in test/judges/ takes the three.js game.
test.each(STARTERS.filter((name) => name !== 'three'))('the starter %s works away from the package', async (name) => {
  const folder = scratch();
  const paths = saveFiles(folder, starterFiles(name));
  const bundle = await loadRecipe(join(folder, 'level.yaml'), {
    onWarning: ({ message }) => expect.unreachable(message),
  });
  expect(verify(bundle, generate(bundle, { seed: 1 }))).toEqual([]);
  if (!GAMES.includes(name)) return;
  const { dependencies } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  expect(dependencies).toEqual({
    [name]: expect.stringMatching(/\d/),
    levelwright: expect.stringMatching(/^file:vendor/),
  });
  expect(paths).toContain(join(folder, dependencies.levelwright.slice('file:'.length)));
});
