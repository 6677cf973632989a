import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readLdtk } from '../../src/formats/ldtk/read.ts';
import { readTiled } from '../../src/formats/tiled/read.ts';
import { tileOf } from '../../src/model/tilesets.ts';
import { describeData, refusalOf } from '../helpers.js';

const TILED_SETS = [
  'copyleft-tiled-examples',
  'tiled-pytiled-parser',
  'tiled-rooms-edgar-godot',
  'tiled-rs-tiled',
  'tiled-sticker-knight',
];
const KINDS = { tiles: 'tilelayer', objects: 'objectgroup', image: 'imagelayer', group: 'group' };

const expectedIn = (folder) => Object.entries(JSON.parse(readFileSync(join(folder, 'expected.json'), 'utf8')).files);
const triples = ({ tiles }) => Array.from({ length: tiles.length / 3 }, (_, i) => tiles.slice(3 * i, 3 * i + 3));

function open(folder, file, reader) {
  const read = async (path) => (existsSync(join(folder, path)) ? readFileSync(join(folder, path)) : undefined);
  return reader(file, readFileSync(join(folder, file)), { read, files: { read, glob: async () => [] } });
}

function countTiled(layer) {
  const counts = { path: layer.path, type: KINDS[layer.kind] };
  if (layer.kind === 'objects') return { ...counts, objects: layer.objects.length };
  if (layer.kind !== 'tiles') return counts;
  const tiles = triples(layer);
  const [xs, ys] = [0, 1].map((axis) => tiles.map((tile) => tile[axis]));
  const usedCells = tiles.length ? [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)] : null;
  return { ...counts, nonEmpty: tiles.length, flagged: tiles.filter(([, , gid]) => gid >>> 28).length, usedCells };
}

for (const set of TILED_SETS) {
  describeData(set, `the maps of ${set}`, (folder) => {
    test.each(expectedIn(folder))('%s', async (file, expected) => {
      if (!['orthogonal', 'isometric'].includes(expected.orientation)) {
        const [{ code, message }] = await refusalOf(() => open(folder, file, readTiled));
        expect([code, message]).toEqual(['unsupported-orientation', expect.stringContaining(expected.orientation)]);
        return;
      }
      const drawing = await open(folder, file, readTiled);
      expect(drawing.size).toEqual(expected.infinite ? undefined : [expected.width, expected.height]);
      expect(drawing.cell).toEqual([expected.tilewidth, expected.tileheight]);
      // A template may bring a tileset that the map does not list.
      const templated = /template/.test(readFileSync(join(folder, file), 'utf8'));
      if (!templated) expect(drawing.tilesets).toHaveLength(expected.tilesetCount);
      expect(drawing.layers.map(countTiled)).toEqual(expected.layers.map(({ encoding, ...layer }) => layer));
    });
  });
}

function countLdtk(drawing, id) {
  const layers = drawing.layers.filter(({ path }) => path[0] === id);
  const tiles = layers.filter(({ kind }) => kind === 'tiles').flatMap(triples);
  const isValue = ([, , gid]) => tileOf(drawing.tilesets, gid).tileset.values;
  const painted = tiles.filter((tile) => !isValue(tile));
  const entities = {};
  for (const object of layers.flatMap(({ objects = [] }) => objects)) {
    entities[object.class] = (entities[object.class] ?? 0) + 1;
  }
  return {
    intGridNonZero: tiles.length - painted.length,
    tiles: painted.length,
    distinctTilePositions: new Set(painted.map(([x, y]) => `${x},${y}`)).size,
    entities,
  };
}

describeData('ldtk-samples', 'the LDtk samples', (folder) => {
  test.each(expectedIn(folder))('%s', async (file, expected) => {
    const drawings = await open(folder, file, readLdtk);
    expect(drawings).toHaveLength(expected.levelCount);
    expected.levels.forEach(({ id, world, px, layers }, index) => {
      const drawing = drawings[index];
      expect([id, `${world}.${id}`]).toContain(drawing.name);
      expect(drawing.size).toEqual(px.map((pixels) => Math.ceil(pixels / drawing.cell[0])));
      const names = drawing.layers.filter(({ kind }) => kind !== 'image').map(({ path }) => path[0]);
      expect([...new Set(names)].reverse()).toEqual(layers.map((layer) => layer.id));
      for (const { id, type, cells, gridSize, ...counts } of layers) expect(countLdtk(drawing, id)).toEqual(counts);
    });
  });
});
