import { describe, expect, test } from 'vitest';
import { stronger } from '../../src/features/player/rules.ts';
import { composeNav, composeShapes, findRoute, generate, NAV, verify } from '../../src/index.ts';
import { modulesFor } from '../../src/modules.ts';
import { crossingsOf } from '../../src/play/crossings.ts';
import { bakeRecipe } from '../helpers.js';
import { crossing, planWith, rows, variantIn } from './kit.js';

const PLAIN = { height: 2, jump: { up: 3, across: 4 } };
const repeat = (count, row) => new Array(count).fill(row).join(' ');

const ledge = (rise) =>
  `############## ${repeat(3, '#............#')} #............+ #............+ ${repeat(rise - 2, '#..........###')} +..........### +..........### ##############`;
const shaft = (rise) => `######## #......+ #......+ ${repeat(rise - 2, '##...###')} +....### +....### ########`;
function gap(width) {
  const [wall, air] = ['#', '.'].map((glyph) => glyph.repeat(width + 2));
  return `#${wall}# ${repeat(9, `#${air}#`)} +${air}+ +${air}+ ##${'^'.repeat(width)}## #${wall}#`;
}
const barrier = (glyph) => `######### +..${glyph.repeat(3)}..+ +..${glyph.repeat(3)}..+ #########`;
const TUNNEL = '######### +..###..+ +.......+ #########';
const SUMP = '########### #....#....# +....#....+ +....#....+ ###~~#~~### ###~~~~~### ###~~~~~### ###########';

const SIDE = [
  ['a ledge of 6', ledge(6), { airJumps: 1 }, 'air-jump'],
  ['a ledge of 9', ledge(9), { airJumps: 2 }, 'air-jump', { airJumps: 1 }],
  ['a gap of 7', gap(7), { airJumps: 1 }, 'air-jump'],
  ['a gap of 9', gap(9), { dash: 5 }, 'dash', { airJumps: 0, dash: 2 }],
  ['a gap of 12', gap(12), { dash: 5, airJumps: 1 }, 'dash', { dash: 4 }],
  ['a shaft', shaft(14), { wallJumps: true }, 'wall-jump'],
  ['a tunnel', TUNNEL, { crawl: 1 }, 'crawl', { crawl: 1.5 }],
  ['a sump', SUMP, { swims: true }, 'swim'],
  ['gas', barrier('!'), { survives: true }, 'walk', { swims: true, breaks: true }],
  ['a cracked wall', barrier('%'), { breaks: true }, 'walk', { swims: true, survives: true }],
].map(([name, map, gain, move, short]) => ({ name, map, gain, move, short, base: PLAIN, view: 'side' }));

const TOP = [
  ['a chasm', '######## +..^^..+ ########', { dash: 3 }, 'dash', { dash: 2 }],
  ['a chasm down the page', '##### +...# #^^^# #^^^# #...+ #####', { dash: 3 }, 'dash', { dash: 2 }],
  ['a river', barrier('~'), { swims: true }, 'walk', { survives: true }],
  ['gas', barrier('!'), { survives: true }, 'walk'],
  ['rubble', barrier('%'), { breaks: true }, 'walk', { dash: 9 }],
].map(([name, map, gain, move, short]) => ({ name, map, gain, move, short, base: {}, view: 'top' }));
TOP.push({ name: 'a crack', map: TUNNEL, gain: { crawl: 1 }, move: 'walk', base: { radius: 0.9 }, view: 'top' });

async function holds(map, player, view = 'side') {
  const plan = await planWith([{ map: rows(map) }], { view, player });
  const variant = variantIn(plan);
  const [from, to] = [-1, 1].map((way) => variant.doors.findIndex(({ facing }) => facing[0] === way));
  return !crossingsOf({ ...plan, player: stronger(plan.player) }, variant).reaches(from, to);
}

/** The piece between a start and a goal. */
function between(map, keys) {
  const tall = rows(map).filter((row) => row.startsWith('+')).length;
  const end = (id, row) => ({ id, map: rows(`###### ${repeat(tall, row)} ######`) });
  const pieces = [end('a', '#....+'), { id: 'b', map: rows(map) }, end('c', '+....#')];
  const sections = pieces.map(({ id }) => ({ id, use: id, pieces: 1 }));
  return bakeRecipe({ ...keys, pieces, layout: { kind: 'route', sections } });
}

describe.each([...SIDE, ...TOP])('$name, in $view view', ({ map, gain, move, short, base, view }) => {
  test('stops even the stronger player who lacks the move, and not the weaker who has it', async () => {
    expect(await holds(map, { ...base, ...short }, view)).toBe(true);
    expect(await holds(map, { ...base, ...gain }, view)).toBe(false);
    expect(await crossing(map, base, { view })).toBe('stopped');
    expect(await crossing(map, { ...base, ...gain }, { view })).toBe('safe');
  });

  test(`gives a sound level, whose route has a ${move}`, async () => {
    const bundle = await between(map, { view, player: { ...base, ...gain } });
    const level = generate(bundle, { seed: 1 });
    expect(verify(bundle, level)).toEqual([]);
    const route = findRoute(bundle, level);
    expect(route.map((step) => step.move)).toContain(move);
    route.slice(1).forEach(({ points }, i) => expect(points[0]).toEqual(route[i].points.at(-1)));
  });
});

test('one wall alone is not scaled by wall jumps', async () => {
  expect(await crossing(ledge(12), { ...PLAIN, wallJumps: true })).toBe('stopped');
  expect(await holds(ledge(12), { ...PLAIN, wallJumps: true })).toBe(true);
  expect(await holds(ledge(12), { ...PLAIN, climbs: true })).toBe(false);
});

test('a wall over spikes is no trap', async () => {
  const pit = `####### #.....# +.....+ +.....+ ${repeat(12, '###.###')} ###^### #######`;
  const wide = `${'#'.repeat(16)} +${'.'.repeat(14)}+ +${'.'.repeat(14)}+ ##${'='.repeat(12)}## ${repeat(9, `##${'.'.repeat(12)}##`)} ##${'^'.repeat(12)}## ${'#'.repeat(16)}`;
  for (const map of [pit, wide]) {
    const bundle = await between(map, { view: 'side', player: { ...PLAIN, wallJumps: true, drops: true } });
    expect(verify(bundle, generate(bundle, { seed: 1 }))).toEqual([]);
  }
});

test('who crawls cannot jump out of a low gap', async () => {
  const map = '########## +..#####.+ +..#####.+ #....^...# ##########';
  expect(await crossing(map, { ...PLAIN, crawl: 1 })).toBe('stopped');
});

test('what can be broken bears who cannot break it', async () => {
  const bridge = `########### +.........+ +.........+ ##%%%%%%%## ##^^^^^^^## ###########`;
  expect(await crossing(bridge, PLAIN)).toBe('safe');
  expect(await crossing(bridge, { ...PLAIN, breaks: true })).toBe('stopped');
  expect(await holds(bridge, { ...PLAIN, breaks: true })).toBe(false);
});

test('`margin` says how much stronger', async () => {
  expect(await holds(ledge(4), PLAIN)).toBe(true);
  expect(await holds(ledge(4), { ...PLAIN, margin: 0.35 })).toBe(false);
  expect(await holds(gap(6), PLAIN)).toBe(true);
  expect(await holds(gap(5), PLAIN)).toBe(false);
});

test('the cells come through to shapes and nav, and only a recipe with a move needs the module', async () => {
  const map = '########### #.........# #.........# +.........+ +.........+ ##~#!#%%### ###########';
  const bundle = await between(map, { view: 'side', player: PLAIN });
  const level = generate(bundle, { seed: 1 });
  const { water, harmful, breakables } = composeShapes(bundle, level);
  expect([water, harmful, breakables].map(([{ x, width }]) => [x - 6, width])).toEqual([
    [2, 1],
    [4, 1],
    [6, 2],
  ]);
  const walkable = (options) => composeNav(bundle, level, options).cells.filter((cell) => cell & NAV.walkable).length;
  expect(walkable({ hazards: true }) - walkable()).toBe(2);
  expect(modulesFor(bundle)).not.toContain('moves');
  expect(modulesFor(await between(map, { view: 'side', player: { ...PLAIN, swims: true } }))).toContain('moves');
});

describe('in a drawn file', () => {
  const layer = (name, data) => ({ type: 'tilelayer', name, width: 5, height: 3, data: [...data].map(Number) });
  const tiled = JSON.stringify({
    type: 'map',
    orientation: 'orthogonal',
    width: 5,
    height: 3,
    tilewidth: 8,
    tileheight: 8,
    tilesets: [{ firstgid: 1, name: 'a', tilewidth: 8, tileheight: 8, tilecount: 1, columns: 1 }],
    layers: [
      layer('Collision', '111110001011111'),
      layer('Water', '000000100001000'),
      layer('Gas', '000000010000000'),
      layer('Breakable', '000000001000000'),
    ],
  });
  const box = (name, x) => `<g id="${name}"><rect x="${x}" y="1" width="1" height="1"/></g>`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 5 3"><g id="rock"><path d="M0 0H5V1H0ZM0 2H5V3H0Z"/></g>${box('water', 1)}${box('harmful', 2)}${box('breakable', 3)}</svg>`;
  const ALL = { swims: false, survives: true, breaks: true };

  test.each([
    ['room.tmj', ALL, {}, '.~!%.'],
    ['room.tmj', { swims: true }, {}, '.~.#.'],
    ['room.tmj', {}, {}, '...#.'],
    ['room.tmj', {}, { water: 'Gas' }, '..~#.'],
    ['room.svg', ALL, {}, '.~!%.'],
    ['room.svg', {}, {}, '.....'],
  ])('%s, for the player %j and with %j, has the row %s', async (from, player, keys, row) => {
    const layout = { kind: 'route', sections: [{ id: 'all', pieces: 1 }] };
    const recipe = { view: 'side', player, pieces: [{ from, ...keys }], layout };
    const bundle = await bakeRecipe(recipe, { 'room.tmj': tiled, 'room.svg': svg });
    expect(bundle.recipe.pieces[0].shape.cells[1]).toBe(row);
  });
});
