import { Command } from 'commander';
import { verifyMeshes } from '../formats/navmesh/verify.ts';
import { filesOf, readLevel } from '../node/load.ts';
import { verify } from '../verify/index.ts';
import { bundleIn } from './campaign.ts';
import { jsonFlag } from './flags.ts';
import { type Report, reporting } from './report.ts';

async function run(report: Report, recipe: string, file: string, { meshes }: { meshes?: boolean }): Promise<void> {
  const level = await readLevel(file);
  const loaded = await report.loadAny(recipe);
  const bundle = 'bundles' in loaded ? bundleIn(loaded, level.bundle) : loaded;
  verify(bundle, level).forEach(report.add);
  if (meshes && !report.failed) (await verifyMeshes(bundle, level, { files: filesOf(bundle) })).forEach(report.add);
  if (!report.failed) report.say(`${file} is sound`);
}

export const verifyCommand = new Command('verify')
  .description('check a finished level against its recipe')
  .argument('<recipe>', 'a recipe, a bundle or a campaign')
  .argument('<level>', "a level's JSON file")
  .option('--meshes', 'also walk its real meshes, on a navmesh')
  .addOption(jsonFlag())
  .action(reporting(run));
