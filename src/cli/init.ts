import { Command, Option } from 'commander';
import { basename, join, relative } from 'node:path';
import { normalize } from 'pathe';
import { guessRecipe } from '../bake/guess/index.ts';
import { counted } from '../core/words.ts';
import type { OutputFile } from '../formats/writer.ts';
import { DiskFiles } from '../node/disk.ts';
import { ENGINE_STARTERS } from '../node/engine-starters.ts';
import { provideInstalledResources } from '../node/resources.ts';
import { saveFiles } from '../node/save.ts';
import { GAMES, schemaFile, starterFiles, STARTERS } from '../node/starters.ts';
import { type CommonFlags, forceFlag, jsonFlag } from './flags.ts';
import { type Report, reporting } from './report.ts';

const quoted = (path: string) => (/^[\w./\\-]+$/.test(path) ? path : `"${path}"`);

function nextSteps(folder: string, starter: string): string[] {
  const within = GAMES.includes(starter) ? ['npm install', 'npm run dev'] : ENGINE_STARTERS[starter]?.steps;
  if (within) return [...(folder === '.' ? [] : [`cd ${quoted(folder)}`]), ...within];
  const recipe = quoted(join(folder, 'level.yaml'));
  return [`levelwright studio ${recipe}`, `levelwright generate ${recipe} --seeds 1..5 --to png --out out`];
}

async function guessedFiles(report: Report, folder: string, from: string[]): Promise<OutputFile[]> {
  provideInstalledResources();
  report.folder = folder;
  const paths = from.map((path) => normalize(relative(folder, path)));
  const { text, rooms, unused, warnings } = await guessRecipe(paths, new DiskFiles(folder));
  warnings.forEach(report.add);
  await report.flush();
  Object.assign(report.result, { rooms, unused });
  report.say(
    `The levels use ${rooms.length - unused.length} of ${counted(rooms.length, 'room')}. Comments in the recipe say what was guessed.`,
  );
  return [{ path: 'level.yaml', content: text }, schemaFile()];
}

async function run(
  report: Report,
  folder: string,
  { starter, from, force }: CommonFlags & { starter: string; from?: string[] },
): Promise<void> {
  const outputs = from
    ? await guessedFiles(report, folder, from)
    : ((await ENGINE_STARTERS[starter]?.files(folder)) ?? starterFiles(starter));
  const recipe = outputs.find(({ path }) => basename(path) === 'level.yaml') ?? outputs[0];
  report.result.files = saveFiles(folder, outputs, { force, handOver: true });
  const steps = nextSteps(folder, starter).map((step) => `\n  ${step}`);
  report.say(`wrote ${join(folder, recipe.path)} and what goes with it. Next:\n${steps.join('')}`);
}

export const initCommand = new Command('init')
  .description('write a recipe and pieces to start from, or a whole game')
  .argument('[dir]', 'where they go', '.')
  .addOption(
    new Option('--starter <name>', "a kind of level, a game, or an engine's add-on")
      .choices([...STARTERS, ...Object.keys(ENGINE_STARTERS)])
      .default('route'),
  )
  .addOption(
    new Option('--from <files...>', 'guess a recipe for your own rooms: files, globs or a folder').conflicts('starter'),
  )
  .addOption(forceFlag())
  .addOption(jsonFlag())
  .action(reporting(run));
