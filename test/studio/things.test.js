// What the inspector says of a piece.
import { expect, test } from 'vitest';
import { bake, memoryFiles } from '../../src/bake/index.ts';
import { generate, planFor } from '../../src/index.ts';
import { describe } from '../../studio/map/things.ts';

const HALL = "{ id: hall, turn: true, map: ['##+##', '#...#', '+...+', '#...#', '##+##'] }";
const recipe = (...lines) => ['format: 1', ...lines].join('\n');

/** Of the first piece that passes a test. Each cause is its label and its place. */
async function inspect(files, isWanted) {
  const bundle = await bake('level.yaml', memoryFiles(files));
  const level = generate(bundle, { seed: 1 });
  const index = level.pieces.findIndex(isWanted);
  const { name, facts, causes } = describe({ bundle, level, plan: planFor(bundle, level) }, { kind: 'piece', index });
  return { name, ...facts, causes: causes.map(({ label, file, line }) => `${label} ${file}:${line}`) };
}

test('a carved corridor names its rooms and its link', async () => {
  const text = recipe(
    `pieces: [${HALL}]`,
    'layout:',
    '  kind: graph',
    '  rooms: { a: {}, b: {} }',
    '  links:',
    '    - { from: a, to: b, corridors: { carve: { length: 5..9 } } }',
  );
  expect(await inspect({ 'level.yaml': text }, ({ map }) => map)).toMatchObject({
    name: 'Carved corridor',
    joins: 'a and b',
    causes: expect.arrayContaining(['Link level.yaml:7']),
  });
});

test('a grown room names its pattern', async () => {
  const text = recipe(
    `pieces: [${HALL}]`,
    'layout:',
    '  kind: graph',
    '  size: 3',
    '  rooms: { a: {}, b: {} }',
    '  links: [{ from: a, to: b, grow: any }]',
    '  patterns:',
    '    step: { rooms: { room: {} }, links: [[in, room], [room, out]] }',
  );
  expect(await inspect({ 'level.yaml': text }, ({ area }) => area === 'step-1.room')).toMatchObject({
    pattern: 'step',
    'grown between': 'a and b',
    causes: expect.arrayContaining(['Pattern step level.yaml:9']),
  });
});

test('a gate names its ability, and so does what lies behind it', async () => {
  const text = recipe(
    'player: {}',
    'abilities: { fins: { swims: true } }',
    'pieces:',
    `  - ${HALL}`,
    "  - { id: moat, turn: true, map: ['#######', '#..~..#', '+..~..+', '#..~..#', '#######'] }",
    'layout:',
    '  kind: route',
    '  sections:',
    '    - { id: a, use: hall, pieces: 2, gives: fins }',
    '    - { id: b, use: moat, pieces: 1, needs: fins }',
    '    - { id: c, use: hall, pieces: 1 }',
  );
  const of = (id) => inspect({ 'level.yaml': text }, ({ area }) => area === id);
  expect(await of('b')).toMatchObject({
    'gate for': ['fins'],
    needs: [],
    causes: expect.arrayContaining(['Ability fins level.yaml:3']),
  });
  expect(await of('c')).toMatchObject({ 'gate for': [], needs: ['fins'] });
});

test("a piece of an inner level names its holder, and its own recipe's section", async () => {
  const files = {
    'level.yaml': recipe(
      'pieces: [{ id: yard, size: [24, 24], inside: inner.yaml }]',
      'layout: { kind: route, sections: [{ id: outer, pieces: 1 }] }',
    ),
    'inner.yaml': recipe(`pieces: [${HALL}]`, 'layout: { kind: route, sections: [{ id: cells, pieces: 2 }] }'),
  };
  expect(await inspect(files, ({ inner }) => inner)).toMatchObject({
    area: 'cells',
    inside: 'outer',
    causes: ['Section cells inner.yaml:3', 'Section outer level.yaml:3', 'Piece hall inner.yaml:2'],
  });
  expect((await inspect(files, ({ piece }) => piece === 'yard')).holds).toBe('a level of 2 pieces');
});
