import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { streamOf } from '../../src/core/random.ts';
import { composeShapes, findRoute, generate } from '../../src/index.ts';
import { loadRecipe } from '../../src/node/index.ts';
import { ROOT, seeds } from '../helpers.js';
import { follow, Hero, HURT } from './platformer.js';

const LEVELS = Number(process.env.LEVELWRIGHT_LEVELS ?? 4);
const [TRIES, TICKS] = [10, 1100];

const bundle = await loadRecipe(join(ROOT, 'examples/ruins/ruins.yaml'));
const { player, abilities } = bundle.recipe;
const holding = (names) => Object.assign({}, player, ...names.map((name) => abilities[name]));
const NAMES = ['wings', 'gills', 'dash'];
/** The rooms that were drawn to need each ability. The generator is not told. */
const GATES = { wings: ['cliff', 'altar'], gills: ['sump'], dash: ['chasm'] };

const levels = [];
const levelOf = (seed) => (levels[seed] ??= generate(bundle, { seed }));

/** The doors before and behind the room that should stop who lacks an ability. */
function gateOf(level, name) {
  const isShut = (piece) => level.gated[name].includes(piece);
  const isGate = (piece) => GATES[name].includes(level.pieces[piece].piece);
  const exit = level.links.find(({ from, to }) => isShut(to) && !isShut(from) && isGate(from));
  const entry = level.links.find(({ to }) => to === exit.from);
  return { entry, exit };
}

/** Runs at the far door, leaps from the last inch of ground or from a wall's foot, and times the rest by chance. */
function getsThrough(hero, { entry, exit }, random) {
  const way = exit.facing[0];
  Object.assign(hero, { x: entry.at[0], y: entry.at[1] + entry.width / 2 - 0.02, fallSpeed: 0, onLadder: false });
  let [aloft, jumpAt, dashAt, wasX] = [0, 0, 0, NaN];
  for (let ticks = 0; ticks < TICKS; ticks++) {
    if ((hero.x - exit.at[0]) * way > 0 && Math.abs(hero.y - exit.at[1]) < exit.width) return true;
    const stands = hero.isStanding;
    hero.x += 0.05 * way;
    const isAtBrink = stands && !hero.isStanding;
    hero.x -= 0.05 * way;
    if (stands && (isAtBrink || Math.abs(hero.x - wasX) < 0.001 || random.chance(0.002))) {
      hero.tick(hero.x);
      hero.jump();
      [aloft, jumpAt, dashAt] = [0, random.roll([40, 106]), random.roll([30, 200])];
    }
    if (!stands && ++aloft === jumpAt && hero.airJumps > 0) hero.jumpInAir();
    if (!stands && aloft === dashAt && hero.hasDash) hero.dash(hero.x + 99 * way);
    wasX = hero.x;
    hero.tick(hero.x + way);
  }
  return false;
}

function passes(level, name, names) {
  const [gate, random] = [gateOf(level, name), streamOf(level.seed, name)];
  const hero = new Hero(holding(names), composeShapes(bundle, level), gate.entry.at);
  const count = seeds(TRIES).filter(() => {
    try {
      return getsThrough(hero, gate, random);
    } catch (error) {
      if (error.message !== HURT) throw error;
    }
  }).length;
  hero.world.free();
  return count;
}

describe.each(seeds(LEVELS))('a Rapier body in the ruins of seed %i', (seed) => {
  test('finds the three abilities, turns back, and gets to the goal', () => {
    const level = levelOf(seed);
    const route = findRoute(bundle, level);
    expect(route.flatMap(({ gives }) => gives ?? [])).toEqual(NAMES);
    const [x, y] = follow(player, composeShapes(bundle, level), route, abilities);
    expect(Math.hypot(x - level.goal[0], y - level.goal[1])).toBeLessThan(0.8);
    const { in: shrine } = level.actors.find(({ gives }) => gives === 'dash');
    expect(level.pieces[shrine].area).toBe('halls');
  });

  test('gets through no gate with the two other abilities', () => {
    const level = levelOf(seed);
    for (const name of NAMES) {
      expect(
        passes(
          level,
          name,
          NAMES.filter((other) => other !== name),
        ),
        name,
      ).toBe(0);
    }
  });
});

describe('that body', () => {
  test.each(['wings', 'dash'])('does get through, trying in the same way, with the %s', (name) => {
    // Its timing is left to chance, so it may fail every try at one gate.
    expect(seeds(4).filter((seed) => passes(levelOf(seed), name, NAMES)).length).toBeGreaterThan(0);
  });

  test('cannot follow the route if it finds nothing', () => {
    const level = levelOf(1);
    expect(() => follow(player, composeShapes(bundle, level), findRoute(bundle, level))).toThrow();
  });
});
