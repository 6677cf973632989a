import { describe, expect, test } from 'vitest';
import { adviseOnPlayer } from '../../src/features/player/advice.ts';
import { crossingDiagrams } from '../../src/formats/diagram/crossings.ts';
import { findRoute, generate, verify } from '../../src/index.ts';
import { planFor } from '../../src/model/plan.ts';
import { checkPlayer as checkScene } from '../../src/verify/player.ts';
import { sceneOf } from '../../src/verify/scene.ts';
import { bakeRecipe, refusalOf, seeds } from '../helpers.js';
import { planWith, rows } from './kit.js';

const checkPlayer = (plan, level) => [...checkScene(sceneOf(plan, level))];

const MAPS = {
  first: '##### #...# #...+ #...+ #####',
  last: '##### #...# +...# +...# #####',
  flat: '##### #...# +...+ +...+ #####',
  pit: '###### #....# #....# +....+ +....+ ##..## ##..## ##..## ##..## ######',
  drop: '##### +...# +...# ##..# ##..# ##..+ ##..+ #####',
  hatch: '#++# #.H# +.H# +.H# ####',
  loft: '#### #..+ #.H+ #.H# #++#',
  hole: '##### +...# +...# ##++#',
  chute: '#++# #..# #..# #++#',
  cellar: '#++# #..+ #..+ ####',
};
const JUMPER = { height: 2, jump: { up: 3, across: 4 } };

/** A level of just these pieces, in order, unless one of the names is a list. */
function chain(names, player, layout = {}) {
  const sections = ['first', ...names, 'last'].map((use, i) => ({ id: `s${i}`, use, pieces: 1 }));
  const pieces = Object.entries(MAPS).map(([id, map]) => ({ id, map: rows(map) }));
  return bakeRecipe({ view: 'side', pieces, player, layout: { kind: 'route', sections, ...layout } });
}

/** What `verify` says of a level that was made for another player. */
async function faultsFor(names, madeFor, player, layout) {
  const bundle = await chain(names, player, layout);
  const level = generate(await chain(names, madeFor, layout), { seed: 1 });
  return verify(bundle, { ...level, bundle: bundle.hash }).filter(({ message }) => message.includes('the player'));
}

describe('generation', () => {
  test('leaves out a piece with a pit that the player cannot leave', async () => {
    const used = async (player) => {
      const bundle = await chain(
        [
          ['flat', 'pit'],
          ['flat', 'pit'],
        ],
        player,
      );
      return new Set(seeds(20).flatMap((seed) => generate(bundle, { seed }).pieces.map(({ piece }) => piece)));
    };
    expect(await used(JUMPER)).not.toContain('pit');
    expect(await used({ ...JUMPER, jump: { up: 4, across: 4 } })).toContain('pit');
  });

  test('moves a marked start or goal that the player cannot use to the nearest spot', async () => {
    const legend = { s: { socket: 'start' }, g: { socket: 'goal' } };
    const pieces = [
      { id: 'first', legend, map: rows('####### #.....+ #=##### #.##### #s##### #######') },
      { id: 'last', legend, map: rows('###### #...g# #...## #....# #....# +....# ######') },
    ];
    const sections = pieces.map(({ id }) => ({ id, use: id, pieces: 1 }));
    const player = { height: 1, jump: { up: 1, across: 1 }, drops: false };
    const bundle = await bakeRecipe({ view: 'side', player, pieces, layout: { kind: 'route', sections } });
    const level = generate(bundle, { seed: 1 });
    expect([level.start, level.goal, verify(bundle, level)]).toEqual([[2.5, 6, 0], [11.5, 6, 0], []]);
  });

  test('counts a fall through several pieces as one', async () => {
    const names = ['hole', 'chute', 'chute', 'cellar'];
    expect(generate(await chain(names, { ...JUMPER, fall: 12 }), { seed: 1 }).path).toHaveLength(6);
    const refusal = await refusalOf(async () => generate(await chain(names, { ...JUMPER, fall: 11 }), { seed: 1 }));
    expect(refusal).toMatchObject([{ kind: 'budget', code: 'goal-out-of-reach', line: expect.any(Number) }]);
  });

  test.each([[1], [{ small: { count: 2, usedUp: true } }]])('never leaves a key behind a drop: %j', async (locks) => {
    const bundle = await chain(['flat', ['flat', 'drop'], ['flat', 'drop'], 'flat', 'flat'], { height: 2 }, { locks });
    const levels = seeds(30).map((seed) => generate(bundle, { seed }));
    expect(levels.some(({ pieces }) => pieces.some(({ piece }) => piece === 'drop'))).toBe(true);
    for (const level of levels) expect(verify(bundle, level)).toEqual([]);
  });
});

describe('verify', () => {
  test('finds a pit, and says where', async () => {
    const [fault] = await faultsFor(['pit'], { ...JUMPER, climbs: true }, JUMPER);
    expect(fault).toMatchObject({ code: 'trap', message: 'the player can get stuck in `pit` at [8, 9]' });
  });

  test('finds where the way ends', async () => {
    const [fault] = await faultsFor(['flat', 'pit'], { ...JUMPER, climbs: true }, { height: 2, fall: 1 });
    expect(fault).toMatchObject({ code: 'goal-out-of-reach', message: expect.stringContaining('as far as `pit`') });
  });

  test('finds a key that can be left behind', async () => {
    const bundle = await chain(['flat', 'drop', 'flat'], { height: 2 });
    const level = generate(bundle, { seed: 1 });
    level.links.at(-1).lock = 'gate';
    const codesWithKeyAt = (at) =>
      checkPlayer(planFor(bundle, level), {
        ...level,
        actors: [{ id: 'key', actor: 'key', at, turn: 0, in: 0, opens: 'gate' }],
      }).map(({ code }) => code);
    expect(codesWithKeyAt(level.start)).toEqual(['trap']);
    expect(codesWithKeyAt(level.goal)).toEqual(['key-out-of-reach']);
    expect(codesWithKeyAt([level.links.at(-1).at[0] - 2.5, level.goal[1], 0])).toEqual([]);
  });

  test('finds a used-up key that can be left behind, though the one before it cannot', async () => {
    const bundle = await chain(['flat', 'drop', 'flat'], { height: 2 });
    const level = { ...generate(bundle, { seed: 1 }), usedUp: ['small'] };
    for (const link of [level.links[0], level.links.at(-1)]) link.lock = 'small';
    const codesWithSecondKeyAt = (second) => {
      const actors = [level.start, second].map((at, i) => ({
        id: `key${i}`,
        actor: 'key',
        at,
        turn: 0,
        in: 0,
        opens: 'small',
      }));
      return checkPlayer(planFor(bundle, level), { ...level, actors }).map(({ code }) => code);
    };
    expect(codesWithSecondKeyAt([level.links[0].at[0] + 2.5, level.start[1], 0])).toEqual(['trap']);
    expect(codesWithSecondKeyAt([level.links.at(-1).at[0] - 2.5, level.goal[1], 0])).toEqual([]);
  });
});

test.each([
  ['no player', undefined],
  ['a player', JUMPER],
])('a locked door in rock holds %s', async (_, player) => {
  const pieces = [{ id: 'tunnel', size: [6, 6], doors: 'openings', rock: ['M0 0H6V1H0Z', 'M0 5H6V6H0Z'] }];
  const bundle = await bakeRecipe({
    view: 'side',
    pieces,
    player,
    layout: { kind: 'route', sections: [{ id: 'all', pieces: 3 }] },
  });
  const level = generate(bundle, { seed: 1 });
  level.links[0].lock = 'gate';
  const codesWithKeyAt = (at) =>
    checkPlayer(planFor(bundle, level), {
      ...level,
      actors: [{ id: 'key', actor: 'key', at, turn: 0, in: 0, opens: 'gate' }],
    }).map(({ code }) => code);
  expect(codesWithKeyAt(level.start)).toEqual([]);
  expect(codesWithKeyAt(level.goal)).toEqual(['key-out-of-reach']);
});

describe('the route', () => {
  const movesOf = (route) => route.map(({ move }) => move).filter((move) => move !== 'walk');

  test('runs unbroken from start to goal, up a ladder through a hatch and down a drop', async () => {
    const bundle = await chain(['hatch', 'loft', 'drop'], { height: 2 });
    const level = generate(bundle, { seed: 1 });
    const route = findRoute(bundle, level);
    expect([route[0].points[0], route.at(-1).points.at(-1)]).toEqual([level.start, level.goal]);
    route.slice(1).forEach(({ points }, i) => expect(points[0]).toEqual(route[i].points.at(-1)));
    expect(movesOf(route)).toEqual(expect.arrayContaining(['climb', 'fall']));
  });

  test('ends a jump to the highest ledge over it, not beside it', async () => {
    const bundle = await chain(['pit'], { height: 2, jump: { up: 4, across: 1 } });
    const level = { ...generate(bundle, { seed: 1 }), start: [8, 9, 0] };
    const [x, y] = findRoute(bundle, level)
      .find(({ move }) => move === 'jump')
      .points.at(-1);
    // The ledge begins at 9, and the body is 0.8 wide.
    expect([y, x + 0.4 - 9]).toEqual([5, expect.closeTo(0.3)]);
  });

  test('fetches the key first', async () => {
    const bundle = await chain(['flat', 'flat', 'flat'], JUMPER, { locks: 1 });
    const level = generate(bundle, { seed: 1 });
    const key = level.actors.find(({ opens }) => opens);
    expect(
      findRoute(bundle, level)
        .filter((step) => step.key)
        .map((step) => [step.key, step.points.at(-1)]),
    ).toEqual([[key.opens, key.at]]);
  });

  test.each([
    ['##+## #...# +...+ #...# ##+##', undefined],
    ['##+++## #.....# +.....+ +.....+ +.....+ #.....# ##+++##', undefined],
    ['##+## #...# +...+ #...# ##+##', 1],
  ])('goes round a one-way link that faces it: %s, overlap %s', async (map, overlap) => {
    const rooms = { a: {}, b: {}, c: {}, d: {} };
    const links = [{ from: 'a', to: 'b', oneWay: true }, ['b', 'c'], ['c', 'd'], { from: 'd', to: 'a', oneWay: true }];
    const pieces = [{ id: 'room', map: rows(map) }];
    const bundle = await bakeRecipe({ pieces, player: {}, layout: { kind: 'graph', rooms, links, overlap } });
    for (const seed of seeds(8)) {
      const level = generate(bundle, { seed });
      const side = rows(map).length;
      const roomAt = ([x, y]) =>
        level.pieces.find(({ at }) => [x - at[0], y - at[1]].every((along) => along > 1 && along < side - 1))?.area;
      const visited = findRoute(bundle, level).flatMap(({ points }) =>
        points.flatMap((point, i) => {
          const last = points[i - 1] ?? point;
          return seeds(20).map((n) => roomAt(point.map((value, axis) => last[axis] + ((value - last[axis]) * n) / 20)));
        }),
      );
      expect(visited.filter(Boolean).filter((room, i, all) => room !== all[i - 1])).toEqual(['a', 'b', 'c', 'd']);
    }
  });

  test('keeps a wide player clear of the walls, in top view', async () => {
    const pieces = [
      {
        id: 'room',
        size: [8, 8],
        rock: ['M3 2h2v4h-2z'],
        doors: [
          { at: [0, 4], width: 2 },
          { at: [8, 4], width: 2 },
        ],
      },
    ];
    const bundle = await bakeRecipe({
      pieces,
      player: { radius: 0.8 },
      layout: { kind: 'route', sections: [{ id: 'all', pieces: 3 }] },
    });
    const level = generate(bundle, { seed: 1 });
    const points = findRoute(bundle, level).flatMap((step) => step.points);
    expect(verify(bundle, level)).toEqual([]);
    expect(points.length).toBeGreaterThan(10);
    for (const [x, y] of points)
      expect(Math.hypot(Math.max(0, Math.abs((x % 8) - 4) - 1), Math.max(0, Math.abs(y - 4) - 2))).toBeGreaterThan(
        0.79,
      );
  });
});

describe('check', () => {
  test('warns of a piece that this player cannot cross, and draws why', async () => {
    const plan = await planWith(
      [
        { id: 'pit', map: rows(MAPS.pit) },
        { id: 'flat', map: rows(MAPS.flat) },
      ],
      { player: JUMPER },
    );
    expect(adviseOnPlayer(plan).filter(({ code }) => code === 'cannot-cross')).toMatchObject([
      { message: 'the player can get stuck in `pit`' },
    ]);
    expect(crossingDiagrams(plan)).toEqual([
      { piece: 'pit', svg: expect.stringContaining('class="stuck"><path d="M2.35 9H3.65"') },
    ]);
  });

  test('warns of abilities that mean nothing from above', async () => {
    const plan = await planWith([{ map: rows(MAPS.flat) }], { view: 'top', player: { jump: { up: 2 } } });
    expect(adviseOnPlayer(plan).map(({ message }) => message)).toContain('`jump` means nothing in top view');
  });
});
