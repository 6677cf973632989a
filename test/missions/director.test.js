import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { boundsOf, composeNav, findPath, generate, pieceAt } from '../../src/index.ts';
import { createDirector } from '../../src/runtime/index.ts';
import { simulate } from '../../src/simulate/index.ts';
import { bakeRecipe, seeds } from '../helpers.js';
import { ACTORS, apart, field, FORCES, LAYOUTS, missionOn, room } from './kit.js';

const FAR = [-900, -900, 0];
const ofType = (log, type) => log.filter((report) => report.type === type);
const withDirector = (director, more) => ({ ...FORCES, director: { ...FORCES.director, ...director }, ...more });

/** Ticks by half seconds. Enemies die as they appear. */
function watch(director, seconds, players) {
  const log = [];
  for (let i = 0; i < 2 * seconds; i++) {
    const reports = director.tick(0.5, players);
    for (const { id } of ofType(reports, 'spawn')) director.send({ type: 'killed', id });
    log.push(...reports);
  }
  return log;
}

test.each(Object.keys(LAYOUTS))(
  'on a %s the cap and the placement rules hold, whatever the players do',
  async (kind) => {
    const bundle = await missionOn(
      kind,
      withDirector({ budget: 300, pressure: { high: 100 } }, { mission: { core: 3, equipment: 'bomb' } }),
    );
    const level = generate(bundle, { seed: 1 });
    const grid = composeNav(bundle, level, { unlocked: 'all' });
    const stops = [level.start, ...level.objectives.map(({ at }) => at)];
    const stop = fc.constantFrom(...stops);
    const turn = fc.record({
      players: fc.array(stop, { maxLength: 4 }),
      seconds: fc.integer({ min: 0, max: 9 }),
      alarm: fc.boolean(),
      kills: fc.nat(3),
    });
    const rules = fc.record({
      cap: fc.nat(20),
      playerDistance: fc.nat(8),
      proximity: fc.record({ radius: fc.nat(6), most: fc.integer({ min: 1, max: 6 }) }),
    });
    let [spawned, capped] = [0, 0];
    const holds = (options, turns) => {
      const director = createDirector(bundle, level, options);
      const living = new Map();
      for (const { players, seconds, alarm, kills } of turns) {
        if (alarm) director.send({ type: 'alarm', at: stops[1] });
        for (const id of [...living.keys()].slice(0, kills)) living.delete(id, director.send({ type: 'killed', id }));
        for (const { type, id, at } of director.tick(seconds, players)) {
          if (type === 'despawn' || type === 'sleep') living.delete(id);
          if (type === 'wake') living.set(id, level.actors.find((actor) => actor.id === id).at);
          if (type === 'spawn') {
            const { radius, most } = options.proximity;
            for (const player of players)
              expect(apart(player, at)).toBeGreaterThanOrEqual(Math.max(0.5, options.playerDistance));
            expect([...living.values()].filter((other) => apart(other, at) < radius - 1e-9).length).toBeLessThan(most);
            if (spawned++ % 20 === 0) expect(findPath(grid, at, level.start)).toBeDefined();
            living.set(id, at);
          }
          expect(living.size).toBeLessThanOrEqual(options.cap);
        }
        expect([...director.living.keys()]).toEqual([...living.keys()]);
        if (options.cap && living.size === options.cap) capped++;
      }
    };
    fc.assert(fc.property(rules, fc.array(turn, { minLength: 40, maxLength: 60 }), holds), { seed: 9, numRuns: 12 });
    expect(spawned).toBeGreaterThan(100);
    expect(capped).toBeGreaterThan(10);
  },
);

test('no enemy appears in a yard that is walled off', async () => {
  const map = ['.......', '.#####.', '.#...#.', '.#...#.', '.#...#.', '.#####.', '.......'];
  const pieces = [{ id: 'yard', map, edges: { all: 'open' } }];
  const bundle = await bakeRecipe(
    withDirector({ budget: 100 }, { actors: ACTORS, pieces, layout: { kind: 'tiles', grid: 7, size: [5, 5] } }),
  );
  const log = watch(createDirector(bundle, generate(bundle, { seed: 1 })), 300, [14.5, 14.5]);
  const isInYard = ({ at: [x, y] }) => [x % 7, y % 7].every((along) => along > 1 && along < 6);
  expect(ofType(log, 'spawn').length).toBeGreaterThan(50);
  expect(ofType(log, 'spawn').filter(isInYard)).toEqual([]);
});

describe.each([{ lock: 'red' }, { secret: true }, { oneWay: true }])('behind a link with %j', (barrier) => {
  async function twoHalves() {
    const spawners = [{ spawner: 'hole', at: [4.5, 4.5] }];
    const bundle = await bakeRecipe(
      withDirector(
        { budget: 100, playerDistance: 2, waves: { distance: '3..40' }, arrival: { name: 'up', fromSpawners: true } },
        {
          actors: ACTORS,
          pieces: [room('hall'), room('nest', { spawners, garrison: 2 })],
          spawners: { hole: { encounters: 'light', start: 'start' } },
          layout: {
            kind: 'graph',
            rooms: { a: { use: 'hall' }, b: { use: 'hall' }, c: { use: 'nest' }, d: { use: 'hall' } },
            links: [['a', 'b'], { from: 'b', to: 'c', ...barrier }, ['c', 'd']],
          },
        },
      ),
    );
    const level = generate(bundle, { seed: 1 });
    const roomAt = (at) => level.pieces[pieceAt(bundle, level, at)].area;
    const middleOf = (name) => {
      const { min, max } = boundsOf(
        bundle,
        level,
        level.pieces.findIndex(({ area }) => area === name),
      );
      return min.map((low, axis) => (low + max[axis]) / 2);
    };
    const roomsIn = (log) => [...new Set(ofType(log, 'spawn').map(({ at }) => roomAt(at)))].sort();
    return { bundle, level, director: createDirector(bundle, level), middleOf, roomsIn };
  }

  test('nobody appears or wakes until a player has come through', async () => {
    const { bundle, level, director, middleOf, roomsIn } = await twoHalves();
    const before = watch(director, 300, middleOf('b'));
    expect([roomsIn(before), ofType(before, 'wake')]).toEqual([['a', 'b'], []]);
    expect(ofType(director.tick(0.5, middleOf('c')), 'wake')).toHaveLength(2);
    const restored = createDirector(bundle, level, { state: director.save() });
    expect(roomsIn(watch(restored, 300, middleOf('b'))).includes('c')).toBe(!barrier.oneWay);
  });

  test('the game can say that it is open', async () => {
    const { level, director, middleOf, roomsIn } = await twoHalves();
    director.send({ type: 'opened', link: level.links.findIndex((link) => link.lock ?? link.secret ?? link.oneWay) });
    expect(roomsIn(watch(director, 120, middleOf('b'))).includes('c')).toBe(!barrier.oneWay);
    expect(() => director.send({ type: 'opened', link: 3 })).toThrow('there is no link 3');
  });
});

test('a reserve is spent on top of the budget, and only once', async () => {
  const { bundle, level } = await field(
    withDirector({ budget: 0, perPlayer: 1 }, { factions: { foe: { reserve: 15 } } }),
  );
  const log = watch(createDirector(bundle, level), 900, [level.start, level.start]);
  expect(ofType(log, 'spawn').reduce((total, { actor }) => total + (actor === 'ogre' ? 4 : 1), 0)).toBe(30);
});

test('it spends its budget, by faction, difficulty and players, and no more', async () => {
  const spent = async (director, budget, players) => {
    const { bundle, level } = await field(
      withDirector({ pressure: { high: 100 }, ...director }, { factions: { foe: { budget } } }),
    );
    const log = watch(createDirector(bundle, level), 1800, Array(players).fill(level.start));
    return ofType(log, 'spawn').reduce((total, { actor }) => total + (actor === 'ogre' ? 4 : 1), 0) / 30;
  };
  for (const [director, faction, players, perMinute] of [
    [{}, 1, 1, 20],
    [{ difficulty: 2 }, 1, 1, 40],
    [{}, 1.5, 1, 30],
    [{ budget: 10 }, 1, 4, 17.5],
  ]) {
    const share = (await spent(director, faction, players)) / perMinute;
    expect(share).toBeGreaterThan(0.85);
    expect(share).toBeLessThanOrEqual(1);
  }
});

test('pressure builds, peaks and rests, and nothing is sent during a rest', async () => {
  const { bundle, level } = await field(FORCES);
  const director = createDirector(bundle, level);
  const log = watch(director, 900, level.start);
  expect(
    ofType(log, 'phase')
      .map(({ phase }) => phase)
      .join(' '),
  ).toMatch(/^(build peak rest ){3}/);
  let phase;
  for (const report of log) {
    phase = report.phase ?? phase;
    if (report.type === 'incoming') expect(phase).not.toBe('rest');
  }
  expect(new Set(ofType(log, 'spawn').map(({ cause }) => cause))).toEqual(new Set(['wave', 'patrol']));

  const hurt = createDirector(bundle, level);
  hurt.tick(1, level.start);
  hurt.send({ type: 'hurt', amount: 3 });
  expect(hurt.tick(0.1, level.start)[0]).toMatchObject({ phase: 'peak' });
});

test('higher difficulty raises pressure in every seed', async () => {
  const difficulty = { by: 'difficulty', cases: { easy: 0.6, normal: 1, hard: 1.6 } };
  const objectives = { stay: { at: 'start', stages: { type: 'wait', seconds: 900 } } };
  const { bundle } = await field(
    withDirector({ difficulty }, { options: { difficulty: ['easy', 'normal', 'hard'] }, objectives }),
  );
  for (const seed of seeds(4)) {
    const [easy, normal, hard] = bundle.options.difficulty.map(
      (name) => simulate(bundle, generate(bundle, { seed, options: { difficulty: name } })).meanPressure,
    );
    expect(normal).toBeGreaterThan(1.3 * easy);
    expect(hard).toBeGreaterThan(1.3 * normal);
  }
});

test("an alarm brings reinforcements in the faction's way, once a cooldown", async () => {
  const factions = { bots: { arrival: { name: 'dropship', warning: 8 } } };
  const { bundle, level } = await field(
    withDirector({ budget: 0, reinforcements: { threat: 9, cooldown: 60 } }, { factions }),
  );
  const director = createDirector(bundle, level);
  const alarm = () => director.send({ type: 'signal', signal: 'alarm', at: level.start });
  director.tick(0, level.start);
  expect(alarm()[0]).toMatchObject({ type: 'incoming', arrival: 'dropship', seconds: 8 });
  const spawns = ofType(watch(director, 59, level.start), 'spawn');
  expect(spawns[0]).toMatchObject({ time: 8, cause: 'reinforcement', to: level.start });
  expect(spawns.reduce((total, { actor }) => total + (actor === 'ogre' ? 4 : 1), 0)).toBe(9);
  expect(alarm()).toEqual([]);
  watch(director, 1, level.start);
  expect(ofType(alarm(), 'alarm')).toHaveLength(1);
});

async function den(spawner, director, piece) {
  const spawners = [{ spawner: 'hole', lanes: { left: [-4, 0], right: [4, 0] } }];
  const { bundle, level } = await field(
    withDirector(
      { budget: 0, pressure: { build: 9999 }, signals: ['go', 'halt'], ...director },
      {
        pieces: [{ id: 'den', boxes: [[[-6, -6, 0], [6, 6, 2]]], spawners, ...piece }], // prettier-ignore
        spawners: {
          hole: { encounters: 'light', count: 3, timing: { first: 4, wave: 10, unit: 2, cooldown: 20 }, ...spawner },
        },
      },
    ),
    [{ id: 'camp', radius: 15, use: 'den' }],
  );
  const [{ id, at }] = level.spawners;
  return { director: createDirector(bundle, level), level, id, at, near: [at[0] + 40, at[1], at[2]] };
}

const timesOf = (log) => ofType(log, 'spawn').map(({ time }) => time);

test('a spawner keeps its timing, takes its lanes in turn, and is spent', async () => {
  const { director, near } = await den({ start: 'start', waves: 2 });
  director.tick(0, near);
  const log = watch(director, 100, near);
  expect(timesOf(log)).toEqual([4, 6, 8, 18, 20, 22]);
  expect(
    ofType(log, 'spawn')
      .map(({ lane }) => lane)
      .join(' '),
  ).toBe('left right left right left right');
  expect(log.at(-1)).toMatchObject({ type: 'spawner', state: 'spent' });
});

test('a spawner starts and stops on signals, cools down, and can be destroyed', async () => {
  const { director, near, id } = await den({ start: 'go', stop: 'halt' });
  const after = (event, seconds) =>
    timesOf([...director.send(event), ...director.tick(0, near), ...watch(director, seconds, near)]);
  expect(after({ type: 'signal', signal: 'other' }, 10)).toEqual([]);
  expect(after({ type: 'signal', signal: 'go' }, 7)).toEqual([14, 16]);
  expect(after({ type: 'signal', signal: 'halt' }, 3)).toEqual([]);
  expect(after({ type: 'signal', signal: 'go' }, 22)).toEqual([41]);
  expect(after({ type: 'destroyed', id }, 100)).toEqual([]);
});

test('by default a spawner works while a player is near, but not on top of one', async () => {
  const { director, near, at, id } = await den({ destructible: false });
  director.send({ type: 'destroyed', id });
  expect(timesOf(watch(director, 60, FAR))).toEqual([]);
  expect(timesOf(watch(director, 60, at))).toEqual([]);
  expect(timesOf(watch(director, 60, near)).length).toBeGreaterThan(6);
  expect(ofType(watch(director, 60, FAR), 'spawner')).toMatchObject([{ state: 'stopped' }]);
});

test('waves come out of a spawner while it stands, and guards wake and sleep', async () => {
  const arrival = { name: 'burrow', fromSpawners: true };
  const { director, near, id, level } = await den(
    { start: 'go' },
    { budget: 60, arrival, patrols: { most: 0 } },
    { garrison: 3 },
  );
  const arrivals = (log) => new Set(ofType(log, 'spawn').map((report) => report.arrival));
  const log = watch(director, 120, near);
  expect(arrivals(log)).toEqual(new Set(['hole']));
  expect(ofType(log, 'wake').map((report) => report.id)).toEqual(level.garrisons[0].actors);
  director.send({ type: 'destroyed', id });
  expect(arrivals(watch(director, 120, near))).toEqual(new Set(['burrow']));
  expect(ofType(director.tick(1, FAR), 'sleep')).toHaveLength(3);
});
