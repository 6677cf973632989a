import { textOf } from '../formats/text.ts';
import type { Bundle } from '../model/bundle.ts';
import type { Campaign } from '../model/campaign.ts';
import type { Files } from '../model/files.ts';
import { bake, type BakeOptions } from './bake.ts';
import { looksLikeBundle, parseBundle } from './bundle-file.ts';
import { bakeCampaign, isCampaign, parseCampaign } from './campaign.ts';

/** Bakes a recipe or a campaign, or parses either if it is baked already, whatever the file's name. */
export async function bakeAny(path: string, files: Files, options?: BakeOptions): Promise<Bundle | Campaign> {
  const bytes = await files.read(path);
  const text = bytes ? textOf(bytes, path) : '';
  const [parse, build] = bytes && isCampaign(bytes, path) ? [parseCampaign, bakeCampaign] : [parseBundle, bake];
  return looksLikeBundle(text) ? parse(text, path) : build(path, files, options);
}
