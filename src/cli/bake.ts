import { Command } from 'commander';
import { checkBundle } from '../bake/check.ts';
import { counted } from '../core/words.ts';
import { modulesFor } from '../generate/needs.ts';
import type { Bundle } from '../model/bundle.ts';
import { bundlesOf } from '../model/campaign.ts';
import { saveBundle, saveCampaign } from '../node/save.ts';
import { findSpares } from '../node/spares.ts';
import { forceFlag, jsonFlag, parseCount } from './flags.ts';
import { ProgressBar } from './progress.ts';
import { type Report, reporting } from './report.ts';

async function run(
  report: Report,
  recipe: string,
  flags: { out: string; spares?: number; force?: boolean },
): Promise<void> {
  const loaded = await report.loadAny(recipe);
  const bundles = bundlesOf(loaded);
  // What ships must work under every option.
  bundles.flatMap((bundle) => checkBundle(bundle)).forEach(report.add);
  if (report.failed) return;
  const { out, spares, force } = flags;
  const bar = new ProgressBar();
  const sparesOf = (bundle: Bundle) =>
    spares ? findSpares(bundle, spares, (share) => bar.show(share, 'proving spare seeds')) : bundle.spares;
  const save = async () =>
    'bundles' in loaded
      ? saveCampaign(loaded, out, { sparesOf, force })
      : saveBundle(loaded, out, { spares: sparesOf(loaded), force });
  const files = await save().finally(() => bar.clear());
  const modules = modulesFor(loaded);
  Object.assign(report.result, { hash: loaded.hash, files, modules });
  report.say(
    `wrote ${files[0]}${files.length > 1 ? `, and ${counted(files.length - 1, 'file')} of art beside it` : ''}`,
  );
  report.say(`it needs the modules ${modules.join(', ')}`);
}

export const bakeCommand = new Command('bake')
  .description('write the bundle that a game ships, with its art beside it')
  .argument('<recipe>', 'a recipe, a bundle or a campaign')
  .requiredOption('--out <file>', "the bundle's file")
  .option(
    '--spares <count>',
    'store this many proven seeds for each set of options, to stand in for one that runs out of budget',
    parseCount(1, 10_000),
  )
  .addOption(forceFlag())
  .addOption(jsonFlag())
  .action(reporting(run));
