import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { decode } from 'fast-png';
import { expect, test } from 'vitest';
import { generate } from '../../src/index.ts';
import { bakeRecipe, describeData } from '../helpers.js';
import {
  bakeRoom,
  BUSY_ROOM,
  CELL,
  filesOf,
  FLIP_X,
  IMAGES,
  layer,
  objects,
  pictureOf,
  posed,
  POSES,
  property,
  sheet,
  tmj,
  write,
} from './drawings.js';
import { entitiesIn, faultsOfProject, fieldsIn, keysIn, uidsIn } from './ldtk-editor.js';
import { exampleOf, gridVania } from './projects.js';

async function projectOf(bundle, seed = 1, files = undefined, level = generate(bundle, { seed })) {
  const written = filesOf(await write('ldtk', bundle, level, files));
  const project = JSON.parse(written['room.ldtk']);
  expect(faultsOfProject(project)).toEqual([]);
  return {
    project,
    written,
    called: (name) => entitiesIn(project).filter(({ __identifier }) => __identifier === name),
  };
}

const WALLS = ['22222', '2...2', '.....', '2...2', '22222'];
const route = (pieces) => ({ layout: { kind: 'route', sections: [{ id: 'all', pieces }] } });
const roomWith = (things, keys, pieces = 2, walls = WALLS) =>
  bakeRoom(
    tmj([layer('Walls', walls), objects('Things', things)]),
    { solid: 'Walls', doors: 'openings', ...keys },
    route(pieces),
  );

const TEXT = 'two\nlines';
const LAMPS = [
  { at: [1, 1], type: 'lamp', properties: [property('lit', true), property('glow', '#ff102030', 'color'), property('sign', TEXT), property('path', 'a\\new\nb'), { ...property('mood', 'calm'), propertytype: 'Mood' }] },
  { at: [3, 1], type: 'lamp', properties: [property('twin', 1, 'object'), { name: 'stats', type: 'class', value: { says: TEXT } }] },
  { at: [1, 1], type: 'beat', polyline: [[0, 0], [4, 4]], visible: false },
  { at: [1, 4], size: [1, 1], type: 'crate', gid: 3 },
  { at: [3, 4], size: [1, 1], type: 'crate', gid: 4 },
]; // prettier-ignore

test('fields keep their values, and a flag or colour is never null', async () => {
  const { called, written } = await projectOf(await roomWith(LAMPS));
  const [first, second] = called('lamp').map(fieldsIn);
  expect(first).toMatchObject({ lit: true, glow: '#102030', sign: TEXT, path: 'a\\new\nb', mood: 'calm' });
  expect(second).toMatchObject({ lit: false, glow: '#000000', sign: null, twin: { entityIid: called('lamp')[0].iid } });
  expect(JSON.parse(second.stats)).toEqual({ says: TEXT });
  expect(fieldsIn(called('beat')[0]).hidden).toBe(true);
  expect(called('crate').map(({ __tile }) => __tile.x / CELL)).toEqual([2, 3, 2, 3]);
  expect(written['room.ldtk']).toContain('"customCommands": [],');
});

test('the picture of a door that is walled up is left out', async () => {
  const doors = [0, 4].map((x) => ({ at: [x, 3], size: [1, 1], type: 'door', gid: 3 }));
  const { called } = await projectOf(await roomWith(doors, { doors: { class: 'door' } }));
  expect(
    called('door')
      .map(({ __grid }) => __grid[0])
      .sort(),
  ).toEqual([4, 5]);
});

test.each(POSES)("an entity's tile lies as in the picture at %j", async (pose) => {
  const bundle = await bakeRoom(tmj([layer('Empty', ['.']), objects('Things', [{ at: [0, 1], size: [1, 1], gid: FLIP_X + 2, type: 'lamp' }])]), { boundary: 'map' }); // prettier-ignore
  const level = posed(bundle, pose);
  const { project, written, called } = await projectOf(bundle, 1, undefined, level);
  const { tilesetUid, x, y } = called('lamp')[0].__tile;
  const { data, width } = decode(written[project.defs.tilesets.find(({ uid }) => uid === tilesetUid).relPath]);
  const pixels = (all, at) =>
    Array.from({ length: CELL * CELL }, (_, i) => 4 * at(i % CELL, Math.floor(i / CELL))).map(
      (i) => all[i + 3] && all[i],
    );
  expect(pixels(data, (u, v) => (y + v) * width + x + u)).toEqual(
    pixels((await pictureOf(bundle, level)).data, (u, v) => v * CELL + u),
  );
});

test('the editor keeps tiles that are tall, turned, faint or off the grid', async () => {
  const bundle = await bakeRoom(BUSY_ROOM);
  for (const pose of POSES) await projectOf(bundle, 1, undefined, posed(bundle, pose));
});

/** Expects that a name has one uid in all the projects, and a uid one name and one image. */
function expectAlike(projects) {
  const images = projects.flatMap(({ defs }) => defs.tilesets.map(({ relPath, uid }) => [relPath, uid]));
  for (const pairs of [projects.flatMap(uidsIn), images]) {
    const { size } = new Set(pairs.map(String));
    expect([0, 1].map((side) => new Set(pairs.map((pair) => pair[side])).size)).toEqual([size, size]);
  }
}

test('seeds that turn their rooms in other ways share one atlas', async () => {
  const bundle = await roomWith([LAMPS[3]], { turn: true }, 3, ['22.22', '2...2', '.....', '2..32', '22.22']);
  const projects = await Promise.all([1, 2, 3, 4, 5].map(async (seed) => (await projectOf(bundle, seed)).project));
  expectAlike(projects);
  // The designer's own, one for the walls and one for the crate.
  expect(new Set(projects.flatMap(({ defs }) => defs.tilesets.map(({ uid }) => uid))).size).toBe(3);
});

test('seeds that use other rooms share the atlas of tall tiles and of those off the grid', async () => {
  const tilesets = [sheet('tiles', 1, [CELL, CELL]), sheet('tall', 17, [CELL, 2 * CELL])];
  const room = (n) => {
    const trees = layer(
      'Trees',
      WALLS.map((_, y) => [0, y === 3 ? 17 + n : 0, 0, 0, 0]),
    );
    return tmj([layer('Walls', WALLS), trees, objects('Moss', [{ at: [1 + n / 4, 2.25], size: [1, 1], gid: 2 + n }])], {
      tilesets,
    });
  };
  const rooms = Object.fromEntries([0, 1, 2, 3].map((n) => [`${n}.tmj`, room(n)]));
  const pieces = [{ from: '*.tmj', solid: 'Walls', doors: 'openings', turn: true, mirror: true }];
  const bundle = await bakeRecipe({ pieces, ...route(2) }, { ...IMAGES, ...rooms });
  const projects = await Promise.all([1, 2, 3, 4].map(async (seed) => (await projectOf(bundle, seed)).project));
  const atlases = projects.flatMap(({ defs }) => defs.tilesets.map(({ relPath }) => relPath));
  expect(new Set(atlases.filter((path) => /Trees|Moss/.test(path))).size).toBe(2);
});

test('every actor has a name of its own in every seed, in any script', async () => {
  const names = ['ведро', 'крыса', '猫', '犬', 'bat-1', 'bat_1', 'épée', 'epee', 'Rat', 'rat'];
  const each = (value) => Object.fromEntries(names.map((name) => [name, value]));
  const pieces = [{ id: 'hall', map: ['#######', '#.....#', '+.....+', '#.....#', '#######'] }];
  const bundle = await bakeRecipe({ pieces, actors: each({}), spawn: each('0..1'), ...route(2) });
  const [classes, projects] = [new Set(), []];
  for (let seed = 1; seed <= 8; seed++) {
    const level = generate(bundle, { seed });
    const { project } = await projectOf(bundle, seed, undefined, level);
    projects.push(project);
    for (const { id, actor } of level.actors)
      classes.add(`${actor} ${entitiesIn(project).find((entity) => fieldsIn(entity).id === id).__identifier}`);
  }
  expectAlike(projects);
  expect(new Set([...classes].map((pair) => pair.split(' ')[1])).size).toBe(names.length);
  expect(classes.size).toBe(names.length);
  expect([...classes]).toEqual(expect.arrayContaining(['bat_1 bat_1', 'epee epee', '猫 u732B']));
  expect(new Set(projects.map(({ defs }) => String(defs.entities.map(({ identifier }) => identifier)))).size).toBe(1);
});

describeData('ldtk-samples', "beside LDtk's own projects", (folder) => {
  const real = readdirSync(join(folder, 'samples'))
    .filter((name) => name.endsWith('.ldtk'))
    .map((name) => JSON.parse(readFileSync(join(folder, 'samples', name), 'utf8')))
    .filter(({ jsonVersion, externalLevels }) => jsonVersion === '1.5.3' && !externalLevels);
  const theirs = keysIn(real);

  test.each([
    ['GridVania', () => gridVania(folder, 3)],
    ['the crypt', () => exampleOf('crypt')],
    ['a room with fields of every kind', async () => ({ bundle: await roomWith(LAMPS) })],
  ])('that of %s has just the keys that they have', async (_, open) => {
    const { bundle, files } = await open();
    const [{ project }, other] = [await projectOf(bundle, 1, files), await projectOf(bundle, 2, files)];
    expectAlike([project, other.project]);
    const ours = keysIn(project);
    expect(ours.size).toBeGreaterThan(10);
    for (const [place, lists] of ours)
      expect([...theirs.get(place)], place).toEqual(expect.arrayContaining([...lists]));
  });
});
