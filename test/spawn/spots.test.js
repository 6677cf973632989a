import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { generate, verify } from '../../src/index.ts';
import { bakeRecipe, refusalOf } from '../helpers.js';
import { beside, cellOf, CHUNKS, glyphsOf, MODULES, named, ROOMS, route, soundLevels, walkable } from './kits.js';

const apart = (a, b) => Math.hypot(...a.map((value, axis) => value - b[axis]));
const line = (pieces, spawn, more) => route([{ id: 'way', pieces, spawn, ...more }]);

describe('from the top', () => {
  test('every cell that can be reached takes one actor, and no other does', async () => {
    const bundle = await bakeRecipe({
      pieces: ROOMS,
      actors: { rat: {} },
      layout: line(6, { rat: { density: 1 } }, { except: 'end' }),
    });
    for (const level of soundLevels(bundle, 10))
      expect(level.actors.map(({ at }) => cellOf(at)).sort()).toEqual([...walkable(bundle, level, [])].sort());
  });

  test('a wide actor on a wall does not turn a corner', async () => {
    const bundle = await bakeRecipe({
      pieces: [{ id: 'room', map: ['#####', '#...#', '#...#', '#####'] }],
      actors: { shelf: { needs: { surface: 'wall', width: 3 } } },
      layout: line(1, { shelf: { density: 1 } }),
    });
    for (const level of soundLevels(bundle, 5))
      expect(level.actors.map(({ at }) => `${at}`).sort()).toEqual(['2.5,1,0', '2.5,3,0']);
  });

  test('however full of blockers a random room is, every door and actor can be reached', async () => {
    const cell = fc.constantFrom('.', '.', '.', '#');
    const inside = fc.array(fc.array(cell, { minLength: 5, maxLength: 5 }), { minLength: 4, maxLength: 4 });
    const property = fc.asyncProperty(inside, fc.nat(), async (rows, seed) => {
      const [a, b, c, d] = rows.map((row) => `#${row.join('')}#`);
      const pieces = [{ id: 'room', turn: true, map: ['###+###', a, b, '+.....+', c, d, '###+###'] }];
      const spawn = { rat: 3, crate: { density: 1 } };
      const bundle = await bakeRecipe({ pieces, actors: { rat: {}, crate: { blocks: true } }, layout: line(4, spawn) });
      const level = generate(bundle, { seed });
      const crates = named(level, 'crate');
      const open = walkable(bundle, level, crates);
      const glyphAt = glyphsOf(bundle, level);
      expect(verify(bundle, level)).toEqual([]);
      expect([level.goal, ...named(level, 'rat').map(({ at }) => at)].every((at) => open.has(cellOf(at)))).toBe(true);
      for (const { at } of crates)
        expect([glyphAt(...at), beside(cellOf(at)).some((next) => open.has(next))]).toEqual(['.', true]);
    });
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });

  test('sockets, the start and doorways are left free while there is room', async () => {
    const actors = { rat: {}, idol: { needs: { tags: ['altar'] } } };
    const bundle = await bakeRecipe({ pieces: ROOMS, actors, layout: line(5, { rat: 20, idol: 3 }, { use: 'nook' }) });
    for (const level of soundLevels(bundle, 10)) {
      const glyphAt = glyphsOf(bundle, level);
      for (const { at } of named(level, 'rat'))
        expect([glyphAt(...at), apart(at, level.start) >= 1.5]).toEqual(['.', true]);
    }
  });

  test('`apart` binds those placed later too, and `fromDoors` is kept', async () => {
    const actors = { boss: { needs: { apart: 4, fromDoors: 2 } }, rat: {} };
    const bundle = await bakeRecipe({
      pieces: ROOMS,
      actors,
      layout: line(30, { boss: 10, rat: 150 }, { use: 'hall' }),
    });
    for (const level of soundLevels(bundle, 3)) {
      for (const boss of named(level, 'boss')) {
        expect(
          Math.min(...level.actors.filter((other) => other !== boss).map(({ at }) => apart(at, boss.at))),
        ).toBeGreaterThanOrEqual(4);
        expect(Math.min(...level.links.map(({ at }) => apart(at, boss.at)))).toBeGreaterThanOrEqual(2);
      }
    }
  });

  test('a wall actor has its back to a wall, and a wide one has its square to itself', async () => {
    const actors = { torch: { needs: { surface: 'wall' } }, table: { blocks: true, needs: { width: 3 } }, rat: {} };
    const pieces = [{ id: 'yard', turn: true, map: ['####+####', ...Array(7).fill('#.......#'), '####+####'] }];
    const bundle = await bakeRecipe({ pieces, actors, layout: line(3, { torch: 6, table: 3, rat: 40 }) });
    for (const level of soundLevels(bundle, 5)) {
      const glyphAt = glyphsOf(bundle, level);
      for (const { at, normal } of named(level, 'torch'))
        expect([-0.5, 0.5].map((out) => glyphAt(at[0] + normal[0] * out, at[1] + normal[1] * out))).toEqual(['#', '.']);
      for (const table of named(level, 'table'))
        for (const rat of named(level, 'rat')) expect(apart(rat.at, table.at)).toBeGreaterThanOrEqual(2);
    }
  });

  test('a doorway that two pieces share holds one actor', async () => {
    const pieces = [{ id: 'box', map: ['##+###', '#....#', '+....+', '#....#', '#....#', '##+###'] }];
    const layout = { ...line(4, { rat: { density: 1 } }), overlap: 1 };
    for (const level of soundLevels(await bakeRecipe({ pieces, actors: { rat: {} }, layout }), 5))
      expect(level.actors.length).toBe(4 * 16 + 3);
  });

  test('two actors never hang back to back on a wall of no thickness', async () => {
    const pieces = [{ id: 'box', size: [3, 3], doors: [{ anywhere: {} }] }];
    const actors = { torch: { needs: { surface: 'wall' } }, boss: { needs: { apart: 0.25 } } };
    const bundle = await bakeRecipe({ pieces, actors, layout: line(6, { boss: 1, torch: { density: 1 } }) });
    for (const level of soundLevels(bundle, 5))
      expect(new Set(level.actors.map(({ at }) => `${at}`)).size).toBe(level.actors.length);
  });

  test("a part's cells and sockets count as its holder's", async () => {
    const pieces = [
      {
        id: 'room',
        turn: true,
        mirror: true,
        map: ['#######', '+.....+', '#.....#', '#.....#', '#######'],
        parts: [{ use: 'shelf', at: [1, 2] }],
      },
      { id: 'shelf', map: ['##.', '##.'], sockets: [{ at: [2.5, 1.5], tags: ['shelf'], turn: 90, data: { loot: 1 } }] },
    ];
    const actors = { rat: {}, jar: { needs: { tags: ['shelf'] }, data: { kind: 'jar' } } };
    const bundle = await bakeRecipe({
      pieces,
      actors,
      layout: line(3, { jar: 3, rat: { density: 1 } }, { use: 'room' }),
    });
    for (const level of soundLevels(bundle, 8)) {
      expect(level.actors.map(({ at }) => cellOf(at)).sort()).toEqual([...walkable(bundle, level, [])].sort());
      for (const jar of named(level, 'jar')) {
        const { turn, mirror, role } = level.pieces[jar.in];
        expect([role, jar.turn, jar.data]).toEqual([
          'path',
          (turn + (mirror ? 270 : 90)) % 360,
          { kind: 'jar', loot: 1 },
        ]);
      }
    }
  });
});

describe('from the side', () => {
  const side = (actors, spawn, more) =>
    bakeRecipe({ view: 'side', pieces: CHUNKS, actors, layout: line(8, spawn), ...more });

  test('actors stand on floors, and hang only where there is air below', async () => {
    const actors = {
      slug: {},
      plant: { needs: { surface: 'ceiling', clearance: 4 } },
      moss: { needs: { surface: 'wall' } },
      fern: { needs: { ribbon: 'back' } },
    };
    const bundle = await side(actors, { slug: 10, plant: 3, moss: 2, fern: 4 });
    for (const level of soundLevels(bundle, 10)) {
      const glyphAt = glyphsOf(bundle, level);
      for (const { at, normal } of named(level, 'slug'))
        expect([glyphAt(at[0], at[1] - 0.5), glyphAt(at[0], at[1] + 0.5), normal]).toEqual(['.', '#', [0, -1, 0]]);
      for (const plant of named(level, 'plant'))
        expect([level.pieces[plant.in].piece, plant.normal]).toEqual(['high', [0, 1, 0]]);
      expect(named(level, 'fern').every(({ at }) => at[2] < 0)).toBe(true);
    }
  });

  test('a need that nothing meets is refused with the nearest miss', async () => {
    const bundle = await side({ plant: { needs: { surface: 'ceiling', clearance: 7 } } }, { plant: 1 });
    const [found] = await refusalOf(() => generate(bundle, { seed: 1 }));
    expect([found.kind, found.message]).toEqual([
      'impossible',
      expect.stringMatching(/`plant`.*`high`.*clearance of 4/),
    ]);
  });

  test('a blocker stands only where the player can get over it', async () => {
    const player = { height: 2, jump: { up: 2, across: 3 } };
    const levels = soundLevels(await side({ crate: { blocks: true } }, { crate: { density: 1 } }, { player }), 4);
    const homes = levels.flatMap((level) =>
      level.actors.map((crate) => [level.pieces[crate.in].piece, level.path.slice(1, -1).includes(crate.in)]),
    );
    expect(new Set(homes.filter(([, crossed]) => crossed).map(([piece]) => piece))).toEqual(new Set(['high']));
  });

  test('a hollow sealed in rock holds nobody', async () => {
    const slab = (top, bottom, left = 0, right = 12) => [[left, top], [right, top], [right, bottom], [left, bottom]]; // prettier-ignore
    const doors = [{ at: [0, 3], facing: 'left', width: 4 }, { at: [12, 3], facing: 'right', width: 4 }]; // prettier-ignore
    const pieces = [
      {
        id: 'tube',
        size: [12, 12],
        doors,
        rock: [slab(0, 1), slab(5, 7), slab(7, 10, 0, 2), slab(7, 10, 10, 12), slab(10, 12)],
      },
    ];
    for (const level of soundLevels(await side({ slug: {} }, { slug: 40 }, { pieces }), 2))
      expect(new Set(level.actors.map(({ at }) => at[1]))).toEqual(new Set([5]));
  });
});

describe('in modules', () => {
  test('sockets turn with their module, and others stand on its floor', async () => {
    const actors = {
      robot: { needs: { tags: ['post'] } },
      bulb: { needs: { tags: ['lamp'], surface: 'ceiling' } },
      rat: {},
      crate: { blocks: true },
    };
    const bundle = await bakeRecipe({
      pieces: MODULES,
      actors,
      layout: line(6, { robot: 6, bulb: 2, rat: 20, crate: 10 }),
    });
    for (const level of soundLevels(bundle, 5)) {
      for (const robot of named(level, 'robot'))
        expect(robot.turn).toBeCloseTo((level.pieces[robot.in].turn + 90) % 360);
      expect(named(level, 'bulb').map(({ at, normal }) => [at[2], normal])).toEqual(Array(2).fill([3, [0, 0, -1]]));
      expect(named(level, 'rat').every(({ at }) => at[2] === 0)).toBe(true);
      for (const crate of named(level, 'crate'))
        expect(Math.min(...level.links.map(({ at }) => apart(at, crate.at)))).toBeGreaterThanOrEqual(1.5);
    }
  });
});
