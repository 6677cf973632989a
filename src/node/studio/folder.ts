// What the studio opens when it is given a folder.
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { guessRecipe } from '../../bake/guess/index.ts';
import { refuseInput } from '../../core/diagnostics.ts';
import { listed } from '../../core/words.ts';
import { DiskFiles } from '../disk.ts';
import { provideInstalledResources } from '../resources.ts';

const USUAL = 'level.yaml';

/** Lists of pieces, and other programs' YAML, have no such line. */
const isRecipe = (path: string) =>
  /\.ya?ml$/i.test(path) &&
  statSync(path, { throwIfNoEntry: false })?.isFile() &&
  /^\ufeff?format: *1\b/m.test(readFileSync(path, 'utf8'));

/** The folder's own recipe. If it has none, the one that `init --from` would write there. */
export async function openFolder(folder: string): Promise<{ recipe: string; guess?: string }> {
  const names = readdirSync(folder).filter((name) => isRecipe(join(folder, name)));
  const preferred = [USUAL, `${basename(resolve(folder))}.yaml`].filter(
    (name) => name === USUAL || names.includes(name),
  );
  const own = preferred.find((name) => existsSync(join(folder, name))) ?? (names.length === 1 ? names[0] : undefined);
  if (own) return { recipe: join(folder, own) };
  if (names.length) refuseInput('wrong-call', `\`${folder}\` holds several recipes`, `name ${listed(names, 'or', 6)}`);
  provideInstalledResources();
  const { text } = await guessRecipe(['.'], new DiskFiles(folder));
  // Only `init` writes the schema that this line names.
  return { recipe: join(folder, USUAL), guess: text.replace(/^# yaml-language-server:.*\n/, '') };
}
