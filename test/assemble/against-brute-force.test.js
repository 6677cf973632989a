import fc from 'fast-check';
import { expect, test } from 'vitest';
import { runToEnd } from '../../src/core/stepper.ts';
import { equipped } from '../../src/generate/index.ts';
import { jobOf } from '../../src/generate/request.ts';
import { generate, verify } from '../../src/index.ts';
import { findConflict } from '../../src/layouts/assemble/reasons/conflict.ts';
import { planOf } from '../../src/model/plan.ts';
import { bakeRecipe } from '../helpers.js';
import { decide, graphExists, routeExists } from './brute.js';
import { outcomeOf } from './kits.js';

const RUNS = Number(process.env.PROPERTY_RUNS ?? 120);
const IDS = ['a', 'b', 'c'];

const often = (value, otherwise, weight = 3) =>
  fc.oneof({ arbitrary: fc.constant(value), weight }, { arbitrary: otherwise, weight: 1 });
const rarely = (arbitrary, weight) => often(undefined, arbitrary, weight);
const range = (low, high) =>
  fc
    .tuple(fc.integer({ min: low, max: high }), fc.integer({ min: low, max: high }))
    .map(([a, b]) => (a < b ? `${a}..${b}` : a));
const use = fc.subarray(IDS, { minLength: 1 });

/** A walled rectangle, with a door or none on each side, and sometimes a wall down its middle. */
function mapOf({ width, height, doors, isSplit }) {
  const rows = Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_, x) =>
      x % (width - 1) && y % (height - 1) && !(isSplit && width > 4 && x === 2) ? '.' : '#',
    ),
  );
  doors.forEach((at, side) => {
    if (at === undefined) return;
    const [x, y] =
      side < 2 ? [1 + (at % (width - 2)), side * (height - 1)] : [(side - 2) * (width - 1), 1 + (at % (height - 2))];
    if (rows[side < 2 ? 1 : y][side < 2 ? x : 1] === '.') rows[y][x] = '+';
  });
  return rows.map((row) => row.join(''));
}

const door = fc.constantFrom(undefined, undefined, 0, 0, 0, 1);
const shape = fc.record({
  width: fc.constantFrom(3, 3, 3, 4, 5),
  height: fc.constantFrom(3, 3, 3, 4),
  doors: fc.tuple(door, door, door, door),
  isSplit: fc.boolean(),
});
const piece = (id) =>
  fc.record({
    id: fc.constant(id),
    map: shape.map(mapOf),
    turn: often(true, fc.boolean(), 1),
    min: rarely(fc.constant(1), 12),
    max: rarely(fc.integer({ min: 1, max: 2 }), 6),
  });
const pieces = fc.tuple(...IDS.map(piece)).map((list) => [...list, { id: 'cap', turn: true, map: ['#+#', '###'] }]);

const assembly = {
  unused: often('wall', fc.constantFrom('forbid', { cap: 'cap' }), 2),
  bounds: rarely(fc.tuple(fc.integer({ min: 6, max: 12 }), fc.integer({ min: 6, max: 12 }))),
};

const graph = fc
  .record({
    ...assembly,
    corridors: rarely(fc.record({ use: fc.constantFrom(...IDS), pieces: range(0, 1) }), 2),
    rooms: fc.array(fc.record({ use, parent: fc.nat() }), { minLength: 2, maxLength: 4 }),
    extra: fc.array(fc.tuple(fc.nat(3), fc.nat(3)), { maxLength: 2 }),
  })
  .map(({ rooms, extra, ...keys }) => {
    const tree = rooms.slice(1).map(({ parent }, index) => [parent % (index + 1), index + 1]);
    const pairs = [...tree, ...extra.filter(([a, b]) => a < b && b < rooms.length)];
    const links = [...new Map(pairs.map((pair) => [String(pair), pair.map((room) => `r${room}`)])).values()];
    return {
      kind: 'graph',
      ...keys,
      links,
      rooms: Object.fromEntries(rooms.map(({ use }, index) => [`r${index}`, { use }])),
    };
  });

const one = fc.constantFrom(...IDS);
const section = (id, most, sides) =>
  fc
    .tuple(
      often(undefined, fc.record({ length: range(1, 2 * most + 1) }), 4),
      fc.record({
        id: fc.constant(id),
        use,
        pieces: range(1, most),
        avoid: rarely(fc.constantFrom('north', 'east')),
        repeatGap: rarely(fc.constant(1), 6),
        ...sides,
      }),
    )
    .map(([length, keys]) => (length ? { ...keys, pieces: undefined, ...length } : keys));
const branches = rarely(fc.record({ use: one, count: range(0, 2), pieces: range(1, 1), end: rarely(one) }), 1);
const loops = fc.record({ use: one, pieces: range(1, 2), rejoin: rarely(fc.constant('last'), 1) });
const route = (first, last) => fc.record({ kind: fc.constant('route'), ...assembly, sections: fc.tuple(first, last) });

test.each([
  ['graphs', graph, graphExists],
  ['routes with branches', route(section('first', 2, { branches }), section('last', 2, {})), routeExists],
  ['routes with a loop', route(section('first', 2, { loops }), section('last', 2, {})), routeExists],
])('small %s are solved if they can be, and else called impossible', async (_, layouts, exists) => {
  const seen = { level: 0, impossible: 0 };
  await fc.assert(
    fc.asyncProperty(pieces, layouts, async (pieces, layout) => {
      const bundle = await bakeRecipe({ pieces, layout });
      const isSolvable = decide(exists, planOf(bundle, '1'));
      fc.pre(isSolvable !== undefined);
      const outcome = outcomeOf(bundle);
      expect(outcome).toBe(isSolvable ? 'level' : 'impossible');
      if (outcome === 'level') {
        expect(verify(bundle, generate(bundle, { seed: 2 }))).toEqual([]);
        // No part of it is found impossible, as it would be looked for after a search that gave up.
        expect(runToEnd(findConflict(jobOf(bundle, { seed: 1 }, equipped), false))).toBeUndefined();
      }
      seen[outcome]++;
    }),
    { seed: 3, numRuns: RUNS, endOnFailure: true },
  );
  expect(Math.min(seen.level, seen.impossible)).toBeGreaterThan(RUNS / 50);
});
