// Faults that the random recipes found, each in the smallest recipe that shows it.
import { expect, test } from 'vitest';
import { generate, verify } from '../../src/index.ts';
import { bakeRecipe, seeds } from '../helpers.js';
import { faultsIn } from './flood.js';
import { written } from './written.js';

async function expectSound(recipe, count = 6) {
  const bundle = await bakeRecipe(recipe);
  for (const seed of seeds(count)) {
    const level = generate(bundle, { seed });
    const files = await written(bundle, level, level.terrain && { formats: ['nav'] });
    expect([...faultsIn(files, recipe), ...verify(bundle, level)], `seed ${seed}`).toEqual([]);
  }
}

test('on land, blockers do not shut one another in', () =>
  expectSound({
    actors: { crate: { blocks: true } },
    layout: {
      kind: 'terrain',
      size: 48,
      spacing: 4,
      relief: 2,
      sites: [{ id: 'camp', radius: 12, spawn: { crate: { density: 0.8 } } }],
    },
  }));
