import { Command } from 'commander';
import { readLevel } from '../node/load.ts';
import { verify } from '../verify/index.ts';
import { bundleIn } from './campaign.ts';
import { jsonFlag } from './flags.ts';
import { type Report, reporting } from './report.ts';

async function run(report: Report, recipe: string, file: string): Promise<void> {
  const level = await readLevel(file);
  const loaded = await report.loadAny(recipe);
  verify('bundles' in loaded ? bundleIn(loaded, level.bundle) : loaded, level).forEach(report.add);
  if (!report.failed) report.say(`${file} is sound`);
}

export const verifyCommand = new Command('verify')
  .description('check a finished level against its recipe')
  .argument('<recipe>', 'a recipe, a bundle or a campaign')
  .argument('<level>', "a level's JSON file")
  .addOption(jsonFlag())
  .action(reporting(run));
