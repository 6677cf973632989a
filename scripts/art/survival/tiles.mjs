// The land of each tile. A feature is a distance in cells, below 0 inside it. All are bent by noise that fades to
// nothing at the tile's outline, so that tiles with one label meet exactly.
import { noiseOf, randomOf } from './chance.mjs';

export const SIDE = 64;

const FAR = () => 99;
const step = (value) => Math.min(1, Math.max(0, value)) ** 2 * (3 - 2 * Math.min(1, Math.max(0, value)));
const blob = (cx, cy, radius) => (x, y) => Math.hypot(x - cx, y - cy) - radius;

/** Joins features, and rounds the corners between them. */
const union =
  (...features) =>
  (x, y) =>
    -4 * Math.log(features.reduce((total, far) => total + Math.exp(-far(x, y) / 4), 0));
const either =
  (...features) =>
  (x, y) =>
    Math.min(...features.map((far) => far(x, y)));

const segment =
  (ax, ay, bx, by, from, to = from) =>
  (x, y) => {
    const along = Math.min(
      1,
      Math.max(0, ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / ((bx - ax) ** 2 + (by - ay) ** 2)),
    );
    return Math.hypot(x - ax - along * (bx - ax), y - ay - along * (by - ay)) - from - (to - from) * along;
  };

const [ROAD, RIVER, ROCK] = [1.9, 4, 20];
const across = (width) => (x, y) => Math.abs(y - 32) - width;
const meander = (width, swing) => (x, y) =>
  across(width)(x, y + swing * Math.sin((x * Math.PI) / 32) * Math.sin((x * Math.PI) / 64) ** 2) -
  Math.sin((x * Math.PI) / 64) ** 2;
const down = (width) => (x) => Math.abs(x - 32) - width;
const bend = (width) => (x, y) => Math.abs(Math.hypot(x - SIDE, y) - 32) - width;
const stub = (width) => segment(32, -9, 32, 30, width);
const ring = (cx, cy, radius, width) => (x, y) => Math.abs(Math.hypot(x - cx, y - cy) - radius) - width;
const without = (feature, gap) => (x, y) => Math.max(feature(x, y), -gap(x, y));
const slab = (cx, cy, width, height) => (x, y) => Math.max(Math.abs(x - cx) - width, Math.abs(y - cy) - height);
const headland = (reach) => (x, y) => Math.hypot(x, y) - ROCK - reach * Math.sin(2 * Math.atan2(y, x)) ** 2;
const around = (count, radius, name) =>
  Array.from({ length: count }, (_, i) => [
    name,
    ...[Math.cos, Math.sin].map((axis) => 32 + radius * axis((2 * Math.PI * i) / count)),
  ]);

const WALL = { north: 'rock', east: 'rock/land', west: 'rock/land' };
const CORNER = { north: 'rock/land', west: 'rock/land' };

/** Sides that are not named are `land`. */
export const TILES = {
  'plain-open': { weight: 1.5, ore: blob(38, 28, 8) },
  'plain-wooded': { weight: 1.5, woods: 0.5 },
  'plain-crags': { cliff: union(blob(22, 24, 7), blob(31, 18, 4), blob(46, 45, 5)) },
  'plain-pond': { liquid: union(blob(26, 34, 7), blob(38, 27, 5)), woods: 0.3 },
  'rock-wall': {
    weight: 3.8,
    edges: WALL,
    cliff: (x, y) => y - ROCK + 11 * Math.sin((x * Math.PI) / 32) * Math.sin((x * Math.PI) / 64),
  },
  'rock-spur': {
    weight: 2,
    edges: WALL,
    cliff: either((x, y) => y - ROCK, segment(28, 12, 38, 40, 11, 4)),
    ore: blob(17, 34, 6),
  },
  'rock-corner': { weight: 5.0, edges: CORNER, cliff: headland(-2) },
  'rock-cape': { weight: 3.8, edges: CORNER, cliff: either(headland(7), blob(46, 42, 4)) },
  'rock-cove': {
    weight: 2.0,
    edges: { ...WALL, west: 'rock', south: 'rock/land' },
    cliff: union(
      (x) => x - ROCK,
      (x, y) => y - ROCK,
      blob(14, 14, 21),
    ),
    ore: blob(35, 35, 7),
  },
  'rock-road': {
    weight: 2,
    edges: { ...CORNER, east: 'road', south: 'road' },
    cliff: headland(1),
    trail: (x, y) => bend(ROAD)(x, SIDE - y),
  },
  road: { weight: 0.8, edges: { east: 'road', west: 'road' }, trail: meander(ROAD, 7) },
  'road-bend': { weight: 0.6, edges: { north: 'road', east: 'road' }, trail: bend(ROAD) },
  // Joining the roads into one network adds forks of its own.
  'road-fork': {
    weight: 0.2,
    edges: { north: 'road', east: 'road', west: 'road' },
    trail: either(across(ROAD), stub(ROAD)),
  },
  outpost: {
    weight: 0.6,
    min: 1,
    edges: { north: 'road' },
    trail: stub(ROAD),
    paving: slab(32, 35, 11, 8),
    props: [
      ['depot', 27, 38],
      ['hut', 38, 39],
      ['hut', 39, 31],
      ['hut', 25, 31],
    ],
  },
  river: { edges: { east: 'river', west: 'river' }, liquid: meander(RIVER, 13), woods: 0.3 },
  'river-bend': { edges: { north: 'river', east: 'river' }, liquid: bend(RIVER), woods: 0.3 },
  'river-spring': {
    weight: 0.4,
    edges: { north: 'river' },
    liquid: either(stub(RIVER), blob(32, 33, 8)),
    cliff: without(ring(32, 33, 14, 4.5), (x, y) => y - 36),
  },
  'river-bridge': {
    weight: 1.5,
    edges: { north: 'road', south: 'road', east: 'river', west: 'river' },
    liquid: across(RIVER),
    trail: down(ROAD),
    paving: slab(32, 32, 3, 9),
    bent: 0.35,
  },
  ruins: {
    tags: 'ruins',
    max: 2,
    paving: without(blob(32, 32, 13), blob(32, 32, 6)),
    ore: blob(32, 32, 6),
    props: around(10, 10, 'pillar'),
    bent: 0.2,
  },
  crater: {
    tags: 'crater',
    max: 2,
    cliff: without(ring(32, 32, 17, 4.5), segment(32, 32, 60, 44, 3)),
    liquid: blob(31, 31, 8),
    bent: 0.5,
  },
  lake: {
    ...{ min: 1, max: 3, weight: 0.3, squares: ['##', '#.'], edges: { east: 'river, land' }, woods: 0.3, bent: 1.4 },
    liquid: either(
      without(
        union(blob(40, 40, 19), segment(44, 36, 92, 31, 13, 9), segment(36, 44, 31, 98, 12, 10)),
        blob(41, 42, 5),
      ),
      segment(92, 32, 140, 32, RIVER),
    ),
  },
  canyon: {
    ...{
      min: 1,
      max: 3,
      weight: 0.3,
      squares: ['###'],
      edges: { north: 'land, road, land', south: 'land, road, land' },
      woods: -0.3,
    },
    chasm: either(
      segment(12, 36, 60, 29, 1, 10),
      segment(60, 29, 96, 32, 10, 7),
      segment(96, 32, 135, 35, 7, 11),
      segment(135, 35, 181, 26, 11, 1),
      segment(56, 30, 44, 53, 5, 0),
      segment(138, 34, 152, 11, 5, 0),
    ),
    trail: (x) => Math.abs(x - 96) - ROAD,
    paving: slab(96, 32, 3.5, 14),
    bent: 0.6,
  },
};

/** For each cell, how far it is from the outline; below 0 outside. */
function insetOf(squares) {
  const gaps = [];
  for (let row = -1; row <= squares.length; row++) {
    for (let column = -1; column <= squares[0].length; column++)
      if (squares[row]?.[column] !== '#')
        gaps.push(slab((column + 0.5) * SIDE, (row + 0.5) * SIDE, SIDE / 2, SIDE / 2));
  }
  return either(...gaps);
}

/** The names of the masks that a cell has, and how far it is from anything in the way. */
function cellsOf(id, tile, inset) {
  const { cliff = FAR, liquid = FAR, chasm = FAR, trail = FAR, paving = FAR, ore = FAR, woods = 0, bent = 1 } = tile;
  const [bendX, bendY, lush, stony] = ['x', 'y', 'lush', 'stony'].map((name) => noiseOf(id + name, 38));
  const rough = noiseOf(`${id} rough`, 11);
  // The same along every edge, from either end.
  const seam = (x, y, waves) => Math.cos((x * waves * Math.PI) / 32) + Math.cos((y * waves * Math.PI) / 32) - 1;
  return (x, y) => {
    if (inset(x, y) < 0) return { masks: [], room: 0 };
    const fade = step((inset(x, y) - 0.5) / 16);
    const [u, v] = [x + bendX(x, y) * 7 * fade * bent, y + bendY(x, y) * 7 * fade * bent];
    const jag = rough(x, y) * step((inset(x, y) - 0.5) / 6);
    const [rock, wet, gulf] = [cliff(u, v) + jag * 2.4, liquid(u, v) + jag * 0.9, chasm(u, v) + jag * 2.2];
    const [road, paved] = [trail(u, v), paving(x, y)];
    const green = lush(x, y) * fade + seam(x, y, 1) * -0.22 * (1 - fade) + woods * fade + jag * 0.15;
    const blocked = Math.min(rock, wet, gulf);
    const room = Math.min(blocked, road, paved);
    const ground =
      paved < 0 ? 'paving'
      : rock < 0 ? 'cliff'
      : wet < 0 ? 'liquid'
      : gulf < 0 ? 'chasm'
      : road < 0 || wet < 1.6 + jag ? 'trail'
      : Math.min(rock, gulf) < 4 + jag * 3 || ore(u, v) < jag * 2 || stony(x, y) * fade + jag * 0.15 > 0.55 ? 'C'
      : green > 0.02 || wet < 6 + jag * 3 ? 'B'
      : undefined; // prettier-ignore
    const isOre = ore(u, v) < 0 && room > 0;
    const cover = room < 2 || isOre ? undefined : ground === 'B' && room > 3 ? 'forest' : 'scrub';
    return { masks: [ground, cover, isOre && 'resource'].filter(Boolean), room };
  };
}

/** Sockets in the open, apart from each other. */
function socketsOf(id, count, [width, height], cellAt, inset) {
  const random = randomOf(`${id} sockets`);
  const sockets = [];
  for (const name of Array(count).fill(['start', 'resource', 'resource', 'creature', 'creature', 'creature']).flat()) {
    for (let tries = 0; tries < 300; tries++) {
      const [x, y] = [width, height].map((side) => Math.floor(random() * side) + 0.5);
      const { room, masks } = cellAt(x, y);
      if (room < 6 || inset(x, y) < 7 || masks.includes('resource') || (tries < 150 && masks.includes('forest')))
        continue;
      if (sockets.every((other) => Math.hypot(x - other.x, y - other.y) > 12) && sockets.push({ name, x, y })) break;
    }
  }
  return sockets;
}

export function landOf(id) {
  const tile = TILES[id];
  const { squares = ['#'] } = tile;
  const size = [squares[0].length * SIDE, squares.length * SIDE];
  const inset = insetOf(squares);
  const cellAt = cellsOf(id, tile, inset);
  const sockets = socketsOf(id, squares.join('').replaceAll('.', '').length, size, cellAt, inset);
  const masks = new Map();
  for (let cell = 0; cell < size[0] * size[1]; cell++) {
    const [x, y] = [(cell % size[0]) + 0.5, Math.floor(cell / size[0]) + 0.5];
    const isGlade = sockets.some(
      (socket) => Math.hypot(x - socket.x, y - socket.y) < (socket.name === 'creature' ? 3.5 : 6),
    );
    for (const name of cellAt(x, y).masks.map((mask) => (mask === 'forest' && isGlade ? 'scrub' : mask)))
      (masks.get(name) ?? masks.set(name, new Uint8Array(size[0] * size[1])).get(name))[cell] = 1;
  }
  return { size, masks, sockets };
}
