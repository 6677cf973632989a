import { describe, expect, test } from 'vitest';
import { generate, levelsOf, requestBehind, simulate } from '../../src/index.ts';
import { createCulling, createMission } from '../../src/runtime/index.ts';
import { sweepSeeds, trySeed } from '../../src/sweep/batch.ts';
import { refusalOf } from '../helpers.js';
import { bakeWith, FLOORS, graph, route } from './kit.js';

const tower = () => bakeWith(route({ options: FLOORS, portals: { down: { floors: 'depth' } } }));

describe('culling', () => {
  test('takes a portal for one link, both ways', async () => {
    const bundle = await tower();
    const first = generate(bundle, { seed: 1 });
    const second = first.portals[0].level;
    const culling = createCulling(bundle, first, { depth: 2 });
    expect(culling.update(first.start).behind.down.woke.pieces).toEqual([]);
    expect(culling.update(first.goal).behind.down.woke.pieces).toEqual(second.path.slice(0, 2).sort());

    culling.update({ at: second.start, behind: ['down'] });
    expect(first.path.map((piece) => culling.depthOf(piece))).toEqual([undefined, undefined, undefined, 3, 2, 1]);
    const restored = createCulling(bundle, first, { depth: 2, state: JSON.parse(JSON.stringify(culling.save())) });
    const deepest = { at: second.portals[0].level.goal, behind: ['down', 'down'] };
    expect(restored.update({ ann: deepest })).toEqual(culling.update({ ann: deepest }));
    expect([culling, culling.behind('down')].map((each) => each.awake().pieces)).toEqual([[], []]);
    expect(culling.behind('down').behind('down').players).toMatchObject([{ id: 'ann' }]);
    const [{ code }] = await refusalOf(() => culling.update({ at: [0, 0], behind: ['up'] }));
    expect(code).toBe('unknown-portal');
  });

  test('says when a level that was left for later is due, and takes it in', async () => {
    const bundle = await tower();
    const first = generate(bundle, { seed: 1, later: true });
    const culling = createCulling(bundle, first);
    expect([first.start, first.goal].map((at) => culling.update(at).due)).toEqual([undefined, ['down']]);
    const behind = requestBehind(bundle, first, 'down');
    first.portals[0].level = generate(behind.bundle, { ...behind.request, later: true });
    const change = culling.update(first.goal);
    expect([change.due, change.behind.down.woke.pieces.length]).toEqual([undefined, 2]);
  });
});

describe('a mission', () => {
  const objective = (at, type, more) => ({ at, stages: [{ type, radius: 2 }], ...more });
  const quest = () =>
    bakeWith(
      route(
        {
          portals: { hatch: { to: 'b.yaml', in: 'halls', fetch: 'gold', carry: 'iron' } },
          objectives: { look: objective('start', 'reach'), leave: objective('goal', 'extract', { slot: 'delivery' }) },
        },
        { locks: { gold: {} } },
      ),
      { 'b.yaml': route({ objectives: { look: objective('goal', 'reach') } }, { locks: { iron: {} } }) },
    );

  test('spans the levels, and a player counts only where they are', async () => {
    const bundle = await quest();
    const first = generate(bundle, { seed: 1 });
    const { goal } = first.portals[0].level;
    const mission = createMission(bundle, first);
    const statuses = () => mission.progress().map(({ id, status }) => `${id} ${status}`);
    for (const at of [first.start, goal, first.goal]) mission.tick(1, at);
    expect(statuses()).toEqual(['look complete', 'leave waiting', 'hatch/look active']);
    expect(mission.progress()[2]).toMatchObject({ at: goal, behind: ['hatch'] });
    mission.tick(1, [first.goal, { at: goal, behind: ['hatch'] }]);
    expect(statuses()).toEqual(['look complete', 'leave active', 'hatch/look complete']);
    mission.tick(1, [first.goal, first.goal]);
    expect(mission.status).toBe('complete');
    const unmade = generate(bundle, { seed: 1, later: true });
    expect(await refusalOf(() => createMission(bundle, unmade))).toMatchObject([{ code: 'level-not-made' }]);
  });

  const cellar = route({ objectives: { look: objective('goal', 'reach') } });

  test('behind one portal keeps a drop with no way back out of the level behind another', async () => {
    const first = route({ portals: { hatch: { to: 'b.yaml', in: 'halls' }, down: { to: 'c.yaml' } } });
    const drop = graph([{ from: 'a', to: 'b', oneWay: true }]);
    const bundle = await bakeWith(first, { 'b.yaml': cellar, 'c.yaml': drop });
    expect(await refusalOf(() => generate(bundle, { seed: 1, budget: 0.1 }))).toMatchObject([{ code: 'no-way-back' }]);
  });

  test('is not restored once the level of its objective has changed', async () => {
    const [before, after] = await Promise.all(
      [cellar, { ...cellar, layout: route({}, {}, { pieces: 5 }).layout }].map(async (behind) => {
        const bundle = await bakeWith(route({ portals: { down: { to: 'b.yaml' } } }), { 'b.yaml': behind });
        return [bundle, generate(bundle, { seed: 1 })];
      }),
    );
    const state = createMission(...before).save();
    expect(after[1].fingerprint).toBe(before[1].fingerprint);
    expect(createMission(...before, { state }).status).toBe('active');
    expect(await refusalOf(() => createMission(...after, { state }))).toMatchObject([{ code: 'other-level' }]);
  });

  test('is completed by the squad, which takes keys through the portal both ways', async () => {
    const bundle = await quest();
    for (const seed of [1, 2, 3]) {
      const first = generate(bundle, { seed });
      const { outcome, moments } = simulate(bundle, first, { speed: 1 });
      expect(outcome).toBe('complete');
      for (const { way, level } of levelsOf(bundle, first)) {
        const [x, y] = level.actors.find(({ opens }) => opens).at;
        const there = moments.filter(({ behind = [] }) => String(behind) === String(way));
        expect(Math.min(...there.map(({ at }) => Math.hypot(at[0] - x, at[1] - y)))).toBeLessThan(1);
      }
    }
  });

  test('that is none leads the squad to the last floor', async () => {
    const bundle = await tower();
    const { outcome, moments } = simulate(bundle, generate(bundle, { seed: 1 }));
    expect([outcome, moments.at(-1).behind]).toEqual(['complete', ['down', 'down']]);
  });
});

test('a sweep adds the levels up, and sees a change behind a portal', async () => {
  expect(trySeed(await tower(), 1, {}).metrics).toMatchObject({ levels: 3, pieces: 24, pathLength: 18 });
  const withCellar = (halls) =>
    bakeWith(route({ portals: { down: { to: 'b.yaml' } } }), { 'b.yaml': route({}, {}, halls) });
  const { marks } = sweepSeeds(await withCellar({ pieces: 5 }), [1, 3], { against: await withCellar({}) });
  expect(Object.keys(marks.change)).toEqual(['layout']);
});
