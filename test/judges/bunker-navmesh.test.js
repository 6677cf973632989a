// Recast knows nothing of doors or links: it walks the triangles of the exported file.
import { init, NavMeshQuery } from 'recast-navigation';
import { generateSoloNavMesh } from 'recast-navigation/generators';
import { join } from 'node:path';
import { Vector3 } from 'three';
import { expect, test } from 'vitest';
import { generate, verify } from '../../src/index.ts';
import { loadRecipe } from '../../src/node/index.ts';
import { folderFiles, glbOf, ofKind, sceneOf } from '../gltf/files.js';
import { bakeRecipe, ROOT, seeds } from '../helpers.js';

const FOLDER = join(ROOT, 'examples/bunker');
const bundle = await loadRecipe(join(FOLDER, 'bunker.yaml'));
await init();

/** Someone 1.8 m tall and 0.8 m wide, who steps up 0.3 m. */
const WALKER = { cs: 0.2, ch: 0.1, walkableHeight: 18, walkableRadius: 2, walkableClimb: 3, walkableSlopeAngle: 40 };

function trianglesOf(scene) {
  const [positions, indices, vertex] = [[], [], new Vector3()];
  scene.traverseVisible(({ geometry, matrixWorld }) => {
    if (!geometry) return;
    const first = positions.length / 3;
    const { position } = geometry.attributes;
    for (let i = 0; i < position.count; i++)
      positions.push(...vertex.fromBufferAttribute(position, i).applyMatrix4(matrixWorld));
    // glTF turns the winding round under a mirror.
    const corners = [...geometry.index.array];
    for (const corner of matrixWorld.determinant() < 0 ? corners.reverse() : corners) indices.push(first + corner);
  });
  return [positions, indices];
}

/** For each target, how far from it a path from the start ends. Recast calls a partial path a success. */
function shortfalls(scene, targets) {
  const { navMesh, success } = generateSoloNavMesh(...trianglesOf(scene), WALKER);
  expect(success).toBe(true);
  const query = new NavMeshQuery(navMesh, { maxNodes: 16384 });
  const start = ofKind(scene, 'start')[0].getWorldPosition(new Vector3());
  const gaps = targets.map((target) => {
    const end = target.getWorldPosition(new Vector3());
    const { path } = query.computePath(start, end, {
      halfExtents: { x: 1.2, y: 0.5, z: 1.2 },
      maxPathPolys: 4096,
      maxStraightPathPoints: 4096,
    });
    return path.length ? end.distanceTo(path.at(-1)) : Infinity;
  });
  query.destroy();
  navMesh.destroy();
  return gaps;
}

async function bunker(seed) {
  const level = generate(bundle, { seed });
  expect(verify(bundle, level)).toEqual([]);
  return sceneOf(await glbOf(bundle, level, folderFiles(FOLDER)));
}

test.each(seeds(50))('once its lock is open, bunker %i can be walked from start to goal', async (seed) => {
  const scene = await bunker(seed);
  scene.traverse((node) => (node.visible = node.userData.name !== 'locked'));
  expect(shortfalls(scene, ofKind(scene, 'goal'))).toEqual([expect.toSatisfy((gap) => gap < 0.3)]);
});

test.each(seeds(5))('until then, in bunker %i the key can be reached and the goal cannot', async (seed) => {
  const scene = await bunker(seed);
  const key = ofKind(scene, 'actor').find(({ userData }) => userData.opens);
  const [toKey, toGoal] = shortfalls(scene, [key, ...ofKind(scene, 'goal')]);
  expect(toKey).toBeLessThan(1.2);
  expect(toGoal).toBeGreaterThan(3);
});

const BOXES = `
format: 1
pieces:
  - { id: end, turn: free, boxes: [[[0, 0, 0], [5, 5, 3]]], doors: [{ at: [5, 2, 0], facing: east }] }
  - id: ell
    turn: free
    mirror: true
    boxes: [[[0, 0, 0], [9, 4, 3]], [[5, 4, 0], [9, 8, 3]]]
    doors: [{ at: [0, 2, 0], facing: west }, { at: [7, 8, 0], facing: south }]
  - id: bend
    turn: free
    boxes: [[[0, 0, 0], [4, 4, 3]]]
    doors: [{ at: [0, 2, 0], facing: west }, { at: [5.4, 2.4, 0], facing: 20 }]
  - id: ramp
    turn: free
    boxes: [[[0, 0, 0], [10, 4, 7]]]
    doors: [{ at: [0, 2, 0], facing: west }, { at: [10, 2, 3.5], facing: east }]
doors: { default: { width: 2 } }
layout:
  kind: route
  sections: [{ id: entry, use: end, pieces: 1 }, { id: halls, except: end, pieces: 9 }, { id: exit, use: end, pieces: 1 }]
`;

test.each(seeds(5))('the greybox of bare boxes %i can be walked too', async (seed) => {
  const boxes = await bakeRecipe(BOXES);
  const scene = await sceneOf(await glbOf(boxes, generate(boxes, { seed })));
  expect(shortfalls(scene, ofKind(scene, 'goal'))).toEqual([expect.toSatisfy((gap) => gap < 0.3)]);
});
