import RAPIER from '@dimforge/rapier2d-compat';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { NAV } from '../../src/compose/nav/grid.ts';
import { composeNav } from '../../src/compose/nav/index.ts';
import { composeShapes } from '../../src/compose/shapes/index.ts';
import { outlinesOf, rectanglesOf } from '../../src/compose/shapes/merge.ts';
import { writeLevel } from '../../src/formats/index.ts';
import { generate } from '../../src/index.ts';
import { bakeWalk, kitWithout } from '../walk/kit.js';

/** How often the outlines wind clockwise round a point. */
const windingAt = (outlines, x, y) =>
  outlines
    .flatMap((outline) => outline.map((from, i) => [from, outline[(i + 1) % outline.length]]))
    .filter(([from, to]) => from[0] > x && from[1] < y !== to[1] < y)
    .reduce((sum, [from, to]) => sum + Math.sign(to[1] - from[1]), 0);

test('rectangles and outlines each cover every solid cell once, and no other', () => {
  const covers = (solid) => {
    const grid = { width: 8, height: 6, cells: Uint8Array.from(solid) };
    const [rectangles, outlines] = [rectanglesOf(grid, 1), outlinesOf(grid, 1)];
    const centres = solid.map((_, cell) => [(cell % 8) + 0.5, Math.floor(cell / 8) + 0.5]);
    const holding = ([px, py]) =>
      rectangles.filter(({ x, y, width, height }) => px > x && px < x + width && py > y && py < y + height);
    expect(centres.map((centre) => holding(centre).length)).toEqual(solid);
    expect(centres.map((centre) => windingAt(outlines, ...centre))).toEqual(solid);
    const isCorner = (_, i, all) => [0, 1].every((axis) => all.at(i - 1)[axis] !== all[(i + 1) % all.length][axis]);
    expect(outlines.every((outline) => outline.every(isCorner))).toBe(true);
  };
  fc.assert(fc.property(fc.array(fc.nat(1), { minLength: 48, maxLength: 48 }), covers), { seed: 5, numRuns: 200 });
});

test('cells are merged, and the file holds the same', async () => {
  const room = { id: 'room', map: ['#####', '#==H#', '+==H+', '#^^.#', '#####'] };
  const bundle = await bakeWalk({ pieces: 2, avoid: ['north', 'south', 'west'], match: 'atLeast' }, [room]);
  const level = generate(bundle, { seed: 1 });
  const shapes = composeShapes(bundle, level);
  expect(shapes.solids[0]).toEqual({ x: 0, y: 0, width: 10, height: 1 });
  expect(shapes.outlines.map((outline) => outline.length)).toEqual([4, 12]);
  expect(shapes.platforms.map(({ width, height }) => [width, height])).toEqual(Array(4).fill([2, 1]));
  expect([shapes.ladders[0], shapes.hazards[0]]).toEqual([
    { x: 3, y: 1, width: 1, height: 2 },
    { x: 1, y: 3, width: 2, height: 1 },
  ]);
  expect(shapes.doors).toEqual([
    {
      segment: [
        [5, 2],
        [5, 3],
      ],
      facing: [1, 0, 0],
      state: 'open',
    },
  ]);
  const [{ content }] = await writeLevel('collision', bundle, level);
  expect(JSON.parse(content)).toMatchObject({ ...shapes, size: level.size, fingerprint: level.fingerprint });
});

test.each(['solids', 'outlines', 'cave'])(
  'a ray in Rapier passes the %s exactly where the nav grid has a step',
  async (form) => {
    await RAPIER.init();
    const doors = { anywhere: { width: 1, margin: 1 } };
    const rock = [
      [
        [1.2, 1.1],
        [3.3, 1.4],
        [3.2, 1.8],
      ],
      [
        [2.9, 2.2],
        [3.1, 2.2],
        [3.1, 3.8],
        [2.9, 3.8],
      ],
    ];
    const pieces = [...kitWithout(), { id: 'cave', size: [5, 5], turn: true, mirror: true, weight: 0.5, doors, rock }];
    const bundle = await bakeWalk({ pieces: 30 }, pieces);
    const level = generate(bundle, { seed: 1 });
    const [shapes, { width, cells }] = [composeShapes(bundle, level), composeNav(bundle, level)];

    const world = new RAPIER.World({ x: 0, y: 0 });
    const lines = [
      ...shapes.walls,
      ...{ solids: shapes.rock, outlines: [...shapes.rock, ...shapes.outlines], cave: shapes.cave }[form].map((all) => [
        ...all,
        all[0],
      ]),
    ];
    for (const line of lines) world.createCollider(RAPIER.ColliderDesc.polyline(Float32Array.from(line.flat())));
    for (const { x, y, width, height } of form === 'solids' ? shapes.solids : [])
      world.createCollider(
        RAPIER.ColliderDesc.cuboid(width / 2, height / 2).setTranslation(x + width / 2, y + height / 2),
      );
    world.step();

    const walkable = [...cells.keys()].filter((cell) => cells[cell] & NAV.walkable);
    const exitsOf = (cell) =>
      [
        [1, 0],
        [0, 1],
        [-1, 0],
        [0, -1],
      ].reduce((exits, [x, y], side) => {
        const ray = new RAPIER.Ray({ x: (cell % width) + 0.5, y: Math.floor(cell / width) + 0.5 }, { x, y });
        return world.castRay(ray, 1, true) ? exits : exits | (1 << side);
      }, 0);
    expect([shapes.rock.length > 10, shapes.walls.length > 20, shapes.solids.length > 20]).toEqual([true, true, true]);
    expect(walkable.map((cell) => cells[cell] & NAV.exits)).toEqual(walkable.map(exitsOf));
    world.free();
  },
);
