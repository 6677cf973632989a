import { expect } from 'vitest';
import { generate, verify } from '../../src/index.ts';
import { bakeRecipe } from '../helpers.js';

export const tile = (id, edges, more) => ({ id, size: [4, 4], turn: true, edges, ...more });
export const paths = (...sides) => ({ all: 'field', ...Object.fromEntries(sides.map((side) => [side, 'path'])) });

/** Fields, paths and marsh on a grid of 4. The manor and the barrow span several squares. */
export const COUNTRY = [
  tile('field', 'field', { weight: 4, tags: ['dry'] }),
  tile('lane', paths('north', 'south'), { tags: ['dry'] }),
  tile('corner', paths('north', 'east'), { tags: ['dry'] }),
  tile('junction', paths('north', 'east', 'south'), { weight: 0.4, tags: ['dry'] }),
  tile('gate', paths('north'), { weight: 0.3, tags: ['dry'] }),
  tile('marsh', 'marsh'),
  tile('bank', { north: 'marsh', east: 'marsh/field', south: 'field', west: 'marsh/field' }),
  tile('spit', { all: 'field', north: 'marsh/field', west: 'marsh/field' }),
  tile('inlet', { north: 'marsh', west: 'marsh', east: 'marsh/field', south: 'marsh/field' }),
  tile('manor', { all: 'field', south: ['path', 'field'] }, { size: [8, 8], weight: 0.2 }),
  { id: 'barrow', outline: [[0, 0], [8, 0], [8, 4], [4, 4], [4, 8], [0, 8]], turn: true, mirror: true, weight: 0.2, edges: 'field' }, // prettier-ignore
];

/** A recipe on that kit, with `changes` put over pieces by id. */
export const country = (layout, changes = {}, more = {}) =>
  bakeRecipe({
    pieces: COUNTRY.map((piece) => ({ ...piece, ...changes[piece.id] })),
    layout: { kind: 'tiles', grid: 4, ...layout },
    ...more,
  });

export const countOf = (level, id) => level.pieces.filter(({ piece }) => piece === id).length;

/** A level in which `verify` finds nothing. */
export function sound(bundle, seed, request) {
  const level = generate(bundle, { seed, ...request });
  expect(verify(bundle, level)).toEqual([]);
  return level;
}
