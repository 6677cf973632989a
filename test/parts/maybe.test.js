import { describe, expect, test } from 'vitest';
import { composeTiles, generate, verify } from '../../src/index.ts';
import { bakeLdtk, bakeRoom, layer, objects, ONE_ROOM, tmj } from '../editors/drawings.js';
import { bakeRecipe, refusalOf } from '../helpers.js';
import { gidsOf, rowsOf } from '../paint/kit.js';
import { bakeWalk, KIT, soundLevels } from '../walk/kit.js';

const bakeOne = (piece, ...others) => bakeRecipe({ pieces: [{ id: 'room', ...piece }, ...others], layout: ONE_ROOM });
const rowsIn = (bundle, count) => soundLevels(bundle, count).map((level) => rowsOf(bundle, level));
const shareOf = (all, x, y, glyph) => all.filter((rows) => rows[y][x] === glyph).length / all.length;

const hall = (map, legend = { '?': { maybe: 'solid' } }) => ({ id: 'hall', map, legend, turn: true, mirror: true });
const CHOKED = ['#####', '#???#', '+???+', '#???#', '#####'];

describe('a cell that is left to chance', () => {
  test('comes up as often as its chance says, as what it may be', async () => {
    const legend = {
      a: { maybe: 'solid' },
      b: { maybe: { cell: 'hazard', chance: 0.2 } },
      c: { cell: 'solid', maybe: { cell: 'solid', chance: 0.9 } },
    };
    const all = rowsIn(await bakeOne({ map: ['#######', '#a.b.c#', '#.....#', '#######'], legend }), 300);
    expect(shareOf(all, 1, 1, '#')).toBeCloseTo(0.5, 1);
    expect(shareOf(all, 3, 1, '^')).toBeCloseTo(0.2, 1);
    expect(shareOf(all, 5, 1, '.')).toBeCloseTo(0.1, 1);
  });

  test('never cuts the way, in any pose, and is otherwise kept', async () => {
    const bundle = await bakeWalk({ pieces: 3 }, [KIT.end, hall(CHOKED, { '?': { maybe: { chance: 1 } } })]);
    const kept = new Set();
    for (const level of soundLevels(bundle, 40)) {
      const [{ map, ...part }, ...others] = level.pieces.slice(3);
      expect([part.role, part.parent, others]).toEqual(['part', 1, []]);
      kept.add(map.join('').split('#').length - 1);
    }
    // The way across takes three cells if it is straight, and five if not.
    expect([...kept].sort()).toEqual([4, 6]);
  });

  test('leaves the player a way to climb', async () => {
    const step = { id: 'step', map: ['######', '#.??.+', '+.??.#', '######'], legend: { '?': { maybe: 'solid' } } };
    const end = { id: 'end', mirror: true, map: ['####', '#..+', '####'] };
    const sections = ['end', 'step', 'end'].map((use, i) => ({ id: `s${i}`, use, pieces: 1 }));
    const player = { height: 1, jump: { up: 1, across: 1 } };
    const bundle = await bakeRecipe({ view: 'side', player, pieces: [step, end], layout: { kind: 'route', sections } });
    expect(new Set(rowsIn(bundle, 30).map(String)).size).toBeGreaterThan(4);
  });

  test('may lie in a part, and gives way to a part that lies on it', async () => {
    const legend = { '?': { maybe: { cell: 'hazard', chance: 1 } } };
    const room = { map: ['######', '#??..#', '#....#', '######'], legend, parts: [{ use: 'block', at: [2, 1] }] };
    const bundle = await bakeOne(room, { id: 'block', map: ['#?'], legend });
    expect(rowsIn(bundle, 1)[0][1]).toBe('#^#^.#');
  });

  test('is rolled again by the seed of `parts`, and moves no room', async () => {
    const bundle = await bakeWalk({ pieces: 4 }, [KIT.end, hall(CHOKED)]);
    const [one, other] = ['a', 'b'].map((parts) => generate(bundle, { seed: 1, seeds: { parts } }));
    expect(one.pieces.slice(0, 4)).toEqual(other.pieces.slice(0, 4));
    expect(one.pieces).not.toEqual(other.pieces);
  });

  test.each([
    ['another kind', (part) => (part.map = ['^'])],
    ['another place', (part) => part.at[1]++],
  ])('is refused by `verify` as %s', async (_, damage) => {
    const bundle = await bakeOne({
      map: ['#####', '#?..#', '#...#', '#####'],
      legend: { '?': { maybe: { chance: 1 } } },
    });
    const level = generate(bundle, { seed: 1 });
    damage(level.pieces[1]);
    expect(verify(bundle, level).map(({ code }) => code)).toContain('broken-part');
  });
});

describe('a drawn cell of chance', () => {
  const WALLS = ['111111', '1....1', '1....1', '1....1', '111111'];
  const FLOOR = WALLS.map((row) => row.replaceAll('.', '5').replaceAll('1', '.'));
  const shown = (rows, glyph, gid) => rows.map((row) => [...row].map((each) => (each === glyph ? gid : 0)));

  test.each([
    [
      'a layer',
      'Loose',
      [
        layer('Walls', WALLS),
        layer(
          'Loose',
          WALLS.with(1, '.99...').map((row) => row.replaceAll('1', '.')),
        ),
      ],
    ],
    ['a tile among the walls', { tile: [8] }, [layer('Walls', WALLS.with(1, '199..1'))]],
    [
      'an object',
      { class: 'loose' },
      [layer('Walls', WALLS), objects('Marks', [{ at: [1, 1], size: [2, 1], type: 'loose' }])],
    ],
  ])('is marked by %s, and painted as what it comes to be', async (_, maybe, layers) => {
    const bundle = await bakeRoom(tmj([layer('Floor', FLOOR), ...layers]), { maybe });
    const seen = new Set();
    for (const level of soundLevels(bundle, 20)) {
      const [rows, map] = [rowsOf(bundle, level), composeTiles(bundle, level)];
      seen.add(rows[1]);
      expect([gidsOf(map, 'Walls'), gidsOf(map, 'Floor')]).toEqual([shown(rows, '#', 1), shown(rows, '.', 5)]);
      expect(map.layers.flatMap((each) => each.objects ?? [...each.gids].filter((gid) => gid === 9))).toEqual([]);
      expect(level.actors).toEqual([]);
    }
    expect([...seen].sort()).toEqual(['###..#', '##...#', '#.#..#', '#....#']);
  });

  test('may be a value of the IntGrid, which then holds what the cell is', async () => {
    const bundle = await bakeLdtk([{ grid: WALLS.with(1, '12...1') }], { maybe: { values: [2] } });
    for (const level of soundLevels(bundle, 6)) {
      const map = composeTiles(bundle, level);
      const { firstGid } = map.tilesets.find(({ tileset }) => tileset.values);
      expect(gidsOf(map, 'Collisions values')).toEqual(shown(rowsOf(bundle, level), '#', firstGid + 1));
    }
  });

  test('is refused if its layer is misspelt', async () => {
    const refusal = await refusalOf(() =>
      bakeRoom(tmj([layer('Walls', WALLS), layer('Loose', WALLS)]), { maybe: 'Lose' }),
    );
    expect(refusal).toMatchObject([{ code: 'no-match', help: expect.stringContaining('Loose') }]);
  });
});
