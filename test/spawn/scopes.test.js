import { describe, expect, test } from 'vitest';
import { generate } from '../../src/index.ts';
import { bakeRecipe, refusalOf, seeds } from '../helpers.js';
import { named, ROOMS, route, soundLevels } from './kits.js';

const actors = { rat: {}, bat: {}, coin: { data: { worth: 5 } }, idol: { needs: { tags: ['altar'] } } };
const bake = (layout, more) => bakeRecipe({ pieces: ROOMS, actors, layout, ...more });
const halls = (more) => route([{ id: 'halls', use: 'room', pieces: 6, ...more }]);

describe('where a spawn applies', () => {
  test('a section counts its path pieces together, and each branch and loop counts alone', async () => {
    const branches = [
      {
        count: 2,
        pieces: 2,
        use: 'room',
        spawn: { bat: 3 },
        branches: [{ pieces: 1, use: 'end', spawn: { coin: 2 } }],
      },
    ];
    const loops = [{ pieces: '3..7', use: ['room', 'passage'], spawn: { rat: 1 } }];
    for (const level of soundLevels(await bake(halls({ spawn: { rat: 5 }, branches, loops })), 10)) {
      const homes = (name) => named(level, name).map((actor) => level.pieces[actor.in]);
      const perChain = (name) =>
        [...new Set(homes(name).map(({ chain }) => chain))].map(
          (chain) => homes(name).filter((home) => home.chain === chain).length,
        );
      expect(
        homes('rat')
          .map(({ role }) => role)
          .sort(),
      ).toEqual(['loop', 'path', 'path', 'path', 'path', 'path']);
      expect(perChain('bat')).toEqual([3, 3]);
      expect(perChain('coin')).toEqual([2, 2]);
      expect(named(level, 'coin')[0].data).toEqual({ worth: 5 });
    }
  });

  test("a room keeps its own, and the recipe's go anywhere", async () => {
    const rooms = { a: { use: 'room', spawn: { rat: 2 } }, b: { use: 'room' } };
    const layout = { kind: 'graph', rooms, links: [['a', 'b']], corridors: { use: 'lane', pieces: 2 } };
    const levels = soundLevels(await bake(layout, { spawn: { rat: 10 } }), 10);
    for (const level of levels) {
      expect(named(level, 'rat')).toHaveLength(12);
      expect(level.actors.filter(({ id }) => id.includes('@a#')).map((actor) => level.pieces[actor.in].area)).toEqual([
        'a',
        'a',
      ]);
    }
    expect(levels.some((level) => level.actors.some((actor) => level.pieces[actor.in].role === 'corridor'))).toBe(true);
  });

  test('nothing spawns in the fill around a walk', async () => {
    const layout = {
      kind: 'walk',
      grid: 5,
      use: 'nook',
      bounds: [20, 20],
      join: 'path',
      match: 'atLeast',
      fill: { use: 'nook' },
      spawn: { bat: 2 },
    };
    for (const level of soundLevels(await bake(layout, { spawn: { rat: 12 } }), 5)) {
      expect(level.pieces.some(({ role }) => role === 'fill')).toBe(true);
      expect(level.actors.map((actor) => level.pieces[actor.in].role)).toEqual(Array(14).fill('path'));
    }
  });

  test('on tiles, only what can be reached from the start holds actors', async () => {
    const edges = { north: 'a', east: 'a', south: 'a', west: 'a' };
    const pieces = [
      { id: 'pen', edges, map: ['.....', '.###.', '.#.#.', '.###.', '.....'] },
      {
        id: 'camp',
        edges,
        min: 1,
        max: 1,
        map: ['.....', '.....', '..s..', '.....', '.....'],
        legend: { s: { socket: ['start'] } },
      },
    ];
    const recipe = { pieces, actors: { rat: {}, rock: { blocks: true } }, spawn: { rat: { density: 1 }, rock: 12 } };
    for (const level of soundLevels(
      await bakeRecipe({ ...recipe, layout: { kind: 'tiles', grid: 5, size: [3, 3] } }),
      4,
    ))
      expect(named(level, 'rat')).toHaveLength(8 * 16 + 25 - 12);
  });

  test('each site of a terrain gets its own count, within its disc', async () => {
    const sites = [
      { id: 'pad', radius: 10, flat: 6, start: true },
      { id: 'camp', count: 2, radius: 12, flat: 8, spawn: { rat: 4, rock: 3 } },
    ];
    const layout = { kind: 'terrain', size: 128, spacing: 2, relief: 6, sites };
    const bundle = await bakeRecipe({
      actors: { rat: {}, bat: {}, rock: { blocks: true } },
      spawn: { bat: 5 },
      layout,
    });
    for (const level of soundLevels(bundle, 2)) {
      for (const { at } of level.sites.filter(({ site }) => site === 'camp'))
        expect(
          named(level, 'rat').filter((rat) => Math.hypot(rat.at[0] - at[0], rat.at[1] - at[1]) <= 12),
        ).toHaveLength(4);
      expect([named(level, 'bat').length, named(level, 'rock').length]).toEqual([5, 6]);
    }
  });
});

describe('how many', () => {
  test('a range is rolled evenly', async () => {
    const bundle = await bake(halls({ pieces: 2, spawn: { rat: '2..4' } }));
    const counts = seeds(300).map((seed) => generate(bundle, { seed }).actors.length);
    for (const count of [2, 3, 4]) expect(counts.filter((each) => each === count).length / 300).toBeCloseTo(1 / 3, 0.8);
  });

  test('a range is cut to what any layout can hold', async () => {
    const counts = soundLevels(await bake(halls({ use: 'nook', pieces: 3, spawn: { idol: '2..500' } })), 20).map(
      ({ actors }) => actors.length,
    );
    expect(new Set(counts)).toEqual(new Set([2, 3]));
  });

  test('a roll that no layout holds sinks towards the least of its range', async () => {
    const spawn = { rat: { count: '1..9', needs: { apart: 500 } } };
    for (const { actors } of soundLevels(await bake(halls({ use: 'hall', pieces: 2, spawn })), 3))
      expect(actors).toHaveLength(1);
  });

  test('density is a share of the spots', async () => {
    for (const level of soundLevels(await bake(halls({ use: 'hall', pieces: 4, spawn: { rat: { density: 0.5 } } })), 3))
      expect(level.actors).toHaveLength((4 * 24 + 6) / 2);
  });

  test('an even spread along a branch follows the branch', async () => {
    const branches = [{ pieces: 6, use: 'hall', spawn: { rat: { count: 6, spread: 'even' } } }];
    for (const level of soundLevels(await bake(halls({ branches })), 5)) {
      const homes = level.actors.map((actor) => actor.in);
      const linked = (from, to) => level.links.some((link) => link.from === from && link.to === to);
      expect(homes.slice(1).every((home, i) => home === homes[i] || linked(homes[i], home))).toBe(true);
      expect(new Set(homes).size).toBeGreaterThanOrEqual(5);
    }
  });

  test('an even spread leaves no long stretch of the path empty', async () => {
    const layout = halls({ use: 'hall', pieces: 40, branches: [{ count: 3, pieces: 2, use: 'room' }] });
    for (const level of soundLevels(await bake(layout, { spawn: { rat: { count: 8, spread: 'even' } } }), 10)) {
      const steps = level.actors.map((actor) => level.path.indexOf(actor.in));
      steps.forEach((step, nth) => expect(Math.abs(step - (nth * 5 + 2))).toBeLessThanOrEqual(3));
    }
  });
});

describe('edits stay local', () => {
  const sections = (first, second) =>
    route([
      { id: 'one', use: 'room', pieces: 4, spawn: first },
      { id: 'two', use: 'room', pieces: 4, spawn: second },
    ]);

  test('another section, another actor or a larger count moves next to nothing', async () => {
    const bundles = await Promise.all(
      [sections({ rat: 4 }, { rat: 4 }), sections({ rat: 6, coin: 1 }, { rat: 4 })].map((layout) => bake(layout)),
    );
    for (const seed of seeds(20)) {
      const [before, after] = bundles.map((bundle) => generate(bundle, { seed }));
      const inTwo = (level) => level.actors.filter(({ id }) => id.includes('@two'));
      expect(after.pieces).toEqual(before.pieces);
      expect(inTwo(after)).toEqual(inTwo(before));
      expect(before.actors.filter(({ at }) => !after.actors.some((other) => `${other.at}` === `${at}`))).toEqual([]);
    }
  });

  test('the order of the entries does not matter, and a seed for the stage moves only actors', async () => {
    const [a, b] = await Promise.all(
      [
        { rat: 9, bat: 9 },
        { bat: 9, rat: 9 },
      ].map((spawn) => bake(halls({ spawn }))),
    );
    const level = generate(a, { seed: 1 });
    const rerolled = generate(a, { seed: 1, seeds: { actors: 2 } });
    expect(generate(b, { seed: 1 }).fingerprint).toBe(level.fingerprint);
    expect(rerolled.pieces).toEqual(level.pieces);
    expect(rerolled.actors).not.toEqual(level.actors);
  });
});

describe('refusals', () => {
  const refusal = async (layout, more) =>
    (await refusalOf(async () => generate(await bake(layout, more), { seed: 1 })))[0];

  test.each([
    [
      'no socket',
      halls({ use: 'hall', spawn: { idol: 1 } }),
      'impossible',
      'nowhere-to-stand',
      /idol.*altar.*use `nook`/s,
    ],
    [
      'a misspelt tag',
      halls({ spawn: { rat: { needs: { tags: 'altr' } } } }),
      'impossible',
      'nowhere-to-stand',
      /did you mean `altar`/,
    ],
    [
      'a ceiling from above',
      halls({ spawn: { bat: { needs: { surface: 'ceiling' } } } }),
      'impossible',
      'nowhere-to-stand',
      /view: side/,
    ],
    ['too many', halls({ spawn: { idol: 7 } }), 'impossible', 'too-many-actors', /7 of `idol`.*6 spots/s],
    [
      'too far apart',
      halls({ spawn: { rat: { count: 2, needs: { apart: 500 } } } }),
      'budget',
      'actors-do-not-fit',
      /1 of `rat`, not 2/,
    ],
    ['count and density', halls({ spawn: { rat: { count: 1, density: 0.1 } } }), 'invalid', 'bad-spawn', /both/],
    [
      'a spread with no path',
      { kind: 'graph', rooms: { a: { spawn: { rat: { spread: 'even' } } } } },
      'invalid',
      'bad-spawn',
      /no path/,
    ],
  ])('%s', async (_, layout, kind, code, words) => {
    const found = await refusal(layout);
    expect(found).toMatchObject({ kind, code, line: expect.any(Number), help: expect.any(String) });
    expect(JSON.stringify(found)).toMatch(words);
  });

  test('what a level can do without is no refusal', async () => {
    expect(soundLevels(await bake(halls({ use: 'hall', spawn: { idol: '0..3' } })), 2)[0].actors).toEqual([]);
  });
});
