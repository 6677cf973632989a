import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { checkLocks } from '../../src/features/locks/check.ts';
import { equipped } from '../../src/generate/index.ts';
import { generate, verify } from '../../src/index.ts';
import { planOf } from '../../src/model/plan.ts';
import { simulate } from '../../src/simulate/index.ts';
import { measure } from '../../src/sweep/metrics.ts';
import { bakeRecipe, refusalOf } from '../helpers.js';
import { soundLevels } from '../spawn/kits.js';
import { gameOf, isFair } from './brute.js';

const anywhere = [{ anywhere: { margin: 1 } }];
const pieces = [
  { id: 'small', tags: ['room'], size: [5, 5], doors: anywhere },
  { id: 'long', tags: ['room'], size: [12, 5], turn: true, doors: anywhere },
  { id: 'bit', size: [3, 3], doors: anywhere },
];

function bake(links, more = {}) {
  const ends = links.flatMap((link) => (Array.isArray(link) ? link : [link.from, link.to]));
  const rooms = Object.fromEntries(ends.map((id) => [id, { use: 'room', ...(id === 'den' && { secret: true }) }]));
  const corridors = { use: 'bit', pieces: '0..3' };
  return bakeRecipe({
    pieces,
    actors: { skull: {} },
    layout: { kind: 'graph', rooms, links, corridors, start: 'a', goal: 'z', ...more },
  });
}
const keyRooms = (levels, lock) =>
  new Set(
    levels.flatMap((level) =>
      level.actors.filter(({ opens }) => opens === lock).map((key) => level.pieces[key.in].area),
    ),
  );

describe('keys in a graph', () => {
  test('go to the end of a side way, but never behind a secret door', async () => {
    const links = [['a', 'b'], ['b', 'side'], ['side', 'tip'], ['b', 'den'], { from: 'b', to: 'z', lock: 'gold' }]; // prettier-ignore
    expect(keyRooms(soundLevels(await bake(links), 15), 'gold')).toEqual(new Set(['tip']));
  });

  test('cannot be left behind above a drop', async () => {
    const links = [['a', 'attic'], { from: 'a', to: 'b', oneWay: true }, { from: 'b', to: 'z', lock: 'gold' }]; // prettier-ignore
    expect(keyRooms(soundLevels(await bake(links, { corridors: undefined }), 10), 'gold')).toEqual(new Set(['b']));
  });

  test('that are used up are one to a door, and none can be wasted', async () => {
    const locked = (to) => ({ from: 'a', to, lock: 'small' });
    const bundle = await bake([['a', 'b'], locked('c'), locked('d'), locked('z')], {
      locks: { small: { usedUp: true, key: 'skull' } },
    });
    for (const level of soundLevels(bundle, 10)) {
      expect([level.usedUp, level.actors.map(({ actor }) => actor)]).toEqual([['small'], ['skull', 'skull', 'skull']]);
      expect(isFair(gameOf(level))).toBe(true);
    }
  });

  // With a `map` the squad walks over the nav grid, and with a `size` from door to door.
  const map = ['#######', ...Array(5).fill('#.....#'), '#######'].join('\n');
  test.each([{ map }, { size: [7, 7] }])(
    'that are used up must each be fetched, by the squad and in the metrics',
    async (shape) => {
      const locked = (from, to) => ({ from, to, lock: 'small' });
      const bundle = await bakeRecipe({
        pieces: [{ id: 'room', ...shape, doors: anywhere }],
        layout: {
          kind: 'graph',
          rooms: Object.fromEntries(['a', 'left', 'right', 'b', 'c', 'z'].map((id) => [id, { use: 'room' }])),
          links: [['a', 'left'], ['a', 'right'], locked('a', 'b'), locked('b', 'c'), ['c', 'z']],
          locks: { small: { usedUp: true, key: { in: ['left', 'right'] } } },
        },
      });
      for (const level of soundLevels(bundle, 3)) {
        const { outcome, moments } = simulate(bundle, level, { speed: 1 });
        const isFetched = (key) => moments.some(({ at }) => Math.hypot(at[0] - key.at[0], at[1] - key.at[1]) < 1.5);
        expect([outcome, level.actors.map(isFetched)]).toEqual(['complete', [true, true]]);
        // Back from one key, back from the second door, back from the other key, and through the first door again.
        expect(measure(bundle, level).backtracking).toBe(4);
      }
    },
  );

  test('`locks` adds to those that links name, on links that no ring goes round', async () => {
    const links = [['a', 'b'], ['b', 'c'], ['c', 'd'], ['d', 'b'], ['d', 'z'], { from: 'a', to: 'loot', lock: 'lock-1' }]; // prettier-ignore
    for (const level of soundLevels(await bake(links, { locks: 2 }), 8))
      expect(level.links.flatMap(({ lock }) => lock ?? []).sort()).toEqual(['lock-1', 'lock-2', 'lock-3']);
  });
});

describe('a graph that can never be finished', () => {
  const gold = { from: 'a', to: 'z', lock: 'gold' };
  const within = (room) => ({ key: { in: room } });

  // prettier-ignore
  test.each([
    ['a drop into a dead end', [{ from: 'a', to: 'pit', oneWay: true }, ['pit', 'cave'], ['a', 'z']], {}, 'no-way-on', /`pit` and `cave`/],
    ['a room with only a way out', [{ from: 'loft', to: 'a', oneWay: true }, ['a', 'z']], {}, 'no-way-in', /`loft`/],
    ['a key behind its lock', [gold], { locks: { gold: within('z') } }, 'no-place-for-key', /`gold`.*`z`/],
    ['a key in a secret room', [gold, ['a', 'den']], { locks: { gold: within('den') } }, 'no-place-for-key', /`den`/],
    ['keys behind each other', [gold, { from: 'a', to: 'b', lock: 'iron' }], { locks: { gold: within('b'), iron: within('z') } }, 'no-place-for-key', /nowhere/],
    ['a key above a drop', [['a', 'b'], { from: 'a', to: 'c', oneWay: true }, { ...gold, from: 'c' }], { locks: { gold: within('b') } }, 'no-place-for-key', /`gold` in `b`/],
    ['a key with no socket', [gold], { locks: { gold: { key: { needs: { tags: 'chest' } } } } }, 'no-place-for-key', /`chest`/],
    ['a ring with nothing to lock', [['a', 'b'], ['b', 'z'], ['z', 'a']], { locks: 1 }, 'too-many-locks', /at most 0/],
    ['too many orders of spending', [...'bcdefghijklmnopz'].map((to) => ({ ...gold, to })), { locks: { gold: { usedUp: true } } }, 'bad-lock', /too many orders/],
    ['a count on a named link', [gold], { locks: { gold: { count: 2 } } }, 'bad-lock', /`count`/],
    ['an unknown room', [gold], { locks: { gold: within('cellar') } }, 'unknown-name', /`cellar`/],
  ])('%s is refused', async (_, links, more, code, words) => {
    const found = await refusalOf(async () => generate(await bake(links, more), { seed: 1 }));
    expect(found).toMatchObject([{ code, message: expect.stringMatching(words), line: expect.any(Number), help: expect.any(String) }]);
  });
});

describe('a start that holds no key', () => {
  const rooms = { a: { use: 'room', keys: false }, b: { use: 'room' }, z: { use: 'room' } };
  const path = [['a', 'b'], ['b', 'z']]; // prettier-ignore
  const bakeWith = (more) => bakeRecipe({ pieces, layout: { kind: 'graph', rooms, links: path, locks: 2, ...more } });

  test.each([
    ['its link', {}, 'at most 1 link'],
    ['what is behind a secret', { links: [{ from: 'a', to: 'b', secret: true }, path[1]], locks: 1 }, 'at most 0'],
  ])('leaves %s no lock', async (_, more, words) => {
    const found = await refusalOf(async () => generate(await bakeWith(more), { seed: 1 }));
    expect(found).toMatchObject([{ code: 'too-many-locks', message: expect.stringContaining(words) }]);
  });

  test.each([
    { rooms: { ...rooms, den: { use: 'room' } }, goal: 'z', links: [...path, ['a', 'den']] },
    { links: [{ from: 'a', to: 'b', corridors: { use: 'room' } }, path[1]] },
  ])('leaves the key to a side room or a corridor: %#', async (more) => {
    expect(generate(await bakeWith(more), { seed: 1 }).links.filter(({ lock }) => lock)).toHaveLength(2);
  });
});

describe('against brute force', () => {
  const IDS = ['a', 'b', 'c', 'd', 'z'];
  const rarely = (value) => fc.constantFrom(undefined, undefined, undefined, undefined, value);
  const marks = fc.record({
    lock: fc.constantFrom(undefined, undefined, undefined, 'gold', 'small', 'small'),
    oneWay: rarely(true),
    secret: rarely(true),
  });
  const pair = fc.shuffledSubarray(IDS, { minLength: 2, maxLength: 2 });
  const tree = fc.tuple(...IDS.slice(1).map((id, i) => fc.nat(i).map((parent) => [IDS[parent], id])));
  const lock = fc.option(fc.subarray(IDS, { minLength: 1, maxLength: 3 }), { nil: undefined, freq: 3 });
  const graphs = fc
    .tuple(tree, fc.array(pair, { maxLength: 2 }), fc.array(marks, { minLength: 6, maxLength: 6 }), lock, lock)
    .map(([pairs, more, all, gold, small]) => ({
      links: [...new Map([...pairs, ...more].map((ends) => [`${ends.toSorted()}`, ends])).values()].map(
        ([from, to], i) => ({ from, to, ...all[i] }),
      ),
      rooms: { gold, small },
    }));

  function canBeFair({ links, rooms }) {
    const locks = links.flatMap(({ lock }, i) =>
      lock === 'small' || (lock && links.findIndex((link) => link.lock === lock) === i) ? lock : [],
    );
    const tryAll = (keys) =>
      keys.length === locks.length
        ? isFair({ start: 'a', goal: 'z', links, keys, usedUp: ['small'] })
        : (rooms[locks[keys.length]] ?? IDS).some((room) => tryAll([...keys, { opens: locks[keys.length], in: room }]));
    return tryAll([]);
  }

  test('a graph is refused exactly when no hiding of keys is fair, and otherwise its levels are fair', async () => {
    const outcomes = { refused: 0, made: 0 };
    const property = fc.asyncProperty(graphs, fc.nat(), async (graph, seed) => {
      const names = [...new Set(graph.links.flatMap(({ lock }) => lock ?? []))];
      fc.pre(graph.links.filter(({ lock }) => lock === 'small').length <= 3);
      const locks = Object.fromEntries(
        names.map((name) => [name, { usedUp: name === 'small', key: { in: graph.rooms[name] } }]),
      );
      const bundle = await bake(graph.links, { locks });
      const refusals = checkLocks(equipped(planOf(bundle, '1')));
      expect(refusals.length === 0).toBe(canBeFair(graph));
      outcomes[refusals.length ? 'refused' : 'made']++;
      if (refusals.length) return;
      const level = generate(bundle, { seed });
      expect(verify(bundle, level)).toEqual([]);
      expect(isFair(gameOf(level))).toBe(true);
    });
    await fc.assert(property, { seed: 3, numRuns: Number(process.env.RUNS ?? 120) });
    expect(Math.min(outcomes.refused, outcomes.made)).toBeGreaterThan(30);
  });
});
