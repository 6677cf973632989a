import fc from 'fast-check';
import { Raycaster, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { composeCollision } from '../../src/compose/collision.ts';
import { generate } from '../../src/generate/index.ts';
import { bakeRecipe, refusalOf, seeds } from '../helpers.js';
import {
  block,
  boundsIn,
  CUBE_BYTES,
  glbOf,
  gltf,
  jsonOf,
  levelOf,
  near,
  nodesIn,
  ofKind,
  ONE_PIECE,
  positionOf,
  sceneOf,
  shownIn,
  yaw,
} from './files.js';

const ROOM = block('room', [0, 0, 0], [8, 3, 4]);
const named = (root, name) => nodesIn(root, ({ userData }) => userData.name === name);
const axisOf = (node, axis) => new Vector3(...axis).transformDirection(node.matrixWorld).toArray();

/** A level placed by hand, from a recipe whose pieces are the files given. */
async function written(files, level, recipe) {
  const bundle = await bakeRecipe({ pieces: [{ from: 'room.gltf' }], layout: ONE_PIECE, ...recipe }, files);
  const glb = await glbOf(bundle, levelOf(bundle, level), files);
  return { json: jsonOf(glb), scene: await sceneOf(glb) };
}

test.each(['top', 'side'])('in %s view, a point of a piece lands where the level says', async (view) => {
  const files = { 'room.gltf': gltf([ROOM, { name: 'pin', translation: [2, 4, 6] }]) };
  const coordinate = fc.integer({ min: -50, max: 50 });
  const pose = fc.record({ at: fc.tuple(coordinate, coordinate, coordinate), turn: fc.nat(359), mirror: fc.boolean() });
  const poses = fc.sample(pose, { numRuns: 40, seed: 1 });
  // Every other one is a part of the one before, and is nested in its node.
  const pieces = poses.map((each, i) => ({ piece: 'room', ...each, ...(i % 2 && { role: 'part', parent: i - 1 }) }));
  const { scene } = await written(files, { pieces }, { view, unit: 2 });
  for (const node of ofKind(scene, 'piece')) {
    const { at, turn, mirror } = poses[node.userData.index];
    const [drawnX, drawnY, drawnZ] = view === 'top' ? [1, 3, 2] : [1, -2, 3];
    const [cos, sin, mirroredX] = [
      Math.cos((turn * Math.PI) / 180),
      Math.sin((turn * Math.PI) / 180),
      mirror ? -drawnX : drawnX,
    ];
    const [x, y, z] = [at[0] + mirroredX * cos - drawnY * sin, at[1] + mirroredX * sin + drawnY * cos, at[2] + drawnZ];
    expect(positionOf(named(node, 'pin')[0])).toEqual(
      near((view === 'top' ? [x, z, y] : [x, -y, z]).map((value) => value * 2)),
    );
  }
  expect(ofKind(scene, 'piece')).toHaveLength(40);
});

test('a mesh is stored once, and pieces and actors carry their data', async () => {
  const files = {
    'room.gltf': gltf([ROOM, block('bounds', [0, 0, 0], [9, 9, 9])]),
    'cast.gltf': gltf([block('robot', [5, 0, 0], [6, 2, 1])]),
  };
  const level = {
    pieces: seeds(30).map((i) => ({ piece: 'room', at: [i * 9, 0, 0], area: 'all', mood: 'grim', data: { n: i } })),
    actors: [
      { id: 'r', actor: 'robot', at: [1, 2, 0], turn: 90, scale: 2, in: 0, data: { '</b>': 'é' } },
      { id: 'k', actor: 'constructor', at: [3, 4, 5], turn: 0, opens: 'gate' },
    ],
    scatter: [{ actor: 'robot', points: Float32Array.of(10, 20, 1, 0, 3) }],
    start: [1, 1, 0],
  };
  const { json, scene } = await written(files, level, {
    actors: { robot: { mesh: { file: 'cast.gltf', node: 'robot' } } },
  });
  expect(shownIn(json)).toHaveLength(2);
  expect(nodesIn(scene, (node) => node.isMesh)).toHaveLength(32);
  expect(ofKind(scene, 'piece')[4].userData).toMatchObject({
    piece: 'room',
    index: 4,
    area: 'all',
    mood: 'grim',
    data: { n: 5 },
  });
  const [robot, key] = ofKind(scene, 'actor');
  expect(robot.userData).toMatchObject({ id: 'r', actor: 'robot', in: 0, data: { '</b>': 'é' } });
  expect(boundsIn(robot)).toEqual({ min: near([-1, 0, 2]), max: near([1, 4, 4]) });
  expect([positionOf(key), key.userData.opens]).toEqual([[3, 5, 4], 'gate']);
  expect(boundsIn(ofKind(scene, 'scatter')[0])).toEqual({ min: near([10, 1, 20]), max: near([13, 7, 23]) });
  expect(positionOf(ofKind(scene, 'start')[0])).toEqual([1, 0, 1]);
});

test.each([
  ['side', [0, 1, 0], false, [0, -1, 0]],
  ['side', [1, 0, 0], false, [1, 0, 0]],
  ['top', [0, 1, 0], false, [0, 0, 1]],
  ['top', [0, 1, 0], true, [0, 1, 0]],
])(
  'in %s view, an actor on a surface that faces %j (upright: %s) has its top toward %j',
  async (view, normal, upright, top) => {
    const actors = [{ id: 'a', actor: 'moss', at: [0, 0, 0], turn: 0, normal }];
    const { scene } = await written(
      { 'room.gltf': gltf([ROOM]) },
      { actors },
      { view, actors: { moss: { mesh: { file: 'room.gltf', upright } } } },
    );
    expect(axisOf(ofKind(scene, 'actor')[0], [0, 1, 0])).toEqual(near(top));
  },
);

describe('doors', () => {
  const leaves = (...states) => states.map((state) => block(state, [0, 0, 0], [0.1, 0.1, 0.1]));
  const doorAt = (x, children) => ({ name: 'door', translation: [x, 0, 0], children });
  const placed = (x, link) => ({ piece: 0, at: [20 - x, 0, 0], facing: [0, -1, 0], width: 1, link });

  test("show the module's own art for their state", async () => {
    const all = leaves('open', 'shut.001', 'locked', 'frame');
    const files = {
      'room.gltf': gltf([ROOM, ...[1, 2, 3, 4].map((x) => doorAt(x, all)), doorAt(5, leaves('open', 'shut'))]),
    };
    const level = {
      pieces: [{ piece: 'room', at: [20, 0, 0], mirror: true }],
      links: [{}, { lock: 'gate' }],
      doors: [placed(1, 0), placed(2), placed(3, 1), placed(5, 1)],
    };
    const { scene } = await written(files, level);
    const xsOf = (name) => named(scene, name).map((node) => 20 - positionOf(node)[0]);
    expect(['open', 'shut_001', 'shut', 'locked', 'frame'].map(xsOf)).toEqual([[1, 5], [2, 4], [], [3], [1, 2, 3, 4]]); // prettier-ignore
    expect(ofKind(scene, 'door').map(({ userData: { open, lock } }) => [open, lock])).toEqual([[true, undefined], [false, undefined], [true, 'gate'], [true, 'gate']]); // prettier-ignore
  });

  test('that are unused and have no art are shut with a slab that reaches into the wall', async () => {
    const files = { 'room.gltf': gltf([ROOM, doorAt(1), doorAt(3), doorAt(5, leaves('shut'))]) };
    const level = {
      pieces: [{ piece: 'room', at: [20, 0, 0], mirror: true }],
      links: [{}],
      doors: [placed(1, 0), placed(3), placed(5)],
    };
    const { scene } = await written(files, level);
    expect(named(scene, 'wall').map(boundsIn)).toEqual([{ min: near([16.1, 0, 0]), max: near([17.9, 3, 0.1]) }]);
  });

  test.each([
    [[1, 0, 0], [1, 0, 0]],
    [[0.6, 0.8, 0], [0.6, 0, 0.8]],
    [[0, 0, 1], [0, 1, 0]],
    [[0, 0, -1], [0, -1, 0]],
  ])("show their type's art, turned to face %j", async (facing, inGltf) => {
    const files = Object.fromEntries(['room', 'arch', 'slab'].map((id) => [`${id}.gltf`, gltf([block(id, [0, 0, 0], [1, 1, 1])])]));
    const doors = [0, undefined].map((link, x) => ({ piece: 0, at: [x, 2, 3], facing, width: 1, link }));
    const level = { pieces: [{ piece: 'room', turn: 50, mirror: true }], links: [{}], doors };
    const { scene } = await written(files, level, { pieces: [{ from: '*.gltf' }], doors: { default: { open: 'arch', shut: 'slab' } } });
    ['arch', 'slab'].forEach((id, x) => {
      expect(named(scene, id).map(positionOf)).toEqual([near([x, 3, 2])]);
      expect(axisOf(named(scene, id)[0], [0, 0, -1])).toEqual(near(inGltf));
    });
  }); // prettier-ignore
});

test('only the lights that are on are written, and their bulbs glow', async () => {
  const bulbs = ['on', 'off'].map((state) => block(state, [0, 0, 0], [0.1, 0.1, 0.1]));
  const lamp = (x) => ({
    name: 'lamp',
    light: { type: 'point' },
    translation: [x, 2, 0],
    rotation: yaw(10),
    children: bulbs,
  });
  const light = {
    in: 0,
    at: [0, 0.5, 1],
    type: 'spot',
    color: '#ff8000',
    intensity: 9,
    range: 4,
    angle: 30,
    direction: [1, 0, 0],
  };
  const level = { pieces: [{ piece: 'room', turn: 90 }], lights: [light] };
  const { scene } = await written({ 'room.gltf': gltf([ROOM, lamp(1), lamp(2)]) }, level, { unit: 2 });
  const lights = nodesIn(scene, (node) => node.isLight);
  expect(lights).toMatchObject([{ isSpotLight: true, intensity: 9, distance: 8, angle: expect.closeTo(Math.PI / 6) }]);
  expect([positionOf(lights[0]), axisOf(lights[0], [0, 0, -1])]).toEqual([near([0, 2, 1]), near([1, 0, 0])]);
  expect(
    [lights[0].color, ...named(scene, 'on').map(({ material }) => material.emissive)].map((color) =>
      color.getHexString(),
    ),
  ).toEqual(['ff8000', 'ff8000']);
  expect(named(scene, 'off').map(positionOf)).toEqual([near([0, 2, 2])]);
});

describe('art that has gone', () => {
  const painted = {
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, indices: 1, material: 0 }] }],
    materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
    textures: [{ source: 0 }],
    images: [{ uri: 'paint.png' }],
    buffers: [{ byteLength: 168, uri: 'cube.bin' }],
  };
  const files = { 'room.gltf': gltf([ROOM], painted), 'cube.bin': CUBE_BYTES };
  const recipe = { pieces: [{ from: 'room.gltf' }], layout: ONE_PIECE };

  test('is a warning for a texture, and a refusal for a mesh', async () => {
    const bundle = await bakeRecipe(recipe, files);
    const level = levelOf(bundle, { pieces: [{ piece: 'room' }] });
    const warnings = [];
    await glbOf(bundle, level, files, (warning) => warnings.push(warning));
    expect(warnings).toMatchObject([{ code: 'missing-art', message: expect.stringContaining('paint.png') }]);
    expect(await refusalOf(() => glbOf(bundle, level, {}))).toMatchObject([{ code: 'missing-file' }]);
  });

  test("is kept from going, for an actor's mesh too", async () => {
    const bundle = await bakeRecipe(
      { pieces: [{ id: 'a', size: [2, 2] }], actors: { robot: { mesh: 'room.gltf' } }, layout: ONE_PIECE },
      { ...files, 'paint.png': 'png' },
    );
    expect(bundle.assets).toEqual(['cube.bin', 'paint.png', 'room.gltf']);
  });
});

describe('greybox', () => {
  /** How far a ray goes before it meets the front of a face. */
  const reach = (scene, from, way) =>
    new Raycaster(new Vector3(...from), new Vector3(...way)).intersectObject(scene)[0]?.distance;

  test.each(['top', 'side'])(
    'in %s view has a block for each solid cell and a floor under each open one',
    async (view) => {
      const maps = {
        end: ['##+##', '#...#', '#.#.#', '#..##', '#####'],
        bend: ['##+##', '#...#', '#...+', '#...#', '####_'],
        hall: ['##+##', '#...#', '#...#', '#...#', '##+##'],
      };
      const pieces = Object.entries(maps).map(([id, map]) => ({ id, map, turn: true, mirror: true }));
      const bundle = await bakeRecipe({ view, pieces, layout: { kind: 'walk', grid: 5, pieces: 6, join: 'path' } });
      for (const seed of seeds(4)) {
        const level = generate(bundle, { seed });
        const scene = await sceneOf(await glbOf(bundle, level));
        const { width, cells } = composeCollision(bundle, level);
        const seen = [...cells].map((_, cell) => {
          const [x, y] = [(cell % width) + 0.4, Math.floor(cell / width) + 0.55];
          const depth = view === 'top' ? reach(scene, [x, 9, y], [0, -1, 0]) : reach(scene, [x, -y, 9], [0, 0, -1]);
          return depth === undefined ? ' ' : depth < 8.5 ? '#' : '.';
        });
        expect(seen.join('')).toBe(String.fromCharCode(...cells).replaceAll('+', '.'));
      }
    },
  );

  const doors = [0, undefined].map((link, i) => ({
    piece: 0,
    at: [10, 1.5 + i * 2, 0],
    facing: [1, 0, 0],
    width: 1,
    link,
  }));

  test.each([{ size: [10, 5] }, { boxes: [[[0, 0, 0], [10, 5, 3]]] }])('walls %j but for doors in use', async (shape) => {
    const { scene } = await written({}, { pieces: [{ piece: 'a' }], links: [{}], doors }, { pieces: [{ id: 'a', ...shape }] });
    expect([1.5, 3.5].map((y) => reach(scene, [5, 1, y], [1, 0, 0]))).toEqual([undefined, expect.closeTo(4.9)]);
    expect(reach(scene, [5, 1, 2], [0, -1, 0])).toBeCloseTo(1);
  }); // prettier-ignore

  test('opens the boxes of one piece into each other, and ramps up to a high door', async () => {
    const boxes = [[[0, 0, 0], [10, 4, 6]], [[0, 4, 0], [4, 9, 3]]]; // prettier-ignore
    const level = { pieces: [{ piece: 'a' }], links: [{}], doors: [{ ...doors[0], at: [10, 1.5, 3] }] };
    const { scene } = await written({}, level, { pieces: [{ id: 'a', boxes }] });
    expect([2, 7].map((x) => reach(scene, [x, 1, 3], [0, 0, 1]))).toEqual(near([5.9, 0.9]));
    expect([0.5, 4.5, 9].map((x) => 9 - reach(scene, [x, 9, 1.5], [0, -1, 0]))).toEqual(near([0, 1.5, 3]));
  });

  test.each([[undefined, 1], [true, 3]])('with `greybox: %s`, a room of mesh parts has %i meshes', async (greybox, count) => {
    const pieces = [{ id: 'a', size: [9, 9], greybox, parts: [{ use: 'room' }] }, { from: 'room.gltf', max: 0 }];
    const level = { pieces: [{ piece: 'a' }, { piece: 'room', role: 'part', parent: 0 }] };
    expect(shownIn((await written({ 'room.gltf': gltf([ROOM]) }, level, { pieces })).json)).toHaveLength(count);
  }); // prettier-ignore
});
