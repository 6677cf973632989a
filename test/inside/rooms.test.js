import { expect, test } from 'vitest';
import { pathLine } from '../../src/formats/diagram/path.ts';
import { planFor } from '../../src/model/plan.ts';
import {
  composeCollision,
  generate,
  keeping,
  levelCode,
  fromLevelCode,
  parseLevel,
  serializeLevel,
  verify,
} from '../../src/index.ts';
import { createCulling } from '../../src/runtime/index.ts';
import { seeds } from '../helpers.js';
import { bakeNest, GRAPH, holding, judged, MAZE, route, WALK, walled } from './kits.js';

const RATS = { actors: { rat: {}, crate: { blocks: true } }, spawn: { rat: 12, crate: 4 } };
const piecesOf = (level, { first, count }) => level.pieces.slice(first, first + count);

test.for([
  ['a maze', 17, MAZE],
  ['a maze that leaves a strip of floor', 19, MAZE],
  ['a route with a lock', 23, route({ locks: 1 })],
  ['a route with carved corridors', 41, route({ corridors: { carve: { length: '2..6' } } }, 3)],
  ['a graph with shared walls', 17, GRAPH],
  ['a walk that is cut into', 17, WALK],
])('%s joins the doors of turned and mirrored rooms', async ([, size, inner]) => {
  const { levels, faults } = await judged(await bakeNest(holding(size, RATS), inner), 5);
  expect(faults).toEqual([]);
  const holders = levels.flatMap((level) => level.insides.map((inside) => level.pieces[inside.in]));
  expect(holders).toHaveLength(10);
  expect(holders.some(({ turn }) => turn) && holders.some(({ mirror }) => mirror)).toBe(true);
});

test.for([
  [true, true],
  [true, false],
  [false, true],
  [false, false],
])('with pieces of turn %s and mirror %s, it follows its holder as far as they may', async ([turn, mirror]) => {
  // The hall is longer than it is wide, and its west door is off the middle.
  const map = walled(17).flatMap((row, y) => (y === 3 ? Array(7).fill(row) : row));
  const inner = { ...route(), pieces: [{ id: 'room', turn, mirror, map: walled(5) }] };
  const { levels, faults } = await judged(await bakeNest(holding(17, {}, { map }), inner), 4);
  expect(faults).toEqual([]);
  for (const level of levels) {
    for (const inside of level.insides) {
      const holder = level.pieces[inside.in];
      expect(inside).toMatchObject({ turn: turn ? holder.turn : 0, mirror: mirror && holder.mirror });
      for (const piece of piecesOf(level, inside))
        expect((turn || !piece.turn) && (mirror || !piece.mirror)).toBe(true);
    }
  }
});

test('a maze fills a room whose walls have no thickness', async () => {
  const yard = {
    map: undefined,
    size: [9, 9],
    doors: [
      [0, 4.5],
      [9, 4.5],
      [4.5, 0],
      [4.5, 9],
    ].map((at) => ({ at, width: 1 })),
  };
  const { levels, faults } = await judged(await bakeNest(holding(5, {}, yard), MAZE), 4, ['collision', 'nav']);
  expect(faults).toEqual([]);
  expect(levels[0].insides.map(({ count }) => count)).toEqual([9, 9]);
});

test('a lane is left where doors lie before the walls of tiles', async () => {
  const anywhere = {
    map: walled(14).map((row) => row.replaceAll('+', '#')),
    doors: { anywhere: { width: 1, margin: 1 } },
  };
  const { levels, faults } = await judged(await bakeNest(holding(14, {}, anywhere), MAZE), 4);
  expect(faults).toEqual([]);
  expect(levels.flatMap(({ insides }) => insides.map(({ count }) => count))).toContain(9);
});

test('a jumper gets into rooms that are seen from the side, and out again', async () => {
  const rows = ['#######', '#.....#', '+.....+', '+.....+', '#######'];
  const inner = {
    view: 'side',
    pieces: [{ id: 'hut', map: rows }],
    layout: { kind: 'route', sections: [{ id: 'all', pieces: 2 }] },
  };
  const map = [
    '#'.repeat(24),
    ...['#', '#', '#', '#', '#', '+', '+'].map((end) => end + '.'.repeat(22) + end),
    '#'.repeat(24),
  ];
  const outer = {
    ...inner,
    pieces: [{ id: 'cave', map, inside: 'inner.yaml' }],
    player: { height: 2, jump: { up: 3, across: 3 } },
  };
  outer.layout = { kind: 'route', sections: [{ id: 'all', pieces: 3 }] };
  expect((await judged(await bakeNest(outer, inner), 2)).faults).toEqual([]);
});

test('a level lies inside a level that lies inside a room', async () => {
  const middle = route({ locks: 1 }, 3);
  middle.pieces = [...middle.pieces, { id: 'cell', min: 1, max: 1, turn: true, map: walled(11), inside: 'maze.yaml' }];
  const maze = { ...MAZE, actors: { moth: {} }, spawn: { moth: 2 } };
  const { levels, faults } = await judged(await bakeNest(holding(29), middle, { 'maze.yaml': maze }), 4);
  expect(faults).toEqual([]);
  for (const level of levels) {
    const [inside] = level.insides[0].insides;
    expect(level.pieces[inside.in].piece).toBe('cell');
    expect(piecesOf(level, inside).map(({ parent }) => parent)).toEqual(Array(9).fill(inside.in));
    expect(new Set(level.actors.map(({ id }) => id)).size).toBe(level.actors.length);
    expect(level.actors.filter(({ actor }) => actor === 'moth')).toHaveLength(4);
  }
});

test('a player gets through what lies inside, and not through a maze that is too narrow', async () => {
  const player = { radius: 0.4 };
  expect((await judged(await bakeNest(holding(23, { player }), route({ locks: 1 })), 2)).faults).toEqual([]);
  const wide = (size) =>
    walled(size).map((row, y, rows) =>
      [...row]
        .map((glyph, x) =>
          [rows[y][x - 1], rows[y][x + 1], rows[y - 1]?.[x], rows[y + 1]?.[x]].includes('+') && glyph === '#'
            ? '+'
            : glyph,
        )
        .join(''),
    );
  const pieces = [{ id: 'hall', map: wide(11), inside: 'inner.yaml' }];
  const layout = { kind: 'route', sections: [{ id: 'all', pieces: 3 }] };
  const [thin, fat] = await Promise.all(
    [0.4, 1.2].map((radius) => bakeNest({ pieces, layout, player: { radius } }, MAZE)),
  );
  expect(verify(thin, generate(thin, { seed: 1 }))).toEqual([]);
  expect(() => generate(fat, { seed: 1, budget: 0.05 })).toThrow('inside-does-not-fit');
});

test("the diagram's path winds through a maze, and not through its walls", async () => {
  const outer = holding(17, { layout: { kind: 'route', sections: [{ id: 'all', use: 'hall', pieces: 2 }] } });
  const bundle = await bakeNest(outer, MAZE);
  const level = generate(bundle, { seed: 1 });
  const { width, cells } = composeCollision(bundle, level);
  const line = pathLine({ plan: planFor(bundle, level), level });
  const passed = line.slice(1).flatMap((to, i) =>
    seeds(40).map((step) => {
      const [x, y] = to.map((end, axis) => Math.floor(end + ((line[i][axis] - end) * step) / 40));
      return String.fromCharCode(cells[y * width + x]);
    }),
  );
  expect(new Set(passed)).toEqual(new Set('.+'));
});

test('editing the inner recipe moves nothing outside its holders', async () => {
  const bundles = await Promise.all([MAZE, route(), WALK].map((inner) => bakeNest(holding(23, RATS), inner)));
  for (const seed of seeds(6)) {
    const [first, ...others] = bundles.map((bundle) => {
      const { pieces, links, actors } = generate(bundle, { seed });
      const isOutside = (piece) => !pieces[piece].inner && pieces[piece].piece !== 'hall';
      return [
        pieces.filter(({ inner }) => !inner),
        links.filter(({ to }) => !pieces[to].inner),
        actors.filter((actor) => isOutside(actor.in)).map(({ actor, at }) => [actor, at]),
      ];
    });
    expect(others).toEqual([first, first]);
  }
});

test.for([{ count: 9 }, { count: 3, spread: 'even' }, { density: 0.1 }])(
  'a lock inside, which keeps the blockers %j out, moves no actor outside',
  async (crate) => {
    const actors = { rat: {}, crate: { blocks: true }, jar: {} };
    const outer = holding(23, { actors, spawn: { crate, rat: { density: 0.3 } }, props: [{ actor: 'jar', count: 2 }] });
    outer.layout.sections[0].pieces = 7;
    const open = { ...GRAPH, layout: { ...GRAPH.layout, links: GRAPH.layout.links.with(1, ['a', 'c']) } };
    const bundles = await Promise.all([open, GRAPH].map((inner) => bakeNest(outer, inner)));
    let overflowed = 0;
    for (const seed of seeds(4)) {
      const [before, after] = bundles.map((bundle) => {
        const level = generate(bundle, { seed });
        expect(verify(bundle, level)).toEqual([]);
        const isOutside = (actor) => !level.pieces[actor.in].inner && level.pieces[actor.in].piece !== 'hall';
        return level.actors.filter(isOutside).map(({ id, actor, at, source }) => `${source ? actor : id} ${at}`);
      });
      expect(after).toEqual(expect.arrayContaining(before));
      const added = after.filter((each) => !before.includes(each));
      expect(added.filter((each) => !each.startsWith('crate'))).toEqual([]);
      overflowed += added.length;
    }
    expect(overflowed > 0).toBe(!crate.density);
  },
);

test('counted actors that a holder keeps out go before a `density` that would leave them no spot', async () => {
  const outer = holding(23, { ...RATS, spawn: { crate: 4, rat: { density: 1 } } });
  const bundle = await bakeNest(outer, GRAPH);
  expect(verify(bundle, generate(bundle, { seed: 1 }))).toEqual([]);
});

test('it has the options and the biome of the level', async () => {
  const options = { depth: ['shallow', 'deep'] };
  const inner = route({}, { by: 'depth', cases: { shallow: 2, deep: 4 } });
  inner.pieces = ['moss', 'ice'].map((id) => ({ id, map: walled(5) }));
  Object.assign(inner, {
    options: { ...options, biome: ['any', 'cold', 'wet'] },
    biomes: { cold: { use: 'ice' }, wet: { use: 'moss' } },
  });
  inner.spawn = { bat: { by: 'biome', cases: { cold: 1 }, else: 2 } };
  const bundle = await bakeNest(holding(29, { options, biomes: { cold: {}, wet: {} } }), inner);
  const seen = seeds(6).map((seed) => {
    const level = generate(bundle, { seed, options: { depth: seed % 2 ? 'deep' : 'shallow' } });
    expect(verify(bundle, level)).toEqual([]);
    const isCold = level.biome.id === 'cold';
    expect(piecesOf(level, level.insides[0]).map(({ piece }) => piece)).toEqual(
      Array(seed % 2 ? 5 : 3).fill(isCold ? 'ice' : 'moss'),
    );
    expect(level.actors.filter(({ actor }) => actor === 'bat')).toHaveLength(isCold ? 2 : 4);
    return isCold;
  });
  expect(new Set(seen).size).toBe(2);
});

test('a pinned holder keeps its maze, in a request and in a level code', async () => {
  const bundle = await bakeNest(holding(17), MAZE);
  const level = generate(bundle, { seed: 1 });
  const [{ in: holder }] = level.insides;
  const neighbours = level.links.flatMap(({ from, to }) => (from === holder ? to : to === holder ? from : []));
  const mazeOf = (each, inside) => piecesOf(each, inside).map(({ piece, turn }) => [piece, turn]);
  const again = generate(bundle, { ...keeping(bundle, level, { pieces: [holder, ...neighbours] }), seed: 2 });
  const kept = again.insides.find(({ seed }) => seed === level.insides[0].seed);
  expect(mazeOf(again, kept)).toEqual(mazeOf(level, level.insides[0]));
  expect(again.fingerprint).not.toBe(level.fingerprint);
  expect(fromLevelCode(bundle, levelCode(again)).fingerprint).toBe(again.fingerprint);
});

test('what is inside wakes with its holder, in a level that was read from its file', async () => {
  const bundle = await bakeNest(holding(23), route({ locks: 1 }));
  const level = parseLevel(serializeLevel(generate(bundle, { seed: 1 })));
  expect(verify(bundle, level)).toEqual([]);
  const [inside] = level.insides;
  const { woke } = createCulling(bundle, level, { depth: 0 }).update(inside.goal);
  expect(woke.pieces).toEqual([inside.in, ...seeds(inside.count, inside.first)]);
  expect(woke.actors.filter((id) => id.startsWith(`${inside.in}/bat`))).toHaveLength(3);
});

test.for([
  [
    'a key that is gone',
    (level, { in: holder }) =>
      void (level.actors = level.actors.filter(({ opens }) => !opens?.startsWith(`${holder}/`))),
  ],
  ['a room that has moved', (level, { first }) => void level.pieces[first].at[0]++],
  ['a door that is shut', (level, { first }) => void level.pieces[first].inner.open.pop()],
  ['a level that is not listed', (level) => void level.insides.pop()],
  [
    'a lock on the way in',
    (level, inside) => void (level.links.find(({ from, to }) => from === inside.in && to >= inside.first).lock = 'x'),
  ],
])('verify finds %s', async ([, damage]) => {
  const bundle = await bakeNest(holding(23), route({ locks: 1 }));
  const level = structuredClone(generate(bundle, { seed: 1 }));
  damage(level, level.insides[0]);
  expect(verify(bundle, level).filter(({ code }) => !['wrong-fingerprint', 'not-a-level'].includes(code))).not.toEqual(
    [],
  );
});
