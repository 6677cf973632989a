import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Command, Option } from 'commander';
import { recipeJsonSchema } from '../bake/json-schema.ts';
import { invalid, LevelError } from '../core/diagnostics.ts';
import { listed } from '../core/words.ts';
import type { OutputFile } from '../formats/writer.ts';
import { saveFiles } from '../node/save.ts';
import { jsonFlag } from './flags.ts';
import { type Report, reporting } from './report.ts';

const STARTERS = fileURLToPath(new URL('../../starters', import.meta.url));

function filesIn(folder: string): OutputFile[] {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return files.map((entry) => join(entry.parentPath, entry.name)).map((path) => ({ path: relative(folder, path), content: readFileSync(path) }));
}

async function run(report: Report, folder: string, { starter }: { starter: string; json?: boolean }): Promise<void> {
  const outputs = [...filesIn(join(STARTERS, starter)), { path: 'recipe.schema.json', content: JSON.stringify(recipeJsonSchema()) }];
  const taken = outputs.map(({ path }) => join(folder, path)).filter(existsSync);
  if (taken.length) throw new LevelError(invalid('cannot-write', `${listed(taken)} would be overwritten`, { help: 'name another folder' }));
  report.result.files = saveFiles(folder, outputs);
  const recipe = join(folder, 'level.yaml');
  const quoted = /^[\w./\\-]+$/.test(recipe) ? recipe : `"${recipe}"`;
  report.say(`wrote ${recipe} and its pieces. Next:\n\n  levelwright generate ${quoted} --seed 1\n  levelwright generate ${quoted} --seeds 1..5 --to png --out out`);
}

export const initCommand = new Command('init')
  .description('write a recipe and pieces to start from')
  .argument('[dir]', 'where they go', '.')
  .addOption(new Option('--starter <name>', 'which kind of level').choices(readdirSync(STARTERS)).default('route'))
  .addOption(jsonFlag())
  .action(reporting(run));
