import { join } from 'node:path';
import { expect, test } from 'vitest';
import { equipped } from '../../src/generate/index.ts';
import { jobOf } from '../../src/generate/request.ts';
import { generateSteps } from '../../src/index.ts';
import { loadRecipe } from '../../src/node/index.ts';
import { ROOT } from '../helpers.js';
import { SHIPPED } from '../stored/recipes.js';

function stepThrough(bundle, request) {
  const steps = generateSteps(bundle, request);
  for (const pauses = []; ;) {
    const { done, value } = steps.next();
    if (done) return { level: value, pauses };
    pauses.push(value);
  }
}

test.each(SHIPPED)('a first level pauses more often than a later one, and is the same: %s', async (path) => {
  const [fresh, request] = [await loadRecipe(join(ROOT, path)), { seed: 4 }];
  // This copy has had its share of first levels, yet builds each table only when it is asked for.
  const used = structuredClone(fresh);
  while (jobOf(used, request, equipped).isCold);
  const [first, later] = [fresh, used].map((bundle) => stepThrough(bundle, request));
  expect(first.level.fingerprint).toBe(later.level.fingerprint);
  expect(first.pauses.length).toBeGreaterThan(later.pauses.length);
  expect(first.pauses.filter(({ stage, share }) => !(stage && share >= 0 && share <= 1))).toEqual([]);
});

test('two first levels that take turns share the survey of their patterns, and come out as they do alone', async () => {
  const bundle = await loadRecipe(join(ROOT, 'examples/temple/temple.yaml'));
  const alone = [1, 2].map((seed) => stepThrough(structuredClone(bundle), { seed }).level.fingerprint);
  const [runs, levels] = [[1, 2].map((seed) => generateSteps(bundle, { seed })), []];
  while (!levels[0] || !levels[1]) runs.forEach((run, i) => (levels[i] ??= run.next().value?.fingerprint));
  expect(levels).toEqual(alone);
});
