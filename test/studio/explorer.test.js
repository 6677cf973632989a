import { join } from 'node:path';
import { afterAll, describe, expect, test, vi } from 'vitest';
import { writeLevel } from '../../src/formats/index.ts';
import { generate, pieceAt } from '../../src/index.ts';
import { filesOf, loadRecipe } from '../../src/node/index.ts';
import { stateOf } from '../../studio/play/words.ts';
import { Model } from '../../studio/space/model.ts';
import { ROOT, scratch } from '../helpers.js';
import { act, embody, gameOf, IDLE, until, walkAlong, wayTo } from './pilot.js';

// three.js decodes textures with these, and only the triangles matter here.
vi.stubGlobal('self', globalThis);
vi.stubGlobal('createImageBitmap', async () => ({}));
afterAll(() => vi.unstubAllGlobals());

const WAYS = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];

/** Feels its way to a point by short walks, without jumping. */
function reaches(body, aim) {
  const gapOf = (at) => Math.hypot(...at.map((value, axis) => value - aim[axis]));
  const [open, seen] = [[body.at], new Set()];
  while (open.length && seen.size < 3000) {
    const from = open.sort((a, b) => gapOf(b) - gapOf(a)).pop();
    body.place(from);
    if (gapOf(from) < 0.7) return true;
    for (const [x, y] of WAYS) {
      body.place(from);
      for (let tick = 0; tick < 8; tick++) body.step({ ...IDLE, x, y, hurries: true }, []);
      const key = body.at.map((value) => Math.round(value * 2)).join();
      if (body.isSafe && !seen.has(key)) open.push(body.at);
      seen.add(key);
    }
  }
  return false;
}

/** From the glb that the studio plays in: one floor, with its locks left to the game. */
const surfacesFrom =
  (root) =>
  async ({ bundle, level }) => {
    const links = level.links.map(({ lock: _, ...link }) => link);
    const portals = level.portals?.map(({ level: _, ...portal }) => portal);
    const [{ content }] = await writeLevel('glb', bundle, { ...level, links, portals }, { files: filesOf(root) });
    return (await Model.of(content)).surfaces();
  };

async function start(bundle, change = (level) => level) {
  const level = change(generate(bundle, { seed: 1 }));
  return { bundle, level, game: await gameOf(bundle, level, surfacesFrom(bundle)) };
}

const example = (name) => loadRecipe(join(ROOT, `examples/${name}/${name}.yaml`));

const recipeOf = (recipe) =>
  loadRecipe(join(scratch({ 'level.yaml': JSON.stringify({ format: 1, ...recipe }) }), 'level.yaml'));

const hold = (game, seconds, intent) =>
  until(
    game,
    () => false,
    () => intent,
    seconds,
  );

const before = ({ at, facing }, by) => at.map((value, axis) => value - by * facing[axis]);

/** Walks by the doors from one piece to a point in another, and lets the game see each stop. */
function walkTo(game, first, { in: last, at: end }) {
  const doorsTo = new Map([[first, []]]);
  for (const [piece, doors] of doorsTo) {
    for (const { from, to, at } of game.scene.level.links) {
      const other = from === piece ? to : to === piece ? from : piece;
      if (!doorsTo.has(other)) doorsTo.set(other, [...doors, at]);
    }
  }
  for (const aim of [...doorsTo.get(last), end]) {
    expect(reaches(game.body, aim), `${aim}`).toBe(true);
    game.advance(0.02, IDLE);
  }
}

describe('the bunker', () => {
  test('is walked to its key and its goal, stairs and all', async () => {
    const { level, game } = await start(await example('bunker'));
    const [key] = game.floor.keys;
    walkTo(game, level.path[0], key);
    walkTo(game, key.in, { in: level.path.at(-1), at: level.goal });
    expect(game.ending).toBe('won');
    expect(Math.abs(game.body.at[2] - level.start[2])).toBeGreaterThan(3);
  });

  test('holds one who jumps against every wall and shelf of its rooms', async () => {
    const { bundle, level, game } = await start(await example('bunker'));
    const isOnStairs = () => level.pieces[pieceAt(bundle, level, game.body.at)]?.piece === 'stairs';
    const entries = new Map(level.links.map((link) => [level.pieces[link.to].piece, before(link, -1.2)]));
    entries.delete('stairs');
    for (const [piece, at] of entries) {
      for (let eighth = 0; eighth < 8; eighth++) {
        const [x, y] = [Math.cos, Math.sin].map((of) => of(((eighth + 0.3) * Math.PI) / 4));
        game.body.place(at);
        let highest = 0;
        for (let tick = 0; tick < 300 && !isOnStairs(); tick++) {
          game.body.step({ ...IDLE, x, y, jumps: true }, []);
          highest = Math.max(highest, game.body.at[2] - at[2]);
        }
        expect(highest, `${piece} ${eighth}`).toSatisfy((height) => height > 0.5 && height < 2.9);
        expect(game.body.isHurt).toBe(false);
      }
    }
  });
});

describe('in rooms of boxes', () => {
  const room = (more) => ({
    boxes: [
      [
        [-4, -4, 0],
        [4, 4, 3],
      ],
    ],
    doors: [
      { at: [-4, 0], facing: 'west', width: 2 },
      { at: [4, 0], facing: 'east', width: 2 },
    ],
    ...more,
  });
  const twoRooms = (more) =>
    recipeOf({
      pieces: [room({ id: 'room' })],
      layout: {
        kind: 'route',
        locks: { iron: { into: 'b' } },
        sections: [
          { id: 'a', pieces: 2 },
          { id: 'b', pieces: 1 },
        ],
      },
      ...more,
    });

  test('a lock holds, even against one who comes over the wall, until its key is touched on its own storey', async () => {
    const { level, game } = await start(await twoRooms());
    const [gate, key] = [level.links.find(({ lock }) => lock), level.actors.find(({ opens }) => opens)];
    const [x, y] = gate.facing;
    const isPast = () => (game.body.at[0] - gate.at[0]) * x > 0.5;
    const gets = (height, aside) => {
      game.body.place([before(gate, 0.6)[0], gate.at[1] + aside, height]);
      hold(game, 1, { x, y, hurries: true, jumps: true });
      return isPast();
    };
    expect([gets(0, 0), gets(0, 2), gets(3.6, 2), gets(3.6, 0)]).toEqual([false, false, false, false]);

    game.body.place(key.at.with(2, -2.4));
    game.advance(0.02, IDLE);
    expect(game.floor.keys).toEqual([key]);
    game.body.place(key.at);
    game.advance(0.02, IDLE);
    expect([game.floor.keys, gets(0, 0)]).toEqual([[], true]);
  });

  test('an actor that blocks does', async () => {
    const bundle = await twoRooms({ actors: { pillar: { blocks: true } } });
    const { level, game } = await start(bundle, (made) => ({
      ...made,
      actors: [{ id: 'p', actor: 'pillar', at: made.start.with(1, made.start[1] + 2), turn: 0 }],
    }));
    hold(game, 1, { y: 1 });
    expect(game.body.at[1] - level.start[1]).toBeCloseTo(1.5 - game.body.radius, 1);
  });
});

describe('ladders', () => {
  const box = (width, height) => [
    [
      [-width / 2, -width / 2, 0],
      [width / 2, width / 2, height],
    ],
  ];
  const stacked = (lower, upper, more) =>
    recipeOf({
      pieces: [
        { id: 'lower', ...lower },
        { id: 'upper', ...upper },
      ],
      layout: {
        kind: 'route',
        sections: [
          { id: 'a', use: 'lower', pieces: 1 },
          { id: 'b', use: 'upper', pieces: 1 },
        ],
        ...more,
      },
    });
  const hatched = (more) =>
    stacked(
      { boxes: box(8, 6), doors: [{ at: [2, 2, 6], facing: 'up', width: 2 }] },
      { boxes: box(8, 3), doors: [{ at: [2, 2, 0], facing: 'down', width: 2 }] },
      more,
    );

  /** Climbs from the floor below a point, and steps off toward the goal. */
  function climb(game, [x, y]) {
    const { pieces, goal } = game.scene.level;
    const floor = pieces[0].at[2];
    game.body.place([x, y, floor]);
    hold(game, 3, { jumps: true });
    const [east, south] = [goal[0] - x, goal[1] - y].map((gap) => gap / Math.hypot(goal[0] - x, goal[1] - y));
    hold(game, 0.4, { x: east, y: south, jumps: true });
    hold(game, 3, {});
    return game.body.at[2] - floor;
  }

  test.each([
    ['a ladder', (surfaces) => surfaces],
    ['none drawn', ({ solids }) => ({ solids, ladders: [] })],
  ])('a hatch with %s is climbed to the goal, and nowhere else is', async (_, change) => {
    const bundle = await hatched();
    const level = generate(bundle, { seed: 1 });
    const game = await gameOf(bundle, level, (scene) => surfacesFrom(bundle)(scene).then(change));
    const [{ at }] = level.links;
    expect(climb(game, [at[0] - 4, at[1]])).toBeCloseTo(0, 1);
    expect(climb(game, at)).toBeCloseTo(6, 1);
    walkAlong(game, [level.goal]);
    expect(game.ending).toBe('won');
  });

  test('a locked hatch is climbed only with its key', async () => {
    const { level, game } = await start(await hatched({ locks: { iron: { into: 'b' } } }), (made) => ({
      ...made,
      actors: made.actors.map((key) => ({ ...key, at: [1, 1, key.at[2]] })),
    }));
    const [{ at }] = level.links;
    expect(climb(game, at)).toBeCloseTo(0, 1);
    game.body.place(game.floor.keys[0].at);
    game.advance(0.02, IDLE);
    expect(climb(game, at)).toBeCloseTo(6, 1);
  });

  test('a shaft too narrow for a ramp is climbed to its door', async () => {
    const { level, game } = await start(
      await stacked(
        { boxes: box(2, 9), doors: [{ at: [1, 0, 6], facing: 'east' }] },
        { boxes: box(8, 3), doors: [{ at: [-4, 0, 0], facing: 'west' }] },
      ),
    );
    expect(climb(game, before(level.links[0], 0.5))).toBeCloseTo(6, 1);
  });

  test('seen from the side, up climbs', async () => {
    const room = (id, y, facing) => ({
      id,
      boxes: [
        [
          [-4, -6, -1],
          [4, 0, 1],
        ],
      ],
      doors: [{ at: [2, y, 0], facing, width: 2 }],
    });
    const sections = ['lower', 'upper'].map((id) => ({ id, use: id, pieces: 1 }));
    const pieces = [room('lower', -6, 'up'), room('upper', 0, 'down')];
    const { level, game } = await start(await recipeOf({ view: 'side', pieces, layout: { kind: 'route', sections } }));
    const [{ at }] = level.links;
    game.body.place(at.with(1, at[1] + 5.8));
    hold(game, 3, { y: -1 });
    hold(game, 0.4, { x: -1, y: -1 });
    hold(game, 1, {});
    expect(game.body.at[1]).toBeCloseTo(at[1] - 0.1, 0);
  });
});

test("a planet's mission is played to its end: over land, through its compound and down in its bunker", async () => {
  const { bundle, level, game } = await start(await example('planet'));
  const road = level.roads[0].points[4];
  expect(walkAlong(game, wayTo(bundle, level, level.start, road), 0.5)).toBe(true);
  expect(game.body.at[2]).toBeCloseTo(road[2], 0);

  const [hatch] = level.portals;
  const [{ path }] = level.insides;
  const entrance = level.links.find(({ from, to }) => to === path[0] && !level.pieces[from].inner);
  game.body.place(before(entrance, 5));
  walkTo(game, entrance.from, { in: path.at(-1), at: hatch.at });
  expect(game.deed).toBe('go through (hatch)');

  const [floors, lines] = [[], new Set()];
  let mostSent = 0;
  for (let turns = 0; turns < 4000 && !game.ending; turns++) {
    const next = game.operation.objectives.find(({ status, blocked }) => status === 'active' && !blocked);
    lines.add(stateOf(game, next).split(',')[0]);
    const exit = game.floor.exitToward(next.behind);
    game.body.place((exit ?? next).at);
    if (exit) act(game);
    else game.advance(0.1, { ...IDLE, acts: true, waits: true });
    if (!game.isEmbodied) {
      floors.push(`${game.floor.way}`);
      await embody(game, surfacesFrom(bundle));
      const [key] = game.floor.keys;
      if (key) {
        walkTo(game, game.scene.level.path[0], key);
        walkTo(game, key.in, { in: game.scene.level.path.at(-1), at: next.at });
      }
    }
    mostSent = Math.max(mostSent, game.floor.arrivals.length);
  }
  expect([game.ending, floors]).toEqual(['won', ['hatch', '']]);
  expect([...lines]).toEqual(expect.arrayContaining(['Use the console', 'Hold out for extraction']));
  expect(mostSent).toBeGreaterThan(0);
});
