import { formatDiagnostic } from '../../core/diagnostics.ts';
import { entryOf, own } from '../../core/memo.ts';
import { counted, grouped } from '../../core/words.ts';
import { escapeMarkup } from '../../formats/text.ts';
import { METRICS } from '../../model/metric-names.ts';
import { percent, type Verdict } from '../expectations.ts';
import type { Figures } from '../figures.ts';
import type { Summary } from '../summary.ts';
import { histogram, landingMap, pacingChart } from './charts.ts';
import { card, cards, element, figure, leadingTo, prose, row, section, tableOf, text } from './markup.ts';
import { type Gallery, typicalSeeds } from './pictures.ts';

export interface Story {
  summary: Summary;
  figures: Figures;
  verdicts: Verdict[];
  gallery: Gallery;
}

const varying = ({ metrics }: Figures) => Object.keys(metrics).filter((name) => metrics[name].min < metrics[name].max);
const tablesOf = ({ marks }: Summary, prefix: string) =>
  Object.keys(marks).flatMap((name) => (name.startsWith(prefix) ? name.slice(prefix.length) : []));

export function headline({ figures: { seeds, failed, distinct, flows, neverUsed, metrics }, verdicts }: Story): string {
  const broken = verdicts.filter(({ holds }) => !holds).length;
  const tile = (value: string, about: string, style?: string) =>
    element('div', { class: 'card' }, text('b', value, style), text('small', about));
  const ofLevels = [
    tile(percent(distinct.share), 'of layouts differ'),
    flows ? tile(percent(flows.share), 'of flows differ') : '',
    tile(grouped(neverUsed.length), 'pieces never used', neverUsed.length ? 'bad' : undefined),
  ];
  return cards('headline', [
    tile(grouped(seeds - failed), `of ${counted(seeds, 'seed')} gave a verified level`),
    tile(grouped(failed), failed ? `failed (${percent(failed / seeds)})` : 'failed', failed ? 'bad' : 'good'),
    ...(failed < seeds ? ofLevels : []),
    metrics.steps?.max
      ? tile(figure(metrics.steps.max), `steps at worst; the median is ${figure(metrics.steps.median)}`)
      : '',
    verdicts.length
      ? tile(`${verdicts.length - broken} of ${verdicts.length}`, 'expectations hold', broken ? 'bad' : 'good')
      : '',
  ]);
}

export function expectations({ verdicts }: Story): string {
  const rows = verdicts.map(({ holds, expected, found, seeds }) =>
    row(
      seeds,
      expected,
      text('td', holds ? 'holds' : 'broken', holds ? 'good' : 'bad'),
      prose('td', expected),
      text('td', found),
    ),
  );
  return rows.length
    ? section('Does it keep its promises?', "The recipe's expectations.", tableOf(['', 'Expected', 'Found'], rows))
    : '';
}

export function failures({ figures, gallery }: Story): string {
  const causes = figures.failures.slice(0, 12).map(({ cause, count, seeds, diagnostic }) => {
    const reason = gallery.attempt(seeds[0], true).reason ?? diagnostic;
    const title = element(
      'h3',
      leadingTo(seeds, cause),
      text('span', `${cause}: ${counted(count, 'seed')}, such as ${seeds.join(', ')}`),
    );
    return element(
      'div',
      { class: 'card' },
      title,
      text('pre', formatDiagnostic(reason)),
      cards(
        'pictures',
        seeds.slice(0, 4).map((seed) => gallery.picture(seed, 'best try')),
      ),
    );
  });
  return section(
    'Does it always work?',
    causes.length
      ? 'Failures by cause, each with the furthest that some of its seeds got.'
      : 'Every seed gave a level, and every level was verified.',
    causes,
  );
}

export function changes({ figures: { against, metrics } }: Story): string {
  if (!against) return '';
  const stages = Object.entries(against.stages).map(([stage, { count, seeds }]) =>
    row(
      seeds,
      `first differs in: ${stage}`,
      text('td', stage),
      text('td', grouped(count)),
      text('td', percent(count / against.compared)),
    ),
  );
  const moved = Object.entries(against.before).flatMap(([name, before]) => {
    const after = metrics[name];
    if (!after || (after.mean === before.mean && after.min === before.min && after.max === before.max)) return [];
    const cells = [
      name,
      figure(before.mean),
      figure(after.mean),
      `${after.mean > before.mean ? '+' : ''}${figure(after.mean - before.mean)}`,
      `${figure(before.min)} to ${figure(before.max)}`,
      `${figure(after.min)} to ${figure(after.max)}`,
    ];
    return row(
      [after.minSeed, after.maxSeed],
      `the least and greatest ${name}`,
      ...cells.map((cell) => text('td', cell)),
    );
  });
  const about = `${percent(against.changed)} of ${counted(against.compared, 'seed')} changed. In the histograms below, the orange line is the old version.`;
  const tables = [
    stages.length ? tableOf(['First stage to differ', 'Seeds', 'Share'], stages) : '',
    moved.length ? tableOf(['Metric', 'Mean before', 'Mean after', 'Moved', 'Range before', 'Range after'], moved) : '',
  ];
  return section('What did my edit do?', about, tables);
}

export function contactSheet({ summary, figures, gallery }: Story): string {
  const extremes = new Map<number, string[]>();
  for (const name of varying(figures).filter((each) => Object.hasOwn(METRICS, each))) {
    const { min, max, minSeed, maxSeed } = figures.metrics[name];
    entryOf(extremes, minSeed, () => []).push(`least ${name} (${figure(min)})`);
    entryOf(extremes, maxSeed, () => []).push(`most ${name} (${figure(max)})`);
  }
  const typical = cards(
    'pictures',
    typicalSeeds(summary, figures, 12).map((seed) => gallery.picture(seed, '')),
  );
  const odd = cards(
    'pictures',
    [...extremes].map(([seed, claims]) => gallery.picture(seed, claims.slice(0, 3).join(', '))),
  );
  return (
    section('What do I typically get?', 'The levels nearest to the median in every figure.', typical) +
    (extremes.size ? section('And at the extremes?', 'The least and the most of each figure.', odd) : '')
  );
}

export function histograms({ summary, figures }: Story): string {
  const { metrics, against } = figures;
  const shown = Object.keys(metrics).filter(
    (name) =>
      varying(figures).includes(name) || (against?.before[name] && against.before[name].mean !== metrics[name].mean),
  );
  const charts = shown.map((name) =>
    card(
      `${name}: median ${figure(metrics[name].median)}`,
      own(METRICS, name)?.[1] ?? 'How many a level has',
      histogram(summary, name),
    ),
  );
  const fixed = Object.keys(metrics).filter((name) => !shown.includes(name));
  const absent = fixed.filter((name) => name.startsWith('actors.') && !metrics[name].max);
  const same = fixed.filter((name) => !absent.includes(name)).map((name) => `${name} ${figure(metrics[name].min)}`);
  const about = [
    'How each figure is spread.',
    ...(same.length ? [`The same in every level: ${same.join(', ')}.`] : []),
    ...(absent.length ? [`In no level: ${absent.map((name) => name.slice('actors.'.length)).join(', ')}.`] : []),
  ];
  return section('What is it like to walk?', about.join(' '), cards('', charts));
}

export function heatMap({ summary, figures }: Story): string {
  const names = varying(figures);
  if (names.length < 2) return '';
  // Counts that a recipe fixes tell least, so the defaults are the general figures with the most values.
  const valuesOf = (name: string) => Math.min(20, Object.keys(summary.marks[`metric ${name}`]).length);
  const interestOf = (name: string) =>
    name === 'steps' ? 0 : valuesOf(name) * (Object.hasOwn(METRICS, name) ? 10 : 1);
  const [across, down] = names.toSorted((a, b) => interestOf(b) - interestOf(a));
  const choice = (id: string, chosen: string) =>
    element(
      'label',
      {},
      `${id} `,
      element(
        'select',
        { id },
        names.map((name) => element('option', { selected: name === chosen ? '' : undefined }, escapeMarkup(name))),
      ),
    );
  const about = `Any two figures against each other, over ${counted(summary.sample.length, 'level')}${summary.sample.length < figures.seeds - figures.failed ? ' sampled evenly' : ''}. An empty square is a mix that none of them has.`;
  return section(
    'What can it never make?',
    about,
    element(
      'div',
      { class: 'card' },
      choice('across', across),
      ' ',
      choice('down', down),
      element('div', { id: 'heat' }),
    ),
  );
}

export function repeats({ summary, figures: { distinct, seeds, failed }, gallery }: Story): string {
  const looked = Math.min(summary.sample.length, summary.columns.includes('relief') ? 16 : 60);
  const twins = summary.layouts
    .filter(([, levels]) => levels > 1)
    .sort((a, b) => b[1] - a[1])
    .slice(0, 3);
  const same = twins.flatMap(([, levels, ...pair]) =>
    pair.map((seed) => gallery.picture(seed, `one layout, in ${counted(levels, 'level')}`)),
  );
  const close = gallery
    .closestPairs(looked, 3)
    .flatMap(({ seeds: pair, score }) =>
      pair.map((seed, i) => gallery.picture(seed, `${percent(score)} like seed ${pair[1 - i]}`)),
    );
  const about = `${distinct.exact ? '' : 'About '}${grouped(distinct.count)} of ${counted(seeds - failed, 'layout')} differ, turns and mirrors aside. Below are ${twins.length ? 'the most repeated, then ' : ''}the closest pairs among ${looked} levels.`;
  return section('Will it feel repetitive?', about, cards('pictures', [...same, ...close]));
}

export function pacing({ summary, figures }: Story): string {
  const names = tablesOf(summary, 'pace ').slice(0, 24);
  const hasPath = 'pathLength' in figures.metrics;
  const charts = names.map((name) =>
    card(
      name,
      'In each tenth of the way, on average',
      pacingChart(summary, name, figures.seeds - figures.failed, ['start', hasPath ? 'goal' : 'furthest']),
    ),
  );
  const way = hasPath
    ? 'Along the path; what is on a branch counts where the branch leaves it.'
    : 'By distance from the start.';
  return names.length
    ? section(
        'How is it paced?',
        `${way}${figures.metrics.threat || figures.metrics.reward ? '' : ' Give the recipe `pacing` to see threat and reward.'}`,
        cards('', charts),
      )
    : '';
}

export function landings({ summary }: Story): string {
  const maps = tablesOf(summary, 'lands ')
    .slice(0, 36)
    .map((name) => card(name, '', landingMap(summary, name)));
  return maps.length
    ? section('Where do things land?', 'Each level is stretched to fill the square.', cards('lands', maps))
    : '';
}
