import { describe, expect, test } from 'vitest';
import { composeNav, findRoute, generate, generateSteps, NAV, verify } from '../../src/index.ts';
import { bakeRecipe, seeds } from '../helpers.js';
import { rows } from './kit.js';

const HALL = rows('########## #........# #........# #........# #........+ #........+ ##########');

/** Two long halls, door to door. */
const halls = (player, crate, spawn, map = HALL) =>
  bakeRecipe({
    view: 'side',
    pieces: [{ id: 'hall', mirror: true, map, legend: { c: { actor: 'crate' } } }],
    player,
    actors: { crate: { blocks: true, ...crate } },
    spawn,
    layout: { kind: 'route', sections: [{ id: 'all', pieces: 2 }] },
  });

const cratesOnTheWay = ({ actors, start, goal }) =>
  actors.filter(({ at }) => (at[0] - start[0]) * (at[0] - goal[0]) < 0);
const jumpsIn = (route) => route.filter(({ move }) => move === 'jump');

describe('a blocker', () => {
  test('never parts the start or the goal from its door, for a player who cannot jump', async () => {
    const bundle = await halls({ height: 2 }, {}, { crate: 2 });
    for (const seed of seeds(20)) expect(cratesOnTheWay(generate(bundle, { seed }))).toEqual([]);
  });

  test('in a large room leaves a wide player every door and actor, and lets the game go on meanwhile', async () => {
    const row = (y) => (y % 19 ? `${y >> 1 === 4 ? '+' : '#'}${'.'.repeat(18)}#` : '#'.repeat(20));
    const map = seeds(20, 0).map((y) => (y === 12 ? '#...########..#....#' : row(y)));
    const bundle = await bakeRecipe({
      pieces: [{ id: 'yard', mirror: true, map }],
      player: { radius: 0.8 },
      actors: { crate: { blocks: true }, rat: {} },
      spawn: { crate: { density: 0.4 }, rat: { density: 0.3 } },
      layout: { kind: 'route', sections: [{ id: 'all', pieces: 2 }] },
    });
    for (const seed of seeds(2)) {
      const [steps, starts] = [generateSteps(bundle, { seed, watch: (event) => starts.push(event.stage) }), []];
      let [step, pauses] = [undefined, 0];
      while (!(step = steps.next()).done) pauses += Number(step.value.stage === 'spawn');
      expect(pauses).toBeGreaterThan(100);
      // No layout was thrown away for a blocker.
      expect(starts.filter((stage) => stage === 'spawn')).toHaveLength(1);
      expect(step.value.actors.filter(({ actor }) => actor === 'crate').length).toBeGreaterThan(80);
      expect(verify(bundle, step.value)).toEqual([]);
    }
  });

  test('that bars the way is found by verify', async () => {
    const bundle = await halls({ height: 2 }, {}, { crate: 1 });
    const moved = (level) => ({
      ...level,
      actors: [{ ...level.actors[0], at: [7.5, 6, 0], in: level.pieces.findIndex(({ at }) => !at[0]) }],
    });
    const codes = verify(bundle, moved(generate(bundle, { seed: 1 }))).map(({ code }) => code);
    expect(codes).toEqual(['wrong-fingerprint', 'goal-out-of-reach']);
  });

  test('is jumped over by the route', async () => {
    const bundle = await halls({ height: 2, jump: { up: 2, across: 4 } }, {}, { crate: 3 });
    const levels = seeds(20).map((seed) => generate(bundle, { seed }));
    expect(levels.flatMap(cratesOnTheWay).length).toBeGreaterThan(10);
    for (const level of levels) {
      const walks = findRoute(bundle, level).filter(({ move, points }) => move === 'walk' && points[0][1] === 6);
      for (const { points } of walks)
        expect(cratesOnTheWay({ actors: level.actors, start: points[0], goal: points.at(-1) })).toEqual([]);
    }
  });

  test('that was drawn as a gate may bar the way, and the route then goes through it', async () => {
    const map = HALL.with(5, '#......c.+');
    const [walker, jumper] = await Promise.all(
      [0, 2].map((up) => halls({ height: 2, jump: { up, across: 4 } }, { blocks: 'gate' }, {}, map)),
    );
    const routeOf = (bundle) => findRoute(bundle, generate(bundle, { seed: 1 }));
    expect(verify(walker, generate(walker, { seed: 1 }))).toEqual([]);
    expect(jumpsIn(routeOf(walker))).toEqual([]);
    expect(jumpsIn(routeOf(jumper)).length).toBeGreaterThan(1);
  });

  test.each([
    [{}, 1, 1],
    [{ needs: { width: 3 } }, 1, 3],
    [{}, { needs: { width: 3 } }, 3],
    [{ needs: { ribbon: 'back' } }, 1, 0],
  ])('with %j, spawned as %j, closes %i cells of the nav grid', async (crate, rule, closed) => {
    const bundle = await halls(undefined, crate, { crate: rule });
    const { cells } = composeNav(bundle, generate(bundle, { seed: 1 }));
    expect(cells.filter((cell) => cell & NAV.blocked)).toHaveLength(closed);
  });

  test.each([[undefined], [{ height: 1.8, jump: { up: 3, across: 5 } }]])(
    'on sloping rock is never shut in by others, with the player %j',
    async (player) => {
      const rock = ['M0 0H12V1.3L6 0.6L0 1.3Z', 'M0 7L3.3 7.6L6.2 5.4L9.4 7.7L12 7V8H0Z'];
      const bundle = await bakeRecipe({
        view: 'side',
        pieces: [{ id: 'hump', size: [12, 8], rock, doors: [0, 12].map((x) => ({ at: [x, 4.5], width: 5 })) }],
        player,
        actors: { boulder: { blocks: true }, spike: { blocks: true, needs: { surface: 'ceiling' } } },
        spawn: { boulder: { density: 1 }, spike: { density: 1 } },
        layout: { kind: 'route', sections: [{ id: 'all', pieces: 3 }] },
      });
      for (const seed of seeds(8)) {
        const level = generate(bundle, { seed });
        expect(level.actors.length).toBeGreaterThan(10);
        expect(verify(bundle, level)).toEqual([]);
      }
    },
  );
});
