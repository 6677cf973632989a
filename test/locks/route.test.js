import { describe, expect, test } from 'vitest';
import { generate } from '../../src/index.ts';
import { bakeRecipe, refusalOf } from '../helpers.js';
import { MODULES, ROOMS, route, soundLevels } from '../spawn/kits.js';
import { gameOf, isFair, playAll } from './brute.js';

const branches = [{ count: 2, pieces: '1..2', use: 'passage', end: 'end' }];
const SECTIONS = [
  { id: 'upper', use: 'room', pieces: 6, branches, loops: [{ pieces: '3..7', use: ['room', 'passage'] }] },
  { id: 'lower', use: 'room', pieces: 6, branches },
  { id: 'lair', use: 'room', pieces: 1 },
];
const bake = (locks, sections = SECTIONS, more = {}) =>
  bakeRecipe({
    pieces: ROOMS,
    actors: { idol: { needs: { tags: ['altar'] } } },
    layout: route(sections, { locks }),
    ...more,
  });

describe('locks on a route', () => {
  test('none can be bypassed, every order of moves is fair, and keys lie off the path', async () => {
    for (const level of soundLevels(await bake(3), 25)) {
      const game = gameOf(level);
      const inOrder = level.path.flatMap(
        (piece) => level.links.find(({ to, from }) => to === piece && level.path.includes(from))?.lock ?? [],
      );
      expect(inOrder).toEqual(['lock-1', 'lock-2', 'lock-3']);
      expect(isFair(game)).toBe(true);
      for (const key of game.keys) {
        expect(playAll({ ...game, keys: game.keys.filter((other) => other !== key) }, true).seen.has(game.goal)).toBe(
          false,
        );
        expect(level.path).not.toContain(key.in);
      }
    }
  });

  test('they move no room, and a range gives each count', async () => {
    const [locked, bare] = await Promise.all([bake('1..3'), bake()]);
    const levels = soundLevels(locked, 15);
    for (const level of levels) expect(level.pieces).toEqual(generate(bare, { seed: level.seed }).pieces);
    expect(new Set(levels.map(({ actors }) => actors.length))).toEqual(new Set([1, 2, 3]));
  });

  test('every link of a bare path can be locked', async () => {
    for (const level of soundLevels(await bake(4, [{ id: 'way', use: 'room', pieces: 5 }]), 5))
      expect(level.links.every(({ lock }) => lock) && isFair(gameOf(level))).toBe(true);
  });

  test('the long form says where a lock stands, and what and where its key is', async () => {
    const locks = {
      boss: { into: 'lair', key: { actor: 'idol', in: 'lower' } },
      small: { count: 2, usedUp: true, key: { use: 'closet' } },
    };
    for (const level of soundLevels(await bake(locks), 12)) {
      const homes = (lock) => level.actors.filter(({ opens }) => opens === lock).map((key) => level.pieces[key.in]);
      expect(level.links.find(({ lock }) => lock === 'boss').to).toBe(level.path.at(-1));
      expect(homes('boss')).toMatchObject([{ area: 'lower', piece: 'nook' }]);
      expect(homes('small').map(({ piece }) => piece)).toEqual(['closet', 'closet']);
      expect(isFair(gameOf(level))).toBe(true);
    }
  });

  test('modules hold keys too', async () => {
    const bundle = await bakeRecipe({ pieces: MODULES, layout: route([{ id: 'way', pieces: 6 }], { locks: 2 }) });
    for (const level of soundLevels(bundle, 5)) expect(level.actors).toHaveLength(2);
  });

  test('with a player, a key never lies above a ledge that cannot be climbed again', async () => {
    const pieces = [
      { id: 'flat', map: ['######', '+....+', '+....+', '######'] },
      { id: 'ledge', map: ['######', '+....#', '+....#', '##...#', '##...#', '##...#', '##...+', '##...+', '######'] },
    ];
    const sections = ['flat', 'ledge', 'flat', 'flat'].map((use, i) => ({
      id: `s${i}`,
      use,
      pieces: use === 'flat' ? 2 : 1,
      avoid: 'left',
    }));
    const player = { height: 1.5, jump: { up: 1, across: 2 } };
    const bundle = await bake({ gate: { into: 's3' } }, sections, { view: 'side', pieces, player, actors: {} });
    for (const level of soundLevels(bundle, 12))
      expect(level.path.indexOf(level.actors[0].in)).toBeGreaterThanOrEqual(2);
  });

  test.each([
    ['more locks than links', 13, 'impossible', 'too-many-locks'],
    ['two locks on one link', { boss: { count: 2, into: 'lair' } }, 'impossible', 'too-many-locks'],
    ['a key after its lock', { gate: { into: 'upper', key: { in: 'lower' } } }, 'impossible', 'no-place-for-key'],
    ['locks that a loop always goes round', 12, 'budget', 'locks-do-not-fit'],
  ])('%s', async (_, locks, kind, code) => {
    const found = await refusalOf(async () => generate(await bake(locks), { seed: 1, budget: 0.1 }));
    expect(found).toMatchObject([{ kind, code, line: expect.any(Number), help: expect.any(String) }]);
  });
});
