import { basename, dirname, extname } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { BakeOptions } from '../bake/bake.ts';
import { bakeCampaign, isCampaign, parseCampaign } from '../bake/campaign.ts';
import { textOf } from '../formats/text.ts';
import type { OutputFile } from '../formats/writer.ts';
import { assetPath, type Bundle } from '../model/bundle.ts';
import type { Campaign } from '../model/campaign.ts';
import { DiskFiles } from './disk.ts';
import { filesOf, keepFiles } from './load.ts';
import { saveFiles } from './save.ts';

export async function isCampaignFile(path: string): Promise<boolean> {
  const bytes = await new DiskFiles('.').read(path);
  return bytes !== undefined && isCampaign(bytes, path);
}

/** Reads a campaign and its recipes, checks them and bakes them; or reads a baked one. Throws a `LevelError`. */
export async function loadCampaign(path: string | URL, options: BakeOptions = {}): Promise<Campaign> {
  const whole = path instanceof URL ? fileURLToPath(path) : path;
  const [files, name] = [new DiskFiles(dirname(whole)), basename(whole)];
  const bytes = /\.json$/i.test(name) ? await files.read(name) : undefined;
  const baked = bytes && isCampaign(bytes, name) ? parseCampaign(textOf(bytes, name), name) : undefined;
  const campaign = baked ?? (await bakeCampaign(name, files, options));
  // The bundles of a campaign share one folder of art.
  files.locate = (asset) => assetPath(campaign.bundles[0], asset);
  for (const bundle of campaign.bundles) keepFiles(bundle, files);
  return campaign;
}

/** Writes a campaign from `loadCampaign`, with its art in a folder beside it, and gives the paths. */
export async function saveCampaign(
  campaign: Campaign,
  file: string,
  sparesOf = (bundle: Bundle) => bundle.spares,
): Promise<string[]> {
  const files = filesOf(campaign.bundles[0]);
  const assets = new Set(campaign.bundles.flatMap((bundle) => bundle.assets));
  const artFolder = assets.size ? `${basename(file, extname(file))}.art` : undefined;
  const bundles = campaign.bundles.map((bundle) => ({ ...bundle, artFolder, spares: sparesOf(bundle) }));
  const outputs: OutputFile[] = [{ path: basename(file), content: `${JSON.stringify({ ...campaign, bundles })}\n` }];
  for (const asset of assets) {
    const content = await files.read(asset);
    if (content) outputs.push({ path: assetPath({ artFolder }, asset), content });
  }
  return saveFiles(dirname(file), outputs, files.inputs);
}
