import { Command, InvalidArgumentError, Option } from 'commander';
import { setImmediate } from 'node:timers/promises';
import { outOfBudget, refuseInput } from '../core/diagnostics.ts';
import { sum } from '../core/maths.ts';
import { levelsOf } from '../features/portals/rules/whole.ts';
import { fileNameOf } from '../formats/write.ts';
import { generate } from '../generate/index.ts';
import type { Bundle } from '../model/bundle.ts';
import type { Level } from '../model/level.ts';
import { planFor } from '../model/plan.ts';
import { simulate, type Simulation, type SimulationOptions } from '../simulate/index.ts';
import { clockOf } from '../simulate/legend.ts';
import { drawSimulation, summaryOf } from '../simulate/picture.ts';
import { type CommonFlags, forceFlag, jsonFlag, outFlag, parseCount, seedFlag, seedsFlag, setFlag } from './flags.ts';
import { type Report, reporting, wrongCall } from './report.ts';
import { outputFolderOf, svgAs, writingTo } from './writing.ts';

interface Flags extends SimulationOptions, CommonFlags {
  to?: 'png' | 'svg' | 'json';
}

const MOST_SEEDS = 10_000;

function parseNumber(text: string): number {
  if (/^\d*\.?\d+$/.test(text) && Number(text) > 0) return Number(text);
  throw new InvalidArgumentError('Write a number above 0.');
}

function play(bundle: Bundle, seed: string, flags: Flags): [Level, Simulation] {
  const level = generate(bundle, { seed, options: flags.set });
  const plans = levelsOf(bundle, level).map((each) => planFor(each.bundle, each.level));
  if (plans.some(({ objectives, squads }) => objectives ?? squads)) return [level, simulate(bundle, level, flags)];
  const help = 'add `objectives`, or `squads` and a `director`';
  refuseInput('no-mission', 'the recipe has no mission to simulate', help);
}

function shortfall(seed: string, { outcome, seconds, moments }: Simulation) {
  const { task = 'goal' } = moments.at(-1)!;
  const [what, help] =
    outcome === 'stuck'
      ? ['found no way', "see whether the stage's `radius` reaches open ground"]
      : [
          outcome === 'failed' ? 'failed' : 'ran out of minutes',
          'see its picture; try more `--minutes`, `--firepower` or time',
        ];
  return outOfBudget('not-completed', `in seed ${seed} the squad ${what} at ${clockOf(seconds)}, on \`${task}\``, {
    help,
    seed,
  });
}

async function run(report: Report, recipe: string, flags: Flags): Promise<void> {
  const [first, last] = flags.seeds ?? [0, 0];
  if (last - first >= MOST_SEEDS) wrongCall(`at most ${MOST_SEEDS} seeds are simulated at once`, 'narrow `--seeds`');
  const bundle = await report.load(recipe);
  const seeds = flags.seeds ? Array.from({ length: last - first + 1 }, (_, i) => `${first + i}`) : [flags.seed ?? '1'];
  const to = flags.to ?? (flags.seeds && flags.out === undefined ? undefined : 'png');
  const [runs, files]: [Omit<Simulation & { seed: string }, 'moments' | 'log'>[], string[]] = [[], []];
  Object.assign(report.result, { runs, files });
  const folder = outputFolderOf(bundle, flags);
  await writingTo(folder, async (save) => {
    for (const seed of seeds) {
      await setImmediate();
      const [level, played] = play(bundle, seed, flags);
      const { moments, log, ...figures } = played;
      runs.push({ seed, ...figures });
      report.say(`seed ${seed}: ${summaryOf(played)}`);
      if (played.outcome !== 'complete') report.add(shortfall(seed, played));
      if (!to) continue;
      const content =
        to === 'json' ? `${JSON.stringify(played)}\n` : await svgAs(to, drawSimulation(bundle, level, played));
      files.push(...save([{ path: `${fileNameOf(bundle, seed)}-mission.${to}`, content }]));
    }
  }).finally(() => {
    if (folder.wasRefused) files.length = 0;
    for (const file of files) report.say(`wrote ${file}`);
  });
  if (!flags.seeds) return;
  const mean = (key: 'seconds' | 'meanPressure' | 'spawned') => sum(runs.map((each) => each[key])) / runs.length;
  const complete = runs.filter(({ outcome }) => outcome === 'complete').length;
  report.say(
    `${complete} of ${runs.length} complete; on average ${clockOf(mean('seconds'))}, ${Math.round(mean('spawned'))} spawned, pressure ${mean('meanPressure').toFixed(1)}`,
  );
}

export const simulateCommand = new Command('simulate')
  .description('send a simple squad through a mission, and draw its route, pressure and spawns over time')
  .argument('<recipe>', 'a recipe or a bundle')
  .addOption(seedFlag())
  .addOption(seedsFlag('play each of these; files are written only with --to or --out'))
  .addOption(setFlag())
  .option('--players <count>', 'in the squad (default: 4)', parseCount(1, 64))
  .option('--minutes <minutes>', 'stop after this many (default: 40)', parseNumber)
  .option('--speed <speed>', 'of the squad, in metres a second (default: 4)', parseNumber)
  .option('--firepower <points>', 'threat that one player kills in a minute (default: 22)', parseNumber)
  .addOption(new Option('--to <format>', 'a picture, or the whole log (default: png)').choices(['png', 'svg', 'json']))
  .addOption(outFlag('where the files go (default: here)'))
  .addOption(forceFlag())
  .addOption(jsonFlag())
  .action(reporting(run));
