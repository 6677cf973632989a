import { describe, expect, test } from 'vitest';
import { generate } from '../../src/index.ts';
import { bakeRecipe, seeds } from '../helpers.js';
import { isRoom, LANE, LAYOUTS, room, rooms } from './kit.js';

async function idsOf(pieces, layout, count) {
  const bundle = await bakeRecipe({ pieces: [...pieces, LANE], layout });
  return seeds(count).map((seed) =>
    generate(bundle, { seed })
      .pieces.filter(isRoom)
      .map(({ piece }) => piece),
  );
}
const shareOf = (ids, name) => ids.filter((id) => id.startsWith(name)).length / ids.length;

describe.each(Object.keys(LAYOUTS))('with no rule given, a %s', (name) => {
  test('uses no piece again while another of its weight waits', async () => {
    const pieces = rooms(6);
    for (const ids of await idsOf(pieces, LAYOUTS[name](8), 20)) {
      const uses = pieces.map((piece) => ids.filter((id) => id === piece.id).length);
      expect(Math.max(...uses) - Math.min(...uses)).toBeLessThanOrEqual(1);
    }
  });

  test('keeps its weights, though some peers run out or never fit', async () => {
    const shut = rooms(4, 'shut', { map: ['#####', '#...#', '#...#', '#...#', '#####'] });
    const pieces = [
      ...rooms(3, 'light'),
      ...rooms(2, 'middling', { weight: 2 }),
      room('heavy', { weight: 5 }),
      ...shut,
    ];
    const ids = (await idsOf([...pieces, ...rooms(3, 'gone', { max: 0 })], LAYOUTS[name](8), 100)).flat();
    // Three standard errors, at about 1,100 pieces.
    for (const [id, weight] of Object.entries({ light0: 1, light2: 1, light: 3, middling: 4, heavy: 5 }))
      expect(Math.abs(shareOf(ids, id) - weight / 12), id).toBeLessThan(0.045);
  });
});

test('a piece that an earlier section could not take does not catch up all in a row', async () => {
  const sections = [
    { id: 'first', use: 'plain0', pieces: 30 },
    { id: 'second', use: 'room', pieces: 12 },
  ];
  const later = (await idsOf(rooms(2), { kind: 'route', sections }, 20)).flatMap((ids) => ids.slice(30));
  expect(shareOf(later, 'plain0')).toBeGreaterThan(0.25);
});
