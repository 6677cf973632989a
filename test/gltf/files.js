// Small glTF files, and what three.js and the Khronos validator make of ours.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Logger, WebIO } from '@gltf-transform/core';
import validator from 'gltf-validator';
import { Box3, Texture, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { expect } from 'vitest';
import { memoryFiles } from '../../src/bake/index.ts';
import { writeGlb } from '../../src/formats/gltf/write.ts';
import { planFor } from '../../src/model/plan.ts';
import { bakeRecipe } from '../helpers.js';

const CORNERS = Float32Array.from({ length: 24 }, (_, i) => (Math.floor(i / 3) >> (i % 3)) & 1);
const TRIANGLES = Uint16Array.of(0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7, 3); // prettier-ignore
export const CUBE_BYTES = Buffer.concat([CORNERS, TRIANGLES].map(({ buffer }) => Buffer.from(buffer)));

/** A node that draws the box between two corners, in glTF's space. */
export const block = (name, min, max, more) => ({ name, mesh: 0, translation: min, scale: max.map((high, axis) => high - min[axis]), ...more }); // prettier-ignore

/** A quaternion for a turn about +Y, counter-clockwise from above. */
export const yaw = (degrees) =>
  [0, Math.sin((degrees * Math.PI) / 360), 0, Math.cos((degrees * Math.PI) / 360)].map(Math.fround);

/** The text of a file with these trees of nodes. Mesh 0 is a cube from 0 to 1; a node's `light` is a punctual light. */
export function gltf(roots, change = {}) {
  const [nodes, lights] = [[], []];
  const add = ({ children, light, ...node }) => {
    const extensions = light && { KHR_lights_punctual: { light: lights.push(light) - 1 } };
    return nodes.push({ extensions, ...node, children: children?.map(add) }) - 1;
  };
  const scenes = [{ nodes: roots.map(add) }];
  return JSON.stringify({
    asset: { version: '2.0' },
    scenes,
    nodes,
    ...(lights.length && { extensionsUsed: ['KHR_lights_punctual'], extensions: { KHR_lights_punctual: { lights } } }),
    meshes: [{ name: 'cube', primitives: [{ attributes: { POSITION: 0 }, indices: 1 }] }],
    accessors: [
      { bufferView: 0, componentType: 5126, count: 8, type: 'VEC3', min: [0, 0, 0], max: [1, 1, 1] },
      { bufferView: 1, componentType: 5123, count: 36, type: 'SCALAR' },
    ],
    bufferViews: [
      { buffer: 0, byteLength: 96 },
      { buffer: 0, byteOffset: 96, byteLength: 72 },
    ],
    buffers: [{ byteLength: 168, uri: `data:application/octet-stream;base64,${CUBE_BYTES.toString('base64')}` }],
    ...change,
  });
}

export const ONE_PIECE = { kind: 'route', sections: [{ id: 'all', pieces: 1 }] };

/** The baked pieces of one entry of `pieces`. */
export async function piecesFrom(entry, files, more) {
  const bundle = await bakeRecipe({ pieces: [entry], layout: ONE_PIECE, ...more }, files);
  return planFor(bundle, { seed: '1' }).pieces;
}

/** A level with only what is given, for placing pieces by hand. */
export function levelOf(bundle, { pieces = [], ...more }) {
  const { view, unit } = planFor(bundle, { seed: '1' });
  const placements = pieces.map((placement) => ({ at: [0, 0, 0], turn: 0, mirror: false, role: 'path', ...placement }));
  const empty = { links: [], doors: [], path: [], actors: [] };
  return { seed: '1', options: {}, fingerprint: 'by hand', view, unit, pieces: placements, ...empty, ...more };
}

export const folderFiles = (folder) => ({ read: async (path) => readFileSync(join(folder, path)) });

/** A level's glb, which must pass the validator. `files` maps paths to content, or reads them. */
export async function glbOf(bundle, level, files = {}, warn = (warning) => expect.unreachable(warning.message)) {
  const writing = {
    plan: planFor(bundle, level),
    level,
    name: 'level',
    files: files.read ? files : memoryFiles(files),
    warn,
  };
  const [{ content }] = await writeGlb(writing);
  const { issues } = await validator.validateBytes(content, { maxIssues: 0 });
  expect(issues.messages.filter(({ severity }) => severity === 0)).toEqual([]);
  return content;
}

export const jsonOf = (glb) => JSON.parse(Buffer.from(glb.subarray(20, 20 + Buffer.from(glb).readUInt32LE(12))));

export const documentOf = (glb) => new WebIO().setLogger(new Logger(Logger.Verbosity.ERROR)).readBinary(glb);

/** The meshes that are not for colliders alone. */
export const shownIn = ({ meshes }) => meshes.filter(({ name }) => name !== 'collider');

/** Node has no images to decode textures into. */
const blankTextures = () => ({ name: 'blank', loadTexture: async () => new Texture() });

export async function sceneOf(glb) {
  const { scene, parser } = await new GLTFLoader().register(blankTextures).parseAsync(new Uint8Array(glb).buffer, '');
  scene.updateMatrixWorld();
  scene.userData.parser = parser;
  return scene;
}

export function nodesIn(root, wanted) {
  const found = [];
  root.traverse((node) => wanted(node) && found.push(node));
  return found;
}

export const ofKind = (root, kind) => nodesIn(root, ({ userData }) => userData.kind === kind);
export const positionOf = (node) => node.getWorldPosition(new Vector3()).toArray();
export const near = (numbers, digits = 3) => numbers.map((value) => expect.closeTo(value, digits));

export function boundsIn(node) {
  const { min, max } = new Box3().setFromObject(node, true);
  return { min: min.toArray(), max: max.toArray() };
}
