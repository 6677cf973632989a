import { expect } from 'vitest';
import { generate, verify } from '../../src/index.ts';
import { bakeRecipe, seeds } from '../helpers.js';

/** A walled 5×5 square with a door on each named side (of `nesw`), `offset` cells from the middle. */
export function square(id, sides, { offset = 0, ...keys } = {}) {
  const rows = ['#####', '#...#', '#...#', '#...#', '#####'].map((row) => [...row]);
  const at = 2 + offset;
  for (const [x, y] of [...sides].map((side) => ({ n: [at, 0], e: [4, at], s: [at, 4], w: [0, at] })[side]))
    rows[y][x] = '+';
  return { id, turn: true, map: rows.map((row) => row.join('')), ...keys };
}

export const KIT = {
  end: square('end', 'e'),
  corridor: square('corridor', 'ew'),
  corner: square('corner', 'nw'),
  tee: square('tee', 'new'),
  cross: square('cross', 'nesw'),
};
export const kitWithout = (...ids) => Object.values(KIT).filter(({ id }) => !ids.includes(id));

export const bakeWalk = (layout, pieces = kitWithout(), more = {}) =>
  bakeRecipe({ pieces, layout: { kind: 'walk', grid: 5, ...layout }, ...more });

/** Levels that `verify` finds nothing wrong with. */
export function soundLevels(bundle, count, request = {}) {
  return seeds(count).map((seed) => {
    const level = generate(bundle, { ...request, seed });
    expect(verify(bundle, level), `seed ${seed}`).toEqual([]);
    return level;
  });
}

export const countOf = (level, id) => level.pieces.filter(({ piece }) => piece === id).length;
export const idsIn = (levels) => [...new Set(levels.flatMap(({ pieces }) => pieces.map(({ piece }) => piece)))].sort();
