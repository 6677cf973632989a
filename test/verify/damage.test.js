import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { generate, verify } from '../../src/index.ts';
import { fingerprintOf } from '../../src/model/fingerprint.ts';
import { bakeRecipe } from '../helpers.js';
import { CHUNKS, MODULES, named, ROOMS, route } from '../spawn/kits.js';

const copyOf = (value) => JSON.parse(JSON.stringify(value));

const RECIPES = {
  route: {
    pieces: [...ROOMS, { id: 'porch', turn: true, map: ['#####', '#.v.+', '#####'], legend: { v: { actor: 'vase' } } }],
    actors: { rat: {}, crate: { blocks: true }, idol: { needs: { tags: ['altar'] } } },
    layout: route(
      [
        { id: 'entry', use: 'porch', pieces: 1 },
        {
          id: 'halls',
          use: ['room', 'lane'],
          length: 70,
          spawn: { rat: 4, crate: 3, idol: 1 },
          branches: [{ count: 2, pieces: 2, use: 'room', branches: [{ pieces: 1, use: 'end' }] }],
          loops: [{ pieces: '3..7', use: ['room', 'passage'] }],
        },
        { id: 'lair', use: 'lane', pieces: 2 },
      ],
      { locks: 1 },
    ),
  },
  graph: {
    pieces: ROOMS,
    layout: {
      kind: 'graph',
      corridors: { use: 'passage', pieces: '1..4' },
      rooms: Object.fromEntries(
        ['a', 'b', 'c', 'd', 'den', 'z'].map((id) => [id, { use: 'room', secret: id === 'den' }]),
      ),
      links: [['a', 'b'], ['a', 'c'], ['a', 'den'], { from: 'b', to: 'd', oneWay: true }, { from: 'd', to: 'z', lock: 'gold' }], // prettier-ignore
    },
  },
  side: {
    view: 'side',
    pieces: CHUNKS,
    actors: { slug: {}, plant: { needs: { surface: 'ceiling', clearance: 4 } } },
    layout: route([{ id: 'way', pieces: 6, spawn: { slug: 1, plant: 1 } }]),
  },
  modules: { pieces: MODULES, layout: route([{ id: 'way', pieces: 5 }]) },
  shared: { pieces: ROOMS, layout: route([{ id: 'way', use: 'room', length: 40 }], { overlap: 1 }) },
  staggered: {
    pieces: [{ id: 'step', map: ['####', '+..#', '#..+', '####'] }],
    layout: route([{ id: 'way', pieces: 3 }]),
  },
  capped: {
    pieces: [ROOMS[1], { id: 'plug', turn: true, map: ['#+#', '###'] }],
    layout: route([{ id: 'way', use: 'nook', pieces: 2 }], { unused: { cap: 'plug' } }),
  },
};

const made = new Map();
async function sound(name) {
  if (!made.has(name))
    made.set(name, await bakeRecipe(RECIPES[name]).then((bundle) => [bundle, generate(bundle, { seed: 1 })]));
  return [made.get(name)[0], copyOf(made.get(name)[1])];
}

/** The codes that `verify` gives once the header no longer gives the damage away. */
function codesOf(bundle, level) {
  level.bundle = bundle.hash;
  level.fingerprint = fingerprintOf(level);
  return verify(bundle, level).map(({ code }) => code);
}

const first = (level, role) => level.pieces.find((piece) => piece.role === role);
const roomOf = (level, id) => level.pieces.findIndex(({ role, area }) => role === 'room' && area === id);
const keyOf = (level) => level.actors.find(({ opens }) => opens);
/** The link by which the path goes on from the first piece that a loop joins. */
function linkWithinLoop({ pieces, links, path }) {
  const ends = links.map(({ from, to }) => [from, to]).filter((pair) => pair.some((i) => pieces[i].role === 'loop'));
  const step = path.findIndex((piece) => ends.flat().includes(piece));
  return links.find(({ from, to }) => from === path[step] && to === path[step + 1]);
}
const lockOf = (level) => level.links.find(({ lock }) => lock);
const moveKey = (level, piece) => Object.assign(keyOf(level), { in: piece });

/** Puts an actor a number of cells inside a link's first piece. */
function putBy(level, actor, { from, at, facing }, cells) {
  Object.assign(actor, { in: from, at: at.map((value, axis) => value - facing[axis] * (cells + 0.5)) });
}

test.each(Object.keys(RECIPES))(
  'a level of the %s recipe is sound, as made and as read from its file',
  async (name) => {
    expect(verify(...(await sound(name)))).toEqual([]);
    expect(verify(...made.get(name))).toEqual([]);
  },
);

describe('damage to a level', () => {
  // prettier-ignore
  test.each([
    ['route', 'an unknown piece', 'unknown-piece', (level) => (level.pieces[1].piece = 'constructor')],
    ['route', 'a slanted piece', 'wrong-turn', (level) => (level.pieces[1].turn += 45)],
    ['route', 'a mirror', 'wrong-turn', (level) => (level.pieces[0].mirror = true)],
    ['route', 'half a cell', 'off-grid', (level) => (level.pieces[1].at[0] += 0.5)],
    ['route', 'a piece on another', 'overlap', (level) => level.pieces.push({ ...level.pieces[1] })],
    ['modules', 'a module on another', 'overlap', (level) => (level.pieces[4] = { ...level.pieces[1], turn: 33 })],
    ['shared', 'more than a wall shared', 'overlap', (level) => (level.pieces[1].at = level.pieces[1].at.map((value, axis) => value - level.links[0].facing[axis]))],
    ['route', 'a loose size', 'wrong-size', (level) => level.size[0]++],
    ['modules', 'a wrong height', 'wrong-size', (level) => level.size[2]++],
    ['modules', 'a nudged module', 'wrong-door', (level) => (level.pieces[2].at[1] += 0.01)],
    ['route', 'a missing door', 'wrong-door', (level) => level.doors.splice(level.doors.findIndex(({ link }) => link === undefined), 1)],
    ['route', 'a door twice', 'wrong-door', (level) => level.doors.push(level.doors[0])],
    ['route', 'a wider link', 'wrong-link', (level) => level.links[0].width++],
    ['route', 'a link elsewhere', 'wrong-link', (level) => (level.links[0].to = level.path.at(-1))],
    ['route', 'a gap in the path', 'broken-path', (level) => level.path.splice(2, 1)],
    ['graph', 'a path up a drop', 'broken-path', (level) => level.path.reverse()],
    ['side', 'a link cut', 'not-joined', (level) => { level.links.pop(); level.path.pop(); level.doors.forEach((door) => door.link === level.links.length && delete door.link); }],
    ['route', 'a piece of another section', 'broken-route', (level) => (level.pieces[level.path[1]].area = 'lair')],
    ['route', 'a branch called a loop', 'broken-route', (level) => (first(level, 'branch').role = 'loop')],
    ['route', 'a broken chain', 'broken-route', (level) => (first(level, 'loop').chain = 99)],
    ['route', 'a one-way link', 'broken-route', (level) => (level.links[0].oneWay = true)],
    ['route', 'a cap with no rule', 'wrong-cap', (level) => (first(level, 'branch').role = 'cap')],
    ['graph', 'a room renamed', 'broken-graph', (level) => (level.pieces[roomOf(level, 'c')].area = 'x')],
    ['graph', 'a lost lock', 'broken-graph', (level) => delete lockOf(level).lock],
    ['graph', 'a lost drop', 'broken-graph', (level) => level.links.forEach((link) => delete link.oneWay)],
    ['graph', 'a lost secret', 'broken-graph', (level) => level.links.forEach((link) => delete link.secret)],
    ['route', 'a lock that a loop goes round', 'wrong-lock', (level) => { delete lockOf(level).lock; linkWithinLoop(level).lock = 'lock-1'; }],
    ['route', 'no lock', 'wrong-lock', (level) => delete lockOf(level).lock],
    ['route', 'no key', 'wrong-key', (level) => level.actors.splice(level.actors.indexOf(keyOf(level)), 1)],
    ['route', 'a key behind its lock', 'out-of-reach', (level) => moveKey(level, level.path.at(-1))],
    ['graph', 'a key above a drop', 'stranded', (level) => moveKey(level, roomOf(level, 'c'))],
    ['graph', 'a key in a secret room', 'wrong-key', (level) => moveKey(level, roomOf(level, 'den'))],
    ['route', 'an actor short', 'wrong-spawn', (level) => level.actors.splice(level.actors.indexOf(named(level, 'rat')[0]), 1)],
    ['route', 'one id for two', 'wrong-spawn', (level) => (level.actors[0].id = level.actors[1].id)],
    ['route', 'an actor in a wall', 'misplaced-actor', (level) => { const rat = named(level, 'rat')[0]; const door = level.doors.find(({ piece, link }) => link === undefined && level.path.includes(piece)); putBy(level, rat, { ...door, from: door.piece }, 0); }],
    ['route', 'an actor off centre', 'misplaced-actor', (level) => (named(level, 'rat')[0].at[0] += 0.2)],
    ['route', 'an actor outside its piece', 'misplaced-actor', (level) => (named(level, 'rat')[0].at[0] += 40)],
    ['route', 'two on one cell', 'misplaced-actor', (level) => Object.assign(named(level, 'rat')[0], { ...named(level, 'rat')[1], id: 'twin' })],
    ['route', 'an actor off its socket', 'misplaced-actor', (level) => named(level, 'idol')[0].at[0]++],
    ['route', 'a blocker in a doorway', 'blocked-way', (level) => putBy(level, named(level, 'crate')[0], level.links.find(({ from }) => from === level.path[2]), 0)],
    ['route', 'a blocker before a door', 'blocked-way', (level) => putBy(level, named(level, 'crate')[0], level.links.find(({ from }) => from === level.path[2]), 1)],
    ['side', 'an actor in the air', 'misplaced-actor', (level) => named(level, 'slug')[0].at[1]--],
    ['side', 'too little air below', 'misplaced-actor', (level) => { const low = level.pieces.findIndex(({ piece }) => piece === 'low'); Object.assign(named(level, 'plant')[0], { in: low, at: [level.pieces[low].at[0] + 3.5, 3, 0] }); }],
    ['route', 'a drawn object moved', 'wrong-object', (level) => named(level, 'vase')[0].at[0]++],
    ['route', 'the start elsewhere', 'wrong-landmark', (level) => (level.start = level.goal)],
  ])('%s: %s is %s', async (name, _, code, damage) => {
    const [bundle, level] = await sound(name);
    damage(level);
    expect(codesOf(bundle, level)).toContain(code);
  });

  test('the header tells of another recipe, another revision and any edit', async () => {
    const [bundle, level] = await sound('route');
    const found = (change) => verify(bundle, { ...level, ...change }).map(({ kind, code }) => `${kind} ${code}`);
    expect(found({ bundle: 'other' })).toEqual(['invalid wrong-bundle']);
    expect(found({ revision: 0 })).toEqual(['warning other-revision']);
    expect(found({ data: 1 })).toEqual(['invalid wrong-fingerprint']);
    expect(found({ options: { mode: 'x' } })).toEqual(['invalid unknown-option']);
  });
});

describe('a sound level against a stricter recipe', () => {
  const halls = (recipe) => recipe.layout.sections[1];

  // prettier-ignore
  test.each([
    ['route', '`max`', 'wrong-count', (recipe) => (recipe.pieces[3].max = 1)],
    ['route', '`min`', 'wrong-count', (recipe) => (recipe.pieces[0].min = 50)],
    ['route', '`bounds`', 'out-of-bounds', (recipe) => (recipe.layout.bounds = [15, 15])],
    ['staggered', '`grid`', 'off-grid', (recipe) => (recipe.layout.grid = 4)],
    ['route', '`forbid`', 'unused-door', (recipe) => (recipe.layout.unused = 'forbid')],
    ['capped', 'another cap', 'wrong-cap', (recipe) => (recipe.layout.unused.cap = 'nook')],
    ['route', 'a wall across a piece', 'walled-off', (recipe) => (recipe.pieces[3].map[1] = '+.#.+')],
    ['side', 'door types', 'wrong-door', (recipe) => recipe.pieces.forEach((piece) => Object.assign(piece, { map: piece.map.map((row) => row.replace(/^\+/, 'w')), legend: { w: { door: 'west' } } }))],
    ['route', '`length`', 'broken-route', (recipe) => halls(recipe).length++],
    ['shared', '`length`', 'broken-route', (recipe) => recipe.layout.sections[0].length++],
    ['route', '`use`', 'broken-route', (recipe) => (halls(recipe).except = 'nook')],
    ['route', '`avoid`', 'broken-route', (recipe) => (halls(recipe).avoid = ['north', 'east', 'south'])],
    ['route', '`repeatGap`', 'broken-route', (recipe) => (recipe.layout.sections[2].repeatGap = 1)],
    ['route', 'a nested count', 'broken-route', (recipe) => (halls(recipe).branches[0].branches[0].count = 2)],
    ['route', '`end`', 'broken-route', (recipe) => (halls(recipe).branches[0].end = 'lane')],
    ['route', '`rejoin`', 'broken-route', (recipe) => (halls(recipe).loops[0].rejoin = 'lair')],
    ['route', '`apart`', 'misplaced-actor', (recipe) => (recipe.actors.rat.needs = { apart: 100 })],
    ['route', '`fromDoors`', 'misplaced-actor', (recipe) => (recipe.actors.rat.needs = { fromDoors: 9 })],
    ['route', '`width`', 'misplaced-actor', (recipe) => (recipe.actors.rat.needs = { width: 7 })],
    ['side', '`width`', 'misplaced-actor', (recipe) => (recipe.actors.slug.needs = { width: 15 })],
    ['side', '`ribbon`', 'misplaced-actor', (recipe) => (recipe.actors.slug.needs = { ribbon: 'back' })],
    ['graph', 'no corridors', 'broken-graph', (recipe) => delete recipe.layout.corridors],
    ['graph', 'a link fewer', 'broken-graph', (recipe) => (recipe.layout.links[1] = ['b', 'c'])],
    ['graph', 'another goal', 'broken-graph', (recipe) => (recipe.layout.goal = 'd')],
    ['graph', "a key's room", 'wrong-key', (recipe) => (recipe.layout.locks = { gold: { key: { in: 'a' } } })],
  ])('%s: %s gives %s', async (name, _, code, tighten) => {
    const recipe = copyOf(RECIPES[name]);
    tighten(recipe);
    expect(codesOf(await bakeRecipe(recipe), (await sound(name))[1])).toContain(code);
  });
});

describe('nonsense', () => {
  const JUNK = [undefined, null, -1, 0.5, 1e9, 1e300, NaN, '', 'constructor', [], [0], {}, true];

  test.each(JUNK.map((value) => [value]))('%j is no level', async (value) => {
    expect(verify((await sound('route'))[0], value)[0].code).toBe('not-a-level');
  });

  test.each(Object.keys(RECIPES))(
    'anywhere in a level of the %s recipe is told, and crashes no check',
    async (name) => {
      const [bundle, level] = await sound(name);
      const pathsIn = (value) =>
        Object.entries(value).flatMap(([key, inner]) => [
          [key],
          ...(typeof inner === 'object' ? pathsIn(inner).map((path) => [key, ...path]) : []),
        ]);
      const paths = pathsIn(level).filter(([key]) => !['seed', 'revision', 'options'].includes(key));
      const property = fc.property(fc.constantFrom(...paths), fc.constantFrom(...JUNK), (path, value) => {
        const damaged = copyOf(level);
        path.slice(0, -1).reduce((holder, key) => holder[key], damaged)[path.at(-1)] = value;
        fc.pre(JSON.stringify(damaged) !== JSON.stringify(level));
        const found = verify(bundle, damaged);
        expect(found.length).toBeGreaterThan(0);
        expect(found.filter(({ message }) => message.includes('read to its end'))).toEqual([]);
      });
      fc.assert(property, { seed: 5, numRuns: Number(process.env.RUNS ?? 150) });
    },
  );
});
