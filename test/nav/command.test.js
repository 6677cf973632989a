import { expect, test } from 'vitest';
import { block, gltf } from '../gltf/files.js';
import { levelwright, scratch } from '../helpers.js';

test('`verify --meshes` fails a level that is sound but for a wall in its mesh', () => {
  const folder = scratch({
    'hall.gltf': gltf([block('floor', [0, -0.2, 0], [8, 0, 4]), block('wall', [2, 0, 0], [2.2, 3, 4])]),
    'a.yaml': `
      format: 1
      pieces: [{ from: hall.gltf, doors: [{ at: [0, 2, 0], facing: west }, { at: [8, 2, 0], facing: east }] }]
      layout: { kind: route, sections: [{ id: all, pieces: 3 }] }`,
  });
  levelwright(['generate', 'a.yaml', '--seed', '1', '--out', '.'], folder);
  expect(levelwright(['verify', 'a.yaml', 'a-1.json'], folder).status).toBe(0);
  const { status, stderr } = levelwright(['verify', 'a.yaml', 'a-1.json', '--meshes'], folder);
  expect([status > 0, stderr]).toEqual([true, expect.stringMatching(/mesh-in-the-way.*`hall`, no way leads/)]);
});
