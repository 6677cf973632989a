import { join } from 'node:path';
import { deflateSync } from 'node:zlib';
import { decode } from 'fast-png';
import { expect, test } from 'vitest';
import { checkImages } from '../../src/bake/check-images.ts';
import { writeLevel } from '../../src/formats/index.ts';
import { generate } from '../../src/index.ts';
import { pngOfAseprite } from '../../src/node/aseprite.ts';
import { filesOf, loadRecipe } from '../../src/node/index.ts';
import { refusalOf, scratch } from '../helpers.js';
import { aseprite, cel, chunk, layerChunk, pack } from './aseprite.js';
import { layer, sheet, tmj } from './drawings.js';

const [RED, BLUE, CLEAR] = [
  [255, 0, 0, 255],
  [0, 0, 255, 255],
  [0, 0, 0, 0],
];
const pixelsOf = (file) => [...decode(pngOfAseprite(file, 't.ase')).data];
const both = (...layers) =>
  aseprite([2, 1], [...layers, cel(0, [2, 1], [RED, RED]), cel(layers.length - 1, [1, 1], [BLUE], { x: 1 })]);

test.each([
  ['one over the other', both(layerChunk(), layerChunk()), BLUE],
  ['hidden', both(layerChunk(), layerChunk({ flags: 0 })), RED],
  ['for reference', both(layerChunk(), layerChunk({ flags: 65 })), RED],
  ['in a hidden group', both(layerChunk(), layerChunk({ flags: 0, type: 1 }), layerChunk({ level: 1 })), RED],
  ['in a group that shows', both(layerChunk(), layerChunk({ type: 1, opacity: 0 }), layerChunk({ level: 1 })), BLUE],
  ['partly clear', both(layerChunk(), layerChunk({ opacity: 51 })), [204, 0, 51, 255]],
  ['added', both(layerChunk(), layerChunk({ blend: 16 })), [255, 0, 255, 255]],
])('a layer that is %s is drawn so', (_, file, color) => expect(pixelsOf(file)).toEqual([...RED, ...color]));

test('greys, palettes and tilemaps give their colours', () => {
  expect(pixelsOf(aseprite([1, 1], [layerChunk(), cel(0, [1, 1], [90, 255])], 16))).toEqual([90, 90, 90, 255]);
  const palette = chunk(
    0x2019,
    pack(
      [4, 2],
      [4, 0],
      [4, 1],
      [8],
      [2],
      RED.map((value) => [1, value]),
      [2],
      BLUE.map((value) => [1, value]),
    ),
  );
  const indexed = (flags) => pixelsOf(aseprite([2, 1], [palette, layerChunk({ flags }), cel(0, [2, 1], [0, 1])], 8));
  expect([indexed(1), indexed(9)]).toEqual([
    [...CLEAR, ...BLUE],
    [...RED, ...BLUE],
  ]);

  const tiles = deflateSync(Buffer.from([CLEAR, CLEAR, RED, BLUE].flat()));
  const tileset = chunk(0x2023, pack([4, 0], [4, 2], [4, 2], [2, 2], [2, 1], [16], [2], [4, tiles.length]), tiles);
  const masks = [0x1fffffff, 0x80000000, 0x40000000, 0x20000000].map((mask) => [4, mask]);
  const map = chunk(
    0x2005,
    pack([6], [1, 255], [2, 3], [7], [2, 2], [2, 1], [2, 32], masks, [10]),
    deflateSync(pack([4, 1], [4, 0x80000001])),
  );
  expect(pixelsOf(aseprite([4, 1], [tileset, layerChunk({ type: 2 }), map]))).toEqual([RED, BLUE, BLUE, RED].flat());
});

test.each([
  ['is cut short', both(layerChunk(), layerChunk()).subarray(0, -6), 'ends too soon'],
  ['is something else', Buffer.alloc(200), 'no Aseprite file'],
  ['is huge', aseprite([60000, 60000], []), '60000×60000'],
  ['blends by hue', both(layerChunk(), layerChunk({ blend: 12 })), 'blends by hue'],
])('a file that %s is refused', async (_, file, words) => {
  expect(await refusalOf(() => pixelsOf(file))).toMatchObject([
    { code: 'bad-file', message: expect.stringContaining(words) },
  ]);
});

function projectWith(image, content) {
  const tilesets = [sheet('tiles', 1, [4, 4], { image, imagewidth: 4, imageheight: 4 })];
  return scratch({
    [image]: content,
    'room.tmj': tmj([layer('Floor', ['#'])], { tilesets }),
    'level.yaml':
      'format: 1\npieces: [{ from: room.tmj }]\nlayout: { kind: route, sections: [{ id: all, pieces: 1 }] }',
  });
}

test('a tileset is drawn, and maps name a PNG of it', async () => {
  const folder = projectWith('t.aseprite', aseprite([4, 4], [layerChunk(), cel(0, [4, 4], Array(16).fill(BLUE))]));
  const bundle = await loadRecipe(join(folder, 'level.yaml'), {
    onWarning: (each) => expect.unreachable(each.message),
  });
  const write = (format) => writeLevel(format, bundle, generate(bundle, { seed: 1 }), { files: filesOf(bundle) });
  expect(bundle.assets).toEqual(['t.aseprite.png']);
  const copy = (await write('tmj')).find(({ path }) => /^art\/t_aseprite-.*\.png$/.test(path));
  expect([...decode(copy.content).data]).toEqual(Array(16).fill(BLUE).flat());
  expect([...decode((await write('png'))[0].content).data.subarray(0, 4)]).toEqual(BLUE);
  expect(await checkImages([bundle], filesOf(bundle))).toEqual([]);
});

test.each(['t.aseprite', 't.png', 't.bmp'])('a damaged %s stops no level, and is reported', async (image) => {
  const bundle = await loadRecipe(join(projectWith(image, 'not an image'), 'level.yaml'));
  expect(generate(bundle, { seed: 1 }).pieces).toHaveLength(1);
  expect(await checkImages([bundle], filesOf(bundle))).toMatchObject([
    { kind: 'warning', code: 'bad-file', file: image },
  ]);
});
