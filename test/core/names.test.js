import { readFileSync } from 'node:fs';
import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';

const sources = globSync('{src,studio}/**/*.{ts,tsx}').map((path) => ({ path, text: readFileSync(path, 'utf8') }));
const EXPORT = /^export (?:abstract |async )?(?:const|let|function\*?|class|interface|type) (\w+)/gm;

test('no two files of src export one name', () => {
  const owners = new Map();
  for (const { path, text } of sources.filter(({ path }) => path.startsWith('src/')))
    for (const [, name] of text.matchAll(EXPORT)) owners.set(name, new Set(owners.get(name)).add(path));
  expect(owners.size).toBeGreaterThan(1000);
  expect([...owners].filter(([, paths]) => paths.size > 1).map(([name, paths]) => `${name}: ${[...paths]}`)).toEqual(
    [],
  );
});

test('only a constant table is hidden from the formatter', () => {
  const table = /^\/\/ prettier-ignore\n(export )?const [A-Z_]+\b|^\]; \/\/ prettier-ignore$/gm;
  const packed = sources.filter(({ text }) => text.replace(table, '').includes('prettier-ignore'));
  expect(packed.map(({ path }) => path)).toEqual([]);
});
