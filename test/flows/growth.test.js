import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { fromLevelCode, generate, levelCode, planFor, verify } from '../../src/index.ts';
import { kitOf } from '../../src/layouts/assemble/kit.ts';
import { loadRecipe } from '../../src/node/index.ts';
import { ROOT, scratch, seeds } from '../helpers.js';
import { soundLevels } from '../spawn/kits.js';
import {
  bakeFlow,
  cell,
  drop,
  flowRecipe,
  growing,
  lockedDoor,
  roomsOf,
  sizeOf,
  step,
  twoWays,
  usesOf,
} from './kit.js';

const tally = (values) =>
  Object.fromEntries([...new Set(values)].map((value) => [value, values.filter((each) => each === value).length]));
const linksAt = (level, area) =>
  level.links.filter(({ from, to }) => [from, to].some((end) => level.pieces[end].area === area));

describe('size', () => {
  test('is rolled evenly among those that the patterns can make', async () => {
    const pair = { rooms: roomsOf('a b'), links: [growing('in', 'a'), ['a', 'b'], ['b', 'out']] };
    const bundle = await bakeFlow('3..9', { pair });
    const sizes = tally(seeds(150).map((seed) => sizeOf(generate(bundle, { seed }))));
    expect(Object.keys(sizes)).toEqual(['4', '6', '8']);
    for (const count of Object.values(sizes)) expect(count).toBeGreaterThan(35);
  });

  test('is met though most steps would end the growth', async () => {
    const end = {
      weight: 1000,
      rooms: roomsOf('a'),
      links: [
        ['in', 'a'],
        ['a', 'out'],
      ],
    };
    const on = { rooms: roomsOf('a'), links: [['in', 'a'], growing('a', 'out')] };
    for (const level of soundLevels(await bakeFlow(30, { end, on }), 3))
      expect(usesOf(level, 'on')).toBeGreaterThanOrEqual(27);
  });

  test('counts no room that `chance` leaves out', async () => {
    const maybe = {
      rooms: { a: cell, b: { ...cell, chance: 0.5 } },
      links: [growing('in', 'a'), ['a', 'b'], ['a', 'out']],
    };
    const levels = soundLevels(await bakeFlow(8, { maybe }), 10);
    expect(new Set(levels.map(sizeOf))).toEqual(new Set([8]));
    expect(new Set(levels.map(({ grown }) => grown.length))).toEqual(new Set([3, 6]));
  });
});

describe('patterns', () => {
  test('are used by weight', async () => {
    const bundle = await bakeFlow(12, { often: { ...step, weight: 3 }, seldom: step, never: { ...step, weight: 0 } });
    const uses = tally(seeds(60).flatMap((seed) => generate(bundle, { seed }).grown.map(({ pattern }) => pattern)));
    expect(uses.often / 600).toBeCloseTo(0.75, 1);
    expect(uses.never).toBeUndefined();
  });

  test('of weight 0 are used for their `min`, and where a link names nothing else', async () => {
    const patterns = { step, owed: { ...step, weight: 0, min: 2 }, named: { ...step, weight: 0 } };
    const links = [growing('entry', 'hall'), growing('hall', 'lair', 'named')];
    const levels = soundLevels(await bakeFlow(12, patterns, { rooms: roomsOf('entry hall lair'), links }), 15);
    expect(new Set(levels.map((level) => usesOf(level, 'owed')))).toEqual(new Set([2]));
    const named = levels.flatMap(({ grown }) => grown.filter(({ pattern }) => pattern === 'named'));
    expect(new Set(named.map((each) => `${each.in} ${each.out}`))).toEqual(new Set(['hall lair']));
  });

  test('meet a `min` that only another pattern leads to', async () => {
    const plain = { weight: 100, rooms: roomsOf('a'), links: [growing('in', 'a', ['plain', 'wing']), ['a', 'out']] };
    const wing = { rooms: roomsOf('a b'), links: [['in', 'a'], growing('a', 'b', 'shrine'), ['a', 'out']] };
    const shrine = {
      min: 1,
      rooms: roomsOf('a'),
      links: [
        ['in', 'a'],
        ['a', 'out'],
      ],
    };
    const bundle = await bakeFlow(
      '5..9',
      { plain, wing, shrine },
      { links: [growing('entry', 'lair', ['plain', 'wing'])] },
    );
    for (const level of soundLevels(bundle, 10)) expect(usesOf(level, 'shrine')).toBe(1);
  });

  test('may add no room, even if they replace their own link', async () => {
    const gate = {
      min: 1,
      max: 2,
      links: [{ from: 'in', to: 'out', lock: 'key' }],
      locks: { key: { key: { in: 'in' } } },
    };
    const idle = { weight: 5, links: [growing('in', 'out')] };
    for (const level of soundLevels(await bakeFlow(7, { step, gate, idle }), 10))
      expect(level.links.filter(({ lock }) => lock)).toHaveLength(usesOf(level, 'gate'));
  });

  test('may join two rooms twice, each link with patterns of its own', async () => {
    const twice = {
      min: 1,
      max: 1,
      rooms: roomsOf('a b'),
      links: [['in', 'a'], growing('a', 'b', 'drop'), growing('a', 'b', ['drop', 'step']), ['b', 'out']],
    };
    soundLevels(await bakeFlow('8..10', { step, twice, drop }, { corridors: { use: 'four', pieces: '0..3' } }), 10);
  });

  test('ask no room for more doors than its pieces have', async () => {
    const wing = { weight: 20, rooms: roomsOf('tip', { use: 'one' }), links: [growing('in', 'out'), ['in', 'tip']] };
    const hall = { rooms: { a: { use: 'three' } }, links: [growing('in', 'a'), growing('a', 'out')] };
    const layout = {
      rooms: { entry: { use: 'two' }, lair: { use: 'one' } },
      corridors: { use: 'two', pieces: '0..2' },
    };
    for (const level of soundLevels(await bakeFlow('9..12', { wing, hall }, layout), 10))
      expect(usesOf(level, 'wing')).toBeGreaterThan(2);
  });

  test('take no name that the recipe has', async () => {
    const bundle = await bakeFlow(
      4,
      { step },
      { rooms: roomsOf('step-1.a lair'), links: [growing('step-1.a', 'lair')] },
    );
    expect(soundLevels(bundle, 1)[0].grown.map(({ rooms }) => rooms.a)).toEqual(['step-2.a', 'step-3.a']);
  });

  test('give their rooms actors, moods and data', async () => {
    const camp = { ...step, min: 2, rooms: { a: { ...cell, mood: 'dim', spawn: { wolf: 2 } } } };
    for (const level of soundLevels(await bakeFlow(6, { step, camp }, {}, { actors: { wolf: {} } }), 5)) {
      expect(level.actors.map((wolf) => level.pieces[wolf.in].mood)).toEqual(
        Array(2 * usesOf(level, 'camp')).fill('dim'),
      );
    }
  });
});

describe('the player', () => {
  test('is never dropped into a dead end, or away from a key', async () => {
    const levels = soundLevels(
      await bakeFlow('12..16', { step, drop: { ...drop, weight: 3 }, lockedDoor, twoWays }),
      25,
    );
    expect(levels.filter((level) => usesOf(level, 'drop') && usesOf(level, 'lockedDoor')).length).toBeGreaterThan(10);
  });

  test('finds a key of its own for each use of a lock, beside those of the path', async () => {
    for (const level of soundLevels(
      await bakeFlow(12, { step, lockedDoor: { ...lockedDoor, min: 2 } }, { locks: 1 }),
      8,
    )) {
      const homes = Object.fromEntries(level.actors.map((key) => [key.opens, level.pieces[key.in].area]));
      const uses = level.grown.filter(({ locks }) => locks);
      expect(homes).toEqual({
        'lock-1': expect.any(String),
        ...Object.fromEntries(uses.map(({ locks, rooms }) => [locks.iron, rooms.den])),
      });
    }
  });

  test('finds a key that only the room of a pattern can hold', async () => {
    const shrine = {
      rooms: { a: cell, b: { use: 'one' } },
      links: [
        ['in', 'a'],
        ['a', 'b'],
        ['a', 'out'],
      ],
    };
    const layout = {
      rooms: roomsOf('entry hall lair'),
      links: [growing('entry', 'hall'), { from: 'hall', to: 'lair', lock: 'x' }],
      locks: { x: { key: { use: 'one' } } },
    };
    for (const level of soundLevels(await bakeFlow(6, { step, shrine }, layout), 5))
      expect(usesOf(level, 'shrine')).toBe(1);
  });

  test("meets the recipe's own lock on a link that no pattern goes round", async () => {
    const round = {
      weight: 9,
      rooms: roomsOf('a b'),
      links: [
        ['in', 'a'],
        ['in', 'b'],
        ['a', 'out'],
        ['b', 'out'],
      ],
    };
    for (const level of soundLevels(await bakeFlow(8, { step, round }, { locks: { boss: { into: 'lair' } } }), 8))
      expect(linksAt(level, 'lair').map(({ lock }) => lock)).toEqual(['boss']);
  });
});

test('a flow that cannot be laid out gives way to another of its size', async () => {
  const threeWays = [...'bcd'].flatMap((room) => [
    ['a', room],
    [room, 'e'],
  ]);
  const knot = { rooms: roomsOf('a b c d e', { use: 'four' }), links: [['in', 'a'], ...threeWays, ['e', 'out']] };
  for (const level of soundLevels(await bakeFlow(8, { step, knot }), 5))
    expect([sizeOf(level), usesOf(level, 'knot')]).toEqual([8, 0]);
});

test('a level does not depend on the budget or on the seeds before it, and has a code', async () => {
  const [bundle, fresh] = await Promise.all([0, 1].map(() => bakeFlow('10..14', { step, lockedDoor, twoWays })));
  const level = seeds(5)
    .map((seed) => generate(bundle, { seed }))
    .at(-1);
  expect(generate(fresh, { seed: 5, budget: 7 })).toEqual(level);
  expect(fromLevelCode(fresh, levelCode(level))).toEqual(level);
});

test('the stage `flow` has a seed of its own', async () => {
  const bundle = await bakeFlow('10..14', { step, lockedDoor });
  const [a, b] = [1, 2].map((seed) => generate(bundle, { seed, seeds: { flow: 9 } }));
  expect(a.grown).toEqual(b.grown);
  expect(a.pieces).not.toEqual(b.pieces);
});

test("a level's plan is a plain graph, and shares its pieces with every other", async () => {
  const bundle = await bakeFlow(6, { step, lockedDoor });
  const [a, b] = [1, 2].map((seed) => planFor(bundle, generate(bundle, { seed })));
  expect(Object.keys(a.layout.rooms)).toHaveLength(6);
  expect(a.layout).not.toHaveProperty('patterns');
  expect(kitOf(a, a.pieces)).toBe(kitOf(b, b.pieces));
});

test('options may choose between a graph that grows and a route', async () => {
  const { pieces, layout } = flowRecipe(5, { step });
  const cases = { grown: layout, plain: { kind: 'route', sections: [{ id: 'all', use: 'cell', pieces: 3 }] } };
  const bundle = await bakeFlow(
    5,
    {},
    {},
    { pieces, options: { way: ['grown', 'plain'] }, layout: { by: 'way', cases } },
  );
  const levels = ['grown', 'plain'].map((way) => generate(bundle, { seed: 1, options: { way } }));
  expect(levels.map((level) => [level.grown?.length, verify(bundle, level)])).toEqual([
    [3, []],
    [undefined, []],
  ]);
});

test.each([
  ['every link', { corridors: { carve: true } }, twoWays],
  [
    'one link of a pattern',
    {},
    {
      ...twoWays,
      links: twoWays.links.with(4, { from: 'right', to: 'join', corridors: { carve: { length: '2..30' } } }),
    },
  ],
])('corridors may be carved on %s', async (_, layout, loop) => {
  const walled = [
    { id: 'cell', map: ['#####', '#...#', '#...#', '#...#', '#####'], doors: [{ anywhere: { margin: 1 } }] },
  ];
  const bundle = await bakeFlow('10..14', { step, lockedDoor, loop: { ...loop, min: 1 } }, layout, { pieces: walled });
  expect(soundLevels(bundle, 5).some(({ pieces }) => pieces.some(({ map }) => map))).toBe(true);
});

test('patterns grow a level of 3D modules', async () => {
  const hall = { use: 'hall' };
  const patterns = {
    step: { ...step, rooms: { a: hall } },
    lockedDoor: { ...lockedDoor, min: 1, max: 2, rooms: { door: hall, den: { use: 'vault' } } },
  };
  const layout = {
    kind: 'graph',
    size: '6..9',
    rooms: { entry: { use: 'start' }, exit: { use: 'goal' } },
    links: [growing('entry', 'exit')],
    patterns,
    corridors: { use: 'link', pieces: '0..2' },
  };
  const recipe = { format: 1, pieces: [{ from: join(ROOT, 'examples/bunker/modules.glb'), turn: 'free' }], layout };
  soundLevels(await loadRecipe(join(scratch({ 'level.json': JSON.stringify(recipe) }), 'level.json')), 4);
});
