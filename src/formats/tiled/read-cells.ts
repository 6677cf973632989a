import { Gunzip, Unzlib } from 'fflate';
import { Decompress } from 'fzstd';
import { fromBase64 } from '../../core/base64.ts';
import type { Place } from '../../core/diagnostics.ts';
import { counted } from '../../core/words.ts';
import { inflateUpTo } from '../inflate.ts';
import { refuse } from '../refuse.ts';
import type { TiledLayer } from './schema.ts';

/** Fills `cells`, and gives how many bytes the data holds: Infinity, or an error, if they do not fit. */
type Inflate = (data: Uint8Array, cells: Uint32Array) => number;

const deflated =
  (Inflater: typeof Gunzip | typeof Unzlib): Inflate =>
  (data, cells) => {
    let length = 0;
    const fits = inflateUpTo(cells.byteLength, Inflater, [data], (block, offset) => {
      new Uint8Array(cells.buffer).set(block, offset);
      length += block.length;
    });
    return fits ? length : Infinity;
  };

/** The largest that Zstandard's own decoder takes unasked. */
const MOST_WINDOW = 1 << 27;
/** Enough for a small layer from an encoder that was not told its size. */
const SPARE_SHIFTS = 1 << 25;

// Only as a stream does the library tell a length. After each block it shifts its whole window, whose size the data sets.
const zstd: Inflate = (data, cells) => {
  let [length, shifted] = [0, 0];
  const stream = new Decompress((block) => {
    const window = (stream as unknown as { s?: { w?: Uint8Array } }).s?.w?.length ?? 0;
    if (window > MOST_WINDOW || (shifted += window) > SPARE_SHIFTS + 1024 * cells.byteLength) throw new RangeError();
    new Uint8Array(cells.buffer).set(block, length);
    length += block.length;
  });
  stream.push(data, true);
  return length;
};

const INFLATERS = new Map([
  ['zlib', deflated(Unzlib)],
  ['gzip', deflated(Gunzip)],
  ['zstd', zstd],
]);

/** The gids of a layer or chunk that has `count` cells. Nothing inflates past that size. */
export function gidsOf(data: string | unknown[], count: number, layer: TiledLayer, place: Place): Uint32Array {
  const fail = (fault: string, help = 'save the map again from Tiled') =>
    refuse('bad-layer', `the layer \`${layer.name}\` ${fault}`, place, help);
  const wrongLength = (found: string) => fail(`should hold ${counted(count, 'cell')}, and holds ${found}`);

  if (Array.isArray(data)) {
    if (data.length !== count) wrongLength(`${data.length}`);
    return Uint32Array.from(data, (cell) => {
      const gid = Number(cell);
      return gid >>> 0 === gid ? gid : fail(`holds \`${String(cell).trim().slice(0, 40)}\`, which is no tile`);
    });
  }

  if (layer.encoding !== 'base64') fail(`has the encoding \`${layer.encoding}\``, 'save it as CSV or Base64');
  const bytes = fromBase64(data) ?? fail('is not Base64');
  const exactly = (cells: Uint32Array, length: number) =>
    length === 4 * count ? cells.subarray(0, count) : wrongLength(length > 4 * count ? 'more' : `${length >> 2}`);
  if (!layer.compression) return exactly(new Uint32Array(bytes.buffer, 0, bytes.length >> 2), bytes.length);

  const inflate =
    INFLATERS.get(layer.compression) ??
    fail(`has the compression \`${layer.compression}\``, 'save it with zlib, gzip or Zstandard, or with none');
  if (bytes.length > 8 * count + 1024) wrongLength('more');
  // Room for one more cell shows whether there are too many.
  const cells = new Uint32Array(count + 1);
  let length = 0;
  try {
    length = inflate(bytes, cells);
  } catch {
    fail(`is not ${layer.compression} data for ${counted(count, 'cell')}`);
  }
  return exactly(cells, length);
}
