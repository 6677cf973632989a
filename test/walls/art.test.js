import { describe, expect, test } from 'vitest';
import { inPolygon, placePoint } from '../../src/core/geometry.ts';
import { composeCollision, composeTiles, generate, verify } from '../../src/index.ts';
import { bakeRoom, CELL, layer, objects, tmj } from '../editors/drawings.js';
import { seeds } from '../helpers.js';

const layout = { kind: 'route', sections: [{ id: 'all', pieces: 4 }] };
const floor = layer('Floor', Array(7).fill('2222222'));
const gidsOf = (map, name) => [...map.layers.find((each) => each.name === name).gids];

function covers({ at, size: [width, height], rotation, points }, x, y) {
  const ring = points ?? [
    [0, 0],
    [width, 0],
    [width, height],
    [0, height],
  ];
  const placed = ring.map((point) => placePoint({ at: [...at, 0], turn: rotation, mirror: false }, point));
  return inPolygon((x + 0.5) * CELL, (y + 0.5) * CELL, placed);
}

describe('walls that are objects cover just the solid cells', () => {
  const sides = [
    { at: [0, 1], size: [1, 5] },
    { at: [6, 1], size: [1, 5] },
    { at: [0, 6], size: [7, 1] },
  ];
  test.each([
    ['rectangles', [{ at: [0, 0], size: [7, 1] }, ...sides]],
    ['a rotated rectangle', [{ at: [7, 0], size: [1, 7], rotation: 90 }, ...sides]],
    ['a tile object', [{ at: [0, 1], size: [7, 1], gid: 3 }, ...sides]],
    ['a gap', [{ at: [0, 0], size: [3, 1] }, { at: [4, 0], size: [3, 1] }, ...sides]],
    ['an edge with no wall', sides],
    [
      'a polygon',
      [
        {
          at: [0, 0],
          polygon: [
            [0, 0],
            [7, 0],
            [7, 6],
            [6, 6],
            [6, 1],
            [1, 1],
            [1, 6],
            [0, 6],
          ],
        },
        sides[2],
      ],
    ],
  ])('with %s', async (_, walls) => {
    const room = tmj([
      floor,
      objects(
        'Things',
        walls.map((wall) => ({ type: 'wall', ...wall })),
      ),
    ]);
    const keys = { solid: { class: 'wall' }, doors: { anywhere: { margin: 2 } }, turn: true, mirror: true };
    const bundle = await bakeRoom(room, keys, { layout });
    for (const seed of seeds(5)) {
      const level = generate(bundle, { seed });
      const placed = composeTiles(bundle, level).layers.find(({ name }) => name === 'Things').objects;
      const { width, cells } = composeCollision(bundle, level);
      const covered = [...cells.keys()].map((i) =>
        placed.some((wall) => covers(wall, i % width, Math.floor(i / width))),
      );
      expect(covered).toEqual([...cells].map((code) => code === '#'.charCodeAt(0)));
      expect(new Set(placed.map(({ id }) => id)).size).toBe(placed.length);
    }
  });
});

test('a gap is painted as wall, and an edge with no wall changes only in hidden layers', async () => {
  const walls = ['#.....#', '#.....#', '#.....#', '......#', '#.....#', '#.....#', '#######'];
  const room = tmj([floor, layer('Stone', walls), layer('Collision', walls, { visible: false })]);
  const bundle = await bakeRoom(room);
  const map = composeTiles(bundle, generate(bundle, { seed: 1 }));
  const shown = (name) =>
    gidsOf(map, name)
      .map((gid) => (gid ? '#' : '.'))
      .join('');
  expect(shown('Stone')).toBe(walls.with(3, '#.....#').join(''));
  expect(shown('Collision')).toBe(walls.with(3, '#.....#').with(0, '#######').join(''));
});

test('what is drawn in a shut door, or on a wall that is cut, is in neither the level nor its map', async () => {
  const walls = ['###.###', ...Array(5).fill('#.....#'), '#######'];
  const things = [
    { type: 'gem', at: [3, 0] },
    { type: 'torch', at: [0, 3] },
    { type: 'torch', at: [6, 3] },
  ].map((thing) => ({ ...thing, size: [1, 1] }));
  const room = tmj([floor, layer('Walls', walls), objects('Things', things)]);
  const doors = [0, 7].map((x) => ({ at: [x, 3.5], optional: true }));
  const bundle = await bakeRoom(room, { doors }, { layout });
  const level = generate(bundle, { seed: 1 });
  const shown = composeTiles(bundle, level).layers.find(({ name }) => name === 'Things').objects;
  expect(level.actors.map(({ at }) => at[0]).sort()).toEqual([0.5, 27.5]);
  expect(shown.map(({ at }) => at[0] / CELL).sort()).toEqual([0, 27]);
  expect(verify(bundle, level)).toEqual([]);
});
