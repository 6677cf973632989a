import { join } from 'node:path';
import { expect, test } from 'vitest';
import { composeNav, findPath, generate } from '../../src/index.ts';
import { loadRecipe } from '../../src/node/index.ts';
import { ROOT, seeds } from '../helpers.js';
import { faultsIn } from './flood.js';
import { written } from './written.js';

test('what stands on a slope of rock is in an open cell of the text and of the nav grid', async () => {
  const bundle = await loadRecipe(join(ROOT, 'starters/cave/level.yaml'));
  for (const seed of seeds(4)) {
    const level = generate(bundle, { seed });
    expect(faultsIn(await written(bundle, level, { formats: ['txt'] }))).toEqual([]);
    const [start, goal] = [level.start, level.goal].map(([x, y]) => [x, y - 0.02]);
    expect(findPath(composeNav(bundle, level, { unlocked: 'all' }), start, goal)).toBeDefined();
  }
});
