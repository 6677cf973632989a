import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { buildOn } from '../../scripts/native.mjs';
import { parseBundle, serializeBundle } from '../../src/bake/index.ts';
import { Session } from '../../src/embed/index.ts';
import { composeCollision, composeTiles, generate, levelsOf } from '../../src/index.ts';
import { loadRecipe } from '../../src/node/index.ts';
import { bakeRecipe, describeJudge, ROOT, scratch } from '../helpers.js';
import { runGodot } from './godot.js';
import { oddRooms } from './godot/odd-rooms.js';
import { filesIn, levelwright, tutorial } from './godot/projects.js';
import { exampleIn, folderForFile } from './native.js';

const folder = folderForFile();
const project = join(folder, 'MyGame');
const CATACOMBS = join(ROOT, 'examples/catacombs/catacombs.yaml');

/** Node makes the same level of the rooms that Godot read. */
async function asNodeHasIt(recipe, { rooms, art, level }, floor = 0) {
  const session = new Session();
  await session.ask(JSON.stringify({ do: 'open', recipe, rooms, art }));
  const bundle = parseBundle(await session.ask('{"do":"bundle"}'));
  const wanted = levelsOf(bundle, generate(bundle, { seed: level.seed }))[floor];
  expect(level.fingerprint).toBe(wanted.level.fingerprint);
  return [wanted.bundle, wanted.level];
}

/** Godot's physics has a wall in each cell that should be one, and in none that should be floor. */
function expectWalls(rows, bundle, level) {
  const { width, cells } = composeCollision(bundle, level);
  const wanted = rows.map((row, y) =>
    row.replace(
      /./g,
      (found, x) => ({ '#': '#', '.': '.', '+': '.' })[String.fromCharCode(cells[y * width + x])] ?? found,
    ),
  );
  expect(rows.join('\n')).toBe(wanted.join('\n'));
  expect(rows).toHaveLength(level.size[1]);
}

const expectShut = ({ walls, level }) => expect(walls).toEqual(level.doors.map(({ link }) => link === undefined));

const route = (pieces, more = {}) =>
  JSON.stringify({ format: 1, layout: { kind: 'route', sections: [{ id: 'all', pieces }], ...more } });

const CARVED = { corridors: { carve: { length: '0..4' } } };
const DEMO_ROOMS = ['nave', 'library'];

describeJudge('chromium', 'Godot', (chromium) => {
  beforeAll(() => void levelwright(folder, ...exampleIn('docs/godot.md', 'sh').trim().split(' ').slice(1)));

  async function trial(name, files, options) {
    const starter = filesIn(project, ['**/native/**', 'project.godot']);
    const main = { ...filesIn(join(ROOT, 'test/judges/godot')), 'main.gd': `extends "${name}.gd"\n` };
    const { lines, errors } = await runGodot(chromium, { ...starter, ...main, ...files }, options);
    return { ...Object.fromEntries(lines.map((line) => JSON.parse(line))), errors };
  }

  test('the starter leaves a project its own settings', () => {
    const own = scratch({ 'project.godot': 'mine' });
    levelwright(own, 'init', '--starter', 'godot', '--force');
    const settingsIn = (each) => readFileSync(join(each, 'project.godot'), 'utf8');
    expect([own, project].map(settingsIn)).toEqual(['mine', expect.stringContaining('2d/game.tscn')]);
  });

  test('in both demos, a body is stopped by the gate, fetches the key and reaches the goal', async () => {
    const { '2d': flat, '3d': deep, errors } = await trial('demos');
    expect(errors).toEqual([]);
    for (const { walks, placed, level, next, depth } of [flat, deep]) {
      expect(walks).toEqual([false, true, true]);
      // With the start, the goal and the gate.
      expect(placed).toBe(level.pieces.filter(({ piece }) => piece).length + level.actors.length + 3);
      expect([next === level.seed, depth]).toEqual([false, 2]);
    }
    expectWalls(flat.walls, ...(await asNodeHasIt(flat.recipe, flat)));
    await asNodeHasIt(deep.recipe, deep);
    expectShut(deep);

    // The scenes were made from these rooms of Tiled.
    const { pieces } = (await loadRecipe(CATACOMBS)).recipe;
    for (const { id, map, doors } of flat.rooms) {
      const { shape } = pieces.find((piece) => piece.id === id);
      expect(map).toEqual(shape.cells.map((row) => row.replaceAll(' ', '_')));
      expect(doors).toEqual(shape.doors.map(({ at, width }) => ({ at, width })));
    }
  });

  test('the tutorial gives a level that can be walked', async () => {
    const { files, recipe } = tutorial();
    const { tutorial: found, errors } = await trial('tutorial', files);
    expect([errors, found.isWalked, found.isAtGoal], `seed ${found.level.seed}`).toEqual([[], true, true]);
    expectWalls(found.walls, ...(await asNodeHasIt(recipe, found)));
  });

  test('odd rooms, files, bundles and mistakes', async () => {
    const baked = scratch();
    levelwright(baked, 'bake', CATACOMBS, '--out', 'baked/catacombs.json');
    const { pieces } = (await loadRecipe(CATACOMBS)).recipe;
    const asText = ({ id, shape }) => ({
      id,
      mirror: true,
      map: shape.cells,
      doors: shape.doors.map(({ at, width }) => ({ at, width })),
    });
    const plain = await bakeRecipe({
      ...JSON.parse(route(6, CARVED)),
      pieces: pieces.filter(({ id }) => DEMO_ROOMS.includes(id)).map(asText),
    });
    const floors = { options: { depth: [1, 2, 3] }, portals: { down: { floors: 'depth' } } };
    const tower = JSON.stringify({ ...JSON.parse(route(3)), ...floors });
    const cases = {
      turned: { rooms: ['ell', 'thick', 'blind'], recipe: route(12, CARVED) },
      scaled: { rooms: ['scaled'], recipe: route(4) },
      sky: { rooms: ['sky'], recipe: JSON.stringify({ ...JSON.parse(route(3)), view: 'side', openAir: ['up'] }) },
      open: { rooms: ['open'], recipe: route(3) },
      modules: { rooms: ['module'], recipe: route(6) },
      grid: { rooms: ['grid'], recipe: route(3) },
      slanted: { rooms: ['slanted'], recipe: route(4) },
      ledge: { rooms: ['ledge'], recipe: route(3) },
      baked: { file: 'res://baked/catacombs.json' },
      bakedWithScenes: {
        rooms: DEMO_ROOMS.map((id) => `levelwright_demo/2d/rooms/${id}`),
        file: 'res://baked/plain.json',
      },
      floor: { rooms: ['thick'], file: 'res://recipes/tower.yaml' },
      stray: { rooms: ['stray'] },
      cornered: { rooms: ['thick', 'cornered'] },
      lost: { rooms: ['lost'] },
      mixed: { rooms: ['thick', 'scaled', 'module'] },
      absent: { rooms: ['thick'], file: 'res://no.yaml' },
      typo: { rooms: ['thick'], recipe: 'format: 1\nlayout: { kind: rout }\n' },
    };
    const requestOf = (key) => ({ seed: 3, ...(key === 'floor' && { behind: ['down', 'down'] }) });
    const listed = Object.entries(cases).map(([key, generator]) => [key, { generator, request: requestOf(key) }]);
    const found = await trial('cases', {
      ...oddRooms(),
      ...filesIn(baked),
      'baked/plain.json': serializeBundle(plain),
      'recipes/tower.yaml': tower,
      'cases.json': JSON.stringify(Object.fromEntries(listed)),
    });

    for (const key of ['turned', 'scaled', 'sky', 'open', 'ledge'])
      expectWalls(found[key].walls, ...(await asNodeHasIt(cases[key].recipe, found[key])));
    expect(found.turned.rooms[0].map).toEqual(['##.##___', '#...#___', '#...#___', '#...##.#', '#......#', '########']);
    expect(found.turned.rooms.map(({ doors }) => doors.map(({ at }) => at.slice(0, 2).join()).join(' '))).toEqual([
      '2.5,0 6.5,3',
      '3.5,0 0,3.5',
      '2.5,0 5,1.5',
    ]);
    expect(new Set(found.turned.level.pieces.map(({ turn, mirror }) => `${turn} ${mirror}`)).size).toBeGreaterThan(4);

    await asNodeHasIt(cases.modules.recipe, found.modules);
    [found.modules, found.grid, found.slanted].forEach(expectShut);
    expect(found.grid.rooms[0].boxes).toEqual([
      [
        [0, -1, -2],
        [4, 2, 3],
      ],
    ]);
    expect(found.slanted.level.pieces.some(({ turn }) => turn % 90)).toBe(true);
    expect([found.ledge.rooms[0].map[1], found.ledge.groups]).toEqual(['#=.###.#', [4, 2, 3]]);
    expect(found.ledge.floods).toEqual([32, 32, 32]);
    expect(found.modules.rooms[0]).toMatchObject({
      boxes: [
        [
          [0, 0, -0.2],
          [6, 4, 4],
        ],
      ],
      doors: [
        { at: [6, 2, 0], facing: 0 },
        { at: [0, 2, 0], facing: 180 },
        { at: [2, 4, 0], facing: 90 },
      ],
    });

    const bundle = await loadRecipe(CATACOMBS);
    const level = generate(bundle, { seed: 3 });
    expect(found.baked.level.fingerprint).toBe(level.fingerprint);
    expectWalls(found.baked.walls, bundle, level);
    const layers = composeTiles(bundle, level).layers.filter(({ gids }) => gids);
    expect(found.baked.tiles).toEqual(
      Object.fromEntries(layers.map(({ name, gids }) => [name, gids.filter(Boolean).length])),
    );

    expect(found.bakedWithScenes.level.fingerprint).toBe(generate(plain, { seed: 3 }).fingerprint);
    expectWalls(found.bakedWithScenes.walls, plain, generate(plain, { seed: 3 }));

    // The floor has a seed of its own.
    const floor = { ...found.floor, level: { ...found.floor.level, seed: 3 } };
    expectWalls(floor.walls, ...(await asNodeHasIt(tower, floor, 2)));

    const faultsOf = (key) => found[key].diagnostics.map(({ code, file }) => `${code} ${file}`.trim());
    expect(['stray', 'cornered', 'lost', 'mixed', 'absent', 'typo'].map(faultsOf)).toEqual([
      ['bad-door res://stray.tscn'],
      ['bad-door res://cornered.tscn'],
      ['bad-door res://lost.tscn'],
      ['mixed-art res://scaled.tscn', 'bad-shape res://module.tscn'],
      ['missing-file'],
      ['bad-value level.yaml'],
    ]);
    // Godot keeps the variables of a function whose node is freed while it waits, and says so at exit.
    expect(found.errors.filter((line) => /^(ERROR|WARNING): (?!invalid\[|.* at exit)/.test(line))).toEqual([]);
    expect(found.errors.join('\n')).toMatch(/level.yaml:2 +layout: { kind: rout }\n +help: .*route/);
    expect(found.interrupted).toEqual([['second'], true]);
  });

  test("the desktop's transport talks to the real program, and starts it again if it stops", async () => {
    const native = join(project, 'addons/levelwright/native');
    buildOn(native, [join(native, 'serve/main.c')], join(folder, 'levelwright-serve'));
    let child, chunks;
    let held = Buffer.alloc(0);
    onTestFinished(() => void child?.kill());
    const relay = {
      start(name) {
        child = spawn(join(folder, name));
        child.stdin.on('error', () => {});
        chunks = child.stdout[Symbol.asyncIterator]();
      },
      write: (bytes) => void child.stdin.write(bytes, 'base64'),
      // A pipe gives an answer in parts: on Windows, of 4,096 bytes.
      async read(most) {
        if (!held.length) held = (await chunks.next()).value ?? held;
        const part = held.subarray(0, Math.min(most, 4096));
        held = held.subarray(part.length);
        return part.toString('base64');
      },
      stop: async () => void (child.kill(), await once(child, 'exit')),
    };
    const prepare = (page) =>
      page.route('http://localhost/relay/*', async (route, request) =>
        route.fulfill({ body: (await relay[request.url().split('/').pop()](request.postData())) ?? '' }),
      );
    const { files, recipe, rooms } = tutorial();
    const generator = JSON.stringify({ rooms, recipe });
    const { missing, first, stopped, again } = await trial(
      'desktop',
      { ...files, 'generator.json': generator },
      { prepare },
    );
    expect([missing[0].code, stopped[0].code]).toEqual(['missing-file', 'internal']);
    expect([first.level.seed, again.level.seed]).toEqual(['żółw "🐢"\n', '2']);
    expectWalls(first.walls, ...(await asNodeHasIt(recipe, first)));
    await asNodeHasIt(recipe, again);
  });
});
