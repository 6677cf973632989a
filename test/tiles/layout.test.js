import { describe, expect, test } from 'vitest';
import { generate, generateAsync, verify } from '../../src/index.ts';
import { Domains } from '../../src/layouts/tiles/domains.ts';
import { bakeRecipe, refusalOf, seeds } from '../helpers.js';
import { countOf, COUNTRY, country, paths, sound, tile } from './kits.js';

const ROADS = { border: 'field', connect: 'path' };
const pin = (x, y, use) => ({ at: [x, y], use });
const tiled = (pieces, layout) => bakeRecipe({ pieces, layout: { kind: 'tiles', grid: 4, ...layout } });

describe('rules together', () => {
  test.each([
    [
      'pins far apart on one network',
      { size: 30, ...ROADS, pins: [pin(1, 1, 'gate'), pin(27, 27, 'manor'), pin(15, 15, 'marsh')] },
      { manor: { max: 1 } },
    ],
    [
      'a network without forks',
      { size: 16, ...ROADS, pins: [pin(1, 1, 'gate'), pin(14, 13, 'gate')] },
      { junction: { max: 0 } },
    ],
    [
      'a network without dead ends',
      { size: 16, ...ROADS, pins: [pin(3, 3, 'lane')] },
      { gate: { max: 0 }, manor: { max: 0 } },
    ],
    ['a network of one part of uneven labels', { size: 24, border: 'field', connect: 'marsh' }, {}],
    ['an island', { size: 20, border: 'marsh', connect: 'path', pins: [pin(4, 4, 'gate'), pin(15, 15, 'gate')] }, {}],
    ['many large pieces', { size: 16, ...ROADS }, { manor: { min: 12, max: 14 }, barrow: { min: 20 } }],
    ['a map packed full', { size: [6, 4], border: 'field', use: ['barrow', 'field'] }, { barrow: { min: 8 } }],
    ['exactly four corners of marsh', { size: 20, border: 'field' }, { spit: { min: 4, max: 4 } }],
    ['one square', { size: 1, border: 'field' }, {}],
    ['one row', { size: [40, 1], ...ROADS }, {}],
  ])('%s', async (_, layout, changes) => {
    const bundle = await country(layout, changes);
    for (const seed of seeds(5)) {
      const level = sound(bundle, seed);
      for (const [id, { min = 0, max = Infinity }] of Object.entries(changes)) {
        expect(countOf(level, id)).toBeGreaterThanOrEqual(min);
        expect(countOf(level, id)).toBeLessThanOrEqual(max);
      }
    }
  });

  test('a large map with a network', async () => {
    const level = sound(await country({ size: 100, ...ROADS }, { manor: { max: 3 } }), 1);
    expect(level.size).toEqual([400, 400, 0]);
    expect(countOf(level, 'lane')).toBeGreaterThan(100);
  });

  test('sizes are rolled among those that can be filled', async () => {
    const bundle = await tiled([tile('plank', 'a', { size: [8, 4] })], { size: ['2..5', 3] });
    expect(new Set(seeds(20).map((seed) => sound(bundle, seed).size[0] / 4))).toEqual(new Set([2, 4]));
  });
});

describe('what gets placed', () => {
  test('weight is shared among turns', async () => {
    const level = sound(
      await tiled([tile('rare', 'a', { mirror: true }), tile('usual', 'a', { turn: false, weight: 3 })], { size: 50 }),
      1,
    );
    expect(countOf(level, 'rare') / 2500).toBeCloseTo(0.25, 1);
    expect(
      new Set(level.pieces.filter(({ piece }) => piece === 'rare').map(({ turn, mirror }) => `${turn}${mirror}`)).size,
    ).toBe(8);
  });

  test('a piece with a `max` is spread over the map', async () => {
    const bundle = await tiled([tile('well', 'a', { max: 6 }), tile('field', 'a')], { size: 40 });
    const spans = seeds(8).map((seed) => {
      const xs = sound(bundle, seed)
        .pieces.filter(({ piece }) => piece === 'well')
        .map(({ at }) => at[0]);
      return Math.max(...xs) - Math.min(...xs);
    });
    expect(Math.min(...spans)).toBeGreaterThan(30);
  });

  test('a piece outside `use`, or with no weight, stands only under its pin', async () => {
    const bundle = await country(
      { size: 10, use: 'dry', pins: [pin(4, 4, 'manor'), pin(8, 1, 'gate')] },
      { gate: { weight: 0 } },
    );
    for (const seed of seeds(5)) {
      const level = sound(bundle, seed);
      expect(['manor', 'gate', 'marsh'].map((id) => countOf(level, id))).toEqual([1, 1, 0]);
    }
  });

  test('a kit without dead ends still gets its network', async () => {
    const pieces = [
      tile('plot', 'field', { weight: 9 }),
      tile('street', paths('north', 'south'), { weight: 12 }),
      tile('corner', paths('north', 'east'), { weight: 0.3 }),
    ];
    const bundle = await tiled(pieces, { size: 12, ...ROADS });
    for (const seed of seeds(10)) expect(countOf(sound(bundle, seed), 'corner')).toBeGreaterThanOrEqual(4);
  });

  test('`meets` joins a plug to a socket and not to itself', async () => {
    const pieces = [tile('plug', 'plug', { meets: { plug: 'socket', socket: 'plug' } }), tile('socket', 'socket')];
    const level = sound(
      await tiled(
        pieces.map((piece) => ({ ...piece, turn: false })),
        { size: 5 },
      ),
      1,
    );
    expect(level.pieces.every(({ piece }, i) => (piece === level.pieces[0].piece) === (i % 2 === 0))).toBe(true);
  });

  test('labels come from cells and masks', async () => {
    const hall = { id: 'hall', turn: true, map: ['#.##', '....', '#..#', '#.##'], edges: { from: 'cells' } };
    const lopsided = sound(await tiled([{ ...hall, mirror: true }], { size: 6 }), 1);
    expect(lopsided.pieces).toHaveLength(36);
    const stream = tile('stream', { from: 'water' }, { masks: { water: ['....', '####', '####', '....'] } });
    const level = sound(
      await tiled([stream, tile('dry', { from: 'cells' })], { size: 6, connect: 'water', pins: [pin(2, 2, 'stream')] }),
      1,
    );
    expect(countOf(level, 'stream')).toBe(6);
  });

  test('boxes are tiles, wherever their origin is', async () => {
    const slab = { id: 'slab', boxes: [[[-2, -2, -1], [2, 2, 0]]], turn: true, edges: 'a' }; // prettier-ignore
    const hall = { id: 'hall', boxes: [[[0, 0, 0], [8, 4, 3]]], turn: true, mirror: true, min: 2, edges: 'a' }; // prettier-ignore
    const level = sound(await tiled([slab, hall], { size: 5 }), 1);
    expect(level.size).toEqual([20, 20, 4]);
    expect(level.pieces.find(({ piece }) => piece === 'slab').at.map((value) => value % 4)).toEqual([2, 2, 1]);
  });
});

describe('one seed, one level', () => {
  const layout = { size: 14, ...ROADS, pins: [pin(2, 2, 'gate'), pin(11, 11, 'gate')] };

  test('whatever was generated before, the order of pieces, the budget, watching or pausing', async () => {
    const { fingerprint } = generate(await country(layout), { seed: 3 });
    const bundle = await bakeRecipe({ pieces: COUNTRY.toReversed(), layout: { kind: 'tiles', grid: 4, ...layout } });
    seeds(5, 10).forEach((seed) => generate(bundle, { seed }));
    for (const request of [{}, { budget: 9 }, { watch() {} }])
      expect(generate(bundle, { seed: 3, ...request }).fingerprint).toBe(fingerprint);
    expect((await generateAsync(bundle, { seed: 3, slice: 0 })).fingerprint).toBe(fingerprint);
  });

  test('when the store of domains is renewed on the way', async ({ onTestFinished }) => {
    const make = async () =>
      generate(await country({ ...layout, size: 70 }, { manor: { max: 2 } }), { seed: 3 }).fingerprint;
    const fingerprint = await make();
    const usual = Object.getOwnPropertyDescriptor(Domains.prototype, 'crowded');
    onTestFinished(() => Object.defineProperty(Domains.prototype, 'crowded', usual));
    Object.defineProperty(Domains.prototype, 'crowded', { get: () => true });
    expect(await make()).toBe(fingerprint);
  });

  test('a watcher ends with the pieces of the level', async () => {
    let seen = [];
    const watch = (event) =>
      event.type === 'restart' ? (seen = []) : event.type === 'place' && seen.push(event.placement);
    const level = generate(await country(layout), { seed: 3, watch });
    expect(new Set(seen)).toEqual(new Set(level.pieces));
  });
});

describe('the accept hook', () => {
  test('agrees to every piece, given those before it', async () => {
    const accept = ({ piece, at }, placed) =>
      !(piece === 'bank' && at[0] < 30) &&
      !(piece === 'gate' && placed.filter((other) => other.piece === 'gate').length >= 3);
    const bundle = await country({ size: 16, ...ROADS });
    for (const seed of seeds(5)) {
      const { pieces } = sound(bundle, seed, { accept });
      expect(pieces.every((placement, i) => accept(placement, pieces.slice(0, i)))).toBe(true);
    }
  });

  test('that rejects everything runs out of budget, with a best try', async () => {
    const bundle = await country({ size: 3 });
    expect(() => generate(bundle, { seed: 1, budget: 0.001, accept: () => false })).toThrow(
      expect.objectContaining({
        bestTry: expect.anything(),
        diagnostics: [expect.objectContaining({ kind: 'budget', code: 'stuck' })],
      }),
    );
  });
});

describe('refusals', () => {
  const refusal = async (make) => (await refusalOf(async () => generate(await make(), { seed: 1 })))[0];

  test.each([
    ['no-border', { size: 5, border: 'feild' }, {}, ['feild', 'did you mean `field`']],
    ['no-border', { size: 5, border: 'path', except: 'junction' }, { corner: { max: 0 } }, ['[0, 0]', '`path`']],
    [
      'pins-clash',
      { size: 9, pins: [pin(0, 0, 'gate'), pin(4, 4, 'marsh'), pin(5, 4, 'field')] },
      {},
      [
        '`marsh` at [4, 4]',
        '`field` at [5, 4]',
        '[5, 4] can show only `field` to the west, where square [4, 4] needs `marsh`"',
      ],
    ],
    [
      'too-few-pieces',
      { size: 60, pins: [pin(9, 9, 'manor'), pin(50, 50, 'manor')] },
      { manor: { max: 1 } },
      ['manor', '[50, 50]'],
    ],
    [
      'odd-ends',
      { size: 20, border: 'field', except: ['junction', 'manor'], pins: [pin(9, 9, 'gate')] },
      { gate: { max: 1 } },
      ['`path`', '`gate`'],
    ],
    ['pin-outside', { size: 5, pins: [pin(5, 0, 'gate')] }, {}, ['[5, 0]']],
    ['too-few-places', { size: 3 }, { barrow: { min: 4 } }, ['barrow', '12']],
    ['too-few-places', { size: 5 }, { manor: { min: 5 } }, ['manor', 'room for 4']],
    ['too-few-pieces', { size: 4, use: 'field' }, { field: { max: 15 } }, ['field']],
    ['uneven-size', { size: 4, use: 'barrow' }, {}, ['multiples of 3']],
    ['no-layout', { size: 3, use: 'barrow' }, {}, ['3×3']],
    [
      'network-split',
      { size: [7, 1], connect: 'path', pins: [pin(0, 0, 'gate'), pin(3, 0, 'field'), pin(6, 0, 'gate')] },
      {},
      ['[0, 0]', '[6, 0]'],
    ],
    ['too-few-places', { size: 5, use: 'dry' }, { manor: { min: 1 } }, ['manor']],
    ['off-grid', { size: 5 }, { field: { size: [6, 4] } }, ['field', '6×4']],
    ['bad-edges', { size: 5 }, { manor: { edges: { all: 'field', east: ['a', 'b', 'c'] } } }, ['3 labels', 'east']],
    ['bad-edges', { size: 5 }, { field: { edges: { north: 'field' } } }, ['east']],
  ])('%s', async (code, layout, changes, words) => {
    const found = await refusal(() => country(layout, changes));
    expect(found).toMatchObject({ code, line: expect.any(Number), help: expect.any(String) });
    for (const word of words) expect(JSON.stringify(found)).toContain(word);
    expect(JSON.stringify(found)).not.toContain('`gate` at [0, 0]');
  });

  test('a map past 512 squares a side', async () => {
    expect((await refusal(() => country({ size: [513, 4] }))).kind).toBe('invalid');
  });
});

describe('verify', () => {
  const replace = (id, by) => (level) => void (level.pieces.find(({ piece }) => piece === id).piece = by);

  test.each([
    ['edges-differ', replace('lane', 'corner')],
    ['wrong-border', (level) => Object.assign(level.pieces[0], { piece: 'marsh' })],
    ['pin-broken', replace('well', 'field')],
    ['not-in-use', (level) => Object.assign(level.pieces[0], { piece: 'well' })],
    ['unfilled', (level) => level.pieces.pop()],
  ])('finds %s', async (code, spoil) => {
    const pieces = [...COUNTRY, tile('well', 'field')];
    const bundle = await tiled(pieces, {
      size: 8,
      ...ROADS,
      use: 'dry',
      pins: [pin(0, 0, 'field'), pin(6, 6, 'well'), pin(3, 3, 'lane')],
    });
    const level = sound(bundle, 1);
    spoil(level);
    expect(verify(bundle, level).map((fault) => fault.code)).toContain(code);
  });

  test('finds a network in two parts', async () => {
    const level = generate(await country({ size: 20, border: 'field' }), { seed: 1 });
    const bundle = await country({ size: 20, ...ROADS });
    expect(verify(bundle, { ...level, bundle: bundle.hash }).map(({ code }) => code)).toContain('network-split');
  });
});
