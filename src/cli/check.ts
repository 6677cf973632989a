import { Command } from 'commander';
import { checkBundle, plansOf } from '../bake/check.ts';
import { isFailure, LevelError } from '../core/diagnostics.ts';
import { fileNameOf } from '../formats/write.ts';
import type { OutputFile } from '../formats/writer.ts';
import { generate } from '../generate/index.ts';
import type { Bundle } from '../model/bundle.ts';
import { bundlesOf } from '../model/campaign.ts';
import { type CommonFlags, forceFlag, jsonFlag, outFlag } from './flags.ts';
import { type Report, reporting } from './report.ts';
import { saveFor } from './writing.ts';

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

async function crossingsDrawn(bundle: Bundle): Promise<OutputFile[]> {
  const { crossingDiagrams } = await import('../formats/diagram/crossings.ts');
  const diagrams = plansOf(bundle, false).flatMap(crossingDiagrams);
  return diagrams.map(({ piece, svg }) => ({ path: `${fileNameOf(bundle, piece)}.crossing.svg`, content: svg }));
}

async function run(report: Report, recipe: string, flags: CommonFlags): Promise<void> {
  const bundles = bundlesOf(await report.loadAny(recipe));
  for (const bundle of bundles) {
    const found = checkBundle(bundle);
    found.forEach(report.add);
    if (!found.some(isFailure)) trySeed(report, bundle);
  }
  if (flags.out !== undefined) {
    const outputs = (await Promise.all(bundles.map(crossingsDrawn))).flat();
    const files = (report.result.files = saveFor(bundles[0], flags, outputs));
    for (const file of files) report.say(`wrote ${file}`);
  }
  if (!report.failed) report.say(`${recipe} has no mistakes`);
}

export const checkCommand = new Command('check')
  .description('report what is wrong with a recipe or its pieces')
  .argument('<recipe>', 'a recipe, a bundle or a campaign')
  .addOption(outFlag('draw there why the player cannot cross a piece'))
  .addOption(forceFlag())
  .addOption(jsonFlag())
  .action(reporting(run));
