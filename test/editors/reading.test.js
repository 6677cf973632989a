import { encode } from 'fast-png';
import { gzipSync, zlibSync } from 'fflate';
import jpeg from 'jpeg-js';
import { describe, expect, test } from 'vitest';
import { decodeImage } from '../../src/formats/png/decode.ts';
import { bakeRecipe, refusalOf } from '../helpers.js';
import { bakeRoom, FLIP_X, IMAGES, layer, objects, ONE_ROOM, pieceOf, property, sheet, tmj } from './drawings.js';

const TILESET =
  '<tileset firstgid="1" name="t" tilewidth="4" tileheight="4"><image source="tiles.png" width="16" height="16"/></tileset>';
const tmx = (body, head = TILESET) =>
  `<?xml version="1.0"?>\n<map orientation="orthogonal" width="2" height="2" tilewidth="4" tileheight="4">\n${head}\n${body}\n</map>`;
const packed = (compression, bytes) =>
  tmx(
    `<layer name="Walls"><data encoding="base64" compression="${compression}">${Buffer.from(bytes).toString('base64')}</data></layer>`,
  );
const bakeTmx = (text, files) =>
  bakeRecipe(
    { pieces: [{ from: 'maps/room.tmx' }], layout: ONE_ROOM },
    { 'maps/room.tmx': text, 'maps/tiles.png': IMAGES['tiles.png'], ...files },
  );
const csv = (cells) => `<layer name="Walls"><data encoding="csv">${cells}</data></layer>`;

describe('a map as people save it', () => {
  test('may have a byte-order mark, CRLF, backslashes and accents', async () => {
    const text = `\ufeff${tmx(csv('\n1,0,\n0,0\n'), '<tileset firstgid="1" source="..\\décor\\set.tsx"/>').replaceAll('\n', '\r\n')}`;
    const bundle = await bakeTmx(text, {
      'décor/set.tsx': TILESET.replace('tiles.png', 'img\\tiles.png'),
      'décor/img/tiles.png': IMAGES['tiles.png'],
    });
    expect(bundle.recipe.pieces[0].shape.cells).toEqual(['#.', '..']);
    expect(bundle.assets).toEqual(['décor/img/tiles.png']);
  });

  test('loses the hexagonal flag and keeps the other three', async () => {
    const { shape } = await pieceOf(tmj([layer('a', [[2 + 0xf0000000]])]));
    expect(shape.art.layers[0].tiles).toEqual([0, 0, 2 + 0xe0000000]);
  });

  test('passes the offset, opacity and visibility of groups down', async () => {
    const inner = {
      type: 'group',
      name: 'b',
      offsetx: 4,
      opacity: 0.5,
      layers: [objects('c', [{ at: [1, 1], name: 'x', point: true }])],
    };
    const { shape } = await pieceOf(
      tmj([{ type: 'group', name: 'a', offsety: 8, opacity: 0.5, visible: false, layers: [inner] }]),
    );
    expect(shape.art.layers[2]).toMatchObject({ path: ['a', 'b', 'c'], opacity: 0.25, hidden: true });
    expect(shape.objects[0].at).toEqual([2, 3, 0]);
  });

  test.each([
    [undefined, 0, [5, 3.5, 0]],
    [undefined, 90, [4.5, 5, 0]],
    ['center', 90, [4, 4, 0]],
    ['topright', 0, [3, 4.5, 0]],
  ])('anchors a tile object at %s, rotated by %i', async (objectalignment, rotation, middle) => {
    const things = objects('o', [{ at: [4, 4], size: [2, 1], gid: 1, rotation, class: 'crate' }]);
    const { shape } = await pieceOf(tmj([things], { tilesets: [sheet('tiles', 1, [4, 4], { objectalignment })] }));
    expect(shape.objects).toEqual([{ actor: 'crate', at: middle, turn: rotation, size: [2, 1] }]);
  });

  test('takes an object from its template and its tile, under its own values', async () => {
    const tiles = [{ id: 2, type: 'chest', properties: [property('gold', 1), property('wood', true)] }];
    const files = {
      'set.tsj': JSON.stringify(sheet('tiles', undefined, [4, 4], { tiles })),
      'chest.tx': `<template><tileset firstgid="7" source="set.tsj"/><object gid="${9 + FLIP_X}" width="4" height="4"><properties><property name="gold" type="int" value="5"/><property name="note">a\nb</property></properties></object></template>`,
    };
    const things = {
      type: 'objectgroup',
      objects: [{ id: 1, template: 'chest.tx', x: 4, y: 8, properties: [property('gold', 9)] }],
    };
    const { shape } = await pieceOf(tmj([things], { tilesets: [] }), {}, {}, files);
    expect(shape.objects).toEqual([
      { actor: 'chest', at: [1.5, 1.5, 0], turn: 0, size: [1, 1], data: { gold: 9, wood: true, note: 'a\nb' } },
    ]);
    expect(shape.art.layers[0].objects[0].gid).toBe(3 + FLIP_X);
  });

  test('is as large as its tiles if it is infinite', async () => {
    const chunks = [{ x: -16, y: -2, width: 2, height: 2, data: [0, 1, 0, 1] }, { x: -14, y: -2, width: 2, height: 2, data: [1, 0, 0, 0] }]; // prettier-ignore
    const { shape } = await pieceOf(tmj([{ type: 'tilelayer', name: 'Walls', chunks }], { infinite: true }));
    expect(shape.cells).toEqual(['##', '#.']);
  });
});

describe('a bad map', () => {
  const big = new Uint8Array(1 << 22);
  test.each([
    ['a wrong count of cells', tmx(csv('1,0,0')), 'bad-layer', 4],
    ['text for a tile', tmx(csv('1,x,0,0')), 'bad-layer', 4],
    ['a tile of no tileset', tmx(csv('1,99,0,0')), 'unknown-tile', 4],
    ['zlib data that is too long', packed('zlib', zlibSync(big)), 'bad-layer', 4],
    ['gzip data that is too long', packed('gzip', gzipSync(big)), 'bad-layer', 4],
    ['zstd data that is too long', packed('zstd', zstdFrame(4096)), 'bad-layer', 4],
    ['an unknown compression', packed('lzma', [1]), 'bad-layer', 4],
    ['an unclosed element', tmx('<layer>'), 'syntax', 5],
    [
      'an entity',
      tmx('<layer name="&x;"/>').replace('\n', '\n<!DOCTYPE map [<!ENTITY x SYSTEM "tiles.png">]>'),
      'syntax',
      4,
    ],
    [
      'an address for a tileset',
      tmx('', '<tileset firstgid="1" source="https://example.invalid/a.tsx"/>'),
      'not-a-file',
      3,
    ],
    ['a missing tileset', tmx('', '<tileset firstgid="1" source="gone.tsx"/>'), 'missing-file', 3],
    ['text for a number', tmx('<objectgroup>\n<object x="left"/></objectgroup>'), 'bad-file', 5],
    ['deep groups', tmx('<group>'.repeat(100) + '</group>'.repeat(100)), 'too-large', 4],
    ['very deep groups', tmx('<group>'.repeat(50_000) + '</group>'.repeat(50_000)), 'too-large', 1],
    ['a huge map', tmx('').replace('width="2"', 'width="100000"'), 'too-large', 2],
    [
      'a huge layer',
      tmx('<layer width="90000" height="90000"><data encoding="base64">AA==</data></layer>'),
      'too-large',
      4,
    ],
  ])('with %s is refused at its line', async (_, text, code, line) => {
    expect(await refusalOf(() => bakeTmx(text))).toMatchObject([
      { code, file: 'maps/room.tmx', line, help: expect.any(String) },
    ]);
  });

  test('with tiles far apart on an infinite map is refused', async () => {
    const chunks = [0, 1e9].map((x) => ({ x, y: x, width: 1, height: 1, data: [1] }));
    const [{ code }] = await refusalOf(() => bakeRoom(tmj([{ type: 'tilelayer', chunks }], { infinite: true })));
    expect(code).toBe('too-large');
  });
});

/** A Zstandard frame of one block that repeats a zero. */
function zstdFrame(length) {
  const header = (length << 3) | 3;
  return [0x28, 0xb5, 0x2f, 0xfd, 0, 0x58, header & 255, (header >> 8) & 255, header >> 16, 0];
}

test('Zstandard data of the right length reads', async () => {
  expect((await bakeTmx(packed('zstd', zstdFrame(16)))).recipe.pieces[0].shape.cells).toEqual(['..', '..']);
});

describe('images', () => {
  const pixels = (image) => [...decodeImage(encode({ width: 2, height: 1, ...image }), 'a.png').data];

  test('of every kind of PNG give red, green, blue and alpha', () => {
    expect(pixels({ channels: 1, data: Uint8Array.of(0, 200) })).toEqual([0, 0, 0, 255, 200, 200, 200, 255]);
    expect(pixels({ channels: 2, data: Uint8Array.of(9, 0, 7, 128) })).toEqual([9, 9, 9, 0, 7, 7, 7, 128]);
    expect(pixels({ channels: 3, depth: 16, data: Uint16Array.of(65535, 0, 257, 0, 0, 0) })).toEqual([
      255, 0, 1, 255, 0, 0, 0, 255,
    ]);
    const palette = [[1, 2, 3, 0], [4, 5, 6, 255]]; // prettier-ignore
    expect(pixels({ channels: 1, depth: 2, palette, data: Uint8Array.of(0b01000000) })).toEqual([
      4, 5, 6, 255, 1, 2, 3, 0,
    ]);
  });

  test('may be JPEG, and nothing else', async () => {
    const { data } = jpeg.encode({ width: 8, height: 4, data: new Uint8Array(128).fill(200) }, 100);
    expect(decodeImage(data, 'a.jpg')).toMatchObject({ width: 8, height: 4 });
    expect(await refusalOf(() => decodeImage(Buffer.from('GIF89a'.repeat(9)), 'a.gif'))).toMatchObject([
      { code: 'bad-file', file: 'a.gif' },
    ]);
  });
});

test.each([
  ['broken JSON', '{\n"width": 2,\n]', 'syntax', 3],
  ['other JSON', '{ "name": "package" }', 'unknown-format', 1],
])('a map of %s is refused at its line', async (_, text, code, line) => {
  const recipe = { pieces: [{ from: 'room.json' }], layout: ONE_ROOM };
  expect(await refusalOf(() => bakeRecipe(recipe, { 'room.json': text }))).toMatchObject([
    { code, file: 'room.json', line },
  ]);
});
