import { Command } from 'commander';
import { refuse } from '../formats/refuse.ts';
import { textOf } from '../formats/text.ts';
import { parseLevel } from '../model/level-file.ts';
import { DiskFiles } from '../node/disk.ts';
import { verify } from '../verify/index.ts';
import { bundleIn, campaignIn } from './campaign.ts';
import { jsonFlag } from './flags.ts';
import { type Report, reporting } from './report.ts';

async function run(report: Report, recipe: string, file: string, _: { json?: boolean }): Promise<void> {
  const bytes = await new DiskFiles('.').read(file);
  if (!bytes)
    refuse('missing-file', `there is no file \`${file}\``, {}, 'name a level that `generate --to json` wrote');
  const level = parseLevel(textOf(bytes, file), file);
  const campaign = await campaignIn(report, recipe);
  verify(campaign ? bundleIn(campaign, level.bundle) : await report.load(recipe), level).forEach(report.add);
  if (!report.failed) report.say(`${file} is sound`);
}

export const verifyCommand = new Command('verify')
  .description('check a finished level against its recipe')
  .argument('<recipe>', 'a recipe, a bundle or a campaign')
  .argument('<level>', "a level's JSON file")
  .addOption(jsonFlag())
  .action(reporting(run));
