import { importNavMesh, NavMeshQuery } from 'recast-navigation';
import { expect, test } from 'vitest';
import { memoryFiles } from '../../src/bake/index.ts';
import { verifyMeshes, writeLevel } from '../../src/formats/index.ts';
import { generate, verify } from '../../src/index.ts';
import { block, gltf } from '../gltf/files.js';
import { bakeRecipe, refusalOf } from '../helpers.js';

const DOORS = [
  { at: [0, 2, 0], facing: 'west', width: 2 },
  { at: [8, 2, 0], facing: 'east', width: 2 },
];

/** Three halls in a row, each with a roof and whatever else is given. */
async function halls(nodes, more) {
  const shell = [block('floor', [0, -0.2, 0], [8, 0, 4]), block('roof', [0, 2.9, 0], [8, 3, 4])];
  const files = { 'hall.gltf': gltf([...shell, ...nodes]) };
  const layout = { kind: 'route', sections: [{ id: 'all', pieces: 3 }] };
  const bundle = await bakeRecipe({ pieces: [{ from: 'hall.gltf', doors: DOORS }], layout, ...more }, files);
  const level = generate(bundle, { seed: 1 });
  expect(verify(bundle, level)).toEqual([]);
  return [bundle, level, { files: memoryFiles(files) }];
}

test.each([
  ['nothing', [], true],
  ['a kerb', [block('kerb', [2, 0, 0], [2.5, 0.2, 4])], true],
  ['a wall with a gap', [block('wall', [2, 0, 0], [2.2, 2.9, 2.6])], true],
  ['a curtain', [block('curtain', [2, 0, 0], [2.2, 2.9, 4], { extras: { passable: true } })], true],
  ['a wall with a slit', [block('wall', [2, 0, 0], [2.2, 2.9, 3.5])], false],
  ['a ledge', [block('ledge', [2, 0, 0], [3, 0.6, 4])], false],
  ['a low beam', [block('beam', [2, 1.2, 0], [2.2, 1.4, 4])], false],
])('a hall with %s', async (_, nodes, isWalked) => {
  const found = await verifyMeshes(...(await halls(nodes)));
  expect(found.length === 0).toBe(isWalked);
  for (const each of found)
    expect(each).toMatchObject({ code: 'mesh-in-the-way', message: expect.stringContaining('`hall`') });
});

test('a part that is decoration is walked through', async () => {
  const pieces = [
    { from: 'hall.gltf', hide: 'vines', doors: DOORS, parts: [{ use: 'vines', at: [3, 0, 0] }] },
    { from: 'hall.gltf', nodes: 'vines', cover: 'decoration' },
  ];
  const [bundle, level, options] = await halls([block('vines', [0, 0, 0], [0.2, 2.5, 4])], { pieces });
  expect(level.pieces.filter(({ piece }) => piece === 'vines')).toHaveLength(3);
  expect(await verifyMeshes(bundle, level, options)).toEqual([]);
});

test("the recipe's player is the one who walks", async () => {
  const beam = block('beam', [2, 1.2, 0], [2.2, 1.4, 4]);
  expect(await verifyMeshes(...(await halls([beam], { player: { height: 1 } })))).toEqual([]);
});

test('the files hold the floor and not the roof, and Detour finds a way on them', async () => {
  const [bundle, level, options] = await halls([]);
  const [json, tiles] = await writeLevel('navmesh', bundle, level, options);
  const { vertices, triangles } = JSON.parse(json.content);
  expect(Math.max(...vertices.map(([, y]) => Math.abs(y - level.start[2])))).toBeLessThan(0.11);
  const areas = triangles
    .map((corners) => corners.map((index) => vertices[index]))
    .map(([a, b, c]) => ((b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2])) / 2);
  expect(Math.min(...areas)).toBeGreaterThan(0);
  expect(areas.reduce((total, area) => total + area)).toBeCloseTo(23.2 * 3.2, -1);

  const [start, goal] = [level.start, level.goal].map(([x, z, y]) => ({ x, y, z }));
  const { path } = new NavMeshQuery(importNavMesh(tiles.content).navMesh).computePath(start, goal);
  expect(path.at(-1).x).toBeCloseTo(goal.x);
});

/** A room with something across all of it, but for its top row. */
async function crossed(glyph, more, top = '.') {
  const row = (middle, end = '#') => `${end}..${middle}..${end}`;
  const map = ['#######', row(top), row(glyph), row(glyph, '+'), row(glyph), '#######'];
  const bundle = await bakeRecipe({
    pieces: [{ id: 'a', map, legend: { c: { actor: 'crate' } } }],
    actors: { crate: { blocks: true } },
    layout: { kind: 'route', sections: [{ id: 'all', pieces: 3 }] },
    ...more,
  });
  return [bundle, generate(bundle, { seed: 1 }), { files: memoryFiles({}) }];
}

test.each(['^', '~', '!', 'c'])('the way leads around `%s`', async (glyph) => {
  const made = await crossed(glyph);
  const [, tiles] = await writeLevel('navmesh', ...made);
  const [left, top] = made[1].pieces[1].at;
  const [from, to] = [1.5, 5.5].map((x) => ({ x: left + x, y: 0, z: top + 3.5 }));
  const { path } = new NavMeshQuery(importNavMesh(tiles.content).navMesh).computePath(from, to);
  expect(path.at(-1).x).toBeCloseTo(to.x);
  expect(Math.min(...path.map(({ z }) => z - top))).toBeLessThan(2);
  expect(await verifyMeshes(...made)).toEqual([]);
});

test.each([
  ['~', { swims: true }],
  ['!', { survives: true }],
  ['^', { dash: 3 }],
])('`%s` is not in the way of a player with %o', async (glyph, player) => {
  expect(await verifyMeshes(...(await crossed(glyph, { player }, glyph)))).toEqual([]);
});

test('a level in side view has none', async () => {
  const bundle = await bakeRecipe({
    view: 'side',
    pieces: [{ id: 'a', size: [4, 4] }],
    layout: { kind: 'route', sections: [{ id: 'all', pieces: 1 }] },
  });
  expect(await refusalOf(() => writeLevel('navmesh', bundle, generate(bundle, { seed: 1 })))).toMatchObject([
    { code: 'no-navmesh' },
  ]);
});

test.each([
  ['a long room', [12, 4, 7], [12, 2, 3.5]],
  ['a short room', [6, 6, 8], [6, 3, 4.5]],
  ['a shaft', [6, 6, 14], [6, 3, 10]],
  ['a wide, shallow room', [4, 14, 8], [4, 3, 5]],
  ['the same from its other end', [4, 14, 8], [4, 11, 5]],
])('the greybox ramp to a high door in %s can be walked', async (_, size, at) => {
  const end = {
    boxes: [
      [
        [0, 0, 0],
        [4, 4, 3],
      ],
    ],
    max: 1,
  };
  const bundle = await bakeRecipe({
    pieces: [
      { id: 'a', ...end, doors: [{ at: [4, 2, 0], facing: 'east' }] },
      {
        id: 'b',
        boxes: [[[0, 0, 0], size]],
        doors: [
          { at: [0, size[1] / 2, 0], facing: 'west' },
          { at, facing: 'east' },
        ],
      },
      { id: 'c', ...end, doors: [{ at: [0, 2, 0], facing: 'west' }] },
    ],
    doors: { default: { width: 2 } },
    layout: { kind: 'route', sections: ['a', 'b', 'c'].map((id) => ({ id: `in-${id}`, use: id, pieces: 1 })) },
  });
  expect(await verifyMeshes(bundle, generate(bundle, { seed: 1 }), { files: memoryFiles({}) })).toEqual([]);
});
