import { extname } from 'pathe';
import { invalid, LevelError } from '../../core/diagnostics.ts';
import { listed } from '../../core/words.ts';
import { placeOf } from '../../model/origin.ts';
import type { Reader, Source } from '../reader.ts';
import { drawnShapeKeys } from '../schema/drawn.ts';
import { gltfShapeKeys } from '../schema/gltf.ts';
import { svgShapeKeys } from '../schema/svg.ts';

// Each loads on first use, so that a recipe in text does not wait for an XML or mesh library.
const READERS: [extensions: string[], load: () => Promise<Reader>][] = [
  [['.tmx', '.tmj', '.json'], async () => (await import('./tiled.ts')).readTiledPieces],
  [['.ldtk'], async () => (await import('./ldtk.ts')).readLdtkPieces],
  [['.svg'], async () => (await import('./svg.ts')).readSvgPieces],
  [['.gltf', '.glb'], async () => (await import('./gltf.ts')).readGltfPieces],
  [['.tsx', '.tsj'], async () => (await import('./wang.ts')).readWangPieces],
  [['.xml'], async () => (await import('./wfc.ts')).readWfcPieces],
];

/** Keys that say how to read a file, and mean nothing without one. */
export const READING_KEYS = Object.keys({ ...drawnShapeKeys, ...svgShapeKeys, ...gltfShapeKeys });

/** A `.json` file is a list of pieces if it is a list, and a Tiled map if not. */
export function isPieceList({ path, bytes }: Source): boolean {
  if (/\.json$/i.test(path)) return bytes.find((byte) => byte === 0x5b || byte === 0x7b) === 0x5b;
  return /\.ya?ml$/i.test(path);
}

export function readerOf({ path, keys }: Source): Promise<Reader> {
  const reader = READERS.find(([extensions]) => extensions.includes(extname(path).toLowerCase()));
  if (reader) return reader[1]();
  const help = `name a file that ends in ${listed(['.yaml', ...READERS.flatMap(([extensions]) => extensions)], 'or')}`;
  throw new LevelError(
    invalid('unknown-format', `pieces cannot be read from \`${path}\``, { ...placeOf(keys, 'from'), help }),
  );
}
