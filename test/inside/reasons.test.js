import { expect, test } from 'vitest';
import { checkBundle } from '../../src/bake/index.ts';
import { generate } from '../../src/index.ts';
import { refusalOf } from '../helpers.js';
import { bakeNest, GRAPH, holding, MAZE, route } from './kits.js';

const refusal = async (outer, inner) =>
  (await refusalOf(async () => generate(await bakeNest(outer, inner), { seed: 1, budget: 0.1 })))[0];

const TRAP = { ...GRAPH, layout: { ...GRAPH.layout, links: [['a', 'b'], { from: 'b', to: 'c', oneWay: true }] } };

test.for([
  ['inside-does-not-fit', 'a route that is too long', holding(9), route(), /7×7 cells inside `hall`/],
  [
    'inside-does-not-fit',
    'tiles that are too large',
    holding(5),
    { ...MAZE, pieces: [{ id: 'a', size: [6, 6], edges: 'x' }], layout: { kind: 'tiles', grid: 6, size: 2 } },
    /5×5/,
  ],
  [
    'inside-does-not-fit',
    'doors before the walls of tiles',
    holding(5, {}, { map: ['#+###', '#...#', '#...#', '#...#', '###+#'] }),
    MAZE,
    /do not join/,
  ],
  ['bad-inside', 'a link with no way back', holding(23), TRAP, /one-way/],
  ['bad-inside', 'another view', holding(17), { ...MAZE, view: 'side' }, /`view` differs/],
  ['bad-inside', 'a terrain', holding(17), { layout: { kind: 'terrain', size: 32 } }, /terrain/],
  [
    'bad-inside',
    'an option that lacks a value',
    holding(17, { options: { mood: ['calm'] } }),
    { ...MAZE, options: { mood: ['grim'] } },
    /no value `calm`/,
  ],
  ['bad-inside', 'an actor that blocks only inside', holding(23, { actors: { urn: {} } }), route(), /`urn` blocks/],
])('%s names both recipes for %s', async ([code, , outer, inner, words]) => {
  const found = await refusal(outer, inner);
  expect(found).toMatchObject({ code, file: 'level.yaml', line: expect.any(Number), help: expect.any(String) });
  expect(found.notes[0]).toMatchObject({ file: 'inner.yaml', line: expect.any(Number) });
  expect(`${found.message} ${found.notes[0].message}`).toMatch(words);
});

test('too many pieces in all are refused before any is placed', async () => {
  const pieces = [{ id: 'field', min: 100, size: [300, 300], edges: 'grass', inside: 'inner.yaml' }];
  const outer = { pieces, layout: { kind: 'tiles', grid: 300, size: 10 } };
  expect((await refusalOf(() => bakeNest(outer, MAZE)))[0]).toMatchObject({ code: 'too-large' });
});

test('`check` tells of an inner recipe that its holder is too small for', async () => {
  const found = checkBundle(await bakeNest(holding(7), route()));
  expect(found).toMatchObject([{ code: 'inside-does-not-fit', notes: [{ file: 'inner.yaml' }] }]);
});

const step = { rooms: { x: {} }, links: [{ from: 'in', to: 'x', grow: 'any' }, ['x', 'out']] }; // prettier-ignore

test.each([
  { kind: 'route', sections: [{ id: 'all', pieces: 6 }] },
  { kind: 'graph', rooms: { a: {}, b: {} }, links: [{ from: 'a', to: 'b', grow: 'any' }], size: 6, patterns: { step } },
])('a $kind does without a holder that cannot be filled', async (layout) => {
  const { pieces } = holding(9, {}, { min: 0, weight: 1000 });
  const level = generate(await bakeNest({ pieces, layout }, route()), { seed: 1, budget: 0.1 });
  expect(level.pieces.map(({ piece }) => piece)).toEqual(Array(6).fill('room'));
});
