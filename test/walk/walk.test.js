import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { boundsOf, composeCollision, generate, generateSteps, verify } from '../../src/index.ts';
import { seeds } from '../helpers.js';
import { bakeWalk, countOf, idsIn, KIT, kitWithout, soundLevels, square } from './kit.js';

const squareOf = (bundle, level, index) =>
  boundsOf(bundle, level, index)
    .min.slice(0, 2)
    .map((at) => at / 5);

describe('a walk', () => {
  test('gives each square the piece of its class, and never steps in an avoided direction', async () => {
    const levels = soundLevels(await bakeWalk({ pieces: 12, avoid: 'west' }), 150);
    for (const { pieces, links } of levels) {
      const joins = pieces.map((_, i) => links.filter(({ from, to }) => from === i || to === i).length);
      expect(pieces.map(({ piece }) => ({ end: 1, corridor: 2, corner: 2, tee: 3, cross: 4 })[piece])).toEqual(joins);
      expect(links.filter(({ from, to, facing }) => to === from + 1 && facing[0] < 0)).toEqual([]);
    }
    expect(idsIn(levels)).toEqual(['corner', 'corridor', 'cross', 'end', 'tee']);
  });

  test('fits its size tightly', async () => {
    const bundle = await bakeWalk({ pieces: 20 });
    for (const level of soundLevels(bundle, 30)) {
      const { width, height, cells } = composeCollision(bundle, level);
      expect([width, height, 0]).toEqual(level.size);
      const drawn = [...cells.keys()].filter((cell) => cells[cell] !== 32);
      const [xs, ys] = [drawn.map((cell) => cell % width), drawn.map((cell) => Math.floor(cell / width))];
      expect([Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)]).toEqual([
        0,
        0,
        width - 1,
        height - 1,
      ]);
    }
  });

  test('does not wall itself in', async () => {
    expect(soundLevels(await bakeWalk({ pieces: 2000 }), 2).map(({ path }) => path.length)).toEqual([2000, 2000]);
  });

  test.each([['tee'], ['cross'], ['corner'], ['corridor'], ['tee', 'cross']])(
    'steers around a kit with no %s %s',
    async (...ids) => {
      const levels = soundLevels(await bakeWalk({ pieces: 60 }, kitWithout(...ids)), 10);
      expect(levels.every(({ path }) => path.length === 60)).toBe(true);
    },
  );

  test.each([
    [4, 16],
    [5, 25],
    [10, 85],
  ])('packs %i×%i bounds', async (side, pieces) => {
    for (const { size } of soundLevels(await bakeWalk({ pieces, bounds: side * 5 }), 10))
      expect(Math.max(...size)).toBeLessThanOrEqual(side * 5);
  });

  test('rolls a range evenly among the lengths that can be built', async () => {
    // The corridor's doors are of two types, so only every other length ends on the type that the goal has.
    const doors = (...types) => types.map((type, i) => ({ at: [i * 5, 2.5], type }));
    const pieces = [
      { id: 'end', size: [5, 5], turn: true, doors: doors('a') },
      { id: 'corridor', size: [5, 5], turn: true, doors: doors('a', 'b') },
    ];
    const lengths = soundLevels(await bakeWalk({ pieces: '3..9' }, pieces), 300).map(({ path }) => path.length);
    expect([...new Set(lengths)].sort()).toEqual([4, 6, 8]);
    for (const length of [4, 6, 8]) expect(lengths.filter((each) => each === length).length).toBeGreaterThan(75);
  });

  test('joins only doors that meet', async () => {
    const shifted = Object.entries({ corridor: 'ew', corner: 'nw', tee: 'new' }).map(([id, sides]) =>
      square(`${id}2`, sides, { offset: 1, mirror: true }),
    );
    const adapter = { id: 'adapter', turn: true, mirror: true, map: ['#####', '#...#', '+...#', '#...+', '#####'] };
    const levels = soundLevels(await bakeWalk({ pieces: 150 }, [...kitWithout(), ...shifted, adapter]), 10);
    expect(idsIn(levels)).toEqual(expect.arrayContaining(['adapter', 'corner2', 'corridor2']));
  });

  test('cuts doors anywhere in a wall, and joins types that name each other', async () => {
    const room = { id: 'room', size: [5, 5], doors: { anywhere: { width: 1, margin: 1, type: 'plug' } } };
    const hall = { id: 'hall', size: [5, 5], doors: { anywhere: { width: 1, margin: 1, type: 'socket' } } };
    const doors = { plug: { joins: 'socket' }, socket: { joins: 'plug' } };
    const levels = soundLevels(await bakeWalk({ pieces: 15 }, [room, hall], { doors }), 20);
    for (const { links, pieces } of levels)
      expect(links.every(({ from, to }) => pieces[from].piece !== pieces[to].piece)).toBe(true);
    expect(new Set(levels.flatMap(({ links }) => links.map(({ at }) => (at[0] + at[1]) % 5)))).toEqual(
      new Set([1.5, 2.5, 3.5]),
    );
  });

  test('never uses two doors that are walled off from each other', async () => {
    const split = { id: 'split', turn: true, weight: 100, map: ['#####', '#.#.#', '+.#.+', '#.#.#', '#####'] };
    expect(idsIn(soundLevels(await bakeWalk({ pieces: 12 }, [...kitWithout(), split]), 20))).not.toContain('split');
  });

  test('takes pieces made of boxes', async () => {
    const at = { e: [2.5, 0, 0], w: [-2.5, 0, 0], n: [0, -2.5, 0] };
    const facing = { e: 'east', w: 'west', n: 'north' };
    const pieces = ['e', 'ew', 'nw'].map((id) => ({
      id,
      turn: true,
      boxes: [
        [
          [-2.5, -2.5, -1],
          [2.5, 2.5, 3],
        ],
      ],
      doors: [...id].map((side) => ({ at: at[side], facing: facing[side] })),
    }));
    for (const { size, links } of soundLevels(await bakeWalk({ pieces: 9 }, pieces), 10))
      expect([size[2], links[0].at[2]]).toEqual([4, 1]);
  });
});

describe('pieces', () => {
  test('follow their weights', async () => {
    const pieces = [KIT.end, KIT.corridor, square('wide', 'ew', { weight: 3 }), square('never', 'ew', { weight: 0 })];
    const [level] = soundLevels(await bakeWalk({ pieces: 1002 }, pieces), 1);
    expect(countOf(level, 'never')).toBe(0);
    expect(countOf(level, 'wide') / 1000).toBeCloseTo(0.75, 1);
  });

  test('keep to `min` and `max`, and a rare one may come anywhere', async () => {
    const pieces = [
      ...kitWithout('cross'),
      { ...KIT.cross, min: 2, max: 2 },
      square('vault', 'ew', { max: 1, weight: 50 }),
    ];
    const levels = soundLevels(await bakeWalk({ pieces: 30 }, pieces), 60);
    for (const level of levels) expect([countOf(level, 'cross'), countOf(level, 'vault') <= 1]).toEqual([2, true]);
    const places = levels.map((level) => level.pieces.findIndex(({ piece }) => piece === 'vault'));
    expect(places.filter((place) => place >= 15).length).toBeGreaterThan(15);
  });

  test('share the squares out among their `min`s, and rule out lengths too short for them', async () => {
    // `any` could stand in any square, and must leave the corridors to the pieces that need them.
    const pieces = [KIT.end, square('any', 'nesw', { min: 3 }), square('hall', 'ew', { min: 4 }), KIT.corner];
    const levels = soundLevels(await bakeWalk({ pieces: '2..9', match: 'atLeast', join: 'path' }, pieces), 40);
    expect(new Set(levels.map(({ path }) => path.length))).toEqual(new Set([7, 8, 9]));
  });

  test('are set for the start, the goal and the ends of branches', async () => {
    const ends = ['gate', 'boss', 'loot'].map((id) => square(id, 'e'));
    const branches = [{ count: '2..3', pieces: '1..3', end: 'loot', avoid: 'north', mood: 'dim' }];
    const levels = soundLevels(
      await bakeWalk({ pieces: 10, start: 'gate', goal: 'boss', branches }, [...kitWithout('end'), ...ends]),
      60,
    );
    for (const level of levels) {
      expect([level.pieces[level.path[0]].piece, level.pieces[level.path.at(-1)].piece]).toEqual(['gate', 'boss']);
      const side = level.pieces.filter(({ role }) => role === 'branch');
      expect(countOf(level, 'loot')).toBe(new Set(side.map(({ chain }) => chain)).size);
      expect(side.every(({ mood, rule }) => mood === 'dim' && rule === 'branches.0')).toBe(true);
    }
    expect(new Set(levels.map((level) => countOf(level, 'loot')))).toEqual(new Set([2, 3]));
  });
});

describe('a filled grid', () => {
  const rock = { id: 'rock', map: Array(5).fill('#####') };
  const grid = { bounds: [20, 20], fill: 'rock', join: 'path', match: 'atLeast', avoid: 'north' };

  test.each([
    [undefined, [5, 6, 7, 8, 9, 10]],
    ['2..4', [4]],
    [16, [16]],
  ])('is crossed from top to bottom in %s squares', async (pieces, lengths) => {
    const bundle = await bakeWalk({ ...grid, pieces }, [KIT.cross, KIT.tee, rock]);
    const levels = soundLevels(bundle, 80);
    for (const level of levels) {
      expect([level.size, level.pieces.length, level.links.length]).toEqual([[20, 20, 0], 16, level.path.length - 1]);
      expect([level.path[0], level.path.at(-1)].map((index) => squareOf(bundle, level, index)[1])).toEqual([0, 3]);
    }
    expect([...new Set(levels.map(({ path }) => path.length))].sort((a, b) => a - b)).toEqual(lengths);
  });

  test('may be crossed another way, or not at all', async () => {
    const bundle = await bakeWalk({ ...grid, avoid: [], across: 'west', pieces: 9 }, [KIT.cross, rock]);
    for (const level of soundLevels(bundle, 20))
      expect([0, 8].map((index) => squareOf(bundle, level, index)[0])).toEqual([3, 0]);
    expect(
      soundLevels(await bakeWalk({ ...grid, across: false, pieces: 2 }, [KIT.cross, rock]), 1)[0].pieces,
    ).toHaveLength(16);
  });

  test('without bounds is the box around the walk', async () => {
    for (const { size, pieces } of soundLevels(
      await bakeWalk({ pieces: 8, fill: 'rock' }, [...kitWithout(), rock]),
      20,
    ))
      expect(pieces).toHaveLength((size[0] * size[1]) / 25);
  });
});

describe('one seed', () => {
  test('gives one layout whatever the order of the pieces, the budget or the actors', async () => {
    const actors = { rat: {} };
    const [plain, other] = await Promise.all([
      bakeWalk({ pieces: '8..14' }),
      bakeWalk({ pieces: '8..14', spawn: { rat: 5 } }, kitWithout().reverse(), { actors }),
    ]);
    for (const seed of seeds(20)) {
      const level = generate(other, { seed, budget: 3 });
      expect(level.pieces).toEqual(generate(plain, { seed }).pieces);
      expect(level.actors).toHaveLength(5);
    }
  });

  test('is replayed by its events, and obeys the hook', async () => {
    const bundle = await bakeWalk({ pieces: 14 }, [...kitWithout(), square('hall', 'ew')]);
    const accept = (placement, placed) =>
      placement.piece !== 'tee' && !(placement.piece === 'hall' && placed.at(-1).piece === 'hall');
    for (const seed of seeds(20)) {
      const stack = [];
      const watch = (event) => {
        if (event.type === 'place') stack.push(event.placement);
        else if (event.type !== 'stage') stack.length -= event.count ?? stack.length;
      };
      const level = generate(bundle, { seed, accept, watch });
      expect(level).toEqual(generate(bundle, { seed, accept }));
      expect(stack).toEqual(level.pieces);
      expect(level.pieces.every((placement, i) => accept(placement, level.pieces.slice(0, i)))).toBe(true);
    }
  });

  test('can be paused when it is long', async () => {
    const pauses = [...generateSteps(await bakeWalk({ pieces: 5000 }), { seed: 1 })];
    expect(pauses.filter(({ stage }) => stage === 'layout').length).toBeGreaterThan(2);
  });
});

test('any mix of rules gives a sound level or a reason', async () => {
  const counts = fc.constantFrom(...Array(9).fill({}), { min: 1 }, { max: 2 }, { weight: 0, min: 1 });
  const pieceOf = (sides) =>
    fc
      .tuple(counts, fc.constantFrom(0, 0, 0, 0, 1))
      .map(([keys, offset]) => ({ sides, offset, mirror: true, ...keys }));
  const kits = fc.tuple(...['e', 'ew', 'nw', 'new', 'nesw', 'e', 'ew', 'nw', 'new'].map(pieceOf));
  const avoid = fc.subarray(['north', 'west', 'south'], { maxLength: 2 });
  const branch = fc.record({ count: fc.constantFrom(1, '0..2'), pieces: fc.constantFrom(1, '1..3'), avoid });
  const layouts = fc.record(
    {
      pieces: fc.constantFrom(2, 6, '4..12', 20),
      avoid,
      bounds: fc.constantFrom([20, 20], [27, 15], [10, 200]),
      join: fc.constantFrom('touching', 'path'),
      match: fc.constantFrom('exact', 'atLeast'),
      fill: fc.constant('rock'),
      branches: fc.array(branch, { maxLength: 2 }),
    },
    { requiredKeys: ['pieces'] },
  );
  const outcomes = { level: 0, impossible: 0, budget: 0 };
  const isAnswered = async (kit, layout) => {
    const pieces = kit.map(({ sides, ...keys }, i) => square(`p${i}`, sides, keys));
    const bundle = await bakeWalk(layout, [...pieces, { id: 'rock', map: Array(5).fill('#####') }]);
    try {
      expect(verify(bundle, generate(bundle, { seed: 1, budget: 0.02 }))).toEqual([]);
      outcomes.level++;
    } catch (error) {
      if (!error.diagnostics) throw error;
      expect(error.diagnostics[0]).toMatchObject({ line: expect.any(Number), help: expect.stringMatching(/\w/) });
      outcomes[error.diagnostics[0].kind]++;
    }
  };
  const numRuns = Number(process.env.RUNS ?? 80);
  await fc.assert(fc.asyncProperty(kits, layouts, isAnswered), { seed: 6, numRuns });
  expect(outcomes.level).toBeGreaterThan(numRuns / 4);
});
