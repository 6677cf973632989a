import fc from 'fast-check';
import { expect, test } from 'vitest';
import { inPolygon } from '../../src/core/geometry.ts';
import { eachCellOf, subtract, unite } from '../../src/play/movement/runs.ts';
import { rockCells } from '../../src/space/rock-cells.ts';

const SIDE = 12;
const CELLS = [...Array(2 * SIDE).keys()];
const pairs = fc
  .array(fc.tuple(fc.nat(SIDE), fc.integer({ min: 1, max: 6 })))
  .map((all) => all.flatMap(([low, length]) => [low, low + length]));
const covers = (runs, x) => runs.some((low, i) => i % 2 === 0 && low <= x && x < runs[i + 1]);

test('runs that are united, or taken from each other, cover the cells that they should, in order', () =>
  fc.assert(
    fc.property(pairs, pairs, (a, b) => {
      const left = subtract(unite(a), unite(b));
      expect(left).toEqual(left.toSorted((x, y) => x - y));
      expect(CELLS.filter((x) => covers(left, x))).toEqual(CELLS.filter((x) => covers(a, x) && !covers(b, x)));
    }),
    { seed: 1 },
  ));

test('runs that only touch stay two', () => expect(unite([4, 6, 0, 2, 1, 4])).toEqual([0, 4, 4, 6]));

test('rock takes the cells in which it holds the middle or a point beside that, however thin it is', () => {
  // prettier-ignore
  const points = [[0.5, 0.5], [0.2, 0.5], [0.8, 0.5], [0.5, 0.2], [0.5, 0.8]];
  const coordinate = fc.nat(10 * SIDE).map((tenths) => tenths / 10.13);
  const rocks = fc.array(fc.array(fc.tuple(coordinate, coordinate), { minLength: 3, maxLength: 6 }), { maxLength: 3 });
  const holds = (rock, x, y) => rock.some((each) => points.some(([dx, dy]) => inPolygon(x + dx, y + dy, each)));
  fc.assert(
    fc.property(rocks, (rock) => {
      const found = [];
      eachCellOf(rockCells(rock), (x, y) => found.push([x, y]));
      expect(found).toEqual(CELLS.flatMap((y) => CELLS.filter((x) => holds(rock, x, y)).map((x) => [x, y])));
    }),
    { seed: 1 },
  );
});
