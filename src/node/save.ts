import { basename, dirname, extname } from 'node:path';
import { serializeBundle } from '../bake/bundle-file.ts';
import type { Diagnostic } from '../core/diagnostics.ts';
import { type Format, writeLevel } from '../formats/write.ts';
import type { OutputFile } from '../formats/writer.ts';
import { assetPath, type Bundle } from '../model/bundle.ts';
import type { Level } from '../model/level.ts';
import type { DiskFiles } from './disk.ts';
import { filesOf } from './load.ts';
import { cannotWrite, type FolderOptions, OutputFolder, type Overwriting } from './output-folder.ts';

/** Writes all of the files or none. Gives their paths. */
export function saveFiles(folder: string, outputs: OutputFile[], options?: FolderOptions): string[] {
  const target = new OutputFolder(folder, options);
  const paths = target.add(outputs);
  target.commit();
  return paths;
}

export interface SaveOptions extends Overwriting {
  to: Format[];
  out: string;
  name?: string;
  onWarning?: (warning: Diagnostic) => void;
}

export async function outputsOf(bundle: Bundle, level: Level, { to, name, onWarning }: Omit<SaveOptions, 'out'>) {
  const files = filesOf(bundle);
  const outputs: OutputFile[] = [];
  for (const format of to) outputs.push(...(await writeLevel(format, bundle, level, { files, name, onWarning })));
  return outputs;
}

/** Writes a level of a bundle from `loadRecipe` to a folder, and gives the paths. */
export async function saveLevel(bundle: Bundle, level: Level, options: SaveOptions): Promise<string[]> {
  const outputs = await outputsOf(bundle, level, options);
  return saveFiles(options.out, outputs, { inputs: filesOf(bundle).inputs, force: options.force });
}

export const artFolderOf = (file: string) => `${basename(file, extname(file))}.art`;

/** Writes a baked file, and copies its art to a folder beside it. */
export async function saveWithArt(
  file: string,
  text: string,
  assets: Iterable<string>,
  files: DiskFiles,
  force?: boolean,
) {
  if (/(^|[\\/])$/.test(file)) cannotWrite(`\`${file}\` names no file`, `add a name, such as \`${file}bundle.json\``);
  const outputs: OutputFile[] = [{ path: basename(file), content: text }];
  for (const asset of assets) {
    const content = await files.read(asset);
    if (content) outputs.push({ path: assetPath({ artFolder: artFolderOf(file) }, asset), content });
  }
  return saveFiles(dirname(file), outputs, { inputs: files.inputs, force });
}

/** Writes a bundle from `loadRecipe`, with its art in a folder beside it, and gives the paths. */
export async function saveBundle(
  bundle: Bundle,
  file: string,
  { force, spares = bundle.spares }: Overwriting & Pick<Bundle, 'spares'> = {},
): Promise<string[]> {
  const artFolder = bundle.assets.length ? artFolderOf(file) : undefined;
  return saveWithArt(file, serializeBundle({ ...bundle, artFolder, spares }), bundle.assets, filesOf(bundle), force);
}
