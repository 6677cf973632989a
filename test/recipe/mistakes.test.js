import Ajv from 'ajv';
import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';
import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { recipeJsonSchema } from '../../src/bake/index.ts';
import { bakeRecipe, ROOT, seeds } from '../helpers.js';
import { HALL, LINE, mistakesIn, recipeWith } from './kit.js';

const ROUTE = 'layout: { kind: route, sections: [{ id: main, pieces: 1 }] }';

test('every independent mistake comes in one run, with its line, source and fix', async () => {
  const found = await mistakesIn(`format: 1
veiw: side
pieces:
  - id: hall
    wieght: 2
    map: ['#+#', '#.#', '#+#']
  - id: cave
    map: |
      #+#
      #?#
layout:
  kind: route
  sections:
    - { id: main, use: hal, pieces: 5..2 }
    - { id: 2nd, pieces: 1, spawn: { rat: 1 } }
`);
  expect(found.map(({ line, code }) => [line, code])).toEqual([
    [2, 'unknown-key'], [5, 'unknown-key'], [10, 'unknown-character'], [14, 'bad-value'], [14, 'unknown-name'], [15, 'bad-value'], [15, 'unknown-name'],
  ]); // prettier-ignore
  expect(found[0]).toMatchObject({
    kind: 'invalid',
    file: 'level.yaml',
    source: 'veiw: side',
    help: 'did you mean `view`?',
  });
  expect(found.every(({ help, source }) => help && source)).toBe(true);
});

test.each([
  ['a first row that is indented further', '    map: |\n        ###\n      ###.###\n'],
  ['no bar', '    map:\n      ###\n      +.+\n      ###\n'],
  ['a folded block', '    map: >\n      ###\n      +.+\n'],
])('rows that YAML would lose are refused: %s', async (_, map) => {
  expect(await mistakesIn(`format: 1\npieces:\n  - id: tower\n${map}${ROUTE}\n`)).toContainEqual(
    expect.objectContaining({ code: 'lost-rows', message: expect.stringContaining('tower') }),
  );
});

test('a comment after a map is no lost row', async () => {
  await expect(
    bakeRecipe(
      `format: 1\npieces:\n  - id: tower\n    map: |\n        ###\n        #.#\n      # the top floor\n  # ---\n${ROUTE}\n`,
    ),
  ).resolves.toBeDefined();
});

test.each([
  ['a repeated key', `format: 1\nview: top\nview: side\n${ROUTE}`, 'repeated-key'],
  ['an open bracket', 'format: 1\npieces: [\n', 'syntax'],
  ['an empty file', '', 'not-a-recipe'],
  ['a later format', `format: 2\n${ROUTE}`, 'bad-value'],
  ['a recipe that extends itself', 'extends: level.yaml', 'include-cycle'],
  ['an address', `format: 1\npieces: [{ from: 'https://example.invalid/a.yaml' }]\n${ROUTE}`, 'not-a-file'],
  ['a glob that matches nothing', `format: 1\npieces: [{ from: 'rooms/*.tmx' }]\n${ROUTE}`, 'missing-file'],
  ['deep nesting', `data: ${'['.repeat(20_000)}${']'.repeat(20_000)}`, 'too-large'],
  ['an alias within itself', 'data: &a [*a]', 'too-large'],
  [
    'aliases that unfold without end',
    `data:\n  a0: &a0 [1, 1]\n${seeds(30)
      .map((n) => `  a${n}: &a${n} [*a${n - 1}, *a${n - 1}]\n`)
      .join('')}`,
    'too-large',
  ],
  [
    'a huge piece',
    `format: 1\npieces: [{ id: a, outline: [[0, 0], [900000, 0], [0, 900000]] }]\n${ROUTE}`,
    'too-large',
  ],
])('%s is refused', async (_, recipe, code) => {
  expect((await mistakesIn(recipe))[0]).toMatchObject({ code, line: expect.any(Number), help: expect.any(String) });
});

test('a list of pieces that names itself is refused, and a missing file suggests its neighbour', async () => {
  expect(await mistakesIn({ pieces: [{ from: 'kit.yaml' }] }, { 'kit.yaml': '- from: kit.yaml' })).toMatchObject([
    { code: 'include-cycle', file: 'kit.yaml' },
  ]);
  expect(await mistakesIn({ pieces: [{ from: 'art/kti.yaml' }] }, { 'art/kit.yaml': '[]' })).toMatchObject([
    { help: 'did you mean `kit.yaml`?' },
  ]);
});

test('two pieces with one id are refused', async () => {
  expect(await mistakesIn({ pieces: [HALL, HALL] })).toMatchObject([{ code: 'repeated-id' }]);
});

test('line ends, a byte-order mark, comments, JSON and the order of pieces leave the hash alone', async () => {
  const pieces = ['  - id: a\n    map: |\n      #+#\n      #.#\n', '  - { id: b, size: [2, 2] }\n'];
  const text = (order) => `format: 1\npieces:\n${order.join('')}${ROUTE}\n`;
  const forms = [
    text(pieces),
    `\ufeff# a comment\r\n${text(pieces).replaceAll('\n', '\r\n')}`,
    text(pieces.toReversed()),
    JSON.stringify(parse(text(pieces)), null, '\t'),
  ];
  const hashes = await Promise.all(forms.map(async (form) => (await bakeRecipe(form)).hash));
  expect(new Set(hashes).size).toBe(1);
  expect((await bakeRecipe(text(pieces).replace('[2, 2]', '[2, 3]'))).hash).not.toBe(hashes[0]);
});

test('the JSON Schema takes every shipped recipe, and refuses a misspelt key or a wrong value', () => {
  const accepts = new Ajv({ strict: false }).compile(recipeJsonSchema());
  const recipes = globSync('{examples,starters}/**/*.yaml', { cwd: ROOT, absolute: true })
    .map((file) => [file, parse(readFileSync(file, 'utf8'), { merge: true, maxAliasCount: -1 })])
    .filter(([, recipe]) => recipe.layout || recipe.extends);
  expect(recipes.length).toBeGreaterThan(0);
  for (const [file, recipe] of recipes) expect(accepts(recipe), file).toBe(true);
  expect(accepts(recipeWith({ veiw: 'top' }))).toBe(false);
  expect(accepts(recipeWith({ layout: { ...LINE, sections: [{ id: 'main', pieces: 'many' }] } }))).toBe(false);
});
