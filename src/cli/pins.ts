import { Command, Option } from 'commander';
import { resolve } from 'node:path';
import { stringify } from 'yaml';
import { refuseOn } from '../core/diagnostics.ts';
import { levelsOf } from '../features/portals/rules/whole.ts';
import { fileNameOf, type Format } from '../formats/write.ts';
import { keeping, type Kept, savedSeed } from '../generate/pins.ts';
import type { Request } from '../generate/request.ts';
import type { Bundle } from '../model/bundle.ts';
import type { Level } from '../model/level.ts';
import { completeOptions } from '../model/options.ts';
import { readLevel } from '../node/load.ts';
import { verify } from '../verify/index.ts';
import { type CommonFlags, jsonFlag, parseList } from './flags.ts';
import { type Report, reporting, wrongCall } from './report.ts';

export interface KeepFlags extends CommonFlags {
  keep?: string;
  pin?: string[];
  to?: Format[];
  stageSeed?: Record<string, string>;
}

export const pinFlag = () =>
  new Option(
    '--pin <names>',
    'ids of sections, rooms or sites, and indexes of pieces, such as hall,3,7..9,down/hall',
  ).argParser(parseList);

export const keepFlag = () =>
  new Option(
    '--keep <level>',
    "start from a level's JSON file: keep what --pin names, or all but each --stage-seed",
  ).conflicts(['code', 'mission']);

/** Ids start with a letter, so whatever is a number is an index. `down/hall` lies behind the portal `down`. */
function keptOf(names: string[], { pieces, portals = [] }: Level): Kept {
  const kept = { areas: [] as string[], pieces: [] as number[], behind: {} as Record<string, Kept> };
  for (const { id, level } of portals) {
    const further = names.flatMap((name) => (name.startsWith(`${id}/`) ? name.slice(id.length + 1) : []));
    if (level && further.length) kept.behind[id] = keptOf(further, level);
  }
  for (const name of names.filter((each) => !Object.keys(kept.behind).some((id) => each.startsWith(`${id}/`)))) {
    const [, first, last = first] = /^(\d+)(?:\.\.(\d+))?$/.exec(name) ?? [];
    if (first === undefined || Number(first) > Number(last)) kept.areas.push(name);
    else if (Number(last) >= pieces.length) kept.pieces.push(Number(last));
    else for (let index = Number(first); index <= Number(last); index++) kept.pieces.push(index);
  }
  return kept;
}

/** The recipe may have been edited since, so only a level that cannot be read is refused. */
async function readKept(bundle: Bundle, file: string): Promise<Level> {
  const level = await readLevel(file);
  refuseOn(verify(bundle, level).filter(({ code }) => code === 'not-a-level'));
  return level;
}

/** Whether a level of the kept one's seed is to be written where that one is. */
function overwrites(bundle: Bundle, { seed }: Level, { keep, pin, to, out, ...flags }: KeepFlags): boolean {
  const [first, last] = flags.seeds ?? [1, 1];
  const isRolled = flags.seed === undefined ? Number(seed) >= first && Number(seed) <= last : flags.seed === seed;
  const writesJson = to ? to.includes('json') : out !== undefined;
  return (!pin || isRolled) && writesJson && resolve(out ?? '.', `${fileNameOf(bundle, seed)}.json`) === resolve(keep!);
}

/** What `generate` asks for. It has a seed only where the flags keep that of a level. */
export async function requestOf(bundle: Bundle, flags: KeepFlags): Promise<Partial<Request>> {
  const { keep, pin, set, stageSeed } = flags;

  if (keep === undefined) {
    if (pin) wrongCall('--pin names pieces of a level', 'add --keep LEVEL.json');
    return { options: completeOptions(bundle, set), seeds: stageSeed };
  }
  if (!pin && (flags.seed ?? flags.seeds) !== undefined)
    wrongCall(
      '--keep without --pin keeps the seed too',
      'say with --pin what to keep, or reroll a stage with --stage-seed',
    );
  const level = await readKept(bundle, keep);
  if (overwrites(bundle, level, flags))
    wrongCall(`the new level would be written over \`${keep}\``, 'give another --out or --seed');
  const kept = pin ? keeping(bundle, level, keptOf(pin, level)) : { ...level, seed: level.spare ?? level.seed };
  return {
    ...('seed' in kept && { seed: kept.seed }),
    options: completeOptions(bundle, { ...kept.options, ...set }),
    seeds: { ...kept.seeds, ...stageSeed },
    pins: kept.pins,
  };
}

function entriesOf(bundle: Bundle, level: Level, kept: Kept): string {
  const { pins, seeds, options } = keeping(bundle, level, kept);
  const inline = (value: unknown) => stringify(value, { collectionStyle: 'flow', lineWidth: 0 }).trim();
  // Under other options the same slots may not exist, and the pins would then spoil the whole recipe.
  const when = Object.keys(options).length ? { when: options } : {};
  const stages = Object.entries(seeds).map(
    ([stage, seed]) => `  ${stage}: ${inline(savedSeed(String(seed), level.options))}`,
  );
  const lines = ['  pins:', ...pins.map((pin) => `    - ${inline({ ...pin, ...when })}`)];
  return [...lines, ...(stages.length ? ['seeds:', ...stages] : [])].join('\n');
}

async function run(report: Report, recipe: string, file: string, flags: { pin: string[] }): Promise<void> {
  const bundle = await report.load(recipe);
  const level = await readKept(bundle, file);
  const kept = keptOf(flags.pin, level);
  const { pins, seeds } = keeping(bundle, level, kept);
  Object.assign(report.result, { pins, seeds });
  for (const each of levelsOf(bundle, level)) {
    const { behind, ...own } = each.way.reduce((outer, id) => outer.behind?.[id] ?? {}, kept);
    if (!own.areas?.length && !own.pieces?.length) continue;
    if (each.from) report.say(`# for ${each.bundle.name}, behind ${each.way.join('/')}`);
    report.say(entriesOf(each.bundle, each.level, own));
  }
}

export const pinsCommand = new Command('pins')
  .description('print the `pins` and `seeds` for a recipe that keep pieces of a level')
  .argument('<recipe>', 'a recipe or a bundle')
  .argument('<level>', "a level's JSON file")
  .addOption(pinFlag().makeOptionMandatory())
  .addOption(jsonFlag())
  .action(reporting(run));
