import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createNavGrid, NAV, navCellAt, parseNav, setBlocked, setDoor } from '../../src/compose/nav/grid.ts';
import { composeNav } from '../../src/compose/nav/index.ts';
import { distanceField, findPath, stepToward } from '../../src/compose/nav/paths.ts';
import { writeLevel } from '../../src/formats/index.ts';
import { generate } from '../../src/index.ts';
import { refusalOf, seeds } from '../helpers.js';
import { bakeLand } from '../terrain/kit.js';
import { bakeWalk, KIT, kitWithout } from '../walk/kit.js';

/** Rooms in a row from west to east, joined by one door each. */
async function row(room, length = 2, more = {}, layout = {}) {
  const bundle = await bakeWalk(
    { pieces: length, avoid: ['north', 'south', 'west'], match: 'atLeast', ...layout },
    [{ id: 'room', ...room }],
    more,
  );
  return { bundle, level: generate(bundle, { seed: 1 }) };
}
const THIN = { size: [5, 5], doors: [{ at: [0, 0.5] }, { at: [5, 0.5] }] };
const lengthOf = (...asked) => findPath(...asked)?.length;

describe('a nav grid', () => {
  test('has the size of its level, and leads from start to goal', async () => {
    const bundle = await bakeWalk({ pieces: 12 });
    for (const seed of seeds(20)) {
      const level = generate(bundle, { seed });
      const grid = composeNav(bundle, level);
      expect([grid.width, grid.height, 0]).toEqual(level.size);
      expect(findPath(grid, level.start, level.goal).points.at(-1)).toEqual(level.goal.slice(0, 2));
    }
  });

  test('passes a wall of no thickness only at a door in use', async () => {
    const { bundle, level } = await row(THIN);
    expect(lengthOf(composeNav(bundle, level), [4.5, 4.5], [5.5, 4.5])).toBe(9);
    expect(lengthOf(composeNav(bundle, level), [4.5, 1.5], [5.5, 0.5], { diagonal: true })).toBe(2);
  });

  test('follows the state of each door', async () => {
    const { bundle, level } = await row(THIN, 4);
    Object.assign(level.links[0], { lock: 'red' });
    Object.assign(level.links[1], { oneWay: true });
    Object.assign(level.links[2], { secret: true });
    const passes = (grid) =>
      [0, 1, 2].flatMap((i) =>
        [
          [2, 7],
          [7, 2],
        ].map(([from, to]) => !!findPath(grid, [i * 5 + from, 2], [i * 5 + to, 2])),
      );
    const grid = composeNav(bundle, level);
    expect(grid.doors.map(({ state }) => state)).toEqual(['locked', 'open', 'shut']);
    expect(passes(grid)).toEqual([false, false, true, false, false, false]);
    expect(passes(composeNav(bundle, level, { unlocked: ['red'] }))).toEqual([true, true, true, false, false, false]);
    setDoor(grid, 1, 'shut');
    setDoor(grid, 2, 'open');
    expect(passes(grid)).toEqual([false, false, false, false, true, true]);
    setDoor(grid, 1, 'open');
    expect([2, 7, 12, 17].map((x) => distanceField(grid, [[12, 2]]).distances[navCellAt(grid, [x, 2])])).toEqual([
      Infinity,
      9,
      0,
      9,
    ]);
  });

  test.each(['top', 'side'])('is blocked where a blocking actor stands, seen from the %s', async (view) => {
    const actors = { crate: { blocks: true }, rat: {} };
    const bundle = await bakeWalk({ pieces: 8, spawn: { crate: 2, rat: 3 } }, kitWithout(), { actors, view });
    const level = generate(bundle, { seed: 1 });
    const grid = composeNav(bundle, level);
    const crates = level.actors.filter(({ actor }) => actor === 'crate').map(({ at }) => [at[0], at[1] - 0.25]);
    expect([...grid.cells.keys()].filter((cell) => grid.cells[cell] & NAV.blocked)).toEqual(
      crates.map((at) => navCellAt(grid, at)).sort((a, b) => a - b),
    );
    expect(findPath(grid, [level.start[0], level.start[1] - 0.25], crates[0])).toBeUndefined();
    for (const at of [...crates, [0, 0]]) setBlocked(grid, at, false);
    expect(grid).toEqual(composeNav(bundle, level, { blockers: false }));
  });

  test('goes round rock, even rock too thin to hold the centre of a cell', async () => {
    const sliver = [
      [1.9, 0],
      [2.1, 0],
      [2.1, 4],
      [1.9, 4],
    ];
    const pebble = [
      [3.9, 2.9],
      [4.1, 2.9],
      [4, 3.1],
    ];
    const { bundle, level } = await row({
      ...THIN,
      rock: [
        sliver,
        pebble,
        [
          [0, 3],
          [1.2, 3],
          [0, 4.4],
        ],
      ],
    });
    const grid = composeNav(bundle, level);
    expect(lengthOf(grid, [1.5, 0.5], [2.5, 0.5])).toBe(9);
    expect(grid.cells[navCellAt(grid, [0.5, 3.5])]).toBe(0);
    expect([2.5, 1.5].map((y) => lengthOf(grid, [3.5, y], [4.5, y + 1], { diagonal: true }))).toEqual([2, Math.SQRT2]);
  });

  test('keeps out of hazards unless asked', async () => {
    const { bundle, level } = await row({ map: ['#####', '#...#', '+.^.+', '#.^.#', '#####'] });
    expect(
      [{}, { hazards: true }].map((options) => lengthOf(composeNav(bundle, level, options), [1, 2], [3, 2])),
    ).toEqual([4, 2]);
  });

  test('with gravity leads along floors, up ladders and off ledges', async () => {
    const map = ['#######', '#.....#', '#H=#..#', '#H.#..#', '+H.#..+', '#######'];
    const { bundle, level } = await row({ map }, 2, { view: 'side' }, { grid: [7, 6] });
    const grid = composeNav(bundle, level, { gravity: true });
    expect(
      findPath(grid, [2, 4], [5, 4])
        .points.map(([x, y]) => `${x - 0.5}${y - 0.5}`)
        .join(' '),
    ).toBe('24 14 13 12 11 21 31 41 42 43 44 54');
    expect(findPath(grid, [5, 4], [2, 4])).toBeUndefined();
  });

  test('is read back from its file', async () => {
    const { bundle, level } = await row(THIN, 3);
    level.links[0].lock = 'red';
    const [{ path, content }] = await writeLevel('nav', bundle, level);
    expect([path, parseNav(content)]).toEqual(['level-1.nav.json', composeNav(bundle, level)]);
    expect(await refusalOf(() => parseNav('{}'))).toMatchObject([{ code: 'not-a-nav-grid' }]);
  });

  test('is refused for a level of boxes', async () => {
    const { bundle, level } = await row({
      boxes: [
        [
          [0, 0, 0],
          [5, 5, 2],
        ],
      ],
      doors: [
        { at: [0, 1], facing: 'west' },
        { at: [5, 1], facing: 'east' },
      ],
    });
    expect(await refusalOf(() => composeNav(bundle, level))).toMatchObject([{ code: 'no-cells' }]);
    const flat = await bakeWalk({ pieces: 2 }, [KIT.end]);
    expect(await refusalOf(() => composeNav(flat, generate(flat, { seed: 1 }), { gravity: true }))).toMatchObject([
      { code: 'bad-value' },
    ]);
  });
});

test('paths and fields are as short as relaxing every step until nothing changes', () => {
  const [width, height] = [9, 7];
  const isOpen = (open, x, y) => x >= 0 && x < width && open[y * width + x];
  function relaxed(open, goal, diagonal) {
    const distances = open.map((_, cell) => (cell === goal && open[goal] ? 0 : Infinity));
    for (let pass = 0; pass < open.length; pass++) {
      distances.forEach((_, cell) => {
        const [x, y] = [cell % width, Math.floor(cell / width)];
        for (const dx of [-1, 0, 1]) {
          for (const dy of [-1, 0, 1]) {
            const isClear = [
              [0, 0],
              [dx, 0],
              [0, dy],
              [dx, dy],
            ].every(([i, j]) => isOpen(open, x + i, y + j));
            if (isClear && (diagonal || !dx || !dy))
              distances[cell] = Math.min(distances[cell], distances[cell + dy * width + dx] + 2 * Math.hypot(dx, dy));
          }
        }
      });
    }
    return distances;
  }
  const rounded = (distance = Infinity) => Math.round(distance * 1e6);
  const maps = fc.array(fc.nat(3).map(Boolean), { minLength: width * height, maxLength: width * height });
  const agrees = (open, goal, diagonal, limit) => {
    const grid = createNavGrid({ width, height, origin: [0, 0], spacing: 2 }, (cell) => open[cell]);
    const pointOf = (cell) => [(cell % width) * 2, Math.floor(cell / width) * 2];
    const field = distanceField(grid, [pointOf(goal)], { diagonal, limit });
    const expected = relaxed(open, goal, diagonal).map((distance) => rounded(distance > limit ? Infinity : distance));
    const paths = open.map((_, cell) => findPath(grid, pointOf(cell), pointOf(goal), { diagonal, limit }));
    const walked = (points) =>
      points.slice(1).reduce((sum, [x, y], i) => sum + Math.hypot(x - points[i][0], y - points[i][1]), 0);
    const followed = (at) => (at ? [at, ...followed(stepToward(grid, field, at))] : []);
    expect([...field.distances].map(rounded)).toEqual(expected);
    expect(paths.map((path) => rounded(path?.length))).toEqual(expected);
    expect(paths.map((path) => rounded(path && walked(path.points)))).toEqual(expected);
    expect(paths.map((path, cell) => rounded(path && walked(followed(pointOf(cell)))))).toEqual(expected);
  };
  fc.assert(fc.property(maps, fc.nat(width * height - 1), fc.boolean(), fc.constantFrom(Infinity, 9), agrees), {
    seed: 3,
    numRuns: 60,
  });
});

test("without blockers, a terrain's grid is that of scatter that does not block", async () => {
  const cellsOf = async (pine, options) => {
    const bundle = await bakeLand({}, { actors: { pine, guard: {} }, scatter: { pine: 6 } });
    return Buffer.from(composeNav(bundle, generate(bundle, { seed: 1 }), options).cells).toString('base64');
  };
  const free = await cellsOf({});
  expect(await cellsOf({ blocks: true }, { blockers: false })).toBe(free);
  expect(await cellsOf({ blocks: true })).not.toBe(free);
});
