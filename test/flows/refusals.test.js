import { stringify } from 'yaml';
import { expect, test } from 'vitest';
import { checkBundle } from '../../src/bake/check.ts';
import { bake, memoryFiles } from '../../src/bake/index.ts';
import { generate } from '../../src/index.ts';
import { bakeRecipe, refusalOf } from '../helpers.js';
import { soundLevels } from '../spawn/kits.js';
import { bakeFlow, cell, drop, flowRecipe, growing, lockedDoor, roomsOf, step, twoWays, usesOf } from './kit.js';

const through = [
  ['in', 'a'],
  ['a', 'out'],
];
const allPairs = (names) => names.flatMap((from, index) => names.slice(index + 1).map((to) => [from, to]));

/** No flow can use these. */
const UNFIT = {
  'no-way-on': { rooms: roomsOf('a pit'), links: [...through, { from: 'a', to: 'pit', oneWay: true }] },
  'no-way-in': { rooms: roomsOf('a'), links: [['in', 'a'], { from: 'out', to: 'a', oneWay: true }] },
  'no-place-for-key': {
    rooms: roomsOf('a'),
    links: [{ from: 'in', to: 'a', lock: 'x' }, ['a', 'out']],
    locks: { x: { key: { in: 'a' } } },
  },
  'too-few-doors': { rooms: { a: { use: 'two' }, b: cell }, links: [...through, ['a', 'b']] },
  'ring-cannot-close': {
    rooms: roomsOf('a b c', { use: 'four' }),
    links: [['in', 'a'], ...allPairs([...'abc']), ['b', 'out']],
  },
  'links-cross': { rooms: roomsOf('a b c d e'), links: [...through, ...allPairs([...'abcde'])] },
};

/** The first failure, and the lines of the recipe at which it and its notes point. */
async function refusal(...args) {
  const text = stringify({ format: 1, ...flowRecipe(...args) }, { aliasDuplicateObjects: false });
  const all = await refusalOf(async () =>
    generate(await bake('level.yaml', memoryFiles({ 'level.yaml': text })), { seed: 1, budget: 0.05 }),
  );
  const first = all.find(({ kind }) => kind !== 'warning');
  const lines = text.split('\n');
  const patternAt = ({ line }) =>
    lines
      .slice(0, line)
      .findLast((each) => /^ {0,4}\w/.test(each))
      .trim();
  return { ...first, within: patternAt(first), noted: first.notes?.filter(({ line }) => line).map(patternAt) };
}

test.each(Object.keys(UNFIT))('a pattern that is needed and fails by itself is refused: %s', async (code) => {
  const found = await refusal('10..30', { step, odd: { ...UNFIT[code], min: 1 } });
  expect(found).toMatchObject({ kind: 'impossible', code, within: 'odd:' });
  expect(found.message).toContain('the pattern `odd`');
});

test.each(Object.keys(UNFIT))('one that is not needed is left out, with a warning: %s', async (code) => {
  const bundle = await bakeFlow(10, { step, odd: UNFIT[code] });
  expect(checkBundle(bundle).filter((each) => each.code === 'unfit-pattern')).toHaveLength(1);
  expect(usesOf(soundLevels(bundle, 1)[0], 'odd')).toBe(0);
});

test('a door whose key lies behind it is used only on a loop', async () => {
  const bundle = await bakeFlow(9, { step, twoWays, odd: { ...UNFIT['no-place-for-key'], min: 1 } });
  for (const level of soundLevels(bundle, 5)) expect(usesOf(level, 'twoWays')).toBe(1);
});

test.each([
  ['too small for a `min`', '3..5', { step, lockedDoor: { ...lockedDoor, min: 2 } }, /`lockedDoor`.* at least 6/],
  ['too large for every `max`', '20..4000', { step: { ...step, max: 5 } }, /`step`/],
  ['no sum of the patterns', 7, { twoWays }, /`twoWays`/],
])('a size that is %s is refused', async (_, size, patterns, message) => {
  const found = await refusal(size, patterns);
  expect(found).toMatchObject({
    kind: 'impossible',
    code: 'no-flow',
    message: expect.stringMatching(message),
    within: 'size: ' + size,
  });
  expect(found.noted).toContain(`${Object.keys(patterns).at(-1)}:`);
});

test('a needed pattern that no link may become is refused', async () => {
  const found = await refusal(
    5,
    { plain: { ...step, links: through }, odd: { ...step, min: 1 } },
    { links: [growing('entry', 'lair', 'plain')] },
  );
  expect(found).toMatchObject({ kind: 'impossible', code: 'no-flow', within: 'odd:' });
});

test('a fault that growth might mend is proved to last by trying every flow of a small size', async () => {
  const links = [growing('entry', 'den'), ['entry', 'lair']];
  const found = await refusal('7..9', { step }, { rooms: roomsOf('entry den lair'), links, locks: 2 });
  expect(found).toMatchObject({ kind: 'impossible', code: 'no-flow' });
});

test('flows that cannot be laid out end in `budget`, which names the pattern', async () => {
  const rooms = roomsOf('a b c d e', { use: 'four' });
  const knot = {
    min: 1,
    rooms,
    links: [
      ['in', 'a'],
      ...[...'bcd'].flatMap((room) => [
        ['a', room],
        [room, 'e'],
      ]),
      ['e', 'out'],
    ],
  };
  const found = await refusal(8, { step, knot });
  expect(found.kind).toBe('budget');
  expect(found.noted).toContain('knot:');
});

test.each([
  [
    'unknown-name',
    {
      ...step,
      links: [
        ['in', 'a'],
        ['a', 'lair'],
      ],
    },
  ],
  ['unknown-name', { ...step, links: [['in', 'a'], growing('a', 'out', 'stpe')] }],
  ['unknown-name', { ...lockedDoor, locks: { iron: { key: { in: 'a' } } } }],
  ['bad-pattern', { ...step, links: [['in', 'a'], { ...growing('a', 'out'), lock: 'x' }] }],
  ['bad-pattern', { ...step, links: [['in', 'a']] }],
  ['bad-pattern', { ...step, rooms: roomsOf('a b') }],
  ['bad-pattern', { ...step, rooms: roomsOf('a out') }],
  ['bad-pattern', { ...step, min: 2, max: 1 }],
  ['self-link', { ...step, links: [...through, ['a', 'a']] }],
  ['bad-lock', { ...lockedDoor, locks: { iron: { count: 2 } } }],
])('a mistake in a pattern is %s, at its line (%#)', async (code, odd) => {
  expect(await refusal(8, { step, odd })).toMatchObject({ kind: 'invalid', code, within: 'odd:' });
});

test("a pattern's rooms are not the graph's, and `size` and `patterns` go together", async () => {
  expect(await refusal(8, { step }, { goal: 'a' })).toMatchObject({ code: 'unknown-name' });
  expect(await refusal(undefined, { step })).toMatchObject({ code: 'missing-key' });
  expect(await refusal(8, undefined, { links: [['entry', 'lair']] })).toMatchObject({ code: 'missing-key' });
  expect(await refusal(5001, { step })).toMatchObject({ code: 'bad-value' });
});

test('a lock on a path that a loop goes round is refused, unless a pattern can bar the way round', async () => {
  const ring = { locks: 1, links: [growing('entry', 'lair'), growing('lair', 'entry')] };
  const [found] = await refusalOf(async () => generate(await bakeFlow(5, { step }, ring), { seed: 1 }));
  expect(found).toMatchObject({ kind: 'impossible', code: 'too-many-locks' });
  const [level] = soundLevels(await bakeFlow(5, { step, drop }, { ...ring, corridors: { carve: true } }), 1);
  expect(level.links.filter(({ lock }) => lock)).toHaveLength(1);
});

test('a drop between an ability and its gate is refused, whatever grows before it', async () => {
  const layout = {
    rooms: { entry: cell, shed: { ...cell, gives: 'hammer' }, lair: { use: 'rubble', needs: 'hammer' }, end: cell },
    links: [growing('entry', 'shed'), { from: 'entry', to: 'lair', oneWay: true }, ['lair', 'end']],
  };
  const recipe = flowRecipe(6, { step }, layout, { player: {}, abilities: { hammer: { breaks: true } } });
  recipe.pieces = [...recipe.pieces, { id: 'rubble', turn: true, map: ['#####', '+.%.+', '#####'] }];
  const [found] = await refusalOf(async () => generate(await bakeRecipe(recipe), { seed: 1 }));
  expect(found).toMatchObject({ kind: 'impossible', code: 'ability-left-behind' });
});
