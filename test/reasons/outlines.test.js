import { describe, expect, test } from 'vitest';
import { generate } from '../../src/index.ts';
import { graphOf, soundLevels } from '../assemble/kits.js';
import { bakeRecipe, refusalOf } from '../helpers.js';

const pieces = [{ id: 'cross', tags: 'room', map: ['##+##', '#...#', '+...+', '#...#', '##+##'] }];
const carved = (from, to) => ({ from, to, corridors: { carve: { length: '3..60' } } });
const refusalFor = async (recipe) =>
  (await refusalOf(async () => generate(await bakeRecipe(recipe), { seed: 1, budget: 0.1, explain: false })))[0];

// Four squares close a ring, but not with two of its sides leading the same way.
const ring = (leads) => [{ from: 'a', to: 'b', leads: 'east' }, 'b-c', { from: 'c', to: 'd', leads }, 'd-a'];

describe('a ring of pieces beside a carved link', () => {
  test('is refused if it cannot close', async () => {
    const refusal = await refusalFor({ pieces, layout: graphOf([...ring('east'), carved('a', 'b')]) });
    expect(refusal).toMatchObject({ kind: 'impossible', code: 'ring-cannot-close' });
    expect(refusal.notes.map(({ message }) => message)).toContain('with `leads: east`');
    expect(refusal.help).toContain('`leads`');
  });

  test('is laid out if it can', () => soundLevels({ pieces, layout: graphOf([...ring('west'), carved('a', 'b')]) }));

  test('is held to parity, though shorter rings go by the carved link', async () => {
    const links = ['a-b', 'b-c', 'c-d', 'd-e', 'e-a', carved('a', 'c'), carved('c', 'e')];
    expect((await refusalFor({ pieces, layout: graphOf(links) })).notes.at(-1).message).toContain('parity');
  });

  test('is not refused for pieces that only an ability crosses', async () => {
    const moat = { id: 'moat', map: ['##+##', '#~~~#', '+~~~+', '#~~~#', '##+##'] };
    const recipe = { pieces: [...pieces, moat], player: { swims: true } };
    const layout = graphOf([...ring('west'), carved('a', 'b')], { rooms: { c: { use: 'moat' } } });
    const request = { seed: 1, budget: 0.02, explain: false, accept: () => false };
    const [refusal] = await refusalOf(async () => generate(await bakeRecipe({ ...recipe, layout }), request));
    expect(refusal.kind).toBe('budget');
  });
});

describe('a ring of a graph that grows', () => {
  const patterns = { detour: { rooms: { x: {}, y: {} }, links: [['in', 'x'], ['x', 'y'], ['y', 'out']] } }; // prettier-ignore
  const flowOf = (links) => ({ pieces, layout: graphOf(links, { patterns, size: 7 }) });

  test('refuses all flows if none of its links may grow', async () => {
    const refusal = await refusalFor(flowOf([...ring('east'), { from: 'd', to: 'z', grow: 'any' }]));
    expect(refusal).toMatchObject({ kind: 'impossible', code: 'ring-cannot-close' });
  });

  test('proves nothing if one may', async () => {
    const [first, , ...rest] = ring('east');
    const links = [first, { from: 'b', to: 'c', grow: 'any' }, ...rest, 'd-z'];
    expect((await refusalFor(flowOf(links))).kind).toBe('budget');
  });
});

describe('a piece with a `min`, whose doors lie round a corner', () => {
  const nook = { id: 'nook', tags: 'room', min: 1, max: 1, map: ['#+#', '+.+', '###'] };
  const recipeWith = (...caps) => ({
    pieces: [
      { ...pieces[0], turn: true },
      nook,
      ...caps.map((map, i) => ({ id: `cap-${i}`, tags: 'cap', turn: true, map })),
    ],
    layout: graphOf(['a-b', 'b-c'], { unused: { cap: 'cap' } }),
  });
  const wide = ['##+##', '#...#', '#####'];
  // An `accept` hook keeps the search of the whole from being a proof.
  const refusalOfAll = async (recipe) => {
    const request = { seed: 1, budget: 0.05, explain: false, accept: () => false };
    return (await refusalOf(async () => generate(await bakeRecipe(recipe), request)))[0];
  };

  test('is refused if nothing fits at all of them', async () => {
    expect(await refusalOfAll(recipeWith(wide))).toMatchObject({ kind: 'impossible', code: 'too-few-places' });
  });

  test('is not if something does', async () => {
    const recipe = recipeWith(wide, ['#+#', '#.#', '###']);
    recipe.pieces.push({ id: 'duct', tags: 'room', turn: true, map: ['###', '+.+', '###'] });
    expect((await refusalOfAll(recipe)).kind).toBe('budget');
    await soundLevels(recipe, 3);
  });
});
