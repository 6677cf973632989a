import { describe, expect, test } from 'vitest';
import { verify } from '../../src/index.ts';
import { bakeRecipe, refusalOf } from '../helpers.js';
import { ROOMS, route, soundLevels } from '../spawn/kits.js';
import { gameOf, isFair } from './brute.js';

const loop = { pieces: '3..7', use: ['room', 'passage'] };
const vault = { pieces: 2, use: 'passage', end: 'end' };
const bake = (upper, lower, more) =>
  bakeRecipe({
    pieces: ROOMS,
    layout: route(
      [
        { id: 'upper', use: 'room', pieces: 6, ...upper },
        { id: 'lower', use: 'room', pieces: 6, ...lower },
      ],
      more,
    ),
  });

/** The roles at the two ends of each link that has a mark. */
const marked = ({ links, pieces }, mark) =>
  links.filter((link) => link[mark]).map(({ from, to }) => `${pieces[from].role} ${pieces[to].role}`);

describe('marks on the side ways of a route', () => {
  test('a lock and a secret lie where a chain leaves, and a drop where it comes back', async () => {
    const bundle = await bake(
      { branches: { ...vault, secret: true }, loops: { ...loop, oneWay: true, lock: 'iron' } },
      { branches: { ...vault, lock: 'gold' } },
    );
    for (const level of soundLevels(bundle, 20)) {
      expect(marked(level, 'secret')).toEqual(['path branch']);
      expect(marked(level, 'lock').sort()).toEqual(['path branch', 'path loop']);
      expect(marked(level, 'oneWay')).toEqual(['loop path']);
      const [way, drop] = [level.links.find(({ lock }) => lock === 'iron'), level.links.find(({ oneWay }) => oneWay)];
      expect(level.path.indexOf(way.from)).toBeLessThan(level.path.indexOf(drop.to));
      expect(isFair(gameOf(level))).toBe(true);
    }
  });

  test('a loop may lead back one way, and no lock of the path lies between its ends', async () => {
    const bundle = await bake({}, { loops: { ...loop, rejoin: 'upper', oneWay: true } }, { locks: 2 });
    for (const level of soundLevels(bundle, 12)) {
      const { links, pieces, path } = level;
      const returns = links.find(({ oneWay }) => oneWay).to;
      const leaves = links.find(({ from, to }) => pieces[from].role === 'path' && pieces[to].role === 'loop').from;
      expect([pieces[returns].area, pieces[leaves].area]).toEqual(['upper', 'lower']);
      const within = path.slice(path.indexOf(returns), path.indexOf(leaves));
      expect(links.filter(({ lock, from }) => lock && within.includes(from))).toEqual([]);
      expect(isFair(gameOf(level))).toBe(true);
    }
  });

  test('one key opens every branch of a lock, unless it is used up', async () => {
    const branches = { ...vault, count: 2, lock: 'iron' };
    for (const usedUp of [false, true]) {
      for (const level of soundLevels(await bake({ branches }, {}, { locks: { iron: { usedUp } } }), 6)) {
        expect(level.actors.filter(({ opens }) => opens)).toHaveLength(usedUp ? 2 : 1);
        expect(isFair(gameOf(level))).toBe(true);
      }
    }
  });

  test('they hold with carved corridors and a carved loop', async () => {
    const upper = { branches: { ...vault, lock: 'gold' }, loops: { carve: true, oneWay: true, secret: true } };
    for (const level of soundLevels(await bake(upper, {}, { corridors: { carve: { length: '2..8' } } }), 6))
      expect(['lock', 'secret', 'oneWay'].map((mark) => marked(level, mark))).toEqual([
        ['path corridor'],
        ['path loop'],
        ['loop path'],
      ]);
  });

  test.each(['lock', 'secret', 'oneWay'])('verify misses no lost or moved `%s`', async (mark) => {
    const bundle = await bake(
      { loops: { ...loop, oneWay: true, secret: true } },
      { branches: { ...vault, lock: 'a' } },
    );
    const [level] = soundLevels(bundle, 1);
    const from = level.links.findIndex((link) => link[mark]);
    for (const to of [-1, ...level.links.keys()].filter((index) => index !== from)) {
      const copy = structuredClone(level);
      if (to >= 0) copy.links[to][mark] = copy.links[from][mark];
      delete copy.links[from][mark];
      expect(verify(bundle, copy).map(({ code }) => code)).toContain('broken-route');
    }
  });

  test('a lock that a branch names cannot be placed by `locks` too', async () => {
    const refused = () => bake({ branches: { ...vault, lock: 'iron' } }, {}, { locks: { iron: { count: 2 } } });
    expect(await refusalOf(async () => soundLevels(await refused(), 1))).toMatchObject([{ code: 'bad-lock' }]);
  });
});
