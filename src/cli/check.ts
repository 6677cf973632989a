import { Command } from 'commander';
import { checkBundle, plansOf } from '../bake/check.ts';
import { isFailure, LevelError } from '../core/diagnostics.ts';
import { fileSafe } from '../formats/write.ts';
import { generate } from '../generate/index.ts';
import type { Bundle } from '../model/bundle.ts';
import { bundlesOf } from '../model/campaign.ts';
import { filesOf } from '../node/load.ts';
import { saveFiles } from '../node/save.ts';
import { jsonFlag, outFlag } from './flags.ts';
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

async function drawCrossings(report: Report, bundle: Bundle, out: string): Promise<void> {
  const { crossingDiagrams } = await import('../formats/diagram/crossings.ts');
  const diagrams = plansOf(bundle, false).flatMap(crossingDiagrams);
  const outputs = diagrams.map(({ piece, svg }) => ({
    path: `${fileSafe(bundle.name)}-${fileSafe(piece)}.crossing.svg`,
    content: svg,
  }));
  const files = saveFiles(out, outputs, filesOf(bundle).inputs);
  report.result.files = [report.result.files ?? [], files].flat();
  for (const file of files) report.say(`wrote ${file}`);
}

async function run(report: Report, recipe: string, { out }: { out?: string; json?: boolean }): Promise<void> {
  for (const bundle of bundlesOf(await report.loadAny(recipe))) {
    const found = checkBundle(bundle);
    found.forEach(report.add);
    if (!found.some(isFailure)) trySeed(report, bundle);
    if (out !== undefined) await drawCrossings(report, bundle, out);
  }
  if (!report.failed) report.say(`${recipe} has no mistakes`);
}

export const checkCommand = new Command('check')
  .description('report what is wrong with a recipe or its pieces')
  .argument('<recipe>', 'a recipe, a bundle or a campaign')
  .addOption(outFlag('draw there why the player cannot cross a piece'))
  .addOption(jsonFlag())
  .action(reporting(run));
