// Rooms and graphs for the tests and the benchmark of carving.
const upTo = (count) => Array.from({ length: count }, (_, index) => index);

/** A walled room. Each door is [side, offset along that side], with sides north, east, south and west as 0 to 3. */
export function room(id, width, height, doors, { wide = 1, ...keys } = {}) {
  const cells = upTo(height).map((y) => upTo(width).map((x) => (x % (width - 1) && y % (height - 1) ? '.' : '#')));
  for (const [side, offset] of doors)
    for (const along of upTo(wide).map((more) => offset + more))
      cells[[0, along, height - 1, along][side]][[along, width - 1, along, 0][side]] = '+';
  return { id, tags: 'room', turn: true, map: cells.map((row) => row.join('')), ...keys };
}

const sides = (...offsets) => offsets.flatMap((offset, side) => (offset ? [[side, offset]] : []));

/** Rooms of 5 to 11 cells a side, with two to four doors off centre. */
export const mixed = (wide = 1) => [
  room('hall', 11, 9, sides(2, 5, 7, 3), { wide }),
  room('square', 7, 7, sides(4, 1, 2, 3), { wide }),
  room('closet', 5, 6, sides(1, 2, 0, 0), { wide }),
  room('gallery', 11, 5, sides(0, 1, 0, 2), { wide }),
  room('fork', 8, 10, sides(5, 0, 2, 6), { wide }),
  room('nook', 6, 9, sides(0, 6, 1, 2), { wide }),
];

export const anywhere = [
  [7, 7],
  [10, 6],
  [12, 11],
].map(([width, height]) => room(`box-${width}`, width, height, [], { doors: { anywhere: { margin: 1 } } }));

/** Two of its doors face one cell, and one lies at the end of a notch. */
export const crooked = [
  {
    id: 'ell',
    tags: 'room',
    turn: true,
    mirror: true,
    map: ['##+##', '#...#', '+...+', '#...#+###', '#.......#', '#.......+', '####+####'],
  },
  {
    id: 'you',
    tags: 'room',
    turn: true,
    map: ['#+## ####', '#..# #..+', '#..# #..#', '#..#+#..#', '+.......#', '#######+#'],
  },
];

/** A small generator of its own, so that the graphs do not depend on the product. */
function dice(seed) {
  let state = 1 + ((seed * 7919) % 2147483646);
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}

/** Scattered points, joined by their shortest links that cross no other: a tree, and then `loops` more. */
export function scattered(count, loops, seed = 1, mostLinks = 4) {
  const random = dice(seed);
  const points = upTo(count).map(() => [random(), random()]);
  const span = ([a, b]) => Math.hypot(points[a][0] - points[b][0], points[a][1] - points[b][1]);
  const near = upTo(count).flatMap((a) =>
    upTo(a)
      .map((b) => [b, a])
      .filter((pair) => span(pair) < 4 / Math.sqrt(count)),
  );
  near.sort((a, b) => span(a) - span(b));
  const turn = (...corners) => {
    const [p, q, r] = corners.map((corner) => points[corner]);
    return Math.sign((q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0]));
  };
  const cross = ([a, b], [c, d]) => turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0;
  const [links, degrees, leaders] = [[], points.map(() => 0), upTo(count)];
  const leaderOf = (point) => (leaders[point] === point ? point : (leaders[point] = leaderOf(leaders[point])));
  const add = (pair) => {
    if (pair.some((end) => degrees[end] === mostLinks) || links.some((link) => link === pair || cross(link, pair)))
      return;
    links.push(pair);
    for (const end of pair) degrees[end]++;
    leaders[leaderOf(pair[0])] = leaderOf(pair[1]);
  };
  for (const pair of near) if (leaderOf(pair[0]) !== leaderOf(pair[1])) add(pair);
  // Loops of all sizes, and not just the shortest.
  const spare = near.map((pair) => ({ pair, rank: span(pair) * (1 + random()) })).sort((a, b) => a.rank - b.rank);
  for (const { pair } of spare) if (links.length < count - 1 + loops) add(pair);
  return links;
}

export const GRAPHS = {
  chain: (count) => upTo(count - 1).map((i) => [i, i + 1]),
  ring: (count) => upTo(count).map((i) => [i, (i + 1) % count]),
  forks: (count) => upTo(count - 1).map((i) => [i >> 1, i + 1]),
  wheel: (spokes) => [...GRAPHS.ring(spokes), ...upTo(spokes).map((i) => [i, spokes])],
  doubled: (count) => [...GRAPHS.chain(count), ...GRAPHS.chain(count)],
  lattice: (side) =>
    upTo(side * side).flatMap((i) => [...(i % side ? [[i - 1, i]] : []), ...(i >= side ? [[i - side, i]] : [])]),
  nested: (rings) => upTo(3 * rings).flatMap((i) => [[i, i - (i % 3) + ((i + 1) % 3)], ...(i > 2 ? [[i - 3, i]] : [])]),
};

/** A graph layout from pairs of numbers. */
export function graphOf(pairs, keys = {}) {
  const count = 1 + pairs.reduce((most, pair) => Math.max(most, ...pair), 0);
  const rooms = Object.fromEntries(upTo(count).map((i) => [`r${i}`, { use: 'room' }]));
  const links = pairs.map((pair) => pair.map((i) => `r${i}`));
  return { kind: 'graph', corridors: { carve: true }, rooms, links, ...keys };
}
