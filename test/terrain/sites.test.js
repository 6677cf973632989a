import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  composeNav,
  coverNear,
  coverOf,
  findPath,
  generate,
  heightAt,
  parseLevel,
  serializeLevel,
  verify,
} from '../../src/index.ts';
import { seeds } from '../helpers.js';
import { apart, bakeLand, box, landOf, SITES } from './kit.js';

const DROP = SITES[0];

test('any land is sound, and the nav grid leads to every site', async () => {
  const site = fc.record({
    count: fc.integer({ min: 0, max: 4 }),
    radius: fc.integer({ min: 2, max: 22 }),
    share: fc.constantFrom(0, 0.4, 1),
  });
  const land = fc.record({
    kinds: fc.array(site, { minLength: 1, maxLength: 3 }),
    spacing: fc.constantFrom(1, 2, 4, 8),
    relief: fc.constantFrom(0, 4, 40, 400, 3000),
    slope: fc.constantFrom(3, 20, 45, 90),
    flood: fc.constantFrom(undefined, 0.2, 0.9),
    widths: fc.array(fc.integer({ min: 1, max: 14 }), { maxLength: 3 }),
    seed: fc.nat(),
  });
  const isSound = async ({ kinds, spacing, relief, slope, flood, widths, seed }) => {
    const sites = [
      DROP,
      ...kinds.map(({ count, radius, share }, i) => ({ id: `s${i}`, count, radius, flat: radius * share })),
    ];
    const roads = widths.map((width, i) => ({ width, between: [sites[i % sites.length].id, sites.at(-1).id] }));
    const layout = { spacing, relief, sites, roads, water: flood && flood * relief };
    const bundle = await bakeLand(layout, { player: { slope }, scatter: { pine: 9 } });
    const level = generate(bundle, { seed });
    expect(verify(bundle, level)).toEqual([]);
    const nav = composeNav(bundle, level);
    for (const { at } of level.sites) expect(findPath(nav, level.start, at)).toBeDefined();
  };
  await fc.assert(fc.asyncProperty(land, isSound), { seed: 8, numRuns: 40 });
});

test('steep land is sound where nodes lie several samples apart', async () => {
  const bundle = await bakeLand({
    size: [1000, 802],
    spacing: 1,
    relief: 900,
    roads: [{ between: ['drop', 'fort'], width: 2 }],
  });
  for (const seed of seeds(4)) expect(verify(bundle, generate(bundle, { seed }))).toEqual([]);
});

test.each([
  ['four that fill a square exactly', [{ id: 'a', count: 4, radius: 64 }], 256],
  ['two thirds of the map', [{ id: 'a', count: 3, radius: 40 }, { id: 'b', count: 14, radius: 20 }, { id: 'c', count: 36, radius: 10 }], 256],
  ['a range whose top will not pack', [{ id: 'a', count: '4..7', radius: 57 }], 256],
])('crowded sites fit: %s', async (_, sites, size) => {
  const bundle = await bakeLand({ sites, size, spacing: 4 });
  for (const seed of seeds(6)) expect(verify(bundle, generate(bundle, { seed }))).toEqual([]);
}); // prettier-ignore

test('counts are rolled evenly, and rules of distance and region hold', async () => {
  const sites = [
    { ...DROP, region: 'lowland' },
    { id: 'fort', radius: 12, region: 'highland', awayFrom: { drop: 150 } },
    { id: 'hut', count: '1..3', radius: 8, near: { fort: 45 }, awayFrom: { hut: 30 } },
  ];
  const bundle = await bakeLand({ sites, spacing: 8 });
  const counts = [0, 0, 0];
  for (const seed of seeds(150)) {
    const level = generate(bundle, { seed });
    const [drop, fort, ...huts] = level.sites;
    counts[huts.length - 1]++;
    expect(apart(drop.at, fort.at)).toBeGreaterThan(149.99);
    expect(Math.max(...huts.map(({ at }) => apart(at, fort.at)))).toBeLessThan(45.01);
    expect(verify(bundle, level)).toEqual([]);
  }
  expect(Math.min(...counts)).toBeGreaterThan(35);
});

test('pieces keep their `min` and `max` even when only one way does', async () => {
  const pieces = [
    box('keep', [6, 6, 3], { min: 2, max: 2, weight: 0 }),
    box('well', [4, 4, 3], { max: 1 }),
    box('shed', [4, 4, 3], { max: 1 }),
  ];
  const sites = [{ ...DROP, use: ['keep', 'well', 'shed'] }, { id: 'fort', count: 2, radius: 12, use: ['keep', 'well'] }, { id: 'hut', radius: 9, use: 'well' }]; // prettier-ignore
  const bundle = await bakeLand({ sites, spacing: 8 }, { pieces });
  for (const seed of seeds(20))
    expect(generate(bundle, { seed }).pieces.map(({ piece }) => piece)).toEqual(['shed', 'keep', 'keep', 'well']);
});

test('the ground is level under a piece, its parts and its actors, which keep out of its walls', async () => {
  const pieces = [
    { id: 'hall', map: ['#####', '#...+', '#####'], turn: true, mirror: true },
    box('yard', [10, 10, 3], { turn: 'free', parts: [{ use: 'rock', at: [11, 0] }, { use: 'rock' }] }),
    box('rock', [4, 4, 2]),
  ]; // prettier-ignore
  const sites = [{ ...DROP, radius: 20, use: 'yard', spawn: { guard: 30 } }, { id: 'inn', radius: 6, use: 'hall' }]; // prettier-ignore
  const bundle = await bakeLand({ sites, relief: 120, spacing: 1, size: 128 }, { pieces });
  for (const seed of seeds(5)) {
    const level = generate(bundle, { seed });
    const rocks = level.pieces.filter(({ piece }) => piece === 'rock');
    expect(verify(bundle, level)).toEqual([]);
    expect([rocks.length, level.actors.length]).toEqual([2, 30]);
    for (const { at } of [...level.pieces, ...level.actors]) expect(heightAt(level, at)).toBeCloseTo(at[2], 2);
    for (const at of [level.start, ...level.actors.map((actor) => actor.at)])
      expect(Math.min(...rocks.map((rock) => apart(rock.at, at)))).toBeGreaterThan(2);
  }
});

test('cover comes from pieces, by kind and height, with a spot behind it', async () => {
  const pieces = [
    box('yard', [20, 20, 3], { parts: [{ use: 'bags', at: [5, 0], turn: 90 }, { use: 'wall', at: [-8, 0] }, { use: 'crate', at: [0, 3] }] }),
    box('bags', [4, 1, 1], { cover: { height: 1.25 } }),
    box('wall', [2, 1, 3], { cover: 'cover' }),
    box('crate', [1, 1, 1], { cover: 'solid' }),
  ]; // prettier-ignore
  const bundle = await bakeLand({ sites: [{ ...DROP, radius: 16, use: 'yard' }] }, { pieces, scatter: { pine: 8 } });
  const level = generate(bundle, { seed: 1 });
  const [x, y] = level.sites[0].at;
  const named = (query) => coverNear(bundle, level, [x, y], query).map(({ piece }) => level.pieces[piece].piece);
  expect(
    coverOf(bundle, level)
      .map(({ kind, height }) => `${kind} ${height}`)
      .sort(),
  ).toEqual(['cover 1.25', 'cover 3', 'solid 1']);
  expect([named(), named({ height: 2 }), named({ within: 6, kinds: ['cover', 'solid'] })]).toEqual([
    ['bags', 'wall'],
    ['wall'],
    ['crate', 'bags'],
  ]);
  const [{ spot }] = coverNear(bundle, level, [x, y], { from: [x + 50, y] });
  expect(apart(spot, [x + 4, y])).toBeLessThan(0.001);
});

test('`accept` steers pieces, watching changes nothing, and a file gives the level back', async () => {
  const bundle = await bakeLand(
    { sites: [{ id: 'hut', count: 4, radius: 9, use: 'shed' }] },
    { pieces: [box('shed', [4, 4, 3])], scatter: { pine: 7 } },
  );
  const accept = ({ at }) => at[0] < 70;
  const events = [];
  const level = generate(bundle, { seed: 2, accept, watch: (event) => events.push(event) });
  expect(level.pieces.map(accept)).toEqual([true, true, true, true]);
  expect(events.flatMap(({ placement }) => placement ?? [])).toEqual(level.pieces);
  expect(generate(bundle, { seed: 2, accept })).toEqual(level);
  expect(parseLevel(serializeLevel(level))).toEqual(level);
  expect(() => generate(bundle, { seed: 2, accept: () => false, budget: 0.1 })).toThrow(/budget.*`hut`/);
});

test('what grows and what spawns does not move the land', async () => {
  const roads = [{ between: ['drop', 'fort'] }];
  const [bare, stocked] = [
    await landOf({ roads }),
    await landOf({ roads }, { scatter: { pine: 5 }, spawn: { guard: 9 } }),
  ];
  expect([stocked.terrain, stocked.sites, stocked.roads]).toEqual([bare.terrain, bare.sites, bare.roads]);
});
