import { expect, test } from 'vitest';
import { generate, pinsOf, verify } from '../../src/index.ts';
import { bakeRecipe, refusalOf } from '../helpers.js';
import { cellsOf, corridorsOf, soundLevels } from './judge.js';
import { mixed } from './kit.js';

const routeOf = (section, keys = {}) => ({
  kind: 'route',
  sections: [{ id: 'all', use: 'room', pieces: 16, ...section }],
  ...keys,
});
const CAP = { id: 'cap', turn: true, map: ['#+#', '###'] };

test.each([
  ['plainly', {}],
  ['within bounds', { bounds: [70, 50] }],
  ['with caps', { unused: { cap: 'cap' } }],
  ['with shared walls', { overlap: 1 }],
])('loops are carved %s', async (_, keys) => {
  const layout = routeOf({ loops: { count: 3, carve: { length: '2..40' } } }, keys);
  for (const level of await soundLevels({ pieces: [...mixed(), CAP], layout }))
    expect(corridorsOf(level).map(({ role, area, rule }) => [role, area, rule])).toEqual(
      Array(3).fill(['loop', 'all', 'loops.0']),
    );
});

test('a carved loop comes back in the section that it names', async () => {
  const layout = routeOf({ pieces: 5, loops: { carve: true, rejoin: 'far' } });
  layout.sections.push({ id: 'between', pieces: 2 }, { id: 'far', pieces: 4 });
  for (const { pieces, links } of await soundLevels({ pieces: mixed(), layout })) {
    const loop = pieces.findIndex(({ map }) => map);
    const [from, to] = [links.find(({ to }) => to === loop).from, links.find(({ from }) => from === loop).to];
    expect([pieces[from].area, pieces[to].area]).toEqual(['all', 'far']);
  }
});

test.each([1, 2])('corridors %i wide lie between all the pieces of a route, and its locks hold', async (width) => {
  const sides = { branches: { count: 2, pieces: 2 }, loops: [{ pieces: 2 }, { carve: true }] };
  const layout = routeOf(sides, { corridors: { carve: { length: '3..20' } }, locks: 1 });
  for (const level of await soundLevels({ pieces: mixed(width), layout })) {
    expect(level.path.map((index) => level.pieces[index].role).join()).toMatch(/^(path,corridor,){15}path$/);
    const between = corridorsOf(level).filter(({ role }) => role === 'corridor');
    expect(between).toHaveLength(15 + 4 + 3);
    for (const corridor of between) expect(cellsOf(corridor)).toBeGreaterThanOrEqual(3 * width);
  }
});

test.each([
  ['carved loops', {}],
  ['carved corridors', { corridors: { carve: { length: '2..9' } } }],
])('pins keep the pieces of a route with %s', async (_, keys) => {
  const bundle = await bakeRecipe({ pieces: mixed(), layout: routeOf({ pieces: 8, loops: { carve: true } }, keys) });
  const level = generate(bundle, { seed: 1 });
  const again = generate(bundle, { seed: 2, pins: pinsOf(bundle, level, { areas: ['all'] }) });
  const drawn = ({ pieces }) =>
    pieces
      .filter(({ piece }) => piece)
      .map(({ piece, turn, at }) => [piece, turn, at[0] - pieces[0].at[0], at[1] - pieces[0].at[1]]);
  expect(drawn(again)).toEqual(drawn(level));
  expect(verify(bundle, again)).toEqual([]);
});

test.each([
  [{ carve: true, pieces: 3 }, 'bad-carve'],
  [{ carve: { length: 0 } }, 'bad-carve'],
  [{ carve: true, except: 'hall' }, 'bad-carve'],
  [{ carve: { width: 3 } }, 'doors-do-not-meet'],
])('the loop %j is refused', async (loops, code) => {
  const make = async () => generate(await bakeRecipe({ pieces: mixed(), layout: routeOf({ loops }) }), { seed: 1 });
  expect((await refusalOf(make)).map((each) => each.code)).toEqual([code]);
});
