import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { checkBundle } from '../../src/bake/index.ts';
import { generate, verify } from '../../src/index.ts';
import { refusalOf } from '../helpers.js';
import { bakeWalk, KIT, kitWithout, square } from './kit.js';

const fixed = (piece) => ({ ...piece, turn: false });
const ALL = kitWithout();

describe('a refusal names its cause', () => {
  test.each([
    ['missing-class', /no dead end for the first/, { pieces: 5 }, kitWithout('end')],
    ['missing-class', /`end` `turn: true`/, { pieces: 5, avoid: 'west' }, [fixed(KIT.end), KIT.corridor]],
    ['missing-class', /no (corridor or corner|corner or corridor)/, { pieces: 30 }, kitWithout('corridor', 'corner')],
    ['missing-class', /no tee or crossing/, { pieces: 5, branches: {} }, kitWithout('tee', 'cross')],
    ['missing-class', /match: atLeast/, { pieces: 5 }, [KIT.cross]],
    ['no-layout', /no corner/, { pieces: 6, bounds: 20 }, kitWithout('corner')],
    ['no-layout', /`cross`/, { pieces: 5 }, [...kitWithout('cross'), { ...KIT.cross, min: 1 }]],
    ['no-layout', /branch/, { pieces: 3, bounds: [15, 10], branches: { count: 2 } }, ALL],
    [
      'doors-do-not-meet',
      /`high`/,
      { pieces: 4, join: 'path' },
      [KIT.end, square('high', 'ew', { offset: 1 }), square('bend', 'nw', { offset: 1 })],
    ],
    ['out-of-bounds', /longest that can is 16/, { pieces: 17, bounds: 20 }, ALL],
    ['out-of-bounds', /longest that can is 7/, { pieces: 8, bounds: 20, avoid: ['north', 'west'] }, ALL],
    ['out-of-bounds', /write \[20, 20\]/, { bounds: 4 }, ALL],
    ['too-short', /takes 4/, { pieces: 3, bounds: 20, across: 'south' }, ALL],
    ['too-short', /first and a last/, { pieces: 1 }, ALL],
    ['off-grid', /grid: \[5, 5\]/, { pieces: 5, grid: 1 }, ALL],
    ['no-way', /no direction/, { pieces: 5, avoid: [0, 90, 180, 270] }, ALL],
    [
      'too-few-pieces',
      /`corridor`/,
      { pieces: 9 },
      [
        { ...KIT.end, max: 2 },
        { ...KIT.corridor, max: 3 },
      ],
    ],
    ['too-few-places', /`tee`/, { pieces: 9, except: 'tee' }, [...kitWithout('tee'), { ...KIT.tee, min: 1 }]],
    ['too-few-places', /`cross`/, { pieces: 90, join: 'path' }, [...kitWithout('cross'), { ...KIT.cross, min: 1 }]],
    ['bad-direction', /four sides/, { pieces: 5, avoid: 45 }, ALL],
    ['missing-key', /`pieces` or `bounds`/, {}, ALL],
    ['too-large', /to fill, and the limit/, { bounds: 100_000, fill: 'end' }, ALL],
  ])('%s %s', async (code, words, layout, pieces) => {
    const [found] = await refusalOf(async () => generate(await bakeWalk(layout, pieces), { seed: 1 }));
    expect(found).toMatchObject({ code, file: 'level.recipe', line: expect.any(Number), help: expect.any(String) });
    expect(found.kind).toMatch(/impossible|invalid/);
    expect(`${found.message} ${found.help}`).toMatch(words);
  });

  test('a class that can be steered around is a warning', async () => {
    const found = checkBundle(await bakeWalk({ pieces: 9 }, kitWithout('tee')));
    expect(found).toMatchObject([{ kind: 'warning', message: expect.stringMatching(/no tee, so the walk steers/) }]);
  });

  test('a search that gives up claims no proof, and shows its best try', async () => {
    const bundle = await bakeWalk({ pieces: 95, bounds: 50 }, kitWithout('tee', 'cross'));
    const error = await Promise.resolve()
      .then(() => generate(bundle, { seed: 1, budget: 0.02 }))
      .catch((thrown) => thrown);
    expect(error.diagnostics).toMatchObject([
      { kind: 'budget', code: 'stuck', message: expect.stringMatching(/no tee or crossing/) },
    ]);
    expect(error.bestTry.pieces.length).toBeGreaterThan(20);
  });

  test('nothing is a proof with a hook', async () => {
    const bundle = await bakeWalk({ pieces: 3 });
    const found = await refusalOf(() => generate(bundle, { seed: 1, budget: 0.02, accept: () => false }));
    expect(found).toMatchObject([{ kind: 'budget', message: expect.stringMatching(/`accept`/) }]);
  });
});

const STEPS = { e: [1, 0], s: [0, 1], w: [-1, 0], n: [0, -1] };
const NAMES = { e: 'east', s: 'south', w: 'west', n: 'north' };

/** Tries every walk, to see whether pieces with these doors, unturned, can make one. */
function exists({ doors, length, avoid, span, join }, path = [[0, 0]]) {
  const indexAt = ([x, y], [dx, dy]) => path.findIndex((at) => at[0] === x + dx && at[1] === y + dy);
  if (
    [0, 1].some(
      (axis) => Math.max(...path.map((at) => at[axis])) - Math.min(...path.map((at) => at[axis])) >= span[axis],
    )
  )
    return false;
  if (path.length < length) {
    const steps = Object.keys(STEPS).filter((side) => !avoid.includes(side) && indexAt(path.at(-1), STEPS[side]) < 0);
    const after = (side) => path.at(-1).map((at, axis) => at + STEPS[side][axis]);
    return steps.some((side) => exists({ doors, length, avoid, span, join }, [...path, after(side)]));
  }
  const isInner = (i) => i > 0 && i < length - 1;
  const joined = (i, j) => j >= 0 && (Math.abs(i - j) === 1 || (join === 'touching' && isInner(i) && isInner(j)));
  return path.every((at, i) =>
    doors.includes(
      Object.keys(STEPS)
        .filter((side) => joined(i, indexAt(at, STEPS[side])))
        .join(''),
    ),
  );
}

test('a small walk is called impossible exactly when trying every walk finds none', async () => {
  const sets = Array.from({ length: 15 }, (_, i) =>
    Object.keys(STEPS)
      .filter((_, bit) => (i + 1) & (1 << bit))
      .join(''),
  );
  const cases = fc.record({
    doors: fc.subarray(sets, { minLength: 6 }),
    length: fc.integer({ min: 2, max: 8 }),
    avoid: fc.subarray(Object.keys(STEPS), { maxLength: 1 }),
    span: fc.tuple(fc.integer({ min: 2, max: 4 }), fc.integer({ min: 2, max: 4 })),
    join: fc.constantFrom('touching', 'path'),
  });
  const outcomes = new Set();
  const agrees = async (asked) => {
    const { doors, length, avoid, span, join } = asked;
    const layout = {
      pieces: length,
      avoid: avoid.map((side) => NAMES[side]),
      bounds: span.map((side) => side * 5),
      join,
    };
    const bundle = await bakeWalk(
      layout,
      doors.map((sides) => fixed(square(sides, sides))),
    );
    if (exists(asked))
      return void (outcomes.add('level'), expect(verify(bundle, generate(bundle, { seed: 1 }))).toEqual([]));
    const [{ kind, code }] = await refusalOf(() => generate(bundle, { seed: 1 }));
    outcomes.add(code);
    expect(kind).toBe('impossible');
  };
  await fc.assert(fc.asyncProperty(cases, agrees), { seed: 4, numRuns: Number(process.env.RUNS ?? 150) });
  expect([...outcomes]).toEqual(expect.arrayContaining(['level', 'no-layout', 'missing-class']));
});

describe('verify finds a level made by other rules', () => {
  const rock = { id: 'rock', map: Array(5).fill('#####') };
  test.each([
    [/not 11/, {}, { pieces: 11 }],
    [/avoided direction/, { avoid: 'west' }, { avoid: 'east' }],
    [/not joined/, { join: 'path', bounds: 20 }, { bounds: 20 }],
    [/links, not/, { bounds: 20 }, { join: 'path', bounds: 20 }],
    [/joins nothing/, { match: 'atLeast' }, {}],
    [/larger than its bounds/, { avoid: ['north', 'west'] }, { bounds: 20 }],
    [/does not cross/, { bounds: [100, 100] }, { bounds: [100, 100], across: 'south' }],
    [/not filled/, {}, { fill: 'rock' }],
    [/does not belong/, {}, { goal: 'tee' }],
    [/0 branches/, {}, { branches: {} }],
    [/no branch that/, { branches: { pieces: 2 } }, { branches: { pieces: 3 } }],
  ])('%s', async (words, made, asked) => {
    const [one, other] = await Promise.all(
      [made, asked].map((layout) => bakeWalk({ pieces: 14, ...layout }, [...ALL, rock])),
    );
    const found = verify(other, { ...generate(one, { seed: 1 }), bundle: other.hash });
    expect(found.map(({ message }) => message).join('\n')).toMatch(words);
  });
});
