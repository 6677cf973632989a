import { Box3, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { memoryFiles } from '../../src/bake/index.ts';
import { writeLevel } from '../../src/formats/index.ts';
import { bakeRecipe } from '../helpers.js';
import {
  block,
  boundsIn,
  documentOf,
  glbOf,
  gltf,
  jsonOf,
  levelOf,
  near,
  nodesIn,
  ONE_PIECE,
  sceneOf,
} from './files.js';

const ROOM = block('room', [0, 0, 0], [8, 3, 4]);
const bake = (files, more) => bakeRecipe({ pieces: [{ from: 'room.gltf' }], layout: ONE_PIECE, ...more }, files);

test('no name holds what Godot strips, or ends in a hint to its editor that nobody meant', async () => {
  const files = { 'room.gltf': gltf([ROOM, block('a.b:c/d"e%f-col', [0, 0, 0], [1, 1, 1])]) };
  const bundle = await bake(files, { pieces: [{ id: 'water_wheel', from: 'room.gltf' }] });
  const actors = [{ id: 'imp@0.1', actor: 'imp', at: [1, 1, 0], turn: 0 }];
  const { nodes } = jsonOf(await glbOf(bundle, levelOf(bundle, { pieces: [{ piece: 'water_wheel' }], actors }), files));
  expect(nodes.map(({ name }) => name)).toEqual(expect.arrayContaining(['water wheel_0', 'a_b_c_d_e_f-col']));
  expect(nodes.find(({ name }) => name === 'imp_0_1').extras.id).toBe('imp@0.1');
});

test('packed vertices are written as floats, so the file requires no extension', async () => {
  const data = Buffer.from(Int16Array.of(0, 0, 0, 0, 0, 0, 32767, 0, 32767, 16384, 0, 0).buffer);
  const files = {
    'room.gltf': gltf([{ mesh: 0, scale: [4, 4, 4] }], {
      extensionsUsed: ['KHR_mesh_quantization'],
      extensionsRequired: ['KHR_mesh_quantization'],
      meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
      accessors: [{ bufferView: 0, componentType: 5122, normalized: true, count: 3, type: 'VEC3' }],
      bufferViews: [{ buffer: 0, byteLength: 24, byteStride: 8 }],
      buffers: [{ byteLength: 24, uri: `data:application/octet-stream;base64,${data.toString('base64')}` }],
    }),
  };
  const bundle = await bake(files);
  const glb = await glbOf(bundle, levelOf(bundle, { pieces: [{ piece: 'room' }] }), files);
  expect(jsonOf(glb).extensionsRequired).toBeUndefined();
  expect(boundsIn(await sceneOf(glb)).max).toEqual(near([4, 2, 4]));
});

test('sparse accessors are written whole, and a door is named by its index, for glTFast', async () => {
  const plain = JSON.parse(gltf([ROOM]));
  const sparse = { count: 1, indices: { bufferView: 1, componentType: 5123 }, values: { bufferView: 0 } };
  const files = {
    'room.gltf': gltf([ROOM], {
      meshes: [{ primitives: [{ attributes: { POSITION: 0, TEXCOORD_0: 2 }, indices: 1 }] }],
      accessors: [...plain.accessors, { componentType: 5126, count: 8, type: 'VEC2', sparse }],
    }),
  };
  const bundle = await bake(files);
  const doors = [1, 0].map((piece) => ({ piece, at: [0, 2, 0], facing: [-1, 0, 0], width: 1 }));
  const level = levelOf(bundle, { pieces: [{ piece: 'room' }, { piece: 'room' }], doors });
  const { accessors, nodes } = jsonOf(await glbOf(bundle, level, files));
  expect(accessors.filter((accessor) => accessor.sparse)).toEqual([]);
  expect(doors.map((_, index) => nodes.find(({ name }) => name === `door_${index}`).extras.in)).toEqual([1, 0]);
});

test('each solid mesh has a collider that is neither mirrored nor stretched, and lies just where the mesh does', async () => {
  const files = {
    'room.gltf': gltf([ROOM, block('fog', [0, 0, 0], [1, 2, 1], { extras: { passable: true } })]),
    'cast.gltf': gltf([block('body', [0, 0, 0], [1, 2, 3])]),
  };
  const bundle = await bake(files, {
    actors: { rock: { mesh: 'cast.gltf', blocks: true }, bat: { mesh: 'cast.gltf' } },
  });
  const pieces = [false, true].map((mirror) => ({ piece: 'room', at: [20, 5, 1], turn: 30, mirror }));
  const actors = ['rock', 'bat'].map((actor) => ({ id: actor, actor, at: [1, 1, 0], turn: 90, scale: 2 }));
  const glb = await glbOf(bundle, levelOf(bundle, { pieces, actors }), files);
  const { shapes } = jsonOf(glb).extensions.OMI_physics_shape;
  const meshes = (await documentOf(glb)).getRoot().listMeshes();
  const colliders = nodesIn(await sceneOf(glb), ({ userData }) => userData.gltfExtensions?.OMI_physics_body);
  expect(colliders.map(({ parent }) => parent.userData.name)).toEqual(['room', 'room', 'body']);
  for (const { userData, matrixWorld, parent } of colliders) {
    const scale = new Vector3().setFromMatrixScale(matrixWorld);
    expect([scale.x / scale.y, scale.z / scale.y, Math.sign(matrixWorld.determinant())]).toEqual(near([1, 1, 1]));
    const { mesh } = shapes[userData.gltfExtensions.OMI_physics_body.collider.shape].trimesh;
    const positions = meshes[mesh].listPrimitives()[0].getAttribute('POSITION').getArray();
    const { min, max } = new Box3().setFromArray(positions).applyMatrix4(matrixWorld);
    expect(boundsIn(parent)).toEqual({ min: near(min.toArray()), max: near(max.toArray()) });
  }
});

test.each([false, true])('an actor that blocks with no mesh collides in its cell, with mirror %s', async (mirror) => {
  const files = { 'room.gltf': gltf([ROOM]) };
  const bundle = await bake(files, { actors: { crate: { blocks: true }, bat: {} } });
  const pose = { at: [3.25, 1.5, 1], turn: 30, scale: 2, mirror, normal: [0, 0.6, 0.8] };
  const actors = ['bat', 'crate'].map((actor) => ({ id: actor, actor, ...pose }));
  const glb = await glbOf(bundle, levelOf(bundle, { pieces: [{ piece: 'room' }], actors }), files);
  const colliders = nodesIn(await sceneOf(glb), ({ userData }) => userData.gltfExtensions?.OMI_physics_body);
  expect(colliders.map(({ parent }) => parent.userData.name)).toEqual(['room', 'crate']);
  expect(colliders[1].matrixWorld.elements).toEqual(near([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]));
  const { mesh } = jsonOf(glb).extensions.OMI_physics_shape.shapes[1].trimesh;
  const cell = (await documentOf(glb)).getRoot().listMeshes()[mesh].listPrimitives()[0].getAttribute('POSITION');
  expect([...cell.getMin([]), ...cell.getMax([])]).toEqual([3, 1, 1, 4, 2, 2]);
});

test('lights are in candela, and for Godot in an energy that lights a wall 3 m off as well', async () => {
  const files = { 'room.gltf': gltf([ROOM]) };
  const bundle = await bake(files);
  const lights = [{ in: 0, at: [1, 1, 1], type: 'point', color: '#ffffff', intensity: 20 }];
  const level = levelOf(bundle, { pieces: [{ piece: 'room' }], lights });
  const lightIn = async (format) => {
    const [{ content }] = await writeLevel(format, bundle, level, { files: memoryFiles(files) });
    return jsonOf(content).extensions.KHR_lights_punctual.lights[0];
  };
  const [plain, godot] = [await lightIn('glb'), await lightIn('godot-glb')];
  expect([plain.intensity, plain.range]).toEqual([20, undefined]);
  expect(godot.intensity / 3).toBeCloseTo(20 / Math.PI / 9);
  expect(godot.range).toBeLessThan(20);
});
