import { describe, expect, test } from 'vitest';
import { generate } from '../../src/index.ts';
import { bakeRecipe, refusalOf, seeds } from '../helpers.js';
import { MODULES, outcomeOf, OUTLINES, ROOMS, routeOf, soundLevels, SQUARES, withRole } from './kits.js';

const halls = (keys, layout, pieces = ROOMS) => ({ pieces, layout: routeOf([{ id: 'halls', ...keys }], layout) });
const onSquares = (keys, layout) => ({
  pieces: SQUARES,
  layout: routeOf(
    [
      { id: 'in', use: 'end', pieces: 1 },
      { id: 'halls', ...keys },
      { id: 'out', use: 'end', pieces: 1 },
    ],
    { grid: 3, ...layout },
  ),
});
const idsOf = (levels) => levels.flatMap(({ pieces }) => pieces.map(({ piece }) => piece));
const shareOf = (values, value) => values.filter((each) => each === value).length / values.length;
const refused = async (recipe) => (await refusalOf(async () => generate(await bakeRecipe(recipe), { seed: 1 })))[0];

describe('a section that cannot fork often enough', () => {
  // Without `explain`, no cure that was tried on the seed takes the place of the help.
  const proved = async (recipe) =>
    (await refusalOf(async () => generate(await bakeRecipe(recipe), { seed: 1, explain: false })))[0];

  test('is told a size that can', async () => {
    const forking = (pieces) => halls({ use: 'cross', pieces, branches: [{ count: 7, pieces: 1, use: 'end' }] });
    const [, size] = /`pieces` could be (\d+);/.exec((await proved(forking(2))).help);
    expect(withRole((await soundLevels(forking(Number(size)), 1))[0], 'branch')).toHaveLength(7);
  });

  test('is told no size where the player reaches no third door', async () => {
    const { message, help } = await proved({
      view: 'side',
      player: { jump: { up: 1, across: 1 } },
      abilities: { wings: { airJumps: 1 } },
      pieces: [
        { id: 'end', mirror: true, map: ['###', '#.+', '###'] },
        { id: 'hall', map: ['#+#', '#.#', '#.#', '#.#', '#.#', '+.+', '###'] },
        { id: 'attic', map: ['####', '#..#', '#+##'] },
      ],
      layout: routeOf([
        { id: 'in', use: 'end', pieces: 1 },
        { id: 'halls', use: 'hall', pieces: 2, branches: { pieces: 1, use: 'attic', gives: 'wings' } },
        { id: 'out', use: 'end', pieces: 1 },
      ]),
    });
    expect(message).toContain('needs 1 spare door for');
    expect(help).toMatch(/^drop a branch and move its `gives` to the section, .*`player` can cross both ways/);
  });
});

describe('sizes', () => {
  test('a range is rolled evenly among the lengths that can be made', async () => {
    const levels = await soundLevels(onSquares({ use: 'long', length: '3..9' }), 400);
    const counts = levels.map(({ pieces }) => pieces.length - 2);
    expect([...new Set(counts)].sort()).toEqual([2, 3, 4]);
    for (const count of [2, 3, 4]) expect(shareOf(counts, count)).toBeGreaterThan(0.27);
  });

  test('a range is kept across restarts, so the sizes that barely fit are no rarer', async () => {
    const levels = await soundLevels(
      halls({ use: ['square', 'end'], pieces: '9..16' }, { grid: 3, bounds: [12, 12] }, SQUARES),
      80,
    );
    expect(levels.filter(({ pieces }) => pieces.length >= 15).length).toBeGreaterThan(11);
  });

  test('a range is kept when the actors do not fit a layout', async () => {
    const pieces = ROOMS.map((piece) =>
      piece.id === 'cross' ? { ...piece, weight: 1.5, sockets: [{ at: [2.5, 2.5], tags: 'post' }] } : piece,
    );
    const sizesWith = async (spawn) => {
      const recipe = {
        ...halls({ use: 'room', pieces: '3..9', spawn }, {}, pieces),
        actors: { guard: { needs: { tags: 'post' } } },
      };
      return (await soundLevels(recipe, 20)).map(({ path }) => path.length);
    };
    expect(await sizesWith({ guard: 2 })).toEqual(await sizesWith(undefined));
  });

  test('a value that proves impossible is rolled again, and is no proof for the recipe', async () => {
    const levels = await soundLevels(halls({ use: 'cross', pieces: '3..6' }, { bounds: [14, 14] }), 12);
    expect(new Set(levels.map(({ pieces }) => pieces.length))).toEqual(new Set([3, 4]));
    expect(outcomeOf(await bakeRecipe(halls({ use: 'cross', pieces: '5..6' }, { bounds: [14, 14] })))).toBe(
      'impossible',
    );
  });

  test('a hard value is not given up for an easy one until the whole budget is spent', async () => {
    // About 80 of these rooms fit, and counting allows 119.
    const bundle = await bakeRecipe(halls({ use: 'room', pieces: '10..115' }, { bounds: [45, 45] }));
    const seed = seeds(20).find((each) => outcomeOf(bundle, { seed: each, budget: 0.02 }) === 'budget');
    expect([0.3, 1].map((budget) => outcomeOf(bundle, { seed, budget }))).toEqual(['budget', 'level']);
  });

  test('a long path does not wall itself in, and its area grows in step with it', async () => {
    const bundle = await bakeRecipe(halls({ use: ['room', 'way'], pieces: 3000 }));
    for (const seed of seeds(4)) {
      const { path, size } = generate(bundle, { seed });
      expect(path).toHaveLength(3000);
      expect((size[0] * size[1]) / 3000).toBeLessThan(600);
    }
  });

  test('a long path of pieces that cannot turn runs straight, and keeps to their weights', async () => {
    const pieces = [3, 1].map((weight) => ({ id: `duct${weight}`, weight, map: ['###', '+.+', '###'] }));
    expect(shareOf(idsOf(await soundLevels(halls({ pieces: 400 }, {}, pieces), 5)), 'duct3')).toBeCloseTo(0.75, 1);
  });
});

describe('the choice of pieces', () => {
  test('follows the weights, though a large piece often does not fit', async () => {
    const barn = { id: 'barn', weight: 1, turn: true, map: ['####+####', ...Array(3).fill('#.......#'), '+.......+', ...Array(3).fill('#.......#'), '####+####'] }; // prettier-ignore
    const pieces = [barn, ...SQUARES.map((piece) => ({ ...piece, weight: piece.id === 'turn' ? 2 : 1 }))];
    const ids = idsOf(await soundLevels(halls({ use: ['barn', 'turn', 'line'], pieces: 28 }, {}, pieces), 60));
    expect(shareOf(ids, 'barn')).toBeCloseTo(0.25, 1);
    expect(shareOf(ids, 'turn')).toBeCloseTo(0.5, 1);
  });

  test('keeps to `min` and `max`, and saves a limited piece for the section that needs it', async () => {
    const limits = { hook: { weight: 0, min: 2 }, hall: { weight: 90, max: 1 } };
    const pieces = ROOMS.map((piece) => ({ ...piece, ...limits[piece.id] }));
    const layout = routeOf([
      { id: 'halls', use: 'room', pieces: 12 },
      { id: 'last', use: 'hall', pieces: 1 },
    ]);
    for (const level of await soundLevels({ pieces, layout })) {
      const ids = idsOf([level]);
      expect([ids.filter((id) => id === 'hook').length, ids.indexOf('hall')]).toEqual([2, 12]);
    }
  });

  test('keeps repeats apart', async () => {
    for (const level of await soundLevels(halls({ use: ['room', 'knee'], pieces: 20, repeatGap: 2 })))
      idsOf([level]).forEach((id, at, ids) => expect(ids.slice(at + 1, at + 3)).not.toContain(id));
  });

  test('joins only doors of one width, and of types that join', async () => {
    const line = (id, left, right, width = 1) => ({ id, size: [3, 3], doors: [{ at: [0, 1.5], type: left, width }, { at: [3, 1.5], type: right, width }] }); // prettier-ignore
    const pieces = [line('plug', 'hole', 'pin'), line('odd', 'iron', 'wood'), line('wide', 'hole', 'pin', 3)];
    const layout = routeOf([
      { id: 'first', use: 'plug', pieces: 1 },
      { id: 'rest', pieces: 5 },
    ]);
    const doors = { pin: { joins: ['hole'] }, hole: { joins: ['pin'] } };
    expect(new Set(idsOf(await soundLevels({ pieces, doors, layout })))).toEqual(new Set(['plug']));
  });
});

describe('side chains', () => {
  test('nest, and carry their rule, mood and data', async () => {
    const inner = { count: 2, pieces: 1, use: 'end', mood: 'dark', data: { loot: 1 } };
    const outer = { count: 2, pieces: 3, use: 'room', branches: [inner] };
    for (const level of await soundLevels(halls({ use: 'room', pieces: 8, mood: 'lit', branches: [outer] }))) {
      const tips = level.pieces.filter(({ rule }) => rule === 'branches.0.branches.0');
      expect(tips.map(({ area, mood, data }) => [area, mood, data])).toEqual(
        Array(4).fill(['halls', 'dark', { loot: 1 }]),
      );
      expect(new Set(withRole(level, 'branch').map(({ chain }) => chain)).size).toBe(6);
    }
  });

  test('are spread along their section, even where every spare door forces one', async () => {
    const branches = [{ count: 4, pieces: 1, use: 'end' }];
    const levels = await soundLevels(onSquares({ use: 'square', pieces: 40, branches }, { unused: 'forbid' }), 25);
    const halves = levels.flatMap(({ path, pieces }) =>
      path.flatMap((index, step) => (pieces[index].piece === 'fork' ? [step > 20] : [])),
    );
    expect(Math.abs(shareOf(halves, true) - 0.5)).toBeLessThan(0.15);
  });

  const loops = (keys) => [{ count: 2, pieces: '3..6', use: ['room', 'way'], ...keys }];
  const around = (first, last) => routeOf([{ id: 'a', use: 'room', pieces: 4, ...first }, { id: 'b', use: 'room', pieces: 6 }, { id: 'c', use: 'room', pieces: 4, ...last }]); // prettier-ignore
  test.each([
    ['within a section', halls({ use: 'room', pieces: 12, loops: loops() })],
    ['to a later section', { pieces: ROOMS, layout: around({ loops: loops({ rejoin: 'c' }) }) }],
    ['to an earlier section', { pieces: ROOMS, layout: around({}, { loops: loops({ rejoin: 'a' }) }) }],
    ['on a branch', halls({ use: 'room', pieces: 4, branches: [{ pieces: 8, use: 'room', loops: loops() }] })],
    [
      'from a branch to a later section',
      { pieces: ROOMS, layout: around({ branches: [{ pieces: 3, use: 'room', loops: loops({ rejoin: 'c' }) }] }) },
    ],
    [
      'with branches of their own',
      halls({ use: 'room', pieces: 12, loops: loops({ branches: [{ pieces: 1, use: 'end' }] }) }),
    ],
    [
      'of many pieces at odd angles',
      halls(
        { pieces: 10, except: 'shaft', loops: loops({ use: ['hub', 'tube', 'wedge', 'ramp'], pieces: '5..7' }) },
        {},
        MODULES,
      ),
    ],
    ['among caps', halls({ use: ['room', 'way'], pieces: 16, loops: loops() }, { unused: { cap: 'cap' } })],
    ['with shared walls', halls({ use: 'room', pieces: 12, loops: loops() }, { overlap: 1 })],
    ['by doors anywhere', halls({ pieces: 10, loops: loops({ use: 'room', pieces: '1..3' }) }, {}, OUTLINES)],
    [
      'among free modules',
      halls({ use: ['hub', 'tube'], pieces: 14, loops: loops({ use: ['hub', 'tube'] }) }, {}, MODULES),
    ],
    [
      'of exact length, with no door left over',
      onSquares(
        { use: ['square', 'long'], length: 24, loops: [{ count: 2, length: '3..7', use: ['square', 'long'] }] },
        { unused: 'forbid' },
      ),
    ],
  ])('loops close %s', async (_, recipe) => {
    for (const level of await soundLevels(recipe, 4)) expect(level.links.length - level.pieces.length + 1).toBe(2);
  });
});

describe('shape', () => {
  test('`spread` makes a level compact or sprawling', async () => {
    const reach = async (spread) => {
      const levels = await soundLevels(halls({ use: ['room', 'way'], pieces: 60 }, { spread }), 12);
      return levels.reduce((total, { size }) => total + size[0] + size[1], 0);
    };
    const [compact, plain, sprawling] = [await reach('compact'), await reach(), await reach('sprawling')];
    expect(compact).toBeLessThan(plain * 0.9);
    expect(sprawling).toBeGreaterThan(plain * 1.1);
  });

  test('a compact level still has its share of long, straight pieces', async () => {
    const layout = { grid: 3, spread: 'compact' };
    const ids = idsOf(await soundLevels(halls({ use: ['line', 'turn', 'gallery'], pieces: 150 }, layout, SQUARES), 6));
    for (const id of ['line', 'turn', 'gallery']) expect(shareOf(ids, id)).toBeCloseTo(1 / 3, 1);
  });

  test('with `overlap`, two rooms share one wall', async () => {
    const [{ size }] = await soundLevels(halls({ use: 'cross', pieces: 2 }, { overlap: 1 }), 1);
    expect(size.slice(0, 2).sort()).toEqual([5, 9]);
  });

  test('free modules take any angle, and stack by doors in floors and ceilings', async () => {
    const levels = await soundLevels(halls({ pieces: 30, branches: [{ count: 3, pieces: 2 }] }, {}, MODULES));
    expect(levels.some(({ pieces }) => pieces.some(({ turn }) => turn % 90))).toBe(true);
    expect(new Set(levels.flatMap(({ links }) => links.map(({ facing }) => facing[2])))).toEqual(new Set([-1, 0, 1]));
  });

  test('in top view, a path that avoids `up` takes neither stairs nor hatches up', async () => {
    for (const { path, links } of await soundLevels(halls({ pieces: 20, avoid: 'up' }, {}, MODULES))) {
      const heights = path.slice(1).map((index) => links.find(({ to }) => to === index).at[2]);
      expect(heights).toEqual(heights.toSorted((a, b) => b - a));
    }
  });
});

describe('the search', () => {
  const hard = halls({ use: 'room', pieces: 14, loops: [{ count: 3, pieces: 4, use: 'room' }] });

  test('finds the same level under any budget that is enough, watched or not', async () => {
    const bundle = await bakeRecipe(hard);
    for (const seed of seeds(5)) {
      const prints = [{ budget: 0.2 }, { budget: 30 }, { watch() {} }].map(
        (keys) => generate(bundle, { seed, ...keys }).fingerprint,
      );
      expect(new Set(prints).size).toBe(1);
    }
  });

  test('tells a watcher of a stack that ends as the level', async () => {
    const bundle = await bakeRecipe(hard);
    for (const seed of seeds(5)) {
      const stack = [];
      const watch = (event) => {
        if (event.type === 'place') stack.push(event.placement.piece);
        else if (event.type !== 'stage') stack.length -= event.count ?? stack.length;
      };
      const level = generate(bundle, { seed, watch });
      expect(stack).toEqual(idsOf([level]));
    }
  });

  test('obeys a hook, and proves nothing under one', async () => {
    const bundle = await bakeRecipe(halls({ use: 'room', pieces: 6 }));
    const level = generate(bundle, {
      seed: 1,
      accept: ({ piece }, placed) => (piece === 'hook') === (placed.length === 3),
    });
    expect(idsOf([level]).map((id) => id === 'hook')).toEqual([false, false, false, true, false, false]);
    expect(outcomeOf(bundle, { accept: () => false })).toBe('budget');
  });

  test('out of budget, says where it stuck and why, and keeps its best try', async () => {
    const bundle = await bakeRecipe(halls({ use: 'room', pieces: 90 }, { bounds: [45, 45] }));
    const error = await Promise.resolve()
      .then(() => generate(bundle, { seed: 4, budget: 0.01 }))
      .catch((thrown) => thrown);
    const [{ kind, message, notes, line }] = error.diagnostics;
    expect([kind, line > 0]).toEqual(['budget', true]);
    expect(message).toContain(`placed ${error.bestTry.pieces.length} of about 90 pieces`);
    expect(notes[0].message).toMatch(/`halls`.*\d+% left the bounds/);
  });
});

const limited = (keys) => ROOMS.map((piece) => (piece.id === 'cross' ? { ...piece, ...keys } : piece));
test.each([
  [
    'invalid',
    'repeated-id',
    {
      pieces: ROOMS,
      layout: routeOf([
        { id: 'halls', pieces: 1 },
        { id: 'halls', pieces: 1 },
      ]),
    },
  ],
  ['invalid', 'bad-size', halls({})],
  ['invalid', 'bad-size', halls({ pieces: 1, length: 1 })],
  ['invalid', 'bad-size', halls({ pieces: 3, branches: [{ pieces: '0..2' }] })],
  ['invalid', 'flat-avoid', halls({ pieces: 3, avoid: 'up' })],
  ['invalid', 'needs-cells', halls({ length: 3 }, {}, MODULES)],
  ['invalid', 'needs-cells', halls({ pieces: 3 }, { overlap: 1 }, MODULES)],
  ['invalid', 'mixed-pieces', halls({ pieces: 3 }, {}, [...ROOMS, ...MODULES])],
  ['invalid', 'off-grid', halls({ use: 'cross', pieces: 3 }, { grid: 3 })],
  ['invalid', 'no-wall-to-share', halls({ pieces: 3 }, { overlap: 1 }, OUTLINES)],
  ['invalid', 'too-large', halls({ pieces: 1000, branches: [{ count: 1000, pieces: 1000 }] })],
  ['invalid', 'empty-layout', halls({ pieces: 0 })],
  ['impossible', 'no-pieces', halls({ use: 'cross', except: 'room', pieces: 3 })],
  ['impossible', 'no-such-length', onSquares({ use: 'long', length: 100_001 })],
  ['impossible', 'no-such-length', halls({ use: 'end', pieces: 3 })],
  [
    'impossible',
    'too-few-doors',
    onSquares({ use: 'square', pieces: 3, branches: [{ count: 4, pieces: 1, use: 'end' }] }),
  ],
  ['impossible', 'too-few-pieces', halls({ use: 'cross', pieces: 3 }, {}, limited({ max: 2 }))],
  ['impossible', 'too-few-pieces', halls({ use: 'room', pieces: 4, repeatGap: 3 })],
  ['impossible', 'too-few-places', halls({ use: 'room', pieces: 3 }, {}, limited({ min: 4 }))],
  ['impossible', 'out-of-bounds', halls({ use: 'cross', pieces: 1 }, { bounds: [4, 40] })],
  ['impossible', 'out-of-bounds', halls({ use: 'cross', pieces: 100 }, { bounds: 40 })],
  [
    'impossible',
    'doors-do-not-meet',
    {
      pieces: [...ROOMS, { id: 'arch', map: ['####', '+..+', '+..+', '####'] }],
      layout: routeOf([
        { id: 'a', use: 'arch', pieces: 2 },
        { id: 'b', use: 'room', pieces: 2 },
      ]),
    },
  ],
  [
    'impossible',
    'doors-do-not-meet',
    {
      pieces: [...ROOMS, { id: 'arch', tags: 'room', min: 1, turn: true, map: ['####', '+..#', '+..#', '####'] }],
      layout: routeOf([{ id: 'all', use: 'room', pieces: 30 }]),
    },
  ],
])('refuses as %s[%s], with a line and help', async (kind, code, recipe) => {
  expect(await refused(recipe)).toMatchObject({ kind, code, line: expect.any(Number), help: expect.any(String) });
});

test('a piece with a `min` is refused only if its neighbours cannot all fit', async () => {
  const recipeWith = (...map) => ({
    pieces: [
      ROOMS[0],
      { id: 'plug', tags: 'cap', turn: true, map: ['##+##', '#####'] },
      { id: 'fork', tags: 'room', min: 1, map },
    ],
    layout: routeOf([{ id: 'all', use: 'room', pieces: 30 }], { unused: { cap: 'plug' } }),
  });
  await soundLevels(recipeWith('#+######+#', '#........#', '##########'), 2);
  expect(await refused(recipeWith('#+###+#', '#.....#', '#######'))).toMatchObject({
    kind: 'impossible',
    message: expect.stringContaining('`fork` has a `min`'),
  });
});
