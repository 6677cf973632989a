// Holds the proofs about a map's openings to a plain search over every tiling.
import { expect, test } from 'vitest';
import { checkPlan } from '../../src/generate/stages.ts';
import { equipped } from '../../src/generate/index.ts';
import { allotted } from '../../src/model/inner-level.ts';
import { planOf } from '../../src/model/plan.ts';
import { bakeRecipe } from '../helpers.js';

const STEPS = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];
const NAMES = ['east', 'south', 'west', 'north'];
/** Bit `side` is set where a road leaves. */
const TILES = { grass: 0, stop: 1, bend: 3, lane: 5, fork: 7, cross: 15 };
const turnsOf = (roads) => [0, 1, 2, 3].map((turn) => ((roads << turn) | (roads >> (4 - turn))) & 15);

function hasTiling(kit, [columns, rows], openings) {
  const states = [...new Set(kit.flatMap((id) => turnsOf(TILES[id])))];
  const beyond = (square, side) => {
    const [x, y] = [(square % columns) + STEPS[side][0], Math.floor(square / columns) + STEPS[side][1]];
    return x < 0 || y < 0 || x >= columns || y >= rows ? -1 : y * columns + x;
  };
  const opened = new Set(openings.map(([x, y, side]) => 4 * (y * columns + x) + side));
  const isJoined = (map) => {
    const reached = new Set([map.findIndex(Boolean)]);
    for (const square of reached)
      for (const side of STEPS.keys()) if (map[square] & (1 << side)) reached.add(beyond(square, side));
    return map.every((roads, square) => !roads || reached.has(square));
  };
  const fits = (map, roads) =>
    STEPS.every((_, side) => {
      const [other, leaves] = [beyond(map.length, side), Boolean(roads & (1 << side))];
      if (other < 0) return leaves === opened.has(4 * map.length + side);
      return other > map.length || leaves === Boolean(map[other] & (1 << (side ^ 2)));
    });
  const completes = (map) =>
    map.length === columns * rows
      ? isJoined(map)
      : states.some((roads) => fits(map, roads) && completes([...map, roads]));
  return completes([]);
}

test('a number of doors that the roads cannot serve is refused by counting, and no other is', async () => {
  const doors = [
    [2, 1, 0],
    [1, 2, 1],
    [0, 1, 2],
    [1, 0, 3],
  ];
  for (const more of [[], ['stop'], ['fork'], ['cross'], ['stop', 'cross']]) {
    const kit = ['grass', 'bend', 'lane', ...more];
    const edgesOf = (id) =>
      Object.fromEntries(NAMES.map((name, side) => [name, TILES[id] & (1 << side) ? 'road' : 'grass']));
    const bundle = await bakeRecipe({
      pieces: kit.map((id) => ({ id, turn: true, map: ['.'], edges: edgesOf(id) })),
      layout: { kind: 'tiles', size: 3, border: 'grass', connect: 'road' },
    });
    for (const count of [1, 2, 3, 4]) {
      const openings = doors.slice(0, count);
      const faults = checkPlan(allotted(equipped(planOf(bundle, '')), { floor: [3, 3], openings }));
      expect(faults.length === 0, `${kit} with ${count}`).toBe(hasTiling(kit, [3, 3], openings));
    }
  }
});
