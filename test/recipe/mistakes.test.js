import Ajv from 'ajv';
import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';
import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { bake, memoryFiles, recipeJsonSchema } from '../../src/bake/index.ts';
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

const linesAndCodes = (found) => found.map(({ line, code }) => [line, code]);

test('mistakes that span keys come with misspelt keys, missing files and unknown names', async () => {
  const found = await mistakesIn(`format: 1
pieces:
  - { id: hall, tag: room, size: [3, 3], weight: heavy }
  - { from: gone.tmx }
actors: { bat: {} }
layout:
  kind: route
  sections:
    - { id: main, use: room, pieces: 1, spawn: { rat: 1 } }
    - { id: both, pieces: 1, lenght: 3 }
`);
  expect(linesAndCodes(found)).toEqual([
    [3, 'unknown-key'], [3, 'bad-value'], [4, 'missing-file'], [9, 'unknown-name'], [10, 'unknown-key'], [10, 'bad-size'],
  ]); // prettier-ignore
});

test('a mistake beside `from` hides neither those in the file nor an unknown tag; nor a broken layout those of the kit', async () => {
  const recipe = `format: 1
pieces:
  - { from: kit.yaml, weight: -1 }
  - { id: hall, size: [3, 3], min: 2, max: 1 }
layout: { kind: route, sections: [{ id: main, use: nowhere, pieces: many }] }
`;
  const found = await mistakesIn(recipe, { 'kit.yaml': "- { id: cave, map: '#?#' }" });
  expect(linesAndCodes(found)).toEqual([
    [1, 'unknown-character'], [3, 'bad-value'], [4, 'bad-value'], [5, 'bad-value'], [5, 'unknown-name'],
  ]); // prettier-ignore
});

test('a tag that differs from a used one only in its case gets a warning', async () => {
  const pieces = ['room', 'Room'].map((tags, i) => ({ ...HALL, id: `hall${i}`, tags }));
  const recipe = recipeWith({ pieces, layout: { kind: 'route', sections: [{ id: 'main', use: 'room', pieces: 1 }] } });
  const warnings = [];
  const files = memoryFiles({ 'level.json': JSON.stringify({ format: 1, ...recipe }) });
  await bake('level.json', files, { onWarning: (warning) => warnings.push(warning) });
  expect(warnings).toMatchObject([{ code: 'similar-tag', message: expect.stringContaining('`Room`') }]);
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
  ['a finished level', '{ "format": 1, "fingerprint": "0" }', 'not-a-recipe'],
  ['a Markdown fence', '```yaml\nformat: 1\n```', 'syntax'],
  ['data on a plain cell', `format: 1\npieces: [{ id: a, map: x, legend: { x: { data: 1 } } }]\n${ROUTE}`, 'bad-shape'],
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
