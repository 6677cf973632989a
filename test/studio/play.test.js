import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { composeShapes, findRoute, generate, generateAsync } from '../../src/index.ts';
import { loadRecipe } from '../../src/node/index.ts';
import { playerOr } from '../../studio/play/body.ts';
import { Jumper } from '../../studio/play/jumper.ts';
import { bakeRecipe, ROOT, seeds } from '../helpers.js';
import { gameOf, IDLE, reaches, stopsOf, until, walkAlong, wayTo } from './pilot.js';

const example = (name) => loadRecipe(join(ROOT, `examples/${name}/${name}.yaml`));

describe('seen from above', () => {
  test('a lock bars the way until its key is fetched', async () => {
    const bundle = await example('keep');
    const level = generate(bundle, { seed: 1 });
    const key = level.actors.find(({ opens }) => opens);
    const gate = level.links.find(({ lock }) => lock);
    const game = await gameOf(bundle, level);
    const side = () =>
      (game.body.at[0] - gate.at[0]) * gate.facing[0] + (game.body.at[1] - gate.at[1]) * gate.facing[1];
    const push = () =>
      until(
        game,
        () => side() > 1,
        () => ({ x: gate.facing[0], y: gate.facing[1], hurries: true }),
        2,
      );
    const before = gate.at.map((value, axis) => value - 1.5 * gate.facing[axis]);

    game.body.place(before);
    expect([push(), side() < 0]).toEqual([false, true]);
    game.body.place(key.at);
    game.advance(0.1, IDLE);
    expect(game.floor.keys).not.toContain(key);
    game.body.place(before);
    expect(push()).toBe(true);
  });

  test.each([
    [3, [6, 0]],
    [1.5, [2, 1]],
  ])('a dash of %d over a chasm of 2 ends at, and with falls, %j', async (dash, ending) => {
    const bundle = await bakeRecipe({
      player: { dash },
      pieces: [{ id: 'room', map: ['########', '#..^^..#', '########'] }],
      layout: { kind: 'graph', rooms: { room: {} } },
    });
    const level = generate(bundle, { seed: 1 });
    const game = await gameOf(bundle, { ...level, start: [1.5, 1.5, 0], goal: undefined });
    for (const jumps of [false, true])
      until(
        game,
        () => false,
        () => ({ x: 1, jumps }),
        1,
      );
    expect([Math.floor(game.body.at[0]), game.falls]).toEqual(ending);
  });

  test('the crypt is walked to its goal, with rooms waking and enemies coming', async () => {
    const bundle = await example('crypt');
    for (const seed of seeds(3)) {
      const level = generate(bundle, { seed });
      const game = await gameOf(bundle, level);
      walkAlong(game, wayTo(bundle, level, level.start, level.goal));
      expect([
        game.ending,
        game.floor.culling.isAwake(level.path[0]),
        game.floor.culling.isAwake(level.path.at(-1)),
      ]).toEqual(['won', false, true]);
      expect(game.floor.arrivals.length).toBeGreaterThan(0);
    }
  });
});

describe('seen from the side', () => {
  async function inRoom(rows, player = {}) {
    const jump = { up: 2, across: 3 };
    const bundle = await bakeRecipe({
      view: 'side',
      pieces: [{ id: 'room', map: rows.join('\n') }],
      layout: { kind: 'graph', rooms: { room: {} } },
    });
    const body = new Jumper(
      { ...playerOr(undefined, { view: 'side' }), climbs: false, jump, ...player },
      composeShapes(bundle, generate(bundle, { seed: 1 })),
    );
    const hold = (ticks, intent) =>
      seeds(ticks).map(() => (body.step({ ...IDLE, ...intent }, []), { x: body.at[0], y: body.at[1], ...body }));
    return { body, hold };
  }
  const ROOM = ['############', ...new Array(5).fill('#..........#'), '############'];

  test('a jump is as high and as long as the recipe says, and shorter when let go', async () => {
    const { body, hold } = await inRoom(ROOM);
    body.place([2, 6, 0]);
    hold(10, {});
    const flight = hold(120, { x: 1, jumps: true }).filter(({ isStanding }) => !isStanding);
    expect(6 - Math.min(...flight.map(({ y }) => y))).toBeCloseTo(2.05, 1);
    expect(flight.at(-1).x - 2).toBeCloseTo(3.05, 1);
    const hop = [...hold(10, {}), ...hold(5, { jumps: true }), ...hold(100, {})];
    expect(6 - Math.min(...hop.map(({ y }) => y))).toBeLessThan(1.2);
  });

  test('a ledge one cell too high stops it, and spikes and long falls hurt', async () => {
    const { body, hold } = await inRoom(
      [...ROOM.slice(0, 3), '#.......####', '#.......####', '#^......####', ROOM[0]],
      { fall: 2.5 },
    );
    body.place([6, 6, 0]);
    for (let tries = 0; tries < 3; tries++) hold(10, { x: 1 }).concat(hold(110, { x: 1, jumps: true }));
    expect([Math.floor(body.at[0]), Math.round(body.at[1])]).toEqual([7, 6]);
    expect(hold(200, { x: -1 }).find(({ isHurt }) => isHurt).x).toBeCloseTo(2.27, 1);
    body.place([8.5, 3, 0]);
    expect(hold(80, { x: -1 }).find(({ isHurt }) => isHurt).x).toBeGreaterThan(3);
  });

  const SHAFT = ['######', '#....#', '#....#', ...new Array(6).fill('#..###'), '######'];
  test.each([
    ['airJumps', 1, ['######', '#....#', '#....#', ...new Array(4).fill('#...##'), '######'], [1.5, 7], [4.5, 3]],
    ['wallJumps', true, SHAFT, [1.5, 9], [4.5, 3]],
    ['swims', true, ['#######', '#..#..#', '##~#~##', '##~~~##', '#######'], [1.5, 2], [5.5, 2]],
    ['crawl', 0.9, ['#######', '#..#..#', '#.....#', '#######'], [1.5, 3], [5.5, 3]],
    ['breaks', true, ['#######', '#..%..#', '#######'], [1.5, 2], [5.5, 2]],
    ['survives', true, ['#######', '#..!..#', '#######'], [1.5, 2], [5.5, 2]],
  ])('it gets further once it has `%s`', async (key, value, rows, from, to) => {
    const base = { height: key === 'crawl' ? 1.8 : 0.9 };
    const { body } = await inRoom(rows, base);
    body.place([...from, 0]);
    expect(reaches(body, to, 150)).toBe(false);
    body.become({ ...body.player, [key]: value });
    body.place([...from, 0]);
    expect(reaches(body, to)).toBe(true);
  });

  test('an ability is picked up, and the body has it from then on', async () => {
    const bundle = await example('ruins');
    const level = generate(bundle, { seed: 1 });
    const game = await gameOf(bundle, level);
    const wings = level.actors.find(({ gives }) => gives === 'wings');
    function heightOfTwoJumps() {
      game.body.place(level.start);
      let top = Infinity;
      for (const jumps of [false, true, false, true])
        until(
          game,
          () => !(top = Math.min(top, game.body.at[1])),
          () => ({ jumps }),
          jumps ? 0.2 : 0.05,
        );
      return level.start[1] - top;
    }
    const before = heightOfTwoJumps();
    game.body.place(wings.at);
    game.advance(0.1, IDLE);
    expect([game.floor.held, game.floor.keys.includes(wings)]).toEqual([['wings'], false]);
    expect(heightOfTwoJumps()).toBeGreaterThan(before + 1);
  });

  test('a dash is level, as long as the recipe says, and made once in a flight', async () => {
    const { body, hold } = await inRoom(ROOM, { dash: 3 });
    body.place([2, 6, 0]);
    const top = [...hold(10, {}), ...hold(30, { jumps: true })].at(-1).y;
    const dash = hold(16, { hurries: true }).at(-1);
    expect([dash.y, Math.round(dash.x)]).toEqual([top, 5]);
    expect([...hold(2, {}), ...hold(10, { hurries: true })].at(-1).x).toBe(dash.x);
  });

  test.each([
    ['dashes over a gap', { jump: { up: 0, across: 3 } }, ['#######', '#.....#', '##^^^##'], [1.5, 2], [5.5, 2]],
    [
      'falls into a niche of its own height',
      { height: 1 },
      ['####', '#.##', '#.##', '#.##', '#..#', '#.##', '#^##'],
      [1.5, 2],
      [2.5, 5],
    ],
    [
      'goes down a shaft of its own width',
      { radius: 0.5 },
      ['#####', '#...#', '##.##', '##.##', '#####'],
      [1.5, 2],
      [2.5, 4],
    ],
  ])('it %s', async (_, player, rows, from, to) => {
    // prettier-ignore
    const { body } = await inRoom(rows, player);
    body.place(from);
    expect(reaches(body, to)).toBe(true);
  });

  test('the keys can make every move that the generator counts on, for any player', async () => {
    const of = fc.constantFrom;
    const players = fc.record({
      height: of(0.9, 1, 1.5, 2),
      radius: of(0.2, 0.4, 0.5),
      step: of(0, 1),
      jump: fc.record({ up: of(0, 1, 1.5, 2, 4), across: of(0, 1, 3, 6) }),
      climbs: fc.boolean(),
      drops: fc.boolean(),
    });
    const rooms = fc.array(fc.array(of(...'................###=^H'), { minLength: 10, maxLength: 10 }), {
      minLength: 6,
      maxLength: 6,
    });
    const legend = { s: { actor: 'start' }, g: { actor: 'goal' } };
    let flights = 0;
    for (const [player, rows] of fc.sample(fc.tuple(players, rooms), { seed: 1, numRuns: 150 })) {
      const map = [
        '#'.repeat(14),
        ...rows.map((row, y) => `#${'.s#...'[y]}${row.join('')}${'...g#.'[y]}#`),
        '#'.repeat(14),
      ];
      const bundle = await bakeRecipe({
        view: 'side',
        player,
        pieces: [{ id: 'room', map, legend }],
        layout: { kind: 'graph', rooms: { room: {} } },
      });
      const level = await generateAsync(bundle, { seed: 1, explain: false }).catch(() => undefined);
      for (const { move, points } of level ? findRoute(bundle, level) : []) {
        if (move === 'walk') continue;
        const { body } = await gameOf(bundle, level);
        body.place(points[0]);
        expect(reaches(body, points.at(-1)), `${JSON.stringify(player)} from ${points[0]} in\n${map.join('\n')}`).toBe(
          true,
        );
        flights++;
      }
    }
    expect(flights).toBeGreaterThan(100);
  });

  test.each(['mines', 'cave-trek'])("the generator's own route through %s can be run with the keys", async (name) => {
    const bundle = await example(name);
    const level = generate(bundle, { seed: 1 });
    const game = await gameOf(bundle, level);
    expect(
      findRoute(bundle, level)
        .flatMap(stopsOf)
        .find((stop) => !reaches(game.body, stop)),
    ).toBeUndefined();
    game.advance(0.1, IDLE);
    expect(game.ending).toBe('won');
  });
});
