import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createCulling } from '../../src/runtime/index.ts';
import { levelOf, ONE_PIECE } from '../gltf/files.js';
import { bakeRecipe, refusalOf } from '../helpers.js';
import { actorIn, bundle, halls, middleOf, row, throughJson } from './halls.js';

const NOTHING = { pieces: [], actors: [] };

test('wakes by depth, and puts to sleep one further out', () => {
  const level = row(9, { actors: [0, 2, 3].map((piece) => actorIn(piece)) });
  const culling = createCulling(bundle, level, { depth: 1 });
  expect([0, 1, 2, 3].map((piece) => culling.update(middleOf(level, piece)))).toEqual([
    { woke: { pieces: [0, 1], actors: ['crate0'] }, slept: NOTHING },
    { woke: { pieces: [2], actors: ['crate2'] }, slept: NOTHING },
    { woke: { pieces: [3], actors: ['crate3'] }, slept: NOTHING },
    { woke: { pieces: [4], actors: [] }, slept: { pieces: [0], actors: ['crate0'] } },
  ]);
});

test('nothing flickers as a player dithers in a doorway', () => {
  const level = row(12);
  const culling = createCulling(bundle, level);
  for (let x = 5; x < 61; x++) culling.update([x + 0.5, 5, 0]);
  for (const x of [59.5, 60, 60.5, 60, 59.5, 60.5])
    expect(culling.update([x, 5, 0])).toEqual({ woke: NOTHING, slept: NOTHING });
  expect(culling.awake().pieces).toEqual([3, 4, 5, 6, 7, 8]);
});

test('tells storeys apart, even with feet a little in the floor', () => {
  const level = halls([[0, 0, 0], [0, 0, 1], [5, 0]], [[0, 2]]); // prettier-ignore
  const wokenAt = (z) => createCulling(bundle, level).update([5, 5, z]).woke.pieces;
  expect([-0.02, 2, 2.98, 3].map(wokenAt)).toEqual([[0, 2], [0, 2], [1], [1]]); // prettier-ignore
});

test('follows players who come and go', () => {
  const level = row(20);
  const culling = createCulling(bundle, level, { depth: 0 });
  expect(culling.update({ ann: middleOf(level, 2), bo: middleOf(level, 15) }).woke.pieces).toEqual([2, 15]);
  expect(culling.update({ bo: [160, 5, 0] }).slept.pieces).toEqual([2]);
  expect(culling.update([]).slept.pieces).toEqual([15]);
});

test('parts wake with their piece, and tiles by those they touch', async () => {
  const tiles = await bakeRecipe({ pieces: [{ id: 'tile', size: [4, 4] }], layout: ONE_PIECE });
  const pieces = Array.from({ length: 25 }, (_, i) => ({ piece: 'tile', at: [(i % 5) * 4, Math.floor(i / 5) * 4, 0] }));
  pieces.push({ ...pieces[7], role: 'part', parent: 7 }, { ...pieces[7], role: 'part', parent: 25 });
  const culling = createCulling(tiles, levelOf(tiles, { pieces }), { depth: 1 });
  expect(culling.update([9, 9]).woke.pieces).toEqual([6, 7, 8, 11, 12, 13, 16, 17, 18, 25, 26]);
  expect(culling.update([9, 19]).slept.pieces).toEqual([6, 7, 8, 25, 26]);
});

const SQUARES = Array.from({ length: 24 }, (_, i) => [i % 6, Math.floor(i / 6)]);
const piece = fc.nat(23);
const step = fc.record({
  players: fc.array(piece, { maxLength: 3 }),
  moves: fc.array(fc.tuple(piece, piece), { maxLength: 4 }),
  reloads: fc.boolean(),
});

function distancesIn(pairs) {
  const links = SQUARES.map((_, a) => SQUARES.map((_, b) => (a === b ? 0 : Infinity)));
  for (const [a, b] of pairs) links[a][b] = links[b][a] = Math.min(1, links[a][b]);
  for (const via of links.keys())
    for (const from of links) for (const to of links.keys()) from[to] = Math.min(from[to], from[via] + links[via][to]);
  return links;
}

test('a game that does as it is told has just the right things awake, through saves and strays', () => {
  const plays = fc.property(
    fc.array(fc.tuple(piece, piece), { minLength: 1, maxLength: 30 }),
    fc.nat(2),
    fc.array(step, { maxLength: 15 }),
    (pairs, depth, steps) => {
      const level = halls(SQUARES, pairs, { actors: SQUARES.map((_, i) => actorIn(i)) });
      const [links, homes, untouched] = [distancesIn(pairs), [...SQUARES.keys()], JSON.stringify(level)];
      const game = { pieces: new Set(), actors: new Set() };
      let culling = createCulling(bundle, level, { depth });
      for (const { players, moves, reloads } of steps) {
        for (const [actor, to] of moves) culling.moveActor(`crate${actor}`, middleOf(level, (homes[actor] = to)));
        if (reloads) culling = createCulling(bundle, level, { depth, state: throughJson(culling.save()) });
        const away = (index) => Math.min(...players.map((player) => links[player][index]));
        const wanted = [...SQUARES.keys()].filter((index) => away(index) <= depth + Number(game.pieces.has(index)));

        const { woke, slept } = culling.update(players.map((player) => middleOf(level, player)));
        for (const kind of ['pieces', 'actors']) {
          expect(woke[kind].filter((each) => game[kind].has(each))).toEqual([]);
          expect(slept[kind].filter((each) => !game[kind].delete(each))).toEqual([]);
          for (const each of woke[kind]) game[kind].add(each);
        }
        expect(game.pieces).toEqual(new Set(wanted));
        expect(game.actors).toEqual(
          new Set(homes.flatMap((home, actor) => (wanted.includes(home) ? `crate${actor}` : []))),
        );
      }
      expect(JSON.stringify(level)).toBe(untouched);
    },
  );
  fc.assert(plays, { seed: 1, numRuns: 150 });
});

test('a removed actor stays gone', () => {
  const level = row(3, { actors: [actorIn(0), actorIn(1)] });
  const culling = createCulling(bundle, level);
  culling.removeActor('crate0');
  culling.addActor({ id: 'mine', actor: 'rat', at: [25, 5, 0], turn: 0 });
  expect(createCulling(bundle, level, { state: throughJson(culling.save()) }).update([5, 5]).woke.actors).toEqual([
    'crate1',
    'mine',
  ]);
});

test.each([
  ['bad-setting', () => createCulling(bundle, row(2), { depth: 2, keep: 2 })],
  ['bad-setting', () => createCulling(bundle, row(2), { depth: NaN })],
  ['bad-position', () => createCulling(bundle, row(2)).update([{ x: 1, y: 1 }])],
  ['unknown-actor', () => createCulling(bundle, row(2)).moveActor('nobody', [1, 1])],
  [
    'other-level',
    () => createCulling(bundle, row(2, { fingerprint: 'b' }), { state: createCulling(bundle, row(2)).save() }),
  ],
])('refuses with %s', async (code, call) => expect(await refusalOf(call)).toMatchObject([{ code }]));
