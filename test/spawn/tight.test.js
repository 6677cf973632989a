import { expect, test } from 'vitest';
import { bakeRecipe } from '../helpers.js';
import { named, route, soundLevels } from './kits.js';

test('a blocker leaves the one cell behind a shared doorway free', async () => {
  const pieces = [
    { id: 'hall', map: ['#####', '#...#', '#...+', '#...#', '#####'] },
    { id: 'niche', map: ['###', '+.#', '###'] },
  ];
  const layout = route([{ id: 'only', use: 'hall', pieces: 1 }], { overlap: 1, unused: { cap: 'niche' } });
  const recipe = { pieces, layout, actors: { crate: { blocks: true } }, spawn: { crate: { density: 1 } } };
  for (const level of soundLevels(await bakeRecipe(recipe), 4))
    expect(new Set(named(level, 'crate').map((crate) => crate.in))).toEqual(new Set([0]));
});
