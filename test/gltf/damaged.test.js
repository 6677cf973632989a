import fc from 'fast-check';
import { expect, test } from 'vitest';
import { memoryFiles } from '../../src/bake/index.ts';
import { writeGlb } from '../../src/formats/gltf/write.ts';
import { generate } from '../../src/index.ts';
import { planFor } from '../../src/model/plan.ts';
import { bakeRecipe } from '../helpers.js';
import { block, gltf, ONE_PIECE, yaw } from './files.js';

const SOUND = gltf([
  block('room', [0, 0, 0], [4, 3, 4]),
  block('bounds', [0, 0, 0], [4, 3, 4], { rotation: yaw(10) }),
  {
    name: 'door',
    rotation: yaw(90),
    scale: [1, 1, 1],
    extras: { width: 2 },
    children: [block('shut', [0, 0, 0], [1, 1, 1])],
  },
  { name: 'socket_post', matrix: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1, 0, 1, 1] },
  {
    name: 'lamp',
    translation: [1, 2, 1],
    light: { type: 'spot', color: [1, 1, 1], intensity: 5, range: 3, spot: { outerConeAngle: 1 } },
  },
]);

const waysInto = (value) =>
  typeof value === 'object'
    ? Object.entries(value).flatMap(([key, inner]) => [[key], ...waysInto(inner).map((way) => [key, ...way])])
    : [];

test('a file with any one value spoilt gives a level of real numbers, or a refusal', async () => {
  const spoilt = fc.constantFrom(undefined, null, -1, 0, 0.5, 1e30, 'text', [], {}, true);
  const reads = fc.asyncProperty(fc.constantFrom(...waysInto(JSON.parse(SOUND))), spoilt, async (way, value) => {
    const json = JSON.parse(SOUND);
    way.slice(0, -1).reduce((holder, key) => holder[key], json)[way.at(-1)] = value;
    const files = { 'room.gltf': JSON.stringify(json) };
    try {
      const bundle = await bakeRecipe({ pieces: [{ from: 'room.gltf' }], layout: ONE_PIECE }, files);
      const level = generate(bundle, { seed: 1 });
      // JSON writes a number that is none as null.
      expect(JSON.stringify([bundle.recipe, level])).not.toMatch(/null/);
      await writeGlb({ plan: planFor(bundle, level), level, name: 'level', files: memoryFiles(files), warn() {} });
    } catch (error) {
      if (!error.diagnostics) throw error;
    }
  });
  await fc.assert(reads, { seed: 1, numRuns: 200 });
});
