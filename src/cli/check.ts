import { Command } from 'commander';
import { checkBundle } from '../bake/check.ts';
import { campaignIn } from './campaign.ts';
import { jsonFlag } from './flags.ts';
import { type Report, reporting } from './report.ts';

async function run(report: Report, recipe: string, _: { json?: boolean }): Promise<void> {
  const campaign = await campaignIn(report, recipe);
  for (const bundle of campaign?.bundles ?? [await report.load(recipe)]) checkBundle(bundle).forEach(report.add);
  if (!report.failed) report.say(`${recipe} has no mistakes`);
}

export const checkCommand = new Command('check')
  .description('report what is wrong with a recipe or its pieces')
  .argument('<recipe>', 'a recipe, a bundle or a campaign')
  .addOption(jsonFlag())
  .action(reporting(run));
