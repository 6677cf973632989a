import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { levelwright, ROOT } from '../helpers.js';
import { SHIPPED } from '../stored/recipes.js';
import { PAGES } from './pages.js';

const load = createRequire(join(ROOT, 'package.json'));
const schema = load('levelwright/bake').recipeJsonSchema();

/** Those of these names that are not written as code on a page, or on any. */
function unnamed(names, page) {
  const code = PAGES.filter(({ path }) => !page || path === `docs/${page}.md`).flatMap(({ prose, blocks }) => [
    ...(prose.match(/`[^`\n]+`/g) ?? []),
    ...blocks.map((block) => block.code),
  ]);
  const words = new Set([/[\w$]+/g, /[\w-]+/g].flatMap((word) => code.join(' ').match(word)));
  expect(names.length).toBeGreaterThan(0);
  return [...new Set(names)].filter((name) => !words.has(name));
}

const wordsOf = (node) =>
  typeof node === 'object' && node !== null
    ? [
        ...Object.keys(node.properties ?? {}),
        ...(node.enum?.filter?.((value) => typeof value === 'string') ?? []),
        ...Object.values(node).flatMap(wordsOf),
      ]
    : [];

test('the manual names every key and value of a recipe, and its page names those at the top', () => {
  expect(unnamed(wordsOf(schema))).toEqual([]);
  expect(unnamed(Object.keys(schema.properties), 'recipe')).toEqual([]);
});

test("the level's page names every key at its top", async () => {
  const bundles = await Promise.all(SHIPPED.map((path) => load('levelwright/node').loadRecipe(join(ROOT, path))));
  const keys = bundles.flatMap((bundle) => Object.keys(load('levelwright').generate(bundle, { seed: 1 })));
  expect(unnamed(keys, 'level')).toEqual([]);
});

const { exports } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
const entries = Object.keys(exports).filter((entry) => /^\.(\/(?!vite)\w+)?$/.test(entry));

test.each(entries)('the manual names every export of %s', (entry) => {
  expect(unnamed(Object.keys(load(`levelwright${entry.slice(1)}`)))).toEqual([]);
});

test('the manual names every command and flag', () => {
  const commands = [
    ...levelwright(['--help'])
      .stdout.split('Commands:')[1]
      .matchAll(/^ {2}(?!help)(\w+)/gm),
  ].map(([, name]) => name);
  expect(unnamed(commands, 'command-line')).toEqual([]);
  const flags = commands.flatMap((name) => levelwright([name, '--help']).stdout.match(/--(?!help)[\w-]+/g));
  expect(unnamed(flags)).toEqual([]);
});
