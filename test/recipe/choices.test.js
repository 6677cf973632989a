import { expect, test } from 'vitest';
import { planOf } from '../../src/model/plan.ts';
import { bakeRecipe, seeds } from '../helpers.js';
import { HALL, mistakesIn, planWith, recipeWith } from './kit.js';

const options = { mode: ['normal', 'easy', 'hard'] };
const route = (...sections) => ({ options, layout: { kind: 'route', sections } });
const shareOf = (bundle, holds) => seeds(2000).filter((seed) => holds(planOf(bundle, `${seed}`))).length / 2000;

test('`by` takes the case of the option, then `else`, then the default of the key', async () => {
  const keys = {
    ...route({ id: 'main', pieces: { by: 'mode', cases: { easy: '2..3' }, else: 5 } }),
    pieces: [{ ...HALL, weight: { by: 'mode', cases: { easy: 4 } } }],
  };
  const [easy, normal] = [await planWith(keys, { options: { mode: 'easy' } }), await planWith(keys)];
  expect([easy.layout.sections[0].pieces, easy.pieces[0].weight]).toEqual([[2, 3], 4]);
  expect([normal.layout.sections[0].pieces, normal.pieces[0].weight]).toEqual([[5, 5], 1]);
});

test('`when` keeps an entry for some values, in lists of mappings and of names', async () => {
  const keys = route(
    { id: 'main', pieces: 1, use: ['hall', { value: 'room', when: { mode: 'hard' } }] },
    { id: 'extra', pieces: 1, when: { mode: ['hard', 'easy'] } },
  );
  expect((await planWith(keys)).layout.sections.map(({ id, use }) => [id, use])).toEqual([['main', ['hall']]]);
  expect((await planWith(keys, { options: { mode: 'hard' } })).layout.sections.map(({ use }) => use)).toEqual([
    ['hall', 'room'],
    undefined,
  ]);
});

test('`pick` and `chance` hold their odds, apart from each other', async () => {
  const pieces = { pick: [{ value: 1, weight: 3 }, { value: 2 }] };
  const bundle = await bakeRecipe(recipeWith(route({ id: 'main', pieces }, { id: 'extra', pieces: 1, chance: 0.2 })));
  const isShort = ({ layout }) => layout.sections[0].pieces[0] === 1;
  expect(shareOf(bundle, isShort)).toBeCloseTo(0.75, 1);
  expect(shareOf(bundle, (plan) => plan.layout.sections.length === 2)).toBeCloseTo(0.2, 1);
  expect(shareOf(bundle, (plan) => isShort(plan) && plan.layout.sections.length === 2)).toBeCloseTo(0.15, 1);
});

test("adding a section does not change another's pick", async () => {
  const main = { id: 'main', pieces: { pick: [1, 2, 3, 4] } };
  const rolls = async (...sections) => {
    const bundle = await bakeRecipe(recipeWith(route(...sections)));
    return seeds(20).map((seed) => planOf(bundle, `${seed}`).layout.sections.at(-1).pieces[0]);
  };
  expect(await rolls({ id: 'first', pieces: { pick: [1, 2] } }, main)).toEqual(await rolls(main));
});

test('shapes, files and sockets can depend on a choice', async () => {
  const files = { 'a.yaml': JSON.stringify([HALL]), 'b.yaml': JSON.stringify([{ ...HALL, id: 'other' }]) };
  const sockets = seeds(12).map((n) => ({ at: [n / 4, 1], chance: 0.5 }));
  const keys = {
    options,
    pieces: [
      { from: { by: 'mode', cases: { hard: 'b.yaml' }, else: 'a.yaml' } },
      { id: 'yard', size: [{ by: 'mode', cases: { hard: 9 }, else: 4 }, 4], sockets },
    ],
  };
  const kitOf = async (mode) =>
    (await planWith(keys, { options: { mode }, files })).pieces.map(({ id, shape }) => [id, shape.size[0]]);
  expect(await kitOf('easy')).toEqual([
    ['hall', 5],
    ['yard', 4],
  ]);
  expect(await kitOf('hard')).toEqual([
    ['other', 5],
    ['yard', 9],
  ]);
  const bundle = await bakeRecipe(recipeWith(keys), files);
  expect(shareOf(bundle, (plan) => plan.pieces[1].shape.sockets.some(({ at }) => at[0] === 1))).toBeCloseTo(0.5, 1);
});

test("a game's own `chance`, `when` and `by` stay in its data", async () => {
  const data = { loot: [{ item: 'gem', chance: 0.1, when: 'night' }], by: 'the author', pick: ['axe'] };
  expect((await planWith({ data })).data).toEqual(data);
  expect((await planWith({ options, data: { health: { by: 'mode', cases: { normal: 5 } } } })).data).toEqual({
    health: 5,
  });
});

test('a value of an option can set other options and the seeds of stages', async () => {
  const keys = { options: { ...options, world: { open: {}, doom: { mode: 'hard', seeds: { layout: 9 } } } } };
  const plan = await planWith(keys, { options: { world: 'doom' } });
  expect([plan.options, plan.seeds]).toEqual([{ mode: 'hard', world: 'doom' }, { layout: '9' }]);
  await expect(planWith(keys, { options: { world: 'doom', mode: 'easy' } })).rejects.toThrow('sets `mode` to `hard`');
});

test.each([
  [{ by: 'mood', cases: { easy: 1 } }, 'unknown-option', 'did you mean `mode`?'],
  [{ by: 'mode', cases: { eazy: 1 }, else: 1 }, 'unknown-option', 'did you mean `easy`?'],
  [{ by: 'mode', cases: { easy: 'many' }, else: 1 }, 'bad-value', 'a whole number'],
  [{ pick: [{ value: 1, weight: 0 }] }, 'bad-value', 'weight above 0'],
])('%j is refused', async (pieces, code, help) => {
  expect(await mistakesIn(route({ id: 'main', pieces }))).toMatchObject([
    { code, help: expect.stringContaining(help) },
  ]);
});

test('a key that must be there needs a case for every value', async () => {
  const layout = { kind: 'route', sections: { by: 'mode', cases: { easy: { id: 'main', pieces: 1 } } } };
  expect(await mistakesIn({ options, layout })).toMatchObject([
    { code: 'missing-case', message: expect.stringContaining('`normal` and `hard`') },
  ]);
});

test('`extends` merges mappings, replaces lists, and keeps paths and lines with their own file', async () => {
  const files = {
    'base/base.yaml':
      'format: 1\npieces: [{ from: kit.yaml }]\nactors: { rat: {}, bat: {} }\nlayout:\n  kind: route\n  grid: 5\n  sections: [{ id: old, pieces: 1 }]\n',
    'base/kit.yaml': JSON.stringify([HALL]),
  };
  const child =
    'extends: base/base.yaml\nactors: { bat: null, imp: {} }\nlayout:\n  sections: [{ id: new, pieces: 2 }]\n';
  const plan = planOf(await bakeRecipe(child, files), '1');
  expect([
    plan.pieces[0].id,
    Object.keys(plan.actors),
    plan.layout.grid,
    plan.layout.sections.map(({ id }) => id),
  ]).toEqual(['hall', ['rat', 'imp'], [5, 5], ['new']]);
  files['base/base.yaml'] = files['base/base.yaml'].replace('grid: 5', 'grid: five');
  expect(await mistakesIn(child, files)).toMatchObject([{ file: 'base/base.yaml', line: 6, source: 'grid: five' }]);
});
