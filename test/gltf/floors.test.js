import { describe, expect, test } from 'vitest';
import { unplacePoint } from '../../src/core/geometry.ts';
import { tidy } from '../../src/core/maths.ts';
import { generate, verify } from '../../src/index.ts';
import { bakeRecipe, describeData, seeds } from '../helpers.js';
import { block, gltf } from './files.js';
import { DUNGEON, filesIn } from './packs.js';

/** A box in a level's space. */
const solid = ([x0, y0, z0], [x1, y1, z1], more) => block('solid', [x0, z0, y0], [x1, z1, y1], more);
const FLOOR = solid([0, -4, -0.2], [12, 4, 0]);
const WALLS = [solid([0, -4, 0], [12, -3.3, 6]), solid([0, 3.3, 0], [12, 4, 6])];
const doorsTo = (z, y = 0) => [
  { at: [0, 0, 0], facing: 'west', width: 2 },
  { at: [12, y, z], facing: 'east', width: 2 },
];

/** A hall of these nodes between two bare ends. */
function hallOf(nodes, { hall, pieces = [], spawn, files, ...keys } = {}) {
  const end = (id, x, facing) => ({ id, boxes: [[[0, -2, 0], [4, 2, 3]]], doors: [{ at: [x, 0], facing, width: 2 }] }); // prettier-ignore
  const recipe = {
    pieces: [
      { id: 'hall', ...(nodes && { from: 'hall.gltf' }), doors: doorsTo(0), ...hall },
      end('first', 4, 'east'),
      end('last', 0, 'west'),
      ...pieces,
    ],
    actors: { coin: {}, crate: { blocks: true } },
    layout: {
      kind: 'route',
      sections: ['first', 'hall', 'last'].map((id) => ({ id, use: id, pieces: 1, ...(id === 'hall' && { spawn }) })),
    },
    ...keys,
  };
  return bakeRecipe(recipe, { 'hall.gltf': gltf(nodes ?? []), ...files });
}

/** Where the actors stand in the hall. */
function spotsIn(bundle, seed = 1) {
  const level = generate(bundle, { seed });
  expect(verify(bundle, level)).toEqual([]);
  return level.actors.map(({ at }) => at.map((value, axis) => value - level.pieces[1].at[axis]));
}

const spawn = { coin: { density: 1 } };
const coinsIn = async (nodes, keys) => spotsIn(await hallOf(nodes, { spawn, ...keys }));
const count = (spots, [x0, y0], [x1, y1]) => spots.filter(([x, y]) => x > x0 && x < x1 && y > y0 && y < y1).length;

describe('actors in a module without sockets', () => {
  const BOUNDS = [[[0, -4, 0], [12, 4, 6]]]; // prettier-ignore
  const pillar = solid([4, -2, 0], [7, 1, 6]);

  test.each([
    ['a hollow pillar', [FLOOR, pillar], 0],
    ['a table', [FLOOR, solid([4, -2, 0.7], [7, 1, 0.8])], 0],
    ['a low bed', [FLOOR, solid([4, -2, 0], [7, 1, 0.45])], 0],
    ['a pit', [solid([0, 1, -1], [12, 4, 0]), solid([0, -4, -1], [4, 4, 0]), solid([7, -4, -1], [12, 4, 0])], 0],
    ['a pillar where no floor is modelled', [pillar], 0],
    ['a beam overhead', [FLOOR, solid([4, -2, 2.5], [7, 1, 3])], 9],
    ['a passable bush', [FLOOR, { extras: { passable: true }, children: [pillar] }], 9],
  ])('mind %s', async (_, nodes, there) => {
    const spots = await coinsIn([...WALLS, ...nodes]);
    expect(count(spots, [4, -2], [7, 1])).toBe(there);
    expect(count(spots, [8, -3], [11, 3])).toBe(18);
    expect(spots.filter(([, y]) => Math.abs(y) > 3)).toEqual([]);
  });

  test('stay out of a nook that is walled off, and pass a door that was modelled shut', async () => {
    const leaves = [0.6, 11.3].map((x) => solid([x, -4, 0], [x + 0.1, 4, 3]));
    const spots = await coinsIn([FLOOR, ...leaves, solid([0, 1.9, 0], [12, 2, 3])]);
    expect([count(spots, [2, 2], [10, 4]), count(spots, [2, -3], [10, 1])]).toEqual([0, 32]);
  });

  test.each([
    [0.2, 0.2],
    [0.4, 0.4],
    [-0.4, -0.4],
    [-0.1, 0, { boxes: BOUNDS }],
  ])('stand on a floor that lies %d from the sills, within their boxes', async (top, height, hall) => {
    const spots = await coinsIn([solid([0, -4, top - 0.4], [12, 4, top]), ...WALLS], { hall });
    expect(new Set(spots.map(([, , z]) => tidy(z)))).toEqual(new Set([height]));
  });

  test('find a way that runs between the middles of cells', async () => {
    const spots = await coinsIn([FLOOR, solid([0, -4, 0], [12, -0.6, 3]), solid([0, 0.6, 0], [12, 4, 3])]);
    expect(new Set(spots.map(([, y]) => Math.abs(y)))).toEqual(new Set([0.25]));
  });

  test('keep out of a shell that is a part', async () => {
    const spots = await coinsIn(undefined, {
      hall: { boxes: BOUNDS, parts: [{ use: 'shell', at: [12, 0], turn: 180 }] },
      pieces: [{ from: 'shell.gltf' }],
      files: { 'shell.gltf': gltf([FLOOR, pillar]) },
    });
    expect([count(spots, [5, -1], [8, 2]), count(spots, [1, -3], [4, 3])]).toEqual([0, 18]);
  });

  test('do not block a gap in an inner wall', async () => {
    const wall = [solid([5.9, -4, 0], [6.1, -0.8, 3]), solid([5.9, 0.8, 0], [6.1, 4, 3])];
    const bundle = await hallOf([FLOOR, ...wall], { spawn: { crate: { density: 1 } } });
    for (const seed of seeds(5)) {
      const crates = spotsIn(bundle, seed);
      expect(crates.length).toBeGreaterThan(10);
      expect(count(crates, [5, -1], [7, 1])).toBe(0);
    }
  });

  test('keep out of the furniture of a level that lies inside a site', async () => {
    const inner = {
      format: 1,
      pieces: [{ from: 'hall.gltf', doors: doorsTo(0) }],
      layout: { kind: 'route', sections: [{ id: 'all', pieces: 1 }] },
    };
    const layout = {
      kind: 'terrain',
      size: 96,
      sites: [{ id: 'base', radius: 16, flat: 15, inside: 'inner.json', spawn }],
    };
    const files = { 'inner.json': JSON.stringify(inner), 'hall.gltf': gltf([FLOOR, ...WALLS, pillar]) };
    const level = generate(await bakeRecipe({ actors: { coin: {} }, layout }, files), { seed: 1 });
    const hall = level.pieces.find(({ piece }) => piece === 'hall');
    const spots = level.actors.map(({ at }) => unplacePoint(hall, at));
    expect(count(spots, [4, -2], [7, 1])).toBe(0);
    expect(count(spots, [8, -3], [11, 3])).toBeGreaterThan(9);
  });

  test("keep out of the walls of a site's own piece", async () => {
    const layout = { kind: 'terrain', size: 96, sites: [{ id: 'base', radius: 16, flat: 15, use: 'hall', spawn }] };
    const recipe = { pieces: [{ from: 'hall.gltf' }], actors: { coin: {} }, layout };
    const level = generate(await bakeRecipe(recipe, { 'hall.gltf': gltf([...WALLS, pillar]) }), { seed: 1 });
    const spots = level.actors.map(({ at }) => unplacePoint(level.pieces[0], at));
    expect([count(spots, [4, -2], [7, 1]), count(spots, [0, 3.2], [12, 4])]).toEqual([0, 0]);
    expect(count(spots, [8, -3], [11, 3])).toBeGreaterThan(9);
  });

  test('have all the floor in a bundle that was baked without its measure', async () => {
    const bundle = JSON.stringify(await hallOf([FLOOR, pillar], { spawn }));
    expect(spotsIn(JSON.parse(bundle, (key, value) => (key === 'floor' ? undefined : value)))).toHaveLength(96);
  });
});

describe('parts in a module with a mesh', () => {
  async function stands(nodes, box, { hall, pieces = [], files }) {
    const parts = [...(hall.parts ?? []), { use: 'crate' }];
    const bundle = await hallOf(nodes, { hall: { ...hall, parts }, pieces: [...pieces, { id: 'crate', boxes: [box] }], files }); // prettier-ignore
    const level = generate(bundle, { seed: 1 });
    expect(verify(bundle, level)).toEqual([]);
    expect(level.pieces.length).toBeGreaterThanOrEqual(2 + parts.length);
    return level.pieces.some(({ piece }) => piece === 'crate');
  }

  // The stairs climb along the north wall, and a gallery leads from their head to the door.
  const flight = Array.from({ length: 8 }, (_, n) => solid([2 + n, -4, 0], [3 + n, -2, (n + 1) * 0.375]));
  const gallery = solid([10, -4, 2.8], [12, 4, 3]);
  const hall = { doors: doorsTo(3), boxes: [[[0, -4, 0], [12, 4, 6]]] }; // prettier-ignore

  // prettier-ignore
  describe.each([
    ['on the stairs', [[5, -4, 1], [6, -2, 3]], false],
    ['on the gallery, across the way', [[10, -2, 3], [12, -1.5, 4]], false],
    ['on the gallery, past the door', [[10, 3, 3], [12, 4, 4]], true],
    ['under the gallery', [[10, -2, 0], [12, -1, 1]], true],
    ['where straight stairs would be', [[5, -1, 0], [7, 1, 4]], true],
  ])('a crate %s', (_, box, stays) => {
    test('of its own mesh', async () => expect(await stands([FLOOR, ...flight, gallery], box, { hall })).toBe(stays));

    test('of its parts', async () => {
      const files = { 'low.gltf': gltf(flight.slice(0, 4)), 'high.gltf': gltf([...flight.slice(4), gallery]) };
      const keys = { hall: { ...hall, parts: [{ use: 'low' }, { use: 'high' }] }, pieces: [{ from: Object.keys(files) }], files };
      expect(await stands(undefined, box, keys)).toBe(stays);
    });
  });

  test('leave open the one gap in an inner wall', async () => {
    const nodes = [FLOOR, solid([5.9, -4, 0], [6.1, 2, 3])];
    const crateAt = (y) => stands(nodes, [[5, y, 0], [7, y + 2, 1]], { hall: {} }); // prettier-ignore
    expect([await crateAt(2), await crateAt(-3)]).toEqual([false, true]);
  });
});

describeData('gltf-kaykit-dungeon', "KayKit's meshes", (folder) => {
  test('hold no actor in a corner piece that covers half its room', async () => {
    const room = {
      id: 'room',
      boxes: [[[-2, -2, 0], [2, 2, 4]]], // prettier-ignore
      doors: [{ at: [0, -2], facing: 'north' }],
      parts: [{ use: 'floor_tile_large' }, { use: 'wall_Tsplit', at: [0, 0.5] }],
    };
    const pieces = [DUNGEON.pieces[0], { from: 'wall_Tsplit.gltf.glb' }, room];
    const layout = { kind: 'route', sections: [{ id: 'all', use: 'room', pieces: 1 }] };
    const level = generate(await bakeRecipe({ pieces, actors: { coin: {} }, spawn, layout }, filesIn(folder)), {
      seed: 1,
    });
    const depths = level.actors.map(({ at }) => at[1] - level.pieces[0].at[1]);
    expect(new Set(depths)).toEqual(new Set([-1.5, -0.5]));
  });
});
