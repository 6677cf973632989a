import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { generate, levelsOf } from '../../src/index.ts';
import { loadRecipe } from '../../src/node/index.ts';
import { Game } from '../../studio/play/game.ts';
import { stateOf, whyLost } from '../../studio/play/words.ts';
import { bakeRecipe, ROOT, scratch } from '../helpers.js';
import { act, embody, gameOf, IDLE, until, walkAlong, wayTo } from './pilot.js';

const hold = (game, seconds, intent) =>
  until(
    game,
    () => false,
    () => intent,
    seconds,
  );

const oneRoom = (map, more, piece) =>
  bakeRecipe({ pieces: [{ id: 'room', map, ...piece }], layout: { kind: 'graph', rooms: { room: {} } }, ...more });

/** A game in one room, with things put where generation would not put them. */
async function staged(map, recipe, things) {
  const bundle = await oneRoom(map, recipe);
  return gameOf(bundle, { ...generate(bundle, { seed: 1 }), goal: undefined, ...things });
}

const thing = (actor, x, y, more) => ({ id: actor, actor, at: [x, y, 0], turn: 0, in: 0, ...more });

describe('nothing is touched through a floor', () => {
  // Each body's head comes up to the floor above: under a platform, which a jump would pass, by standing.
  test.each([
    ['#', 0.9, { jumps: true }],
    ['=', 1.9, {}],
  ])('of %s, from below or from above', async (floor, height, leap) => {
    const map = ['#######', '#.....#', '#.....#', `#${floor.repeat(3)}..#`, '#.....#', '#######'];
    const player = { height, jump: { up: 2, across: 3 } };
    for (const [from, to] of [
      [5, 3],
      [3, 5],
    ]) {
      const [start, at, actors] = [[1.5, from, 0], [1.5, to, 0], [thing('key', 1.5, to, { opens: 'iron' })]];
      const game = await staged(map, { view: 'side', player }, { start, goal: at, actors });
      hold(game, 0.5, leap);
      expect([game.ending, game.floor.keys]).toEqual([undefined, actors]);
      game.body.place(at);
      hold(game, 0.1, {});
      expect([game.ending, game.floor.keys]).toEqual(['won', []]);
    }
  });

  test('but a key that was drawn in a wall is taken from beside it', async () => {
    const actors = [thing('key', 4.5, 1.5, { opens: 'iron' })];
    const game = await staged(['#####', '#...#', '#####'], {}, { start: [1.5, 1.5, 0], actors });
    hold(game, 1, { x: 1 });
    expect(game.floor.keys).toEqual([]);
  });
});

describe.each([
  ['top', 1.5],
  ['side', 2],
])('in %s view, an actor', (view, y) => {
  test.each([
    [false, [6, 6]],
    [true, [3, 3]],
    ['gate', [3, 6]],
  ])('with `blocks: %s` lets the player get to, and after an act to, the cells %j', async (blocks, cells) => {
    const things = { start: [1.5, y, 0], actors: [thing('crate', 4.5, y)] };
    const game = await staged(['########', '#......#', '########'], { view, actors: { crate: { blocks } } }, things);
    const reached = cells.map(() => {
      hold(game, 2, { x: 1 });
      act(game);
      return Math.floor(game.body.at[0]);
    });
    expect(reached).toEqual(cells);
  });
});

describe('portals', () => {
  async function goThrough(game, at) {
    const { bundle, level } = game.scene;
    walkAlong(game, wayTo(bundle, level, game.body.at, at));
    act(game);
    expect(game.isEmbodied).toBe(false);
    await embody(game);
  }

  function fetchKeys(game) {
    const { bundle, level } = game.scene;
    for (const { at } of game.floor.keys) walkAlong(game, wayTo(bundle, level, game.body.at, at));
  }

  test("the donjon's last lock holds until its key is fetched from two floors up", async () => {
    const bundle = await loadRecipe(join(ROOT, 'examples/donjon/donjon.yaml'));
    const level = generate(bundle, { seed: 1 });
    const [, second, third] = levelsOf(bundle, level);
    const game = await gameOf(bundle, level);
    async function descend() {
      await goThrough(game, level.portals[0].at);
      fetchKeys(game);
      await goThrough(game, second.level.portals[0].at);
      expect(game.floor.way).toEqual(['down', 'down']);
      walkAlong(game, wayTo(third.bundle, third.level, third.level.start, third.level.goal));
    }
    await descend();
    expect(game.ending).toBeUndefined();

    await goThrough(game, third.level.start);
    expect([game.body.at, game.floor.keys, game.floor.gates]).toEqual([second.level.portals[0].at, [], []]);
    // The key that is still down does not take the portal again.
    hold(game, 0.3, { acts: true });
    await goThrough(game, second.level.start);
    fetchKeys(game);
    await descend();
    expect(game.ending).toBe('won');

    const late = await embody(new Game(levelsOf(bundle, level), third.way));
    walkAlong(late, wayTo(third.bundle, third.level, third.level.start, third.level.goal));
    expect(late.ending).toBe('won');
  });

  test('a key is fetched from a side trip, whose goal ends nothing and whose own key stays there', async () => {
    const map = ['#######', '#.....#', '+.....+', '#.....#', '#######'];
    const recipe = (sections, locks, more) =>
      JSON.stringify({ format: 1, pieces: [{ id: 'room', map }], layout: { kind: 'route', sections, locks }, ...more });
    const sections = [
      { id: 'a', pieces: 2 },
      { id: 'b', pieces: 2 },
      { id: 'c', pieces: 1 },
    ];
    const folder = scratch({
      'level.yaml': recipe(
        sections,
        { gold: { into: 'b' }, iron: { into: 'c' } },
        { portals: { hole: { to: 'cellar.yaml', in: 'a', fetch: 'gold' } } },
      ),
      'cellar.yaml': recipe(sections, { iron: { into: 'c' } }),
    });
    const bundle = await loadRecipe(join(folder, 'level.yaml'));
    const level = generate(bundle, { seed: 1 });
    const [, cellar] = levelsOf(bundle, level);
    const game = await gameOf(bundle, level);
    const visit = ({ at }) => (game.body.place(at), game.advance(0.1, IDLE));
    await goThrough(game, level.portals[0].at);
    [...game.floor.keys, { at: cellar.level.goal }, { at: cellar.level.start }].forEach(visit);
    expect(game.ending).toBeUndefined();
    await goThrough(game, cellar.level.start);
    for (const gate of game.floor.gates) visit(gate);
    expect(game.floor.gates.map(({ lock }) => lock)).toEqual(['iron']);
  });
});

describe('a mission that fails says why', () => {
  async function mission(stage, rules) {
    const map = ['#'.repeat(30), ...Array(3).fill(`#${'.'.repeat(28)}#`), '#'.repeat(30)];
    const objectives = { job: { title: 'Mind the reactor', stages: [stage] } };
    const bundle = await oneRoom(map, { objectives, mission: rules }, { hosts: 'job' });
    return gameOf(bundle, generate(bundle, { seed: 1 }));
  }

  test("when a stage's time runs out", async () => {
    const game = await mission({ type: 'wait', seconds: 100, timeLimit: 65 });
    hold(game, 2.5, {});
    expect(stateOf(game, game.operation.objectives[0])).toBe('Wait, 2%, 1:02 left');
    hold(game, 10, { waits: true });
    expect([game.ending, whyLost(game)]).toEqual(['lost', 'Mind the reactor. Its 1:05 ran out.']);
  });

  test('when its own does', async () => {
    const game = await mission({ type: 'wait', seconds: 100, title: 'Let it cool' }, { timeLimit: 30 });
    hold(game, 10, { waits: true });
    expect(stateOf(game, game.operation.objectives[0])).toMatch(/^Let it cool/);
    expect([game.ending, whyLost(game)]).toEqual(['lost', 'The time limit of 0:30 ran out.']);
  });
});
