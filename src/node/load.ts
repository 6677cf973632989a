import { basename, dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { bake, type BakeOptions } from '../bake/bake.ts';
import { looksLikeBundle, parseBundle } from '../bake/bundle-file.ts';
import { invalid, LevelError } from '../core/diagnostics.ts';
import { textOf } from '../formats/text.ts';
import { assetPath, type Bundle } from '../model/bundle.ts';
import { DiskFiles } from './disk.ts';
import { provideInstalledResources } from './resources.ts';

const filesOfBundles = new WeakMap<Bundle, DiskFiles>();

/** A file's name and the files around it; and if `bake` wrote it, under whatever name, its text. */
export async function open(path: string | URL): Promise<{ files: DiskFiles; name: string; baked?: string }> {
  provideInstalledResources();
  const whole = path instanceof URL ? fileURLToPath(path) : path;
  const [files, name] = [new DiskFiles(dirname(whole)), basename(whole)];
  const bytes = await files.read(name);
  const text = bytes && textOf(bytes, name);
  return { files, name, baked: text && looksLikeBundle(text) ? text : undefined };
}

/** Reads a recipe and its pieces, checks them and bakes them; or reads a bundle. Throws a `LevelError`. */
export async function loadRecipe(path: string | URL, options: BakeOptions = {}): Promise<Bundle> {
  const { files, name, baked } = await open(path);
  const bundle = baked ? parseBundle(baked, name) : await bake(name, files, options);
  files.locate = (asset) => assetPath(bundle, asset);
  filesOfBundles.set(bundle, files);
  return bundle;
}

/** Where the art of a bundle from `loadRecipe` is, for `writeLevel`. */
export function filesOf(bundle: Bundle): DiskFiles {
  const files = filesOfBundles.get(bundle);
  if (files) return files;
  throw new LevelError(
    invalid('not-a-bundle', 'this bundle did not come from `loadRecipe`', {
      help: 'load it with that, or pass `files` to `writeLevel`',
    }),
  );
}

/** Says where the art is of a bundle that was loaded with others, as those of a campaign are. */
export const keepFiles = (bundle: Bundle, files: DiskFiles) => void filesOfBundles.set(bundle, files);
