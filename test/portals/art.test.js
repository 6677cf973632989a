import { join } from 'node:path';
import { NodeIO } from '@gltf-transform/core';
import { describe, expect, test } from 'vitest';
import { writeLevel } from '../../src/formats/index.ts';
import { composeTiles, generate, levelsOf, packagesOf, tileOf } from '../../src/index.ts';
import { loadRecipe } from '../../src/node/index.ts';
import { bakeRecipe, ROOT } from '../helpers.js';
import { bakeWith, FLOORS, PIECES, route } from './kit.js';

/** The cells whose topmost tile is of this tileset, with the tile's number. */
function cellsShowing(bundle, level, name) {
  const map = composeTiles(bundle, level);
  const layers = map.layers.filter(({ gids, name: layer }) => gids && !['Light', 'Above', 'Props'].includes(layer));
  return [...layers[0].gids.keys()].flatMap((cell) => {
    const gid = layers.findLast(({ gids }) => gids[cell])?.gids[cell];
    const tile = gid && tileOf(map.tilesets, gid);
    return tile?.tileset?.name === name ? [[cell % map.width, Math.floor(cell / map.width), tile.id]] : [];
  });
}

describe('the art of a portal', () => {
  test('lies around both of its ends', async () => {
    const bundle = await loadRecipe(join(ROOT, 'examples/donjon/donjon.yaml'));
    for (const each of levelsOf(bundle, generate(bundle, { seed: 2 }))) {
      const { portals = [], entrance, start } = each.level;
      const around = ([x, y], first) =>
        Array.from({ length: 9 }, (_, i) => [x - 1.5 + (i % 3), y - 1.5 + Math.floor(i / 3), first + i]);
      const expected = [...portals.flatMap(({ at }) => around(at, 0)), ...(entrance ? around(start, 9) : [])];
      expect(cellsShowing(each.bundle, each.level, 'stairs').sort()).toEqual(expected.sort());
      const pieces = packagesOf(each.bundle, each.level).flatMap(({ assets }) => assets.map(({ name }) => name));
      expect([pieces.includes('down'), pieces.includes('up')]).toEqual([portals.length > 0, Boolean(entrance)]);
    }
  });

  test('lies over the floor though it has a layer of its own, and in the wall at a door', async () => {
    const drawn = (name, side) =>
      JSON.stringify({
        type: 'map',
        orientation: 'orthogonal',
        ...{ width: side, height: side, tilewidth: 8, tileheight: 8 },
        tilesets: [
          {
            firstgid: 1,
            name,
            image: `${name}.png`,
            imagewidth: 8,
            imageheight: 8,
            tilewidth: 8,
            tileheight: 8,
            tilecount: 1,
            columns: 1,
          },
        ],
        layers: [{ type: 'tilelayer', name, width: side, height: side, data: new Array(side * side).fill(1) }],
      });
    const recipe = {
      options: FLOORS,
      pieces: [
        { from: 'arch.tmj', solid: [] },
        { from: 'room.tmj', solid: [], doors: [{ at: [2.5, 5], width: 1 }] },
      ],
      layout: { kind: 'graph', rooms: { only: { use: 'room' } } },
      portals: { cave: { floors: 'depth', door: true, art: 'arch' } },
    };
    const bundle = await bakeRecipe(recipe, { 'arch.tmj': drawn('arch', 1), 'room.tmj': drawn('floor', 5) });
    expect(cellsShowing(bundle, generate(bundle, { seed: 1 }), 'arch')).toEqual([[2, 4, 0]]);
  });

  test('is a node of the glb, at both ends', async () => {
    const pieces = [
      ...PIECES,
      {
        id: 'hatch',
        boxes: [
          [
            [0, 0, 0],
            [1, 1, 0.2],
          ],
        ],
      },
    ];
    const keys = {
      pieces,
      options: { depth: [1, 2] },
      entrance: 'hatch',
      portals: { down: { floors: 'depth', art: 'hatch' } },
    };
    const bundle = await bakeWith(route(keys));
    const level = generate(bundle, { seed: 1 });
    const files = await writeLevel('glb', bundle, level);
    const found = [];
    for (const { content } of files.filter(({ path }) => path.endsWith('.glb'))) {
      const nodes = (await new NodeIO().readBinary(content)).getRoot().listNodes();
      for (const node of nodes.filter((each) => each.getName() === 'hatch')) {
        const [x, , y] = node.getWorldTranslation().map((value) => Math.round(value * 100) / 100 + 0.5);
        found.push([node.getExtras().kind, x, y, node.listChildren().length]);
        node.traverse((each) => expect(each.getName()).not.toBe('collider'));
      }
    }
    expect(found).toEqual([
      ['portal', ...level.goal.slice(0, 2), 1],
      ['entrance', ...level.portals[0].level.start.slice(0, 2), 1],
    ]);
  });
});
