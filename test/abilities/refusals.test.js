import { expect, test } from 'vitest';
import { checkBundle } from '../../src/bake/index.ts';
import { generate, planOf } from '../../src/index.ts';
import { gatesIn } from '../../src/play/progress/gates.ts';
import { withSpace } from '../../src/space/modules.ts';
import { bakeRecipe, refusalOf } from '../helpers.js';
import { graphOf, routeOf, SIDE, TOP } from './kit.js';

const [low, high] = [
  { id: 'low', use: 'plain', pieces: 2, gives: 'boots' },
  { id: 'high', pieces: 2, needs: 'boots' },
];
const many = Object.fromEntries(Array.from({ length: 9 }, (_, i) => [`a${i}`, { step: i }]));

test.each([
  ['no-gate', 'no piece of `high` has a ledge between 4 and 11 high', routeOf(SIDE, low, { ...high, use: 'plain' })],
  // The wall is 8 high, and a player who is a tenth stronger gets over it.
  [
    'no-gate',
    'a ledge between 8 and 11',
    {
      ...routeOf(SIDE, low, high),
      player: { height: 2, jump: { up: 7.5, across: 4 } },
      pieces: SIDE.pieces.slice(0, 3),
    },
  ],
  [
    'no-gate',
    'water across the way',
    routeOf(TOP, { ...low, gives: 'fins' }, { ...high, use: 'rubble', needs: 'fins' }),
  ],
  ['ability-not-given', 'needs `boots`, and nothing gives it', routeOf(SIDE, high)],
  ['ability-behind-gate', 'cannot be reached without `boots`', routeOf(SIDE, high, low)],
  ['given-twice', 'both the section `low` and the section `more`', routeOf(SIDE, low, { ...low, id: 'more' })],
  [
    'bad-size',
    'a level may lack it',
    routeOf(SIDE, { id: 'a', pieces: 2, branches: { count: '0..1', pieces: 1, gives: 'boots' } }),
  ],
  ['unknown-name', 'there is no ability `boot`', routeOf(SIDE, { ...low, gives: 'boot' })],
  ['needs-player', 'there is none', { ...routeOf(SIDE, low), player: undefined }],
  ['weakening-ability', 'makes `jump.up` worse', { ...routeOf(SIDE, low), abilities: { boots: { jump: { up: 1 } } } }],
  ['too-large', 'sets of abilities', { ...routeOf(SIDE, { ...low, gives: Object.keys(many) }), abilities: many }],
  [
    'ability-left-behind',
    'the room `b` without `fins`',
    graphOf(TOP, { a: { gives: 'fins' }, b: {}, c: { needs: 'fins' }, d: {} }, [
      { from: 'a', to: 'b', oneWay: true },
      ['b', 'c'],
      ['c', 'd'],
    ]),
  ],
])('%s: %s', async (code, words, recipe) => {
  const [refusal] = await refusalOf(async () => generate(await bakeRecipe(recipe), { seed: 1 }));
  expect(refusal).toMatchObject({ code, message: expect.stringContaining(words), help: expect.any(String) });
});

test('a gate is no piece that cannot be crossed, and an idle ability is a warning', async () => {
  const warnings = checkBundle(await bakeRecipe(routeOf(SIDE, low, high)));
  expect(warnings.map(({ code, message }) => `${code}: ${message}`)).toEqual(['unused-ability: nothing gives `cape`']);
});

const moatsIn = (first, second) => ({
  player: {},
  abilities: { fins: { swims: true }, dash: { dash: 3 } },
  pieces: [
    { id: 'way', map: ['#####', '#...#', '+...+', '#...#', '#####'] },
    { id: 'moat', map: ['#######', '#..~..#', '+..~..+', '#..~..#', '#######'] },
  ],
  layout: {
    kind: 'route',
    sections: [
      { id: 'a', use: 'way', pieces: 2, gives: first },
      { id: 'b', pieces: 3, needs: first, gives: second },
      { id: 'c', pieces: 3, needs: second },
    ],
  },
});

test('a gate is listed though an ability that is found later would pass it too', async () => {
  const plan = withSpace(planOf(await bakeRecipe(moatsIn('fins', 'dash')), '1'));
  expect(gatesIn(plan).map(({ ability, piece }) => [ability, piece.id])).toEqual([['fins', 'moat']]);
});

test('a refusal names the earlier ability that passes the gate', async () => {
  const refusals = await refusalOf(async () => generate(await bakeRecipe(moatsIn('dash', 'fins')), { seed: 1 }));
  expect(refusals[0].message).toContain('water across the way that `dash` cannot pass');
});

test.each([
  ['is refused if only its doorway lies before the gate', '+%....%+', 'no-gate'],
  ['has a level if floor does', '+..%..%+', undefined],
])('a room that is the gate for what it gives %s', async (_, row, code) => {
  const walls = '########';
  const pieces = [
    { id: 'gate', map: [walls, row.replace(/\+/g, '#'), row, walls] },
    { id: 'end', mirror: true, map: ['#####', '#...#', '#...+', '#####'] },
  ];
  const kit = { view: 'side', player: { height: 1 }, abilities: { hammer: { breaks: true } }, pieces };
  const rooms = { hall: { use: 'gate', gives: 'hammer' }, den: { use: 'end' }, lair: { use: 'end', needs: 'hammer' } };
  const bundle = await bakeRecipe(graphOf(kit, rooms, [['hall', 'den'], ['hall', 'lair']])); // prettier-ignore
  const make = () => generate(bundle, { seed: 1, explain: false });
  if (code) expect(await refusalOf(make)).toMatchObject([{ code, message: expect.stringContaining('near side') }]);
  else expect(make().actors).toContainEqual(expect.objectContaining({ gives: 'hammer', in: make().path[0] }));
});
