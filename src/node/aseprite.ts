// The picture in an Aseprite file: the visible layers of its first frame. The parser needs Node's zlib.
import Aseprite from 'ase-parser';
import { Unzlib } from 'fflate';
import { grouped } from '../core/words.ts';
import { inflateUpTo } from '../formats/inflate.ts';
import { encodePng } from '../formats/png/encode.ts';
import { refuse } from '../formats/refuse.ts';
import type { Raster } from '../formats/writer.ts';
import { LIMITS } from '../model/limits.ts';

/** Where these stand in the file. */
const AT = { magic: 4, frames: 6, flags: 14, oldChunks: 134, chunks: 140 };
const MAGIC = 0xa5e0;
/** Flags of the header. */
const [LAYERS_HAVE_OPACITY, GROUPS_HAVE_OPACITY] = [1, 2];
const GROUP = 1;
const DEFLATE = 8;

type Blend = (under: number, over: number) => number;

const screen: Blend = (under, over) => under + over - under * over;
const hardLight: Blend = (under, over) => (over < 0.5 ? 2 * under * over : screen(under, 2 * over - 1));
const softCurve = (value: number) => (value <= 0.25 ? ((16 * value - 12) * value + 4) * value : Math.sqrt(value));

/** By Aseprite's numbers, on channels from 0 to 1. Those that mix hues, 12 to 15, are absent. */
const BLENDS: Record<number, Blend> = {
  0: (_, over) => over,
  1: (under, over) => under * over,
  2: screen,
  3: (under, over) => hardLight(over, under),
  4: Math.min,
  5: Math.max,
  6: (under, over) => under && Math.min(1, under / (1 - over)),
  7: (under, over) => (under === 1 ? 1 : 1 - Math.min(1, (1 - under) / over)),
  8: hardLight,
  9: (under, over) => under + (2 * over - 1) * (over <= 0.5 ? under * (1 - under) : softCurve(under) - under),
  10: (under, over) => Math.abs(under - over),
  11: (under, over) => under + over - 2 * under * over,
  16: (under, over) => Math.min(1, under + over),
  17: (under, over) => Math.max(0, under - over),
  18: (under, over) => under && Math.min(1, under / over),
};

/** The parser inflates whatever it is given, so each stream is measured first. */
class Sprite extends Aseprite {
  declare _buffer: Buffer;
  declare _offset: number;
  private left: number = LIMITS.inflatedBytes;

  readNextRawBytes(count: number): Buffer {
    const bytes = this._buffer.subarray(this._offset, (this._offset += count));
    if (count < 0 || bytes.length < count) throw new Error('it ends too soon');
    const spend = (block: Uint8Array) => void (this.left -= block.length);
    if (isZlib(bytes) && !inflateUpTo(this.left, Unzlib, [bytes], spend))
      throw new Error(`it inflates to more than ${grouped(LIMITS.inflatedBytes)} bytes`);
    return bytes;
  }
}

/** By its header. Pixels may be stored plain, and a tag's colour is three bytes. */
const isZlib = (bytes: Buffer) => bytes.length > 3 && (bytes[0] & 0x8f) === DEFLATE && bytes.readUInt16BE() % 31 === 0;

function firstFrameOf(bytes: Uint8Array): { sprite: Sprite; flags: number } {
  const buffer = Buffer.from(bytes);
  if (buffer.length < AT.chunks + 4 || buffer.readUInt16LE(AT.magic) !== MAGIC)
    throw new Error('it is no Aseprite file');
  buffer.writeUInt16LE(1, AT.frames);
  // Older files count their chunks in a field that the parser does not read.
  buffer.writeUInt32LE(buffer.readUInt32LE(AT.chunks) || buffer.readUInt16LE(AT.oldChunks), AT.chunks);
  const sprite = new Sprite(buffer, '');
  sprite.parse();
  return { sprite, flags: buffer.readUInt32LE(AT.flags) };
}

/** Red, green, blue and alpha of the pixel with this number. */
function colorIn(sprite: Sprite, pixels: Buffer, pixel: number, { flags }: Aseprite.Layer): ArrayLike<number> {
  if (sprite.colorDepth === 32) return pixels.subarray(4 * pixel, 4 * pixel + 4);
  if (sprite.colorDepth === 16) return [pixels[2 * pixel], pixels[2 * pixel], pixels[2 * pixel], pixels[2 * pixel + 1]];
  const color = sprite.palette.colors[pixels[pixel] - sprite.palette.firstColor];
  const isClear = !color || (pixels[pixel] === sprite.paletteIndex && !flags.background);
  return isClear ? [0, 0, 0, 0] : [color.red, color.green, color.blue, color.alpha];
}

/** A cel's size in pixels, and its colour at each. That of a tilemap comes from its layer's tileset. */
function pixelsOf(sprite: Sprite, cel: Aseprite.Cel, layer: Aseprite.Layer) {
  const { w, h, rawCelData: data, tilemapMetadata: masks } = cel;
  if (!masks) return { width: w, height: h, at: (x: number, y: number) => colorIn(sprite, data, y * w + x, layer) };
  const { tileWidth, tileHeight, rawTilesetData: tiles } = sprite.tilesets.find(({ id }) => id === layer.tilesetIndex)!;
  if (!tiles) throw new Error(`the tiles of its layer \`${layer.name}\` are in another file`);
  const at = (x: number, y: number) => {
    const size = masks.bitsPerTile / 8;
    const tile = data.readUIntLE(size * (Math.floor(y / tileHeight) * w + Math.floor(x / tileWidth)), size);
    let [u, v] = [x % tileWidth, y % tileHeight];
    if (tile & masks.bitmaskForXFlip) u = tileWidth - 1 - u;
    if (tile & masks.bitmaskForYFlip) v = tileHeight - 1 - v;
    // The format's last flag is a diagonal flip, whatever the parser calls it.
    if (tile & masks.bitmaskFor90CWRotation) [u, v] = [v, u];
    return colorIn(sprite, tiles, ((tile & masks.bitmaskForTileId) * tileHeight + v) * tileWidth + u, layer);
  };
  return { width: w * tileWidth, height: h * tileHeight, at };
}

function drawCel({ width, height, data }: Raster, sprite: Sprite, cel: Aseprite.Cel, opacity: number): void {
  const layer = sprite.layers[cel.layerIndex];
  const blend = BLENDS[layer.blendMode];
  if (!blend) throw new Error(`its layer \`${layer.name}\` blends by hue, saturation, colour or luminosity`);
  const pixels = pixelsOf(sprite, cel, layer);
  for (let y = Math.max(0, cel.ypos); y < Math.min(height, cel.ypos + pixels.height); y++) {
    for (let x = Math.max(0, cel.xpos); x < Math.min(width, cel.xpos + pixels.width); x++) {
      const [color, at] = [pixels.at(x - cel.xpos, y - cel.ypos), 4 * (y * width + x)];
      const [alpha, backing] = [(opacity * color[3]) / 255, data[at + 3] / 255];
      if (!alpha) continue;
      const total = alpha + backing * (1 - alpha);
      // Where the backdrop is partly clear, Aseprite mixes the blended colour with the plain one.
      const blended = backing * (1 + alpha * (1 - backing));
      for (let channel = 0; channel < 3; channel++) {
        const [under, own] = [data[at + channel] / 255, color[channel] / 255];
        const over = own + blended * (blend(under, own) - own);
        data[at + channel] = Math.round(255 * (under + ((over - under) * alpha) / total));
      }
      data[at + 3] = Math.round(255 * total);
    }
  }
}

function flatten(bytes: Uint8Array): Raster {
  const { sprite, flags } = firstFrameOf(bytes);
  const { width, height } = sprite;
  if (!width || !height || 4 * width * height > LIMITS.inflatedBytes)
    throw new Error(`it is ${width}×${height} pixels`);
  // A layer follows its group in the list, one level deeper.
  const byLevel = [1];
  const opacities = sprite.layers.map(({ flags: { visible, reference }, type, opacity, layerChildLevel: level }) => {
    const own = flags & (type === GROUP ? GROUPS_HAVE_OPACITY : LAYERS_HAVE_OPACITY) ? opacity / 255 : 1;
    return (byLevel[level + 1] = visible && !reference ? byLevel[level] * own : 0);
  });
  const raster = { width, height, data: new Uint8Array(4 * width * height) };
  const orderOf = ({ layerIndex, zIndex }: Aseprite.Cel) => layerIndex + zIndex;
  for (const cel of sprite.frames[0].cels.sort((a, b) => orderOf(a) - orderOf(b) || a.zIndex - b.zIndex))
    if (opacities[cel.layerIndex]) drawCel(raster, sprite, cel, (opacities[cel.layerIndex] * cel.opacity) / 255);
  return raster;
}

export function pngOfAseprite(bytes: Uint8Array, file: string): Uint8Array {
  try {
    return encodePng(flatten(bytes));
  } catch (error) {
    const message = `the image \`${file}\` cannot be read: ${(error as Error).message}`;
    refuse('bad-file', message, { file }, 'export it from Aseprite as PNG, and use that for the tileset');
  }
}
