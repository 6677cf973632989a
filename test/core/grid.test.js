import { expect, test } from 'vitest';
import { limitRise, octile } from '../../src/core/grid/distances.ts';
import { GridFlood } from '../../src/core/grid/flood.ts';
import { labelRegions, regionFrom, widestRegion } from '../../src/core/grid/regions.ts';
import { PathSearch } from '../../src/core/grid/search.ts';
import { streamOf } from '../../src/core/random.ts';

/** Small grids with no border, so that a step which wraps round a row is seen. */
const grids = Array.from({ length: 60 }, (_, seed) => {
  const random = streamOf(String(seed), 'grid');
  const [width, height] = [random.roll([1, 8]), random.roll([1, 8])];
  const open = Uint8Array.from({ length: width * height }, (_, cell) => Number(!cell || random.chance(0.65)));
  const apart = (a, b) => [(a % width) - (b % width), Math.floor(a / width) - Math.floor(b / width)].map(Math.abs);
  const cells = [...open.keys()];
  const beside = (a, byCorners) =>
    cells.filter((b) => open[b] && (byCorners ? Math.max(...apart(a, b)) : apart(a, b)[0] + apart(a, b)[1]) === 1);
  /** The steps from a cell to each that it leads to, the slow way. */
  const stepsFrom = (start, byCorners) => {
    const steps = new Map([[start, 0]]);
    for (const [a, count] of steps) for (const b of beside(a, byCorners)) if (!steps.has(b)) steps.set(b, count + 1);
    return steps;
  };
  return { width, height, open, cells, apart, beside, stepsFrom };
});

test('every flood finds what steps lead to, and no more', () => {
  for (const { width, height, open, cells, stepsFrom } of grids) {
    const flags = (byCorners) => Uint8Array.from(cells, (cell) => Number(stepsFrom(0, byCorners).has(cell)));
    expect(regionFrom(open, width, [0])).toEqual(flags());
    for (const byCorners of [false, true]) {
      const flood = new GridFlood(width, height);
      expect(flood.from([0], (cell) => open[cell], byCorners)).toHaveLength(stepsFrom(0, byCorners).size);
      expect(flood.reached).toEqual(flags(byCorners));
    }
    const { labels, areas } = labelRegions(open, width);
    const sizes = cells.map((cell) => (open[cell] ? stepsFrom(cell).size : 0));
    expect(cells.map((cell) => areas[labels[cell]])).toEqual(sizes);
    expect(widestRegion(open, width)).toEqual([sizes.indexOf(Math.max(...sizes))]);
  }
});

test('one search, used again and grown as it goes, finds the shortest ways', () => {
  const search = new PathSearch(1);
  for (const { cells, apart, beside, stepsFrom } of grids) {
    const goal = cells.at(-1);
    let cell = search.begin(0);
    for (; cell >= 0 && cell !== goal; cell = search.next()) {
      for (const next of beside(cell)) {
        const cost = search.costs[cell] + 1;
        search.reserve(next);
        if (search.improves(next, cost)) search.reach(next, cell, cost, cost + octile(...apart(next, goal)));
      }
    }
    expect(cell < 0 ? undefined : search.wayBack(goal).length - 1).toBe(stepsFrom(0).get(goal));
  }
});

test('limiting the rise from zeros gives the distance to the nearest', () => {
  for (const { width, open, cells, apart } of grids) {
    const zeros = cells.filter((cell) => !open[cell]);
    const found = limitRise(
      Float32Array.from(open, (isOpen) => isOpen * 99),
      width,
      1,
    );
    for (const cell of cells)
      expect(found[cell]).toBeCloseTo(Math.min(99, ...zeros.map((zero) => octile(...apart(cell, zero)))), 4);
  }
});
