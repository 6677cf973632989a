// The generator and `verify` agree on what a locked or one-way door is to the player.
import { expect, test } from 'vitest';
import { generate, verify } from '../../src/index.ts';
import { planFor } from '../../src/model/plan.ts';
import { LevelSurvey } from '../../src/play/movement/level-survey.ts';
import { bakeRecipe, seeds } from '../helpers.js';

const sideView = (player, pieces, layout) => ({ view: 'side', player, pieces, layout: { kind: 'graph', ...layout } });
const roomsOf = (...ids) => Object.fromEntries(ids.map((id) => [id, { use: id }]));
const legend = { s: { socket: 'start' } };

/** The key lies beyond the hatch that it opens. */
const overHatch = (jump) =>
  sideView(
    { height: 2, jump },
    [
      { id: 'hall', legend, map: ['######', '#....+', '#s...+', '##++##'] },
      { id: 'cellar', map: ['##++##', '#.H..#', '#.H..#', '######'] },
      { id: 'store', map: ['####', '+..#', '+..#', '####'] },
    ],
    {
      rooms: roomsOf('hall', 'store', 'cellar'),
      links: [['hall', 'store'], { from: 'hall', to: 'cellar', lock: 'iron' }],
      goal: 'cellar',
      locks: { iron: { key: { in: 'store' } } },
    },
  );

test('a locked hatch is a floor from which to jump out of its pit', async () => {
  const bundle = await bakeRecipe(overHatch({ up: 2, across: 4 }));
  expect(verify(bundle, generate(bundle, { seed: 1 }))).toEqual([]);
});

test('the generator too has it there, and not at the top of the pit', async () => {
  const bundle = await bakeRecipe(overHatch({ up: 2, across: 4 }));
  const level = generate(bundle, { seed: 1 });
  const hatch = level.links.find(({ lock }) => lock);
  const { survey } = LevelSurvey.of(planFor(bundle, level), level, [], [hatch]);
  expect(survey.treadAt([hatch.at[0], hatch.at[1] - 1])).toMatchObject({ kind: 'ground', line: hatch.at[1] });
});

test('verify finds the pit a trap for who cannot jump out of it', async () => {
  const recipe = overHatch({ up: 0, across: 4 });
  recipe.pieces[1].map = ['##++##', '#....#', '#....#', '######'];
  const abler = await bakeRecipe({ ...recipe, player: { height: 2, jump: { up: 5, across: 4 } } });
  const problems = verify(await bakeRecipe(recipe), generate(abler, { seed: 1 }));
  expect(problems.map(({ code }) => code)).toContain('trap');
});

test('the only door that the player can get to from the start does not lead one way, against them', async () => {
  const bundle = await bakeRecipe(
    sideView(
      { jump: { up: 1, across: 2 } },
      [
        { id: 'hall', legend, map: ['####', '#..+', '#..#', '#..#', '+s.+', '####'] },
        { id: 'exit', map: ['###', '#.+', '###'] },
        { id: 'loft', map: ['####', '+H.#', '#H.#', '#H.#', '+H.#', '####'] },
      ],
      {
        rooms: roomsOf('hall', 'loft', 'exit'),
        goal: 'exit',
        links: [['hall', 'exit'], ['hall', 'loft'], { from: 'loft', to: 'hall', oneWay: true }],
      },
    ),
  );
  for (const seed of seeds(8)) {
    const level = generate(bundle, { seed });
    expect(level.links.find(({ oneWay }) => oneWay).at[1]).toBe(1.5);
    expect(verify(bundle, level)).toEqual([]);
  }
});

test('a goal may hang over a locked hatch', async () => {
  const recipe = overHatch({ up: 3, across: 4 });
  const loft = { id: 'cellar', sockets: [{ at: [3, 2], tags: 'goal' }], map: ['######', '#.H..#', '#.H..#', '##++##'] };
  const hall = { id: 'hall', legend, map: ['##++##', '#.H..+', '#sH..+', '######'] };
  const bundle = await bakeRecipe({ ...recipe, pieces: [hall, loft, recipe.pieces[2]] });
  expect(verify(bundle, generate(bundle, { seed: 1 }))).toEqual([]);
});
