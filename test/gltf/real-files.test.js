import { expect, test } from 'vitest';
import { planFor } from '../../src/model/plan.ts';
import { bakeRecipe, describeData, refusalOf } from '../helpers.js';
import { boundsIn, glbOf, levelOf, near, nodesIn, ONE_PIECE, sceneOf } from './files.js';
import { filesIn } from './packs.js';

const swapped = ([x, y, z]) => [x, z, y];
const trianglesOf = ({ geometry }) => (geometry.index ?? geometry.attributes.position).count / 3;

for (const set of ['gltf-awkward', 'gltf-kaykit-dungeon', 'gltf-kenney-city']) {
  describeData(set, set, (folder) => {
    const files = filesIn(folder);
    const expected = Object.entries(JSON.parse(files['expected.json']).files);
    const bakeOne = (from) => bakeRecipe({ pieces: [{ id: 'it', from }], layout: ONE_PIECE }, files);

    test.each(expected)('%s', async (path, { bounds, triangles }) => {
      if (!bounds) return expect(await refusalOf(() => bakeOne(path))).toMatchObject([{ code: 'empty-piece' }]);
      const bundle = await bakeOne(path);
      const level = levelOf(bundle, { pieces: [{ piece: 'it' }] });
      const { boxes } = planFor(bundle, level).pieces[0].shape;
      expect(boxes).toEqual([{ min: near(swapped(bounds.min)), max: near(swapped(bounds.max)) }]);

      // Written out again from its assets alone, it is the same thing to three.js.
      const assets = Object.fromEntries(bundle.assets.map((asset) => [asset, files[asset]]));
      const scene = await sceneOf(await glbOf(bundle, level, assets));
      expect(nodesIn(scene, (node) => node.isMesh).reduce((total, mesh) => total + trianglesOf(mesh), 0)).toBe(
        triangles,
      );
      expect(boundsIn(scene)).toEqual({ min: near(bounds.min), max: near(bounds.max) });
    });
  });
}
