import { describe, expect, test } from 'vitest';
import { diagramOf } from '../../src/formats/index.ts';
import { findRoute, generate, planOf, playerWith, verify } from '../../src/index.ts';
import { fingerprintOf } from '../../src/model/fingerprint.ts';
import { measure } from '../../src/sweep/metrics.ts';
import { bakeRecipe, seeds } from '../helpers.js';
import { graphOf, routeOf, SIDE, TOP } from './kit.js';
import { faultsOfAbilities, playOut } from './oracle.js';

async function levelsOf(recipe, count = 2) {
  const bundle = await bakeRecipe(recipe);
  const levels = seeds(count).map((seed) => generate(bundle, { seed }));
  for (const level of levels)
    expect([...faultsOfAbilities(bundle, level, recipe), ...verify(bundle, level)]).toEqual([]);
  return { bundle, levels };
}

const piecesIn = ({ pieces }, id, role = 'path') =>
  pieces.filter((each) => each.area === id && each.role === role).map(({ piece }) => piece);

const COME_BACK = routeOf(
  SIDE,
  { id: 'low', pieces: 2, branches: { pieces: 2, needs: 'boots', gives: 'cape' } },
  { id: 'middle', pieces: 2, gives: 'boots' },
  { id: 'far', pieces: 2, needs: 'cape' },
);

describe('a route', () => {
  test('sends the player back to a side way with what they found later', async () => {
    const { bundle, levels } = await levelsOf(COME_BACK);
    for (const level of levels) {
      expect(piecesIn(level, 'far')[0]).toBe('spikes');
      expect(findRoute(bundle, level).flatMap(({ gives }) => gives ?? [])).toEqual(['boots', 'cape']);
      expect(measure(bundle, level).backtracking).toBeGreaterThan(1);
    }
    expect(diagramOf(bundle, levels[0])).toContain('needs boots and cape');
  });

  test('has one gate after another where no piece is a gate for all that is needed', async () => {
    const names = Object.keys(TOP.abilities);
    const { levels } = await levelsOf(
      routeOf(TOP, { id: 'a', pieces: 4, gives: names }, { id: 'b', pieces: 2, needs: names }),
    );
    for (const level of levels)
      expect([...piecesIn(level, 'a').slice(2), piecesIn(level, 'b')[0]].sort()).toEqual(['acid', 'river', 'rubble']);
  });

  test('shuts a branch of one piece by the door that leads to it', async () => {
    const recipe = routeOf(SIDE, { id: 'a', pieces: 3, gives: 'boots', branches: { pieces: 1, needs: 'boots' } });
    for (const { pieces, gated } of (await levelsOf(recipe)).levels)
      expect(gated.boots.map((i) => pieces[i].role)).toEqual(['branch']);
  });

  test('keeps an ability out of a branch whose key lies past its gate', async () => {
    const sections = [
      { id: 'a', pieces: 3, gives: 'fins', branches: { pieces: 1, lock: 'vault' } },
      { id: 'b', pieces: 2, needs: 'fins' },
      { id: 'c', pieces: 1 },
    ];
    const recipe = routeOf(TOP, ...sections);
    recipe.layout.locks = { vault: { key: { in: 'c' } } };
    for (const { actors, pieces } of (await levelsOf(recipe)).levels)
      expect(pieces[actors.find(({ gives }) => gives).in].role).toBe('path');
  });

  test('gates a loop that would lead round a gate', async () => {
    const sections = [
      { id: 'a', pieces: 3, gives: 'fins', loops: { pieces: '1..4', rejoin: 'b' } },
      { id: 'b', pieces: 3, needs: 'fins' },
    ];
    for (const level of (await levelsOf(routeOf(TOP, ...sections))).levels)
      expect(piecesIn(level, 'a', 'loop')).toContain('river');
  });

  test('puts an ability past the last drop of its section', async () => {
    const sections = [
      { id: 'falls', use: 'wall', pieces: 2, gives: 'cape' },
      { id: 'far', pieces: 2, needs: 'cape' },
    ];
    for (const { actors, path } of (await levelsOf(routeOf(SIDE, ...sections))).levels)
      expect(actors[0].in).toBe(path[2]);
  });

  test('puts keys and actors where they can be reached, and no blocker in a gate', async () => {
    const recipe = {
      ...structuredClone(COME_BACK),
      actors: { crate: { blocks: true }, bat: {} },
      spawn: { crate: 4, bat: 12 },
    };
    recipe.layout.locks = 2;
    const { bundle, levels } = await levelsOf(recipe);
    for (const level of levels) {
      expect([...playOut(bundle, level, recipe).taken].sort()).toEqual(['boots', 'cape', 'lock-1', 'lock-2']);
      const gate = level.pieces.findIndex(({ area }) => area === 'far');
      expect(level.actors.filter((each) => each.actor === 'crate' && each.in === gate)).toEqual([]);
    }
  });
});

describe('a graph', () => {
  const rooms = { home: {}, store: { gives: 'fins' }, ford: { needs: 'fins' }, keep: {}, end: {} };
  const links = ['home store', 'home ford', 'ford keep', 'keep end'].map((link) => link.split(' '));
  const corridors = { pieces: '0..2' };

  test.each([
    ['one-way', { oneWay: true }, {}],
    ['locked', { lock: 'bolt' }, { locks: { bolt: { key: { in: 'keep' } } } }],
  ])('has a %s shortcut that opens from its far side', async (_, shortcut, more) => {
    const recipe = graphOf(TOP, rooms, [...links, { from: 'keep', to: 'home', ...shortcut }], { corridors, ...more });
    for (const { pieces, gated } of (await levelsOf(recipe)).levels)
      expect(gated.fins.map((piece) => pieces[piece].area)).toEqual(expect.arrayContaining(['keep', 'end']));
  });

  test('grows its abilities from patterns', async () => {
    const patterns = {
      step: { rooms: { a: {} }, links: [{ from: 'in', to: 'a', grow: 'any' }, ['a', 'out']] },
      ford: {
        min: 1,
        rooms: { bank: {}, store: { gives: 'fins' }, water: { needs: 'fins' } },
        links: [{ from: 'in', to: 'bank', grow: 'any' }, ['bank', 'store'], ['bank', 'water'], ['water', 'out']],
      },
    };
    const recipe = graphOf(TOP, { home: {}, end: {} }, [{ from: 'home', to: 'end', grow: 'any' }], {
      size: 8,
      patterns,
    });
    for (const { gated, path, actors } of (await levelsOf(recipe)).levels) {
      expect(actors.map(({ gives }) => gives)).toEqual(['fins']);
      expect(gated.fins).toContain(path.at(-1));
    }
  });
});

test('gates are found in rock', async () => {
  const box = (left, top, right, bottom) => [
    [left, top],
    [right, top],
    [right, bottom],
    [left, bottom],
  ];
  const chunk = (id, ...rock) => ({
    id,
    size: [20, 20],
    rock: [box(0, 0, 20, 1), box(0, 19, 20, 20), box(0, 1, 1, 15), box(19, 1, 20, 15), ...rock],
    doors: [
      [0, 'west'],
      [20, 'east'],
    ].map(([x, facing]) => ({ at: [x, 17], facing, width: 4 })),
  });
  const crag = [
    [8, 19],
    [8.5, 11],
    [11, 10.5],
    [12, 19],
  ];
  const sections = [
    { id: 'low', pieces: 3, gives: 'boots' },
    { id: 'high', pieces: 2, needs: 'boots' },
  ];
  const bundle = await bakeRecipe({
    ...SIDE,
    pieces: [chunk('cave'), chunk('crag', crag)],
    layout: { kind: 'route', sections },
  });
  const level = generate(bundle, { seed: 1 });
  expect(level.pieces.slice(0, 4).map(({ piece }) => piece)).toEqual(['cave', 'cave', 'cave', 'crag']);
  expect([level.gated, verify(bundle, level)]).toEqual([{ boots: [4] }, []]);
});

test('abilities merge key by key, and the abler value counts in any order', async () => {
  const abilities = { boots: { jump: { up: 11 } }, socks: { jump: { up: 5 }, height: 1 } };
  const plan = planOf(await bakeRecipe({ ...routeOf(SIDE), abilities }), '1');
  for (const names of [
    ['boots', 'socks'],
    ['socks', 'boots'],
  ])
    expect(playerWith(plan, names)).toMatchObject({ height: 1, jump: { up: 11, across: 4 } });
});

describe('verify', () => {
  const recipe = routeOf(
    SIDE,
    { id: 'a', use: 'flat', pieces: 2, gives: 'boots' },
    { id: 'b', use: ['flat', 'wall'], pieces: 2, needs: 'boots' },
  );
  const gift = (level) => level.actors[0];

  test.each([
    ['gate-bypassed', (level) => (level.pieces[3].piece = 'flat')],
    ['wrong-ability', (level) => level.actors.pop()],
    ['wrong-ability', (level) => level.gated.boots.pop()],
    ['gate-bypassed', (level) => level.gated.boots.unshift(1)],
    ['wrong-ability', (level) => Object.assign(gift(level), { in: 0, at: [level.start[0] + 3, level.start[1], 0] })],
  ])('finds a level %s', async (code, damage) => {
    const bundle = await bakeRecipe(recipe);
    const level = generate(bundle, { seed: 1 });
    damage(level);
    expect(verify(bundle, { ...level, fingerprint: fingerprintOf(level) }).map((fault) => fault.code)).toContain(code);
  });

  test('finds a drop between an ability and its gate', async () => {
    const bundle = await bakeRecipe(
      routeOf(SIDE, { id: 'a', use: 'wall', pieces: 2, gives: 'cape' }, { id: 'b', pieces: 2, needs: 'cape' }),
    );
    const level = generate(bundle, { seed: 1 });
    const shift = level.pieces[1].at[0] - level.pieces[2].at[0];
    Object.assign(gift(level), { in: 1, at: [gift(level).at[0] + shift, gift(level).at[1], 0] });
    expect(verify(bundle, { ...level, fingerprint: fingerprintOf(level) }).map(({ code }) => code)).toEqual(['trap']);
  });
});
