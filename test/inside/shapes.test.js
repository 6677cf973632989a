import { expect, test } from 'vitest';
import { placePoint } from '../../src/core/geometry.ts';
import { generate, verify } from '../../src/index.ts';
import { bakeNest, holding, judged, MAZE } from './kits.js';

/**
 * A walled room, from one glyph for each 3×3 square. `n`, `e`, `s` and `w` are floor with a door on that side, `shift`
 * cells off the middle, and `o` is floor with a pillar of one cell.
 */
function roomOf(sketch, shift = 0) {
  const squares = sketch.split('/');
  const squareAt = (x, y) => squares[Math.floor((y - 1) / 3)]?.[Math.floor((x - 1) / 3)] ?? ' ';
  const rows = Array.from({ length: squares.length * 3 + 2 }, (_, y) =>
    Array.from({ length: squares[0].length * 3 + 2 }, (_, x) => {
      if (squareAt(x, y) !== ' ') return '#~'.includes(squareAt(x, y)) ? squareAt(x, y) : '.';
      return [-1, 0, 1].some((dx) => [-1, 0, 1].some((dy) => squareAt(x + dx, y + dy) !== ' ')) ? '#' : ' ';
    }),
  );
  const marks = { n: [shift, -2], e: [2, shift], s: [shift, 2], w: [-2, shift], o: [0, 0] };
  squares.forEach((row, y) =>
    [...row].forEach((glyph, x) => {
      if (marks[glyph]) rows[3 * y + 2 + marks[glyph][1]][3 * x + 2 + marks[glyph][0]] = glyph === 'o' ? '#' : '+';
    }),
  );
  return rows.map((row) => row.join(''));
}

const L = '.n   /..   /w.   /....e/..s..';
const RATS = { actors: { rat: {}, crate: { blocks: true } }, spawn: { rat: 12, crate: 3 } };
const MOTHS = { ...MAZE, actors: { moth: {}, urn: { blocks: true } }, spawn: { moth: 3, urn: 1 } };
const UPRIGHT = { ...MAZE, pieces: [...MAZE.pieces, { id: 'block', map: ['###', '###', '###'], edges: 'wall' }] };

const bakeRoom = (map, inner) => bakeNest(holding(5, RATS, { map }), inner);
const countsIn = (levels) => [...new Set(levels.flatMap(({ insides }) => insides.map(({ count }) => count)))];

test.for([
  ['an L', L, MOTHS],
  ['an L, under tiles that stay upright', L, UPRIGHT],
  ['a T', '..n../w...e/  .  /  s  ', MOTHS],
  ['a ring', '..n../.   ./w   e/.   ./..s..', MOTHS],
  ['a room with a pool', '..n../.~~../w...e/..s..', MOTHS],
  ['a room with thin pillars', '..n../.o.o./w...e/..s..', MOTHS],
])('tiles cover every whole square of %s', async ([, sketch, inner]) => {
  const { levels, faults } = await judged(await bakeRoom(roomOf(sketch), inner), 3, ['txt']);
  expect(faults).toEqual([]);
  expect(countsIn(levels)).toEqual([sketch.match(/[.nesw]/g).length]);
});

test('a lane follows the walls of an L whose doors miss the openings', async () => {
  const map = roomOf('.n.    /...    /...    /w.....e/......./..s....', 1);
  const { levels, faults } = await judged(await bakeRoom(map, MAZE), 3, ['txt']);
  expect(faults).toEqual([]);
  // The rectangle has 21 squares, which serve for some doors, and 12 within a lane.
  expect(Math.min(...countsIn(levels))).toBe(18);
});

test('a kit with no dead end keeps to the rectangle of a room with an alcove', async () => {
  const inner = { ...MAZE, pieces: MAZE.pieces.filter(({ id }) => id !== 'stop') };
  const { levels, faults } = await judged(await bakeRoom(roomOf('.   /..n./w..e/.s..'), inner), 2, ['txt']);
  expect(faults).toEqual([]);
  expect(countsIn(levels)).toEqual([12]);
});

test('a pin on a missing square is kept in the rectangle', async () => {
  const inner = { ...MAZE, layout: { ...MAZE.layout, pins: [{ at: [0, 0], piece: 'bend' }] } };
  const { levels, faults } = await judged(await bakeRoom(roomOf(' .n. /w...e/...../ .s. '), inner), 2, ['txt']);
  expect(faults).toEqual([]);
  expect(countsIn(levels)).toEqual([12]);
});

test('`verify` finds a bare square, a tile on a missing one, and a way that leads into one', async () => {
  const bundle = await bakeRoom(roomOf('..n../...../w.#.e/...../..s..'), MAZE);
  const level = generate(bundle, { seed: 1 });
  const messagesAfter = (damage) => {
    const copy = structuredClone(level);
    damage(copy.insides[0], copy);
    return String(verify(bundle, copy).map(({ message }) => message));
  };
  expect(level.insides[0].holes).toEqual([[2, 2]]);
  expect(messagesAfter((inside) => delete inside.holes)).toContain('nothing covers square [2, 2]');
  expect(messagesAfter(({ holes }) => holes.push([1, 1]))).toContain('is not on the squares of the map');
  // The tile on square [2, 1] is beside the pillar, so at some turn it leads there.
  const turned = [0, 90, 180, 270].map((turn) =>
    messagesAfter(({ first }, { pieces }) => {
      const tile = pieces[first + 7];
      const middleOf = (pose) => placePoint(pose, [1.5, 1.5]);
      const [was, is] = [middleOf(tile), middleOf({ ...tile, turn })];
      Object.assign(tile, { turn, at: tile.at.map((value, axis) => Math.round(value + was[axis] - is[axis])) });
    }),
  );
  expect(String(turned)).toContain('square [2, 1] shows `way` to the border');
});
