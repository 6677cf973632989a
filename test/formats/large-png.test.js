import { inflateRawSync, inflateSync } from 'node:zlib';
import { decode } from 'fast-png';
import { expect, test } from 'vitest';
import { streamOf } from '../../src/core/random.ts';
import { Deflater } from '../../src/formats/png/deflate.ts';
import { encodeLargePng } from '../../src/formats/png/encode-large.ts';

const random = streamOf('pictures');
const tile = Array.from({ length: 256 }, () => random.pick([0xff203040, 0xff203040, 0xff8090a0, 0x80ffffff, 0]));

const PICTURES = {
  'one pixel': [1, 1, () => 0x01020304],
  'nothing at all': [700, 300, () => 0],
  'rooms of tiles far apart': [9000, 40, (x, y) => (x % 2900 < 300 ? tile[(y % 16) * 16 + (x % 16)] : 0)],
  'rows that repeat those above': [3, 9000, (x, y) => tile[(3 * y + x) % 30]],
  'copies from the far end of the window': [8191, 4, (x) => Math.imul(x + 1, 0x9e3779b1)],
  'noise, in several blocks': [333, 333, () => random.word()],
};

function contentOf(png, name) {
  const [file, parts] = [Buffer.from(png), []];
  for (let at = 8; at < file.length; at += 12 + file.readUInt32BE(at))
    if (file.toString('latin1', at + 4, at + 8) === name)
      parts.push(file.subarray(at + 8, at + 8 + file.readUInt32BE(at)));
  return Buffer.concat(parts);
}

test.each(Object.entries(PICTURES))('%s: other decoders read the same pixels', (_, [width, height, colorAt]) => {
  const pixels = new Int32Array(width * height).map((_, at) => colorAt(at % width, Math.floor(at / width)));
  const data = new Uint8Array(pixels.buffer);
  const png = encodeLargePng({ width, height, data });
  const read = decode(png, { checkCrc: true });
  expect([read.width, read.height, Buffer.from(read.data).equals(data)]).toEqual([width, height, true]);
  // zlib also checks that the codes are complete, and the checksum.
  expect(inflateSync(contentOf(png, 'IDAT'))).toHaveLength((4 * width + 1) * height);
});

test('what is clear takes next to no room', () => {
  const data = new Uint8Array(4 * 4000 * 500);
  expect(encodeLargePng({ width: 4000, height: 500, data }).length).toBeLessThan(data.length / 200);
});

test('bytes so uneven that their best codes would be too long', () => {
  const counts = [2, 4];
  while (counts.length < 20) counts.push(counts.at(-1) + counts.at(-2) + 1);
  const bytes = counts.flatMap((count, i) => new Array(count).fill(i + 1));
  const deflater = new Deflater();
  for (const byte of bytes) deflater.literal(byte);
  expect(inflateRawSync(Buffer.concat(deflater.finish())).equals(Buffer.from(bytes))).toBe(true);
});
