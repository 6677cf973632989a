// Writes modules.glb and actors.glb: `node examples/bunker/art/make.mjs`.
import { fileURLToPath } from 'node:url';
import { Document, NodeIO } from '@gltf-transform/core';
import { KHRLightsPunctual } from '@gltf-transform/extensions';
import { MODULES } from './modules.mjs';
import { linear, PAINTS } from './paints.mjs';
import { ACTORS } from './things.mjs';

const yUp = ([x, y, z = 0]) => [x, z, y].map((value) => Math.round(value * 1e6) / 1e6 + 0);

function once(make) {
  const made = new Map();
  return (key, ...more) => made.get(key) ?? made.set(key, make(key, ...more)).get(key);
}

async function write(file, roots) {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type, array) => document.createAccessor('', buffer).setType(type).setArray(array);

  const materialOf = once((name) => {
    const { color, texture, glows, roughness = 0.9 } = PAINTS[name];
    const material = document.createMaterial(name).setMetallicFactor(0).setRoughnessFactor(roughness);
    if (texture)
      return material.setBaseColorTexture(document.createTexture(name).setImage(texture).setMimeType('image/png'));
    return glows
      ? material.setBaseColorFactor([0, 0, 0, 1]).setEmissiveFactor(linear(color))
      : material.setBaseColorFactor([...linear(color), 1]);
  });

  function primitiveOf([paint, faces]) {
    let first = 0;
    // Swapping two axes turns every face inside out, which this order undoes.
    const indices = faces.flatMap(({ corners, flipped }) => {
      const start = (first += corners.length) - corners.length;
      return corners
        .slice(2)
        .flatMap((_, i) => (flipped ? [0, i + 1, i + 2] : [0, i + 2, i + 1]).map((index) => start + index));
    });
    const floats = (type, valuesOf) => accessor(type, Float32Array.from(faces.flatMap(valuesOf).flat()));
    return document
      .createPrimitive()
      .setMaterial(materialOf(paint))
      .setIndices(accessor('SCALAR', Uint16Array.from(indices)))
      .setAttribute(
        'POSITION',
        floats('VEC3', ({ corners }) => corners.map(yUp)),
      )
      .setAttribute(
        'NORMAL',
        floats('VEC3', ({ corners, normal }) => corners.map(() => yUp(normal))),
      )
      .setAttribute('TEXCOORD_0', PAINTS[paint].texture ? floats('VEC2', ({ uvs }) => uvs) : null);
  }

  const meshOf = once((solid, name) =>
    [...solid.faces].map(primitiveOf).reduce((mesh, each) => mesh.addPrimitive(each), document.createMesh(name)),
  );

  function nodeOf({ name, at = [0, 0], turn = 0, scale = [1, 1, 1], solid, light, extras = {}, children = [] }) {
    const half = (-turn * Math.PI) / 360;
    const node = document.createNode(name).setTranslation(yUp(at)).setScale(yUp(scale)).setExtras(extras);
    node.setRotation([0, Math.sin(half), 0, Math.cos(half)].map(Math.fround));
    if (solid) node.setMesh(meshOf(solid, name));
    if (light) {
      const { color = [1, 1, 1], intensity, range } = light;
      const made = document.createExtension(KHRLightsPunctual).createLight().setType('point');
      node.setExtension(made.extensionName, made.setColor(color).setIntensity(intensity).setRange(range));
    }
    return children.map(nodeOf).reduce((parent, child) => parent.addChild(child), node);
  }

  document
    .getRoot()
    .setDefaultScene(roots.map(nodeOf).reduce((scene, node) => scene.addChild(node), document.createScene()));
  await new NodeIO()
    .registerExtensions([KHRLightsPunctual])
    .write(fileURLToPath(new URL(`../${file}`, import.meta.url)), document);
}

// Laid out in rows, for whoever opens the files in Blender.
await write(
  'modules.glb',
  MODULES.map((module, i) => ({ ...module, at: [(i % 5) * 18, Math.floor(i / 5) * 15] })),
);
await write(
  'actors.glb',
  Object.entries(ACTORS).map(([name, solid], i) => ({ name, solid, at: [i * 2, 0] })),
);
