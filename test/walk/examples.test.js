import { join } from 'node:path';
import { expect, test } from 'vitest';
import { composeNav, findPath, generate, missionsOf, verify } from '../../src/index.ts';
import { loadCampaign, loadRecipe } from '../../src/node/index.ts';
import { ROOT } from '../helpers.js';
import { idsIn, soundLevels } from './kit.js';

const onWarning = (warning) => expect.fail(warning.message);

test.each(['side-mission', 'mines'])('the example %s is sound, and uses every piece', async (name) => {
  const bundle = await loadRecipe(join(ROOT, `examples/${name}/${name}.yaml`), { onWarning });
  const levels = soundLevels(bundle, 60, { options: { difficulty: 'hard' } });
  expect(idsIn(levels)).toHaveLength(bundle.recipe.pieces.length);
  for (const level of levels) {
    const [start, goal] = [level.start, level.goal].map(([x, y]) => [x, y - 0.25]);
    expect(findPath(composeNav(bundle, level), start, goal)).toBeDefined();
  }
});

test('the example campaign is sound', async () => {
  const campaign = await loadCampaign(join(ROOT, 'examples/campaign/campaign.yaml'), { onWarning });
  const missions = missionsOf(campaign, { seed: 1, options: { length: 'long' } });
  expect(missions.length).toBeGreaterThanOrEqual(10);
  for (const { bundle, seed, options } of missions)
    expect(verify(bundle, generate(bundle, { seed, options }))).toEqual([]);
});
