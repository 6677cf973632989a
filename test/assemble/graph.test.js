import { describe, expect, test } from 'vitest';
import { generate } from '../../src/index.ts';
import { bakeRecipe, refusalOf, seeds } from '../helpers.js';
import { graphOf, MODULES, outcomeOf, OUTLINES, ROOMS, soundLevels, withRole } from './kits.js';

const ring = (count) => seeds(count, 0).map((i) => `r${i}-r${(i + 1) % count}`);
const wheel = (count) => [...ring(count), ...seeds(count, 0).map((i) => `hub-r${i}`)];
const tree = (count) => seeds(count - 1).map((i) => `r${(i - 1) >> 1}-r${i}`);
const lattice = (side) =>
  seeds(side * side, 0).flatMap((i) => [
    ...(i % side ? [`r${i - 1}-r${i}`] : []),
    ...(i >= side ? [`r${i - side}-r${i}`] : []),
  ]);
const corridors = (pieces) => ({ corridors: { use: 'way', pieces } });
const indexOf = (level, id) => level.pieces.findIndex(({ area, role }) => area === id && role === 'room');

test.each([
  ['a lone room', OUTLINES, graphOf([], { rooms: { only: {} } })],
  ['two links between two rooms', ROOMS, graphOf(['a-b', 'b-a'], corridors('0..4'))],
  ['a long ring', OUTLINES, graphOf(ring(24))],
  ['a wheel', OUTLINES, graphOf(wheel(4))],
  ['a lattice', OUTLINES, graphOf(lattice(5))],
  ['a bushy tree', OUTLINES, graphOf(tree(24))],
  ['fixed doors, with slack corridors', ROOMS, graphOf(lattice(3), corridors('0..3'))],
  ['corridors of a fixed length', ROOMS, graphOf(ring(5), corridors(2))],
  ['shared walls', ROOMS, graphOf([...ring(4), 'r0-x', 'r2-y'], { overlap: 1, ...corridors('0..2') })],
  ['caps', ROOMS, graphOf(ring(4), { unused: { cap: 'cap' }, ...corridors('1..3') })],
  ['no spare doors', ROOMS, graphOf(['a-x', 'x-b', 'x-c'], { unused: 'forbid' }, {})],
  ['bounds', OUTLINES, graphOf(tree(9), { bounds: [24, 18] })],
  ['free modules', MODULES, graphOf(ring(4), { corridors: { use: ['tube', 'ramp'], pieces: '0..2' } }, { use: 'hub' })],
])('lays out %s', async (_, pieces, layout) => {
  for (const level of await soundLevels({ pieces, layout }, 4)) {
    expect(withRole(level, 'room').map(({ area }) => area).sort()).toEqual(Object.keys(layout.rooms).sort()); // prettier-ignore
    expect(level.links.length - level.pieces.length).toBe(layout.links.length - Object.keys(layout.rooms).length);
  }
});

test('free modules close a ring of sixty-degree bends', async () => {
  const [{ pieces }] = await soundLevels({ pieces: MODULES, layout: graphOf(ring(6), {}, { use: 'wedge' }) }, 1);
  expect(new Set(pieces.map(({ turn }) => Math.round(turn))).size).toBe(6);
});

describe('links', () => {
  test.each([
    ['between two rooms', ['a-b'], '1..8', 1],
    ['round a loop', ring(4), '0..8', 0],
  ])('take the fewest pieces of corridor that fit, %s', async (_, links, range, fewest) => {
    const layout = graphOf(links, corridors(range), { use: 'cross' });
    const counts = (await soundLevels({ pieces: ROOMS, layout }, 21)).map(
      (level) => withRole(level, 'corridor').length,
    );
    expect(Math.min(...counts)).toBe(fewest);
    expect(counts.sort((a, b) => a - b)[10]).toBeLessThanOrEqual(fewest + links.length - 1);
  });

  test('carry their marks at the right end of a corridor, and the path keeps off secrets and drops', async () => {
    const links = [
      'a-b',
      'b-c',
      'c-z',
      { from: 'z', to: 'a', oneWay: true },
      { from: 'b', to: 'vault', lock: 'gold' },
      'cache-c',
    ];
    const layout = graphOf(links, { ...corridors('1..4'), goal: 'z', rooms: { cache: { use: 'room', secret: true } } });
    for (const level of await soundLevels({ pieces: ROOMS, layout }, 6)) {
      const entered = (mark) => level.links.filter((link) => link[mark]).map(({ to }) => to);
      expect(['oneWay', 'lock', 'secret'].map(entered)).toEqual(['a', 'vault', 'c'].map((id) => [indexOf(level, id)]));
      expect(level.path.flatMap((index) => level.pieces[index].area ?? [])).toEqual(['a', 'b', 'c', 'z']);
    }
  });

  test('use the type of door that they name', async () => {
    const gate = {
      id: 'gate',
      tags: 'room',
      turn: true,
      legend: { G: { door: 'grand' } },
      map: ['##G##', '#...#', '+...+', '#####'],
    };
    const layout = graphOf(['a-b', { from: 'b', to: 'c', door: 'grand' }]);
    for (const level of await soundLevels({ pieces: [...ROOMS, gate], layout })) {
      const doors = level.doors.filter(({ piece, link }) => piece === indexOf(level, 'c') && link !== undefined);
      expect(doors.map(({ type }) => type)).toEqual(['grand']);
    }
  });

  test('of a room that chance leaves out count for nothing', async () => {
    const layout = graphOf(['a-b', 'a-shop', 'b-c'], { goal: 'c', rooms: { shop: { use: 'room', chance: 0.5 } } });
    const levels = await soundLevels({ pieces: ROOMS, layout }, 16);
    expect(new Set(levels.map(({ pieces, links }) => `${pieces.length} ${links.length}`))).toEqual(
      new Set(['3 2', '4 3']),
    );
  });
});

describe('variety', () => {
  test('pieces are used near their weights, though loops favour some', async () => {
    const pieces = OUTLINES.map((piece) => ({ ...piece, weight: piece.id === 'saloon' ? 2 : 1 }));
    const levels = await soundLevels({ pieces, layout: graphOf([...lattice(3), 'r8-x', 'x-y', 'r0-z']) }, 50);
    const ids = levels.flatMap((level) => level.pieces.map(({ piece }) => piece));
    expect(ids.filter((id) => id === 'saloon').length / ids.length).toBeCloseTo(0.5, 1);
    expect(new Set(levels.map(({ fingerprint }) => fingerprint)).size).toBe(50);
  });

  test('`spread` makes a graph compact or sprawling', async () => {
    const reach = async (spread) => {
      const levels = await soundLevels({ pieces: OUTLINES, layout: graphOf(ring(20).slice(1), { spread }) });
      return levels.reduce((total, { size }) => total + Math.hypot(...size), 0);
    };
    expect(await reach('compact')).toBeLessThan((await reach('sprawling')) * 0.75);
  });
});

describe('refusals', () => {
  test('a ring of three squares is proved impossible on a small budget, even within a large graph', async () => {
    const layout = graphOf([...tree(15), 'r14-x', 'x-y', 'y-r14'], {}, { use: 'cross' });
    expect(outcomeOf(await bakeRecipe({ pieces: ROOMS, layout }), { budget: 0.005 })).toBe('impossible');
  });

  test('nothing is called impossible where a free turn that was not tried might do', async () => {
    const layout = graphOf(['a-b'], { bounds: [10, 10] }, { use: 'tube' });
    expect(outcomeOf(await bakeRecipe({ pieces: MODULES, layout }))).not.toBe('impossible');
  });

  test.each([
    ['self-link', graphOf(['a-b', 'b-b'])],
    ['disconnected', graphOf(['a-b', 'c-d'])],
    ['empty-layout', graphOf([])],
    ['no-pieces', graphOf(['a-b'], {}, { use: 'cross', except: 'room' })],
  ])('%s has a line and help', async (code, layout) => {
    const found = await refusalOf(async () => generate(await bakeRecipe({ pieces: ROOMS, layout }), { seed: 1 }));
    expect(found).toContainEqual(expect.objectContaining({ code, line: expect.any(Number), help: expect.any(String) }));
  });
});
