import { z } from 'zod';
import { asset, label, labels, number, object, shorthand, vec } from './values.ts';

const scale = number(1e-6, 1e6).optional();

/** Keys beside `from` that only glTF files take. */
export const gltfShapeKeys = {
  nodes: labels.optional().describe('glTF: each node with such a name is a piece. `*` stands for any text.'),
  scenes: labels.optional().describe('glTF: each scene with such a name is a piece. `*` stands for any text.'),
  hide: labels.optional().describe('glTF: nodes with such a name are left out. `*` stands for any text.'),
  scale: scale.describe("glTF: turns the file's units into metres."),
  origin: vec.optional().describe("glTF: where the file's origin lies in the piece, in cells."),
};

const meshKeys = {
  file: asset,
  node: label.optional().describe('One node of the file, by name.'),
  scene: label.optional().describe('One scene of the file, by name.'),
  scale: scale.describe("Turns the file's units into metres."),
};

export const kitMesh = shorthand('file', object(meshKeys));

export const actorMesh = shorthand(
  'file',
  object({
    ...meshKeys,
    upright: z.boolean().optional().describe('It does not lean with the surface that it stands on.'),
  }),
);
