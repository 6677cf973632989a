import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { BEYOND, Rules } from '../../src/compose/paint/rules/match.ts';
import { readLdtk } from '../../src/formats/ldtk/read.ts';
import { composeTiles, generate } from '../../src/index.ts';
import { CELL, filesOf, IMAGES, layer, ONE_ROOM, posed, POSES, write } from '../editors/drawings.js';
import { bakeRecipe, describeData, seeds } from '../helpers.js';
import { CHAIN, gidsOf, gridOf, rowsOf, WAYS } from './kit.js';

const [GRASS, ROCK, SKY, STALE] = [1, 2, 3, 4];
const ruleOf = (uid, id, pattern, more) => ({
  ...{ uid, size: Math.sqrt(pattern.length), pattern, tileRectsIds: [[id]], breakOnMatch: true, outOfBoundsValue: 1 },
  ...more,
});
const GROUND_RULES = [ruleOf(101, GRASS, [0, -1, 0, 0, 1, 0, 0, 0, 0]), ruleOf(102, ROCK, [1])];
const groundAt = (isWall, x, y) => (isWall(x, y) ? (isWall(x, y - 1) ? ROCK : GRASS) : undefined);
const skyAt = (isWall, x, y) => (isWall(x, y) ? undefined : SKY);

const CAVE = [
  '##########',
  '#........#',
  '#........#',
  '#..###...#',
  '#........#',
  '#........#',
  '#........#',
  '##########',
];

/** A project whose tiles are as LDtk would have stored them. */
function projectOf({ ground = groundAt, sky = {}, skyGroup = {}, skyInstance = {} } = {}) {
  const tilesOf = (paint, ruleOfTile) =>
    gridOf(CAVE, paint).flatMap((row, y) =>
      row.flatMap((t, x) =>
        t === undefined
          ? []
          : {
              px: [x * CELL, y * CELL],
              src: [(t % 4) * CELL, (t >> 2) * CELL],
              t,
              d: [ruleOfTile(t), y * row.length + x],
            },
      ),
    );
  const instance = (__identifier, __type, layerDefUid, more) => ({
    ...{
      __identifier,
      __type,
      layerDefUid,
      __cWid: CAVE[0].length,
      __cHei: CAVE.length,
      __gridSize: CELL,
      __tilesetDefUid: 9,
      seed: 77,
    },
    ...more,
  });
  return JSON.stringify({
    defs: {
      layers: [
        {
          uid: 1,
          identifier: 'Walls',
          type: 'IntGrid',
          intGridValues: [{ value: 1, identifier: 'wall', color: '#336699' }],
          autoRuleGroups: [{ uid: 100, name: 'ground', rules: GROUND_RULES }],
        },
        {
          uid: 2,
          identifier: 'Sky',
          type: 'AutoLayer',
          autoSourceLayerDefUid: 1,
          autoRuleGroups: [{ uid: 103, name: 'sky', rules: [ruleOf(104, SKY, [-1], sky)], ...skyGroup }],
        },
      ],
      tilesets: [{ uid: 9, identifier: 'tiles', relPath: 'tiles.png', pxWid: 16, pxHei: 16, tileGridSize: CELL }],
    },
    levels: [
      {
        ...{ identifier: 'room', pxWid: CAVE[0].length * CELL, pxHei: CAVE.length * CELL },
        layerInstances: [
          instance('Walls', 'IntGrid', 1, {
            intGridCsv: layer('', CAVE).data,
            autoLayerTiles: tilesOf(ground, (t) => (t === GRASS ? 101 : 102)),
          }),
          instance('Sky', 'AutoLayer', 2, { autoLayerTiles: tilesOf(skyAt, () => 104), ...skyInstance }),
        ],
      },
    ],
  });
}

const ROOM = { from: 'world.ldtk', turn: true, mirror: true, doors: { anywhere: { width: 2, margin: 1 } } };
const bakeWorld = (project, recipe) =>
  bakeRecipe({ pieces: [ROOM, ...WAYS], layout: CHAIN, ...recipe }, { ...IMAGES, 'world.ldtk': project });
const idsOf = (map, name) => {
  const { firstGid } = map.tilesets.find(({ tileset }) => tileset.name === 'tiles');
  return gidsOf(map, name).map((row) => row.map((gid) => (gid ? gid - firstGid : undefined)));
};
const writtenOf = async (...given) => JSON.parse(filesOf(await write('ldtk', ...given))['room.ldtk']);
const named = (list, name) => list.find((each) => (each.__identifier ?? each.identifier) === name);

describe("LDtk's rules", () => {
  test('keep the grass on top in turned rooms, cut doors, corridors and gaps', async () => {
    const bundle = await bakeWorld(projectOf(), { gaps: 'rock' });
    for (const seed of seeds(8)) {
      const level = generate(bundle, { seed });
      const [map, rows] = [composeTiles(bundle, level), rowsOf(bundle, level)];
      expect(idsOf(map, 'Walls')).toEqual(gridOf(rows, groundAt));
      expect(idsOf(map, 'Sky')).toEqual(gridOf(rows, skyAt));
    }
  });

  test('are not run where nothing has changed', async () => {
    const ground = (isWall, x, y) => (x === 4 && y === 3 ? STALE : groundAt(isWall, x, y));
    const bundle = await bakeWorld(projectOf({ ground }), { layout: ONE_ROOM });
    expect(idsOf(composeTiles(bundle, posed(bundle, POSES[0])), 'Walls')[3][4]).toBe(STALE);
    expect(idsOf(composeTiles(bundle, posed(bundle, POSES[4])), 'Walls')[3][5]).toBe(GRASS);
  });

  test('keep the patches that noise made in a mirrored room', async () => {
    const project = JSON.parse(projectOf({ sky: { perlinActive: true } }));
    const sky = project.levels[0].layerInstances[1];
    sky.autoLayerTiles = sky.autoLayerTiles.filter(({ px: [x, y] }) => x < y);
    const bundle = await bakeWorld(JSON.stringify(project), { layout: ONE_ROOM });
    const [drawn, mirrored] = [POSES[0], POSES[4]].map((pose) =>
      idsOf(composeTiles(bundle, posed(bundle, pose)), 'Sky'),
    );
    expect(mirrored).toEqual(drawn.map((row) => row.toReversed()));
  });

  test.each([[[]], [[103]]])('of an optional group go by the level, which has %j', async (optionalRules) => {
    const bundle = await bakeWorld(projectOf({ skyGroup: { isOptional: true }, skyInstance: { optionalRules } }), {
      layout: ONE_ROOM,
    });
    const level = posed(bundle, POSES[1]);
    expect(idsOf(composeTiles(bundle, level), 'Sky').flat().includes(SKY)).toBe(optionalRules.length > 0);
    expect(named((await writtenOf(bundle, level)).levels[0].layerInstances, 'Sky').optionalRules).toEqual(
      optionalRules,
    );
  });

  test('that cannot be read leave the stored tiles', async () => {
    const bundle = await bakeWorld(projectOf({ sky: { size: 99 } }), { layout: ONE_ROOM });
    expect(idsOf(composeTiles(bundle, posed(bundle, POSES[0])), 'Sky')).toEqual(gridOf(CAVE, skyAt));
  });

  test('are in the written project, with their IntGrid, and give its tiles again', async () => {
    const bundle = await bakeWorld(projectOf(), { gaps: 'rock' });
    const level = generate(bundle, { seed: 1 });
    const written = await writtenOf(bundle, level);
    const [walls, sky] = ['Walls', 'Sky'].map((name) => named(written.defs.layers, name));
    expect(walls).toMatchObject({ type: 'IntGrid', autoRuleGroups: [{ name: 'ground', rules: GROUND_RULES }] });
    expect(sky).toMatchObject({ type: 'AutoLayer', autoSourceLayerDefUid: walls.uid });
    expect(Math.min(walls.uid, sky.uid)).toBeGreaterThan(104);
    const instance = named(written.levels[0].layerInstances, 'Walls');
    expect(instance.visible).toBe(true);
    expect(instance.intGridCsv).toEqual(gridOf(rowsOf(bundle, level), (isWall, x, y) => +isWall(x, y)).flat());
    const runs = await runsIn('room.ldtk', JSON.stringify(written));
    expect(runs).toHaveLength(2);
    for (const { stored, ours } of runs) expect(ours(false).sort()).toEqual(stored.sort());
  });
});

/** For each layer of rules in a project, its stored tiles, and a run of ours with our own noise or with LDtk's. */
async function runsIn(path, text) {
  const project = JSON.parse(text);
  const read = async (file) => readFileSync(file);
  const drawings = await readLdtk(path, new TextEncoder().encode(text), { read, files: { read: async () => {} } });
  const levels = [project, ...(project.worlds ?? [])].flatMap((world) => world.levels);
  return levels.flatMap(({ layerInstances }, index) =>
    (layerInstances ?? [])
      .filter(({ autoLayerTiles }) => autoLayerTiles.length)
      .map(({ __identifier: name, autoLayerTiles }) => {
        const { layers, tilesets } = drawings[index];
        const { auto } = layers.find((each) => each.auto && each.path[0] === name);
        const rules = new Rules(
          name,
          auto,
          ...[auto.values, auto.tileset].map((id) => tilesets.find(({ tileset }) => tileset.id === id).tileset),
        );
        const [{ intGridCsv }, [width, height]] = [named(layerInstances, auto.source), auto.size];
        const fired = new Set(autoLayerTiles.map(({ d }) => String(d)));
        const ours = (hasTheirNoise) =>
          intGridCsv.flatMap((_, cell) => {
            const [x, y] = [cell % width, Math.floor(cell / width)];
            const valueAt = (dx, dy) =>
              x + dx < 0 || y + dy < 0 || x + dx >= width || y + dy >= height
                ? BEYOND
                : intGridCsv[cell + dy * width + dx];
            const noise = hasTheirNoise ? ({ uid }) => fired.has(`${uid},${cell}`) : rules.noiseAt(x, y);
            return rules
              .run(x, y, valueAt, noise)
              .map(({ rule, id, flips, dx, dy }) =>
                String([rule.uid, cell, x * auto.grid + dx, y * auto.grid + dy, id, flips]),
              );
          });
        const hasNoise = [...rules.byUid.values()].some(({ perlinActive }) => perlinActive);
        return { stored: autoLayerTiles.map(({ d, px, t, f }) => String([d, px, t, f])), ours, hasNoise };
      }),
  );
}

describeData('ldtk-samples', "LDtk's samples", (folder) => {
  const paths = [
    ...readdirSync(join(folder, 'samples'))
      .filter((name) => name.endsWith('.ldtk'))
      .map((name) => `samples/${name}`),
    'tests/labRefs.ldtk',
    'tests/offsetDemo.ldtk',
  ];

  test('get the tiles that LDtk stored from our run of their rules, but for where Perlin noise falls', async () => {
    let [all, same] = [0, 0];
    for (const path of paths.map((each) => join(folder, each))) {
      for (const { stored, ours, hasNoise } of await runsIn(path, readFileSync(path, 'utf8'))) {
        // Where a rule with noise fired is taken from the stored tiles. All else about it is ours to get right.
        expect(ours(hasNoise).sort().join('\n') === stored.sort().join('\n'), path).toBe(true);
        const own = new Set(ours(false));
        [all, same] = [all + stored.length, same + stored.filter((tile) => own.has(tile)).length];
      }
    }
    expect(all).toBe(60787);
    expect(same / all).toBeGreaterThan(0.89);
  });

  test.each(['AutoLayers_2_stamps', 'AutoLayers_5_Advanced', 'AutoLayers_7_Biomes'])(
    'are written back with the same tiles: %s',
    async (name) => {
      const text = readFileSync(join(folder, `samples/${name}.ldtk`), 'utf8');
      const bundle = await bakeRecipe(
        {
          pieces: [{ from: 'world.ldtk', boundary: 'map' }],
          openAir: true,
          layout: { kind: 'route', sections: [{ id: 'only', pieces: 1 }] },
        },
        { 'world.ldtk': text },
      );
      const [theirs, ours] = [JSON.parse(text), await writtenOf(bundle, generate(bundle, { seed: 1 }))];
      for (const { __identifier, autoLayerTiles } of theirs.levels[0].layerInstances)
        expect(named(ours.levels[0].layerInstances, __identifier).autoLayerTiles).toEqual(autoLayerTiles);
    },
  );
});
