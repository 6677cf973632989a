// The rules by which YATI and SuperTiled2Unity decide what collides, as their source has them.
import { expect, test } from 'vitest';
import { composeCollision, generate } from '../../src/index.ts';
import { bakeRecipe } from '../helpers.js';
import { bakeRoom, CELL, layer, objects, property, sheet, tmj, write } from './drawings.js';

const valueIn = ({ properties = [] }, name) => properties.find((each) => each.name === name)?.value;

const IMPORTERS = {
  YATI: {
    takes: () => true,
    isSolid: (object) =>
      !/^(area|navigation|occluder|line|path|polygon)$/.test(valueIn(object, 'godot_node_type') ?? object.type),
  },
  SuperTiled2Unity: {
    takes: ({ visible }) => visible,
    isSolid: (object, holder) => !(valueIn(holder, 'unity:IsTrigger') ?? valueIn(object, 'unity:IsTrigger')),
  },
};

const mapOf = async (bundle, level = generate(bundle, { seed: 1 })) =>
  JSON.parse((await write('tmj', bundle, level))[0].content);
const cellTiles = ({ tilesets }) => tilesets.find(({ name }) => name === 'Cells');

/** For each cell, whether a body covers its middle. */
function solidCells(map, { takes, isSolid }) {
  const layers = map.layers.filter(takes);
  const shapesOf = (gid) =>
    cellTiles(map).tiles.find(({ id }) => id === gid - cellTiles(map).firstgid)?.objectgroup?.objects ?? [];
  const bodies = layers.flatMap(
    (holder) => holder.objects?.filter((object) => !object.gid && isSolid(object, holder)) ?? [],
  );
  return Array.from({ length: map.width * map.height }, (_, cell) => {
    const covers =
      (left, top) =>
      ({ x, y, width, height }) =>
        x < left && left < x + width && y < top && top < y + height;
    const [x, y] = [cell % map.width, Math.floor(cell / map.width)].map((index) => (index + 0.5) * CELL);
    return (
      bodies.some(covers(x, y)) ||
      layers.some(({ data }) => data && shapesOf(data[cell]).some(covers(CELL / 2, CELL / 2)))
    );
  });
}

const THINGS = [
  { at: [2, 1], size: [1, 1], type: 'gem' },
  { at: [1, 1], size: [3, 3] },
  { at: [3, 3], size: [1, 1], type: 'pillar' },
  ...[0, 4].map((x) => ({ at: [x, 2], size: [1, 1], type: 'door' })),
];
const LAYOUT = { layout: { kind: 'route', sections: [{ id: 'all', pieces: 2 }] } };
const roomWith = (things) =>
  bakeRoom(
    tmj([layer('Walls', ['22222', '2...2', '.....', '2...2', '22222']), objects('Things', things)]),
    { solid: ['Walls', { class: 'pillar' }], doors: { class: 'door' } },
    LAYOUT,
  );

test.each(Object.keys(IMPORTERS))('in %s walls collide, and markers do not', async (name) => {
  const bundle = await roomWith(THINGS);
  const level = generate(bundle, { seed: 1 });
  const map = await mapOf(bundle, level);
  const walls = Array.from(composeCollision(bundle, level).cells, (code) => String.fromCharCode(code) === '#');
  expect(solidCells(map, IMPORTERS[name])).toEqual(walls);
  const guides = map.layers.filter(IMPORTERS[name].takes).filter(({ opacity }) => opacity === 0);
  expect(guides.map((each) => each.name)).toEqual(['Collision', 'Pieces', 'Doors']);
});

test('what a designer has told an importer stays', async () => {
  const told = [
    { at: [1, 1], size: [1, 1], type: 'rigidbody' },
    { at: [2, 1], size: [1, 1], type: 'ball', properties: [property('godot_node_type', 'rigidbody')] },
    { at: [3, 1], size: [1, 1], type: 'navigation', properties: [property('unity:IsTrigger', false)] },
  ];
  const { layers } = await mapOf(await roomWith([...told, ...THINGS]));
  expect(layers[1].objects.slice(0, 3).map(({ properties = [] }) => properties)).toEqual(
    told.map(({ properties = [] }) => properties),
  );
});

test('a platform holds from above alone', async () => {
  const pieces = [{ id: 'room', map: ['#####', '+...+', '#.=.#', '#####'] }];
  const { tiles } = cellTiles(await mapOf(await bakeRecipe({ view: 'side', pieces, ...LAYOUT })));
  const shaped = tiles.filter(({ objectgroup }) => objectgroup);
  expect(
    Object.fromEntries(
      shaped.map(({ type, objectgroup }) => [type, valueIn(objectgroup.objects[0], 'one_way') ?? false]),
    ),
  ).toEqual({ solid: false, platform: true, outside: false, breakable: false });
});

test('on an isometric map the shape of a cell is its diamond', async () => {
  const tilesets = [sheet('iso', 1, [8, 4])];
  const bundle = await bakeRoom(
    tmj([layer('Floor', ['11', '11'])], { orientation: 'isometric', tilewidth: 8, tilesets }),
  );
  const [{ content }] = await write('tmx', bundle, generate(bundle, { seed: 1 }));
  expect(content).toMatch(/name="Cells".*\s*<grid orientation="isometric" width="8" height="4"\/>/);
  expect(cellTiles(await mapOf(bundle)).tiles[0].objectgroup.objects).toMatchObject([
    { x: 0, y: 0, width: 4, height: 4 },
  ]);
});
