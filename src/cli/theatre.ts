import { Command, InvalidArgumentError, Option } from 'commander';
import { refuseInput } from '../core/diagnostics.ts';
import type { Range } from '../core/random.ts';
import { suggest } from '../core/words.ts';
import type { Mark } from '../formats/diagram/marks.ts';
import { theatreSheet } from '../formats/diagram/theatre.ts';
import { fileSafe } from '../formats/writer.ts';
import { generate } from '../generate/index.ts';
import { castOf, sectionsOf, theatreOf } from '../generate/theatre.ts';
import type { Bundle } from '../model/bundle.ts';
import type { Files } from '../model/files.ts';
import type { Level } from '../model/level.ts';
import { pieceOf, type Plan, planFor, planOf } from '../model/plan.ts';
import { filesOf } from '../node/load.ts';
import { type CommonFlags, forceFlag, jsonFlag, outFlag, parseList, parseRange, seedsFlag, setFlag } from './flags.ts';
import { type Report, reporting, wrongCall } from './report.ts';
import { saveFor, svgAs } from './writing.ts';

interface Flags extends CommonFlags {
  piece?: string;
  section?: string;
  actors?: Record<string, Range>;
  sockets?: string;
  to: 'png' | 'svg';
}

const MOST_SEEDS = 100;

function parseCast(text: string, earlier: Record<string, Range> = {}): Record<string, Range> {
  const cast = parseList(text).map((entry) => {
    const [, name, count = '1'] = /^([^=]+)(?:=(\d{1,4}(?:\.\.\d{1,4})?))?$/.exec(entry) ?? [];
    if (!name) throw new InvalidArgumentError('Write actors and counts, such as bat=2..4,chest.');
    return [name, parseRange(count.includes('..') ? count : `${count}..${count}`)];
  });
  return { ...earlier, ...Object.fromEntries(cast) };
}

/** The section where most happens; or for other layouts, the first piece. */
function usualSubject(plan: Plan): Pick<Flags, 'piece' | 'section'> {
  const kinds = ({ spawn = {} }) => Object.keys(spawn).length;
  const [busiest] = sectionsOf(plan).sort((a, b) => kinds(b) - kinds(a));
  return busiest ? { section: busiest.id } : { piece: plan.pieces[0]?.id ?? '' };
}

/** The cells of a tile say nothing of its mesh. */
async function tileMeshesOf(bundle: Bundle, level: Level, files: Files): Promise<Mark[]> {
  const plan = planFor(bundle, level);
  const { cells, mesh } = pieceOf(plan, level.pieces[0]).shape;
  if (!cells || !mesh || level.view !== 'top') return [];
  const { meshesFromAbove } = await import('../formats/render/paint.ts');
  return meshesFromAbove({ plan, level, files, name: bundle.name, warn() {} });
}

async function run(report: Report, recipe: string, flags: Flags): Promise<void> {
  const whole = await report.load(recipe);
  const plan = planOf(whole, '1', flags.set);
  const actors = { ...plan.actors, ...castOf(plan) };
  const [first, last] = flags.seeds ?? [1, 6];
  if (last - first >= MOST_SEEDS) wrongCall(`a sheet holds at most ${MOST_SEEDS} seeds`, '`sweep` looks at more');
  if (flags.sockets !== undefined && !Object.hasOwn(actors, flags.sockets)) {
    refuseInput('unknown-name', `there is no actor \`${flags.sockets}\``, suggest(flags.sockets, Object.keys(actors)));
  }
  const shown = flags.piece === undefined && flags.section === undefined ? usualSubject(plan) : flags;
  const bundle = theatreOf(whole, { ...shown, actors: flags.actors, options: flags.set });
  const levels = Array.from({ length: last - first + 1 }, (_, i) => generate(bundle, { seed: first + i }));

  const looks = await Promise.all(levels.map((level) => tileMeshesOf(bundle, level, filesOf(whole))));
  const content = await svgAs(flags.to, theatreSheet(bundle, levels, flags.sockets, looks));
  const path = `${fileSafe(whole.name)}-theatre-${fileSafe(shown.piece ?? shown.section!)}.${flags.to}`;
  const files = (report.result.files = saveFor(whole, flags, [{ path, content }]));
  report.say(`wrote ${files[0]}`);
}

export const theatreCommand = new Command('theatre')
  .description('show one piece or section with its actors, over several seeds on one sheet')
  .argument('<recipe>', 'a recipe or a bundle')
  .addOption(new Option('--piece <id>', 'show this piece alone').conflicts('section'))
  .option('--section <id>', 'show this section of a route (default: the one that spawns most)')
  .option(
    '--actors <actor=count>',
    'who stands there, such as bat=2..4,chest (default: what the section spawns)',
    parseCast,
  )
  .option('--sockets <actor>', 'mark every place where this actor may stand')
  .addOption(seedsFlag('the seeds to show (default: 1..6)'))
  .addOption(setFlag())
  .addOption(new Option('--to <format>', 'of the sheet').choices(['png', 'svg']).default('png'))
  .addOption(outFlag('where the sheet goes').default('.'))
  .addOption(forceFlag())
  .addOption(jsonFlag())
  .action(reporting(run));
