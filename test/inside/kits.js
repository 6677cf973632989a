import { generate, verify } from '../../src/index.ts';
import { bakeRecipe, seeds } from '../helpers.js';
import { faultsIn } from '../sound/flood.js';
import { written } from '../sound/written.js';

/** A walled square with a door in the middle of each side. */
export const walled = (size) =>
  Array.from({ length: size }, (_, y) =>
    Array.from({ length: size }, (_, x) => {
      if (x % (size - 1) && y % (size - 1)) return '.';
      return x === size >> 1 || y === size >> 1 ? '+' : '#';
    }).join(''),
  );

const tile = (id, map, ways) => {
  const [north, east, south, west] = [...'nesw'].map((side) => (ways.includes(side) ? 'way' : 'wall'));
  return { id, turn: true, map: map.split(' '), edges: { north, east, south, west } };
};

export const MAZE = {
  pieces: [
    tile('stop', '#.# #.# ###', 'n'),
    tile('lane', '#.# #.# #.#', 'ns'),
    tile('bend', '#.# #.. ###', 'ne'),
    tile('fork', '#.# #.. #.#', 'nes'),
  ],
  layout: { kind: 'tiles', grid: 3, size: 4, border: 'wall', connect: 'way' },
};

// `room` is an id of the outer kit too.
const ROOMS = [{ id: 'room', turn: true, map: walled(5) }];
const SPAWN = { actors: { bat: {}, urn: { blocks: true } }, spawn: { bat: 3, urn: 2 } };

const BLOCKERS = { actors: { urn: { blocks: true }, crate: { blocks: true } } };

export const route = (layout = {}, pieces = 4) => ({
  pieces: ROOMS,
  ...SPAWN,
  layout: { kind: 'route', sections: [{ id: 'deep', pieces, branches: { count: 1, pieces: 1 } }], ...layout },
});

export const GRAPH = {
  pieces: ROOMS,
  layout: {
    kind: 'graph',
    overlap: 1,
    rooms: { a: {}, b: {}, c: {} },
    links: [['a', 'b'], { from: 'a', to: 'c', lock: 'iron' }],
  },
};

/** Its pieces have no door to spare, so a way in must be cut. */
export const WALK = {
  pieces: ['##### #...# #...+ #...# #####', '##### #...# +...+ #...# #####', '##+## #...# #...+ #...# #####'].map(
    (map, i) => ({ id: `square-${i}`, turn: true, map: map.split(' ') }),
  ),
  layout: { kind: 'walk', grid: 5, pieces: 5, join: 'path' },
};

export const holding = (size, more = {}, keys = {}) => ({
  pieces: [
    ...ROOMS,
    { id: 'hall', min: 2, max: 2, turn: true, mirror: true, map: walled(size), inside: 'inner.yaml', ...keys },
  ],
  layout: { kind: 'route', locks: 1, sections: [{ id: 'all', pieces: 5, branches: { count: 2, pieces: 1 } }] },
  ...more,
});

export const bakeNest = (outer, inner, others = {}) => {
  const files = Object.entries({ 'inner.yaml': inner, ...others });
  const textOf = (recipe) => JSON.stringify({ format: 1, ...recipe }, null, 1);
  return bakeRecipe(textOf(outer), Object.fromEntries(files.map(([path, recipe]) => [path, textOf(recipe)])));
};

/** Levels of some seeds, with what `verify` and the flood fill find in them. */
export async function judged(bundle, count, formats = ['txt', 'nav']) {
  const levels = seeds(count).map((seed) => generate(bundle, { seed }));
  const faults = [];
  for (const level of levels) {
    const files = await written(bundle, level, { formats });
    faults.push(...verify(bundle, level).map(({ message }) => message), ...faultsIn(files, BLOCKERS));
  }
  return { levels, faults };
}
