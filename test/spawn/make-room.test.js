import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { generate, verify } from '../../src/index.ts';
import { bakeRecipe, seeds } from '../helpers.js';
import { square } from '../walk/kit.js';

const loot = (...places) => ({ sockets: places.map((at) => ({ at, tags: 'loot' })) });
const HALL = square('hall', 'nesw', { weight: 6 });
const SAME_SHAPE = square('store', 'nesw', loot([1.5, 1.5]));
const LONGER = {
  id: 'store',
  turn: true,
  map: ['##+####', '#.....#', '+.....+', '#.....#', '##+####'],
  ...loot([5.5, 1.5]),
};

const ROOMS = ['a', 'b', 'c', 'd', 'e', 'f'];
const LAYOUTS = {
  route: { kind: 'route', sections: [{ id: 'halls', pieces: '6..8', branches: { count: '1..2', pieces: '1..2' } }] },
  graph: {
    kind: 'graph',
    rooms: Object.fromEntries(ROOMS.map((id) => [id, {}])),
    links: ['ab', 'bc', 'bd', 'ce', 'ef'].map((ends) => [...ends]),
  },
  walk: { kind: 'walk', grid: 5, match: 'atLeast', pieces: '6..8', branches: { count: '0..2', pieces: '1..2' } },
};

const bakeLoot = (pieces, layout, chest) =>
  bakeRecipe({ pieces, layout, actors: { chest: { needs: { tags: 'loot' } } }, spawn: { chest } });

function soundLevel(bundle, seed) {
  const level = generate(bundle, { seed });
  expect(verify(bundle, level), `seed ${seed}`).toEqual([]);
  return level;
}

const countOf = ({ pieces }, id) => pieces.filter(({ piece }) => piece === id).length;
const minus = (a, b) => a.map((value, axis) => value - b[axis]);

/** The pieces that differ, and by how many different offsets the others have moved. */
function compare(before, after) {
  expect(after.pieces.length).toBe(before.pieces.length);
  const look = ({ piece, turn, mirror, area, rule }) => `${piece} ${turn} ${mirror} ${area} ${rule}`;
  const kept = [...before.pieces.keys()].filter((i) => look(before.pieces[i]) === look(after.pieces[i]));
  const offsets = new Set(kept.map((i) => `${minus(after.pieces[i].at, before.pieces[i].at)}`));
  return { changed: before.pieces.length - kept.length, offsets: offsets.size };
}

describe('one more actor changes at most the piece that must hold it', () => {
  test.each([
    ['route', SAME_SHAPE],
    ['graph', SAME_SHAPE],
    ['walk', SAME_SHAPE],
    ['route', LONGER],
    ['graph', LONGER],
  ])('in a %s (%#)', async (kind, store) => {
    const bundles = await Promise.all(seeds(5, 0).map((count) => bakeLoot([HALL, store], LAYOUTS[kind], count)));
    let changes = 0;
    const isLocal = (seed, count) => {
      const [before, after] = [count - 1, count].map((chests) => soundLevel(bundles[chests], seed));
      const { changed, offsets } = compare(before, after);
      expect(changed).toBe(Number(countOf(before, 'store') < count));
      // What lies beyond each door of a longer piece may move as one.
      expect(offsets).toBeLessThanOrEqual(store === LONGER && changed ? 3 : 1);
      changes += changed;
    };
    fc.assert(fc.property(fc.nat(), fc.integer({ min: 1, max: 4 }), isLocal), { seed: 1, numRuns: 20 });
    expect(changes).toBeGreaterThan(5);
  });
});

test('one piece that holds all that is missing goes before several that hold some', async () => {
  const vault = square('vault', 'nesw', { weight: 0.001, ...loot([1.5, 1.5], [3.5, 1.5], [1.5, 3.5], [3.5, 3.5]) });
  const [bare, full] = await Promise.all(
    [0, 4].map((count) => bakeLoot([HALL, SAME_SHAPE, vault], LAYOUTS.route, count)),
  );
  for (const seed of seeds(8))
    expect(compare(generate(bare, { seed }), soundLevel(full, seed)).changed).toBeLessThan(2);
});

test.each(['route', 'walk'])('a %s that is too short for its actors grows within its range', async (kind) => {
  const layout =
    kind === 'walk'
      ? { ...LAYOUTS.walk, pieces: '3..7', join: 'path', branches: [] }
      : { kind, sections: [{ id: 'all', pieces: '3..7' }] };
  const [bare, full] = await Promise.all([0, 6].map((count) => bakeLoot([SAME_SHAPE], layout, count)));
  for (const seed of seeds(10)) {
    const [before, after] = [generate(bare, { seed }), soundLevel(full, seed)];
    expect(after.pieces.length).toBe(Math.max(6, before.pieces.length));
    const steps = ({ links }) => links.slice(0, before.links.length).map(({ facing }) => facing);
    expect(steps(after)).toEqual(steps(before));
  }
});

test('a rolled count is kept, however rare the pieces that hold it', async () => {
  const layout = { kind: 'route', sections: [{ id: 'all', pieces: 7 }] };
  const [easy, hard] = await Promise.all(
    [[SAME_SHAPE], [HALL, LONGER]].map((pieces) => bakeLoot(pieces, layout, '1..7')),
  );
  for (const seed of seeds(20))
    expect(soundLevel(hard, seed).actors.length).toBe(generate(easy, { seed }).actors.length);
});

test('the level depends neither on the budget nor on being watched', async () => {
  const bundle = await bakeLoot([HALL, LONGER], LAYOUTS.route, 5);
  const placed = [];
  const watch = ({ type, placement, count }) => {
    if (type === 'place') placed.push(placement.piece);
    if (type === 'remove' || type === 'restart') placed.length -= count ?? placed.length;
  };
  const level = generate(bundle, { seed: 2, budget: 0.03, watch });
  expect(level).toEqual(generate(bundle, { seed: 2, budget: 9 }));
  expect(placed).toEqual(level.pieces.map(({ piece }) => piece));
});
