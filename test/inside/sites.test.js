import { expect, test } from 'vitest';
import { composeNav, findPath, generate, simulate, verify } from '../../src/index.ts';
import { seeds } from '../helpers.js';
import { bakeNest, judged, MAZE, route, WALK } from './kits.js';

const SIDES = { east: [4, 0], south: [0, 4], west: [-4, 0], north: [0, -4] };
const doors = Object.entries(SIDES).map(([facing, at]) => ({ at, facing, width: 3 }));
const MODULES = {
  ...route({ locks: 1 }),
  pieces: [
    {
      id: 'hut',
      turn: true,
      boxes: [
        [
          [-4, -4, 0],
          [4, 4, 3],
        ],
      ],
      doors,
    },
  ],
};

const land = (site, more) => ({
  layout: {
    kind: 'terrain',
    size: 160,
    relief: 10,
    sites: [
      { id: 'drop', radius: 6 },
      { id: 'fort', radius: 36, ...site },
    ],
  },
  ...more,
});
const FLAT = { flat: 30, inside: 'inner.yaml' };

test.for([
  ['a maze', MAZE],
  ['rooms of cells', route()],
])('%s on a flat can be walked into', async ([, inner]) => {
  const spawn = { actors: { bat: {} }, spawn: { bat: 6 } };
  expect((await judged(await bakeNest(land(FLAT), { ...inner, ...spawn }), 2, ['nav'])).faults).toEqual([]);
});

test('what is drawn in the fill of a walk on a flat need not be reached', async () => {
  const rock = { id: 'rock', map: ['#####', '#...#', '#.v.#', '#...#', '#####'], legend: { v: { actor: 'vase' } } };
  const layout = { ...WALK.layout, except: 'rock', across: false, fill: 'rock' };
  const bundle = await bakeNest(land(FLAT), { pieces: [...WALK.pieces, rock], layout });
  const level = generate(bundle, { seed: 1 });
  expect([level.actors.some(({ actor }) => actor === 'vase'), verify(bundle, level)]).toEqual([true, []]);
});

test('nor need what is drawn within the walls of a tile', async () => {
  const pieces = [
    { id: 'lawn', edges: 'grass', map: ['...', '...', '...'] },
    { id: 'tomb', edges: 'grass', min: 1, max: 1, map: ['###', '#v#', '###'], legend: { v: { actor: 'vase' } } },
  ];
  const bundle = await bakeNest(land(FLAT), { pieces, layout: { kind: 'tiles', grid: 3, size: 4 } });
  expect(verify(bundle, generate(bundle, { seed: 1 }))).toEqual([]);
});

test('a road that cannot fork does not lead to every side of a flat', async () => {
  const tile = (id, edges) => ({ id, turn: true, map: ['...', '...', '...'], edges: { all: 'grass', ...edges } });
  const pieces = [
    tile('lawn'),
    tile('lane', { north: 'road', south: 'road' }),
    tile('bend', { north: 'road', east: 'road' }),
  ];
  const layout = { kind: 'tiles', grid: 3, size: 4, border: 'grass', connect: 'road' };
  const bundle = await bakeNest(land(FLAT), { pieces, layout });
  const level = generate(bundle, { seed: 1 });
  expect([level.insides[0].openings, verify(bundle, level)]).toEqual([undefined, []]);
});

test('a box in a room of cells leaves the land the way that is left round it', async () => {
  const cabinet = { id: 'cabinet', boxes: [{ min: [0, 0, 0], max: [1, 1, 2] }] };
  const inner = route({ sections: [{ id: 'deep', use: 'room', pieces: 3 }] });
  inner.pieces = [{ ...inner.pieces[0], parts: [{ use: 'cabinet', at: [2, 2] }] }, cabinet];
  expect((await judged(await bakeNest(land(FLAT), { ...inner, spawn: {} }), 2, ['nav'])).faults).toEqual([]);
});

test('modules that may neither turn nor mirror stand upright on a long base that does', async () => {
  const pieces = [
    {
      id: 'base',
      turn: true,
      mirror: true,
      boxes: [
        [
          [-10, -8, 0],
          [34, 12, 4],
        ],
      ],
      inside: 'inner.yaml',
    },
  ];
  const inner = { ...MODULES, pieces: [{ ...MODULES.pieces[0], turn: false }] };
  const bundle = await bakeNest(land({ use: 'base', count: 2 }, { pieces }), inner);
  for (const seed of seeds(2)) {
    const level = generate(bundle, { seed });
    expect(verify(bundle, level)).toEqual([]);
    expect(level.pieces.filter(({ inner, turn, mirror }) => inner && (turn || mirror))).toEqual([]);
  }
});

test('the walls and the lock of a compound bar the land, at any angle', async () => {
  const pieces = [
    {
      id: 'base',
      turn: 'free',
      boxes: [
        [
          [-21, -21, 0],
          [21, 21, 4],
        ],
      ],
      inside: 'inner.yaml',
    },
  ];
  const bundle = await bakeNest(land({ use: 'base' }, { pieces }), MODULES);
  for (const seed of seeds(3)) {
    const level = generate(bundle, { seed });
    expect(verify(bundle, level)).toEqual([]);
    const leads = (to, unlocked) =>
      Boolean(findPath(composeNav(bundle, level, { unlocked, blockers: false }), level.start, to, { diagonal: true }));
    const [{ start, goal }] = level.insides;
    expect([leads(start, []), leads(goal, []), leads(goal, 'all')]).toEqual([true, false, true]);
  }
});

test('an objective has a piece of a compound for its target, and the squad gets to it', async () => {
  const inner = structuredClone(MODULES);
  inner.pieces.push(
    { ...inner.pieces[0], id: 'vault', parts: [{ use: 'safe', at: [2, 2] }] },
    {
      id: 'safe',
      boxes: [
        [
          [0, 0, 0],
          [1, 1, 1],
        ],
      ],
    },
  );
  inner.layout.sections = [
    { id: 'yards', use: 'hut', pieces: 3 },
    { id: 'last', use: 'vault', pieces: 1 },
  ];
  const objectives = { crack: { site: 'fort', targets: { safe: 1 }, stages: [{ type: 'destroy', target: 'safe' }] } };
  const pieces = [
    {
      id: 'base',
      hosts: 'crack',
      boxes: [
        [
          [-21, -21, 0],
          [21, 21, 4],
        ],
      ],
      inside: 'inner.yaml',
    },
  ];
  const bundle = await bakeNest(land({ use: 'base' }, { pieces, objectives, mission: { core: 1 } }), inner);
  const level = generate(bundle, { seed: 1 });
  expect(verify(bundle, level)).toEqual([]);
  expect(level.pieces[level.objectives[0].targets[0].part]).toMatchObject({ piece: 'safe', inner: { role: 'part' } });
  expect(simulate(bundle, level).outcome).toBe('complete');
});

test('modules stand in a hall of boxes', async () => {
  const gates = doors.map(({ at, ...door }) => ({ ...door, at: at.map((along) => 5 * along) }));
  const pieces = [
    {
      id: 'hangar',
      turn: 'free',
      boxes: [
        [
          [-20, -20, 0],
          [20, 20, 8],
        ],
      ],
      doors: gates,
      inside: 'inner.yaml',
    },
  ];
  const layout = { kind: 'route', locks: 1, sections: [{ id: 'all', pieces: 2 }] };
  const bundle = await bakeNest({ pieces, layout, actors: { rat: {} }, spawn: { rat: 9 } }, MODULES);
  for (const seed of seeds(2)) expect(verify(bundle, generate(bundle, { seed }))).toEqual([]);
});
