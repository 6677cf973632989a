import { describe, expect, test } from 'vitest';
import { generate, verify } from '../../src/index.ts';
import { bakeRecipe, refusalOf } from '../helpers.js';
import { soundLevels } from '../spawn/kits.js';
import { isRoom, LANE, LAYOUTS, room, rooms } from './kit.js';

const pieces = [...rooms(2), room('shop', { weight: 9 }), room('boss', { min: 1, max: 1 }), LANE];
const apart = [
  { use: 'shop', from: 'shop', pieces: 1 },
  { use: 'shop', from: 'boss', pieces: 3 },
];

/** The fewest rooms between two kinds of piece, by Floyd and Warshall. */
function between({ pieces, links }, a, b) {
  const ways = pieces.map(() => pieces.map(() => Infinity));
  for (const { from, to } of links) ways[from][to] = ways[to][from] = 0;
  for (const [via, piece] of pieces.entries())
    for (const row of ways)
      row.forEach((way, to) => (row[to] = Math.min(way, row[via] + isRoom(piece) + ways[via][to])));
  const isPair = (i, j) => i !== j && pieces[i].piece === a && pieces[j].piece === b;
  return Math.min(...ways.flatMap((row, i) => row.filter((_, j) => isPair(i, j))));
}

describe.each(Object.keys(LAYOUTS))('`apart` on a %s', (name) => {
  test('holds by the shortest way, and asks for no more', async () => {
    const levels = soundLevels(await bakeRecipe({ pieces, layout: { ...LAYOUTS[name](10), apart } }), 12);
    for (const { use, from, pieces } of apart)
      expect(Math.min(...levels.map((level) => between(level, use, from)))).toBe(pieces);
  });

  test('verify tells a level that was made without it', async () => {
    const bundle = await bakeRecipe({ pieces, layout: { ...LAYOUTS[name](10), apart } });
    const level = generate(await bakeRecipe({ pieces, layout: LAYOUTS[name](10) }), { seed: 1 });
    expect(verify(bundle, { ...level, bundle: bundle.hash }).map(({ code }) => code)).toContain('too-near');
  });
});

describe('`apart`', () => {
  const sections = (middle, first = []) => [
    ...first,
    { id: 'halls', use: ['shop', 'plain0'], pieces: middle },
    { id: 'lair', use: 'boss', pieces: 1 },
  ];
  const market = [{ id: 'market', use: 'shop', pieces: 1 }];

  test('keeps a piece far from a section that is still to come', async () => {
    const layout = { kind: 'route', sections: sections(40), apart: { use: 'shop', from: 'boss', pieces: 30 } };
    for (const level of soundLevels(await bakeRecipe({ pieces, layout }), 4))
      expect(between(level, 'shop', 'boss')).toBeOneOf([30, 31, 32]);
  });

  test.each([
    ['at most 2 lie between the sections `market` and `lair`', { kind: 'route', sections: sections('1..2', market) }],
    ['`market` can take nothing else', { kind: 'route', sections: sections(5, [{ ...market[0], pieces: 2 }]) }],
    [
      'the links leave 1 between the rooms `a` and `c`',
      {
        kind: 'graph',
        rooms: { a: { use: 'shop' }, b: {}, c: { use: 'boss' } },
        links: [
          ['a', 'b'],
          ['b', 'c'],
        ],
      },
    ],
    [
      'take 5 pieces, and it has at most 4',
      { kind: 'walk', grid: 5, use: 'room', match: 'atLeast', pieces: 4, start: 'shop' },
    ],
  ])('is refused where %s', async (why, layout) => {
    const faults = await refusalOf(async () =>
      generate(await bakeRecipe({ pieces, layout: { ...layout, apart } }), { seed: 1 }),
    );
    expect(faults).toMatchObject([{ kind: 'impossible', code: 'too-near', message: expect.stringContaining(why) }]);
  });

  test('is named where only a search can rule it out', async () => {
    const halls = { id: 'halls', use: 'boss', pieces: 1, branches: { pieces: 1, use: 'shop' } };
    const layout = { kind: 'route', sections: [halls], apart };
    const [fault] = await refusalOf(async () => generate(await bakeRecipe({ pieces, layout }), { seed: 1 }));
    expect(fault.kind).toBe('impossible');
    expect(fault.notes.map(({ message }) => message)).toContain('with `apart`');
  });
});
