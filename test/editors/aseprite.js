// Small Aseprite files of one frame.
import { deflateSync } from 'node:zlib';

/** Each field is `[bytes, value]`, or `[bytes]` of zeros; or a list of fields. */
export const pack = (...fields) =>
  Buffer.concat(
    fields.map((field) => {
      if (Array.isArray(field[0])) return pack(...field);
      const buffer = Buffer.alloc(field[0]);
      if (field[1]) buffer.writeUIntLE(field[1], 0, field[0]);
      return buffer;
    }),
  );

export function chunk(type, ...parts) {
  const body = Buffer.concat(parts);
  return Buffer.concat([pack([4, body.length + 6], [2, type]), body]);
}

export const layerChunk = ({ flags = 1, type = 0, level = 0, blend = 0, opacity = 255 } = {}) =>
  chunk(0x2004, pack([2, flags], [2, type], [2, level], [4], [2, blend], [1, opacity], [3], [2], [type === 2 ? 4 : 0]));

export const cel = (layer, [width, height], pixels, { x = 0 } = {}) =>
  chunk(
    0x2005,
    pack([2, layer], [2, x], [2], [1, 255], [2, 2], [7], [2, width], [2, height]),
    deflateSync(Buffer.from(pixels.flat())),
  );

/** Its chunks are counted in the old field alone. */
export function aseprite([width, height], chunks, depth = 32) {
  const body = Buffer.concat(chunks);
  const header = pack([4, body.length + 144], [2, 0xa5e0], [2, 1], [2, width], [2, height], [2, depth], [4, 1], [110]);
  return Buffer.concat([header, pack([4, body.length + 16], [2, 0xf1fa], [2, chunks.length], [8]), body]);
}
