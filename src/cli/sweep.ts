import { join } from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import { warning } from '../core/diagnostics.ts';
import type { Range } from '../core/random.ts';
import { counted, grouped, listed, rangeText } from '../core/words.ts';
import type { Bundle } from '../model/bundle.ts';
import { isSavedSweep, readSweep, SWEEP_FILES } from '../node/sweep-files.ts';
import { mergeSweeps, sweep } from '../node/sweep.ts';
import { emptySummary } from '../sweep/batch.ts';
import { csvHeading } from '../sweep/csv.ts';
import { percent, sweepDiagnostics, type Verdict, verdictsOf } from '../sweep/expectations.ts';
import { type Figures, figuresOf } from '../sweep/figures.ts';
import type { Summary } from '../sweep/summary.ts';
import { forceFlag, jsonFlag, seedsFlag, setFlag, workersFlag } from './flags.ts';
import { interruption, ProgressBar } from './progress.ts';
import { type Report, reporting } from './report.ts';
import { outputFolderOf } from './writing.ts';

interface Flags {
  seeds?: Range;
  set?: Record<string, string>;
  out?: string;
  against?: string;
  shard?: Range;
  merge?: string[];
  workers?: number;
  force?: boolean;
  json?: boolean;
}

function parseShard(text: string): Range {
  const [index, count] = /^(\d+)\/(\d+)$/.exec(text)?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= count) return [index, count];
  throw new InvalidArgumentError('Write I/N with I from 1 to N, such as 2/8.');
}

function metricTable({ metrics, against }: Figures): string[] {
  const columns = ['min', 'median', 'max', 'mean'] as const;
  const rows = Object.entries(metrics).map(([name, spread]) => {
    const was = against?.before[name]?.mean ?? spread.mean;
    return {
      name,
      cells: columns.map((column) => String(spread[column])),
      note: was === spread.mean ? '' : `  (was ${was})`,
    };
  });
  const all = [{ name: '', cells: columns, note: '' }, ...rows];
  const nameWidth = Math.max(...all.map(({ name }) => name.length));
  const widths = columns.map((_, i) => Math.max(...all.map(({ cells }) => cells[i].length)));
  return (rows.length ? all : []).map(
    ({ name, cells, note }) =>
      `  ${name.padEnd(nameWidth)}${cells.map((cell, i) => cell.padStart(widths[i] + 2)).join('')}${note}`,
  );
}

function describe(figures: Figures, verdicts: Verdict[]): string {
  const { seeds, failed, distinct, flows, neverUsed, against } = figures;
  const differing = ({ exact, count }: Figures['distinct'], noun: string) =>
    `${exact ? '' : 'about '}${counted(count, `distinct ${noun}`)}`;
  const layouts = differing(distinct, 'layout') + (flows ? `, ${differing(flows, 'flow')}` : '');
  const lines = [`${counted(seeds, 'seed')}, ${grouped(failed)} failed; ${layouts}`, ...metricTable(figures)];
  const shares = flows?.patterns.map(({ id, levels }) => `${id} ${percent(levels / (seeds - failed))}`);
  if (shares) lines.push(`levels with each pattern: ${shares.join(', ')}`);
  if (neverUsed.length) lines.push(`never used: ${listed(neverUsed)}`);
  if (against) {
    const stages = Object.entries(against.stages).map(([stage, { count }]) => `${stage}: ${grouped(count)}`);
    lines.push(
      `${percent(against.changed)} of ${counted(against.compared, 'seed')} changed${stages.length ? ` (${stages.join(', ')})` : ''}`,
    );
  }
  if (verdicts.length)
    lines.push(`${verdicts.filter(({ holds }) => holds).length} of ${counted(verdicts.length, 'expectation')} hold`);
  return lines.join('\n');
}

const coverageOf = ({ ranges, asked }: Summary) =>
  `${ranges.length ? `seeds ${ranges.map(rangeText).join(', ')}` : 'none'} of ${rangeText(asked!)}`;

async function sweepRange(
  report: Report,
  bundle: Bundle,
  old: Bundle | undefined,
  flags: Flags,
  onLines?: (lines: string) => void,
): Promise<Summary> {
  const against = old ?? (flags.against === undefined ? undefined : readSweep(flags.against));
  const seeds = flags.seeds ?? [1, 1000];
  const [bar, signal] = [new ProgressBar(), interruption()];
  const onProgress = (done: number, count: number) =>
    bar.show(done / count, `${grouped(done)} of ${grouped(count)} seeds`);
  const summary = await sweep(bundle, {
    seeds,
    shard: flags.shard,
    options: flags.set,
    workers: flags.workers,
    against,
    signal,
    onLines,
    onProgress,
  }).finally(() => bar.clear());
  if (signal.aborted) {
    report.result.interrupted = true;
    report.add(warning('interrupted', `interrupted; this covers ${coverageOf(summary)}`));
  }
  if (against && summary.ranges.length && !summary.marks.change)
    report.add(warning('not-a-sweep', `\`${flags.against}\` has none of these seeds, so nothing was compared`));
  return summary;
}

async function run(report: Report, recipe: string, flags: Flags): Promise<void> {
  const old = flags.against === undefined || isSavedSweep(flags.against) ? undefined : await report.load(flags.against);
  const bundle = await report.load(recipe);
  const shards = flags.merge?.map(readSweep);
  const folder = flags.out === undefined ? undefined : outputFolderOf(bundle, flags);
  const addRows = folder && ((lines: string) => folder.append(SWEEP_FILES.rows, lines));
  folder?.reserve(Object.values(SWEEP_FILES));
  try {
    addRows?.(csvHeading(emptySummary(bundle, shards?.[0].summary.options ?? flags.set).columns));
    const summary = await (shards
      ? mergeSweeps(bundle, shards, addRows)
      : sweepRange(report, bundle, old, flags, addRows));
    if (shards && String(summary.ranges) !== String(summary.asked))
      report.add(
        warning('missing-shards', `these sweeps cover only ${coverageOf(summary)}`, { help: 'name every shard' }),
      );
    const figures = figuresOf(bundle, summary);
    // A share or mean of one shard says nothing of the whole, so its expectations wait for the merge.
    const verdicts = flags.shard ? [] : verdictsOf(bundle, summary, figures);
    sweepDiagnostics(figures, verdicts).forEach(report.add);
    Object.assign(report.result, figures, { expectations: verdicts });
    report.say(describe(figures, verdicts));
    if (!folder) return;
    const { sweepPage } = await import('../sweep/page/index.ts');
    const outputs = [
      { path: SWEEP_FILES.page, content: sweepPage(bundle, summary, recipe) },
      { path: SWEEP_FILES.summary, content: JSON.stringify(summary) },
    ];
    const files = [...folder.add(outputs), join(folder.folder, SWEEP_FILES.rows)];
    folder.commit();
    report.result.files = files;
    report.say(`the report is ${files[0]}`);
  } finally {
    folder?.discard();
  }
}

export const sweepCommand = new Command('sweep')
  .description('generate, verify and measure many seeds, and report on them')
  .argument('<recipe>', 'a recipe or a bundle')
  .addOption(seedsFlag('the seeds (default: 1..1000)'))
  .addOption(setFlag())
  .option('--out <dir>', 'write index.html, seeds.csv and sweep.json there')
  .option('--against <old>', 'compare with an earlier recipe, bundle or saved sweep')
  .option('--shard <i/n>', 'sweep only this part of the seeds', parseShard)
  .addOption(
    new Option('--merge <dirs...>', 'join the saved sweeps of shards').conflicts([
      'seeds',
      'set',
      'against',
      'shard',
      'workers',
    ]),
  )
  .addOption(workersFlag())
  .addOption(forceFlag())
  .addOption(jsonFlag())
  .action(reporting(run));
