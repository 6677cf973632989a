import { Command, Option } from 'commander';
import { join } from 'node:path';
import { saveFiles } from '../node/save.ts';
import { GAMES, starterFiles, STARTERS } from '../node/starters.ts';
import { type CommonFlags, forceFlag, jsonFlag } from './flags.ts';
import { type Report, reporting } from './report.ts';

const quoted = (path: string) => (/^[\w./\\-]+$/.test(path) ? path : `"${path}"`);

function nextSteps(folder: string, starter: string): string[] {
  if (GAMES.includes(starter))
    return [...(folder === '.' ? [] : [`cd ${quoted(folder)}`]), 'npm install', 'npm run dev'];
  const recipe = quoted(join(folder, 'level.yaml'));
  return [`levelwright studio ${recipe}`, `levelwright generate ${recipe} --seeds 1..5 --to png --out out`];
}

async function run(
  report: Report,
  folder: string,
  { starter, force }: CommonFlags & { starter: string },
): Promise<void> {
  report.result.files = saveFiles(folder, starterFiles(starter), { force, handOver: true });
  const steps = nextSteps(folder, starter).map((step) => `\n  ${step}`);
  report.say(`wrote ${join(folder, 'level.yaml')} and what goes with it. Next:\n${steps.join('')}`);
}

export const initCommand = new Command('init')
  .description('write a recipe and pieces to start from, or a whole game')
  .argument('[dir]', 'where they go', '.')
  .addOption(new Option('--starter <name>', 'a kind of level, or a game').choices(STARTERS).default('route'))
  .addOption(forceFlag())
  .addOption(jsonFlag())
  .action(reporting(run));
