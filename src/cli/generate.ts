import { Command, Option } from 'commander';
import { setImmediate } from 'node:timers/promises';
import { warning } from '../core/diagnostics.ts';
import type { Range } from '../core/random.ts';
import { counted } from '../core/words.ts';
import { refuse } from '../formats/refuse.ts';
import { fileNameOf, type Format, FORMATS } from '../formats/write.ts';
import { levelCode } from '../generate/code.ts';
import { fromLevelCode, generateAsync, GenerationError } from '../generate/index.ts';
import type { Bundle } from '../model/bundle.ts';
import { MOST_MISSIONS } from '../model/campaign.ts';
import type { Level } from '../model/level.ts';
import { variesBySeed } from '../model/plan.ts';
import { saveLevel } from '../node/save.ts';
import { bundleOfCode, campaignIn, generateCampaign } from './campaign.ts';
import { jsonFlag, parseCount, parseFormats, parsePair, seedsFlag, setFlag } from './flags.ts';
import { keepFlags, requestOf } from './pins.ts';
import { ProgressBar } from './progress.ts';
import { type Report, reporting } from './report.ts';
import { terminalMap } from './terminal-map.ts';

export interface GenerateFlags {
  seed?: string;
  seeds?: Range;
  code?: string;
  mission?: number;
  set?: Record<string, string>;
  stageSeed?: Record<string, string>;
  keep?: string;
  pin?: string[];
  budget?: number;
  to?: Format[];
  out?: string;
  json?: boolean;
}

/** The most pictures of failed seeds that one run writes. */
const MOST_BEST_TRIES = 10;

/** Writes a level's files, or with none asked for, shows it. Gives its entry for `--json`. */
export async function deliver(report: Report, bundle: Bundle, level: Level, { to, out }: GenerateFlags, name?: string) {
  const { seed, fingerprint, spare } = level;
  const code = levelCode(level);
  if (spare !== undefined)
    report.add(
      warning('spare-used', `seed ${seed} ran out of budget, and the spare seed ${spare} stands in`, { seed }),
    );
  const files =
    to || out
      ? await saveLevel(bundle, level, { to: to ?? ['json'], out: out ?? '.', name, onWarning: report.add })
      : [];
  if (!files.length && !report.json) {
    const counts = `${counted(level.pieces.length, 'piece')}, ${counted(level.actors.length, 'actor')}, ${level.size.slice(0, 2).map(Math.round).join('×')}`;
    report.say(`${terminalMap(bundle, level)}${name ?? `seed ${seed}`}: ${counts}; code ${code}`);
  }
  return { seed, fingerprint, code, files };
}

export async function showBestTry(
  report: Report,
  bundle: Bundle,
  level: Level,
  { to, out }: GenerateFlags,
): Promise<string[]> {
  if (!to && !out) {
    if (!report.json) report.say(`${terminalMap(bundle, level)}the best try of seed ${level.seed}`);
    return [];
  }
  const files = await saveLevel(bundle, level, {
    to: ['svg'],
    out: out ?? '.',
    name: `${fileNameOf(bundle, level.seed)}.best-try`,
  });
  report.say(`the best try of seed ${level.seed} is drawn in ${files[0]}`);
  return files;
}

/** Makes the level of each seed, and gives the paths written. */
async function generateLevels(report: Report, bundle: Bundle, flags: GenerateFlags): Promise<string[]> {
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
  const campaign = await campaignIn(report, recipe);
  if (flags.mission && !campaign) refuse('not-a-campaign', `\`${recipe}\` has no missions`, {}, 'leave out --mission');
  if (campaign && (flags.keep ?? flags.pin))
    refuse('cannot-pin', '--keep and --pin take a recipe, not a campaign', {}, "name the mission's own recipe");
  // With a handler, an interrupt waits for the files in hand to be whole.
  process.once('SIGTERM', () => process.exit(143));
  process.once('SIGINT', () => (process.stderr.isTTY && process.stderr.write('\n'), process.exit(130)));
  const files =
    campaign && !flags.code
      ? await generateCampaign(report, campaign, flags, { deliver, showBestTry })
      : await generateLevels(report, campaign ? bundleOfCode(campaign, flags.code!) : await report.load(recipe), flags);
  if (files.length)
    report.say(
      files.length <= 12
        ? files.map((file) => `wrote ${file}`).join('\n')
        : `wrote ${counted(files.length, 'file')} to ${flags.out ?? '.'}`,
    );
}

export const generateCommand = new Command('generate')
  .description('make levels from a recipe; with no --to or --out, show a map')
  .argument('<recipe>', 'a recipe, a bundle or a campaign')
  .addOption(new Option('--seed <seed>', 'any text (default: 1)').conflicts('seeds'))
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
  .option('--to <formats>', `any of ${FORMATS.join(',')} (default with --out: json)`, parseFormats)
  .option('--out <dir>', 'where files go (default with --to: here)')
  .addOption(jsonFlag())
  .action(reporting(run));

for (const flag of keepFlags()) generateCommand.addOption(flag);
