import { Command } from 'commander';
import { outOfBudget } from '../core/diagnostics.ts';
import { counted, grouped } from '../core/words.ts';
import { findSeeds } from '../node/sweep.ts';
import { type CommonFlags, jsonFlag, parseCount, seedsFlag, setFlag, workersFlag } from './flags.ts';
import { interruption, ProgressBar } from './progress.ts';
import { type Report, reporting } from './report.ts';

interface Flags extends CommonFlags {
  where: string[];
  count: number;
}

async function run(
  report: Report,
  recipe: string,
  { where, seeds = [1, 10_000], count, set, workers }: Flags,
): Promise<void> {
  const bundle = await report.load(recipe);
  const bar = new ProgressBar();
  const onProgress = (searched: number, found: number) =>
    bar.show(Math.max(searched / (seeds[1] - seeds[0] + 1), found / count), `${found} found in ${grouped(searched)}`);
  const condition = where.length > 1 ? where.map((each) => `(${each})`).join(' and ') : where[0];
  const { found, searched } = await findSeeds(bundle, condition, {
    seeds,
    count,
    options: set,
    workers,
    signal: interruption(),
    onProgress,
  }).finally(() => bar.clear());
  Object.assign(report.result, { found, searched });
  for (const { seed, metrics } of found)
    report.say([seed, ...Object.entries(metrics).map((pair) => pair.join('='))].join('\t'));
  if (!found.length)
    report.add(
      outOfBudget('none-found', `none of ${counted(searched, 'seed')} meets the condition`, {
        help: 'search more `--seeds`, or see with `sweep` what the recipe makes',
      }),
    );
}

export const findCommand = new Command('find')
  .description('search for seeds by their metrics')
  .argument('<recipe>', 'a recipe or a bundle')
  .requiredOption(
    '--where <condition>',
    'such as "loops >= 2 and pathLength in 10..14"',
    (text, earlier: string[] = []) => [...earlier, text],
  )
  .addOption(seedsFlag('the seeds to search (default: 1..10000)'))
  .option('--count <count>', 'stop at this many', parseCount(1, 100_000), 10)
  .addOption(setFlag())
  .addOption(workersFlag())
  .addOption(jsonFlag())
  .action(reporting(run));
