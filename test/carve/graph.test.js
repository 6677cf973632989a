import { describe, expect, test } from 'vitest';
import {
  composeCollision,
  generate,
  generateSteps,
  parseLevel,
  pinsOf,
  serializeLevel,
  verify,
} from '../../src/index.ts';
import { bakeRecipe, refusalOf, seeds } from '../helpers.js';
import { cellsOf, corridorsOf, soundLevels } from './judge.js';
import { anywhere, crooked, graphOf, GRAPHS, mixed, room, scattered } from './kit.js';

const carved = (style, pairs = scattered(12, 3), keys = {}) => graphOf(pairs, { corridors: { carve: style }, ...keys });
const meanLength = (levels, links) =>
  levels.flatMap(corridorsOf).reduce((sum, corridor) => sum + cellsOf(corridor), 0) / levels.length / links;

describe('any planar graph gets a level', () => {
  test.each([
    ['two rooms', mixed(), GRAPHS.chain(2)],
    ['a triangle', mixed(), GRAPHS.ring(3)],
    ['a tree that forks at every room', mixed(), GRAPHS.forks(95)],
    ['a lattice', mixed(), GRAPHS.lattice(5)],
    ['nested triangles', mixed(), GRAPHS.nested(5)],
    ['doubled links', mixed(), GRAPHS.doubled(6)],
    ['a wheel of twelve spokes', anywhere, GRAPHS.wheel(12)],
    ['nearly a triangulation', anywhere, scattered(24, 34, 1, 8)],
    ['wide doors', mixed(2), scattered(20, 6)],
    [
      'doors of two widths',
      [
        ...mixed(),
        ...mixed(2).map((piece) => ({ ...piece, id: `wide-${piece.id}` })),
        { ...room('both', 9, 9, []), map: ['##+###++#', '#.......#', '+.......+', '#.......+', '###+#####'] },
      ],
      scattered(16, 3),
    ],
    ['crooked rooms', crooked, scattered(16, 4)],
    ['rooms that never turn', mixed().map((piece) => ({ ...piece, turn: false })), scattered(16, 4)],
  ])('%s', (_, pieces, pairs) => soundLevels({ pieces, layout: graphOf(pairs) }, 2));

  test('rooms with no walls, and doors at their very corners', async () => {
    const pieces = [2, 5].map((side) => ({
      id: `yard-${side}`,
      tags: 'room',
      turn: true,
      size: [side, 2],
      doors: { anywhere: { margin: 0 } },
    }));
    const bundle = await bakeRecipe({ pieces, layout: carved({ length: '1..99' }, scattered(24, 0, 1, 3)) });
    for (const seed of seeds(8)) expect(verify(bundle, generate(bundle, { seed }))).toEqual([]);
  });

  test('with short corridors and a compact shape', async () => {
    const pairs = scattered(60, 15);
    const levels = await soundLevels({ pieces: mixed(), layout: graphOf(pairs) });
    expect(meanLength(levels, pairs.length)).toBeLessThan(4.5);
    // The rooms cover about 65 cells each.
    for (const { size } of levels) expect(size[0] * size[1]).toBeLessThan(4 * 65 * 60);
  });

  test('and one that is not planar is refused', async () => {
    const pairs = [0, 1, 2].flatMap((a) => [3, 4, 5].map((b) => [a, b]));
    const refusal = await refusalOf(async () =>
      generate(await bakeRecipe({ pieces: mixed(), layout: graphOf(pairs) }), { seed: 1 }),
    );
    expect(refusal.map(({ code }) => code)).toEqual(['links-cross']);
  });
});

describe('the keys of `carve`', () => {
  test('`length` holds for every corridor', async () => {
    for (const level of await soundLevels({ pieces: mixed(), layout: carved({ length: '3..12' }) })) {
      expect(corridorsOf(level)).toHaveLength(14);
      for (const corridor of corridorsOf(level)) expect(Math.abs(cellsOf(corridor) - 7.5)).toBeLessThanOrEqual(4.5);
    }
  });

  test('`bends: 0` leaves only straight ones', async () => {
    const levels = await soundLevels({ pieces: anywhere, layout: carved({ bends: 0, length: '1..20' }) });
    for (const { map } of levels.flatMap(corridorsOf))
      expect(Math.min(map.length, map[0].length)).toBeLessThanOrEqual(3);
  });

  test('`winding` makes them wander', async () => {
    const lengthWith = async (winding) =>
      meanLength(await soundLevels({ pieces: mixed(), layout: carved({ winding, length: '10..60' }) }), 14);
    expect(await lengthWith(true)).toBeGreaterThan((await lengthWith(false)) + 2);
  });

  test.each([0, 1])('`hug: false` gives each its own walls, with an `overlap` of %i', async (overlap) => {
    const recipeWith = (hug) => ({ pieces: mixed(), layout: carved({ hug }, scattered(12, 4), { overlap }) });
    const leans = ({ map }) =>
      map.some((row, y) =>
        [...row.matchAll(/\./g)].some(({ index: x }) =>
          [row[x - 1], row[x + 1], map[y - 1]?.[x], map[y + 1]?.[x]].some((glyph) => !glyph?.trim()),
        ),
      );
    expect((await soundLevels(recipeWith(false))).flatMap(corridorsOf).filter(leans)).toEqual([]);
    const [hugging] = await soundLevels(recipeWith(true), 1);
    expect(verify(await bakeRecipe(recipeWith(false)), hugging).map(({ code }) => code)).toContain('broken-corridor');
  });

  test('`width` picks the doors', async () => {
    const pieces = [...mixed(), ...mixed(2).map((piece) => ({ ...piece, id: `wide-${piece.id}` }))];
    for (const { links } of await soundLevels({ pieces, layout: carved({ width: 2 }) }))
      expect(new Set(links.map(({ width }) => width))).toEqual(new Set([2]));
  });

  test('one link may have its own', async () => {
    const layout = carved(true);
    layout.links[0] = { from: layout.links[0][0], to: layout.links[0][1], corridors: { carve: { length: 31 } } };
    for (const level of await soundLevels({ pieces: mixed(), layout }))
      expect(corridorsOf(level).map((corridor) => cellsOf(corridor))).toContain(31);
  });

  test.each([
    [
      'doors of two widths',
      [room('r0', 6, 6, [[0, 2]]), room('r1', 6, 6, [[0, 2]], { wide: 2 })],
      GRAPHS.chain(2),
      'doors-do-not-meet',
    ],
    [
      'doors with no wall between them',
      [0, 1].map((i) => room(`r${i}`, 5, 5, [], { doors: [1.5, 2.5].map((x) => ({ at: [x, 0] })) })),
      GRAPHS.doubled(2),
      'too-few-doors',
    ],
  ])('%s are refused', async (_, pieces, pairs, code) => {
    const layout = graphOf(pairs, { rooms: { r0: { use: 'r0' }, r1: { use: 'r1' } } });
    const [refusal] = await refusalOf(async () => generate(await bakeRecipe({ pieces, layout }), { seed: 1 }));
    expect(refusal.code).toBe(code);
  });

  test('types of door join as they do wall to wall, and a link may name one', async () => {
    const doors = [
      [2.5, 0],
      [5, 2.5],
      [2.5, 5],
      [0, 2.5],
    ].map((at, side) => ({ at, type: side & 1 ? 'arch' : 'gate' }));
    const layout = carved({ length: '1..60' }, GRAPHS.ring(6));
    layout.links[0] = { from: 'r0', to: 'r1', door: 'gate' };
    for (const level of await soundLevels({ pieces: [room('both', 5, 5, [], { doors })], layout })) {
      const typesOf = (corridor) =>
        level.doors
          .filter(
            ({ link, piece }) =>
              piece !== corridor && [level.links[link]?.from, level.links[link]?.to].includes(corridor),
          )
          .map(({ type }) => type);
      expect(typesOf(6)).toEqual(['gate', 'gate']);
      for (const corridor of [7, 8, 9, 10, 11]) expect(new Set(typesOf(corridor)).size).toBe(1);
    }
  });

  test('a rule that cannot be kept is named', async () => {
    const pieces = [
      room(
        'cross',
        5,
        5,
        [0, 1, 2, 3].map((side) => [side, 2]),
      ),
    ];
    const bundle = await bakeRecipe({ pieces, layout: carved({ length: '0..1' }, GRAPHS.ring(3)) });
    const [refusal] = await refusalOf(() => generate(bundle, { seed: 1, budget: 0.02 }));
    expect(refusal).toMatchObject({ code: 'stuck', message: expect.stringMatching(/the link from .* was too long/) });
  });
});

describe('the keys of a graph', () => {
  test('`bounds`', async () => {
    for (const { size } of await soundLevels({
      pieces: mixed(),
      layout: carved(true, scattered(20, 4), { bounds: [90, 32] }),
    }))
      expect([size[0] <= 90, size[1] <= 32]).toEqual([true, true]);
  });

  test.each([
    ['`overlap`', mixed(), { overlap: 1 }],
    ['`overlap` with doors anywhere', anywhere, { overlap: 1 }],
    ['`unused: forbid`', [...mixed(), room('end', 5, 5, [[0, 2]])], { unused: 'forbid' }],
    ['caps', [...mixed(), { id: 'cap', turn: true, map: ['#+#', '###'] }], { unused: { cap: 'cap' } }],
    [
      '`grid`',
      [
        room(
          'one',
          6,
          6,
          [0, 1, 2, 3].map((side) => [side, 2]),
          { wide: 2 },
        ),
      ],
      { grid: 6 },
    ],
  ])('%s', (_, pieces, keys) => soundLevels({ pieces, layout: carved(true, scattered(12, 3), keys) }));

  test('weights, `min` and `max`', async () => {
    const four = [0, 1, 2, 3].map((side) => [side, 2]);
    const pieces = [
      room('big', 11, 11, four, { weight: 3 }),
      room('small', 5, 5, four),
      room('twice', 7, 7, four, { weight: 0, min: 2 }),
      room('once', 6, 6, four, { weight: 99, max: 1 }),
    ];
    const bundle = await bakeRecipe({ pieces, layout: graphOf(scattered(23, 5)) });
    const used = seeds(20).flatMap((seed) => generate(bundle, { seed }).pieces.map(({ piece }) => piece));
    const countOf = (id) => used.filter((each) => each === id).length;
    expect([countOf('twice'), countOf('once')]).toEqual([40, 20]);
    expect(countOf('big') / 400).toBeCloseTo(0.75, 1);
  });

  test('locks, drops, secrets, pins and spawns', async () => {
    const layout = carved({ length: '2..30' }, GRAPHS.ring(5), { pins: [{ area: 'r1', piece: 'hall', turn: 90 }] });
    Object.assign(layout.rooms, { den: { use: 'room', secret: true }, lair: { use: 'room' } });
    layout.links[4] = { from: 'r4', to: 'r0', oneWay: true };
    layout.links.push(['r1', 'den'], { from: 'r3', to: 'lair', lock: 'gold' });
    const recipe = { pieces: mixed(), layout, actors: { rat: {} }, spawn: { rat: 60 } };
    const levels = await soundLevels(recipe);
    for (const { links, pieces } of levels) {
      const marked = (key) =>
        links.filter((link) => link[key]).map(({ from, to }) => [from, to].map((end) => pieces[end].area));
      expect(['lock', 'oneWay', 'secret'].map(marked)).toEqual([
        [[undefined, 'lair']],
        [[undefined, 'r0']],
        [['r1', undefined]],
      ]);
      expect(pieces[1]).toMatchObject({ piece: 'hall', turn: 90 });
    }
    expect(levels.some(({ actors, pieces }) => actors.some((actor) => pieces[actor.in].map))).toBe(true);
  });

  test('carving is named as the cure for a ring that cannot close', async () => {
    const pieces = [
      room(
        'cross',
        5,
        5,
        [0, 1, 2, 3].map((side) => [side, 2]),
        { mirror: true },
      ),
    ];
    const bundle = await bakeRecipe({ pieces, layout: graphOf(GRAPHS.ring(3), { corridors: undefined }) });
    const [{ help }] = await refusalOf(() => generate(bundle, { seed: 1 }));
    expect(help).toBe('`corridors: { carve: true }` solves this seed');
  });

  test('one carved link closes a ring that pieces cannot', async () => {
    const pieces = [
      room(
        'cross',
        5,
        5,
        [0, 1, 2, 3].map((side) => [side, 2]),
      ),
    ];
    const layout = graphOf(GRAPHS.ring(5), { corridors: undefined });
    layout.links[1] = { from: 'r1', to: 'r2', corridors: { carve: true } };
    for (const level of await soundLevels({ pieces, layout })) expect(corridorsOf(level)).toHaveLength(1);
  });
});

describe.each([
  ['narrow', mixed(), true],
  ['wide and winding', mixed(2), { winding: true }],
])('pins on a graph of %s corridors', async (_, pieces, style) => {
  const bundle = await bakeRecipe({ pieces, layout: carved(style, scattered(20, 5)) });
  const level = generate(bundle, { seed: 1 });
  const keeping = (kept) => generate(bundle, { seed: 2, pins: pinsOf(bundle, level, { pieces: kept }) });
  const cellsIn = (each) => composeCollision(bundle, each).cells;

  test('keep all of it', () => expect(cellsIn(keeping([...level.pieces.keys()]))).toEqual(cellsIn(level)));

  test('keep one corridor with its two rooms, and nothing else', () => {
    const corridor = level.pieces.findIndex((each) => each.map && cellsOf(each) > 5);
    const ends = [
      level.links.find(({ to }) => to === corridor).from,
      level.links.find(({ from }) => from === corridor).to,
    ];
    const again = keeping([corridor]);
    const apartIn = ({ pieces }) => {
      const [a, b] = ends.map((end) => pieces.find(({ area }) => area === level.pieces[end].area));
      return [a.piece, b.piece, a.at[0] - b.at[0], a.at[1] - b.at[1]];
    };
    expect(apartIn(again)).toEqual(apartIn(level));
    expect(again.size).not.toEqual(level.size);
    expect(verify(bundle, again)).toEqual([]);
  });
});

describe('a carved level', async () => {
  const bundle = await bakeRecipe({ pieces: mixed(), layout: carved({ length: '4..40' }) });
  const level = generate(bundle, { seed: 1 });

  test('is the same when watched, stepped, hooked or read back, and the replay ends on it', () => {
    const shown = [];
    const watch = (event) =>
      event.type === 'restart' ? shown.splice(0) : event.type === 'place' && shown.push(event.placement);
    const steps = generateSteps(bundle, { seed: 1, watch, accept: () => true });
    let step = steps.next();
    while (!step.done) step = steps.next();
    expect(step.value).toEqual(level);
    expect(shown).toEqual(level.pieces);
    expect(parseLevel(serializeLevel(level))).toEqual(level);
  });

  test('obeys the hook', () => {
    const { pieces } = generate(bundle, { seed: 1, accept: ({ turn }) => turn !== 90 });
    expect(pieces.filter(({ turn }) => turn === 90)).toEqual([]);
  });

  test.each([
    ['a hole in a wall', (text) => text.replace(/#\.#/, '..#')],
    ['a wall across it', (text) => text.replace(/#\.#/, '###')],
  ])('fails `verify` with %s', (_, change) => {
    const broken = structuredClone(level);
    const corridor = corridorsOf(broken).find(({ map }) => map.some((row) => row.includes('#.#')));
    corridor.map = change(corridor.map.join('\n')).split('\n');
    expect(verify(bundle, broken).map(({ code }) => code)).toContain('broken-corridor');
  });
});

test('a piece whose door opens on a yard that no corridor can leave does not stop the others', async () => {
  // The yard's only gap is narrower than the door.
  const yard = Array(6).fill('#.#_______#.#');
  const map = ['#############', '#...........#', '#.####++###.#', ...yard, '#.####_####.#', '######_######'];
  const pieces = [
    { id: 'cloister', tags: 'room', map },
    { id: 'cell', tags: 'room', map: ['#++#', '+..+', '+..+', '#++#'] },
  ];
  for (const level of await soundLevels({ pieces, layout: graphOf(GRAPHS.chain(8)) }, 3))
    expect(level.pieces.map(({ piece }) => piece)).not.toContain('cloister');
});
