import { BufferUtils, ImageUtils } from '@gltf-transform/core';
import { decode, type DecodedPng } from 'fast-png';
import { Unzlib } from 'fflate';
import jpeg from 'jpeg-js';
import type { Point } from '../../core/geometry.ts';
import { grouped } from '../../core/words.ts';
import { LIMITS } from '../../model/limits.ts';
import { inflateUpTo } from '../inflate.ts';
import { refuse } from '../refuse.ts';
import type { Raster } from '../writer.ts';

/** Each takes four bytes once it is read. */
const MOST_PIXELS = LIMITS.inflatedBytes / 4;

/** The chunks after a PNG's header that its pixels need. */
const NEEDED = ['PLTE', 'tRNS', 'IDAT', 'IEND'];
const HEADER_END = 33;

/** From the header of a PNG or JPEG. */
export function imageSize(bytes: Uint8Array): Point | undefined {
  try {
    const type = ImageUtils.getMimeType(bytes);
    return type === 'image/png' || type === 'image/jpeg' ? ImageUtils.getSize(bytes, type)! : undefined;
  } catch {
    return undefined;
  }
}

/** The library inflates whatever it is given, colour profiles too. So it gets only pixels, and only once they are counted. */
function decodePng(bytes: Uint8Array, [width, height]: Point): DecodedPng {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const chunks = [bytes.subarray(0, HEADER_END)];
  const pixels: Uint8Array[] = [];
  for (let start = HEADER_END; start + 12 <= bytes.length;) {
    const chunk = bytes.subarray(start, (start += 12 + view.getUint32(start)));
    const type = String.fromCharCode(...chunk.subarray(4, 8));
    if (NEEDED.includes(type)) chunks.push(chunk);
    if (type === 'IDAT') pixels.push(chunk.subarray(8, -4));
    if (type === 'IEND') break;
  }
  // Up to eight bytes a pixel, and a byte before each row of each interlaced pass.
  const most = Math.min(8 * width * height, LIMITS.inflatedBytes) + 2 * height + 8;
  if (!inflateUpTo(most, Unzlib, pixels)) throw new Error(`it inflates to more than ${grouped(most)} bytes`);
  return decode(BufferUtils.concat(chunks));
}

function rasterOf({ width, height, data: samples, depth, channels, palette, transparency }: DecodedPng): Raster {
  if (depth === 8 && channels === 4) return { width, height, data: samples as Uint8Array };
  const most = (1 << depth) - 1;
  const stride = depth < 8 ? Math.ceil((width * depth) / 8) : width * channels;
  const sampleAt = (y: number, i: number) =>
    depth < 8
      ? (samples[y * stride + ((i * depth) >> 3)] >> (8 - depth - ((i * depth) & 7))) & most
      : samples[y * stride + i];
  const data = new Uint8Array(4 * width * height);
  const pixel = new Array<number>(channels);
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at += 4) {
      for (let channel = 0; channel < channels; channel++) pixel[channel] = sampleAt(y, x * channels + channel);
      if (palette && channels === 1) {
        data[at + 3] = 255;
        data.set(palette[pixel[0]] ?? [], at);
        continue;
      }
      for (let i = 0; i < 3; i++) data[at + i] = Math.round((255 * pixel[channels < 3 ? 0 : i]) / most);
      const keyed = transparency?.every((value, channel) => value === pixel[channel]);
      data[at + 3] = channels % 2 ? (keyed ? 0 : 255) : Math.round((255 * pixel[channels - 1]) / most);
    }
  }
  return { width, height, data };
}

export function decodeImage(bytes: Uint8Array, file: string): Raster {
  const fail = (code: string, fault: string, help: string) =>
    refuse(code, `the image \`${file}\` ${fault}`, { file }, help);
  const [width, height] = imageSize(bytes) ?? fail('bad-file', 'is neither PNG nor JPEG', 'save it as PNG');
  if (width * height > MOST_PIXELS)
    fail('too-large', `is ${width}×${height}, and may have ${grouped(MOST_PIXELS)} pixels`, 'split it');
  try {
    if (ImageUtils.getMimeType(bytes) === 'image/png') return rasterOf(decodePng(bytes, [width, height]));
    return jpeg.decode(bytes, { useTArray: true, maxResolutionInMP: MOST_PIXELS / 1e6 });
  } catch (error) {
    return fail('bad-file', `cannot be read: ${(error as Error).message}`, 'save it again as PNG');
  }
}
