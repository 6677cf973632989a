import { describe, expect, test } from 'vitest';
import { inPolygon, signedArea } from '../../src/core/geometry.ts';
import { adviseOnPlayer } from '../../src/features/player/advice.ts';
import { refusalOf } from '../helpers.js';
import { planWith } from '../player/kit.js';

const areaOf = ({ rock }) => rock.reduce((total, polygon) => total + signedArea(polygon), 0);
const isRock = ({ rock }, x, y) => rock.some((polygon) => inPolygon(x, y, polygon));
const doorsOf = ({ doors }) =>
  doors.map(({ at, width, type }) => [...at.slice(0, 2), width, ...(type ? [type] : [])]).sort();
/** A star of an odd number of points, drawn in one line. It crosses itself `count * (count - 3) / 2` times. */
const star = (count) =>
  Array.from({ length: count }, (_, i) => {
    const angle = (Math.PI * i * (count - 1)) / count;
    return [5 + 4 * Math.cos(angle), 5 + 4 * Math.sin(angle)];
  });
const shapeOf = async (piece) => (await planWith([piece])).pieces[0].shape;

describe('rock in a recipe', () => {
  test('curves and arcs are flattened closely', async () => {
    expect(areaOf(await shapeOf({ size: [10, 10], rock: ['M1 5A4 4 0 0 1 9 5A4 4 0 0 1 1 5'] }))).toBeCloseTo(
      16 * Math.PI,
      0,
    );
    expect(areaOf(await shapeOf({ size: [10, 10], rock: ['M0 10Q5 0 10 10Z'] }))).toBeCloseTo(100 / 3, 0);
  });

  test('is merged, cut to the piece, and keeps its holes', async () => {
    const shape = await shapeOf({
      size: [10, 10],
      rock: [
        'M-5 -5H15V15H-5Z M3 3V7H7V3Z',
        [
          [0, 0],
          [2, 0],
          [2, 2],
        ],
      ],
    });
    expect(areaOf(shape)).toBe(84);
    expect(isRock(shape, 4, 4)).toBe(false);
  });

  test('may cross itself 20,000 times, and no more', async () => {
    expect(isRock(await shapeOf({ size: [10, 10], rock: [star(201)] }), 5.01, 5.01)).toBe(true);
    expect(await refusalOf(() => shapeOf({ size: [10, 10], rock: [star(203)] }))).toMatchObject([
      { code: 'too-large', message: expect.stringContaining('cross more than 20,000 times') },
    ]);
  });

  test('`openings` makes a door of each gap in the shell, of any outline', async () => {
    const outline = [
      [0, 0],
      [20, 0],
      [20, 20],
      [10, 20],
      [10, 10],
      [0, 10],
    ];
    const shape = await shapeOf({ outline, doors: 'openings', rock: ['M0 0H20V20H0Z M0 2V8H12V12H10V18H18V2Z'] });
    expect(doorsOf(shape)).toEqual([
      [0, 5, 6],
      [10, 15, 6],
    ]);
  });

  test.each([
    ['bad-path', { rock: ['M0 0 X'] }],
    ['empty-rock', { rock: ['M20 20h1v1z'] }],
    ['too-large', { rock: ['M0 0H1e9V1Z'] }],
    ['gap-off-grid', { rock: ['M0 0H10V10H0V8.5H5V2H0Z'], doors: 'openings' }],
  ])('refuses with %s', async (code, keys) => {
    expect(await refusalOf(() => shapeOf({ size: [10, 10], ...keys }))).toMatchObject([
      { code, line: expect.any(Number), help: expect.any(String) },
    ]);
  });
});

describe('`check` holds a chunk to the rules', () => {
  const tunnel = (top, bottom) => [`M0 0H10V${top}H0Z`, `M0 ${bottom}H10V10H0Z`];
  const doors = [
    { at: [0, 5], width: 6 },
    { at: [10, 5], width: 6 },
  ];

  test.each([
    [[], { rock: tunnel(2, 8), doors }],
    [['door-off-centre'], { rock: tunnel(1, 7), doors: 'openings' }],
    [['door-width'], { rock: tunnel(3, 7), doors: 'openings' }],
    [['door-blocked'], { rock: tunnel(2, 7), doors }],
    [['shell-gap'], { rock: tunnel(1, 8), doors }],
    [['shell-off-grid'], { size: [9, 10], rock: tunnel(2, 8), doors: 'openings' }],
  ])('%j', async (codes, keys) => {
    const plan = await planWith([{ size: [10, 10], ...keys }], { doors: { normal: { width: 6 }, wide: { width: 8 } } });
    const found = adviseOnPlayer({ ...plan, layout: { ...plan.layout, grid: [10, 10] } }).map(({ code }) => code);
    expect([...new Set(found.filter((code) => /^(door|shell)-/.test(code)))]).toEqual(codes);
  });
});
