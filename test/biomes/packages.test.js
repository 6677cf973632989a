import { join } from 'node:path';
import { expect, test } from 'vitest';
import { biomePackages, generate, packagesOf } from '../../src/index.ts';
import { loadRecipe } from '../../src/node/index.ts';
import { bakeRecipe, ROOT, seeds } from '../helpers.js';

const namesIn = (packages) => packages.flatMap(({ assets }) => assets.map(({ kind, name }) => `${kind} ${name}`));

test.each(['survival', 'cave-trek'])("a biome's packages hold all that the levels of %s need", async (name) => {
  const bundle = await loadRecipe(join(ROOT, `examples/${name}/${name}.yaml`));
  for (const seed of seeds(2)) {
    const level = generate(bundle, { seed });
    const preloaded = namesIn(biomePackages(bundle, level.biome.id, level.options));
    expect(namesIn(packagesOf(bundle, level)).filter((asset) => !preloaded.includes(asset))).toEqual([]);
  }
});

test('they hold its own creatures and targets, declared or not, and none of the others', async () => {
  const sockets = [{ at: [1.5, 1.5], tags: ['creature', 'altar'] }];
  const bundle = await bakeRecipe({
    pieces: [{ id: 'heath', size: [4, 4], edges: 'a', sockets, hosts: 'pray' }],
    layout: { kind: 'tiles', grid: 4, size: 3 },
    biomes: { hot: { creatures: 'asp', lighting: ['day', 'night'] }, cold: { creatures: 'wolf' } },
    creatures: [
      { actor: 'asp', count: 1 },
      { actor: 'wolf', count: 1 },
      { actor: 'bat', count: 1, lighting: 'night' },
    ],
    objectives: { pray: { targets: { altar: 1 }, stages: { type: 'interact', target: 'altar' } } },
  });
  const actorsIn = (biome) => namesIn(biomePackages(bundle, biome)).filter((name) => name.startsWith('actor'));
  expect(actorsIn('hot').sort()).toEqual(['actor altar', 'actor asp', 'actor bat']);
  expect(actorsIn('cold').sort()).toEqual(['actor altar', 'actor wolf']);
});
