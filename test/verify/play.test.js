import { afterAll, describe, expect, test, vi } from 'vitest';
import { generate, verify } from '../../src/index.ts';
import { fingerprintOf } from '../../src/model/fingerprint.ts';
import { bakeRecipe } from '../helpers.js';

// Composing shuts every opening, so only a mistake in it can leave one. These cells stand for that.
// Test files share their modules, so these are loaded anew before and after.
const holes = vi.hoisted(() => vi.resetModules() && []);
afterAll(() => vi.resetModules());
vi.mock('../../src/compose/collision.ts', async (original) => {
  const real = await original();
  const composeCollision = (...given) => {
    const collision = real.composeCollision(...given);
    for (const [x, y] of holes) collision.cells[y * collision.width + x] = real.codeOf('open');
    return collision;
  };
  return { ...real, composeCollision };
});

const rows = (text) => text.split(' ');
const HALL = { id: 'hall', map: rows('####### #.....# +.....+ #.....# #######') };
const row = (more = {}, layout = {}) => ({
  pieces: [HALL],
  layout: { kind: 'route', sections: [{ id: 'way', pieces: 3, avoid: ['west'] }], ...layout },
  ...more,
});

/** What `verify` says of a level that was made from one recipe and then changed, against another. */
async function faultsOf(recipe, change, other = recipe) {
  const [made, bundle] = await Promise.all([recipe, other].map((each) => bakeRecipe(each)));
  const level = generate(made, { seed: 1 });
  expect(verify(made, level)).toEqual([]);
  const changed = { ...structuredClone(level), bundle: bundle.hash };
  change?.(changed);
  const found = verify(bundle, { ...changed, fingerprint: fingerprintOf(changed) });
  holes.length = 0;
  return found.map(({ code, message }) => `${code}: ${message}`).join('\n');
}

describe('the composed collision', () => {
  test('may not be open to the void', async () => {
    expect(await faultsOf(row(), () => holes.push([10, 0]))).toMatch(/^not-enclosed: .* at \[10, 0\] to the void$/);
  });

  test('may not lead round a lock', async () => {
    const breach = ({ links }) => {
      const [x] = links.find(({ lock }) => lock).at;
      holes.push([x - 1, 1], [x, 1]);
    };
    expect(await faultsOf(row({}, { locks: 1 }), breach)).toMatch(/^not-enclosed: .* with no link there/);
  });

  test('may be open to the air on the sides that the recipe names, and no other', async () => {
    expect(await faultsOf(row({ openAir: ['north'] }), () => holes.push([10, 0]))).toBe('');
    expect(await faultsOf(row({ openAir: ['north'] }), () => holes.push([10, 4]))).toMatch(/^not-enclosed/);
  });
});

describe('what bars the way, with no `player`', () => {
  const withMap = (map, more) =>
    row({ pieces: [{ id: 'hall', map: rows(map), legend: { b: { actor: 'boulder' } } }], ...more });
  const BOULDERS = '####### #..b..# +..b..+ #..b..# #######';
  const furnished = (box) =>
    row({
      pieces: [
        { ...HALL, parts: [{ use: 'chest', at: [2, 1] }] },
        { id: 'chest', boxes: [{ min: [0, 0, 0], max: box }] },
      ],
      layout: { kind: 'route', sections: [{ id: 'way', use: 'hall', pieces: 3, avoid: ['west'] }] },
    });

  test.each([
    ['a hazard', row(), withMap('####### #.^...# +.^...+ #.^...# #######')],
    [
      'a drawn blocker',
      withMap(BOULDERS, { actors: { boulder: { blocks: 'gate' } } }),
      withMap(BOULDERS, { actors: { boulder: { blocks: true } } }),
    ],
    ['a part made of boxes', furnished([1, 1, 2]), furnished([1, 3, 2])],
  ])('%s', async (_, open, barred) => {
    expect(await faultsOf(open, undefined, barred)).toMatch(/^(goal-out-of-reach|no-footing|walled-off)/);
  });

  test('an actor is not behind a hazard', async () => {
    const recipe = withMap('####### #.^...# #^^...# +.....+ #######', { actors: { rat: {} }, spawn: { rat: 1 } });
    const move = ({ actors, pieces }) => Object.assign(actors[0], { in: 0, at: [pieces[0].at[0] + 1.5, 1.5, 0] });
    expect(await faultsOf(recipe, move)).toMatch(/^misplaced-actor: .* cannot be reached/);
  });

  test('a key is not in the doorway that it unlocks', async () => {
    const move = ({ actors, links }) => {
      const { from, at, facing } = links.find(({ lock }) => lock);
      Object.assign(actors[0], { in: from, at: at.with(0, at[0] - facing[0] / 2) });
    };
    expect(await faultsOf(row({}, { locks: 1 }), move)).toMatch(/in a locked doorway/);
  });

  test('an actor is not in the art of a door', async () => {
    const recipe = row({
      pieces: [HALL, { id: 'rubble', boxes: [{ min: [-0.5, 0, 0], max: [0.5, 2, 2] }] }],
      doors: { default: { shut: 'rubble' } },
      layout: { kind: 'route', sections: [{ id: 'way', use: 'hall', pieces: 3, spawn: { rat: 1 } }] },
      actors: { rat: {} },
    });
    const move = ({ actors, doors }) => {
      const { piece, at, facing } = doors.find(({ link }) => link === undefined);
      Object.assign(actors[0], { in: piece, at: at.with(0, at[0] - 1.5 * facing[0]) });
    };
    expect(await faultsOf(recipe, move)).toMatch(/in the art of a door/);
  });
});

describe('decoration that is moved a little', () => {
  const recipe = row({
    props: [{ actor: 'urn', count: 1, scale: '1..2' }],
    lights: [{ at: [3.5, 2.5], color: '#ffeecc', intensity: '5..6' }],
    actors: { urn: {} },
  });

  test.each([
    ['a prop in a wall', /^misplaced-actor: .* in a wall/, ({ actors }) => (actors[0].at[1] = 0.5)],
    ['a prop too large', /^wrong-decor: no rule gives the prop/, ({ actors }) => (actors[0].scale = 2.1)],
    [
      'a prop too many',
      /more props/,
      ({ actors }) => actors.push({ ...actors[0], id: 'urn:9', at: actors[0].at.with(1, (actors[0].at[1] % 3) + 1) }),
    ],
    ['a light a cell away', /^wrong-decor/, ({ lights }) => lights[0].at[0]++],
    ['a light too few', /lacks a light/, ({ lights }) => lights.pop()],
    ['a light twice', /no rule gives the light/, ({ lights }) => lights.push(lights[0])],
  ])('%s', async (_, said, change) => expect(await faultsOf(recipe, change)).toMatch(said));

  test("a game's own actors and data are left alone", async () => {
    const hook = ({ actors, pieces }) => {
      actors.push({ id: 'mine', actor: 'urn', at: [0, 0, 0], turn: 5, source: 'game' });
      pieces[0].data = { visited: true };
    };
    expect(await faultsOf(recipe, hook)).toBe('');
  });
});

test('a delivery may not lie before the core, past a one-way link', async () => {
  const objective = (slot, at) => ({ slot, at, always: true, stages: [{ type: 'reach' }] });
  const graph = (oneWay) => ({
    pieces: [HALL],
    layout: { kind: 'graph', rooms: { a: {}, b: {} }, links: [{ from: 'a', to: 'b', oneWay }] },
    objectives: { fetch: objective('core', 'goal'), bring: objective('delivery', 'start') },
  });
  expect(await faultsOf(graph(false), ({ links }) => (links[0].oneWay = true), graph(true))).toMatch(
    /^wrong-objective: no way leads from `fetch`/,
  );
  expect(await faultsOf(graph(false), ({ objectives }) => objectives.reverse())).toMatch(/not listed by slot/);
});

describe('in a room with parts', () => {
  const map = rows('####### #..g..# +.....+ #.....# #######');
  const hall = { id: 'hall', map, legend: { g: { actor: 'gem' } }, parts: [{ use: 'rug', at: [2, 2] }] };
  const rug = { id: 'rug', boxes: [{ min: [0, 0, 0], max: [3, 2, 0.1] }] };
  const recipe = row({ pieces: [hall, rug] }, { sections: [{ id: 'way', use: 'hall', pieces: 3 }] });

  test('a drawn actor that can be reached may not be missing', async () => {
    expect(await faultsOf(recipe, ({ actors }) => actors.pop())).toMatch(/^wrong-object/);
  });

  test('a part that bars nothing may not be missing', async () => {
    expect(await faultsOf(recipe, ({ pieces }) => pieces.pop())).toMatch(/^broken-part/);
  });
});

test('on a tile map, open cells lead from the start to the goal', async () => {
  const legend = { s: { socket: 'start' }, g: { socket: 'goal' } };
  const withWall = (glyph) => ({
    pieces: [{ id: 'field', map: [`s${glyph}g`, '.#.', '.#.'], legend, edges: 'land' }],
    layout: { kind: 'tiles', grid: 3, size: 1 },
  });
  expect(await faultsOf(withWall('.'), undefined, withWall('^'))).toMatch(/^wrong-landmark/);
});
