import { describe, expect, test } from 'vitest';
import { checkBundle } from '../../src/bake/index.ts';
import { generate, verify } from '../../src/index.ts';
import { bakeRecipe, seeds } from '../helpers.js';
import { faultsIn } from '../sound/flood.js';
import { written } from '../sound/written.js';

const rows = (text) => text.split(' ');
const legend = { c: { actor: 'crate' }, g: { actor: 'gem' }, G: { actor: 'goal' }, s: { socket: ['start'] } };
const piece = (id, map, more) => ({ id, turn: true, legend, map: rows(map), ...more });
const PLAZA = piece('plaza', '##+## #...# +...+ #...# ##+##');
const ACTORS = { crate: { blocks: true }, coin: {} };

const route = (pieces, more, use) => ({ kind: 'route', sections: [{ id: 'all', pieces, use }], ...more });
const layoutsOf = (use) => ({
  route: route(5, {}, use),
  graph: {
    kind: 'graph',
    rooms: { a: { use }, b: { use }, c: { use }, d: { use } },
    links: [
      ['a', 'b'],
      ['b', 'c'],
      ['b', 'd'],
    ],
  },
  walk: { kind: 'walk', grid: 5, pieces: 5, match: 'atLeast', use },
});

async function levelsOf(recipe, count = 10) {
  const bundle = await bakeRecipe({ actors: ACTORS, ...recipe });
  const levels = seeds(count).map((seed) => generate(bundle, { seed }));
  for (const level of levels) expect(verify(bundle, level)).toEqual([]);
  return Object.assign(levels, { bundle });
}

/** The levels of a recipe, once a plain flood fill of their text has found them sound. */
async function soundLevels(recipe, count) {
  const levels = await levelsOf(recipe, count);
  for (const level of levels)
    expect(faultsIn(await written(levels.bundle, level, { formats: ['txt'] }), { actors: ACTORS, ...recipe })).toEqual(
      [],
    );
  return levels;
}

const placed = (levels, id) => levels.flatMap(({ pieces }) => pieces.filter(({ piece }) => piece === id));

describe.each(['route', 'graph', 'walk'])('on a %s', (kind) => {
  const views = [{}, { view: 'side' }, { player: { radius: 0.3 } }];

  test.each(views)('with %j, no way leads through a hazard or a drawn blocker', async (more) => {
    const pieces = [
      PLAZA,
      piece('ditch', '##+## #.^.# +.^.+ #.^.# #####'),
      piece('jam', '##### ##### +.c.+ ##### #####'),
      piece('plugged', '##### #...# +c..# ##..# #####'),
      piece('detour', '##### #...# +.c.+ #.^.# #####'),
    ].map((each) => ({ ...each, turn: !more.view, mirror: true }));
    const levels = await soundLevels({ pieces, layout: layoutsOf()[kind], spawn: { coin: 2 }, ...more });
    expect(placed(levels, 'detour')).not.toEqual([]);
    expect(placed(levels, 'plugged')).toEqual([]);
  });

  test('a part made of boxes stands before a door only while that is shut', async () => {
    const cupboard = {
      id: 'cupboard',
      boxes: [
        [
          [0, 0, 0],
          [0.6, 1, 2],
        ],
      ],
    };
    const pieces = [{ ...PLAZA, turn: false, parts: { use: 'cupboard', at: [3.4, 2] } }, cupboard];
    const levels = await soundLevels({ pieces, layout: layoutsOf('plaza')[kind], spawn: { coin: { density: 1 } } });
    for (const level of levels) {
      for (const [index, { piece }] of level.pieces.entries()) {
        const isUsed = level.doors.some((door) => door.piece === index && door.facing[0] > 0 && door.link >= 0);
        if (piece === 'plaza') expect(level.pieces.some(({ parent }) => parent === index)).toBe(!isUsed);
      }
    }
  });
});

describe('a drawn blocker', () => {
  const JAM = piece('jam', '##### +.c.+ #####');

  test('is named when it leaves no level, and as a gate it may bar the way', async () => {
    const end = piece('end', '### #.+ ###', { max: 2 });
    const recipe = { pieces: [JAM, end], layout: route(4) };
    const diagnostics = checkBundle(await bakeRecipe({ ...recipe, actors: ACTORS }));
    expect(diagnostics.map(({ kind }) => kind)).toContain('impossible');
    const { message, help } = diagnostics.find(({ code }) => code === 'cannot-cross');
    expect(message).toBe('`crate` bars the way through `jam`');
    expect(help).toContain('blocks: gate');
    const levels = await soundLevels({ ...recipe, actors: { crate: { blocks: 'gate' } } }, 1);
    expect(placed(levels, 'jam').length).toBeGreaterThan(1);
  });

  test('keeps the part that holds it out of a passage', async () => {
    const parts = [
      { use: 'load', at: [2, 1] },
      { use: 'load', at: [2, 2] },
    ];
    const pieces = [piece('lane', '##### +...+ #...# #####', { parts }), piece('load', 'c')];
    const [level] = await soundLevels({ pieces, layout: route(3) }, 1);
    expect(level.actors.filter((actor) => actor.in === level.path[1])).toHaveLength(1);
  });

  test('fills the cell that it was drawn in when its piece is upside down in side view', async () => {
    const pieces = [piece('end', '### #.+ ###'), JAM];
    const [{ pieces: laid }] = await levelsOf({ view: 'side', pieces: [...pieces, PLAZA], layout: route(12) }, 1);
    expect(laid.slice(1, -1).map(({ piece }) => piece)).not.toContain('jam');
  });

  const WEST_EAST = [
    { at: [0, 2.5], facing: 'west' },
    { at: [5, 2.5], facing: 'east' },
  ];
  test.each([
    ['cells', { map: rows('##### #...# +...+ #...# #####') }],
    [
      'boxes',
      {
        boxes: [
          [
            [0, 0, 0],
            [5, 5, 3],
          ],
        ],
        doors: WEST_EAST,
      },
    ],
  ])('bars all of its drawn size, in a piece of %s', async (_, shape) => {
    const pieces = ['open', 'narrow', 'shut'].map((id) => ({ id, ...shape }));
    const bundle = structuredClone(await bakeRecipe({ pieces, actors: ACTORS, layout: route(12) }));
    for (const { id, shape } of bundle.recipe.pieces)
      if (id !== 'open')
        shape.objects = [{ actor: 'crate', at: [2.5, 2.5, 0], turn: 0, size: [1, id === 'shut' ? 4 : 1] }];
    const { path, pieces: laid } = generate(bundle, { seed: 1 });
    expect(new Set(path.slice(1, -1).map((index) => laid[index].piece))).toEqual(new Set(['open', 'narrow']));
  });

  test('is never walled in by others', async () => {
    const pieces = [piece('store', '###### #c...# #....+ #....# ######')];
    await soundLevels({ pieces, layout: route(2), spawn: { crate: { density: 1 } } });
  });
});

test('two wide doors whose open cells would not meet are never joined', async () => {
  const dam = piece('dam', '##### +...+ +...+ #####', { turn: false, mirror: true });
  const leak = piece('leak', '##### +^..+ +..^+ #####', { turn: false, mirror: true });
  await soundLevels({ pieces: [dam, leak], layout: route(6) });
});

describe('in a module', () => {
  const doors = [
    { at: [0, 3], facing: 'west', width: 2 },
    { at: [6, 3], facing: 'east', width: 2 },
  ];
  const hall = (parts) => ({
    id: 'hall',
    boxes: [
      [
        [0, 0, 0],
        [6, 6, 3],
      ],
    ],
    doors,
    parts,
  });
  const box = (id, ...size) => ({ id, boxes: [[[0, 0, 0], size]] });
  const layout = { kind: 'route', sections: [{ id: 'all', use: 'hall', pieces: 3 }] };

  test('the second half of a fence is left out where the way leads through, and a rug is not', async () => {
    const parts = [
      { use: 'fence', at: [3, 0] },
      { use: 'fence', at: [3, 3] },
      { use: 'rug', at: [0, 0] },
    ];
    const pieces = [hall(parts), box('fence', 0.1, 3, 2), box('rug', 6, 6, 0.1)];
    const [level] = await levelsOf({ pieces, layout, spawn: { coin: { density: 1 } } }, 1);
    const within = (index) => level.pieces.filter(({ parent }) => parent === index).map(({ piece }) => piece);
    expect(level.path.map(within).map(String)).toEqual(['fence,fence,rug', 'fence,rug', 'fence,fence,rug']);
    // Nothing lies behind the two whole fences.
    for (const { at } of [...level.actors, { at: level.start }, { at: level.goal }]) {
      expect(at[0]).toBeGreaterThan(3);
      expect(at[0]).toBeLessThan(15);
    }
  });

  test('with stairs, a part is left out of a doorway in use, and stays under one', async () => {
    const parts = [0, 5].map((x) => ({ use: 'wardrobe', at: [x, 1.5] }));
    const stairs = { ...box('hall', 6, 6, 6), doors: [doors[0], { ...doors[1], at: [6, 3, 3] }], parts };
    const [level] = await levelsOf({ pieces: [stairs, box('wardrobe', 1, 3, 2)], layout }, 1);
    const count = (index) => level.pieces.filter(({ parent }) => parent === index).length;
    const byHeight = level.path.toSorted((a, b) => level.pieces[a].at[2] - level.pieces[b].at[2]);
    expect(byHeight.map(count)).toEqual([2, 1, 1]);
  });

  test('nothing stands in the art of a shut door', async () => {
    const pieces = [
      hall(),
      {
        id: 'plug',
        boxes: [
          [
            [-3, 0, 0],
            [3, 1, 3],
          ],
        ],
      },
    ];
    const recipe = { pieces, layout, doors: { default: { shut: 'plug' } }, spawn: { coin: { density: 1 } } };
    const [{ actors }] = await levelsOf(recipe, 1);
    const xs = actors.map(({ at }) => at[0]);
    expect([Math.min(...xs), Math.max(...xs)]).toEqual([1.5, 16.5]);
  });
});

test.each([0, 1])('with overlap %i, a key never lies in the doorway that it unlocks', async (overlap) => {
  const pieces = [piece('nook', '#### #..# #..+ ####')];
  await soundLevels({ pieces, layout: route(2, { locks: 1, overlap }) }, 20);
});

describe('what is drawn', () => {
  test('is left out where a shut door cuts it off, and stays on an island', async () => {
    const pieces = [piece('hall', '###+### ###g### ####### +.....+ #^^^..# #.g^..# #######', { turn: false })];
    const [{ actors }] = await levelsOf({ pieces, layout: route(2) }, 1);
    expect(actors.map(({ at }) => at[1])).toEqual([5.5, 5.5]);
  });

  test('is left out of a door that is shut', async () => {
    const doors = [
      { at: [0, 1.5], facing: 'west' },
      { at: [4, 1.5], facing: 'east' },
    ];
    const pieces = [piece('hall', '#### g..g ####', { turn: false, doors })];
    const [{ actors }] = await soundLevels({ pieces, layout: route(2) }, 1);
    expect(actors.map(({ at }) => at[0]).sort()).toEqual([3.5, 4.5]);
  });

  test('as the goal, beyond a hazard, gives the nearest cell that can be reached', async () => {
    const pieces = [piece('isle', '####### #s..^G# #...^.# #######', { turn: false })];
    const [{ goal }] = await levelsOf({ pieces, layout: route(1) }, 1);
    expect(goal).toEqual([3.5, 1.5, 0]);
  });
});
