import { Raycaster, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { generate, verify } from '../../src/index.ts';
import { bakeRecipe, describeData } from '../helpers.js';
import { boundsIn, glbOf, jsonOf, near, ofKind, sceneOf, shownIn } from './files.js';
import { DUNGEON, filesIn, TOWN } from './packs.js';

async function build(recipe, folder) {
  const files = filesIn(folder);
  const bundle = await bakeRecipe(recipe, files);
  const level = generate(bundle, { seed: 1 });
  expect(verify(bundle, level)).toEqual([]);
  const glb = await glbOf(bundle, level, files);
  return { level, json: jsonOf(glb), scene: await sceneOf(glb) };
}

const heightAt = (scene, x, y) =>
  new Raycaster(new Vector3(x, 9, y), new Vector3(0, -1, 0)).intersectObject(scene)[0]?.point.y;

/** Whether one can see through a doorway. */
function isClear(scene, [x, y], [dx, dy]) {
  return (
    new Raycaster(new Vector3(x - dx * 2, 1, y - dy * 2), new Vector3(dx, 0, dy), 0, 4).intersectObject(scene)
      .length === 0
  );
}

describeData('gltf-kaykit-dungeon', 'a dungeon of walls and floors from a pack', (folder) => {
  test('is valid, has a floor and a way through at every link, and keeps each mesh and the one atlas once', async () => {
    const { level, json, scene } = await build(DUNGEON, folder);
    expect(level.pieces.length).toBeGreaterThan(150);
    expect(new Set(shownIn(json).map(({ name }) => name)).size).toBe(shownIn(json).length);
    expect(json.images).toHaveLength(1);
    expect(json.nodes.filter(({ extras }) => extras?.kind === 'light')).toHaveLength(
      level.pieces.filter(({ piece }) => piece === 'torch_mounted').length,
    );
    for (const { at, facing } of level.links) {
      const heights = [-1.5, -0.5, 0.5, 1.5].map((step) =>
        heightAt(scene, at[0] + facing[0] * step + 0.1, at[1] + facing[1] * step + 0.1),
      );
      expect(heights).toEqual(near([0, 4, 4, 0], 0));
      expect(isClear(scene, at, facing)).toBe(true);
    }
  });
});

describeData('gltf-kenney-city', "a town of a pack's tiles", (folder) => {
  test('is valid, and each tile lies on its square', async () => {
    const { level, json, scene } = await build(TOWN, folder);
    expect(level.size).toEqual([14, 10, 0]);
    expect(json.images).toHaveLength(1);
    expect(json.extensionsUsed).toContain('KHR_texture_transform');
    const squares = ofKind(scene, 'piece')
      .map(boundsIn)
      .map(({ min, max }) => [min[0], min[2], max[0], max[2]]);
    for (const square of squares) expect(square).toEqual(near(square.map(Math.round), 0.7));
    expect(new Set(squares.map(([x, y]) => Math.round(y) * 14 + Math.round(x)))).toEqual(new Set(Array(140).keys()));
  });
});
