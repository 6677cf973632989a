import { join } from 'node:path';
import { expect, test } from 'vitest';
import { biomePackages, packagesOf } from '../../src/compose/packages/index.ts';
import { composeNav, findPath, generate, verify } from '../../src/index.ts';
import { loadRecipe } from '../../src/node/index.ts';
import { bakeRecipe, ROOT } from '../helpers.js';
import { bakeLand, box, pointsOf } from './kit.js';

const example = await loadRecipe(join(ROOT, 'examples/planet/planet.yaml'));

const namesOf = (packages) => packages.flatMap(({ assets }) => assets.map(({ kind, name }) => `${kind} ${name}`));
const listOf = (packages) =>
  packages.map(({ name, assets }) => `${name}: ${assets.map((asset) => `${asset.name} ${asset.uses}`).join(', ')}`);

test.each(example.options.planet.map((planet, i) => [planet, i]))(
  '%s is sound, and its biome lists all that it needs',
  (planet, i) => {
    const { faction, difficulty } = example.options;
    const level = generate(example, {
      seed: i,
      options: { planet, faction: faction[i % 3], difficulty: difficulty[(i >> 1) % 3] },
    });
    expect(verify(example, level)).toEqual([]);
    expect(level.biome.id).toBe(level.options.template);
    expect(namesOf(biomePackages(example, level.biome.id, level.options))).toEqual(
      expect.arrayContaining(namesOf(packagesOf(example, level))),
    );
    if (i % 4 === 0) expect(findPath(composeNav(example, level), level.start, level.goal)).toBeDefined();
  },
);

test("a level's packages hold each asset once, with the shared ones first", async () => {
  const pieces = [
    box('pad', [8, 8, 1], { parts: [{ use: 'crate', at: [3, 3] }] }),
    box('den', [8, 8, 1], { parts: [{ use: 'crate' }] }),
    box('crate', [1, 1, 1]),
    box('spare', [1, 1, 1]),
  ];
  const sites = [{ id: 'drop', radius: 9, use: 'pad' }, { id: 'camp', count: 3, radius: 9, use: 'den', spawn: { guard: 2 } }]; // prettier-ignore
  const bundle = await bakeLand({ sites, skin: [{ id: 'moss', color: '#00aa00' }] }, { pieces, scatter: { pine: 9 } });
  const level = generate(bundle, { seed: 1 });
  expect(listOf(packagesOf(bundle, level))).toEqual([
    'camp+drop: crate 4',
    'camp: guard 6, den 3',
    'drop: pad 1',
    `level: pine ${pointsOf(level, 'pine').length}, moss 1`,
  ]);
});

test("a biome's packages hold all that any pick or option can bring, and nothing of other biomes", async () => {
  const pieces = ['igloo', 'tent', 'hut', 'fort', 'spare'].map((id) => box(id, [2, 2, 1]));
  const rare = { pick: [{ value: 'hut', weight: 1 }, { value: { by: 'mode', cases: { calm: 'hut', war: 'fort' } }, weight: 0.001 }] }; // prettier-ignore
  const sites = [{ id: 'a', radius: 9, use: ['igloo', 'tent'] }, { id: 'b', radius: 9, use: { pick: [{ value: 'hut' }, { value: rare }] } }]; // prettier-ignore
  const biomes = { cold: { except: 'tent' }, hot: { except: 'igloo' } };
  const scatter = { pine: { spacing: 9, biomes: 'cold' }, fern: { spacing: 9, biomes: 'hot' } };
  const bundle = await bakeLand(
    { sites, skin: [{ id: 'moss', color: '#00aa00' }] },
    { options: { mode: ['calm', 'war'] }, pieces, biomes, scatter },
  );
  expect(listOf(biomePackages(bundle, 'cold'))).toEqual(['cold+hot: moss 1, fort 1, hut 1', 'cold: pine 1, igloo 1']);
  expect(listOf(biomePackages(bundle, 'hot', { mode: 'calm' }))).toEqual([
    'cold+hot: moss 1, hut 1',
    'hot: fern 1, tent 1',
  ]);
  expect(() => biomePackages(bundle, 'colt')).toThrow('did you mean `cold`?');
});

test("a biome's packages hold the keys, actors and door art of a dungeon", async () => {
  const hall = { id: 'hall', map: ['##+##', '#...#', '+...+', '#...#', '##+##'] };
  const bundle = await bakeRecipe({
    pieces: [hall, { id: 'leaf', map: ['#'], max: 0 }],
    doors: { default: { shut: 'leaf' } },
    actors: { rat: {}, ghost: {} },
    biomes: { cellar: {} },
    layout: { kind: 'route', locks: 1, sections: [{ id: 'halls', use: 'hall', pieces: 5, spawn: { rat: 3 } }] },
  });
  const needed = namesOf(packagesOf(bundle, generate(bundle, { seed: 1 })));
  expect(needed).toEqual(expect.arrayContaining(['piece hall', 'piece leaf', 'actor rat']));
  expect(namesOf(biomePackages(bundle, 'cellar')).sort()).toEqual(needed.sort());
});
