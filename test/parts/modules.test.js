import { describe, expect, test } from 'vitest';
import { generate, verify } from '../../src/index.ts';
import { bakeRecipe } from '../helpers.js';

const box = (min, max) => ({ min, max });

/** Whether each part, given as its boxes, stands in a hall that the way leads through. */
async function standing(hall, end, parts, keys) {
  const ids = parts.map((_, i) => `part${i}`);
  const pieces = [
    { id: 'hall', ...hall, parts: ids.map((use) => ({ use })) },
    { id: 'first', boxes: [end], doors: [{ at: [4, 0, 0], facing: 'east', width: 2 }] },
    { id: 'last', boxes: [end], doors: [{ at: [0, 0, 0], facing: 'west', width: 2 }] },
    ...parts.map((boxes, i) => ({ id: ids[i], boxes: [boxes].flat() })),
  ];
  const sections = ['first', 'hall', 'last'].map((id) => ({ id, use: id, pieces: 1 }));
  const bundle = await bakeRecipe({ pieces, layout: { kind: 'route', sections }, ...keys });
  const level = generate(bundle, { seed: 1 });
  expect(verify(bundle, level)).toEqual([]);
  return ids.map((id) => level.pieces.some(({ piece }) => piece === id));
}

const doorsTo = (at) => [
  { at: [0, 0, 0], facing: 'west', width: 2 },
  { at, facing: 'east', width: 2 },
];

describe('in a module seen from the side', () => {
  const hall = { boxes: [box([0, -6, -2], [12, 0, 2])], doors: doorsTo([12, 0, 0]) };
  const slab = (x, top, bottom = 0, z = -1) => box([x, -top, z], [x + 1, -bottom, z + 1]);
  const player = { height: 2, jump: { up: 2, across: 3 } };

  test.each([
    ['a wall is left out', [slab(5, 6)], [false]],
    ['one behind the player stays', [slab(5, 6, 0, -2)], [true]],
    ['a gap must take the whole body', [slab(3, 6, 1.5), slab(7, 6, 2.25)], [false, true]],
    ['two parts do not close it together', [slab(5, 1), slab(5, 6, 2.5)], [true, false]],
    ['a block stays if it can be jumped', [slab(3, 2), slab(7, 3)], [true, false], player],
    ['a ledge stays', [slab(5, 3.5, 3)], [true], player],
    ['a doorway stays clear', [slab(0, 2.5)], [false]],
  ])('%s', async (_, parts, stand, player) => {
    expect(await standing(hall, box([0, -4, -2], [4, 0, 2]), parts, { view: 'side', player })).toEqual(stand);
  });
});

describe('in a module with doors at two heights', () => {
  const wall = (x, from, to, low = 0, high = 6) => box([x, from, low], [x + 1, to, high]);
  const steps = [1, 2, 3, 4, 5, 6].map((n) => box([5 + n, -4, 0], [6 + n, 4, n / 2]));

  test.each([
    ['a wall is left out', 3, [wall(5, -4, 4)], [false]],
    ['so is one that only the climb meets', 5, [wall(5, -4, 4, 2.5, 4.5)], [false]],
    ['a crate stays beside the flight, and not on it', 3, [wall(6, 2, 3, 0, 1), wall(8, -1, 1)], [true, false]],
    ['steps and a landing stay', 3, [steps, box([11, -4, 2.8], [12, 4, 3])], [true, true]],
    ['stairs that must wind leave room only by the walls', 8, [wall(6, 2, 3), wall(6, 3.8, 4)], [false, true]],
  ])('%s', async (_, rise, parts, stand) => {
    const hall = { boxes: [box([0, -4, 0], [12, 4, rise + 3])], doors: doorsTo([12, 0, rise]) };
    expect(await standing(hall, box([0, -2, 0], [4, 2, 3]), parts)).toEqual(stand);
  });
});
