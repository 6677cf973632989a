import fc from 'fast-check';
import { expect, test } from 'vitest';
import { doorCells } from '../../src/model/shape.ts';
import { variantOf, variantsOf } from '../../src/space/variants.ts';
import { HALL, mistakesIn, planWith, shapeOf } from './kit.js';

const doorsOf = ({ doors }) =>
  doors.map(({ at, facing, width, type, depth }) =>
    [at.slice(0, 2), facing.slice(0, 2), width, type, depth].filter(Boolean),
  );

test('a run of door cells is one door, and a corner faces away from its wall', async () => {
  expect(doorsOf(await shapeOf({ map: ['#++#', '#..#', '##++'] }))).toEqual([[[2, 0], [0, -1], 2], [[2.5, 3], [0, 1], 1], [[4, 2.5], [1, 0], 1]]); // prettier-ignore
});

test('a legend adds cells, typed doors, sockets and actors', async () => {
  const legend = { D: { door: 'iron' }, '~': 'hazard', $: { socket: 'loot' }, R: { actor: 'rat' } };
  const shape = await shapeOf({ legend, map: ['#D+##', '#$R~#', '#####'] });
  expect(shape.cells).toEqual(['#..##', '#..^#', '#####']);
  expect(doorsOf(shape)).toEqual([[[1.5, 0], [0, -1], 1, 'iron'], [[2.5, 0], [0, -1], 1]]); // prettier-ignore
  expect([shape.sockets, shape.objects]).toEqual([
    [{ at: [1.5, 1.5, 0], tags: ['loot'] }],
    [{ actor: 'rat', at: [2.5, 1.5, 0], turn: 0 }],
  ]);
});

test("a piece's origin is the corner of its bounds, and its doors and sockets move with it", async () => {
  const shape = await shapeOf({ outline: [[2, 1], [5, 1], [5, 2], [3, 2], [3, 3], [2, 3]], doors: [{ at: [5, 1.5] }], sockets: [{ at: [2.5, 2.5] }] }); // prettier-ignore
  expect([shape.cells, doorsOf(shape), shape.sockets[0].at]).toEqual([['...', '.  '], [[[3, 0.5], [1, 0], 1]], [0.5, 1.5, 0]]); // prettier-ignore
  expect((await shapeOf({ map: ['____', '_##_', '_#._'] })).cells).toEqual(['##', '#.']);
});

test('`anywhere` keeps its margin, and cuts through walls only where floor lies behind', async () => {
  const open = await shapeOf({ size: [6, 3], doors: { anywhere: { width: 2, margin: 1 } } });
  expect(open.doors.map(({ at }) => `${at[0]},${at[1]}`).sort()).toEqual(['2,0', '2,3', '3,0', '3,3', '4,0', '4,3']);
  const walled = await shapeOf({ map: ['####', '##.#', '####'], doors: { anywhere: {} } });
  expect(doorsOf(walled).sort()).toEqual([[[0, 1.5], [-1, 0], 1, 2], [[2.5, 0], [0, -1], 1], [[2.5, 3], [0, 1], 1], [[4, 1.5], [1, 0], 1]]); // prettier-ignore
});

test("a door takes its type's width", async () => {
  const shape = await shapeOf(
    { size: [4, 4], doors: [{ at: [0, 2], type: 'arch' }] },
    { doors: { arch: { width: 2 } } },
  );
  expect(shape.doors.flatMap(doorCells)).toEqual([[0, 1], [0, 2]]); // prettier-ignore
});

test.each([
  [{ map: ['###', '#+#', '###'] }, 'bad-door'],
  [{ map: ['___'] }, 'empty-piece'],
  [{ map: ['#'], size: [1, 1] }, 'bad-shape'],
  [{}, 'bad-shape'],
  [{ size: [3, 3], doors: [{ at: [1, 1.5] }] }, 'bad-door'],
  [{ size: [3, 3], doors: [{ at: [0, 1.5], facing: 'east' }] }, 'bad-door'],
  [{ size: [3, 3], doors: [{ at: [1.5, 0], facing: 'up' }] }, 'bad-door'],
  [{ size: [3, 3], doors: { class: 'Door' } }, 'bad-shape'],
  [{ size: [3, 3], sockets: [{ at: [4, 1] }] }, 'bad-socket'],
  [{ size: [3, 3], turn: 'free' }, 'bad-value'],
  [{ boxes: [[[0, 0, 0], [1, 1, 0]]] }, 'bad-shape'], // prettier-ignore
])('%j is refused as %s', async (piece, code) => {
  expect(await mistakesIn({ pieces: [{ id: 'odd', ...piece }] })).toMatchObject([
    { code, message: expect.stringContaining('odd') },
  ]);
});

test('four turns change nothing, nor do two mirrors, and doors stay on their cells', async () => {
  const shape = await shapeOf({ map: ['#++#__', '#.^###', '+...H+', '######'], sockets: [{ at: [1.5, 1.5] }] });
  const again = (from, turn, mirror) => ({ ...from, ...variantOf(from, turn, mirror) });
  const look = ({ cells, doors, sockets }) => ({ cells, doors, sockets });
  expect(look([90, 90, 90, 90].reduce((from, turn) => again(from, turn, false), shape))).toEqual(look(shape));
  expect(look(again(again(shape, 0, true), 0, true))).toEqual(look(shape));
  fc.assert(
    fc.property(fc.constantFrom(0, 90, 180, 270), fc.boolean(), (turn, mirror) => {
      const { cells, doors } = variantOf(shape, turn, mirror);
      return doors.flatMap(doorCells).every(([x, y]) => cells[y][x] === '.');
    }),
    { seed: 1 },
  );
});

test('variants that look alike count once', async () => {
  const both = { turn: true, mirror: true };
  const pieces = [
    { ...HALL, id: 'a', ...both },
    { id: 'b', map: ['###', '+.+', '###'], ...both },
    { id: 'c', map: ['#+##', '#..+', '####'], ...both },
  ];
  expect((await planWith({ pieces })).pieces.map((piece) => variantsOf(piece).length)).toEqual([1, 2, 8]);
});
