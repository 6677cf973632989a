import { join } from 'node:path';
import { expect, test } from 'vitest';
import { castOf, generate, planOf, spotsFor, theatreOf } from '../../src/index.ts';
import { loadRecipe } from '../../src/node/index.ts';
import { ROOT } from '../helpers.js';

const example = (name) => loadRecipe(join(ROOT, `examples/${name}/${name}.yaml`));

function staged(bundle, staging) {
  const theatre = theatreOf(bundle, staging);
  return [theatre, generate(theatre, { seed: 1 })];
}

test('every piece can be staged, even one with no floor or no air', async () => {
  const mines = await example('mines');
  for (const { id } of planOf(mines, '1').pieces) expect(staged(mines, { piece: id })[1].pieces[0].piece).toBe(id);
});

test('a piece alone has the places that it has between two neighbours', async () => {
  const caves = await example('cave-trek');
  const level = generate(caves, { seed: 1 });
  const dome = level.pieces.findIndex(({ piece }) => piece === 'dome');
  const inLevel = spotsFor(caves, level, 'brute').filter((spot) => spot.in === dome);
  expect(inLevel.length).toBeGreaterThan(0);
  expect(spotsFor(...staged(caves, { piece: 'dome' }), 'brute')).toHaveLength(inLevel.length);
});

test('creatures are of the cast, though they are not declared', async () => {
  const world = await example('survival');
  expect(Object.keys(castOf(planOf(world, '1')))).toContain('raptor');
  const [, level] = staged(world, { piece: 'canyon', actors: { raptor: [1, 1] } });
  expect(level.actors.filter(({ actor }) => actor === 'raptor')).toHaveLength(1);
});
