import { describe, expect, test } from 'vitest';
import { bakeRecipe, serializeBundle } from '../../src/bake/index.ts';
import { Session } from '../../src/embed/index.ts';
import { composeCollision, composeNav, generate, serializeLevel } from '../../src/index.ts';

const hall = { id: 'hall', turn: true, map: ['##+##', '#...#', '+...+', '#...#', '##+##'] };
const rules = { format: 1, layout: { kind: 'route', sections: [{ id: 'all', pieces: 6 }] } };
const RULES = 'format: 1\nlayout:\n  kind: route\n  sections: [{ id: all, pieces: 6 }]\n';
const bundle = await bakeRecipe({ ...rules, pieces: hall });
const level = generate(bundle, { seed: 7 });

async function opened(source = { bundle: serializeBundle(bundle) }) {
  const session = new Session();
  const text = (request) => session.ask(JSON.stringify(request));
  const ask = async (request) => JSON.parse(await text(request));
  return { session, text, ask, answer: await ask({ do: 'open', ...source }) };
}

const codes = ({ diagnostics }) => diagnostics.map(({ code }) => code);

test('a request to generate gets the level file', async () => {
  const { text, answer } = await opened();
  expect(answer).toEqual({ name: 'level', hash: bundle.hash, options: {}, warnings: [] });
  expect(await text({ seed: 7, options: null })).toBe(serializeLevel(level));
});

test('work in slices gives the same file', async () => {
  const recipe = { format: 1, pieces: hall, layout: { kind: 'route', sections: [{ id: 'all', pieces: 1500 }] } };
  const { text } = await opened({ recipe });
  let [file, pauses] = [await text({ seed: 7, slice: 0 }), 0];
  for (; JSON.parse(file).progress; pauses++) file = await text({ do: 'continue', slice: 0 });
  expect([file, pauses > 0]).toEqual([await text({ seed: 7 }), true]);
});

test('requests that do not wait are answered in order', async () => {
  const session = new Session();
  session.ask(JSON.stringify({ do: 'open', recipe: RULES, rooms: [hall] }));
  expect(await session.ask('{"seed":7}')).toBe(serializeLevel(level));
});

test('grids come as base64, or raw', async () => {
  const { session, ask } = await opened();
  await ask({ seed: 7 });
  const { cells } = await ask({ do: 'collision' });
  expect([...Buffer.from(cells.base64, 'base64')]).toEqual([...composeCollision(bundle, level).cells]);
  const { text, bytes } = await session.reply('{"do":"nav","raw":true}');
  const { offset, size } = JSON.parse(text).cells;
  expect(bytes.subarray(offset, offset + size)).toEqual(composeNav(bundle, level).cells);
});

test('the level behind a portal is composed, or made later', async () => {
  const files = { 'cellar.yaml': JSON.stringify({ ...rules, pieces: hall }) };
  const { ask } = await opened({
    recipe: { ...rules, pieces: hall, portals: { down: { to: 'cellar.yaml', in: 'all' } } },
    files,
  });
  const [{ level: below }] = (await ask({ seed: 7 })).portals;
  const [above, grid] = [await ask({ do: 'nav' }), await ask({ do: 'nav', behind: ['down'] })];
  expect(grid).not.toEqual(above);
  await ask({ seed: 7, later: true });
  expect(codes(await ask({ do: 'nav', behind: ['down'] }))).toEqual(['bad-request']);
  expect(await ask({ portal: 'down' })).toEqual(below);
  expect(await ask({ do: 'nav' })).toEqual(grid);
});

describe('rooms from an engine', () => {
  test('are the pieces of a recipe that lists none, and its bundle can be kept', async () => {
    const { text } = await opened({ recipe: rules, rooms: [hall] });
    const again = await opened({ bundle: await text({ do: 'bundle' }) });
    expect(await again.text({ seed: 7 })).toBe(serializeLevel(level));
  });

  test('must be named by a recipe that lists its own', async () => {
    const rooms = [{ ...hall, id: 'scene' }];
    const lacking = await opened({ recipe: { ...rules, pieces: [hall] }, rooms });
    expect(codes(lacking.answer)).toEqual(['rooms-unread']);
    const { ask } = await opened({ recipe: { ...rules, pieces: [hall, { from: 'rooms.json' }] }, rooms });
    expect(new Set((await ask({ seed: 7 })).pieces.map(({ piece }) => piece))).toEqual(new Set(['hall', 'scene']));
  });

  test('are blamed by number, and the recipe by line', async () => {
    const rooms = [hall, { id: 'bad', map: ['#?#'] }];
    const { answer } = await opened({ recipe: `${RULES}colour: red\n`, name: 'cellar', rooms });
    expect(answer.diagnostics.map(({ file, line }) => `${file}:${line}`)).toEqual(['cellar.yaml:5', 'rooms.json:2']);
  });
});

test('a bundle that cannot be read is the answer to every later request', async () => {
  const { ask, answer } = await opened({ bundle: '{"format":1' });
  expect(codes(answer)).toEqual(['not-a-bundle']);
  expect(await ask({ seed: 7 })).toEqual(answer);
});

test.each([
  '',
  '[]',
  'null',
  '{"sead":7}',
  '{"seed":7,"finish":1}',
  '{"seed":7,"pins":5}',
  '{"do":"constructor"}',
  '{"do":"continue"}',
  '{"do":"tiles"}',
  '{"do":"open"}',
  '{"do":"open","recipe":"","files":{"a.tmx":""}}',
])('%j is a bad request', async (request) => {
  const { session } = await opened();
  expect(codes(JSON.parse(await session.ask(request)))).toEqual(['bad-request']);
});

describe("an engine's own tiles", () => {
  const layerOf = (map) => ({
    name: 'All',
    tiles: map.flatMap((row, y) => [...row].flatMap((glyph, x) => [x, y, glyph === '#' ? 1 : 2])),
  });
  const art = { cell: [8, 8], tiles: [{}, {}], rooms: { hall: { size: [5, 5], layers: [layerOf(hall.map)] } } };

  test('paint a baked level, shut doors too, and move no seed', async () => {
    const { ask } = await opened({ bundle: serializeBundle(bundle), art });
    expect((await ask({ seed: 7 })).fingerprint).toBe(level.fingerprint);
    const [{ gids }] = (await ask({ do: 'tiles' })).layers;
    const ids = Buffer.from(gids.base64, 'base64').filter((_, i) => i % 4 === 0);
    const wanted = composeCollision(bundle, level).cells.map((code) => ({ 32: 0, 35: 1 })[code] ?? 2);
    expect([...ids]).toEqual([...wanted]);
  });

  test('are strewn over corridors as decor, unless the game acts on them', async () => {
    const map = ['#####', '#...#', '+...+', '#...#', '#####'];
    const rooms = ['a', 'b', 'c'].map((id) => ({ id, map }));
    const drawn = { size: [5, 5], layers: [layerOf(map), { name: 'Decor', tiles: [2, 0, 3] }] };
    const recipe = { ...rules, layout: { ...rules.layout, corridors: { carve: { length: '30..40' } } } };
    async function decorWith(tile) {
      const given = { ...art, tiles: [{}, {}, tile], rooms: { a: drawn, b: drawn, c: drawn } };
      const { ask } = await opened({ recipe, rooms, art: given });
      await ask({ seed: 1 });
      return Buffer.from((await ask({ do: 'tiles' })).layers[1].gids.base64, 'base64').filter((byte) => byte === 3)
        .length;
    }
    expect(await decorWith({})).toBeGreaterThan(6);
    expect(await decorWith({ acts: true })).toBe(6);
  });

  test('are part of what a recipe bakes to, and of its hash', async () => {
    const { ask, answer } = await opened({ recipe: rules, rooms: [hall], art });
    expect(answer.hash).not.toBe(bundle.hash);
    expect((await ask({ seed: 7 })).fingerprint).toBe(generate(await ask({ do: 'bundle' }), { seed: 7 }).fingerprint);
  });

  test.each([
    ['is wrong at `cell`', { cell: 8 }],
    ['a tile that is unknown', { tiles: [{}] }],
    ['is 6×5 cells', { rooms: { hall: { size: [6, 5], layers: [] } } }],
  ])('are refused: %s', async (message, change) => {
    const { answer } = await opened({ recipe: rules, rooms: [hall], art: { ...art, ...change } });
    expect(answer.diagnostics).toMatchObject([{ code: 'bad-request', message: expect.stringContaining(message) }]);
  });
});
