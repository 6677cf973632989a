import type { BakeOptions } from '../bake/bake.ts';
import { bakeCampaign, isCampaign, parseCampaign, serializeCampaign } from '../bake/campaign.ts';
import { assetPath, type Bundle } from '../model/bundle.ts';
import type { Campaign } from '../model/campaign.ts';
import { DiskFiles } from './disk.ts';
import { filesOf, keepFiles, open } from './load.ts';
import { artFolderOf, saveWithArt } from './save.ts';

export async function isCampaignFile(path: string): Promise<boolean> {
  const bytes = await new DiskFiles('.').read(path);
  return bytes !== undefined && isCampaign(bytes, path);
}

/** Reads a campaign and its recipes, checks them and bakes them; or reads a baked one. Throws a `LevelError`. */
export async function loadCampaign(path: string | URL, options: BakeOptions = {}): Promise<Campaign> {
  const { files, name, baked } = await open(path);
  const campaign = baked ? parseCampaign(baked, name) : await bakeCampaign(name, files, options);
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
  const assets = new Set(campaign.bundles.flatMap((bundle) => bundle.assets));
  const artFolder = assets.size ? artFolderOf(file) : undefined;
  const bundles = campaign.bundles.map((bundle) => ({ ...bundle, artFolder, spares: sparesOf(bundle) }));
  return saveWithArt(file, serializeCampaign({ ...campaign, bundles }), assets, filesOf(campaign.bundles[0]));
}
