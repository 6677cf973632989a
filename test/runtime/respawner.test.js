import { expect, test } from 'vitest';
import { distance } from '../../src/core/geometry.ts';
import { generate } from '../../src/index.ts';
import { createCulling, createRespawner } from '../../src/runtime/index.ts';
import { bakeRecipe, refusalOf, seeds } from '../helpers.js';
import { actorIn, bundle, halls, middleOf, postsOf, row, throughJson } from './halls.js';

function play(level, options, saved = {}) {
  const culling = createCulling(bundle, level, { state: saved.culling });
  const respawner = createRespawner(culling, { actors: 'robot', ...options, state: saved.respawner });
  return {
    culling,
    go: (...pieces) => respawner.update(culling.update(pieces.map((piece) => middleOf(level, piece)))),
    save: () => throughJson({ culling: culling.save(), respawner: respawner.save() }),
  };
}

const UNCROWDED = { proximity: { radius: 0, most: 9 } };

test('enemies come in the furthest pieces that wake, on their sockets', () => {
  const level = row(9);
  const { go } = play(level);
  const { spawned } = go(4);
  expect(spawned.map((enemy) => enemy.in).sort()).toEqual([2, 6]);
  for (const enemy of spawned) expect(postsOf(level, enemy.in)).toContainEqual(enemy.at);
  expect(spawned[0]).toMatchObject({ actor: 'robot', data: { health: 3 } });
  expect([go(4), go(5), go(4), go(5)].map((each) => each.spawned.map((enemy) => enemy.in))).toEqual([[], [7], [], []]); // prettier-ignore
});

test('they keep coming, and those left behind go', () => {
  const { go, culling } = play(row(200), { cap: 4 });
  const [about, made] = [new Set(), new Set()];
  for (const piece of seeds(195)) {
    const { spawned, despawned } = go(piece);
    for (const id of despawned) expect(about.delete(id)).toBe(true);
    for (const { id } of spawned) for (const set of [about, made]) set.add(id);
    expect(about.size).toBeLessThanOrEqual(4);
  }
  expect(made.size).toBeGreaterThan(120);
  expect(new Set(culling.save().changed.map(({ id }) => id))).toEqual(about);
});

test("the level's own enemies count toward the cap until they are killed", () => {
  const { go, culling } = play(row(9, { actors: [actorIn(0, 'robot'), actorIn(1, 'robot'), actorIn(8, 'robot')] }), {
    cap: 2,
  });
  expect(go(0).spawned).toEqual([]);
  culling.removeActor('robot0');
  expect(go(1).spawned).toHaveLength(1);
});

test('none comes into a crowd, or onto a prop', () => {
  for (const seed of seeds(20).map(String)) {
    const level = row(3, { seed, actors: [actorIn(2)] });
    expect(play(level, { count: 4, proximity: { radius: 20, most: 2 } }).go(0).spawned).toHaveLength(2);
    const points = play(level, { count: 9, ...UNCROWDED })
      .go(0)
      .spawned.map(({ at }) => at);
    expect(points.sort()).toEqual(postsOf(level, 2).slice(1).sort());
  }
});

test('none comes near a player, even one behind a wall', () => {
  const level = halls([[0, 0], [5, 5], [1, 0]], [[0, 1], [1, 2]]); // prettier-ignore
  const { spawned } = play(level, { actors: 'rat', count: 200, cap: 200, playerDistance: 9, ...UNCROWDED }).go(0);
  expect(spawned.length).toBeGreaterThan(20);
  expect(Math.min(...spawned.map(({ at }) => distance(at, [5, 5, 0])))).toBeGreaterThanOrEqual(9);
  expect(play(row(1), { playerDistance: 0 }).go(0).spawned).toEqual([]);
});

test('a restored game goes on exactly as the saved one', () => {
  const [level, options] = [row(30), { actors: { robot: 1, rat: 3 }, count: [0, 2] }];
  const route = [3, 4, 5, 6, 7, 6, 5, 4, 3, 2, 20, 21, 22];
  const steady = play(level, options);
  let reloaded = play(level, options);
  for (const piece of route) {
    reloaded = play(level, options, reloaded.save());
    expect(reloaded.go(piece, 29 - piece)).toEqual(steady.go(piece, 29 - piece));
  }
  expect(steady.save().respawner.made).toBeGreaterThan(10);
});

test.each([
  [{ actors: 'robto' }, 'unknown-actor'],
  [{ actors: [] }, 'bad-setting'],
  [{ cap: -1 }, 'bad-setting'],
  [{ count: [3, 1] }, 'bad-setting'],
])('refuses %j', async (options, code) =>
  expect(await refusalOf(() => play(row(2), options))).toMatchObject([{ code }]),
);

test('none comes inside the furniture', async () => {
  const pieces = [
    { id: 'hall', boxes: [[[0, 0, 0], [10, 10, 3]]], doors: [{ at: [0, 5, 0], facing: 'west' }, { at: [10, 5, 0], facing: 'east' }], parts: [{ use: 'bench', at: [3, 1, 0] }] },
    { id: 'bench', boxes: [[[0, 0, 0], [4, 3, 1]]] },
  ]; // prettier-ignore
  const layout = { kind: 'route', sections: [{ id: 'all', use: 'hall', pieces: 3 }] };
  const furnished = await bakeRecipe({ pieces, actors: { rat: {} }, layout });
  const level = generate(furnished, { seed: 1 });
  const culling = createCulling(furnished, level);
  const respawner = createRespawner(culling, {
    actors: 'rat',
    count: 100,
    cap: 100,
    proximity: { radius: 0, most: 1 },
  });
  const points = respawner.update(culling.update(level.start)).spawned.map(({ at }) => [at[0] % 10, at[1]]);
  expect(points.length).toBeGreaterThan(60);
  expect(points.filter(([x, y]) => x > 3 && x < 7 && y > 1 && y < 4)).toEqual([]);
});
