import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { generate, keeping, planFor } from '../../src/index.ts';
import { loadRecipe } from '../../src/node/index.ts';
import { withPins, withSeed } from '../../studio/editor/write-pins.ts';
import { heldBy, holds, NONE, toggled } from '../../studio/state/pinned.ts';
import { bakeRecipe, ROOT, scratch } from '../helpers.js';

const example = (name) => loadRecipe(join(ROOT, `examples/${name}/${name}.yaml`));
const one = (piece) => ({ pieces: [piece], sites: [] });
const idsOf = (level, { pieces }) => pieces.map((index) => level.pieces[index].piece).sort();

function expectFoundAgain(bundle, first, chosen) {
  const kept = keeping(bundle, first, chosen);
  const level = generate(bundle, { ...kept, seed: 2 });
  const held = heldBy({ bundle, level, plan: planFor(bundle, level) }, kept.pins);
  expect(idsOf(level, held), `${chosen.pieces}`).toEqual(idsOf(first, chosen));
}

test.each(['crypt', 'mines'])('each piece of %s is found again, alone, in the next level', async (name) => {
  const bundle = await example(name);
  const level = generate(bundle, { seed: 1 });
  for (const [index, { role }] of level.pieces.entries())
    if (role !== 'part') expectFoundAgain(bundle, level, toggled(level, NONE, one(index)));
});

test('a cap brings its piece, stays when another is pinned, and goes with its piece', async () => {
  const bundle = await example('bunker');
  const level = generate(bundle, { seed: 1 });
  const { from: host, to: cap } = level.links.find(({ to }) => level.pieces[to].role === 'cap');
  const other = level.path.find((index) => index !== host);
  const chosen = toggled(level, toggled(level, NONE, one(cap)), one(other));
  expect([host, cap, other].map((index) => holds(chosen, one(index)))).toEqual([true, true, true]);
  expectFoundAgain(bundle, level, chosen);
  expect(toggled(level, chosen, one(host))).toEqual(one(other));
});

describe('writing the seeds that pins rest on', () => {
  const RECIPE = `format: 1
options: { size: [small, large], mood: [calm, grim] }
pieces:
  - { id: a, map: ['##+##', '+...+', '##+##'] }
  - { id: b, map: ['###+###', '+.....+', '###+###'] }
layout:
  kind: route
  sections: [{ id: main, pieces: 4, use: { pick: [a, b] } }]
`;

  test('gives the level on show for any seed, and leaves other options free', async () => {
    const [bundle, options] = [await bakeRecipe(RECIPE), { size: 'small', mood: 'grim' }];
    const kept = keeping(bundle, generate(bundle, { seed: 1, options }), { pieces: [1] });
    expect(kept.seeds).toEqual({ choices: '1' });
    const pinned = withPins(RECIPE, [{ ...kept.pins[0], when: options }]);
    const saved = await bakeRecipe(withSeed(pinned, 'choices', '1', options));
    for (let seed = 2; seed < 10; seed++) {
      expect(generate(saved, { seed, options }).fingerprint).toBe(generate(bundle, { ...kept, seed }).fingerprint);
      expect(generate(saved, { seed }).fingerprint).toBe(generate(bundle, { seed }).fingerprint);
      const rerolled = { seeds: { choices: seed }, seed };
      expect(generate(saved, rerolled).pieces).toEqual(generate(bundle, rerolled).pieces);
    }
  });

  test('keeps the land and the mission of a planet, in a recipe that extends another', async () => {
    const folder = scratch();
    cpSync(join(ROOT, 'examples/planet'), folder, { recursive: true });
    const path = join(folder, 'planet.yaml');
    const bundle = await loadRecipe(path);
    const { pins, seeds, options } = keeping(bundle, generate(bundle, { seed: 1 }), { sites: [1, 2] });
    let text = withPins(
      readFileSync(path, 'utf8'),
      pins.map((pin) => ({ ...pin, when: options })),
    );
    for (const [stage, seed] of Object.entries(seeds)) text = withSeed(text, stage, seed, options);
    writeFileSync(path, text);
    const shown = generate(bundle, { pins, seeds, seed: 11 });
    expect(generate(await loadRecipe(path), { seed: 11 }).fingerprint).toBe(shown.fingerprint);
  });

  test.each([
    ['a: 1\n', { by: 'size', cases: { small: '7' } }],
    ['seeds: { land: 4 } # mine\n', { by: 'size', cases: { small: '7' }, else: 4 }],
    [
      'seeds:\n  land:\n    by: size\n    cases: { large: 4 }\n  actors: 1\n',
      { by: 'size', cases: { large: 4, small: '7' } },
    ],
    ['{ "seeds": { "land": 4 } }', { by: 'size', cases: { small: '7' }, else: 4 }],
  ])('into %j keeps what other options have', (text, land) => {
    const was = parse(text);
    expect(parse(withSeed(text, 'land', '7', { size: 'small' }))).toEqual({ ...was, seeds: { ...was.seeds, land } });
  });
});
