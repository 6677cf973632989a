import { clamp, sum } from '../../core/maths.ts';
import { counted } from '../../core/words.ts';
import { caption, tag, tooltip } from '../../formats/diagram/markup.ts';
import { binsOf, marksIn } from '../figures.ts';
import { SEEDS_KEPT, type Summary } from '../summary.ts';
import { LANDING_GRID, PACING_STEPS } from '../tally.ts';
import { figure, leadingTo } from './markup.ts';

interface Bar {
  height: number;
  label: string;
  seeds: number[];
}

const [WIDTH, HEIGHT, LINE] = [260, 80, 14];
const MOST_TICKS = 10;

/** `ticks` name each bar, or just the two ends. */
function barChart(bars: Bar[], ticks: string[], unit: string, before?: number[]): string {
  const tallest = Math.max(...bars.map(({ height }) => height), ...(before ?? [])) || 1;
  const step = WIDTH / bars.length;
  const top = (height: number) => HEIGHT - (height ? Math.max(1.5, (height / tallest) * HEIGHT) : 0);
  const drawn = bars.map(({ height, label, seeds }, i) =>
    tag(
      'g',
      leadingTo(seeds, label),
      tooltip(label),
      tag('rect', { class: 'ghost', x: i * step, width: step, height: HEIGHT }),
      tag('rect', { x: i * step + 0.5, y: top(height), width: step - 1, height: HEIGHT - top(height), rx: 1 }),
    ),
  );
  const outline =
    before &&
    tag('path', {
      class: 'old',
      d: before.map((height, i) => `${i ? 'V' : 'M0 '}${top(height).toFixed(1)}h${step.toFixed(2)}`).join(''),
    });
  const y = HEIGHT + LINE - 2;
  const labels =
    ticks.length === bars.length
      ? ticks.map((tick, i) => caption(tick, { x: (i + 0.5) * step, y, 'text-anchor': 'middle' }))
      : [caption(ticks[0], { y }), caption(ticks[1], { x: WIDTH, y, 'text-anchor': 'end' })];
  const scale = [tag('path', { class: 'rule', d: `M0 0H${WIDTH}` }), caption(`${figure(tallest)} ${unit}`, { y: -3 })];
  return tag('svg', { viewBox: `0 ${-LINE} ${WIDTH} ${HEIGHT + 2 * LINE}` }, scale, drawn, outline ?? '', labels);
}

/** Few levels get few bars, or each would stand alone. */
const barsFor = (levels: number) => clamp(Math.ceil(1.5 * Math.sqrt(levels)), 8, 32);

/** A metric's histogram, with the outline of the old one over it after a comparison. */
export function histogram(summary: Summary, metric: string): string {
  const [bins, old] = [binsOf(summary, metric), binsOf(summary, `old ${metric}`)];
  const values = [...bins, ...old].map(({ value }) => value);
  const [low, high] = [Math.min(...values), Math.max(...values)];
  // A bar spans a whole number of the finest steps that the values have, or its height would depend on how many it caught.
  const grain = Number(
    `1e${Math.max(values.every(Number.isInteger) ? 0 : -2, Number(high.toExponential().split('e')[1]) - 2)}`,
  );
  const step = Math.ceil((high - low + grain) / grain / barsFor(sum(bins.map(({ levels }) => levels))) - 1e-9) * grain;
  const barOf = (value: number) => Math.floor((value - low) / step + 1e-6);
  const within = (some: typeof bins, bar: number) => some.filter(({ value }) => barOf(value) === bar);
  const bars = Array.from({ length: barOf(high) + 1 }, (_, bar): Bar => {
    const height = sum(within(bins, bar).map(({ levels }) => levels));
    const span = figure(low + bar * step) + (step > grain ? ` to ${figure(low + (bar + 1) * step - grain)}` : '');
    const seeds = within(bins, bar)
      .flatMap((bin) => bin.seeds)
      .sort((a, b) => a - b)
      .slice(0, SEEDS_KEPT);
    return { height, label: `${metric} ${span}: ${counted(height, 'level')}`, seeds };
  });
  return barChart(
    bars,
    step === grain && bars.length <= MOST_TICKS
      ? bars.map((_, bar) => figure(low + bar * step))
      : [figure(low), figure(high)],
    'levels',
    old.length ? bars.map((_, bar) => sum(within(old, bar).map(({ levels }) => levels))) : undefined,
  );
}

export function pacingChart(summary: Summary, name: string, levels: number, ends: [string, string]): string {
  const bars = Array.from({ length: PACING_STEPS }, (_, step): Bar => {
    const { total = 0, seeds = [] } = summary.marks[`pace ${name}`][step] ?? {};
    const height = total / 100 / levels;
    return { height, label: `${name} in tenth ${step + 1} of the way: ${figure(height)} a level`, seeds };
  });
  return barChart(bars, ends, 'a level');
}

export function landingMap(summary: Summary, name: string): string {
  const marks = summary.marks[`lands ${name}`];
  const most = Math.max(...marksIn(summary, `lands ${name}`).map(([, { total }]) => total));
  const cells = Array.from({ length: LANDING_GRID * LANDING_GRID }, (_, cell) => {
    const { total = 0, levels = 0, seeds = [] } = marks[cell] ?? {};
    const label = `${name} stands here in ${counted(levels, 'level')}`;
    const place = { x: (cell % LANDING_GRID) * 10, y: Math.floor(cell / LANDING_GRID) * 10, width: 9.4, height: 9.4 };
    const opacity = total ? 0.12 + (0.88 * total) / most : 0.03;
    return tag('rect', { ...place, opacity, ...leadingTo(seeds, label), tabindex: undefined }, tooltip(label));
  });
  return tag('svg', { viewBox: `0 0 ${LANDING_GRID * 10} ${LANDING_GRID * 10}` }, cells);
}
