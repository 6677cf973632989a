// Rooms that differ only in name, so that what fits says nothing about which is used.
const CROSS = ['##+##', '#...#', '+...+', '#...#', '##+##'];

export const room = (id, more) => ({ id, tags: ['room'], turn: true, map: CROSS, ...more });
export const rooms = (count, name = 'plain', more) => Array.from({ length: count }, (_, i) => room(name + i, more));
export const LANE = { id: 'lane', turn: true, map: ['###', '+.+', '###'] };

/** Rooms in a row, each third of which has one more at its side. */
function comb(count, corridors) {
  const ids = Array.from({ length: count }, (_, i) => `r${i}`);
  const sides = ids.filter((_, i) => i % 3 === 1);
  const links = [...ids.slice(1).map((to, i) => [ids[i], to]), ...sides.map((id) => [id, `${id}-side`])];
  const all = Object.fromEntries([...ids, ...sides.map((id) => `${id}-side`)].map((id) => [id, { use: 'room' }]));
  return { kind: 'graph', rooms: all, links, goal: ids.at(-1), corridors };
}

const branches = { count: 2, pieces: '1..2', use: 'room' };

/** Each has a path of `count` rooms, and some beside it. */
export const LAYOUTS = {
  route: (count) => ({
    kind: 'route',
    sections: [{ id: 'all', use: 'room', pieces: count, branches, loops: { pieces: '2..4', use: 'room' } }],
  }),
  graph: (count) => comb(count, { use: 'lane', pieces: '0..2' }),
  'carved graph': (count) => comb(count, { carve: true }),
  walk: (count) => ({ kind: 'walk', grid: 5, use: 'room', pieces: count, match: 'atLeast', branches }),
};

export const isRoom = ({ role }) => role !== 'corridor';
export const roomsOnPath = ({ path, pieces }) => path.map((index) => pieces[index]).filter(isRoom);
export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
