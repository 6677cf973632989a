import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { validateBytes } from 'gltf-validator';
import { describe, expect, test } from 'vitest';
import { writeGlb } from '../../src/formats/gltf/write.ts';
import { composeShapes, findRoute, generate } from '../../src/index.ts';
import { planFor } from '../../src/model/plan.ts';
import { loadRecipe } from '../../src/node/index.ts';
import { describeJudge, ROOT, seeds } from '../helpers.js';
import { follow } from './platformer.js';
import { openViewer } from './view-glb.js';

const bundle = await loadRecipe(join(ROOT, 'examples/cave-trek/cave-trek.yaml'));
const { goal: goals, difficulty: difficulties } = bundle.options;
const { player } = bundle.recipe;
const BIOMES = ['moss', 'ice', 'ember'];

const levelOf = (seed) =>
  generate(bundle, { seed, options: { goal: goals[seed % 6], difficulty: difficulties[Math.floor(seed / 6) % 3] } });

describe('a Rapier body', () => {
  test.each(seeds(100))('follows the route to the goal of seed %i', (seed) => {
    const level = levelOf(seed);
    const route = findRoute(bundle, level);
    const away = (point, [x, y]) => Math.hypot(point[0] - x, point[1] - y);
    expect(away(level.start, route[0].points[0])).toBeLessThan(0.8);
    expect(away(level.goal, follow(player, composeShapes(bundle, level), route))).toBeLessThan(0.8);
  });

  test('that jumps half as high does not', () => {
    const level = generate(bundle, { seed: 1, options: { goal: 'ascent' } });
    const weak = { ...player, jump: { up: player.jump.up / 2, across: player.jump.across } };
    expect(() => follow(weak, composeShapes(bundle, level), findRoute(bundle, level))).toThrow();
  });
});

async function glbOf(biome) {
  const level = generate(bundle, { seed: 1, options: { biome, difficulty: 'easy' } });
  const [{ content }] = await writeGlb({
    plan: planFor(bundle, level),
    level,
    name: 'cave',
    files: { read: (path) => readFile(join(ROOT, 'examples/cave-trek', path)) },
    warn() {},
  });
  return content;
}

test.each(BIOMES)('gltf-validator passes the %s cave', async (biome) => {
  const { issues } = await validateBytes(await glbOf(biome));
  expect(issues.messages.filter(({ severity }) => severity < 2)).toEqual([]);
});

describeJudge('chromium', 'three.js', (chromium) => {
  test('draws each biome, and no two alike', async () => {
    const viewer = await openViewer(chromium);
    try {
      const pictures = new Set();
      for (const biome of BIOMES) {
        const { png, triangles } = await viewer.view(await glbOf(biome), {
          direction: [0, 0, 1],
          width: 300,
          height: 200,
          lights: 0,
        });
        expect(triangles).toBeGreaterThan(20_000);
        pictures.add(png.toString('base64'));
      }
      expect(pictures.size).toBe(3);
    } finally {
      await viewer.close();
    }
  });
});
