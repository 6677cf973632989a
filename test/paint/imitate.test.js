import { describe, expect, test } from 'vitest';
import { composeTiles, generate } from '../../src/index.ts';
import { layer, objects, sheet, tmj, write } from '../editors/drawings.js';
import { bakeRecipe, seeds } from '../helpers.js';
import { CHAIN, gidsOf, gridOf, rowsOf, wallsIn, WAYS } from './kit.js';

const [FACE, SHADOW, TORCH, STAIR, LEVER] = [20, 21, 22, 23, 24];
const TILESETS = [
  sheet('tiles', 1, [4, 4], { imagewidth: 32, imageheight: 32, tiles: [{ id: LEVER - 1, type: 'lever' }] }),
];
const ID = 0xff;

/** A wall over floor shows its face. Any other has a rim on each side where its top ends. */
function wallAt(isWall, x, y) {
  const isTop = (u, v) => isWall(u, v) && isWall(u, v + 1);
  if (!isTop(x, y)) return isWall(x, y) ? FACE : 0;
  return 1 + !isTop(x, y - 1) + 2 * !isTop(x, y + 1) + 4 * !isTop(x - 1, y) + 8 * !isTop(x + 1, y);
}
const shadowAt = (isWall, x, y) => (!isWall(x, y) && isWall(x, y - 1) ? SHADOW : 0);

const ROOM = [
  '#####..#####',
  '#####..#####',
  '#..........#',
  '#..........#',
  '#..........#',
  '#..........#',
  '............',
  '............',
  '#..........#',
  '#..........#',
  '#..........#',
  '#####..#####',
];
const DOORS = [
  [5, 0, 2, 2],
  [5, 11, 2, 1],
  [0, 6, 1, 2],
  [11, 6, 1, 2],
].map(([x, y, ...size]) => ({ at: [x, y], size, type: 'door' }));

/** Each room has a floor of its own, of two tiles in a check, with a stair in it. */
function roomOf(index) {
  const floorAt = (isWall, x, y) => (isWall(x, y) ? 0 : x === 3 && y === 4 ? STAIR : 30 + 2 * index + ((x + y) % 2));
  const decorAt = (_, x, y) => (y === 1 && [2, 9].includes(x) ? TORCH : y === 8 && x === 3 + index ? LEVER : 0);
  const painters = { Floor: floorAt, Shadows: shadowAt, Walls: wallAt, Decor: decorAt };
  const layers = Object.entries(painters).map(([name, paint]) => layer(name, gridOf(ROOM, paint)));
  return tmj([...layers, objects('Marks', DOORS)], { tilesets: TILESETS });
}
const FILES = Object.fromEntries([0, 1, 2].map((index) => [`room${index}.tmj`, roomOf(index)]));
const bakeChain = (more) =>
  bakeRecipe({ pieces: [{ from: '*.tmj', tags: 'room' }, ...WAYS], layout: CHAIN, ...more }, FILES);

/** The cells of a level's corridors. */
function* waysIn(level, rows) {
  const inRoom = (x, y) =>
    level.pieces.some(
      ({ piece, at }) => /room/.test(piece) && [x - at[0], y - at[1]].every((each) => each >= 0 && each < 12),
    );
  for (const [y, row] of rows.entries())
    for (const [x, glyph] of [...row].entries()) if (glyph !== ' ' && !inRoom(x, y)) yield [x, y];
}

describe('corridors of text between painted rooms', async () => {
  const bundle = await bakeChain();
  const levels = seeds(12).map((seed) => generate(bundle, { seed }));
  const all = levels.map((level) => ({ level, rows: rowsOf(bundle, level), map: composeTiles(bundle, level) }));

  test("get the faces, rims and shadows that the rooms' painter would give them, as do shut doors", () => {
    for (const { rows, map } of all) {
      const [walls, shadows, isWall] = [gidsOf(map, 'Walls'), gidsOf(map, 'Shadows'), wallsIn(rows)];
      const seen = new Set(gridOf(ROOM, wallAt).flat());
      const wrong = rows.flatMap((row, y) =>
        [...row].flatMap((glyph, x) => {
          const wanted = wallAt(isWall, x, y);
          // In a gap, only the top of a wall that shows its face must be painted.
          if ((glyph === ' ' && wallAt(isWall, x, y + 1) !== FACE) || !seen.has(wanted)) return [];
          const isRight = walls[y][x] === wanted && shadows[y][x] === shadowAt(isWall, x, y);
          return isRight ? [] : `${x},${y} has ${walls[y][x]} and not ${wanted}`;
        }),
      );
      expect(wrong).toEqual([]);
    }
  });

  test("get one room's floor each, with its pattern and without its stair", () => {
    for (const { level, rows, map } of all) {
      const floor = gidsOf(map, 'Floor');
      const open = [...waysIn(level, rows)].filter(([x, y]) => rows[y][x] !== '#');
      const isOpen = new Set(open.map(String));
      let broken = 0;
      for (const [x, y] of open) {
        expect(floor[y][x]).toBeGreaterThanOrEqual(30);
        for (const [u, v] of [
          [x + 1, y],
          [x, y + 1],
        ].filter((other) => isOpen.has(String(other)))) {
          expect(floor[v][u] >> 1).toBe(floor[y][x] >> 1);
          broken += floor[v][u] === floor[y][x];
        }
      }
      expect(broken).toBe(0);
    }
  });

  test('get torches on their faces, and no tile that has a class', () => {
    const decor = all.flatMap(({ level, rows, map }) => {
      const [tiles, walls] = [gidsOf(map, 'Decor'), gidsOf(map, 'Walls')];
      return [...waysIn(level, rows)].flatMap(([x, y]) => (tiles[y][x] ? `${tiles[y][x]} on ${walls[y][x] & ID}` : []));
    });
    expect([...new Set(decor)]).toEqual([`${TORCH} on ${FACE}`]);
  });
});

test('`gaps: rock` paints every gap as wall, and moves no piece', async () => {
  const [plain, filled] = [await bakeChain(), await bakeChain({ gaps: 'rock' })];
  const level = generate(filled, { seed: 1 });
  expect(level.fingerprint).toBe(generate(plain, { seed: 1 }).fingerprint);
  const shown = (bundle) =>
    gidsOf(composeTiles(bundle, level), 'Walls').map((row) => row.map((gid) => (gid ? '#' : '.')).join(''));
  const wanted = rowsOf(filled, level).map((row) => row.replaceAll('+', '.').replaceAll(' ', '#'));
  expect(shown(filled)).toEqual(wanted);
  expect(shown(plain)).not.toEqual(wanted);
});

test('a level of text alone takes the look of a piece that it does not use, and what that lacks stays plain', async () => {
  const pieces = [
    { from: 'room0.tmj', max: 0 },
    { id: 'cell', map: ['#####', '#####', '#.^.#', '#...#', '#####'] },
  ];
  const bundle = await bakeRecipe({ pieces, layout: { kind: 'route', sections: [{ id: 'only', pieces: 1 }] } }, FILES);
  const { layers } = JSON.parse((await write('tmj', bundle, generate(bundle, { seed: 1 })))[0].content);
  const dataOf = (wanted) => layers.find(({ name }) => name === wanted).data;
  expect(dataOf('Walls').slice(6, 9)).toEqual([FACE, FACE, FACE]);
  expect(dataOf('Plain').flatMap((gid, cell) => (gid ? cell : []))).toEqual([12]);
});

test('a hidden layer of collision follows the corridors', async () => {
  const room = JSON.parse(roomOf(0));
  room.layers.push(layer('Collision', ROOM, { visible: false }));
  const bundle = await bakeRecipe(
    { pieces: [{ from: 'room.tmj' }, ...WAYS], layout: CHAIN, gaps: 'rock' },
    { 'room.tmj': JSON.stringify(room) },
  );
  const level = generate(bundle, { seed: 1 });
  expect(gidsOf(composeTiles(bundle, level), 'Collision')).toEqual(
    gridOf(rowsOf(bundle, level), (isWall, x, y) => +isWall(x, y)),
  );
});
