import { expect, test } from 'vitest';
import { tryRecipe } from '../sound/trial.js';

test.each([
  ['a used-up key is not spent on a door that only a one-way link leads from', 303856],
  ['the start is not put behind a gate, for the one-way link that leads back from there', 303978],
])('%s', async (_, recipe) => {
  expect(await tryRecipe('graph', recipe)).toMatchObject({ outcome: 'level', faults: [] });
});
