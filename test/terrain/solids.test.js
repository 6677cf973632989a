import { expect, test } from 'vitest';
import { greyboxMeshes } from '../../src/compose/greybox/index.ts';
import { composeNav, findPath, generate, verify } from '../../src/index.ts';
import { planFor } from '../../src/model/plan.ts';
import { block, gltf } from '../gltf/files.js';
import { bakeRecipe, seeds } from '../helpers.js';
import { apart, bakeLand, box } from './kit.js';

const PIECES = [
  box('yard', [12, 12, 3], { parts: [{ use: 'rock' }] }),
  box('rock', [4, 4, 2]),
  box('tower', [4, 4, 9], { cover: 'solid' }),
];
const SITES = [
  { id: 'drop', radius: 20, use: 'yard', spawn: { guard: 3 } },
  { id: 'watch', radius: 10, use: 'tower' },
];

test("the greybox paves a site's open boxes, and builds up those that are solid", async () => {
  const bundle = await bakeLand({ sites: SITES }, { pieces: PIECES });
  const level = generate(bundle, { seed: 1 });
  const tops = greyboxMeshes(planFor(bundle, level), level).map(({ piece, mesh }) => [
    level.pieces[piece].piece,
    Math.max(...mesh.positions.filter((_, i) => i % 3 === 2)),
  ]);
  expect(Object.fromEntries(tops)).toEqual({ yard: expect.closeTo(0.05), rock: 2, tower: 9 });
});

test.each([
  ['does not stand on dry land', (guard) => guard.at[2]++],
  ['is inside `rock`', (guard, { sites }) => (guard.at = [...sites[0].at])],
])("verify finds a site's actor that %s", async (words, spoil) => {
  const bundle = await bakeLand({ sites: SITES }, { pieces: PIECES });
  const level = generate(bundle, { seed: 1 });
  expect(verify(bundle, level)).toEqual([]);
  spoil(level.actors[0], level);
  expect(verify(bundle, level).at(-1).message).toContain(words);
});

test('verify finds an actor that cannot be walked to', async () => {
  const bundle = await bakeLand({ sites: [{ id: 'drop', radius: 10 }] }, { spawn: { guard: 1 } });
  const level = generate(bundle, { seed: 1 });
  const { heights, columns, max } = level.terrain;
  heights[columns + 1] = 65535;
  heights[1] = heights[columns] = heights[columns + 2] = heights[2 * columns + 1] = 0;
  level.actors[0].at = [2, 2, max];
  expect(verify(bundle, level).at(-1).message).toContain('cannot be walked to');
});

// A model of the room's size is its shell. A plain box of that size would be built as one solid block, and is left out.
test.each([
  [{ from: 'shell.gltf' }, ['hall', 'shell', 'pillar']],
  [box('shell', [8, 8, 3]), ['hall', 'pillar']],
])("nothing stands in a module's pillar, but its shell holds actors: %#", async (shell, placed) => {
  const files = { 'shell.gltf': gltf([block('shell', [-4, 0, -4], [4, 3, 4])]) };
  const bundle = await bakeRecipe(
    {
      pieces: [
        box('hall', [8, 8, 3], { parts: [{ use: 'shell' }, { use: 'pillar' }] }),
        shell,
        box('pillar', [4, 4, 3]),
      ],
      actors: { rat: {} },
      layout: { kind: 'route', sections: [{ id: 'one', use: 'hall', pieces: 1, spawn: { rat: { density: 1 } } }] },
    },
    files,
  );
  for (const seed of seeds(2)) {
    const level = generate(bundle, { seed });
    expect(level.pieces.map(({ piece }) => piece)).toEqual(placed);
    expect(level.actors).toHaveLength(64 - 16);
    for (const at of [level.start, ...level.actors.map(({ at }) => at)]) expect(apart(at, [4, 4])).toBeGreaterThan(2.5);
  }
});

test.each([1, 4, 8])(
  'however many blockers there are, they leave a way on a nav grid of spacing %i',
  async (spacing) => {
    const spawn = { crate: { density: 1 } };
    const sites = [
      { id: 'drop', radius: 20, spawn },
      { id: 'out', goal: true, radius: 20, spawn },
    ];
    const bundle = await bakeLand({ sites, spacing, size: 128 }, { actors: { crate: { blocks: true } } });
    for (const seed of seeds(3)) {
      const level = generate(bundle, { seed });
      expect(level.actors.length).toBeGreaterThan(20);
      expect(findPath(composeNav(bundle, level), level.start, level.goal)).toBeDefined();
    }
  },
);
