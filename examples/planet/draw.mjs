// Draws props.glb, a node for each building, prop and creature: node examples/planet/draw.mjs
import { fileURLToPath } from 'node:url';
import { Document, NodeIO } from '@gltf-transform/core';
import * as three from 'three';

// prettier-ignore
const PAINT = {
  concrete: '#a9a69e', slab: '#6d7076', steel: '#59616c', dark: '#2d3037', white: '#e4e4de', yellow: '#e8b52a',
  olive: '#66703f', canvas: '#b3a071', rust: '#8d4a2e', flesh: '#8a5a3a', bone: '#dccaa0', pearl: '#d8d4ee', violet: '#54418f',
};
const GLOW = { green: '#5dff8a', red: '#ff3b2a', amber: '#ffa630', cyan: '#5fe8ff' };

// Shapes stand on their place, which is x, up, z in metres.
const shape = (geometry, color, [x, y, z] = [0, 0, 0]) => ({ geometry: geometry.translate(x, y, z), color });
const box = (color, [x, y, z], at) => shape(new three.BoxGeometry(x, y, z).translate(0, y / 2, 0), color, at);
const drum = (color, [bottom, top, height, sides = 8], at) =>
  shape(new three.CylinderGeometry(top, bottom, height, sides).translate(0, height / 2, 0), color, at);
const blob = (color, size, at) => shape(new three.IcosahedronGeometry(1).scale(...size), color, at);
const dome = (color, radius, at) =>
  shape(new three.SphereGeometry(radius, 10, 3, 0, 2 * Math.PI, 0, Math.PI / 2), color, at);
const hoop = (color, radius, at) => shape(new three.TorusGeometry(radius, radius / 8, 4, 12), color, at);
const leaning = (radians, { geometry, color }, at) => shape(geometry.rotateZ(radians), color, at);
const around = (count, radius, make) =>
  Array.from({ length: count }, (_, i) => {
    const { geometry, color } = make([radius, 0, 0], i);
    return { geometry: geometry.rotateY((2 * Math.PI * (i + 0.5)) / count), color };
  });

/** A roofless module of the compound, with a gap of 4 metres in the middle of each side that `doors` names. */
function yard(floor, [width, depth], doors) {
  const sides = { east: [1, 0], south: [0, 1], west: [-1, 0], north: [0, -1] };
  const walls = Object.entries(sides).flatMap(([side, [dx, dz]]) => {
    const length = dx ? depth : width;
    const [run, middles] = doors.includes(side)
      ? [length / 2 - 2, [-1, 1].map((way) => way * (length / 4 + 1))]
      : [length, [0]];
    return middles.flatMap((along) => {
      const at = (y) => (dx ? [dx * (width / 2 - 0.25), y, along] : [along, y, dz * (depth / 2 - 0.25)]);
      const size = (height) => (dx ? [0.5, height, run] : [run, height, 0.5]);
      return [box('steel', size(0.8), at(0)), box('white', size(2.2), at(0.8)), box('slab', size(0.3), at(3))];
    });
  });
  const posts = [-1, 1].flatMap((x) => [-1, 1].map((z) => [x * (width / 2 - 0.5), 0, z * (depth / 2 - 0.5)]));
  return [box(floor, [width, 0.12, depth]), ...walls, ...posts.map((at) => box('steel', [1.04, 3.7, 1.04], at))];
}
const bunk = (at) => [box('olive', [1.1, 0.6, 2.3], at), box('white', [0.9, 0.75, 0.5], [at[0], 0, at[2] - 0.8])];

// prettier-ignore
const COMPOUND = {
  gatehouse: [...yard('slab', [10, 10], ['west', 'east']), ...[-2, 0, 2].map((x) => box('yellow', [0.8, 0.16, 3.6], [x, 0, 0])), box('steel', [3, 0.5, 10.4], [-3.7, 3.7, 0]), box('amber', [0.4, 0.4, 5], [-5, 4.2, 0])],
  passage: [...yard('dark', [6, 6], ['west', 'east']), box('yellow', [6, 0.16, 0.3]), ...[-1.5, 1.5].map((x) => box('steel', [0.6, 0.4, 6], [x, 3.3, 0]))],
  court: [...yard('concrete', [14, 14], ['west', 'east', 'north', 'south']), drum('yellow', [3, 3, 0.16, 16]), drum('concrete', [2.6, 2.6, 0.2, 16])],
  quarters: [...yard('canvas', [14, 10], ['west', 'east', 'south']), ...[-5, -3, -1, 1, 3, 5].flatMap((x) => bunk([x, 0, -3.3]))],
  workshop: [...yard('slab', [12, 12], ['west', 'south', 'east']), box('dark', [8, 1.1, 1.2], [0, 0, -4.9]), box('cyan', [7, 1.2, 0.2], [0, 1.2, -5.3]), box('yellow', [0.6, 0.6, 12], [1, 3.3, 0])],
  depot: [...yard('rust', [10, 10], ['west']), box('olive', [5, 0.4, 10.4], [2.7, 3.7, 0])],
  command: [...yard('dark', [12, 12], ['west']), drum('cyan', [2.2, 2.2, 0.16, 12]), box('steel', [1.2, 1.2, 8], [4.8, 0, 0]), box('green', [0.2, 1.3, 7], [5.3, 1.3, 0]), box('white', [4, 0.4, 12.4], [4.2, 3.7, 0]), dome('white', 1.8, [4.2, 4.1, 3]), drum('steel', [0.3, 0.1, 9, 4], [4.2, 4.1, -4]), blob('red', [0.4, 0.4, 0.4], [4.2, 13.2, -4])],
  doorway: [box('yellow', [4.6, 0.5, 0.7], [0, 3, 0.3])],
  bulkhead: [box('steel', [4, 3.3, 0.4], [0, 0, 0.25]), box('red', [2.4, 0.25, 0.5], [0, 2.4, 0.25])],
};

const rack = (at) => [box('dark', [1, 2.4, 2.2], at), box('cyan', [1.06, 0.15, 1.8], [at[0], 1.7, at[2]])];

const BUNKER = {
  hatch: [drum('yellow', [1.3, 1.3, 0.25]), drum('steel', [1.05, 0.9, 0.4]), box('red', [0.9, 0.5, 0.15])],
  ladder: [
    ...[-0.4, 0.4].map((x) => box('yellow', [0.1, 4, 0.1], [x, 0, 0])),
    ...[1, 2, 3, 4, 5, 6, 7].map((rung) => box('yellow', [0.8, 0.08, 0.08], [0, rung / 2, 0])),
  ],
  shaft: [...yard('dark', [8, 8], ['east']), drum('slab', [2, 2, 0.16])],
  tunnel: [...yard('dark', [10, 6], ['west', 'east']), box('amber', [8, 0.14, 0.2])],
  junction: [...yard('dark', [8, 8], ['west', 'east', 'north', 'south']), drum('amber', [0.8, 0.8, 0.14])],
  archive: [
    ...yard('dark', [14, 14], ['west']),
    ...[-3, 0, 3].flatMap((x) => [-5.3, 5.3].flatMap((z) => rack([x, 0, z]))),
    drum('cyan', [2.2, 2.2, 0.14], [3, 0, 0]),
  ],
};

// prettier-ignore
const PROPS = {
  ...COMPOUND,
  ...BUNKER,
  pad: [drum('slab', [16, 15.5, 0.25, 8]), drum('yellow', [10.5, 10.5, 0.3, 16]), drum('slab', [9.5, 9.5, 0.35, 16]), box('white', [1, 0.4, 8], [-2.5, 0, 0]), box('white', [1, 0.4, 8], [2.5, 0, 0]), box('white', [5, 0.4, 1])],
  lamp: [drum('steel', [0.25, 0.15, 6, 4]), box('amber', [0.7, 0.5, 0.7], [0, 6, 0])],
  pod: [drum('dark', [0.7, 1.3, 1]), drum('steel', [1.3, 1.1, 2.4], [0, 1, 0]), drum('yellow', [1.1, 0.4, 0.9], [0, 3.4, 0])],
  beacon: [drum('steel', [1, 0.3, 2.5, 4]), drum('green', [0.25, 0.25, 7, 4], [0, 2.5, 0])],
  hut: [box('white', [11, 3.6, 6]), box('steel', [11.6, 0.5, 6.6], [0, 3.6, 0]), box('yellow', [1.6, 2.4, 6.1], [3, 0, 0]), box('cyan', [4, 0.8, 6.1], [-2, 1.8, 0])],
  hangar: [box('concrete', [16, 5, 12]), leaning(Math.PI / 2, drum('olive', [6, 6, 15.6, 10]), [7.8, 5, 0]), box('dark', [16.1, 4.4, 8])],
  dish: [drum('concrete', [4.5, 3.5, 5]), drum('steel', [1, 0.8, 7], [0, 5, 0]), leaning(0.6, drum('white', [1, 7, 2.6, 12]), [0, 11.5, 0]), leaning(0.6, drum('red', [0.2, 0.2, 7, 4]), [0, 11.5, 0])],
  silo: [drum('white', [3.2, 3.2, 11, 10]), drum('yellow', [3.3, 3.3, 1, 10], [0, 8, 0]), dome('steel', 3.2, [0, 11, 0])],
  mast: [box('concrete', [3, 1, 3]), drum('steel', [1.3, 0.2, 22, 3], [0, 1, 0]), box('white', [4, 0.5, 0.5], [0, 17, 0]), blob('red', [0.5, 0.5, 0.5], [0, 23, 0])],
  tower: [...around(4, 2.2, (at) => drum('steel', [0.25, 0.25, 8, 4], at)), box('olive', [4.4, 1.4, 4.4], [0, 8, 0]), drum('dark', [3.4, 0, 1.4, 4], [0, 10.6, 0]), box('amber', [2, 1.2, 2], [0, 9.4, 0])],
  crates: [box('olive', [2, 1.6, 2]), box('canvas', [1.4, 1.2, 1.4], [1.9, 0, 0.3]), box('yellow', [1.2, 1, 1.2], [0, 1.6, 0])],
  barrels: around(3, 0.7, (at, i) => drum(i ? 'rust' : 'yellow', [0.55, 0.55, 1.4], at)),
  sandbags: [box('canvas', [6, 0.7, 1.2]), box('canvas', [5.4, 0.55, 0.8], [0, 0.7, 0])],
  wall: [box('concrete', [10, 2.5, 0.9]), box('slab', [1, 2.9, 1.4], [-4.5, 0, 0]), box('slab', [1, 2.9, 1.4], [4.5, 0, 0])],

  mound: [drum('flesh', [8, 4.6, 4.5, 9]), drum('flesh', [4.6, 2.6, 5, 7], [0, 4.5, 0]), drum('amber', [2, 2, 0.2, 7], [0, 9.4, 0]), ...around(6, 6, (at) => leaning(-0.35, drum('bone', [0.9, 0, 8, 4]), at))],
  spire: [drum('flesh', [2.2, 0.7, 11, 5]), blob('amber', [1.6, 1.2, 1.6], [0, 11.5, 0])],
  eggs: around(5, 1.4, (at, i) => blob(i % 2 ? 'bone' : 'amber', [0.7, 1.2, 0.7], at)),
  ribs: [box('flesh', [6, 0.6, 1.4]), ...[-2.4, -1.2, 0, 1.2, 2.4].map((x) => drum('bone', [0.7, 0.2, 1.25, 4], [x, 0, 0]))],
  factory: [box('dark', [14, 7, 11]), box('steel', [9, 3, 8], [-2, 7, 0]), box('red', [14.1, 0.6, 11.1], [0, 5, 0]), box('amber', [4, 4, 11.2], [3, 0, 0]), ...[-3, 3].map((z) => drum('rust', [1.2, 0.9, 9], [5, 7, z]))],
  turret: [drum('dark', [2.4, 1.6, 6, 6]), box('steel', [3.4, 2, 3], [0, 6, 0]), box('dark', [4, 0.5, 0.5], [2.5, 6.8, 0]), box('red', [3.5, 0.3, 3.1], [0, 7.4, 0])],
  scrap: [box('rust', [2.6, 0.4, 1.8]), leaning(1.3, drum('dark', [0.3, 0.3, 2.4, 5]), [1, 0.3, 0])],
  barricade: [box('dark', [6, 1.25, 0.8]), box('red', [6.1, 0.15, 0.9], [0, 0.9, 0])],
  gate: [drum('violet', [8, 7, 1, 6]), hoop('pearl', 6, [0, 7, 0]), blob('cyan', [5, 5, 0.2], [0, 7, 0])],
  obelisk: [drum('pearl', [1.8, 0.9, 11, 4]), blob('cyan', [0.9, 1.6, 0.9], [0, 13, 0])],
  shards: around(3, 0.8, (at, i) => leaning(-0.3, drum('cyan', [0.3, 0, 1 + i / 2, 4]), at)),
  screen: [box('violet', [6, 0.4, 1]), box('pearl', [5.6, 0.85, 0.4], [0, 0.4, 0])],

  mite: [blob('flesh', [0.9, 0.5, 0.6], [0, 0.6, 0]), blob('amber', [0.35, 0.3, 0.35], [0.9, 0.7, 0]), ...around(6, 0.9, (at) => leaning(0.6, drum('bone', [0.04, 0.12, 0.9, 3]), at))],
  brute: [blob('flesh', [2.4, 1.5, 1.7], [0, 1.9, 0]), leaning(-1.2, drum('bone', [0.7, 0, 2.4, 4]), [1.7, 2, 0]), ...around(4, 2, (at) => leaning(0.4, drum('bone', [0.2, 0.45, 2, 4]), at))],
  trooper: [box('dark', [0.4, 1, 0.6]), box('steel', [0.6, 0.8, 0.9], [0, 1, 0]), box('red', [0.4, 0.3, 0.4], [0, 1.8, 0])],
  strider: [...[-1, 1].map((z) => box('dark', [0.6, 3, 0.5], [0, 0, z])), box('steel', [2.6, 1.6, 2.6], [0, 3, 0]), box('red', [2.7, 0.3, 1.6], [0, 3.8, 0])],
  acolyte: [drum('violet', [0.55, 0.2, 1.7, 5]), blob('cyan', [0.25, 0.3, 0.25], [0, 2, 0])],
  watcher: [drum('pearl', [0, 1.4, 3.5, 3], [0, 0.3, 0]), blob('cyan', [0.9, 0.9, 0.9], [0, 4.8, 0])],
  console: [box('dark', [0.8, 1.1, 0.6]), box('cyan', [0.9, 0.5, 0.15], [0, 1.1, 0])],
  canister: [drum('yellow', [0.35, 0.35, 1]), drum('steel', [0.15, 0.15, 0.2], [0, 1, 0])],
  sample: [box('white', [0.6, 0.35, 0.4]), box('amber', [0.3, 0.1, 0.2], [0, 0.35, 0])],
  survivor: [box('olive', [0.35, 0.9, 0.5]), box('white', [0.4, 0.6, 0.7], [0, 0.9, 0]), blob('bone', [0.18, 0.2, 0.18], [0, 1.7, 0])],
  supplies: [box('olive', [1.2, 0.7, 0.8]), box('green', [0.5, 0.1, 0.5], [0, 0.7, 0])],
};

const document = new Document();
const buffer = document.createBuffer();
const scene = document.createScene('props');
const materials = new Map(
  Object.entries({ ...PAINT, ...GLOW }).map(([name, color]) => {
    const linear = new three.Color(color).toArray();
    const material = document
      .createMaterial(name)
      .setBaseColorFactor([...linear, 1])
      .setMetallicFactor(0);
    return [name, name in GLOW ? material.setEmissiveFactor(linear) : material];
  }),
);

for (const [name, shapes] of Object.entries(PROPS)) {
  const mesh = document.createMesh(name);
  for (const color of new Set(shapes.map((each) => each.color))) {
    // With no normals, viewers shade each face flat.
    const corners = shapes
      .filter((each) => each.color === color)
      .flatMap(({ geometry }) => [...(geometry.index ? geometry.toNonIndexed() : geometry).attributes.position.array]);
    const positions = document.createAccessor().setType('VEC3').setBuffer(buffer);
    positions.setArray(Float32Array.from(corners, (value) => Math.round(value * 100) / 100));
    mesh.addPrimitive(document.createPrimitive().setAttribute('POSITION', positions).setMaterial(materials.get(color)));
  }
  scene.addChild(document.createNode(name).setMesh(mesh));
}
await new NodeIO().write(fileURLToPath(new URL('props.glb', import.meta.url)), document);
