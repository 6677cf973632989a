import { expect, test } from 'vitest';
import { runToEnd } from '../../src/core/stepper.ts';
import { equipped } from '../../src/generate/index.ts';
import { jobOf } from '../../src/generate/request.ts';
import { generate } from '../../src/index.ts';
import { route } from '../../src/layouts/assemble/route/index.ts';
import { withHeldLayout } from '../../src/model/plan.ts';
import { bakeRecipe, seeds } from '../helpers.js';
import { MODULES, ROOMS, routeOf } from './kits.js';

/** Whether a search can put a piece in the place of another, with all the rest held. */
function isFound(job, level, index, { id }, slides) {
  const { pins, rules } = route.layout.hold(job.plan, level, new Set([index]), slides);
  pins.get(index).use = [id];
  const plan = withHeldLayout(job.plan, { ...rules, pins: [...pins.values()] });
  try {
    return !route.layout.check(plan).length && !!runToEnd(route.layout.layOut({ ...job, plan, budget: 0.002 }));
  } catch (error) {
    if (error.diagnostics) return false;
    throw error;
  }
}

test.each([
  ['drawn rooms', ROOMS],
  ['free modules', MODULES.slice(0, 4)],
])('of %s, doors rule out most swaps that fail, and none that works', async (_, pieces) => {
  const sides = { branches: { count: 1, pieces: 1 }, loops: { count: 1, pieces: '3..5' } };
  const bundle = await bakeRecipe({ pieces, layout: routeOf([{ id: 'all', pieces: 6, ...sides }]) });
  const tally = { found: 0, ruledOut: 0, searchedInVain: 0 };
  for (const seed of seeds(2)) {
    const [job, level] = [jobOf(bundle, { seed }, equipped), generate(bundle, { seed })];
    for (const index of level.pieces.keys())
      for (const piece of job.plan.pieces)
        for (const slides of [false, true]) {
          const may = route.layout.mayReplace(job.plan, level, index, [[piece]], slides);
          const found = isFound(job, level, index, piece, slides);
          expect(may || !found, `seed ${seed}: ${piece.id} for piece ${index}`).toBe(true);
          tally[found ? 'found' : may ? 'searchedInVain' : 'ruledOut']++;
        }
  }
  expect(tally.found).toBeGreaterThan(40);
  expect(tally.ruledOut).toBeGreaterThan(2 * tally.searchedInVain);
});
