import { expect, test } from 'vitest';
import { findRoute, generate, verify } from '../../src/index.ts';
import { bakeRecipe, seeds } from '../helpers.js';
import { cellsOf, corridorsOf } from './judge.js';
import { graphOf, GRAPHS, scattered } from './kit.js';

const pieces = [
  { id: 'hall', tags: 'room', map: ['########', '#......#', '+......+', '+......+', '########'] },
  {
    id: 'tower',
    tags: 'room',
    mirror: true,
    map: ['########', '+......+', '+......+', '###H####', '#..H...#', '+..H...+', '+..H...+', '########'],
  },
];

async function levelsOf(player, layout, count = 4) {
  const bundle = await bakeRecipe({ view: 'side', player: { height: 2, ...player }, pieces, layout });
  const levels = seeds(count).map((seed) => generate(bundle, { seed }));
  for (const level of levels) {
    expect(
      verify(bundle, level)
        .map(({ message }) => message)
        .join('; '),
    ).toBe('');
    expect(findRoute(bundle, level)).toBeDefined();
  }
  return levels;
}
const countIn = (levels, glyphs) => levels.flatMap(corridorsOf).reduce((sum, each) => sum + cellsOf(each, glyphs), 0);

test('a player who cannot jump gets ladders', async () => {
  const levels = await levelsOf({}, graphOf(scattered(10, 3)));
  expect([countIn(levels, /H/g) > 0, countIn(levels, /=/g)]).toEqual([true, 0]);
});

test('one who can gets ledges', async () => {
  const levels = await levelsOf({ jump: { up: 3, across: 4 } }, graphOf(scattered(10, 3)));
  expect(countIn(levels, /=/g)).toBeGreaterThan(0);
});

test('a one-way corridor gets them only where it climbs', async () => {
  const layout = graphOf(GRAPHS.ring(4), {
    rooms: Object.fromEntries([0, 1, 2, 3].map((i) => [`r${i}`, { use: 'hall' }])),
  });
  layout.links = layout.links.map(([from, to]) => ({ from, to, oneWay: true }));
  const shafts = (await levelsOf({}, layout)).flatMap(corridorsOf).filter(({ map }) => map.length > 6);
  expect(new Set(shafts.map((shaft) => cellsOf(shaft, /H/g) > 0))).toEqual(new Set([true, false]));
});

test('so do the loops of a route', async () => {
  const layout = { kind: 'route', sections: [{ id: 'all', pieces: 8, loops: { count: 2, carve: true } }] };
  for (const level of await levelsOf({}, layout)) expect(corridorsOf(level)).toHaveLength(2);
});
