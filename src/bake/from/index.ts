import { extname } from 'pathe';
import { listed } from '../../core/words.ts';
import { refuse } from '../../formats/refuse.ts';
import { placeOf } from '../../model/origin.ts';
import { drawnShapeKeys } from '../../schema/drawn.ts';
import { gltfShapeKeys } from '../../schema/gltf.ts';
import { svgShapeKeys } from '../../schema/svg.ts';
import type { Reader, Source } from '../reader.ts';
import { editorOfJson } from './json.ts';

interface FileKind {
  extensions: string[];
  /** The keys beside `from` that it reads, besides doors, sockets and masks that are written out. */
  keys: string[];
  /** Whether doors and sockets can be picked from it. */
  hasMarks?: true;
  /** On first use, so that a recipe in text does not wait for an XML or mesh library. */
  load(): Promise<Reader>;
}

const DRAWN_KEYS = [...Object.keys(drawnShapeKeys), 'rock', 'air'];

const KINDS: FileKind[] = [
  {
    extensions: ['.tmx', '.tmj'],
    keys: DRAWN_KEYS,
    hasMarks: true,
    load: async () => (await import('./tiled.ts')).readTiledPieces,
  },
  {
    extensions: ['.ldtk'],
    keys: Object.keys(drawnShapeKeys),
    hasMarks: true,
    load: async () => (await import('./ldtk.ts')).readLdtkPieces,
  },
  {
    extensions: ['.svg'],
    keys: [...DRAWN_KEYS, 'cell'],
    hasMarks: true,
    load: async () => (await import('./svg.ts')).readSvgPieces,
  },
  {
    extensions: ['.gltf', '.glb'],
    // A mesh may take its shape from the recipe.
    keys: [...Object.keys(gltfShapeKeys), 'map', 'legend', 'outline', 'size', 'rock', 'boxes'],
    hasMarks: true,
    load: async () => (await import('./gltf.ts')).readGltfPieces,
  },
  { extensions: ['.txt'], keys: ['legend'], load: async () => (await import('./text.ts')).readTextPieces },
  { extensions: ['.tsx', '.tsj'], keys: [], load: async () => (await import('./wang.ts')).readWangPieces },
  { extensions: ['.xml'], keys: [], load: async () => (await import('./wfc.ts')).readWfcPieces },
];

/** Keys that say how to read a file, and mean nothing without one. */
export const READING_KEYS = ['skip', ...Object.keys({ ...drawnShapeKeys, ...svgShapeKeys, ...gltfShapeKeys })];

/** A `.json` file is a list of pieces if it is a list, and an editor's file if not. */
export function isPieceList({ path, bytes }: Source): boolean {
  if (/\.json$/i.test(path)) return bytes.find((byte) => byte === 0x5b || byte === 0x7b) === 0x5b;
  return /\.ya?ml$/i.test(path);
}

export function kindOf({ path, bytes, keys }: Source): FileKind {
  const written = extname(path).toLowerCase();
  const extension = written === '.json' ? { tiled: '.tmj', ldtk: '.ldtk' }[editorOfJson(bytes, path)] : written;
  const kind = KINDS.find(({ extensions }) => extensions.includes(extension));
  if (kind) return kind;
  const help = `name a file that ends in ${listed(['.yaml', '.json', ...KINDS.flatMap(({ extensions }) => extensions)], 'or')}`;
  refuse('unknown-format', `pieces cannot be read from \`${path}\``, placeOf(keys, 'from'), help);
}
