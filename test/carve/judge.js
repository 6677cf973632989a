import { expect } from 'vitest';
import { generate, verify } from '../../src/index.ts';
import { faultsIn } from '../sound/flood.js';
import { written } from '../sound/written.js';
import { bakeRecipe, seeds } from '../helpers.js';

export const corridorsOf = ({ pieces }) => pieces.filter(({ map }) => map);
export const cellsOf = ({ map }, glyphs = /[^# ]/g) => map.join('').match(glyphs)?.length ?? 0;

/** The pairs of rooms that the level joins, directly or by corridors. */
function joinsOf({ pieces, links }) {
  const onward = (piece) =>
    pieces[piece].role === 'corridor'
      ? onward(links.find(({ from, to }) => from === piece && pieces[to].role !== 'cap').to)
      : piece;
  const between = links.filter(({ from, to }) => pieces[from].role === 'room' && pieces[to].role !== 'cap');
  return between.map(({ from, to }) => `${pieces[from].area} ${pieces[onward(to)].area}`).sort();
}

/** From the text map alone: how many islands of wall the floor runs round. A leak between two things adds one. */
function holesIn(text) {
  const rows = text.split('\n');
  const isFloor = (x, y) => Number(!'# '.includes(rows[y]?.[x] ?? ' '));
  let euler = 0;
  rows.forEach((row, y) => {
    for (let x = 0; x < row.length; x++) {
      const [here, right, below] = [isFloor(x, y), isFloor(x + 1, y), isFloor(x, y + 1)];
      euler += here * (1 - right - below + right * below * isFloor(x + 1, y + 1));
    }
  });
  return 1 - euler;
}

/** Levels of a recipe whose pieces have no pillars, each held to `verify` and to what its written files show. */
export async function soundLevels(recipe, count = 3, request = {}) {
  const bundle = await bakeRecipe(recipe);
  const levels = seeds(count).map((seed) => generate(bundle, { seed, ...request }));
  for (const level of levels) {
    expect(
      verify(bundle, level)
        .map(({ message }) => message)
        .join('; '),
    ).toBe('');
    if (recipe.pieces.some(({ boxes }) => boxes)) continue;
    const texts = await written(bundle, level, { formats: ['txt'] });
    expect(faultsIn(texts, recipe).join('; ')).toBe('');
    expect(holesIn(texts.txt)).toBe(level.links.length - level.pieces.length + 1);
  }
  if (recipe.layout.kind !== 'graph') return levels;
  const wanted = recipe.layout.links.map((link) => (link.from ? `${link.from} ${link.to}` : link.join(' '))).sort();
  for (const level of levels) expect(joinsOf(level)).toEqual(wanted);
  return levels;
}
