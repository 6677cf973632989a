import { bakeRecipe } from '../helpers.js';

const room = (id, tags, map, more) => ({ id, tags, turn: true, map, ...more });

export const PIECES = [
  room('landing', 'end', ['###+###', '#.....#', '+.....+', '#.....#', '###+###']),
  room('square', 'room', ['##+##', '#...#', '+...+', '#...#', '##+##']),
  room('gallery', 'room', ['####+####', '#.......#', '+.......+', '#.......#', '####+####']),
  room('closet', 'closet', ['##+##', '#...#', '#.o.#', '#####'], { legend: { o: { socket: 'hatch' } } }),
];

/** A route of the three sections `top`, `halls` and `stairs`. */
export const route = (keys = {}, layout = {}, halls = {}) => ({
  format: 1,
  pieces: PIECES,
  layout: {
    kind: 'route',
    sections: [
      { id: 'top', use: 'end', pieces: 1 },
      { id: 'halls', use: 'room', pieces: 4, branches: { count: 2, pieces: 1, end: 'closet' }, ...halls },
      { id: 'stairs', use: 'end', pieces: 1 },
    ],
    ...layout,
  },
  ...keys,
});

/** A graph of these links, with carved corridors. */
export const graph = (links, keys = {}) => ({
  format: 1,
  pieces: PIECES,
  layout: {
    kind: 'graph',
    corridors: { carve: true },
    rooms: Object.fromEntries(links.flatMap(({ from, to }) => [from, to]).map((id) => [id, { use: 'room' }])),
    links,
  },
  ...keys,
});

export const FLOORS = { depth: [1, 2, 3] };

/** Bakes a recipe with others beside it, by the names of their files. */
export const bakeWith = (recipe, others = {}) =>
  bakeRecipe(recipe, Object.fromEntries(Object.entries(others).map(([file, each]) => [file, JSON.stringify(each)])));
