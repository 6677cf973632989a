import { Raycaster, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { memoryFiles } from '../../src/bake/index.ts';
import { verifyMeshes } from '../../src/formats/index.ts';
import { composeCollision, generate } from '../../src/index.ts';
import { bakeRecipe, describeData, refusalOf } from '../helpers.js';
import { block, glbOf, gltf, nodesIn, ONE_PIECE, sceneOf } from './files.js';
import { filesIn } from './packs.js';

/** On a grid of 2 m. Nothing is centred on its origin, and the walls run along z. */
const KIT = {
  'floor.gltf': gltf([block('slab', [0, -0.2, 0], [2, 0, 2])]),
  'wall.gltf': gltf([block('stone', [1, 0, 0], [1.3, 3, 2])]),
  'arch.gltf': gltf([
    block('jamb', [0, 0, 0], [0.3, 3, 0.3]),
    block('jamb', [0, 0, 1.7], [0.3, 3, 2]),
    block('lintel', [0, 2.4, 0], [0.3, 3, 2]),
    block('leaf', [0.1, 0, 0.3], [0.2, 2.4, 1.7]),
  ]),
};
const DRESS = { floor: 'floor.gltf', wall: 'wall.gltf', doorway: 'arch.gltf' };
const MAPS = {
  hall: ['##+##', '#...#', '#.#.+', '#...#', '#####'],
  bend: ['###+##', '#....#', '+..###', '#..#__', '####__'],
};
const recipeOf = (more) => ({
  pieces: Object.entries(MAPS).map(([id, map]) => ({ id, map, turn: true, mirror: true })),
  layout: { kind: 'route', sections: [{ id: 'all', pieces: 4 }] },
  dress: DRESS,
  ...more,
});
const named = (scene, name) => nodesIn(scene, ({ userData, isMesh }) => isMesh && userData.name === name);

test.each([1, 2])(
  'with a unit of %i, each open cell has one floor, and a wall just where a solid one begins',
  async (unit) => {
    const bundle = await bakeRecipe(recipeOf({ unit }), KIT);
    const level = generate(bundle, { seed: unit });
    const scene = await sceneOf(await glbOf(bundle, level, KIT));
    const { width, cells } = composeCollision(bundle, level);
    const glyphAt = (cell) => String.fromCharCode(cells[cell]);
    const hits = (from, way, far) => new Raycaster(from, new Vector3(...way), 0, far).intersectObject(scene);
    for (const cell of cells.keys()) {
      const eye = new Vector3(((cell % width) + 0.49) * unit, 1, (Math.floor(cell / width) + 0.52) * unit);
      const isOpen = '.+'.includes(glyphAt(cell));
      expect(hits(eye, [0, -1, 0], 2).filter(({ object }) => object.userData.name === 'slab')).toHaveLength(
        Number(isOpen),
      );
      for (const [dx, dy] of isOpen
        ? [
            [1, 0],
            [0, 1],
            [-1, 0],
            [0, -1],
          ]
        : []) {
        const expected = glyphAt(cell + dx + dy * width) === '#' ? expect.closeTo(unit / 2, 0.8) : undefined;
        expect(hits(eye, [dx, 0, dy], unit)[0]?.distance).toEqual(expected);
      }
    }
    expect(['lintel', 'leaf'].map((name) => named(scene, name).length)).toEqual([level.links.length, 0]);
  },
);

test('a kit changes no level', async () => {
  const [dressed, plain] = [await bakeRecipe(recipeOf(), KIT), await bakeRecipe(recipeOf({ dress: undefined }))];
  expect(dressed.hash).toBe(plain.hash);
  expect(dressed.assets).toEqual(Object.keys(KIT).sort());
});

test('a kit that has nothing to dress is told of', async () => {
  const [bundle, warnings] = [
    await bakeRecipe(recipeOf({ view: 'side', pieces: [{ id: 'a', size: [4, 4] }], layout: ONE_PIECE }), KIT),
    [],
  ];
  await glbOf(bundle, generate(bundle, { seed: 1 }), KIT, (warning) => warnings.push(warning.code));
  expect(warnings).toEqual(['idle-dress']);
});

test('a doorway with no way through is refused', async () => {
  const bundle = await bakeRecipe(recipeOf({ dress: { ...DRESS, doorway: 'wall.gltf' } }), KIT);
  const refusal = await refusalOf(() => glbOf(bundle, generate(bundle, { seed: 1 }), KIT));
  expect(refusal).toMatchObject([{ code: 'bad-kit', message: expect.stringContaining('wall.gltf') }]);
});

describeData('gltf-kaykit-dungeon', "KayKit's walls on rooms of text", (folder) => {
  test.each([1, 4])('can be walked, with a unit of %i', async (unit) => {
    const dress = { floor: 'floor_tile_large.gltf.glb', wall: 'wall.gltf.glb', doorway: 'wall_doorway.glb' };
    const files = filesIn(folder);
    const bundle = await bakeRecipe(recipeOf({ unit, dress }), files);
    expect(await verifyMeshes(bundle, generate(bundle, { seed: 1 }), { files: memoryFiles(files) })).toEqual([]);
  });
});
