import { existsSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { bakeAny } from '../bake/any.ts';
import type { BakeOptions } from '../bake/bake.ts';
import { refuseInput } from '../core/diagnostics.ts';
import { listed } from '../core/words.ts';
import { textOf } from '../formats/text.ts';
import { assetPath, type Bundle, withNested } from '../model/bundle.ts';
import { bundlesOf, type Campaign } from '../model/campaign.ts';
import { parseLevel } from '../model/level-file.ts';
import type { Level } from '../model/level.ts';
import { DiskFiles } from './disk.ts';
import { provideInstalledResources } from './resources.ts';

const filesOfBundles = new WeakMap<Bundle, DiskFiles>();

/** Reads a recipe or a campaign with all that it names, checks it and bakes it; or reads a baked one. */
export async function loadAny(path: string | URL, options: BakeOptions = {}): Promise<Bundle | Campaign> {
  provideInstalledResources();
  const whole = path instanceof URL ? fileURLToPath(path) : path;
  if (existsSync(whole) && statSync(whole).isDirectory()) {
    const message = `\`${whole}\` is a folder`;
    refuseInput('missing-file', message, `name a recipe in it, such as \`${join(whole, 'level.yaml')}\``);
  }
  const files = new DiskFiles(dirname(whole));
  const loaded = await bakeAny(basename(whole), files, options);
  // The bundles of a campaign share one folder of art.
  const bundles = bundlesOf(loaded);
  files.locate = (asset) => assetPath(bundles[0], asset);
  for (const bundle of bundles.flatMap(withNested)) filesOfBundles.set(bundle, files);
  return loaded;
}

/** Reads a recipe and its pieces, checks them and bakes them; or reads a bundle. Throws a `LevelError`. */
export async function loadRecipe(path: string | URL, options?: BakeOptions): Promise<Bundle> {
  const loaded = await loadAny(path, options);
  if (!('bundles' in loaded)) return loaded;
  const help = `name one of its recipes: ${listed(new Set(loaded.bundles.map(({ name }) => name)), 'or')}`;
  refuseInput('not-a-recipe', `\`${path}\` is a campaign, and a recipe is needed here`, help);
}

/** As `loadRecipe`, for a campaign. */
export async function loadCampaign(path: string | URL, options?: BakeOptions): Promise<Campaign> {
  const loaded = await loadAny(path, options);
  if ('bundles' in loaded) return loaded;
  refuseInput('not-a-campaign', `\`${path}\` is no campaign`, 'list its levels and missions under `campaign`');
}

/** Where the art of a bundle from `loadRecipe` is, for `writeLevel`. */
export function filesOf(bundle: Bundle): DiskFiles {
  const files = filesOfBundles.get(bundle);
  if (files) return files;
  const message = 'this bundle did not come from `loadRecipe`';
  refuseInput('not-a-bundle', message, 'load it with that, or pass `files` to `writeLevel`');
}

export async function readLevel(file: string): Promise<Level> {
  const bytes = await new DiskFiles('.').read(file);
  if (!bytes)
    refuseInput('missing-file', `there is no file \`${file}\``, 'name a level that `generate --to json` wrote');
  return parseLevel(textOf(bytes, file), file);
}
