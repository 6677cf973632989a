// Writes actors.glb, a node of lumps for each actor: `node draw-actors.mjs`. Each stands on its origin and grows along +Y.
import { fileURLToPath } from 'node:url';
import { Document, NodeIO } from '@gltf-transform/core';
import { Color, IcosahedronGeometry } from 'three';

const GLOWING = new Set(['#c8ff3c', '#ffd84a', '#ff5030']);

/** A lump is a colour, its middle and its radii. This gives one on each side. */
const pair = (color, [x, y, z], radii) => [-x, x].map((side) => [color, [side, y, z], radii]);
const eyes = (at, size, color = '#ffffff') => [...pair(color, at, [size, size, size]), ...pair('#15151a', [at[0], at[1], at[2] + size * 0.7], [size / 2, size / 2, size / 2])]; // prettier-ignore

// prettier-ignore
const ACTORS = {
  gumba: [['#e8669a', [0, 0.55, 0], [0.6, 0.48, 0.5]], ...pair('#8f3560', [0.3, 0.1, 0.1], [0.2, 0.14, 0.28]), ...eyes([0.22, 0.7, 0.4], 0.15)],
  brute: [
    ['#6a4a9c', [0, 1.5, 0], [1.15, 1.1, 0.85]], ...pair('#4a3270', [1.25, 0.9, 0.2], [0.38, 0.85, 0.4]), ...pair('#4a3270', [0.5, 0.3, 0], [0.35, 0.4, 0.4]),
    ...pair('#e9dfc8', [0.65, 2.65, 0.1], [0.13, 0.5, 0.13]), ...pair('#ff5030', [0.35, 1.85, 0.75], [0.17, 0.11, 0.1]),
  ],
  'acid-plant': [
    ['#3f7a34', [0, 0.5, 0], [0.12, 0.7, 0.12]], ...pair('#3f7a34', [0.45, 0.15, 0], [0.5, 0.12, 0.25]), ['#a8326e', [0, 1.35, 0], [0.55, 0.55, 0.55]],
    ['#c8ff3c', [0, 1.8, 0], [0.33, 0.3, 0.33]], ['#c8ff3c', [0, 2.6, 0], [0.11, 0.22, 0.11]],
  ],
  ore: [['#4b4652', [0, 0, 0], [0.6, 0.3, 0.6]], ...pair('#ffd84a', [0.22, 0.3, 0.15], [0.16, 0.3, 0.16])],
  totem: [['#77705f', [0, 0.7, 0], [0.6, 1, 0.5]], ['#77705f', [0, 2.1, 0], [0.7, 0.8, 0.55]], ...pair('#ff5030', [0.27, 2.25, 0.48], [0.13, 0.13, 0.1])],
  captive: [['#58b7e8', [0, 0.45, 0], [0.32, 0.48, 0.28]], ['#8fd6f5', [0, 1.1, 0], [0.36, 0.32, 0.32]], ...eyes([0.14, 1.14, 0.25], 0.1)],
  chest: [['#8a5527', [0, 0.3, 0], [0.7, 0.4, 0.45]], ['#ffd84a', [0, 0.62, 0], [0.5, 0.2, 0.33]]],
};

const document = new Document();
const [buffer, scene] = [document.createBuffer(), document.createScene()];
const corners = document
  .createAccessor()
  .setType('VEC3')
  .setArray(new IcosahedronGeometry(1, 1).attributes.position.array)
  .setBuffer(buffer);
const lumps = new Map();

function lumpOf(hex) {
  const color = new Color(hex).toArray();
  const material = document
    .createMaterial(hex)
    .setBaseColorFactor([...color, 1])
    .setMetallicFactor(0);
  if (GLOWING.has(hex)) material.setEmissiveFactor(color);
  return document
    .createMesh(hex)
    .addPrimitive(document.createPrimitive().setAttribute('POSITION', corners).setMaterial(material));
}

for (const [name, parts] of Object.entries(ACTORS)) {
  const node = document.createNode(name);
  for (const [color, at, radii] of parts) {
    if (!lumps.has(color)) lumps.set(color, lumpOf(color));
    node.addChild(document.createNode().setMesh(lumps.get(color)).setTranslation(at).setScale(radii));
  }
  scene.addChild(node);
}
await new NodeIO().write(fileURLToPath(new URL('actors.glb', import.meta.url)), document);
