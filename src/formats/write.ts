import type { Diagnostic } from '../core/diagnostics.ts';
import { suggest } from '../core/words.ts';
import type { Bundle } from '../model/bundle.ts';
import type { Files } from '../model/files.ts';
import type { Level } from '../model/level.ts';
import { planFor } from '../model/plan.ts';
import { forEachFloor } from './floors.ts';
import { refuse } from './refuse.ts';
import { fileSafe, type OutputFile, type Writer } from './writer.ts';

// Each loads on first use, so that writing JSON does not wait for an image or mesh library.
const WRITERS = {
  json: async () => (await import('./plain.ts')).writeJson,
  txt: async () => (await import('./plain.ts')).writeText,
  svg: async () => (await import('./diagram/index.ts')).writeSvg,
  flow: async () => (await import('./diagram/index.ts')).writeFlow,
  png: async () => (await import('./png/write.ts')).writePng,
  diagram: async () => (await import('./png/write.ts')).writeDiagramPng,
  tmx: async () => (await import('./tiled/write.ts')).writeTmx,
  tmj: async () => (await import('./tiled/write.ts')).writeTmj,
  ldtk: async () => (await import('./ldtk/write.ts')).writeLdtk,
  glb: async () => (await import('./gltf/write.ts')).writeGlb,
  'godot-glb': async () => (await import('./gltf/write.ts')).writeGodotGlb,
  nav: async () => (await import('./nav/write.ts')).writeNav,
  navmesh: async () => (await import('./navmesh/write.ts')).writeNavmesh,
  collision: async () => (await import('./nav/write.ts')).writeCollision,
  splat: async () => (await import('./splat/write.ts')).writeSplat,
  r16: async () => (await import('./heightmap/write.ts')).writeR16,
  heights: async () => (await import('./heightmap/write.ts')).writeHeightPng,
  unreal: async () => (await import('./heightmap/engines.ts')).writeUnreal,
  unity: async () => (await import('./heightmap/engines.ts')).writeUnity,
  godot: async () => (await import('./heightmap/terrain3d.ts')).writeGodot,
  packages: async () => (await import('./packages/write.ts')).writePackages,
} satisfies Record<string, () => Promise<Writer>>;

export type Format = keyof typeof WRITERS;
export const FORMATS = Object.keys(WRITERS) as Format[];

/** These put all of a level's floors in one file. The others are given one floor at a time. */
const WHOLE: Format[] = ['json', 'svg', 'flow', 'png', 'diagram', 'ldtk'];

/** Its bytes are in no shared buffer, so a `Blob` or `Response` takes them. */
export interface WrittenFile extends OutputFile {
  content: Uint8Array<ArrayBuffer> | string;
}

export interface WriteOptions {
  /** Where the bundle's art is. Formats that show none do without. */
  files?: Files;
  /** Of the main file, without its extension. By default the bundle's name and the seed. */
  name?: string;
  /** The way from the output folder to the recipe's, for properties that name files. By default they are one. */
  home?: string;
  onWarning?: (warning: Diagnostic) => void;
}

export const fileNameOf = (bundle: Bundle, seed: string) => `${fileSafe(bundle.name)}-${fileSafe(seed)}`;

const NO_FILES: Files = { read: async () => undefined, glob: async () => [] };

/** A level in one format: its main file first, then any that go with it. */
export async function writeLevel(
  format: Format,
  bundle: Bundle,
  level: Level,
  options: WriteOptions = {},
): Promise<WrittenFile[]> {
  if (!FORMATS.includes(format))
    refuse('unknown-format', `there is no format \`${format}\``, {}, suggest(format, FORMATS));
  const { files = NO_FILES, name = fileNameOf(bundle, level.seed), home, onWarning = () => {} } = options;
  const writer = await WRITERS[format]();
  const write = WHOLE.includes(format) ? writer : forEachFloor(writer);
  return (await write({ plan: planFor(bundle, level), level, name, files, home, warn: onWarning })) as WrittenFile[];
}
