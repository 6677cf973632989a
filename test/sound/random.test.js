// Random kits and recipes of every layout give a sound level, or a reason with help. See docs/architecture.md.
import { expect, test } from 'vitest';
import { seeds } from '../helpers.js';
import { featuresFor, LAYOUTS } from './random/draft.js';
import { tryRecipe } from './trial.js';

const LONG = process.env.LEVELWRIGHT_RECIPES;
const [first, last] = LONG?.includes('..') ? LONG.split('..').map(Number) : [1, Number(LONG ?? 30)];
const count = last - first + 1;

test.each(Object.keys(LAYOUTS))('random recipes of the layout %s', { timeout: 10_000 * count }, async (layout) => {
  const tally = { level: 0, refused: 0, 'gave up': 0 };
  const untried = new Set(featuresFor(layout));
  const found = [];
  for (const seed of seeds(count, first)) {
    const { outcome, features, faults } = await tryRecipe(layout, seed).catch((cause) => {
      throw new Error(`recipe ${seed} crashed`, { cause });
    });
    tally[outcome]++;
    if (outcome === 'level') for (const feature of features) untried.delete(feature);
    if (faults.length) found.push(`recipe ${seed} (${features.join(', ')}): ${faults[0]}`);
  }
  if (LONG) console.log(layout, tally);
  expect(found).toEqual([]);
  // A few recipes, tried again by number, are no sample.
  if (count < 30) return;
  expect(tally.level).toBeGreaterThan(0.7 * count);
  expect([...untried], 'features that were in no level').toEqual([]);
});

test('a start in a shared doorway counts as within its piece', async () => {
  expect(await tryRecipe('route', 62, ['inside', 'portals', 'rare loot'])).toMatchObject({
    outcome: 'level',
    faults: [],
  });
});

test('a level inside a piece is held to the patterns that it grew from', async () => {
  expect(await tryRecipe('graph', 3338)).toMatchObject({ outcome: 'level', faults: [] });
});

test('aligned floors of a filled walk each start where the last one ended', async () => {
  expect(await tryRecipe('walk', 266)).toMatchObject({ outcome: 'level', faults: [] });
});

test('a search that fails while room is made on a walk does not crash', async () => {
  expect((await tryRecipe('walk', 300620)).faults).toEqual([]);
});

test('a piece whose doors a boulder bars meets no `min`, whatever the player can break', async () => {
  expect(await tryRecipe('route', 237)).toMatchObject({ outcome: 'refused', faults: [] });
});

test('a graph with a gate and corridors is the same, whatever was tried before it', async () => {
  expect(await tryRecipe('route', 400771)).toMatchObject({ outcome: 'level', faults: [] });
});

test('a carried ability does not lie behind a door whose key is fetched with it', async () => {
  expect(await tryRecipe('route', 303240)).toMatchObject({ outcome: 'level', faults: [] });
});

test("a deposit among tiles spreads under no part's boxes", async () => {
  expect(await tryRecipe('tiles', 700064)).toMatchObject({ outcome: 'level', faults: [] });
});
