// Small files that unpack to far more than they say. Each must be refused before that much is allocated.
import { crc32, deflateSync, gzipSync } from 'node:zlib';
import draco from 'draco3dgltf';
import { encode } from 'fast-png';
import jpeg from 'jpeg-js';
import { describe, expect, test } from 'vitest';
import { decodeImage } from '../../src/formats/png/decode.ts';
import { gidsOf } from '../../src/formats/tiled/read-cells.ts';
import { block, gltf } from '../gltf/files.js';
import { bakeRecipe, refusalOf } from '../helpers.js';

const ZEROS = Buffer.alloc(1 << 24);
const baked = (file, content) =>
  bakeRecipe({ pieces: [{ from: file }], layout: { kind: 'graph', rooms: { a: {} } } }, { [file]: content });
const word = (value) => Buffer.from(Uint32Array.of(value).buffer).reverse();

describe('an image', () => {
  const PIXEL = Buffer.from(encode({ width: 1, height: 1, data: Uint8Array.of(1, 2, 3, 4) }));
  const [header, rest, end] = [PIXEL.subarray(0, 33), PIXEL.subarray(33), PIXEL.subarray(-12)];
  const chunk = (type, ...parts) => {
    const body = Buffer.concat([Buffer.from(type), ...parts]);
    return Buffer.concat([word(body.length - 4), body, word(crc32(body))]);
  };
  const decoded = (...parts) => decodeImage(Buffer.concat(parts), 'a.png');

  test('may not inflate past its own pixels', async () => {
    expect(await refusalOf(() => decoded(header, chunk('IDAT', deflateSync(ZEROS)), end))).toMatchObject([
      { code: 'bad-file', message: expect.stringContaining('inflates to more than 18 bytes') },
    ]);
  });

  test('is read without inflating its colour profile, or heeding a second header', () => {
    const second = chunk('IHDR', word(60_000), word(60_000), Buffer.of(8, 6, 0, 0, 0));
    const image = decoded(header, chunk('iCCP', Buffer.from('a\0\0no zlib')), second, rest);
    expect([image.width, ...image.data]).toEqual([1, 1, 2, 3, 4]);
  });

  test('is refused by the size in its header', async () => {
    const png = Buffer.concat([header.subarray(0, 16), word(9000), word(9000), PIXEL.subarray(24)]);
    const photo = Buffer.from(jpeg.encode({ width: 8, height: 8, data: Buffer.alloc(256) }).data);
    photo.fill(0xfe, photo.indexOf('ffc0', 'hex') + 5, photo.indexOf('ffc0', 'hex') + 9);
    for (const bytes of [png, photo])
      expect(await refusalOf(() => decoded(bytes))).toMatchObject([{ code: 'too-large' }]);
  });
});

describe("a Tiled layer's data", () => {
  const map = (side, compression, data) => `<map width="${side}" height="${side}" tilewidth="8" tileheight="8">
    <layer name="a"><data encoding="base64" compression="${compression}">${data.toString('base64')}</data></layer></map>`;
  /** One block of a repeated byte, in a frame that asks for a window of 2 to this power. */
  const zstd = (length, power = 23) =>
    Buffer.of(0x28, 0xb5, 0x2f, 0xfd, 0, (power - 10) << 3, (length << 3) | 3, length >> 5, length >> 13, 0);

  test.each([
    ['zlib', deflateSync(ZEROS)],
    ['gzip', gzipSync(ZEROS)],
    ['zstd', zstd(4 * 4097)],
  ])('in %s may not inflate past its cells', async (compression, data) => {
    expect(await refusalOf(() => baked('a.tmx', map(64, compression, data)))).toMatchObject([
      { code: 'bad-layer', message: expect.stringMatching(/4,096 cells, and holds more/) },
    ]);
  });

  // From the `zstd` program: 200×200 cells, of which the first of each row and every seventh hold the gid 1.
  const BLOCKS = `
    7AwAAkkFgBD//////////////////////68BgaeosfoB4c8BEgARiAhEApFAJBAJEFjh/8MfaQLVezMRqqifgtuhlE/A6dhYD8EjVFE/BbdDKZ+A
    07GxHgKPUEX9FNwOpXwCTsfGeggeoYr6KbgdSvkEnI6N9RA8QhX1U+B2KOUTcDo21kPwCFXUT8HtUMon4HRsrIfgEaqon4LboZRPgNOxsR6CR6ii
    fgpuh1I+AadjYz0Ej1BF/RTcDqV8Ak7HxnoIPEIV9VNwO5TyCTgdG+sheIQq6qfgdijlE3A6NtZD8AhV1E+B26GUT8Dp2FgPwSNUUT8Ft0Mpn4DT
    sbEegkeoon4KbodSPgFOx8Z6CB6hivopuB1K+QScjo31EDxCFfVTcDuU8gk4HRvrIfAIVdRPwe1QyifgdGysh+ARqqifgtuhlE/A6dhYD8EjVFE/
    BW6HUj4Bp2NjPQSPUEX9FNwOpXwCTsfGeggeoYr6KbgdSvkEOB0b6yF4hCrqp+B2KOUTcDo21kPwCFXUT8HtUMon4HRsrIfgW+5/tKfyZFVVBAAE
    AgABAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBXphgHwASABGYCEQCkUAkEAlihf8TIfwB+QKmk2C9qBZhF/3Qa+e/fECnu6le8I6wF/3Q
    bedzPmDT3adecI+wg37otfNfPqDT3VQveEfYi37otvM5H7Dp7lMvuEfYQT/02vkvH9AcF5M=`;

  test.each([
    ['that tells its size, as those of Tiled do', 'KLUv/aAAcQIA'],
    ['that does not', 'KLUv/QBY'],
  ])('in zstd is read from a frame of several blocks %s', (_, header) => {
    const gids = gidsOf(header + BLOCKS, 40_000, { name: 'a', encoding: 'base64', compression: 'zstd' }, {});
    expect(gids).toEqual(Uint32Array.from({ length: 40_000 }, (_, i) => Number(i % 200 === 0 || i % 7 === 0)));
  });

  test.each([
    ['a vast window', zstd(16, 30)],
    ['a large window for each of many blocks', Buffer.concat(Array(16).fill(zstd(1)))],
    ['far more than its cells', zstd(100_000)],
  ])('in zstd may not ask for %s', async (_, data) => {
    const before = process.resourceUsage().maxRSS;
    expect(await refusalOf(() => baked('a.tmx', map(2, 'zstd', data)))).toMatchObject([{ code: 'bad-layer' }]);
    expect(process.resourceUsage().maxRSS - before).toBeLessThan(300_000);
  });

  test('in zstd may not fall short', async () => {
    expect((await baked('a.tmx', map(2, 'zstd', zstd(16)))).recipe.pieces[0].shape.cells).toEqual(['..', '..']);
    expect(await refusalOf(() => baked('a.tmx', map(2, 'zstd', zstd(12))))).toMatchObject([
      { message: expect.stringContaining('holds 3') },
    ]);
  });

  test('may not paint more tiles than the limit', async () => {
    const data = deflateSync(Buffer.alloc(4 * 2100 * 2100, '01000000', 'hex'));
    expect(await refusalOf(() => baked('a.tmx', map(2100, 'zlib', data)))).toMatchObject([{ code: 'too-large' }]);
  });
});

describe('a glTF file', () => {
  const model = (change) => gltf([block('room', [0, 0, 0], [4, 3, 4])], change);
  const refusal = (change) => refusalOf(() => baked('a.gltf', model(change)));
  const bufferOf = (bytes) => ({
    byteLength: bytes.length,
    uri: `data:application/octet-stream;base64,${bytes.toString('base64')}`,
  });

  /** A triangle as Draco's own encoder writes it. */
  async function triangle(method) {
    const module = await draco.createEncoderModule();
    const [builder, mesh, encoder, out] = ['MeshBuilder', 'Mesh', 'Encoder', 'DracoInt8Array'].map(
      (name) => new module[name](),
    );
    builder.AddFacesToMesh(mesh, 1, Uint32Array.of(0, 1, 2));
    builder.AddFloatAttribute(mesh, module.POSITION, 3, 3, Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 1));
    encoder.SetEncodingMethod(method);
    return Buffer.from(Array.from({ length: encoder.EncodeMeshToDracoBuffer(mesh, out) }, (_, i) => out.GetValue(i)));
  }
  const withDraco = (stream) => ({
    extensionsUsed: ['KHR_draco_mesh_compression'],
    meshes: [
      {
        primitives: [
          {
            attributes: { POSITION: 0 },
            extensions: { KHR_draco_mesh_compression: { bufferView: 0, attributes: { POSITION: 0 } } },
          },
        ],
      },
    ],
    accessors: [{ componentType: 5126, count: 3, type: 'VEC3' }],
    bufferViews: [{ buffer: 0, byteLength: stream.length }],
    buffers: [bufferOf(stream)],
  });

  test.each([
    ['sequential', 0, 11],
    ['edgebreaker', 1, 13],
  ])('is refused by the count of faces in a %s Draco stream', async (_, method, at) => {
    const stream = await triangle(method);
    expect(stream[at]).toBe(1);
    await baked('a.gltf', model(withDraco(stream)));
    const spoilt = Buffer.concat([stream.subarray(0, at), Buffer.of(128, 128, 128, 64), stream.subarray(at + 1)]);
    expect(await refusal(withDraco(spoilt))).toMatchObject([{ code: 'too-large' }]);
  });

  const { bufferViews, accessors } = JSON.parse(model());
  const packed = {
    EXT_meshopt_compression: { buffer: 0, byteLength: 8, count: 1e8, byteStride: 12, mode: 'ATTRIBUTES' },
  };

  test.each([
    [
      'a meshopt view',
      {
        extensionsUsed: Object.keys(packed),
        bufferViews: bufferViews.with(0, { ...bufferViews[0], extensions: packed }),
      },
    ],
    ['a sparse accessor', { accessors: accessors.with(0, { ...accessors[0], sparse: { count: 1e8 } }) }],
    [
      'images that share one view',
      {
        buffers: [bufferOf(ZEROS.subarray(0, 1 << 20))],
        bufferViews: [...bufferViews, { buffer: 0, byteLength: 1 << 20 }],
        images: Array(300).fill({ bufferView: 2, mimeType: 'image/png' }),
      },
    ],
  ])('is refused by the size of %s', async (_, change) => {
    expect(await refusal(change)).toMatchObject([{ code: 'too-large' }]);
  });

  test('gets no more from a data URI than it holds', async () => {
    expect(await refusal({ buffers: [{ ...bufferOf(Buffer.alloc(168)), byteLength: 2e9 }] })).toMatchObject([
      { code: 'bad-file', message: expect.stringContaining('cut short') },
    ]);
  });
});
