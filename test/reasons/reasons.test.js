import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { checkBundle } from '../../src/bake/index.ts';
import { runToEnd } from '../../src/core/stepper.ts';
import { equipped } from '../../src/generate/index.ts';
import { jobOf } from '../../src/generate/request.ts';
import { generate, verify } from '../../src/index.ts';
import { graph } from '../../src/layouts/assemble/graph/index.ts';
import { sitesOf } from '../../src/layouts/assemble/graph/sites.ts';
import { findConflict } from '../../src/layouts/assemble/reasons/conflict.ts';
import { bakeRecipe, refusalOf, seeds } from '../helpers.js';

const SQUARE = { id: 'square', tags: 'room', turn: true, map: ['#+#', '+.+', '#+#'] };
const OBLONG = { id: 'oblong', tags: 'room', turn: true, map: ['#+##', '+..+', '#+##'] };
const PIPE = { id: 'pipe', tags: 'corridor', turn: true, map: ['###', '+.+', '###'] };
const ELBOW = { id: 'elbow', tags: 'corridor', turn: true, map: ['#+#', '#.+', '###'] };
const OPEN = { id: 'open', size: [6, 6], doors: { anywhere: {} } };

const linksOf = (text) => text.split(' ').map((pair) => pair.split('-'));
const graphOf = (pieces, links, { use = 'room', rooms, ...more } = {}) => ({
  pieces,
  layout: {
    kind: 'graph',
    rooms: { ...Object.fromEntries(links.flat().map((id) => [id, { use }])), ...rooms },
    links,
    ...more,
  },
});
const ring = (count) => seeds(count).map((n) => [`r${n}`, `r${(n % count) + 1}`]);
const reasonFor = async (recipe) => (await refusalOf(async () => generate(await bakeRecipe(recipe), { seed: 1 })))[0];
const named = ({ message }) => [...message.matchAll(/`(\w+)`/g)].map(([, name]) => name).sort();

describe('counting refuses', () => {
  test.each([
    ['too-few-doors', graphOf([SQUARE], linksOf('hub-a hub-b hub-c hub-d hub-e')), ['hub']],
    ['too-many-doors', graphOf([SQUARE], linksOf('a-b'), { unused: 'forbid' }), ['a']],
    [
      'doors-do-not-meet',
      graphOf([SQUARE, { id: 'wide', map: ['#++#', '#..#', '####'], turn: true }], linksOf('a-b b-c'), {
        rooms: { c: { use: 'wide' } },
      }),
      ['b', 'c'],
    ],
    ['too-few-pieces', graphOf([{ ...SQUARE, max: 2 }], linksOf('a-b b-c')), ['a', 'b', 'c', 'square']],
    ['too-few-places', graphOf([{ ...SQUARE, min: 3 }], linksOf('a-b')), ['a', 'b', 'square']],
    ['out-of-bounds', graphOf([SQUARE], linksOf('a-b b-c'), { bounds: [5, 5] }), ['a', 'b', 'bounds', 'c']],
    [
      'links-cross',
      graphOf([OPEN], linksOf('x-a y-x a-b a-c a-d a-e b-c b-d b-e c-d c-e d-e e-z'), { use: 'open' }),
      ['a', 'b', 'c', 'd', 'e'],
    ],
    [
      'ring-cannot-close',
      graphOf([SQUARE], [...ring(11), ['r1', 'tail']]),
      seeds(11)
        .map((n) => `r${n}`)
        .sort(),
    ],
  ])('%s', async (code, recipe, names) => {
    const reason = await reasonFor(recipe);
    expect(reason).toMatchObject({ kind: 'impossible', code, line: expect.any(Number), help: expect.any(String) });
    expect(named(reason)).toEqual(names);
  });
});

describe('a cure', () => {
  test('for too few doors is to cut more, which then solves', async () => {
    const room = { id: 'room', turn: true, map: ['#####', '#...#', '#...+', '#...#', '#####'] };
    const recipe = (piece) => graphOf([piece], linksOf('hub-a hub-b hub-c'));
    expect((await reasonFor(recipe(room))).help).toContain('`{ anywhere: { width: N } }` among its `doors`');
    const cut = recipe({ ...room, doors: { anywhere: { width: 1 } } });
    expect(generate(await bakeRecipe(cut), { seed: 1 }).links).toHaveLength(3);
  });

  test('is a corridor length that then solves', async () => {
    const recipe = (corridors) => graphOf([SQUARE, PIPE, ELBOW], ring(3), { corridors });
    const { help } = await reasonFor(recipe({ use: 'corridor', pieces: 0 }));
    const [, pieces] = /corridors: { pieces: ([\d.]+) }` solves this seed/.exec(help);
    expect(generate(await bakeRecipe(recipe({ use: 'corridor', pieces })), { seed: 1 }).links.length).toBeGreaterThan(
      3,
    );
  });

  test('is a turn, or a door on a named piece', async () => {
    const end = { id: 'end', tags: 'room', map: ['###', '#.+', '###'] };
    expect((await reasonFor(graphOf([end], linksOf('a-b')))).help).toBe('`turn: true` on `end` solves this seed');
    expect((await reasonFor(graphOf([{ ...end, turn: true }], linksOf('a-b b-c')))).help).toMatch(
      /^one more door on `end`, at \[.*\], solves this seed$/,
    );
  });

  test('is not offered where none solves', async () => {
    expect((await reasonFor(graphOf([SQUARE], linksOf('o-a o-b o-c o-d o-e o-f o-g')))).help).not.toContain('solves');
  });
});

test('a conflict deep in a large graph is narrowed to its own rooms', async () => {
  // With pieces of two sizes, parity cannot rule the triangle out; only a search can.
  const links = [...seeds(30).map((n) => [`t${n}`, `t${n + 1}`]), ...linksOf('t31-a a-b b-c c-a')];
  const reason = await reasonFor(graphOf([SQUARE, OBLONG], links));
  expect([reason.kind, named(reason)]).toEqual(['impossible', ['a', 'b', 'c']]);
});

describe('a graph that has a level is not called impossible', () => {
  const rows = (text) => text.split(' ');
  const corner = { id: 'corner', tags: 'room', turn: true, weight: 0, min: 4, map: ELBOW.map };
  const cliff = { id: 'cliff', map: rows('#### +..# #..# #..# #..# +..+ ####') };
  const end = { id: 'end', map: rows('### +.# ###') };
  const flat = { id: 'flat', tags: 'room', map: PIPE.map };

  test.each([
    [
      'for a ring that needs pieces of weight 0',
      graphOf([corner, { ...PIPE, tags: 'room' }, { ...SQUARE, tags: 'hub' }], linksOf('a-b b-c c-d d-a a-e'), {
        rooms: { a: { use: 'hub' } },
      }),
    ],
    [
      'for a room that the player crosses one way',
      {
        view: 'side',
        player: {},
        ...graphOf([cliff, flat, end], linksOf('low-hub high-hub side-hub top-high'), {
          rooms: { hub: { use: 'cliff' }, low: { use: 'end' } },
          start: 'top',
          goal: 'low',
        }),
      },
    ],
    [
      'for the `min` of a part',
      graphOf(
        [
          { ...OPEN, tags: 'room', parts: [{ use: 'urn', at: [2, 2] }] },
          { id: 'urn', min: 1, map: ['#'] },
        ],
        linksOf('a-b'),
      ),
    ],
  ])('%s', async (_, recipe) => {
    const bundle = await bakeRecipe(recipe);
    expect(verify(bundle, generate(bundle, { seed: 1 }))).toEqual([]);
    // As after a search that gave up.
    const job = jobOf(bundle, { seed: 1 }, equipped);
    expect(runToEnd(findConflict(job, false))?.diagnostic).toBeUndefined();
  });
});

describe('a conflict names its rule, and just its rooms', () => {
  const tailed = [...ring(4), ...linksOf('r1-t1 t1-t2 t2-t3')];
  const straight = { ...PIPE, tags: 'room' };
  const [tee, end] = [['#+#', '+.+', '###'], ['#+#', '#.#', '###']].map((map, i) => ({ id: `p${i}`, tags: 'room', turn: true, map })); // prettier-ignore

  test.each([
    ['`pins`', graphOf([SQUARE, straight], tailed, { pins: [{ area: 'r3', use: 'pipe' }] })],
    ['`unused`', graphOf([straight, tee, end], tailed, { unused: 'forbid' })],
    [
      '`min` of `pipe`',
      graphOf([SQUARE, { ...PIPE, min: 1 }], tailed, { use: 'square', rooms: { r3: { use: ['square', 'pipe'] } } }),
    ],
  ])('%s', async (rule, recipe) => {
    const reason = await reasonFor(recipe);
    expect(reason.notes.map(({ message }) => message)).toContain(`with ${rule}`);
    expect(named(reason)).toEqual(['r1', 'r2', 'r3', 'r4']);
  });
});

test('a refusal says that a weight of 0 keeps a piece out', async () => {
  const { notes } = await reasonFor(
    graphOf(
      [
        { ...PIPE, tags: 'room' },
        { ...SQUARE, weight: 0 },
      ],
      linksOf('o-a o-b o-c'),
    ),
  );
  expect(notes.map(({ message }) => message)).toContain(
    'it takes only `pipe`, since a `weight` of 0 keeps out `square`',
  );
});

test('a section that cannot be built is named alone, however long the way to it', async () => {
  // Between two squares side by side, a loop has an even number of squares.
  const sections = [
    { id: 'way', pieces: 40 },
    { id: 'knot', pieces: 2, loops: { pieces: 3 } },
    { id: 'end', pieces: 5 },
  ];
  const bundle = await bakeRecipe({ pieces: [SQUARE], layout: { kind: 'route', sections } });
  const [reason] = await refusalOf(() => generate(bundle, { seed: 1, budget: 0.01 }));
  expect([reason.kind, named(reason)]).toEqual(['impossible', ['knot']]);
});

describe('on random small graphs', () => {
  const walled = (width, height, [north, east, south, west]) => ({
    size: [width, height],
    doors: [
      [(north % width) + 0.5, 0],
      [width, (east % height) + 0.5],
      [(south % width) + 0.5, height],
      [0, (west % height) + 0.5],
    ].map((at) => ({ at })),
  });
  const room = fc.tuple(
    fc.integer({ min: 2, max: 4 }),
    fc.integer({ min: 2, max: 4 }),
    fc.array(fc.nat(11), { minLength: 4, maxLength: 4 }),
    fc.integer({ min: 2, max: 4 }),
    fc.boolean(),
  );
  const kit = fc.array(room, { minLength: 1, maxLength: 2 }).map((rooms) =>
    rooms.map(([width, height, places, count, turn], i) => {
      const { size, doors } = walled(width, height, places);
      return { id: `p${i}`, tags: 'room', turn, size, doors: doors.slice(0, count + 1) };
    }),
  );
  const links = fc
    .tuple(fc.integer({ min: 3, max: 5 }), fc.array(fc.nat(), { maxLength: 3 }))
    .map(([count, tails]) => [
      ...ring(count),
      ...tails.map((at, i) => [`r${(at % (count + i)) + 1}`, `r${count + i + 1}`]),
    ]);
  const rules = fc.record(
    { bounds: fc.constantFrom([7, 7], [12, 9]), corridors: fc.record({ pieces: fc.constantFrom(1, '0..1') }) },
    { requiredKeys: [] },
  );
  const jobFor = async (recipe) => jobOf(await bakeRecipe(recipe), { seed: 1, budget: 0.02 }, equipped);
  const searched = (job) => {
    try {
      return runToEnd(graph.layout.layOut(job)) && 'solved';
    } catch (error) {
      return error.diagnostics[0].kind;
    }
  };

  test('counting never refuses what search solves, and what is blamed fails alone', async () => {
    const seen = { counted: 0, narrowed: 0 };
    const property = fc.asyncProperty(kit, links, rules, async (pieces, pairs, more) => {
      const job = await jobFor(graphOf(pieces, pairs, more));
      const outcome = searched(job);
      if (graph.layout.check(job.plan).length) {
        seen.counted++;
        expect(outcome).not.toBe('solved');
      } else if (outcome === 'impossible') {
        const { eased, part } = runToEnd(findConflict(job, true));
        seen.narrowed += Number(part.length < pairs.length);
        // The blamed links, with the pieces that the notes name for their rooms.
        const blamed = part.map((index) => pairs[index]);
        const rooms = sitesOf(job.plan)
          .rooms.filter(({ area }) => blamed.flat().includes(area))
          .map(({ area, pool }) => [area, { use: pool.pieces.map(({ id }) => id) }]);
        const alone = graphOf(pieces, blamed, {
          ...more,
          bounds: eased.layout.bounds,
          rooms: Object.fromEntries(rooms),
        });
        expect(searched(await jobFor(alone))).not.toBe('solved');
      }
    });
    await fc.assert(property, { seed: 1, numRuns: 120 });
    expect(seen.counted).toBeGreaterThan(5);
    expect(seen.narrowed).toBeGreaterThan(5);
  });
});

test('`check` warns of pieces and doors that can never be used, unless some option uses them', async () => {
  const odd = { id: 'odd', tags: 'room', map: ['#++#', '+..+', '####'] };
  const stub = { id: 'stub', tags: 'room', turn: true, map: ['#+#', '###'] };
  const sections = [
    { id: 'a', use: 'square', pieces: 1 },
    { id: 'b', use: 'room', pieces: 3 },
    { id: 'c', use: 'elbow', pieces: 1, when: { mode: 'hard' } },
    { id: 'd', use: 'square', pieces: 1 },
  ];
  const bundle = await bakeRecipe({
    options: { mode: ['easy', 'hard'] },
    pieces: [SQUARE, odd, stub, PIPE, ELBOW],
    layout: { kind: 'route', sections },
  });
  expect(checkBundle(bundle).map((warning) => [warning.code, named(warning)[0]]).sort()).toEqual([['unused-door', 'odd'], ['unused-piece', 'pipe'], ['unused-piece', 'stub']]); // prettier-ignore
});
