import { decode, type DecodedPng, hasPngSignature } from 'fast-png';
import jpeg from 'jpeg-js';
import { invalid, LevelError } from '../../core/diagnostics.ts';
import type { Point } from '../../core/geometry.ts';
import { grouped } from '../../core/words.ts';
import { LIMITS } from '../../model/limits.ts';
import type { Raster } from '../writer.ts';

const isJpeg = (bytes: Uint8Array) => bytes[0] === 0xff && bytes[1] === 0xd8;

/** From the header of a PNG or JPEG. */
export function imageSize(bytes: Uint8Array | undefined): Point | undefined {
  if (!bytes || bytes.length < 24) return undefined;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (hasPngSignature(bytes)) return [view.getUint32(16), view.getUint32(20)];
  if (!isJpeg(bytes)) return undefined;
  for (let at = 2; at + 9 < bytes.length; at += 2 + view.getUint16(at + 2)) {
    if (bytes[at + 1] >= 0xc0 && bytes[at + 1] <= 0xc2) return [view.getUint16(at + 7), view.getUint16(at + 5)];
  }
  return undefined;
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
  const refuse = (code: string, fault: string, help: string): never => {
    throw new LevelError(invalid(code, `the image \`${file}\` ${fault}`, { file, help }));
  };
  const [width, height] = imageSize(bytes) ?? refuse('bad-image', 'is neither PNG nor JPEG', 'save it as PNG');
  if (width * height > LIMITS.picturePixels) {
    refuse('too-large', `is ${width}×${height}, and may have ${grouped(LIMITS.picturePixels)} pixels`, 'split it');
  }
  try {
    return isJpeg(bytes) ? jpeg.decode(bytes, { useTArray: true }) : rasterOf(decode(bytes));
  } catch (error) {
    return refuse('bad-image', `cannot be read: ${(error as Error).message}`, 'save it again as PNG');
  }
}
