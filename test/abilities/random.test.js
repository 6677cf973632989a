// Random routes and graphs with abilities, locks and one-way links, judged by brute force.
import { expect, test } from 'vitest';
import { streamOf } from '../../src/core/random.ts';
import { findRoute, generate, verify } from '../../src/index.ts';
import { bakeRecipe, seeds } from '../helpers.js';
import { randomGraph, randomRoute, SIDE, TOP } from './kit.js';
import { faultsOfAbilities } from './oracle.js';

const LONG = process.env.LEVELWRIGHT_RECIPES;
const [first, last] = LONG?.includes('..') ? LONG.split('..').map(Number) : [1, Number(LONG ?? 6)];
const count = last - first + 1;

test.each([
  ['routes from the side', randomRoute, SIDE],
  ['routes from above', randomRoute, TOP],
  ['graphs from the side', randomGraph, SIDE],
  ['graphs from above', randomGraph, TOP],
])('%s', { timeout: 20_000 * count }, async (title, make, kit) => {
  let levels = 0;
  const found = [];
  for (const seed of seeds(count, first)) {
    const recipe = make(kit, streamOf(`${seed}`, title));
    const bundle = await bakeRecipe(recipe);
    let level;
    try {
      level = generate(bundle, { seed, budget: 0.05, explain: false });
    } catch (error) {
      if (!error.diagnostics) throw error;
      if (LONG) console.log(title, seed, error.diagnostics[0].message, JSON.stringify(recipe.layout));
      continue;
    }
    levels++;
    const faults = [
      ...faultsOfAbilities(bundle, level, recipe),
      ...verify(bundle, level).map(({ message }) => message),
    ];
    if (!findRoute(bundle, level)) faults.push('no route');
    found.push(...faults.map((fault) => `recipe ${seed}: ${fault}`));
  }
  expect(found).toEqual([]);
  // The kits lack the gates for some recipes, which are refused.
  if (count >= 6) expect(levels).toBeGreaterThanOrEqual(count / 3);
});
