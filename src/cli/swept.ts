import { invalid, LevelError } from '../core/diagnostics.ts';
import { listed } from '../core/words.ts';
import type { Bundle } from '../model/bundle.ts';
import { campaignIn } from './campaign.ts';
import type { Report } from './report.ts';

/** The recipe whose seeds `sweep` or `find` goes through. */
export async function loadSwept(report: Report, file: string): Promise<Bundle> {
  const campaign = await campaignIn(report, file);
  if (!campaign) return report.load(file);
  const names = listed(new Set(campaign.bundles.map(({ name }) => name)), 'or');
  throw new LevelError(
    invalid('not-a-recipe', `\`${file}\` is a campaign, and seeds are measured for one recipe at a time`, {
      help: `name the recipe ${names}, and give a mission's options with --set`,
    }),
  );
}
