import { decode, encode } from 'fast-png';
import { Raycaster, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { memoryFiles } from '../../src/bake/index.ts';
import { writeLevel } from '../../src/formats/index.ts';
import { composeCollision, generate } from '../../src/index.ts';
import { bakeRecipe } from '../helpers.js';
import {
  block,
  boundsIn,
  documentOf,
  glbOf,
  gltf,
  levelOf,
  near,
  nodesIn,
  ofKind,
  ONE_PIECE,
  sceneOf,
} from './files.js';

const [RED, GREEN, BLUE, YELLOW] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
  [255, 255, 0],
];
const pixelOf = ({ width, data }, x, y) => [...data.subarray(4 * (Math.floor(y) * width + Math.floor(x)))].slice(0, 3);

/** Gives what a ray meets first in a file: where, and the colour of its texture there. */
async function probeOf(glb) {
  const scene = await sceneOf(glb);
  const { parser } = scene.userData;
  const materials = (await documentOf(glb)).getRoot().listMaterials();
  return (from, way) => {
    const [{ object, uv, point }] = new Raycaster(new Vector3(...from), new Vector3(...way)).intersectObject(scene);
    const image = decode(
      materials[parser.associations.get(object.material).materials].getBaseColorTexture().getImage(),
    );
    const wrapped = (share) => share - Math.floor(share);
    return {
      point,
      name: object.userData.name,
      color: pixelOf(image, wrapped(uv.x) * image.width, wrapped(uv.y) * image.height),
    };
  };
}

describe('a room of tiles', () => {
  const colors = [RED, GREEN, BLUE, YELLOW];
  const data = Uint8Array.from({ length: 16 * 4 * 4 }, (_, i) => [...colors[(i >> 4) % 4], 255][i % 4]);
  const ROWS = ['111111', '122331', '122231', '111111'];
  const FILES = {
    'tiles.png': encode({ width: 16, height: 4, data, channels: 4 }),
    'room.tmj': JSON.stringify({
      type: 'map',
      orientation: 'orthogonal',
      width: 6,
      height: 4,
      tilewidth: 4,
      tileheight: 4,
      tilesets: [
        {
          firstgid: 1,
          name: 'tiles',
          image: 'tiles.png',
          imagewidth: 16,
          imageheight: 4,
          tilewidth: 4,
          tileheight: 4,
          columns: 4,
          tilecount: 4,
          tiles: [
            { id: 0, type: 'stone' },
            { id: 3, type: 'imp' },
          ],
        },
      ],
      layers: [
        {
          type: 'tilelayer',
          name: 'all',
          width: 6,
          height: 4,
          visible: true,
          opacity: 1,
          data: [...ROWS.join('')].map(Number),
        },
      ],
    }),
  };
  const bake = (view) =>
    bakeRecipe(
      {
        view,
        pieces: [{ from: 'room.tmj', solid: { class: 'stone' }, mirror: true }],
        actors: { imp: {} },
        layout: ONE_PIECE,
      },
      FILES,
    );
  const actors = [{ id: 'imp', actor: 'imp', at: [3.5, 3, 0], turn: 0, in: 0 }];
  const mirrored = (bundle, more) =>
    levelOf(bundle, { size: [6, 4, 0], pieces: [{ piece: 'room', at: [6, 0, 0], mirror: true }], ...more });

  test.each(['top', 'side'])('in %s view shows each tile on its block, and on the sides of walls', async (view) => {
    const bundle = await bake(view);
    const probe = await probeOf(await glbOf(bundle, mirrored(bundle), FILES));
    const seen = ROWS.map((row, y) =>
      [...row].map(
        (_, x) =>
          (view === 'top' ? probe([5.4 - x, 9, y + 0.5], [0, -1, 0]) : probe([5.4 - x, -y - 0.5, 9], [0, 0, -1])).color,
      ),
    );
    expect(seen).toEqual(ROWS.map((row) => [...row].map((gid) => colors[gid - 1])));
    expect(probe(view === 'top' ? [3, 1.3, 1.5] : [3, -1.5, 0.2], [1, 0, 0]).color).toEqual(RED);
  });

  test('stands an actor up as its sprite, and leaves it off the floor', async () => {
    const bundle = await bake('top');
    const glb = await glbOf(bundle, mirrored(bundle, { actors }), FILES);
    const probe = await probeOf(glb);
    expect(boundsIn(ofKind(await sceneOf(glb), 'actor')[0])).toEqual({
      min: near([3, 0, 2.5]),
      max: near([4, 1, 3.5]),
    });
    expect([probe([2, 0.5, 2.7], [1, 0, 0]).color, probe([3.3, 9, 2.7], [0, -1, 0]).color]).toEqual([YELLOW, GREEN]);
  });

  test('whose image has gone is a greybox, with a warning', async () => {
    const [bundle, warnings] = [await bake('top'), []];
    const scene = await sceneOf(await glbOf(bundle, mirrored(bundle), {}, (warning) => warnings.push(warning)));
    expect(warnings).toMatchObject([{ kind: 'warning', code: 'missing-art' }]);
    expect(nodesIn(scene, ({ isMesh }) => isMesh).map(({ material }) => material.name)).toEqual(['floor', 'wall']);
  });
});

test('in a world, open ground is level, cliffs rise, and water lies over its bed', async () => {
  const map = [
    '###.........',
    '###.........',
    '###....^^^^.',
    '.......^^^^.',
    '.......^^^^.',
    '.......^^^^.',
    ...Array(6).fill('............'),
  ];
  const bundle = await bakeRecipe({
    pieces: [
      {
        id: 'tile',
        map,
        edges: { north: 'a', east: 'a', south: 'a', west: 'a' },
        masks: { pond: map.map((row) => row.replace(/[^^]/g, '.').replaceAll('^', '#')) },
      },
    ],
    materials: { pond: { color: '#0000ff', liquid: true } },
    layout: { kind: 'tiles', grid: 12, size: 1 },
  });
  const level = generate(bundle, { seed: 1 });
  const probe = await probeOf(await glbOf(bundle, level));
  const { width, cells } = composeCollision(bundle, level);
  const above = (x, y) => probe([x + 0.5, 99, y + 0.5], [0, -1, 0]);
  cells.forEach((code, cell) => {
    const { point, name } = above(cell % width, Math.floor(cell / width));
    const kind = point.y > 1 ? '#' : name === 'pond' ? '^' : Math.abs(point.y) < 0.01 && '.';
    expect(kind).toBe(String.fromCharCode(code));
  });
  expect(above(8, 3).color).toEqual([0, 0, expect.toSatisfy((blue) => blue > 200)]);
  expect(probe([8.5, -0.3, 3.5], [0, -1, 0]).point.y).toBeLessThan(-0.35);
});

describe('the picture of a module', () => {
  const paints = [RED, GREEN, BLUE].map((color) => color.map((byte) => byte / 255));
  const files = {
    'room.gltf': gltf(
      [
        block('west', [0, -0.1, 0], [4, 0, 4]),
        block('east', [4, -0.1, 0], [8, 0, 4], { mesh: 1 }),
        block('roof', [0, 2.9, 0], [8, 3, 4], { mesh: 2 }),
      ],
      {
        meshes: paints.map((_, material) => ({ primitives: [{ attributes: { POSITION: 0 }, indices: 1, material }] })),
        materials: paints.map((color) => ({ pbrMetallicRoughness: { baseColorFactor: [...color, 1] } })),
      },
    ),
  };
  async function written(format, mirror, doors, more) {
    const bundle = await bakeRecipe({ pieces: [{ from: 'room.gltf' }], layout: ONE_PIECE }, files);
    const level = levelOf(bundle, {
      size: [8, 4, 3],
      pieces: [{ piece: 'room', at: [mirror ? 8 : 0, 0, 0], mirror }],
      doors,
      ...more,
    });
    const [{ path, content }] = await writeLevel(format, bundle, level, { files: memoryFiles(files), name: 'a' });
    const picture = decode(content);
    const channels = [0.3, 0.7].map((share) =>
      pixelOf(picture, share * picture.width, picture.height / (doors.length ? 2 : 3)),
    );
    return { path, picture, lit: channels.map((color) => color.map((byte) => (byte > 99 ? 255 : byte))) };
  }
  const doors = [{ piece: 0, at: [0, 2, 0], facing: [-1, 0, 0], width: 1, link: 0 }];

  test('shows the floor of a room under its roof, mirrored as it is placed', async () => {
    expect((await written('png', false, doors)).lit).toEqual([RED, GREEN]);
    expect((await written('png', true, doors)).lit).toEqual([GREEN, RED]);
  });

  test.each([
    ['the start', { start: [2, 2, 0] }],
    ['an actor', { actors: [{ id: 'rat#0', actor: 'rat', at: [2, 2, 0], turn: 0, in: 0 }] }],
    ['a deposit', { deposits: [{ resource: 'ore', at: [2, 2, 0], amount: 1, cells: [[1, 1, 1]], tiers: [1] }] }],
  ])('shows %s that has no mesh', async (_, more) => {
    // The floors are pure red and green, and the background is dark.
    const blueIn = ({ picture }) => picture.data.filter((byte, i) => i % picture.channels === 2 && byte > 60).length;
    const bare = blueIn(await written('png', false, doors));
    expect(blueIn(await written('png', false, doors, more))).toBeGreaterThan(bare + 100);
  });

  test('keeps the roof of a building that has no door in use', async () => {
    expect((await written('png', false, [])).lit).toEqual([BLUE, BLUE]);
  });

  test('is not the diagram, which has a format of its own', async () => {
    const { path, lit } = await written('diagram', false, []);
    expect([path, lit[0]]).toEqual(['a.diagram.png', expect.not.toSatisfy((color) => String(color) === String(BLUE))]);
  });
});
