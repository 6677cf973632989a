import { describe, expect, test } from 'vitest';
import { checkBundle } from '../../src/bake/index.ts';
import { generate, verify } from '../../src/index.ts';
import { bakeRecipe, refusalOf } from '../helpers.js';
import { soundLevels } from '../spawn/kits.js';
import { isRoom, LANE, LAYOUTS, room } from './kit.js';

const HALL = room('hall', { map: ['###+###', '#.....#', '#.....#', '+.....+', '#.....#', '#.....#', '###+###'] });
const actors = { rat: { cost: 1 }, ogre: { cost: 4, blocks: true }, torch: {} };
const bake = (layout, more) => bakeRecipe({ pieces: [HALL, LANE], actors, layout, ...more });
const line = (...threats) => ({
  kind: 'route',
  sections: threats.map((threat, i) => ({ id: `s${i}`, use: 'room', pieces: 3, threat })),
});
const heldBy = (level, piece) => level.actors.filter((actor) => actor.in === piece).map(({ actor }) => actor);
const spentIn = (level) => (piece) => heldBy(level, piece).reduce((sum, actor) => sum + actors[actor].cost, 0);

describe('`threat`', () => {
  test.each(Object.keys(LAYOUTS))('rises and falls along a %s, and spares the start', async (name) => {
    const layout = { ...LAYOUTS[name](5), threat: { budget: { byDepth: [4, 8, 2] } } };
    if (layout.grid) layout.grid = 7;
    for (const level of soundLevels(await bake(layout), 3)) {
      expect(level.path.filter((piece) => isRoom(level.pieces[piece])).map(spentIn(level))).toEqual([0, 6, 8, 5, 2]);
      expect(level.actors.every((actor) => isRoom(level.pieces[actor.in]))).toBe(true);
    }
  });

  test("an area's own rule comes before the layout's, and a range is rolled for each piece", async () => {
    const levels = soundLevels(await bake({ ...line(2, 0, '3..5', undefined), threat: 7 }), 6);
    const spent = (from) => new Set(levels.flatMap((level) => level.path.slice(from, from + 3).map(spentIn(level))));
    expect([0, 3, 6, 9].map(spent)).toEqual([[2], [0], [3, 4, 5], [7]].map((points) => new Set(points)));
  });

  test('buys by the weights at each depth', async () => {
    const roster = [
      { actor: 'rat', weight: { byDepth: [1, 0] } },
      { actor: 'ogre', weight: { byDepth: [0, 1] } },
    ];
    const [level] = soundLevels(await bake(line({ budget: 9, actors: roster })), 1);
    expect([heldBy(level, 0), heldBy(level, 2)]).toEqual([new Array(9).fill('rat'), ['ogre', 'ogre']]);
  });

  test('stops when a piece is full, and moves no room or spawned actor', async () => {
    const spawn = { torch: 5 };
    const [[full], [bare]] = await Promise.all(
      [900, 0].map(async (points) => soundLevels(await bake(line(points), { spawn }), 1)),
    );
    expect(full.actors.length).toBeGreaterThan(40);
    expect([full.pieces, full.actors.slice(0, 5)]).toEqual([bare.pieces, bare.actors]);
  });

  test('verify tells a piece that is over its budget, or holds what is not for sale', async () => {
    const level = generate(await bake(line({ budget: 4, actors: 'rat' })), { seed: 1 });
    for (const threat of [3, { budget: 4, actors: 'ogre' }, undefined]) {
      const bundle = await bake(line(threat));
      expect(verify(bundle, { ...level, bundle: bundle.hash }).map(({ code }) => code)).toContain('wrong-threat');
    }
  });

  test('is warned of where a piece has no room to spend it', async () => {
    const codesFor = async (budget) => checkBundle(await bake(line({ budget, actors: 'rat' }))).map(({ code }) => code);
    expect(await codesFor(40)).toContain('threat-unspent');
    expect(await codesFor('20..40')).not.toContain('threat-unspent');
  });

  test('is refused with nothing to buy', async () => {
    const faults = await refusalOf(async () => generate(await bake(line(3), { actors: { rat: {} } }), { seed: 1 }));
    expect(faults).toMatchObject([{ code: 'bad-threat' }]);
  });
});
