import { expect } from 'vitest';
import { composeCollision, generate, verify } from '../../src/index.ts';
import { seeds } from '../helpers.js';

const piece = (id, tags, map, more) => ({ id, tags, turn: true, map, ...more });

export const ROOMS = [
  piece('hall', ['room'], ['###+###', '#.....#', '#.....#', '+..#..+', '#.....#', '#.....#', '###+###']),
  piece('nook', ['room'], ['##+##', '#...#', '+.a.+', '#...#', '##+##'], { legend: { a: { socket: ['altar'] } } }),
  // The left column is a pocket that no door leads into.
  piece('vault', ['room'], ['####+##', '#.#...#', '#.#...+', '#.#...#', '####+##'], { mirror: true }),
  piece('lane', ['passage'], ['#####', '+...+', '#####']),
  piece('turn', ['passage'], ['#+#', '#.+', '###']),
  piece('gap', ['passage'], ['##', '++', '##']),
  piece('closet', ['end'], ['##+##', '#...#', '#...#', '#####']),
];

/** Seen from the side. */
export const CHUNKS = [
  { id: 'low', map: ['#######', '#######', '#######', '+.....+', '+.....+', '#######'] },
  { id: 'high', map: ['#######', '#.....#', '#.....#', '+.....+', '+.....+', '#######'] },
];

export const MODULES = [
  {
    id: 'bay',
    turn: 'free',
    boxes: [[[0, 0, 0], [7.5, 4.2, 3]]], // prettier-ignore
    sockets: [
      { at: [2, 1, 0], tags: ['post'], turn: 90 },
      { at: [4, 2, 3], tags: ['lamp'] },
    ],
    doors: [
      { at: [0, 2.1, 0], facing: 180, width: 2 },
      { at: [8.5, 2.6, 0], facing: 20, width: 2 },
    ],
  },
];

export const route = (sections, more) => ({ kind: 'route', sections, ...more });

/** The levels of some seeds, each of which `verify` finds sound. */
export function soundLevels(bundle, count) {
  return seeds(count).map((seed) => {
    const level = generate(bundle, { seed });
    expect(verify(bundle, level), `seed ${seed}`).toEqual([]);
    return level;
  });
}

export const named = (level, name) => level.actors.filter(({ actor }) => actor === name);

/** Reads a level's composed cells by any point in them. */
export function glyphsOf(bundle, level) {
  const { width, cells } = composeCollision(bundle, level, { thinWalls: false });
  return (x, y) =>
    x < 0 || x >= width ? ' ' : String.fromCharCode(cells[Math.floor(y) * width + Math.floor(x)] ?? 32);
}

/** All the cells, as "x,y", that can be walked to from the start, round the blockers. */
export function walkable(bundle, level, blockers) {
  const glyphAt = glyphsOf(bundle, level);
  const blocked = new Set(blockers.map(({ at }) => cellOf(at)));
  const found = new Set([cellOf(level.start)]);
  for (const cell of found) {
    for (const next of beside(cell))
      if ('.+'.includes(glyphAt(...next.split(',').map(Number))) && !blocked.has(next)) found.add(next);
  }
  return found;
}

export const cellOf = ([x, y]) => `${Math.floor(x)},${Math.floor(y)}`;

export function beside(cell) {
  const [x, y] = cell.split(',').map(Number);
  return [`${x + 1},${y}`, `${x - 1},${y}`, `${x},${y + 1}`, `${x},${y - 1}`];
}
