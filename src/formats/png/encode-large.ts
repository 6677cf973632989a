// A large level's picture is mostly clear, and the rest is a few tiles over and over. A general encoder copies and
// searches all of it byte by byte. This one goes by pixels, copies nothing, and passes quickly over what is clear.
import type { Raster } from '../writer.ts';
import { Deflater } from './deflate.ts';

/** The most pixels in one copy, and how many bytes back it may start. */
const [LONGEST, WINDOW] = [64, 32_768];
const HASH_BITS = 15;
const ADLER = 65_521;

const SIGNATURE = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a];
const ZLIB_HEAD = [0x78, 0x01];

const bytesOf = (word: number) => [word >>> 24, (word >>> 16) & 255, (word >>> 8) & 255, word & 255];

/** Of four pixels, since pixel art has so few colours that fewer would say little. */
const hashAt = (pixels: Int32Array, at: number) =>
  Math.imul(
    Math.imul(Math.imul(pixels[at], 31) + pixels[at + 1], 31) + Math.imul(pixels[at + 2], 29_791) + pixels[at + 3] * 7,
    0x9e3779b1,
  ) >>>
  (32 - HASH_BITS);

function sameFrom(pixels: Int32Array, at: number, from: number, most: number): number {
  let length = 0;
  while (length < most && pixels[at + length] === pixels[from + length]) length++;
  return length;
}

/** The rows, each after a byte that says that it is not filtered, as a zlib stream. */
function compress({ width, height, data }: Raster): ArrayLike<number>[] {
  const pixels = new Int32Array(data.buffer, data.byteOffset, width * height);
  const lastSeen = new Int32Array(1 << HASH_BITS).fill(-WINDOW);
  const deflater = new Deflater();
  let [total, totalOfTotals] = [1, 0];

  /** Writes a copy or one pixel, and says how many pixels that was. */
  function writeFrom(at: number, row: number): number {
    const most = Math.min(LONGEST, (row + 1) * width - at);
    let length = at > row * width ? sameFrom(pixels, at, at - 1, most) : 0;
    let distance = 4;
    if (length < most && most >= 4) {
      const hash = hashAt(pixels, at);
      const from = lastSeen[hash];
      const fromRow = Math.floor(from / width);
      const back = 4 * (at - from) + row - fromRow;
      const same = back > WINDOW ? 0 : sameFrom(pixels, at, from, Math.min(most, (fromRow + 1) * width - from));
      lastSeen[hash] = at;
      if (same > length) {
        length = same;
        distance = back;
      }
    }
    if (length) deflater.copy(4 * length, distance);
    else for (let byte = 4 * at; byte < 4 * at + 4; byte++) deflater.literal(data[byte]);

    const bytes = 4 * (length || 1);
    if (distance === 4 && !pixels[at]) totalOfTotals += bytes * total;
    else for (let byte = 4 * at; byte < 4 * at + bytes; byte++) totalOfTotals += total += data[byte];
    total %= ADLER;
    totalOfTotals %= ADLER;
    return length || 1;
  }

  for (let row = 0; row < height; row++) {
    deflater.literal(0);
    totalOfTotals = (totalOfTotals + total) % ADLER;
    for (let at = row * width; at < (row + 1) * width;) at += writeFrom(at, row);
  }
  return [ZLIB_HEAD, ...deflater.finish(), bytesOf((totalOfTotals << 16) | total)];
}

function crcTable(): Int32Array {
  return new Int32Array(256).map((_, crc) => {
    for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? 0xedb88320 ^ (crc >>> 1) : crc >>> 1;
    return crc;
  });
}

/** A PNG file of chunks, each of which is a name and some bytes. */
function fileOf(chunks: [name: string, content: ArrayLike<number>][]): Uint8Array {
  const file = new Uint8Array(chunks.reduce((size, [, { length }]) => size + 12 + length, SIGNATURE.length));
  const table = crcTable();
  let filled = 0;
  const add = (bytes: ArrayLike<number>) => {
    file.set(bytes, filled);
    filled += bytes.length;
  };
  add(SIGNATURE);
  for (const [name, content] of chunks) {
    add(bytesOf(content.length));
    const start = filled;
    add([...name].map((letter) => letter.charCodeAt(0)));
    add(content);
    let crc = -1;
    for (let at = start; at < filled; at++) crc = table[(crc ^ file[at]) & 255] ^ (crc >>> 8);
    add(bytesOf(~crc));
  }
  return file;
}

export function encodeLargePng(raster: Raster): Uint8Array {
  const [depth, rgba] = [8, 6];
  return fileOf([
    ['IHDR', [...bytesOf(raster.width), ...bytesOf(raster.height), depth, rgba, 0, 0, 0]],
    ...compress(raster).map((part): [string, ArrayLike<number>] => ['IDAT', part]),
    ['IEND', []],
  ]);
}
