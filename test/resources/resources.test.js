import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { composeCollision, generate, pieceAt, verify } from '../../src/index.ts';
import { pieceOf, planOf } from '../../src/model/plan.ts';
import { loadRecipe } from '../../src/node/index.ts';
import { bakeRecipe, refusalOf, ROOT, seeds } from '../helpers.js';
import { sound } from '../tiles/kits.js';

const legend = { r: { socket: 'resource' }, s: { socket: 'start' }, c: { socket: 'creature' } };
const drawn = (id, map, more) => ({ id, map, legend, edges: 'a', ...more });

const HEATH = drawn(
  'heath',
  ['........', '..r.....', '......c.', '........', '.s......', '.....r..', '..c.....', '........'],
  { turn: true, mirror: true },
);
const CRAG = drawn(
  'crag',
  ['........', '.######.', '.#.r..#.', '.#..s.#.', '.######.', '...r....', '.^^^^^^^', '....s...'],
  { turn: true },
);
const ORE = { deposits: '3..5', amount: '100..200', radius: 2, basic: true };

const bake = (more, layout) =>
  bakeRecipe({
    pieces: [HEATH, CRAG],
    resources: { ore: ORE },
    ...more,
    layout: { kind: 'tiles', grid: 8, size: 6, ...layout },
  });
const single = (map, resources, more) =>
  bakeRecipe({
    pieces: [drawn('all', map, more)],
    resources,
    layout: { kind: 'tiles', grid: [map[0].length, map.length], size: 1 },
  });
const total = (values) => values.reduce((a, b) => a + b, 0);
const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

describe('deposits', () => {
  test('spread over open cells, richest at the centre, in tiers', async () => {
    const bundle = await bake();
    const counts = new Set();
    for (const seed of seeds(20)) {
      const level = sound(bundle, seed);
      const { width, cells: glyphs } = composeCollision(bundle, level);
      counts.add(level.deposits.length);
      for (const { at, amount, cells, tiers } of level.deposits) {
        expect(total(cells.map((cell) => cell[2]))).toBe(amount);
        expect(cells[0].slice(0, 2)).toEqual(at.slice(0, 2).map(Math.floor));
        expect(cells[0][2]).toBeGreaterThan(cells[1][2]);
        expect(cells.every(([x, y]) => glyphs[y * width + x] === 46 && apart([x + 0.5, y + 0.5], at) <= 2)).toBe(true);
        expect([tiers[0], tiers.at(-1)]).toEqual([3, 1]);
      }
    }
    expect(counts).toEqual(new Set([3, 4, 5]));
  });

  test.each([
    [{ total: 1000, amount: '100..300' }, [4, 10]],
    [{ total: '999..1001', deposits: 3 }, [3, 3]],
    [{ total: 1000 }, [1, 1]],
  ])('add up to a total: %j', async (ore, [fewest, most]) => {
    const bundle = await bake({ resources: { ore } });
    const levels = seeds(40).map((seed) => sound(bundle, seed).deposits);
    for (const deposits of levels)
      expect(Math.abs(total(deposits.map(({ amount }) => amount)) - 1000)).toBeLessThanOrEqual(1);
    expect([Math.min, Math.max].map((end) => end(...levels.map(({ length }) => length)))).toEqual([fewest, most]);
  });

  test('in a painted area lie at its centre and keep within it', async () => {
    const masks = { vein: ['.........', '....###..', '....###..', '....###..', '.........'] };
    const bundle = await single(Array(5).fill('.........'), { ore: { amount: 90, radius: 3, on: 'vein' } }, { masks });
    const [{ at, cells }] = sound(bundle, 1).deposits;
    expect([at, cells.length]).toEqual([[5.5, 2.5, 0], 9]);
  });

  test('side by side share no cell', async () => {
    const { deposits } = sound(
      await single(['.....', '.rrr.', '.....'], { ore: { deposits: 3, amount: 50, radius: 3 } }),
      1,
    );
    expect(deposits.map(({ cells }) => cells.length).sort()).toEqual([3, 6, 6]);
  });

  test.each([
    [1, [0.75, 0.25]],
    [2, [1.5, 0.25, 0.25]],
    [3, [2, 1]],
  ])('of only %i still spread, richest at the centre', async (amount, shares) => {
    const [{ cells }] = sound(await single(['.r.'], { ore: { amount, radius: 1 } }), 1).deposits;
    expect(cells.map((cell) => cell[2])).toEqual(shares);
  });

  test('with no radius are one whole cell', async () => {
    expect(sound(await single(['.r.'], { ore: { amount: 1, radius: 0 } }), 1).deposits[0].cells).toEqual([[1, 0, 1]]);
  });

  test('that others hem in get a second cell', async () => {
    const bundle = await single(['rr..', 'r...', '....'], { ore: { deposits: 3, amount: 50, radius: 2 } });
    const { cells } = sound(bundle, 1).deposits.find(({ at }) => at[0] < 1 && at[1] < 1);
    expect(cells).toHaveLength(2);
  });

  test('and starts may lie on the far edge of the map', async () => {
    const sockets = [{ at: [4, 2], tags: 'resource' }, { at: [0, 0], tags: 'start' }, { at: [3, 3], tags: 'start' }]; // prettier-ignore
    const bundle = await single(['....', '....', '....'], { ore: { amount: 50, basic: true } }, { sockets });
    const { start, deposits } = generate(bundle, { seed: 1 });
    expect([start, deposits[0].cells[0].slice(0, 2)]).toEqual([[3, 3, 0], [3, 2]]); // prettier-ignore
  });

  test('and creatures keep out of the fill around a walk', async () => {
    const sockets = [{ at: [1.5, 1.5], tags: 'resource' }, { at: [3.5, 3.5], tags: 'creature' }]; // prettier-ignore
    const bundle = await bakeRecipe({
      pieces: [{ id: 'room', size: [5, 5], doors: { anywhere: { width: 1, margin: 2 } }, sockets }],
      layout: { kind: 'walk', grid: 5, pieces: 3, bounds: [20, 20], fill: 'room', match: 'atLeast' },
      resources: { ore: { deposits: 3, amount: 50 } },
      creatures: [{ actor: 'asp', density: 1, clear: 0 }],
    });
    const level = generate(bundle, { seed: 1 });
    const roles = [...level.deposits, ...level.actors].map(({ at }) => level.pieces[pieceAt(bundle, level, at)].role);
    expect([level.pieces.length, roles]).toEqual([16, Array(6).fill('path')]);
  });

  test('come only in their biomes', async () => {
    const bundle = await bake({
      biomes: { hot: {}, cold: {} },
      resources: { ore: ORE, ice: { amount: 9, biomes: 'cold' } },
    });
    const seen = seeds(12)
      .map((seed) => sound(bundle, seed))
      .map(({ biome, deposits }) => `${biome.id} ${deposits.some(({ resource }) => resource === 'ice')}`);
    expect(new Set(seen)).toEqual(new Set(['hot false', 'cold true']));
  });

  test('lie in the rooms of a route', async () => {
    const pieces = [{ id: 'room', legend, map: ['##+##', '#r..#', '+...+', '#...#', '##+##'] }];
    const bundle = await bakeRecipe({
      pieces,
      resources: { ore: { deposits: 3, amount: 50 } },
      layout: { kind: 'route', sections: [{ id: 'all', pieces: 5 }] },
    });
    expect(sound(bundle, 1).deposits.map(({ cells }) => cells.length)).toEqual([6, 6, 6]);
  });

  test('leave the map as it is', async () => {
    const [few, many] = [await bake(), await bake({ resources: { ore: { ...ORE, deposits: 9 } } })];
    expect(generate(many, { seed: 2 }).pieces).toEqual(generate(few, { seed: 2 }).pieces);
  });

  test('that need nearly every tile to have a socket get them', async () => {
    const bundle = await bake({
      pieces: [HEATH, { id: 'bare', size: [8, 8], edges: 'a', weight: 3 }],
      resources: { ore: { ...ORE, deposits: 60 } },
    });
    expect(sound(bundle, 1).deposits).toHaveLength(60);
  });

  test.each([
    ['no-amount', { deposits: 2 }],
    ['bad-amounts', { deposits: 2, amount: '1..5', total: 100 }],
    ['too-few-spots', { deposits: 73, amount: 5 }],
    ['too-few-spots', { amount: 5, on: 'resorce' }],
  ])('are refused with %s', async (code, ore) => {
    const [refusal] = await refusalOf(async () => generate(await bake({ resources: { ore } }), { seed: 1 }));
    expect(refusal).toMatchObject({ code, line: expect.any(Number), message: expect.stringContaining('`ore`') });
  });
});

describe('the start', () => {
  const ore = { ore: { amount: 50, basic: true } };

  test('is the nearest on foot, not in a straight line', async () => {
    const bundle = await single(['s#r....s', '.#......', '.^......', '........'], ore);
    expect(sound(bundle, 1).start).toEqual([7.5, 0.5, 0]);
  });

  test('counts a diagonal step as √2', async () => {
    const rows = (far) => [`r${'.'.repeat(far - 1)}s`.padEnd(7, '.'), '.......', '.......', '.......', '....s..'];
    expect(sound(await single(rows(5), ore), 1).start).toEqual([5.5, 0.5, 0]);
    expect(sound(await single(rows(6), ore), 1).start).toEqual([4.5, 4.5, 0]);
  });

  test('and its deposits are never walled off', async () => {
    const bundle = await single(['sr#....', '###.r..', '......s'], ore);
    for (const seed of seeds(6))
      expect(sound(bundle, seed)).toMatchObject({ start: [6.5, 2.5, 0], deposits: [{ at: [4.5, 1.5, 0] }] });
  });

  test.each([2, 4])('of each of %i players is apart from the others, with like deposits as near', async (count) => {
    const bundle = await bake(
      { pieces: [HEATH], resources: { ore: ORE, coal: { ...ORE, deposits: '1..6' } } },
      { size: 8, players: { count, apart: 20, tolerance: 0.1 } },
    );
    for (const seed of seeds(8)) {
      const { starts, deposits } = sound(bundle, seed);
      expect(starts).toHaveLength(count);
      expect(starts.every((a) => starts.every((b) => a === b || apart(a, b) >= 20))).toBe(true);
      const nearest = (start, id) =>
        deposits.filter(({ resource }) => resource === id).sort((a, b) => apart(a.at, start) - apart(b.at, start))[0];
      const walks = starts.map((start) => total(['ore', 'coal'].map((id) => apart(nearest(start, id).at, start))));
      // A walk on open cells is up to 8.3% longer than the straight line.
      expect(Math.max(...walks) / Math.min(...walks)).toBeLessThan(1.1 * 1.083);
      const homes = deposits
        .filter(({ resource }) => resource === 'ore')
        .slice(0, count)
        .map(({ amount }) => amount);
      expect(Math.max(...homes) - Math.min(...homes)).toBeLessThanOrEqual(1);
    }
  });
});

describe('creatures', () => {
  const RULES = {
    options: { difficulty: ['easy', 'hard'], progress: ['early', 'late'] },
    biomes: { hot: { creatures: 'asp', lighting: ['day', 'night'] }, cold: { creatures: 'wolf' } },
    creatures: [
      { actor: 'asp', count: { by: 'difficulty', cases: { easy: 2, hard: 5 } } },
      { actor: 'wolf', density: 0.25, clear: 20 },
      { actor: 'bat', count: 1, lighting: 'night', data: { flies: true } },
      { actor: 'giant', count: 1, when: { progress: 'late' } },
    ],
  };

  test('come by biome, difficulty, time of day and progress, clear of the start', async () => {
    const bundle = await bake({ ...RULES, pieces: [HEATH] });
    const seen = new Set();
    for (const seed of seeds(16)) {
      const levels = [{}, { difficulty: 'hard', progress: 'late' }].map((options) => sound(bundle, seed, { options }));
      const [{ biome, start, pieces }] = levels;
      const counts = (name) => levels.map(({ actors }) => actors.filter(({ actor }) => actor === name).length);
      seen.add(biome.lighting?.name);
      expect([levels[1].pieces, levels[1].start]).toEqual([pieces, start]);
      expect(['asp', 'wolf', 'bat', 'giant'].map(counts)).toEqual([
        biome.id === 'hot' ? [2, 5] : [0, 0],
        biome.id === 'cold' ? [18, 18] : [0, 0],
        biome.lighting?.name === 'night' ? [1, 1] : [0, 0],
        [0, 1],
      ]);
      for (const { actor, at } of levels[1].actors)
        expect(apart(at, start)).toBeGreaterThanOrEqual(actor === 'wolf' ? 20 : 16);
    }
    expect(seen.size).toBe(3);
  });

  test.each([
    ['bad-creature', { actor: 'asp' }],
    ['unknown-lighting', { actor: 'asp', count: 1, lighting: 'dusk' }],
    ['no-lair', { actor: 'asp', count: 1, needs: { tags: 'nest' } }],
    ['no-lair', { actor: 'asp', count: 1, clear: 500 }],
  ])('are refused with %s', async (code, creature) => {
    const [refusal] = await refusalOf(async () => generate(await bake({ creatures: [creature] }), { seed: 1 }));
    expect(refusal).toMatchObject({ code, line: expect.any(Number) });
  });
});

test.each([
  ['wrong-deposits', (level) => (level.deposits.length = 2)],
  ['bad-deposit', (level) => level.deposits[0].cells[1][2]++],
  ['bad-deposit', (level) => (level.deposits[0].at[0] += 0.25)],
  ['bad-deposit', ({ deposits: [{ cells }] }) => ([cells[0][2], cells[1][2]] = [cells[1][2], cells[0][2]])],
  ['wrong-start', (level, other) => (level.start = other.start)],
  ['wrong-creatures', (level) => level.actors.pop()],
  ['stray-creature', (level) => (level.actors[0].at[0] += 1)],
])('verify finds %s', async (code, spoil) => {
  const bundle = await bake({ pieces: [HEATH], creatures: [{ actor: 'asp', count: 2 }] });
  const level = sound(bundle, 1);
  spoil(level, generate(bundle, { seed: 1, seeds: { resources: 'other' } }));
  expect(verify(bundle, level).map((fault) => fault.code)).toContain(code);
});

test('the survival example has its lake, canyon and props in every biome', async () => {
  const bundle = await loadRecipe(join(ROOT, 'examples/survival/survival.yaml'));
  // The lake is an L of three squares.
  expect(pieceOf(planOf(bundle, '1'), 'lake').shape.cells[100][100]).toBe(' ');
  for (const [seed, biome] of ['jungle', 'desert', 'acid', 'magma'].entries()) {
    const level = sound(bundle, seed, { options: { biome, players: seed % 2 ? 4 : 1 } });
    expect(level).toMatchObject({
      size: [320, 320, 0],
      unit: 2,
      prefabs: [{ scene: `${biome}-forest` }, { scene: `${biome}-scrub` }],
    });
    expect(level.pieces.map(({ piece }) => piece)).toEqual(expect.arrayContaining(['lake', 'canyon']));
    expect(total(level.scatter.map(({ points }) => points.length / 5))).toBeGreaterThan(1000);
  }
});
