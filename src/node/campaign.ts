import { serializeCampaign } from '../bake/campaign.ts';
import type { Bundle } from '../model/bundle.ts';
import type { Campaign } from '../model/campaign.ts';
import { filesOf } from './load.ts';
import type { Overwriting } from './output-folder.ts';
import { artFolderOf, saveWithArt } from './save.ts';

/** Writes a campaign from `loadCampaign`, with its art in a folder beside it, and gives the paths. */
export async function saveCampaign(
  campaign: Campaign,
  file: string,
  { force, sparesOf = (bundle) => bundle.spares }: Overwriting & { sparesOf?(bundle: Bundle): Bundle['spares'] } = {},
): Promise<string[]> {
  const assets = new Set(campaign.bundles.flatMap((bundle) => bundle.assets));
  const artFolder = assets.size ? artFolderOf(file) : undefined;
  const bundles = campaign.bundles.map((bundle) => ({ ...bundle, artFolder, spares: sparesOf(bundle) }));
  return saveWithArt(file, serializeCampaign({ ...campaign, bundles }), assets, filesOf(campaign.bundles[0]), force);
}
