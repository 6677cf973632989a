import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { generate } from '../../src/index.ts';
import { loadRecipe } from '../../src/node/index.ts';
import { ROOT } from '../helpers.js';

/** What an async function gives when Node itself runs it, and so resolves the package as a user's program does. */
const inNode = (script) =>
  JSON.parse(
    execFileSync(process.execPath, ['-e', `(${script})().then((value) => console.log(JSON.stringify(value)))`], {
      cwd: ROOT,
    }),
  );

test('each entry point exports the same names to Node as to a bundler', () => {
  const { exports } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  const entries = Object.values(exports).filter((entry) => entry.module);
  const namesBy = (condition) =>
    inNode(`() => Promise.all(${JSON.stringify(entries.map((entry) => entry[condition]))}
      .map(async (path) => Object.keys(await import(path))))`);
  const separate = namesBy('module');
  expect(separate[0]).toContain('generate');
  expect(namesBy('default')).toEqual(separate);
});

test('the joined entry points share their classes, give the levels that the source does, and find their worker', async () => {
  const found = inNode(`async () => {
    const [main, modules, node] = await Promise.all(['', '/modules', '/node'].map((name) => import('levelwright' + name)));
    const bundle = await node.loadRecipe('examples/crypt/crypt.yaml');
    const errors = [
      await node.loadRecipe('absent.yaml').catch((error) => error),
      await modules.createGenerator().generateAsync(bundle, { seed: 1 }).catch((error) => error),
    ];
    return {
      shared: errors.map((error) => error instanceof main.LevelError),
      fingerprint: main.generate(bundle, { seed: 1 }).fingerprint,
      swept: (await node.sweep(bundle, { seeds: [1, 3], workers: 1 })).ranges,
    };
  }`);
  const { fingerprint } = generate(await loadRecipe(join(ROOT, 'examples/crypt/crypt.yaml')), { seed: 1 });
  expect(found).toEqual({ shared: [true, true], fingerprint, swept: [[1, 3]] });
});
