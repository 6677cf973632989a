import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';
import { registryOf } from '../../scripts/registry.mjs';
import { stagesOf } from '../../src/generate/stages.ts';
import * as modules from '../../src/registry/modules.ts';
import { describers } from '../../src/registry/region.ts';
import { moduleKeys } from '../../src/registry/rules.ts';
import { ROOT } from '../helpers.js';

const stages = stagesOf({ modules });

test('the lists in src/registry are those that scripts/registry.mjs writes', () => {
  for (const [path, text] of registryOf(join(ROOT, 'src'))) expect(readFileSync(path, 'utf8'), path).toBe(text);
});

test('each module has keys that call for it, and each layout describes itself', () => {
  // A failure is explained by `reasons` if the game has it.
  expect([...Object.keys(moduleKeys), 'reasons'].sort()).toEqual(Object.keys(modules).sort());
  const layouts = Object.keys(modules).filter((name) => modules[name].layout);
  expect(Object.keys(describers).sort()).toEqual(layouts.sort());
});

test('what a stage comes after is a stage of its phase', () => {
  for (const { name, phase, after = [] } of stages)
    for (const other of after) expect(stages.find((stage) => stage.name === other)?.phase, name).toBe(phase);
});

test('the stages run in this order, however the modules are listed', () => {
  const order =
    `footprint parts inside footing playable drawn resources landmarks entrance abilities portals locks finishable gates
    carried-keys spawners objectives spawn garrisons creatures threat scatter props prefabs overflow unblocked unblocked-gates ways-back brought-abilities
    foliage lights weather inside-links`.split(/\s+/);
  const reversed = Object.fromEntries(Object.entries(modules).reverse());
  for (const each of [stages, stagesOf({ modules: reversed })]) expect(each.map(({ name }) => name)).toEqual(order);
});

/** The ways to ask which kind a layout is. Naming the kind in a message asks nothing, and `tiles` is also a kind of layer. */
const KIND_TESTS = [
  /(?<!\$\{(plan\.)?)\b(layout|rules)\??\.kind\b/i,
  /(kind [!=]==|case) '(route|graph|terrain)'/,
  /layout: \{ kind|\{ kind \}(: LayoutRules| = [\w.]*layout)/,
  /' in [\w.]*layout\b/,
  /\bis(Graph|Assembled)\(/,
  /layout as \w+Rules|as Plan<\w+Rules/,
];

test("at most 15 lines outside the layouts ask for a layout's kind", () => {
  // The flow editor writes a route's or a graph's own keys, as their layouts read them.
  const paths = globSync(['{src,studio}/**/*.{ts,tsx}', '!src/layouts', '!studio/flow'], { cwd: ROOT });
  const found = paths.flatMap((path) =>
    readFileSync(join(ROOT, path), 'utf8')
      .split('\n')
      .filter((line) => KIND_TESTS.some((pattern) => pattern.test(line)))
      .map((line) => `${path}: ${line.trim()}`),
  );
  expect(found.length, `read \`regionOf(plan)\` in place of:\n${found.join('\n')}\n`).toBeLessThanOrEqual(15);
});
