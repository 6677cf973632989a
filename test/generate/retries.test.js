import { describe, expect, test } from 'vitest';
import { generate, levelsOf, verify } from '../../src/index.ts';
import { bakeRecipe, refusalOf, seeds } from '../helpers.js';
import { bakeNest, holding, MAZE, walled } from '../inside/kits.js';
import { bakeWith, PIECES, route } from '../portals/kit.js';

const idsIn = ({ pieces }) => pieces.map(({ piece }) => piece);

describe('a piece that is blamed again and again', () => {
  // Past its socket for the goal lies a pit that the player cannot leave.
  const pit = (keys) => ({
    id: 'pit',
    tags: 'end',
    weight: 1000,
    map: ['######', '+.g..#', '###..#', '###..#', '###..#', '######'],
    legend: { g: { socket: 'goal' } },
    ...keys,
  });
  const ledge = { id: 'ledge', tags: 'end', map: ['#####', '+...#', '#####'] };
  const recipeWith = (...ends) => ({
    view: 'side',
    player: { height: 1, jump: { up: 1, across: 1 } },
    pieces: [{ id: 'lane', map: ['#####', '+...+', '#####'] }, ...ends],
    layout: {
      kind: 'route',
      sections: [
        { id: 'way', use: 'lane', pieces: 2 },
        { id: 'last', use: 'end', pieces: 1 },
      ],
    },
  });

  test('is left out, however likely it is', async () => {
    const bundle = await bakeRecipe(recipeWith(pit(), ledge));
    for (const seed of seeds(3)) expect(idsIn(generate(bundle, { seed }))).toEqual(['lane', 'lane', 'ledge']);
  });

  test('still has its `min`, and doing without it proves nothing', async () => {
    const bundle = await bakeRecipe(recipeWith(pit({ min: 1 }), ledge));
    expect(await refusalOf(() => generate(bundle, { seed: 1 }))).toMatchObject([{ kind: 'budget', code: 'trap' }]);
  });

  test('may be a holder whose inside never joins its doors', async () => {
    const keys = { min: 0, weight: 1000, map: ['#+###', '#...#', '#...#', '#...#', '###+#'] };
    const bundle = await bakeNest(holding(5, {}, keys), MAZE);
    const level = generate(bundle, { seed: 1 });
    expect([idsIn(level).includes('hall'), verify(bundle, level)]).toEqual([false, []]);
  });

  test('may have no floor for a portal', async () => {
    const spiked = { id: 'spiked', tags: 'end', weight: 1000, turn: true, map: ['#+#', '#.#', '#^#', '###'] };
    const portals = { down: { to: 'b.yaml', socket: 'hatch' } };
    const pieces = [...PIECES.map((each) => (each.id === 'closet' ? { ...each, tags: ['closet', 'end'] } : each))];
    const bundle = await bakeWith(route({ portals, pieces: [...pieces, spiked] }), { 'b.yaml': route() });
    const level = generate(bundle, { seed: 1 });
    expect([level.pieces[level.portals[0].in].piece, verify(bundle, level)]).toEqual(['closet', []]);
  });
});

test('a goal among platforms lies on the highest, from which the player cannot drop', async () => {
  const pieces = [
    { id: 'lane', map: ['#####', '#...+', '#####'] },
    { id: 'shaft', map: ['###', '#=#', '#=#', '#=#', '#=#', '#=#', '+=#', '###'] },
  ];
  const sections = ['lane', 'shaft'].map((id) => ({ id, use: id, pieces: 1 }));
  const player = { height: 1, jump: { up: 3, across: 3 } };
  const bundle = await bakeRecipe({ view: 'side', player, pieces, layout: { kind: 'route', sections } });
  const level = generate(bundle, { seed: 1 });
  expect([level.goal[1], verify(bundle, level)]).toEqual([2, []]);
});

test('a portal stands in the doorway of a dead end that has no other floor', async () => {
  const nook = { id: 'nook', turn: true, map: ['####', '+^#+', '####'] };
  const first = route({ portals: { down: { to: 'b.yaml' } }, pieces: [...PIECES, nook] });
  first.layout.sections[2].use = 'nook';
  const bundle = await bakeWith(first, { 'b.yaml': route() });
  const level = generate(bundle, { seed: 1 });
  expect([level.portals[0].at, verify(bundle, level)]).toEqual([level.goal, []]);
});

test('a portal that something is fetched from keeps out of secret ways', async () => {
  const portals = { down: { to: 'b.yaml', in: 'halls', carry: 'iron', fetch: 'gold' } };
  const branches = [{ count: 2, pieces: 1, end: 'closet', secret: true }];
  const first = route({ portals }, { locks: { gold: {} } }, { branches });
  const bundle = await bakeWith(first, { 'b.yaml': route({}, { locks: { iron: {} } }) });
  const level = generate(bundle, { seed: 1 });
  expect([level.pieces[level.portals[0].in].role, verify(bundle, level)]).toEqual(['path', []]);
});

describe('the `bounds` that aligned floors share', () => {
  const walk = (side, keys) => ({
    format: 1,
    pieces: [{ id: 'square', turn: true, map: walled(side) }],
    layout: { kind: 'walk', grid: side, match: 'atLeast', ...keys },
  });
  const under = (behind) =>
    bakeWith(
      { ...walk(5, { pieces: 4, bounds: 20, fill: 'square' }), portals: { down: { to: 'b.yaml', align: true } } },
      { 'b.yaml': behind },
    );
  const rooms = (pieces) => ({ ...walk(7), layout: { kind: 'route', sections: [{ id: 'all', pieces }] } });

  test.for([
    ['a walk of too many squares', walk(7, { pieces: 5 })],
    ['a walk that fills larger ones', walk(7, { pieces: 2, bounds: 21, fill: 'square' })],
    ['a route of too many rooms', rooms(9)],
    ['a route whose rooms have the area, and cannot be packed', rooms(5)],
  ])('are proved too small for %s', async ([, behind]) => {
    const bundle = await under(behind);
    const [refusal] = await refusalOf(() => generate(bundle, { seed: 1 }));
    expect(refusal).toMatchObject({ kind: 'impossible', file: 'b.yaml', help: expect.any(String) });
    expect(refusal.notes.at(-1).message).toMatch(/`align`.*20×20/);
  });

  test('are met by stairs that keep off the ledges, seen from the side', async () => {
    const square = (id, middle, keys) => ({ id, map: ['##+##', '#...#', middle, '+...+', '##+##'], ...keys });
    const plain = square('plain', '#...#');
    const ledge = square('ledge', '##..#', { sockets: [{ at: [1.5, 2], tags: 'goal' }] });
    const layout = { kind: 'walk', grid: 5, match: 'atLeast', pieces: 3, bounds: 15, fill: 'plain' };
    const side = (...pieces) => ({ format: 1, view: 'side', pieces, layout });
    const portals = { down: { to: 'b.yaml', align: true } };
    const bundle = await bakeWith({ ...side(plain, ledge), portals }, { 'b.yaml': side(plain) });
    for (const seed of seeds(6)) expect(verify(bundle, generate(bundle, { seed }))).toEqual([]);
  });

  test.for([walk(7, { pieces: '4..30' }), rooms('4..30')])('choose the size that fits: %#', async (behind) => {
    const bundle = await under(behind);
    for (const seed of seeds(3)) {
      const level = generate(bundle, { seed });
      expect([levelsOf(bundle, level)[1].level.pieces.length, verify(bundle, level)]).toEqual([4, []]);
    }
  });
});
