import { Command } from 'commander';
import { checkBundle } from '../bake/check.ts';
import { isFailure, LevelError } from '../core/diagnostics.ts';
import { generate } from '../generate/index.ts';
import type { Bundle } from '../model/bundle.ts';
import { campaignIn } from './campaign.ts';
import { jsonFlag } from './flags.ts';
import { type Report, reporting } from './report.ts';

/** Some plans are impossible in ways that only a search shows. One seed that runs out of budget proves nothing, and is a warning. */
function trySeed(report: Report, bundle: Bundle): void {
  try {
    generate(bundle, { seed: 1 });
  } catch (error) {
    if (!(error instanceof LevelError)) throw error;
    for (const diagnostic of error.diagnostics)
      report.add(diagnostic.kind === 'budget' ? { ...diagnostic, kind: 'warning' } : diagnostic);
  }
}

async function run(report: Report, recipe: string, _: { json?: boolean }): Promise<void> {
  const campaign = await campaignIn(report, recipe);
  for (const bundle of campaign?.bundles ?? [await report.load(recipe)]) {
    const found = checkBundle(bundle);
    found.forEach(report.add);
    if (!found.some(isFailure)) trySeed(report, bundle);
  }
  if (!report.failed) report.say(`${recipe} has no mistakes`);
}

export const checkCommand = new Command('check')
  .description('report what is wrong with a recipe or its pieces')
  .argument('<recipe>', 'a recipe, a bundle or a campaign')
  .addOption(jsonFlag())
  .action(reporting(run));
