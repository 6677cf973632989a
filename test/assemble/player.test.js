import { expect, test } from 'vitest';
import { kitOf } from '../../src/layouts/assemble/kit.ts';
import { planOf } from '../../src/model/plan.ts';
import { bakeRecipe } from '../helpers.js';
import { graphOf, outcomeOf, routeOf, soundLevels } from './kits.js';

const pieces = [
  { id: 'flat', map: ['#####', '+...+', '+...+', '#####'] },
  { id: 'drop', mirror: true, map: ['#####', '+...#', '+...#', ...Array(4).fill('##..#'), '##..+', '##..+', '#####'] },
];
const side = (layout) => ({
  view: 'side',
  player: { height: 2, jump: { up: 2, across: 3 }, fall: 20 },
  pieces,
  layout,
});
const line = (corridors) =>
  graphOf(['nook-first', 'last-first'], { start: 'first', goal: 'last', corridors }, { use: 'flat' });

/** For each drop, whether it lies on the path. */
const dropsIn = (levels) =>
  levels.flatMap(({ pieces, path }) =>
    pieces.flatMap(({ piece }, index) => (piece === 'drop' ? [path.includes(index)] : [])),
  );

test.each([
  ['graph', line({ pieces: 3 })],
  [
    'route',
    routeOf([
      { id: 'first', use: 'flat', pieces: 1, branches: [{ pieces: 3, end: 'flat' }] },
      { id: 'on', pieces: 3 },
      { id: 'last', use: 'flat', pieces: 1 },
    ]),
  ],
])('a %s takes drops on the way to the goal, and none on the way to a dead end', async (_, layout) => {
  expect(new Set(dropsIn(await soundLevels(side(layout), 12)))).toEqual(new Set([true]));
});

test('a dead end that only a drop leads to is impossible', async () => {
  expect(outcomeOf(await bakeRecipe(side(line({ use: 'drop', pieces: 1 }))))).toBe('impossible');
});

test.each([...'#^%'])(
  'a dead end is not one that a `%s` makes too narrow to enter beyond the wall that it shares',
  async (glyph) => {
    const pieces = [
      { id: 'hall', map: ['######', '#....#', '#....+', '#....+', '#....#', '######'] },
      { id: 'nook', min: 1, map: ['######', '#....#', '+....#', `+${glyph}...#`, '#....#', '######'] },
    ];
    const layout = { kind: 'graph', overlap: 1, rooms: { a: {}, b: {} }, links: [['a', 'b']] };
    const outcomeFor = async (radius, moves) =>
      outcomeOf(await bakeRecipe({ pieces, layout, player: { radius, ...moves } }));
    expect([await outcomeFor(0.5), await outcomeFor(0.8)]).toEqual(['level', 'impossible']);
    expect(await outcomeFor(0.8, { crawl: 1 })).toBe('level');
    if (glyph === '^') expect(await outcomeFor(0.8, { dash: 3 })).toBe('level');
  },
);

test('plans that share their pieces share no kit if only one walls its unused doors', async () => {
  const pieces = [{ id: 'sill', map: ['#+#', '#+#'] }];
  const layout = { kind: 'graph', overlap: 1, rooms: { a: {} }, links: [] };
  const plan = planOf(await bakeRecipe({ pieces, layout }), '', {});
  const endsInWall = (unused) =>
    kitOf({ ...plan, layout: { ...plan.layout, unused } }, plan.pieces).templates[0].ports[0].endsInWall;
  expect(['wall', 'forbid'].map(endsInWall)).toEqual([true, false]);
});
