import { parseBundle } from '../bake/bundle-file.ts';
import { type Diagnostic, refuseInput } from '../core/diagnostics.ts';
import { assetPath, type Bundle } from '../model/bundle.ts';
import type { Campaign } from '../model/campaign.ts';
import type { Message } from './message.ts';

function isBakedCampaign(text: string): boolean {
  try {
    return text.includes('"bundles"') && 'bundles' in JSON.parse(text);
  } catch {
    return false;
  }
}

/** Where each file that the art names lies, from the baked file's folder. */
export function assetPathsOf(source: Bundle | Campaign): Record<string, string> | undefined {
  const bundles = 'bundles' in source ? source.bundles : [source];
  const paths = bundles.flatMap((bundle) => bundle.assets.map((asset) => [asset, assetPath(bundle, asset)]));
  return paths.length ? Object.fromEntries(paths) : undefined;
}

/** Baking is loaded on first use, since an interpreter takes longer over its schemas than over a level. */
export async function openSource(
  message: Message,
  onWarning: (warning: Diagnostic) => void,
): Promise<Bundle | Campaign> {
  const { bundle, recipe, rooms, files } = message;
  if (bundle === undefined ? recipe === undefined : (recipe ?? rooms ?? files) !== undefined)
    refuseInput('bad-request', '`open` takes either a `bundle`, or a `recipe` and its `rooms`', 'give one of the two');
  if (bundle === undefined) return (await import('./baking.ts')).bakeMessage(message, onWarning);
  const text = bundle.replace(/^\ufeff/, '');
  return isBakedCampaign(text) ? (await import('./baking.ts')).parseCampaign(text) : parseBundle(text);
}
