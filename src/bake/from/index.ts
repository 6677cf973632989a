import { extname } from 'pathe';
import { invalid, LevelError } from '../../core/diagnostics.ts';
import { own } from '../../core/memo.ts';
import { listed } from '../../core/words.ts';
import { placeOf } from '../../model/origin.ts';
import type { Reader, Source } from '../reader.ts';
import { drawnShapeKeys } from '../schema/drawn.ts';
import { gltfShapeKeys } from '../schema/gltf.ts';
import { svgShapeKeys } from '../schema/svg.ts';
import { readGltfPieces } from './gltf.ts';
import { readLdtkPieces } from './ldtk.ts';
import { readSvgPieces } from './svg.ts';
import { readTiledPieces } from './tiled.ts';
import { readWangPieces } from './wang.ts';
import { readWfcPieces } from './wfc.ts';

const READERS: Record<string, Reader> = {
  '.tmx': readTiledPieces,
  '.tmj': readTiledPieces,
  '.json': readTiledPieces,
  '.ldtk': readLdtkPieces,
  '.svg': readSvgPieces,
  '.gltf': readGltfPieces,
  '.glb': readGltfPieces,
  '.tsx': readWangPieces,
  '.tsj': readWangPieces,
  '.xml': readWfcPieces,
};

/** Keys that say how to read a file, and mean nothing without one. */
export const READING_KEYS = Object.keys({ ...drawnShapeKeys, ...svgShapeKeys, ...gltfShapeKeys });

/** A `.json` file is a list of pieces if it is a list, and a Tiled map if not. */
export function isPieceList({ path, bytes }: Source): boolean {
  if (/\.json$/i.test(path)) return bytes.find((byte) => byte === 0x5b || byte === 0x7b) === 0x5b;
  return /\.ya?ml$/i.test(path);
}

export function readerOf({ path, keys }: Source): Reader {
  const reader = own(READERS, extname(path).toLowerCase());
  if (reader) return reader;
  const help = `name a file that ends in ${listed(['.yaml', ...Object.keys(READERS)], 'or')}`;
  throw new LevelError(
    invalid('unknown-format', `pieces cannot be read from \`${path}\``, { ...placeOf(keys, 'from'), help }),
  );
}
