import { describe, expect, test } from 'vitest';
import { composeNav, findPath, generate, parseLevel, pieceAt, serializeLevel, verify } from '../../src/index.ts';
import { simulate } from '../../src/simulate/index.ts';
import { bakeRecipe, refusalOf, seeds } from '../helpers.js';
import { ACTORS, FORCES, LAYOUTS, MISSION, missionOn, room } from './kit.js';

const idsOf = ({ objectives }, slot) => objectives.filter((each) => each.slot === slot).map(({ id }) => id);
const chosenIn = (bundle, options) =>
  new Set(seeds(30).flatMap((seed) => generate(bundle, { seed, options }).objectives.map(({ id }) => id)));

describe.each(Object.keys(LAYOUTS))('on a %s', (kind) => {
  test('the layout makes room for what was chosen, and the squad completes it', async () => {
    const bundle = await missionOn(kind);
    const seen = new Set();
    for (const seed of seeds(12)) {
      const level = generate(bundle, { seed });
      expect(verify(bundle, parseLevel(serializeLevel(level)))).toEqual([]);
      expect(idsOf(level, 'core')).toHaveLength(2);
      expect([idsOf(level, 'support'), idsOf(level, 'delivery')]).toEqual([['forage'], ['haul', 'leave']]);
      const hosted = level.objectives.filter(({ host }) => host);
      expect(new Set(hosted.map((each) => each.in)).size).toBe(3);
      const grid = composeNav(bundle, level, { unlocked: 'all' });
      for (const { id, host, in: index, at, targets } of hosted) {
        seen.add(`${id} in ${host}`);
        expect(level.pieces[index].piece).toBe(host);
        expect(findPath(grid, level.start, at)).toBeDefined();
        if (kind !== 'terrain') for (const target of targets) expect(pieceAt(bundle, level, target.at)).toBe(index);
      }
      const run = simulate(bundle, level);
      expect([seed, run.outcome]).toEqual([seed, 'complete']);
      expect(run.log.filter(({ type }) => type === 'complete')).toHaveLength(5);
    }
    expect([...seen]).toEqual(
      expect.arrayContaining(['upload in lab', 'raze in nest', 'rescue in depot', 'haul in depot']),
    );
  });
});

const reach = (more) => ({ at: 'anywhere', stages: 'reach', ...more });
const plain = (more) => bakeRecipe({ actors: ACTORS, pieces: [room('hall')], layout: LAYOUTS.walk, ...more });

test('biome and faction narrow the pool, by rule and through the pieces', async () => {
  const bundle = await plain({
    options: { biome: ['ice', 'sand'], faction: ['bugs', 'bots'] },
    pieces: [room('hall'), room('igloo', { hosts: 'thaw' }), room('forge', { hosts: 'smash' })],
    biomes: { ice: {}, sand: { except: 'igloo', objectives: ['thaw', 'smash', 'common'] } },
    factions: { bugs: { except: 'forge' }, bots: {} },
    objectives: {
      thaw: { stages: 'reach' },
      smash: { stages: 'reach' },
      dig: reach({ biomes: 'sand', tags: 'common' }),
      spray: reach({ factions: 'bugs', tags: 'common' }),
      skate: reach(),
    },
  });
  expect(chosenIn(bundle, { biome: 'ice', faction: 'bugs' })).toEqual(new Set(['thaw', 'spray', 'skate']));
  expect(chosenIn(bundle, { biome: 'sand', faction: 'bots' })).toEqual(new Set(['smash', 'dig']));
});

test('weights set how often objectives and factions come up', async () => {
  const bundle = await plain({
    factions: { many: { weight: 3 }, few: {} },
    objectives: { often: reach({ weight: 3 }), seldom: reach(), never: reach({ weight: 0 }) },
  });
  const levels = seeds(400).map((seed) => generate(bundle, { seed }));
  const shareOf = (which) => levels.filter(which).length / levels.length;
  expect(Math.abs(shareOf(({ objectives }) => objectives[0].id === 'often') - 0.75)).toBeLessThan(0.07);
  expect(Math.abs(shareOf(({ faction }) => faction === 'many') - 0.75)).toBeLessThan(0.07);
  expect(shareOf(({ objectives }) => objectives[0].id === 'never')).toBe(0);
});

test('a scarce host goes to the objective that has no other', async () => {
  const bundle = await plain({
    pieces: [room('hall'), room('rare', { max: 1, weight: 9, hosts: ['a', 'b'] }), room('spare', { hosts: 'a' })],
    mission: { core: 2 },
    objectives: { a: { stages: 'reach' }, b: { stages: 'reach' } },
  });
  for (const seed of seeds(20))
    expect(generate(bundle, { seed }).objectives.map(({ host }) => host)).toEqual(['spare', 'rare']);
});

test('a mission is chosen again when a search proves that it has no layout', async () => {
  const cross = room('cross', { weight: 0, hosts: 'meet', doors: [[4.5, 0], [9, 4.5], [4.5, 9], [0, 4.5]].map((at) => ({ at })) }); // prettier-ignore
  const bundle = await plain({
    pieces: [room('hall'), cross],
    layout: { kind: 'walk', grid: 9, pieces: 4 },
    objectives: { meet: { stages: 'reach' }, stroll: reach() },
  });
  expect(chosenIn(bundle)).toEqual(new Set(['stroll']));
});

test('one-way links never part two objectives, nor put a delivery before the core', async () => {
  const drop = (from, to) => ({ from, to, oneWay: true });
  const bundle = await plain({
    layout: {
      kind: 'graph',
      rooms: { a: {}, b: {}, c: {}, d: {} },
      links: [drop('a', 'b'), drop('a', 'c'), drop('b', 'd'), drop('c', 'd')],
    },
    mission: { core: 2 },
    objectives: { x: reach(), y: reach(), z: reach({ slot: 'delivery' }) },
  });
  for (const seed of seeds(25)) {
    const level = generate(bundle, { seed });
    const [x, y, z] = level.objectives.map((each) => level.pieces[each.in].area);
    expect([x, y, z].includes('b') && [x, y, z].includes('c')).toBe(false);
    expect(x <= z && y <= z).toBe(true);
    expect([seed, simulate(bundle, level).outcome]).toEqual([seed, 'complete']);
  }
});

test('what is escorted to the goal is not followed by a delivery from behind a one-way link', async () => {
  const rooms = { a: {}, b: {}, c: {}, d: {} };
  const pilot = { at: 'anywhere', targets: { pilot: { actor: 'pilot' } } };
  const escort = { ...pilot, stages: { type: 'escort', target: 'pilot', to: 'goal' } };
  const bundle = await plain({
    layout: { kind: 'graph', rooms, links: [['a', 'b'], { from: 'b', to: 'c', oneWay: true }, ['c', 'd']] },
    mission: { core: 2 },
    objectives: { one: escort, two: escort, after: reach({ slot: 'delivery' }) },
  });
  for (const seed of seeds(12)) {
    const level = generate(bundle, { seed });
    expect(level.pieces[level.objectives[2].in].area).toMatch(/c|d/);
    expect([seed, simulate(bundle, level).outcome]).toEqual([seed, 'complete']);
  }
});

describe('where the player drops from ledge to ledge', () => {
  const LEDGE = ['########', '+......#', '####...#', '#......#', '#......#', '#......+', '########'];
  const cliffs = (objectives, mission) =>
    bakeRecipe({
      view: 'side',
      player: { jump: { up: 1, across: 2 } },
      actors: ACTORS,
      pieces: [
        { id: 'end', mirror: true, map: ['#####', '#...+', '#####'] },
        { id: 'ledge', map: LEDGE },
      ],
      layout: {
        kind: 'route',
        sections: [
          { id: 'top', use: 'end', pieces: 1 },
          { id: 'cliff', use: 'ledge', pieces: 4, avoid: 'left' },
          { id: 'foot', use: 'end', pieces: 1 },
        ],
      },
      objectives,
      mission,
    });
  const isDownhill = (points) => points.every(([, y], i) => !i || y >= points[i - 1][1]);

  test('stages and deliveries never lie above what comes before them', async () => {
    const targets = { cell: { actor: 'cell' }, desk: { actor: 'console' } };
    const stages = [{ type: 'interact', target: 'desk' }, 'reach', { type: 'collect', target: 'cell' }];
    const bundle = await cliffs({ first: reach({ targets, stages }), last: reach({ slot: 'delivery' }) });
    const drops = new Set();
    for (const seed of seeds(30)) {
      const [first, last] = generate(bundle, { seed }).objectives;
      const [cell, desk] = first.targets;
      expect([seed, isDownhill([desk.at, first.at, cell.at, last.at])]).toEqual([seed, true]);
      drops.add(cell.at[1] > desk.at[1]);
    }
    expect(drops).toEqual(new Set([true, false]));
  });

  test('what must be brought to the start lies on its ledge', async () => {
    const stages = { type: 'deliver', target: 'cell', to: 'start' };
    const bundle = await cliffs({ fetch: reach({ targets: { cell: { actor: 'cell' } }, stages }) });
    for (const seed of seeds(10)) {
      const { objectives, start } = generate(bundle, { seed });
      expect(objectives[0].targets[0].at[1]).toBe(start[1]);
    }
  });

  test('a mission that ends at the start, after the goal, is refused', async () => {
    const bundle = await cliffs({ there: reach({ at: 'goal' }), back: reach({ at: 'start', slot: 'delivery' }) });
    const [refusal] = await refusalOf(async () => generate(bundle, { seed: 1 }));
    expect(refusal).toMatchObject({ code: 'objective-does-not-fit', message: expect.stringContaining('`back`') });
  });
});

test('garrisons scale by faction', async () => {
  const bundle = await plain({
    ...FORCES,
    options: { faction: ['few', 'more', 'most'] },
    pieces: [room('hall', { garrison: 6 })],
    factions: { few: {}, more: { garrison: 1.5 }, most: { garrison: 2 } },
  });
  for (const [faction, points] of Object.entries({ few: 6, more: 9, most: 12 })) {
    const { garrisons, actors } = generate(bundle, { seed: 1, options: { faction } });
    const threatOf = (id) => ({ grunt: 1, ogre: 4 })[actors.find((actor) => actor.id === id).actor];
    expect(garrisons.map((each) => each.actors.reduce((total, id) => total + threatOf(id), 0))).toEqual(
      Array(9).fill(points),
    );
  }
});

test('lanes turn and mirror with their piece', async () => {
  const spawners = [{ spawner: 'hole', at: [2.5, 2.5], lanes: { side: [5.5, 2.5] } }];
  const sockets = [{ at: [5.5, 2.5], tags: 'mark' }];
  const bundle = await plain({
    ...FORCES,
    pieces: [room('hall', { turn: true, mirror: true, spawners, sockets })],
    spawners: MISSION.spawners,
    spawn: { cell: { count: 9, needs: { tags: 'mark' } } },
  });
  const level = generate(bundle, { seed: 2 });
  expect(new Set(level.pieces.map(({ turn, mirror }) => `${turn}${mirror}`)).size).toBeGreaterThan(2);
  expect(level.spawners.map(({ lanes }) => `${lanes[0].at}`).sort()).toEqual(
    level.actors.map(({ at }) => `${at}`).sort(),
  );
});

test('retuning enemies and weather moves no piece or objective, and the order of the pool does not count', async () => {
  const objectives = Object.fromEntries(Object.entries(MISSION.objectives).reverse());
  const before = generate(await missionOn('route'), { seed: 4 });
  const after = generate(
    await missionOn('route', { objectives, director: { squads: 'light', garrison: 3 }, weather: { rain: {} } }),
    { seed: 4 },
  );
  expect([after.pieces, after.objectives]).toEqual([before.pieces, before.objectives]);
});

test('changing a level changes no later one', async () => {
  const bundle = await missionOn('walk');
  const text = serializeLevel(generate(bundle, { seed: 1 }));
  for (const { stages } of generate(bundle, { seed: 1 }).objectives)
    for (const stage of stages) (stage.requires ?? stage.signal)?.push('more');
  expect(serializeLevel(generate(bundle, { seed: 1 }))).toBe(text);
});

test.each([
  ['wrong-objective', (level) => level.objectives.shift()],
  ['wrong-objective', (level) => level.objectives.pop()],
  ['wrong-objective', (level) => (level.objectives[0].in = level.path[0])],
  ['wrong-objective', (level) => level.objectives[0].targets.pop()],
  ['wrong-objective', (level) => level.objectives[0].stages.pop()],
  ['wrong-objective', (level) => level.objectives[0].targets[0].at[0]++],
  ['wrong-forces', (level) => level.spawners[0].at[0]++],
  ['wrong-forces', (level) => level.garrisons[0].actors.push('nobody')],
  ['wrong-forces', (level) => (level.faction = 'elves')],
  ['wrong-weather', (level) => (level.weather.spells[1].name = 'hail')],
  ['wrong-weather', (level) => level.weather.spells.shift()],
])('verify finds %s after %s', async (code, damage) => {
  const bundle = await missionOn('walk', { mission: { core: 3, equipment: 'bomb' }, weather: { rain: {} } });
  const level = generate(bundle, { seed: 1 });
  damage(level);
  expect(verify(bundle, level).map((each) => each.code)).toContain(code);
});
