import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import { placePoint } from '../../src/core/geometry.ts';
import { generate } from '../../src/index.ts';
import { loadRecipe, saveLevel } from '../../src/node/index.ts';
import { bakeRecipe, describeData, refusalOf, scratch } from '../helpers.js';
import {
  bakeLdtk,
  bakeRoom,
  IMAGES,
  layer,
  objects,
  ONE_ROOM,
  pieceOf,
  property,
  sheet,
  tmj,
  write,
} from './drawings.js';
import { faultsOfProject } from './ldtk-editor.js';

const FLOOR = layer('Floor', ['1111', '1111', '1111']);
const member = (name, value, type, propertyType) => ({ ...property(name, value, type), propertyType });
const classOf = (name, members, useAs = ['property', 'object', 'tile', 'map']) => ({
  name,
  type: 'class',
  members,
  useAs,
});
const project = (...propertyTypes) => JSON.stringify({ propertyTypes });
const valueOf = ({ properties }, name) => properties.find((each) => each.name === name)?.value;

async function objectsIn(bundle, level) {
  const [{ content }] = await write('tmj', bundle, level);
  return JSON.parse(content).layers.flatMap((each) => each.objects ?? []);
}

describe('the classes of a Tiled project', () => {
  const GAME = project(
    classOf('Stats', [member('life', 3), member('speed', 1), member('friend', 0, 'object')]),
    classOf('Mob', [
      member('angry', true),
      member('stats', { life: 9 }, 'class', 'Stats'),
      member('brain', 'ai.lua', 'file'),
    ]),
    classOf('Wall', [member('solid', true)]),
    classOf('Note', [member('text', 'hello')], ['property']),
  );
  const tilesets = [sheet('tiles', 1, [4, 4], { tiles: [{ id: 1, type: 'Wall' }] })];
  const dataOf = async (things) => {
    const map = tmj([FLOOR, objects('Things', things)], { tilesets });
    return (await pieceOf(map, {}, {}, { '../game.tiled-project': GAME })).shape.objects.map(({ data }) => data);
  };

  test('give their defaults, under what is set at any depth', async () => {
    const stats = { name: 'stats', type: 'class', propertytype: 'Stats', value: { speed: 2, friend: 1 } };
    const mobs = [{ at: [1, 1], type: 'Mob' }, { at: [3, 1], type: 'Mob', properties: [property('angry', false), stats] }]; // prettier-ignore
    expect(await dataOf(mobs)).toEqual([
      { angry: true, stats: { life: 9, speed: 1, friend: null }, brain: '../ai.lua' },
      { angry: false, stats: { life: 9, speed: 2, friend: [-2, 0] }, brain: '../ai.lua' },
    ]);
  });

  test("count only where they may be used, and a tile's only for objects of its class", async () => {
    const tile = { at: [1, 2], size: [1, 1], gid: 2 };
    const map = tmj([FLOOR, objects('Things', [tile, { ...tile, type: 'Note' }])], { tilesets });
    const { shape } = await pieceOf(map, { solid: [] }, {}, { 'game.tiled-project': GAME });
    expect(shape.objects.map(({ data }) => data)).toEqual([{ solid: true }, undefined]);
  });

  test('make tiles solid', async () => {
    const map = tmj([layer('Floor', ['121'])], { tilesets });
    expect((await pieceOf(map, {}, {}, { 'game.tiled-project': GAME })).shape.cells).toEqual(['.#.']);
  });

  test('may not lie within themselves', async () => {
    const files = { 'a.tiled-project': project(classOf('Ring', [member('next', {}, 'class', 'Ring')])) };
    const refusal = await refusalOf(() => pieceOf(tmj([FLOOR], { class: 'Ring' }), {}, {}, files));
    expect(refusal).toMatchObject([{ code: 'too-large', file: 'a.tiled-project' }]);
  });
});

describeData('copyleft-tiled-examples', "Tiled's own project", (folder) => {
  test('gives its triggers their members', async () => {
    const recipe = JSON.stringify({
      format: 1,
      pieces: [{ id: 'room', from: join(folder, 'orthogonal-outside.tmx') }],
      layout: ONE_ROOM,
    });
    const { shape } = (await loadRecipe(join(scratch({ 'level.json': recipe }), 'level.json'))).recipe.pieces[0];
    const scripts = shape.objects.filter(({ actor }) => /NPC|Trigger/.test(actor)).map(({ data }) => data.script);
    expect(new Set(scripts)).toEqual(new Set(['', join(folder, 'chest-discovered.lua')]));
  });
});

test('a property that names a file leads to it from the written map', async () => {
  const properties = [property('script', '../code/open.lua', 'file'), property('scene', 'res://a.tscn', 'file')];
  const tilesets = [sheet('../tiles', 1, [4, 4], { tiles: [{ id: 0, properties }] })];
  const folder = scratch({
    ...IMAGES,
    'rooms/room.tmj': tmj([FLOOR, objects('Things', [{ at: [1, 1], name: 'chest', properties }])], {
      properties,
      tilesets,
    }),
    'level.json': JSON.stringify({ format: 1, pieces: [{ from: 'rooms/room.tmj' }], layout: ONE_ROOM }),
  });
  const [bundle, out] = [await loadRecipe(join(folder, 'level.json')), join(folder, 'out/deep')];
  const level = generate(bundle, { seed: 1 });
  expect(level.actors[0].data).toEqual({ script: 'code/open.lua', scene: 'res://a.tscn' });
  await saveLevel(bundle, level, { to: ['tmx', 'ldtk'], out });
  for (const [format, count] of [
    ['tmx', 3],
    ['ldtk', 2],
  ]) {
    // prettier-ignore
    const text = readFileSync(join(out, `level-1.${format}`), 'utf8');
    const paths = [...text.matchAll(/(?:value=|"__value":)"([^"]*open.lua)"/g)].map(([, path]) => resolve(out, path));
    expect(paths).toEqual(new Array(count).fill(join(folder, 'code/open.lua')));
    expect(text).toContain('"res://a.tscn"');
  }
});

describe('in every copy of a room', () => {
  const WALLS = layer('Walls', ['##.##', '#...#', '.....', '#...#', '##.##']);
  const keys = { doors: 'openings', turn: true, mirror: true };
  const layout = { kind: 'route', sections: [{ id: 'all', pieces: 8 }] };
  const opens = [property('opens', 2, 'object')];
  const gate = { at: [3.5, 2.5], type: 'gate' };

  test.each(['lever', 'socket'])("the reference of a %s leads to that copy's object", async (type) => {
    const map = tmj([WALLS, objects('Things', [{ at: [1.5, 1.5], type, name: 'post', properties: opens }, gate])]);
    const spawn = type === 'socket' ? { actors: { lever: { needs: { tags: 'post' } } }, spawn: { lever: 8 } } : {};
    const bundle = await bakeRoom(map, keys, { layout, ...spawn });
    const level = generate(bundle, { seed: 1 });
    const levers = level.actors.filter(({ actor }) => actor === 'lever');
    expect(levers).toHaveLength(8);
    for (const lever of levers) {
      const target = level.actors.find((each) => each.actor === 'gate' && each.in === lever.in);
      expect(placePoint({ mirror: false, ...lever }, lever.data.opens)).toEqual(target.at);
    }
  });

  test('references of objects and of layers follow in the written map', async () => {
    const things = objects('Things', [{ at: [1.5, 1.5], type: 'lever', properties: opens }, gate], {
      properties: opens,
    });
    const bundle = await bakeRoom(tmj([WALLS, things]), keys, { layout });
    const all = await objectsIn(bundle, generate(bundle, { seed: 1 }));
    const ofType = (wanted) => all.filter(({ type }) => type === wanted);
    const gates = ofType('gate').map(({ id }) => id);
    expect(new Set(all.map(({ id }) => id)).size).toBe(all.length);
    expect(ofType('lever').map((each) => valueOf(each, 'opens'))).toEqual(gates);
    expect(ofType('piece').map((each) => valueOf(each, 'Things/opens'))).toEqual(gates);
  });

  test('objects without ids are not left out together', async () => {
    const things = objects('Things', [{ at: [2.5, 0.5], type: 'mat', id: undefined }, { ...gate, id: undefined }]); // prettier-ignore
    const bundle = await bakeRoom(tmj([WALLS, things]), keys, { layout });
    const level = generate(bundle, { seed: 1 });
    expect(level.actors.length).toBeLessThan(16);
    expect((await objectsIn(bundle, level)).filter(({ type }) => type === 'gate')).toHaveLength(8);
  });

  test("a part's actors are written once, whichever of it and its holder has art", async () => {
    const pieces = [
      { id: 'room', map: ['######', '#....#', '#....#', '#....#', '######'], parts: [{ use: 'drawn', at: [1, 1] }] },
      { from: 'drawn.tmj', parts: [{ use: 'typed', at: [1, 1] }] },
      { id: 'typed', map: ['v'], legend: { v: { actor: 'vase' } } },
    ];
    const files = { ...IMAGES, 'drawn.tmj': tmj([FLOOR, objects('Things', [gate])]) };
    for (const use of ['room', 'drawn']) {
      const bundle = await bakeRecipe(
        { pieces, layout: { kind: 'route', sections: [{ id: 'a', use, pieces: 1 }] } },
        files,
      );
      const types = (await objectsIn(bundle, generate(bundle, { seed: 1 }))).map(({ type }) => type);
      expect(types.filter((type) => /gate|vase/.test(type)).sort()).toEqual(['gate', 'vase']);
    }
  });
});

describe('a reference to an entity of another LDtk level', () => {
  const grid = ['11111', '00000', '11111'];
  const fieldInstances = [{ __identifier: 'opens', __type: 'EntityRef', __value: { entityIid: 'far', levelIid: 'b' } }];
  const levels = [
    { name: 'a', grid, entities: [{ __identifier: 'Lever', px: [8, 4], fieldInstances }] },
    { name: 'b', grid, entities: [{ __identifier: 'Gate', iid: 'far', px: [8, 4] }] },
  ];

  async function written(...uses) {
    const sections = uses.map((use, index) => ({ id: `s${index}`, use, pieces: 1 }));
    const bundle = await bakeLdtk(levels, { doors: 'openings' }, { layout: { kind: 'route', sections } });
    const level = generate(bundle, { seed: 1 });
    const world = JSON.parse((await write('ldtk', bundle, level))[0].content);
    expect(faultsOfProject(world)).toEqual([]);
    const entities = world.levels[0].layerInstances.flatMap((each) => each.entityInstances);
    const [levers, gates] = ['Lever', 'Gate'].map((name) => entities.filter((each) => each.__identifier === name));
    return { level, gates, targets: levers.map((each) => each.fieldInstances[0].__value?.entityIid) };
  }

  test('leads to its nearest copy', async () => {
    const { level, gates, targets } = await written('a', 'b', 'b', 'a');
    expect(targets).toEqual(gates.map(({ iid }) => iid));
    expect(level.actors[0].data).toEqual({ opens: level.actors[1].data });
  });

  test('is unset where that level is not used', async () => {
    expect((await written('a', 'a')).targets).toEqual([undefined, undefined]);
  });
});
