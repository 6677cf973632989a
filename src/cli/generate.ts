import { Command, Option } from 'commander';
import { setImmediate } from 'node:timers/promises';
import { counted } from '../core/words.ts';
import { FORMATS } from '../formats/write.ts';
import { fromLevelCode, generateAsync, GenerationError } from '../generate/index.ts';
import type { Bundle } from '../model/bundle.ts';
import { bundlesOf, MOST_MISSIONS } from '../model/campaign.ts';
import { variesBySeed } from '../model/plan.ts';
import { bundleOfCode, generateCampaign } from './campaign.ts';
import { deliver, type Destination, showBestTry } from './deliver.ts';
import {
  forceFlag,
  jsonFlag,
  outFlag,
  parseCount,
  parseFormats,
  parsePair,
  seedFlag,
  seedsFlag,
  setFlag,
} from './flags.ts';
import { keepFlag, type KeepFlags, pinFlag, requestOf } from './pins.ts';
import { ProgressBar } from './progress.ts';
import { type Report, reporting, wrongCall } from './report.ts';
import { outputFolderOf, writingTo } from './writing.ts';

export interface GenerateFlags extends KeepFlags {
  code?: string;
  mission?: number;
  budget?: number;
}

/** The most pictures of failed seeds that one run writes. */
const MOST_BEST_TRIES = 10;
/** More files than this are only counted. */
const MOST_LISTED = 12;

/** Makes the level of each seed, and gives the paths written. */
async function generateLevels(report: Report, bundle: Bundle, flags: GenerateFlags & Destination): Promise<string[]> {
  const asked = await requestOf(bundle, flags);
  const [first, last] = flags.seeds ?? [1, 1];
  const levels: Awaited<ReturnType<typeof deliver>>[] = [];
  const bestTries: string[] = [];
  Object.assign(report.result, { levels, bestTries });
  const bar = new ProgressBar();

  for (let number = first, failures = 0; number <= last; number++) {
    const seed = String(asked.seed ?? flags.seed ?? number);
    const showProgress = (share: number) => bar.show((number - first + share) / (last - first + 1), `seed ${seed}`);
    const request = { ...asked, seed, budget: flags.budget, slice: 50 };
    try {
      const level = flags.code
        ? fromLevelCode(bundle, flags.code)
        : await generateAsync(bundle, { ...request, onProgress: ({ share }) => showProgress(share) });
      if (!flags.to && !flags.out) bar.clear();
      levels.push(await deliver(report, bundle, level, flags));
    } catch (error) {
      bar.clear();
      report.catch(error);
      if (!(error instanceof GenerationError)) break;
      await report.flush();
      if (error.bestTry?.pieces.length && ++failures <= MOST_BEST_TRIES)
        bestTries.push(...(await showBestTry(report, bundle, error.bestTry, flags)));
      if (!variesBySeed(bundle) && !error.diagnostics.some((diagnostic) => diagnostic.seed)) break;
    }
    await setImmediate();
  }
  bar.clear();
  return [...new Set(levels.flatMap((level) => level.files))];
}

async function run(report: Report, recipe: string, flags: GenerateFlags): Promise<void> {
  const loaded = await report.loadToGenerate(recipe);
  const isCampaign = 'bundles' in loaded;
  if (flags.mission && !isCampaign)
    wrongCall(`\`${recipe}\` is no campaign, so it has no missions`, 'leave out --mission');
  if (isCampaign && (flags.keep ?? flags.pin))
    wrongCall('--keep and --pin take a recipe, not a campaign', "name the mission's own recipe");

  const folder = outputFolderOf(bundlesOf(loaded)[0], flags);
  let files: string[] = [];
  await writingTo(folder, async (save) => {
    files = !isCampaign
      ? await generateLevels(report, loaded, { ...flags, save })
      : flags.code
        ? await generateLevels(report, bundleOfCode(loaded, flags.code), { ...flags, save })
        : await generateCampaign(report, loaded, { ...flags, save });
  }).finally(() => {
    if (folder.wasRefused) Object.assign(report.result, { levels: [], bestTries: [] }, isCampaign && { lists: [] });
  });
  if (folder.wasRefused) return;
  if (files.length > MOST_LISTED) report.say(`wrote ${counted(files.length, 'file')} to ${flags.out ?? '.'}`);
  else for (const file of files) report.say(`wrote ${file}`);
}

export const generateCommand = new Command('generate')
  .description('make levels from a recipe; with no --to or --out, show a map')
  .argument('<recipe>', 'a recipe, a bundle or a campaign')
  .addOption(seedFlag())
  .addOption(seedsFlag('a range of seeds'))
  .addOption(
    new Option('--code <code>', 'make the level of a level code').conflicts([
      'seed',
      'seeds',
      'set',
      'stageSeed',
      'budget',
      'mission',
    ]),
  )
  .option('--mission <number>', 'of a campaign, make only this mission, counted from 1', parseCount(1, MOST_MISSIONS))
  .addOption(setFlag())
  .option('--stage-seed <stage=seed>', 'give one stage a seed of its own, to reroll it alone', parsePair)
  .option('--budget <times>', 'let a search take this many times its usual steps', parseCount(1, 100))
  .option(
    '--to <formats>',
    `any of ${FORMATS.join(', ')}, with commas between (default with --out: json)`,
    parseFormats,
  )
  .addOption(outFlag('where files go (default with --to: here)'))
  .addOption(keepFlag())
  .addOption(pinFlag())
  .addOption(forceFlag())
  .addOption(jsonFlag())
  .action(reporting(run));
