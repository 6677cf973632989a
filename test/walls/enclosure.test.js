import { describe, expect, test } from 'vitest';
import { checkBundle } from '../../src/bake/index.ts';
import { greyboxMeshes } from '../../src/compose/greybox/index.ts';
import { levelText, writeLevel } from '../../src/formats/index.ts';
import { composeCollision, composeShapes, generate, verify } from '../../src/index.ts';
import { planFor } from '../../src/model/plan.ts';
import { loadRecipe } from '../../src/node/index.ts';
import { bakeRecipe, refusalOf, ROOT, seeds } from '../helpers.js';
import { faultsIn } from '../sound/flood.js';
import { written } from '../sound/written.js';

const route = (pieces, more) => ({ kind: 'route', sections: [{ id: 'all', pieces }], ...more });
const anywhere = { anywhere: { margin: 1 } };
const PLUS = ['###.###', '#.....#', '#.....#', '.......', '#.....#', '#.....#', '###.###'];
const OPTIONAL = [
  [3.5, 0],
  [7, 3.5],
  [3.5, 7],
  [0, 3.5],
].map((at) => ({ at, optional: true }));
const SKY = ['.......', '.......', '+.....+', '#######'];
const textOf = async (recipe) => {
  const bundle = await bakeRecipe(recipe);
  return levelText(bundle, generate(bundle, { seed: 1 }))
    .trimEnd()
    .split('\n');
};

async function expectSound(bundle, recipe, count = 4) {
  for (const seed of seeds(count)) {
    const level = generate(bundle, { seed });
    const files = await written(bundle, level);
    expect([files.refused, faultsIn(files, recipe), verify(bundle, level)], `seed ${seed}`).toEqual([{}, [], []]);
  }
}

describe('every file is enclosed, and no lock is walked round', () => {
  const locked = route(8, { locks: 1 });
  const loot = { actors: { coin: {} }, spawn: { coin: 40 } };
  const walk = { kind: 'walk', grid: 7, pieces: 6 };
  test.each([
    ['optional doors', { map: PLUS, doors: OPTIONAL }, locked],
    ['optional doors in shared walls', { map: PLUS, doors: OPTIONAL }, { ...locked, overlap: 1 }],
    ['optional doors on a walk', { map: PLUS, doors: OPTIONAL }, walk],
    ['gaps with no mark', { map: PLUS, doors: anywhere, turn: true }, locked],
    ['an edge with no wall', { map: ['#.....#', ...PLUS.slice(1)], doors: anywhere, turn: true }, locked],
    ['doors that reach a corner', { map: ['+......+', '+......+', '+......+', '+......+', '########'] }, locked],
  ])('with %s', async (_, piece, layout) => {
    const recipe = { pieces: [{ id: 'room', ...piece }], layout, ...loot };
    await expectSound(await bakeRecipe(recipe), recipe);
  });

  test('in the graph starter', async () => expectSound(await loadRecipe(`${ROOT}/starters/graph/level.yaml`), {}));
});

test('a door in use does not open the far end of a corridor that it runs right through', async () => {
  const bundle = structuredClone(await bakeRecipe({ pieces: [{ id: 'stub', map: ['#+#', '#+#'] }], layout: route(3) }));
  for (const door of bundle.recipe.pieces[0].shape.doors) door.depth = 2;
  const rows = levelText(bundle, generate(bundle, { seed: 1 })).split('\n');
  expect(rows).toEqual(['###', '#+#', '#+#', '#+#', '#+#', '###', '']);
});

test('an optional door in use keeps the platform that was drawn in it', async () => {
  const doors = [0, 3].map((y) => ({ at: [1.5, y], optional: true }));
  const pieces = [{ id: 'shaft', map: ['#=#', '#.#', '#.#'], doors }];
  expect((await textOf({ view: 'side', pieces, layout: route(2) })).map((row) => row[1]).join('')).toBe('#.+=.#');
});

test('a door that a corner leaves too narrow is named', async () => {
  const map = ['++###', '#...#', '#...+', '#####'];
  const bundle = await bakeRecipe({ pieces: [{ id: 'hall', map, turn: true }], layout: route(2, { overlap: 1 }) });
  const warnings = checkBundle(bundle).filter(({ code }) => code === 'bad-door');
  expect(warnings).toMatchObject([{ kind: 'warning', message: expect.stringContaining('[0, 0.5]') }]);
});

test('no way leads through a cell that is shut', async () => {
  const map = ['###...###', '+...#...+', '#########'];
  const recipe = { pieces: [{ id: 'hall', map }], layout: route(3, { overlap: 1 }) };
  expect(await refusalOf(async () => generate(await bakeRecipe(recipe), { seed: 1 }))).not.toEqual([]);
});

test('the greybox has a wall in each gap', async () => {
  const wallsOf = async (map) => {
    const bundle = await bakeRecipe({ pieces: [{ id: 'room', map }], layout: route(1) });
    const level = generate(bundle, { seed: 1 });
    return greyboxMeshes(planFor(bundle, level), level).map(({ mesh }) => mesh.positions);
  };
  expect(await wallsOf(['#.#', '#.#', '###'])).toEqual(await wallsOf(['###', '#.#', '###']));
});

test('the greybox has a ladder from the floor to a hatch overhead', async () => {
  const doors = [
    { at: [2, 2, 3], facing: 'up' },
    { at: [2, 2, 0], facing: 'down' },
  ];
  const boxes = [{ min: [0, 0, 0], max: [4, 4, 3] }];
  const bundle = await bakeRecipe({ pieces: [{ id: 'shaft', boxes, doors }], layout: route(2) });
  const level = generate(bundle, { seed: 1 });
  const ladders = greyboxMeshes(planFor(bundle, level), level).filter(({ mesh }) => mesh.name === 'ladder');
  const heights = ({ mesh, at }) => [...new Set(mesh.positions.filter((_, i) => i % 3 === 2).map((z) => z + at[2]))];
  expect(ladders.map((ladder) => heights(ladder).sort())).toEqual([[0, 3]]);
});

describe('open air', () => {
  const sky = { view: 'side', pieces: [{ id: 'field', map: SKY }], layout: route(2) };

  test('is shut unless it is asked for', async () => {
    const ground = ['#.....++.....#', '##############'];
    expect(await textOf(sky)).toEqual(['##############', '#.....##.....#', ...ground]);
    expect(await textOf({ ...sky, openAir: ['up'] })).toEqual(['#.....##.....#', '#.....##.....#', ...ground]);
    expect(await textOf({ ...sky, openAir: true })).toEqual(['..............', '..............', ...ground]);
  });

  test('has no wall among the shapes', async () => {
    const bundle = await bakeRecipe({ ...sky, openAir: true });
    expect(composeShapes(bundle, generate(bundle, { seed: 1 })).walls).toEqual([]);
  });

  test('below a player is a pit', async () => {
    const pieces = [{ id: 'field', map: [...SKY.slice(0, 3), '###.###'] }];
    const rows = await textOf({ ...sky, pieces, openAir: true, player: { height: 1, jump: { up: 1, across: 3 } } });
    expect(rows.at(-1)).toBe('###^######^###');
  });

  test('is refused with a lock, unless every piece has walls', async () => {
    const locked = { ...sky, openAir: ['up'], layout: route(4, { locks: 1 }) };
    expect(await refusalOf(() => bakeRecipe(locked))).toMatchObject([{ code: 'open-air-lock' }]);
    const pieces = [{ id: 'field', map: SKY.with(0, '#######') }];
    expect((await textOf({ ...locked, pieces }))[0]).toBe('#'.repeat(28));
  });
});

describe('a wall of no thickness', () => {
  test.each([
    ['an outline', { size: [5, 5], doors: anywhere }],
    ['a strip with no room for walls', { map: ['+.....+'] }],
  ])('of %s is refused in cells, and written as objects', async (_, piece) => {
    const bundle = await bakeRecipe({ pieces: [{ id: 'room', ...piece }], layout: route(3) });
    const level = generate(bundle, { seed: 1 });
    for (const call of [() => writeLevel('txt', bundle, level), () => composeCollision(bundle, level)])
      expect(await refusalOf(call)).toMatchObject([{ code: 'thin-walls', help: expect.stringContaining('`#`') }]);
    const files = await written(bundle, level, { formats: ['tmj', 'ldtk'] });
    const { walls } = composeShapes(bundle, level);
    const { objects } = JSON.parse(files.tmj).layers.find(({ name }) => name === 'Thin walls');
    const lineOf = ({ x, y, width, height }) =>
      (width > height ? [x, y + 1, x + width, y + 1] : [x + 1, y, x + 1, y + height]).map((pixels) => pixels / 16);
    expect(walls.length).toBeGreaterThan(3);
    expect(objects.map(lineOf)).toEqual(walls.map((wall) => wall.flat()));
    const layer = JSON.parse(files.ldtk).levels[0].layerInstances.find((each) => each.__identifier === 'Thin_walls');
    expect(layer.entityInstances).toHaveLength(walls.length);
  });

  test('that shuts a door in rock is cells in the text map', async () => {
    const walls = [0, 4].map((y) => [
      [0, y],
      [6, y],
      [6, y + 1],
      [0, y + 1],
    ]);
    const pieces = [{ id: 'tunnel', size: [6, 5], rock: walls, doors: 'openings' }];
    const rows = await textOf({ pieces, layout: route(2) });
    expect(rows).toEqual(['############', ...Array(3).fill('#....++....#'), '############']);
  });
});

test('no door is cut where its way through a thick wall would stay shut', async () => {
  const map = ['#####', '#...#', '#...#', '####_', '#####'];
  const pieces = [{ id: 'room', map, doors: { anywhere: { margin: 1 } } }];
  const bundle = await bakeRecipe({ pieces, layout: { kind: 'route', sections: [{ id: 'all', pieces: 1 }] } });
  const southward = planFor(bundle, { seed: '1' }).pieces[0].shape.doors.filter(({ at }) => at[1] === 5);
  expect(southward.map(({ at }) => at[0])).toEqual([1.5, 2.5]);
});
