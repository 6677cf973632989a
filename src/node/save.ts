import { basename, dirname, extname, relative } from 'node:path';
import { serializeBundle } from '../bake/bundle-file.ts';
import { serializeCampaign } from '../bake/campaign.ts';
import type { Diagnostic } from '../core/diagnostics.ts';
import { type Format, writeLevel } from '../formats/write.ts';
import type { OutputFile } from '../formats/writer.ts';
import { assetPath, type Bundle } from '../model/bundle.ts';
import type { Campaign } from '../model/campaign.ts';
import type { Level } from '../model/level.ts';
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

export async function outputsOf(bundle: Bundle, level: Level, { to, out, name, onWarning }: SaveOptions) {
  const files = filesOf(bundle);
  const home = relative(out, files.folder) || '.';
  const outputs: OutputFile[] = [];
  for (const format of to) outputs.push(...(await writeLevel(format, bundle, level, { files, name, home, onWarning })));
  return outputs;
}

/** Writes a level of a bundle from `loadRecipe` to a folder, and gives the paths. */
export async function saveLevel(bundle: Bundle, level: Level, options: SaveOptions): Promise<string[]> {
  const outputs = await outputsOf(bundle, level, options);
  return saveFiles(options.out, outputs, { inputs: filesOf(bundle).inputs, force: options.force });
}

/** Writes a baked file, and copies its bundles' art to one folder beside it. */
async function saveWithArt(file: string, bundles: Bundle[], textWith: (artFolder?: string) => string, force?: boolean) {
  if (/(^|[\\/])$/.test(file)) cannotWrite(`\`${file}\` names no file`, `add a name, such as \`${file}bundle.json\``);
  const [files, assets] = [filesOf(bundles[0]), new Set(bundles.flatMap((bundle) => bundle.assets))];
  const artFolder = assets.size ? `${basename(file, extname(file))}.art` : undefined;
  const outputs: OutputFile[] = [{ path: basename(file), content: textWith(artFolder) }];
  for (const asset of assets) {
    const content = await files.read(asset);
    if (content) outputs.push({ path: assetPath({ artFolder }, asset), content });
  }
  return saveFiles(dirname(file), outputs, { inputs: files.inputs, force });
}

/** Writes a bundle from `loadRecipe`, with its art in a folder beside it, and gives the paths. */
export async function saveBundle(
  bundle: Bundle,
  file: string,
  { force, spares = bundle.spares }: Overwriting & Pick<Bundle, 'spares'> = {},
): Promise<string[]> {
  return saveWithArt(file, [bundle], (artFolder) => serializeBundle({ ...bundle, artFolder, spares }), force);
}

/** Writes a campaign from `loadCampaign`, with its art in a folder beside it, and gives the paths. */
export async function saveCampaign(
  campaign: Campaign,
  file: string,
  { force, sparesOf = (bundle) => bundle.spares }: Overwriting & { sparesOf?(bundle: Bundle): Bundle['spares'] } = {},
): Promise<string[]> {
  const textWith = (artFolder?: string) => {
    const bundles = campaign.bundles.map((bundle) => ({ ...bundle, artFolder, spares: sparesOf(bundle) }));
    return serializeCampaign({ ...campaign, bundles });
  };
  return saveWithArt(file, campaign.bundles, textWith, force);
}
