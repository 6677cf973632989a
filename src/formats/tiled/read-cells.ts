import { gunzipSync, unzlibSync } from 'fflate';
import { Decompress } from 'fzstd';
import { fromBase64 } from '../../core/base64.ts';
import type { Place } from '../../core/diagnostics.ts';
import { counted } from '../../core/words.ts';
import { refuse } from '../drawing.ts';
import type { TiledLayer } from './schema.ts';

function unzstd(bytes: Uint8Array, { out }: { out: Uint8Array }): Uint8Array {
  let filled = 0;
  new Decompress((block) => {
    out.set(block, filled);
    filled += block.length;
  }).push(bytes, true);
  return out.subarray(0, filled);
}

const INFLATERS = new Map([
  ['zlib', unzlibSync],
  ['gzip', gunzipSync],
  ['zstd', unzstd],
] as [string, typeof unzstd][]);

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
  let bytes = fromBase64(data) ?? fail('is not Base64');
  if (layer.compression) {
    const inflate =
      INFLATERS.get(layer.compression) ??
      fail(`has the compression \`${layer.compression}\``, 'save it with zlib, gzip or Zstandard, or with none');
    // The inflaters read all that they are given, however little room there is for the result.
    if (bytes.length > 8 * count + 1024) wrongLength('more');
    try {
      // Room for one more cell shows whether there are too many.
      bytes = inflate(bytes, { out: new Uint8Array(4 * count + 4) });
    } catch {
      fail(`is not ${layer.compression} data for ${counted(count, 'cell')}`);
    }
  }
  if (bytes.length !== 4 * count) wrongLength(bytes.length > 4 * count ? 'more' : `${bytes.length >> 2}`);
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  return new Uint32Array(count).map((_, i) => view.getUint32(4 * i, true));
}
