import {
  existsSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, extname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { serializeBundle } from '../bake/bundle-file.ts';
import type { Diagnostic } from '../core/diagnostics.ts';
import { refuse } from '../formats/refuse.ts';
import { type Format, writeLevel } from '../formats/write.ts';
import type { OutputFile } from '../formats/writer.ts';
import { assetPath, type Bundle } from '../model/bundle.ts';
import type { Level } from '../model/level.ts';
import type { DiskFiles } from './disk.ts';
import { filesOf } from './load.ts';

function cannotWrite(message: string, help: string): never {
  refuse('cannot-write', message, {}, help);
}

/** Writes all of the files or none, and never over an input. Gives their paths. */
export function saveFiles(folder: string, outputs: OutputFile[], inputs: ReadonlySet<string> = new Set()): string[] {
  const contents = new Map(outputs.map(({ path, content }) => [join(folder, path), content]));
  const pending = [...contents].filter(([path, content]) => {
    const within = relative(resolve(folder), resolve(path));
    if (within.split(sep)[0] === '..' || isAbsolute(within))
      cannotWrite(`\`${path}\` would lie outside \`${folder}\``, 'rename what it is named after');
    if (!existsSync(path)) return true;
    if (!statSync(path).isFile()) cannotWrite(`\`${path}\` is there already, and is no file`, 'choose another name');
    if (!inputs.has(realpathSync.native(path))) return true;
    if (readFileSync(path).equals(Buffer.from(content))) return false;
    cannotWrite(`\`${path}\` is one of the recipe's own files, and would be overwritten`, 'write to another folder');
  });
  const draftOf = (path: string) => join(dirname(path), `.${basename(path)}.${process.pid}.tmp`);
  const begun: string[] = [];
  try {
    for (const [path, content] of pending) {
      mkdirSync(dirname(path), { recursive: true });
      begun.push(draftOf(path));
      writeFileSync(draftOf(path), content);
    }
    for (const [path] of pending) renameSync(draftOf(path), path);
  } catch (error) {
    for (const draft of begun) if (existsSync(draft)) rmSync(draft);
    cannotWrite(
      `cannot write to \`${folder}\`: ${(error as Error).message}`,
      'choose a folder that may be written to, with space to spare',
    );
  }
  return [...contents.keys()];
}

export interface SaveOptions {
  to: Format[];
  out: string;
  name?: string;
  onWarning?: (warning: Diagnostic) => void;
}

/** Writes a level of a bundle from `loadRecipe` to a folder, and gives the paths. */
export async function saveLevel(
  bundle: Bundle,
  level: Level,
  { to, out, name, onWarning }: SaveOptions,
): Promise<string[]> {
  const files = filesOf(bundle);
  const outputs: OutputFile[] = [];
  for (const format of to) outputs.push(...(await writeLevel(format, bundle, level, { files, name, onWarning })));
  return saveFiles(out, outputs, files.inputs);
}

export const artFolderOf = (file: string) => `${basename(file, extname(file))}.art`;

/** Writes a baked file, and copies its art to a folder beside it. */
export async function saveWithArt(file: string, text: string, assets: Iterable<string>, files: DiskFiles) {
  if (/(^|[\\/])$/.test(file)) cannotWrite(`\`${file}\` names no file`, `add a name, such as \`${file}bundle.json\``);
  const outputs: OutputFile[] = [{ path: basename(file), content: text }];
  for (const asset of assets) {
    const content = await files.read(asset);
    if (content) outputs.push({ path: assetPath({ artFolder: artFolderOf(file) }, asset), content });
  }
  return saveFiles(dirname(file), outputs, files.inputs);
}

/** Writes a bundle from `loadRecipe`, with its art in a folder beside it, and gives the paths. */
export async function saveBundle(bundle: Bundle, file: string, spares = bundle.spares): Promise<string[]> {
  const artFolder = bundle.assets.length ? artFolderOf(file) : undefined;
  return saveWithArt(file, serializeBundle({ ...bundle, artFolder, spares }), bundle.assets, filesOf(bundle));
}
