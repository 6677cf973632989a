import { join } from 'node:path';
import { expect, test } from 'vitest';
import { streamOf } from '../../src/core/random.ts';
import { generate } from '../../src/index.ts';
import { loadRecipe } from '../../src/node/index.ts';
import {
  emptySummary,
  figuresOf,
  measure,
  mergeInto,
  parseWhere,
  sweepSeeds,
  verdictsOf,
} from '../../src/sweep/index.ts';
import { likeness } from '../../src/sweep/likeness.ts';
import { addTally, LAYOUTS_KEPT, SAMPLE_SIZE, settled, trim } from '../../src/sweep/summary.ts';
import { bakeRecipe, refusalOf, ROOT, seeds } from '../helpers.js';
import { missionOn } from '../missions/kit.js';
import { HALL } from '../recipe/kit.js';

const route = (sections, more) => ({ kind: 'route', sections, ...more });
const PIPE = { id: 'pipe', map: ['#####', '+...+', '#####'] };
const measured = async (recipe) => {
  const bundle = await bakeRecipe(recipe);
  return measure(bundle, generate(bundle, { seed: 1 }));
};
const swept = async (recipe, count) => {
  const bundle = await bakeRecipe(recipe);
  const summary = sweepSeeds(bundle, [1, count]);
  return { bundle, summary, figures: figuresOf(bundle, summary) };
};

test('a straight line of four', async () => {
  const layout = route([{ id: 'line', pieces: 4, spawn: { rat: 3, gem: 1 } }]);
  const metrics = await measured({
    pieces: [PIPE],
    actors: { rat: {}, gem: {} },
    pacing: { threat: { rat: 2 }, reward: { gem: 5 } },
    layout,
  });
  expect(metrics).toMatchObject({
    pieces: 4,
    pathLength: 4,
    loops: 0,
    deadEnds: 0,
    backtracking: 0,
    width: 20,
    height: 3,
    density: 1,
    variety: 1,
    twins: 1,
  });
  expect(metrics).toMatchObject({ actors: 4, threat: 6, reward: 5, 'actors.rat': 3, 'uses.pipe': 4 });
  expect(metrics.pathDistance).toBeGreaterThan(10);
  expect(metrics.pathDistance).toBeLessThan(20);
  expect(metrics).not.toHaveProperty('keyDistance');
});

test('a ring, and a key two links down a dead end', async () => {
  const rooms = Object.fromEntries(['start', 'b', 'c', 'hub', 'side', 'store', 'goal'].map((id) => [id, {}]));
  const links = [['start', 'b'], ['b', 'c'], ['c', 'hub'], ['hub', 'start'], ['hub', 'side'], ['side', 'store'], { from: 'hub', to: 'goal', lock: 'gold' }]; // prettier-ignore
  const metrics = await measured({
    pieces: [HALL],
    layout: { kind: 'graph', rooms, links, locks: { gold: { key: { in: 'store' } } } },
  });
  expect(metrics).toMatchObject({ pieces: 7, pathLength: 3, loops: 1, deadEnds: 1, keyDistance: 2, backtracking: 2 });
});

test('a chessboard of tiles, and flat land', async () => {
  const tile = (id, a, b) => ({ id, size: [2, 2], edges: { north: a, south: b, west: a, east: b } });
  const tiles = await measured({
    pieces: [tile('black', 'road', 'y'), tile('white', 'y', 'road')],
    layout: { kind: 'tiles', grid: 2, size: [4, 4] },
  });
  expect(tiles).toMatchObject({ pieces: 16, variety: 2, twins: 0, deposits: 0, 'uses.black': 8 });
  const land = await measured({
    layout: { kind: 'terrain', size: [128, 128], relief: 0.5, sites: [{ id: 'camp', start: true, radius: 8 }] },
  });
  expect(land).toMatchObject({ sites: 1, steep: 0, water: 0, roadLength: 0 });
  expect(land.relief).toBeCloseTo(0.5, 0);
});

test.each([
  [3, 2], // straight, and bent
  [4, 4], // straight, L, S and U
])('paths of %i squares have %i shapes, turns and mirrors aside', async (pieces, count) => {
  expect(
    (await swept({ pieces: [HALL], layout: route([{ id: 'main', pieces }]) }, 300)).figures.distinct,
  ).toMatchObject({ count, exact: true });
});

test('use is held against weight, and a piece that cannot fit is never used', async () => {
  const pieces = [
    { ...PIPE, weight: 3 },
    { ...PIPE, id: 'rare' },
    { id: 'misfit', weight: 0, map: ['#++#', '####'] },
  ];
  const { figures } = await swept({ pieces, layout: route([{ id: 'line', pieces: 10 }]) }, 200);
  expect(figures.pieces.map(({ id, byWeight }) => [id, byWeight])).toEqual([['misfit', 0], ['pipe', 1500], ['rare', 500]]); // prettier-ignore
  expect(figures.pieces[1].share).toBeCloseTo(0.75, 1);
  expect(figures.neverUsed).toEqual(['misfit']);
});

test('in a walk, a piece is due only the squares whose joins it has', async () => {
  const pieces = [
    { id: 'end', turn: true, map: ['###', '#.+', '###'] },
    { id: 'straight', turn: true, map: ['###', '+.+', '###'] },
    { id: 'bend', turn: true, weight: 9, map: ['#+#', '#.+', '###'] },
  ];
  const { figures } = await swept({ pieces, layout: { kind: 'walk', grid: 3, pieces: 4 } }, 30);
  for (const { uses, byWeight } of figures.pieces) expect(byWeight).toBe(uses);
});

test("in a world of tiles, the due keeps to `min`, and a biome's scenes are used", async () => {
  const bundle = await loadRecipe(join(ROOT, 'examples/survival/survival.yaml'));
  const { pieces, neverUsed } = figuresOf(bundle, sweepSeeds(bundle, [1, 1], { options: { biome: 'jungle' } }));
  const byId = Object.fromEntries(pieces.map((piece) => [piece.id, piece]));
  expect(byId['jungle-forest']).toMatchObject({ levels: 1, byWeight: undefined });
  expect(byId.lake.byWeight).toBe(1);
  expect(neverUsed.filter((id) => /^(desert|acid|magma)-/.test(id))).toEqual([]);
});

test("a mission's hosts are due whatever their weight", async () => {
  const bundle = await missionOn('walk');
  const lab = figuresOf(bundle, sweepSeeds(bundle, [1, 5])).pieces.find(({ id }) => id === 'lab');
  expect(lab.uses).toBeGreaterThan(0);
  expect(lab.byWeight).toBe(lab.uses);
});

test('parts do not water down the share of a piece', async () => {
  const parts = [1, 2, 3].map((x) => ({ use: 'vase', at: [x, 1] }));
  const pieces = [
    { id: 'room', map: ['#####', '#...#', '#...#', '#####'], parts },
    { id: 'vase', map: ['#'] },
  ];
  const layout = route([{ id: 'one', pieces: 1, use: 'room' }]);
  const { bundle, summary, figures } = await swept({ pieces, layout, expect: { shares: { room: 1, vase: 1 } } }, 1);
  expect(figures.pieces.map(({ id, uses, share }) => [id, uses, share])).toEqual([['room', 1, 1], ['vase', 3, 1]]); // prettier-ignore
  expect(verdictsOf(bundle, summary, figures).map(({ holds }) => holds)).toEqual([true, true]);
});

test('a piece of other options is not called unused', async () => {
  const pieces = [PIPE, { ...PIPE, id: 'icy', when: { clime: 'cold' } }];
  const options = { clime: ['warm', 'cold'] };
  const { figures } = await swept({ options, pieces, layout: route([{ id: 'line', pieces: 2 }]) }, 2);
  expect(figures.pieces.map(({ id }) => id)).toEqual(['pipe']);
});

test('drawn and scattered actors are counted by kind, and a drawn start is no actor', async () => {
  const legend = { s: { actor: 'start' }, v: { actor: 'vase' } };
  const pieces = [{ id: 'room', map: ['####', '#sv#', '####'], legend }];
  const rules = { pacing: { reward: { vase: 4 } }, expect: { metrics: { 'actors.vase': 1 } } };
  const { metrics } = (await swept({ pieces, layout: route([{ id: 'one', pieces: 1 }]), ...rules }, 1)).figures;
  expect(metrics.reward.max).toBe(4);
  expect([metrics.actors.max, metrics['actors.vase'].max, metrics['actors.start']]).toEqual([1, 1, undefined]);
  const land = await measured({ actors: { pine: {} }, scatter: { pine: 8 }, layout: { kind: 'terrain', size: 64 } });
  expect(land.scatter).toBeGreaterThan(20);
  expect(land['actors.pine']).toBe(land.scatter);
});

test('full maps that share nothing are not alike at all', () => {
  const [sand, snow] = ['sand', 'snow'].map((piece) => new Array(256).fill(piece));
  expect([likeness(sand, snow), likeness(sand, sand)]).toEqual([0, 1]);
});

test('threat is counted where it stands along the path', async () => {
  const layout = route([
    { id: 'calm', pieces: 4 },
    { id: 'lair', pieces: 1, spawn: { ogre: 1 } },
  ]);
  const { summary } = await swept(
    { pieces: [PIPE], actors: { ogre: {} }, pacing: { threat: { ogre: 6 } }, layout },
    10,
  );
  expect(Object.entries(summary.marks['pace threat']).map(([tenth, { total }]) => [tenth, total / 100 / 10])).toEqual([['8', 3], ['9', 3]]); // prettier-ignore
});

test('a summary is the same however the seeds are split', async () => {
  const { bundle, summary } = await swept(
    { pieces: [HALL, { ...PIPE, turn: true }], layout: route([{ id: 'main', pieces: '3..6' }]) },
    400,
  );
  const parts = [[151, 400], [1, 7], [8, 150]].map((range) => JSON.parse(JSON.stringify(sweepSeeds(bundle, range)))); // prettier-ignore
  expect(JSON.stringify(settled(parts.reduce(mergeInto, emptySummary(bundle))))).toBe(JSON.stringify(settled(summary)));
});

test.each([
  ['all differ', (seed) => seed, 120_000, 0],
  ['each comes again', (seed) => seed % 50_000, 50_000, 1500],
  ['half are one layout', (seed) => (seed % 2) * seed, 60_001, 1800],
])('a summary stops growing, and then estimates how many layouts differ when %s', (_, layoutOf, count, error) => {
  const summary = emptySummary(bundle);
  for (let first = 1; first < 120_000; first += 20_000) {
    const batch = { ...emptySummary(bundle), ranges: [[first, first + 19_999]] };
    for (const seed of seeds(20_000, first)) {
      const random = streamOf('layout', layoutOf(seed));
      addTally(batch, 'outcome', 'ok', seed);
      batch.sample.push([seed]);
      batch.layouts.push([random.below(2 ** 26) * 2 ** 26 + random.below(2 ** 26), 1, seed]);
    }
    mergeInto(summary, trim(batch));
  }
  expect([summary.sample.length, summary.layouts.length]).toEqual([SAMPLE_SIZE, LAYOUTS_KEPT]);
  const { distinct } = figuresOf(bundle, summary);
  expect(distinct.exact).toBe(false);
  expect(Math.abs(distinct.count - count)).toBeLessThanOrEqual(error);
});

const bundle = await bakeRecipe({
  pieces: [PIPE, { ...PIPE, id: 'two words' }],
  layout: route([{ id: 'line', pieces: 1 }]),
});

test.each([
  ['loops >= 2', true],
  ['loops>2', false],
  ['pathLength in 10..12 and not loops = 0', true],
  ['loops = 0 and pieces > 0 or pathLength == 12', true],
  ['loops = 0 and (pieces > 0 or pathLength == 12)', false],
  ['uses.pipe < 1, density<.5', true],
  ['"uses.two words" = 3', true],
  ['keyDistance != 1', false],
  ['loops < pathLength', true],
])('`%s` is %s', (condition, holds) => {
  expect(
    parseWhere(bundle, condition).holds({ loops: 2, pathLength: 12, pieces: 14, density: 0.25, 'uses.two words': 3 }),
  ).toBe(holds);
});

test.each([
  '',
  'lops > 1',
  'loops >',
  'loops',
  '(loops > 1',
  'loops > 1; 1',
  'process.exit(1)',
  'constructor > 1',
  '('.repeat(9999),
])('`%.20s` is refused', async (condition) => {
  expect(await refusalOf(() => parseWhere(bundle, condition))).toMatchObject([{ code: 'bad-condition' }]);
});
