import { describe, expect, test } from 'vitest';
import { checkBundle } from '../../src/bake/index.ts';
import { composeCollision } from '../../src/compose/collision.ts';
import { placePoint } from '../../src/core/geometry.ts';
import { generate, verify } from '../../src/index.ts';
import { bakeRecipe, refusalOf, seeds } from '../helpers.js';

const SOCKETS = [[1.5, 1.5], [5.5, 1.5], [1.5, 5.5]].map((at) => ({ at, tags: ['nook'] })); // prettier-ignore
const WALL = { true: '###+###', false: '#######' };
const mapOf = (north, east, south) => [
  WALL[north],
  '#.....#',
  '#.....#',
  `#.....${east ? '+' : '#'}`,
  '#.....#',
  '#.....#',
  WALL[south],
];
const MAPS = { end: mapOf(true, false, false), bend: mapOf(true, true, false), hall: mapOf(true, false, true) };

function recipeWith({ piece, layout, ...more }) {
  return {
    pieces: Object.entries(MAPS).map(([id, map]) => ({
      id,
      map,
      turn: true,
      mirror: true,
      sockets: SOCKETS,
      ...piece,
    })),
    actors: { crate: {}, barrel: {}, pillar: { blocks: true }, guard: { needs: { tags: 'nook' } } },
    layout: { kind: 'walk', grid: 7, pieces: 10, join: 'path', ...layout },
    ...more,
  };
}

async function levelsWith(keys, count = 30) {
  const bundle = await bakeRecipe(recipeWith(keys));
  return seeds(count).map((seed) => {
    const level = generate(bundle, { seed });
    expect(verify(bundle, level)).toEqual([]);
    return level;
  });
}

const propsOf = ({ actors }) => actors.filter(({ source }) => source === 'prop');
const shareOf = (items, test) => items.filter(test).length / items.length;
const nooksOf = (placement) => SOCKETS.map(({ at }) => placePoint(placement, at));

describe('props', () => {
  test('are rolled for each socket of each placed piece', async () => {
    const levels = await levelsWith({ props: [{ actor: ['crate', 'barrel'], tags: 'nook', chance: 0.4 }] });
    const props = levels.flatMap(propsOf);
    expect(props.length / (30 * 10 * 3)).toBeCloseTo(0.4, 1);
    expect(shareOf(props, ({ actor }) => actor === 'crate')).toBeCloseTo(0.5, 1);
    for (const level of levels)
      for (const prop of propsOf(level)) expect(nooksOf(level.pieces[prop.in])).toContainEqual(prop.at);
    expect(
      new Set(levels[0].pieces.map((_, i) => propsOf(levels[0]).filter((prop) => prop.in === i).length)).size,
    ).toBeGreaterThan(1);
  });

  test('at a point turn and mirror with their piece', async () => {
    const [level] = await levelsWith(
      { piece: { props: [{ actor: 'crate', at: [2.2, 1.3], turn: 10, scale: '1..2', data: { gold: 1 } }] } },
      1,
    );
    expect(propsOf(level)).toMatchObject(
      level.pieces.map((placement, index) => ({
        in: index,
        at: placePoint(placement, [2.2, 1.3]).map((value) => expect.closeTo(value)),
        turn: (placement.turn + (placement.mirror ? 350 : 10)) % 360,
        scale: expect.toSatisfy((scale) => scale > 1 && scale < 2),
        data: { gold: 1 },
      })),
    );
  });

  test('come in counts, in the pieces that a rule uses', async () => {
    const levels = await levelsWith({ props: [{ actor: 'crate', count: '1..3', except: 'end' }] });
    const counts = levels.flatMap((level) =>
      level.pieces.map(({ piece }, i) => [piece === 'end', propsOf(level).filter((prop) => prop.in === i).length]),
    );
    expect([...new Set(counts.map(String))].sort()).toEqual(['false,1', 'false,2', 'false,3', 'true,0']);
  });

  test('take the sockets that actors leave, and move no actor or piece', async () => {
    const spawn = { guard: 12 };
    const [bare, furnished] = await Promise.all([
      levelsWith({ spawn }, 5),
      levelsWith({ spawn, props: [{ actor: 'crate', tags: 'nook' }] }, 5),
    ]);
    furnished.forEach((level, i) => {
      expect([level.pieces, level.actors.slice(0, 12)]).toEqual([bare[i].pieces, bare[i].actors]);
      expect(new Set(level.actors.map(({ at }) => String(at))).size).toBe(30);
      expect(new Set(level.actors.map(({ id }) => id)).size).toBe(30);
    });
  });

  test.each([
    ['anywhere', { props: [{ actor: 'pillar', count: 25 }] }],
    [
      'in a row across the room',
      { piece: { props: [1, 2, 3, 4, 5].map((x) => ({ actor: 'pillar', at: [x + 0.5, 2.5] })) } },
    ],
  ])('that block, %s, leave a way from start to goal', async (_, keys) => {
    const bundle = await bakeRecipe(recipeWith(keys));
    for (const seed of seeds(10)) {
      const level = generate(bundle, { seed });
      const { width, cells } = composeCollision(bundle, level);
      const cellOf = ([x, y]) => Math.floor(y) * width + Math.floor(x);
      const blocked = new Set(propsOf(level).map(({ at }) => cellOf(at)));
      const reached = new Set([cellOf(level.start)]);
      for (const cell of reached) {
        for (const next of [cell + 1, cell - 1, cell + width, cell - width])
          if ('.+'.includes(String.fromCharCode(cells[next])) && !blocked.has(next)) reached.add(next);
      }
      expect(blocked.size).toBeGreaterThanOrEqual(40);
      expect(reached.has(cellOf(level.goal))).toBe(true);
    }
  });

  test('and lights of a part go with it', async () => {
    const recipe = recipeWith({ piece: { parts: [{ use: 'table', at: [2, 2, 0], chance: 0.5 }] } });
    const decor = { props: [{ actor: 'crate', at: [0.5, 0.5, 1] }], lights: [{ at: [0.5, 0.5, 2] }] };
    recipe.pieces.push({ id: 'table', boxes: [[[0, 0, 0], [1, 1, 1]]], ...decor }); // prettier-ignore
    const level = generate(await bakeRecipe(recipe), { seed: 1 });
    const tables = level.pieces.filter(({ role }) => role === 'part');
    expect(tables.length).toBeGreaterThan(0);
    expect(propsOf(level).map(({ at }) => at)).toEqual(tables.map((table) => placePoint(table, [0.5, 0.5, 1])));
    expect(level.lights.map(({ at }) => at)).toEqual(tables.map((table) => placePoint(table, [0.5, 0.5, 2])));
  });
});

describe('lights', () => {
  const rule = { tags: 'nook', chance: 0.7, color: ['#FFFFFF', '#ff0000'], intensity: '5..10' };

  test('are on by chance, each in a colour of its own', async () => {
    const lights = (await levelsWith({ lights: [rule] })).flatMap((level) => level.lights);
    expect(lights.length / 900).toBeCloseTo(0.7, 1);
    expect(shareOf(lights, ({ color }) => color === '#ffffff')).toBeCloseTo(0.5, 1);
    expect(shareOf(lights, ({ intensity }) => intensity >= 5 && intensity <= 7.5)).toBeCloseTo(0.5, 1);
  });

  test('keep their colours when more of them are on', async () => {
    const [[few], [all]] = await Promise.all(
      [0.7, 1].map((chance) => levelsWith({ lights: [{ ...rule, chance }] }, 1)),
    );
    expect(all.lights).toHaveLength(30);
    expect(all.lights).toEqual(expect.arrayContaining(few.lights));
  });

  test('aim with their piece', async () => {
    const [level] = await levelsWith(
      { piece: { lights: [{ at: [1, 1, 2], type: 'spot', direction: [3, 0, -4] }] } },
      1,
    );
    const aims = level.pieces.map((placement) => placePoint({ ...placement, at: [0, 0, 0] }, [0.6, 0, -0.8]));
    expect(level.lights.map(({ direction }) => direction)).toEqual(aims);
  });

  test.each(['dusk', { light: '#80ff00', brightness: 0.5 }])('are tinted by the mood %j', async (mood) => {
    const moods = { dusk: { light: '#80ff00', brightness: 0.5 } };
    const [level] = await levelsWith({ moods, layout: { mood }, lights: [{ ...rule, intensity: 8 }] }, 1);
    expect([...new Set(level.lights.map(({ color, intensity }) => `${color} ${intensity}`))].sort()).toEqual([
      '#800000 4',
      '#80ff00 4',
    ]);
  });

  test('and props each have a seed of their own', async () => {
    const bundle = await bakeRecipe(recipeWith({ lights: [rule], props: [{ actor: 'crate', count: 2 }] }));
    const [first, relit, refurnished] = [{}, { lights: 'b' }, { props: 'b' }].map((given) =>
      generate(bundle, { seed: 1, seeds: given }),
    );
    expect([relit.actors, refurnished.lights]).toEqual([first.actors, first.lights]);
    expect(relit.lights).not.toEqual(first.lights);
    expect(refurnished.actors).not.toEqual(first.actors);
  });
});

test.each([
  [{ lights: [{}] }, /no place/],
  [{ lights: [{ at: [1, 1], tags: 'nook' }] }, /both `at` and `tags`/],
  [{ piece: { lights: [{ at: [1, 1], tags: 'nook' }] } }, /both `at` and `tags`/],
  [{ lights: [{ at: [1, 1], angle: 20 }] }, /point light has no `angle`/],
  [{ lights: [{ at: [1, 1], type: 'spot', direction: [0, 0, 0] }] }, /no direction/],
  [{ props: [{ actor: 'crate', at: [1, 1], count: 2 }] }, /both `at` and `count`/],
  [{ props: [{ actor: 'crat' }] }, /crat/],
])('%j is refused', async (keys, message) => {
  const refusals = await refusalOf(() => bakeRecipe(recipeWith(keys)));
  expect(refusals[0]).toMatchObject({
    message: expect.stringMatching(message),
    line: expect.any(Number),
    help: expect.any(String),
  });
});

test('a rule that can never apply is a warning', async () => {
  const recipe = recipeWith({ props: [{ actor: 'crate', tags: 'nok' }], lights: [{ at: [1, 1], area: 'cellar' }] });
  const warnings = checkBundle(await bakeRecipe(recipe));
  expect(warnings.filter(({ code }) => code === 'unused-decor')).toMatchObject([
    { help: 'did you mean `nook`?' },
    { message: expect.stringContaining('cellar') },
  ]);
});
