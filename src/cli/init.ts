import { Command, Option } from 'commander';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { listed } from '../core/words.ts';
import { refuse } from '../formats/refuse.ts';
import { saveFiles } from '../node/save.ts';
import { GAMES, starterFiles, STARTERS } from '../node/starters.ts';
import { jsonFlag } from './flags.ts';
import { type Report, reporting } from './report.ts';

const quoted = (path: string) => (/^[\w./\\-]+$/.test(path) ? path : `"${path}"`);

function nextSteps(folder: string, starter: string): string[] {
  if (GAMES.includes(starter))
    return [...(folder === '.' ? [] : [`cd ${quoted(folder)}`]), 'npm install', 'npm run dev'];
  const recipe = quoted(join(folder, 'level.yaml'));
  return [`levelwright studio ${recipe}`, `levelwright generate ${recipe} --seeds 1..5 --to png --out out`];
}

async function run(report: Report, folder: string, { starter }: { starter: string; json?: boolean }): Promise<void> {
  const outputs = starterFiles(starter);
  const taken = outputs.map(({ path }) => join(folder, path)).filter(existsSync);
  if (taken.length) refuse('cannot-write', `${listed(taken)} would be overwritten`, {}, 'name another folder');
  report.result.files = saveFiles(folder, outputs);
  const steps = nextSteps(folder, starter).map((step) => `\n  ${step}`);
  report.say(`wrote ${join(folder, 'level.yaml')} and what goes with it. Next:\n${steps.join('')}`);
}

export const initCommand = new Command('init')
  .description('write a recipe and pieces to start from, or a whole game')
  .argument('[dir]', 'where they go', '.')
  .addOption(new Option('--starter <name>', 'a kind of level, or a game').choices(STARTERS).default('route'))
  .addOption(jsonFlag())
  .action(reporting(run));
