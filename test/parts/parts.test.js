import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { checkBundle } from '../../src/bake/index.ts';
import { composeCollision, generate, placePoint, verify } from '../../src/index.ts';
import { bakeRecipe, refusalOf } from '../helpers.js';
import { bakeWalk, countOf, idsIn, KIT, soundLevels, square } from '../walk/kit.js';

const hall = (parts, keys) => square('hall', 'ew', { parts, ...keys });
const block = (id, map, keys) => ({ id, map, tags: 'block', ...keys });
const PILLAR = block('pillar', ['#']);
const bakeHalls = (pieces, length = 3, more) => bakeWalk({ pieces: length }, [KIT.end, ...pieces], more);
const glyphAt = ({ width, cells }, [x, y]) => String.fromCharCode(cells[Math.floor(y) * width + Math.floor(x)]);

describe('a part', () => {
  test('follows its parents to any depth, in all eight orientations', async () => {
    const bundle = await bakeHalls([
      hall([{ use: 'nook', at: [1, 4], turn: 270, data: { kind: 'nook' } }], { mirror: true }),
      { id: 'nook', map: ['...', '...', '...'], parts: [{ use: 'pair', at: [3, 0], mirror: true }] },
      { id: 'pair', map: ['^..'], parts: [{ use: 'pillar', at: [2, 0] }] },
      PILLAR,
    ]);
    const poses = new Set();
    for (const level of soundLevels(bundle, 60)) {
      expect(level.pieces.slice(3).map(({ piece, role, parent, data }) => [piece, role, parent, data])).toEqual([
        ['nook', 'part', 1, { kind: 'nook' }],
        ['pair', 'part', 3, undefined],
        ['pillar', 'part', 4, undefined],
      ]);
      const collision = composeCollision(bundle, level);
      const drawn = [1, 2, 3].map((y) =>
        [1, 2, 3].map((x) => glyphAt(collision, placePoint(level.pieces[1], [x + 0.5, y + 0.5]))).join(''),
      );
      expect(drawn).toEqual(['^..', '...', '#..']);
      poses.add(`${level.pieces[1].turn} ${level.pieces[1].mirror}`);
    }
    expect(poses.size).toBe(8);
  });

  test('is rolled for each placement, by chance and weight', async () => {
    const pieces = [hall([{ use: 'block', at: [1, 1], chance: 0.5 }]), PILLAR, block('spikes', ['^'], { weight: 3 })];
    const [level] = soundLevels(await bakeHalls(pieces, 2002), 1);
    expect(countOf(level, 'pillar') / 2000).toBeCloseTo(0.125, 1);
    expect(countOf(level, 'spikes') / 2000).toBeCloseTo(0.375, 1);
  });

  test('keeps its footprint when the seed turns it', async () => {
    const pieces = [
      hall([{ use: 'block', at: [1, 1], turn: 'any', mirror: 'any' }], { turn: false }),
      block('mark', ['^=.', '...', '...']),
    ];
    const bundle = await bakeHalls(pieces);
    const looks = soundLevels(bundle, 80).map((level) => {
      const collision = composeCollision(bundle, level);
      return [1, 2, 3].flatMap((y) => [6, 7, 8].map((x) => glyphAt(collision, [x, y]))).join('');
    });
    expect(looks.every((look) => look.includes('^') && look.includes('='))).toBe(true);
    expect(new Set(looks).size).toBe(8);
  });

  test('keeps to `min` and `max`', async () => {
    const pieces = [
      hall([{ use: 'block', at: [1, 1], chance: 0.3 }]),
      block('pillar', ['#'], { max: 1, weight: 100 }),
      block('altar', ['^'], { min: 5, weight: 0 }),
      block('rug', ['.']),
    ];
    for (const level of soundLevels(await bakeHalls(pieces, 12), 30))
      expect([countOf(level, 'pillar') <= 1, countOf(level, 'altar')]).toEqual([true, 5]);
    expect(await refusalOf(async () => generate(await bakeHalls(pieces, 5), { seed: 1 }))).toMatchObject([
      { code: 'too-few-places' },
    ]);
  });

  test.each([
    ['walk', { kind: 'walk', grid: 5, pieces: 8, avoid: ['north', 'south', 'west'], match: 'atLeast' }, {}],
    ['tile map', { kind: 'tiles', grid: 5, size: [4, 2] }, { edges: { all: 'land' } }],
  ])('gets the rest of its `min` from a %s that takes it too', async (_, layout, keys) => {
    const pieces = [
      square('plain', 'ew', keys),
      square('shrine', 'ew', { min: 4, weight: 0.001, ...keys }),
      square('court', 'ew', { min: 1, max: 1, parts: { use: 'shrine' }, ...keys }),
    ];
    const bundle = await bakeRecipe({ pieces, layout });
    for (const seed of [1, 2, 3]) expect(countOf(generate(bundle, { seed }), 'shrine')).toBeGreaterThanOrEqual(4);
  });

  test.each([
    ['a route that takes it too', { use: ['plain', 'shrine'], pieces: 6 }, 1],
    ['its holders, where the route that takes it is too short', { use: ['plain', 'shrine'], pieces: 1 }, 4],
  ])('gets its `min` from %s', async (_, section, holders) => {
    const wide = ['#########', ...Array(3).fill('#.......#'), '+.......+', ...Array(3).fill('#.......#'), '#########'];
    const bundle = await bakeRecipe({
      pieces: [
        square('plain', 'ew'),
        square('shrine', 'ew', { min: 3, max: 3, weight: 0 }),
        { id: 'court', map: wide, parts: [{ use: 'shrine', at: [2, 2], chance: 0.5 }] },
      ],
      layout: {
        kind: 'route',
        sections: [
          { id: 'way', ...section },
          { id: 'courts', use: 'court', pieces: holders },
        ],
      },
    });
    for (const level of soundLevels(bundle, 20)) expect(countOf(level, 'shrine')).toBe(3);
  });

  test('can be rerolled without moving the rooms', async () => {
    const bundle = await bakeHalls([hall([{ use: 'pillar', at: [1, 1], chance: 0.5 }]), PILLAR], 20);
    const [one, other] = ['a', 'b'].map((parts) => generate(bundle, { seed: 1, seeds: { parts } }).pieces);
    expect(one.slice(0, 20)).toEqual(other.slice(0, 20));
    expect(one.slice(20)).not.toEqual(other.slice(20));
  });
});

describe('the way between doors', () => {
  test('is never cut, by one part or by several together', async () => {
    const rows = fc
      .array(fc.constantFrom('#', '#', '.', '_'), { minLength: 4, maxLength: 4 })
      .map((cells) => [`#${cells[1]}`, `${cells[2]}${cells[3] === '_' ? '.' : cells[3]}`]);
    const places = fc.array(fc.tuple(fc.nat(3), fc.nat(3)), { minLength: 1, maxLength: 5 });
    let stamped = 0;
    const isCrossed = async (maps, ats) => {
      const parts = ats.map((at) => ({ use: 'block', at, turn: 'any' }));
      const bundle = await bakeHalls([hall(parts), ...maps.map((map, i) => block(`block${i}`, map))], 6);
      const level = generate(bundle, { seed: 1 });
      const { width, cells } = composeCollision(bundle, level);
      const doors = [...cells.keys()].filter((cell) => cells[cell] === 43);
      const reached = new Set([doors[0]]);
      for (const cell of reached) {
        const beside = [
          cell - width,
          cell + width,
          ...(cell % width ? [cell - 1] : []),
          ...((cell + 1) % width ? [cell + 1] : []),
        ];
        for (const next of beside) if ([43, 46].includes(cells[next])) reached.add(next);
      }
      stamped += level.pieces.length - 6;
      expect([doors.length, doors.every((cell) => reached.has(cell))]).toEqual([10, true]);
      expect(verify(bundle, level)).toEqual([]);
    };
    await fc.assert(fc.asyncProperty(fc.array(rows, { minLength: 1, maxLength: 3 }), places, isCrossed), {
      seed: 2,
      numRuns: 80,
    });
    expect(stamped).toBeGreaterThan(200);
  });

  test('gives way to another part, or to none, with a warning', async () => {
    const pieces = [hall([{ use: 'block', at: [2, 1] }]), block('wall', ['#', '#', '#'], { weight: 99 })];
    expect(idsIn(soundLevels(await bakeHalls([...pieces, block('gap', ['#', '.', '#'])]), 20))).toEqual([
      'end',
      'gap',
      'hall',
    ]);
    const bundle = await bakeHalls(pieces);
    expect(idsIn(soundLevels(bundle, 3))).toEqual(['end', 'hall']);
    expect(checkBundle(bundle).filter(({ code }) => code === 'part-cuts')).toHaveLength(1);
  });

  test('counts only the doors in use', async () => {
    const pieces = [square('room', 'nesw', { turn: false, parts: [{ use: 'pillar', at: [2, 1] }] }), PILLAR];
    for (const { pieces: all, doors } of soundLevels(await bakeWalk({ pieces: 8, match: 'atLeast' }, pieces), 10)) {
      const north = doors.filter(({ facing, link }) => facing[1] < 0 && link === undefined).map(({ piece }) => piece);
      expect(all.slice(8).map(({ parent }) => parent)).toEqual(north);
    }
  });

  test.each([
    ['cells', { map: square('hall', 'ew').map }],
    ['boxes', { boxes: [[[0, 0, 0], [5, 5, 3]]], doors: [{ at: [0, 2.5], facing: 'west' }, { at: [5, 2.5], facing: 'east' }] }], // prettier-ignore
  ])('of boxes buries the socket that it stands on, and not one on its top, in a holder of %s', async (_, shape) => {
    const sockets = [0, 1].map((z) => ({ at: [2.5, 1.5, z], tags: 'loot' }));
    const bundle = await bakeRecipe({
      pieces: [
        { id: 'hall', ...shape, turn: true, sockets, parts: [{ use: 'chest', at: [2, 1], chance: 0.5 }] },
        { id: 'chest', boxes: [[[0, 0, 0], [1, 1, 1]]] }, // prettier-ignore
      ],
      actors: { coin: { needs: { tags: 'loot' } } },
      layout: { kind: 'route', sections: [{ id: 'all', use: 'hall', pieces: 8, spawn: { coin: { density: 1 } } }] },
    });
    const { pieces, path, actors } = generate(bundle, { seed: 1 });
    const heightsIn = (piece) => actors.filter((actor) => actor.in === piece).map(({ at }) => at[2]);
    const isCovered = path.map((piece) => pieces.some(({ parent }) => parent === piece));
    expect(new Set(isCovered).size).toBe(2);
    expect(path.map((piece) => heightsIn(piece).sort())).toEqual(isCovered.map((covered) => (covered ? [1] : [0, 1])));
  });

  test('leads on to the start and the goal', async () => {
    const end = square('end', 'e', {
      sockets: [{ at: [1.5, 1.5], tags: 'start' }],
      parts: [{ use: 'wall', at: [2, 1] }],
    });
    for (const { pieces } of soundLevels(await bakeWalk({ pieces: 2 }, [end, block('wall', ['#', '#', '#'])]), 5))
      expect(pieces.slice(2).map(({ parent }) => parent)).toEqual([1]);
  });
});

describe('mistakes', () => {
  const nest = (count, width) =>
    Array.from({ length: count }, (_, i) =>
      block(`n${i}`, ['.'], { parts: Array(i + 1 < count ? width : 0).fill({ use: `n${i + 1}` }) }),
    );

  test.each([
    [
      'part-cycle',
      /`a` holds `b` holds `a`/,
      [block('a', ['.'], { parts: { use: 'b' } }), block('b', ['.'], { parts: { use: 'a' } })],
    ],
    ['part-cycle', /`a` holds `a`/, [block('a', ['.'], { parts: { use: 'block', chance: 0.1 } })]],
    ['part-outside', /`pillar` sticks out of `hall` at \[5, 0\]/, [hall([{ use: 'pillar', at: [5, 0] }]), PILLAR]],
    ['part-outside', /at \[-1, 0\]/, [hall([{ use: 'pillar', turn: 90 }]), PILLAR]],
    ['part-off-grid', /off the cells/, [hall([{ use: 'pillar', at: [1.5, 1] }]), PILLAR]],
    [
      'part-off-grid',
      /has none/,
      [
        {
          id: 'box',
          boxes: [
            [
              [0, 0, 0],
              [1, 1, 1],
            ],
          ],
          parts: { use: 'pillar' },
        },
        PILLAR,
      ],
    ],
    ['too-large', /deep.*limit is 64/, nest(70, 1)],
    ['too-large', /parts.*limit is 300,000/, nest(30, 2)],
  ])('%s %s', async (code, words, pieces) => {
    const found = await refusalOf(() => bakeHalls([KIT.corridor, ...pieces]));
    expect(found).toMatchObject([
      {
        kind: 'invalid',
        code,
        message: expect.stringMatching(words),
        line: expect.any(Number),
        help: expect.any(String),
      },
    ]);
  });

  test.each([
    ['moved', (pieces) => pieces[3].at[0]++],
    ['mirrored', (pieces) => (pieces[3].mirror = true)],
    ['missing', (pieces) => pieces.pop()],
    ['repeated', (pieces) => pieces.push(pieces[3])],
    ['orphaned', (pieces) => delete pieces[3].parent],
  ])('verify finds a part that is %s', async (_, spoil) => {
    const bundle = await bakeHalls([
      hall([{ use: 'lamp', at: [1, 1] }]),
      {
        id: 'lamp',
        boxes: [
          [
            [0, 0, 0],
            [1, 1, 1],
          ],
        ],
      },
    ]);
    const [level] = soundLevels(bundle, 1);
    spoil(level.pieces);
    expect(verify(bundle, level)).not.toEqual([]);
  });
});

describe('in other layouts', () => {
  const rooms = [
    KIT.end,
    hall([{ use: 'block', at: [2, 1] }]),
    block('gap', ['#', '.', '#']),
    block('wall', ['#', '#', '#']),
  ];

  test.each([
    [{ kind: 'route', unused: 'forbid', sections: [{ id: 'all', use: ['end', 'hall'], pieces: 4 }] }],
    [
      {
        kind: 'graph',
        rooms: { a: { use: 'end' }, b: { use: 'hall' }, c: { use: 'end' } },
        links: [
          ['a', 'b'],
          ['b', 'c'],
        ],
      },
    ],
  ])('parts are stamped, and never cut the way or breach a wall', async (layout) => {
    const breached = { ...rooms[1], parts: [...rooms[1].parts, { use: 'hole', at: [2, 0] }] };
    const bundle = await bakeRecipe({ pieces: [...rooms.with(1, breached), { id: 'hole', map: ['.'] }], layout });
    const ids = idsIn(soundLevels(bundle, 10));
    expect(ids).toEqual(['end', 'gap', 'hall']);
  });

  test('tiles keep the ways between their open edges', async () => {
    const road = {
      id: 'road',
      map: ['#####', '#...#', '.....', '#...#', '#####'],
      parts: rooms[1].parts,
      edges: { north: 'rock', south: 'rock', east: 'road', west: 'road' },
    };
    const bundle = await bakeRecipe({
      pieces: [road, ...rooms.slice(2)],
      layout: { kind: 'tiles', grid: 5, size: [3, 2] },
    });
    expect(idsIn(soundLevels(bundle, 5))).toEqual(['gap', 'road']);
  });
});
