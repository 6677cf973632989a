import { entryOf } from '../core/memo.ts';
import { cut } from '../core/words.ts';
import { caption, pointsOf, tag, tooltip } from '../formats/diagram/markup.ts';
import { INK } from '../formats/diagram/style.ts';
import type { Level } from '../model/level.ts';
import type { Plan } from '../model/plan.ts';
import type { Cause } from '../runtime/director/state.ts';
import { weatherAt } from '../runtime/weather.ts';
import type { Moment, Simulation } from './index.ts';
import { CAUSE_COLORS, clockOf, groupAdjacent, SLOT_COLORS } from './legend.ts';
import { badge } from './map.ts';

export const PHASE_COLORS = { build: '#272b39', peak: '#5a2730', rest: '#1b3a34' };

/** One chart: what it draws from its own top left corner, and how tall that is. */
interface Chart {
  title: string;
  height: number;
  markup: string[];
}

interface Frame {
  run: Simulation;
  width: number;
  x(time: number): number;
}

const note = (text: string, x: number, y: number, anchor = 'start', fill = INK.faint) =>
  caption(text, { x, y, 'font-size': 11, fill, 'text-anchor': anchor });

const span = ({ x }: Frame, items: Moment[]) => ({
  x: x(items[0].time - 0.5),
  width: x(items.at(-1)!.time) - x(items[0].time - 0.5),
});

function curve(
  frame: Frame,
  title: string,
  key: 'pressure' | 'living',
  limit: [name: string, value: number],
  height: number,
): Chart {
  const { run, width, x } = frame;
  const top = 1.1 * Math.max(1, limit[1], key === 'pressure' ? run.peakPressure : run.mostLiving);
  const y = (value: number) => height * (1 - value / top);
  const points = run.moments.map((moment) => [x(moment.time), y(moment[key])]);
  const color = key === 'pressure' ? '#ffb347' : '#8fb8e8';
  const markup = [
    ...groupAdjacent(run.moments, ({ phase }) => phase).map(({ key: phase, items }) =>
      tag('rect', { ...span(frame, items), height, fill: PHASE_COLORS[phase] }, tooltip(phase)),
    ),
    tag('polygon', { points: pointsOf([[0, height], ...points, [width, height]]), fill: color, 'fill-opacity': 0.3 }),
    tag('polyline', { points: pointsOf(points), fill: 'none', stroke: color, 'stroke-width': 1.4 }),
    tag('path', { d: `M0 ${y(limit[1])}h${width}`, stroke: INK.text, 'stroke-dasharray': '4 4', opacity: 0.6 }),
    note(`${limit[0]} ${Math.round(limit[1])}`, width + 6, y(limit[1]) + 4),
  ];
  return { title, height, markup };
}

function arrivals({ run, width, x }: Frame, height: number): Chart {
  const bin = Math.max(5, 5 * Math.ceil(run.seconds / 500));
  const bins = new Map<number, Cause[]>();
  for (const report of run.log) {
    const cause = report.type === 'spawn' ? report.cause : report.type === 'wake' ? 'garrison' : undefined;
    if (cause) entryOf(bins, Math.floor(report.time / bin), () => []).push(cause);
  }
  const most = Math.max(1, ...[...bins.values()].map(({ length }) => length));
  const unit = (height - 14) / most;
  const bars = [...bins].flatMap(([index, causes]) => {
    let y = height;
    return groupAdjacent(causes.sort(), (cause) => cause).map(({ key, items: { length } }) =>
      tag('rect', {
        x: x(index * bin),
        y: (y -= length * unit),
        width: Math.max(1, Math.min(x(bin) - 1, width - x(index * bin))),
        height: length * unit,
        fill: CAUSE_COLORS[key],
      }),
    );
  });
  const alarms = run.log.flatMap(({ type, time }) =>
    type === 'alarm' ? note('alarm', x(time), 11, 'middle', CAUSE_COLORS.reinforcement) : [],
  );
  const markup = [
    tag('rect', { width, height, fill: PHASE_COLORS.build }),
    ...bars,
    ...alarms,
    note(`${most}`, width + 6, 18),
  ];
  return { title: `Enemies arriving, each ${bin} s`, height, markup };
}

/** A bar for each objective while the squad was on it, cut where its stages end. */
function tasks(frame: Frame, { objectives = [] }: Level, most: number): Chart {
  const { run, width, x } = frame;
  const row = Math.min(24, most / objectives.length);
  const markup = objectives.flatMap(({ id, title = id, slot }, index) => {
    const y = index * row;
    const own = run.log.filter((report) => 'objective' in report && report.objective === id);
    const end = own.find(({ type }) => type === 'complete' || type === 'failed');
    const bars = groupAdjacent(run.moments, ({ task }) => task)
      .filter(({ key }) => key === id)
      .map(({ items }) => span(frame, items));
    const [left, right] = [bars[0]?.x ?? 0, bars.length ? bars.at(-1)!.x + bars.at(-1)!.width : 0];
    const result = !end ? 'not done' : `${end.type === 'failed' ? `failed (${end.reason}) ` : ''}${clockOf(end.time)}`;
    const isLeft = left > width - right;
    return [
      ...bars.map((bar) =>
        tag('rect', { ...bar, y: y + 4, height: row - 8, rx: 2, fill: SLOT_COLORS[slot], opacity: 0.75 }),
      ),
      ...own.flatMap((report) =>
        report.type === 'stage' && report.stage
          ? tag('rect', { x: x(report.time) - 1, y, width: 2, height: row, fill: INK.page })
          : [],
      ),
      note(
        `${cut(title, 40)} · ${result}`,
        isLeft ? left - 6 : right + 6,
        y + row / 2 + 4,
        isLeft ? 'end' : 'start',
        end?.type === 'complete' ? INK.text : INK.goal,
      ),
      badge(index + 1, SLOT_COLORS[slot], [width + 16, y + row / 2]),
    ];
  });
  return { title: 'Objectives, from setting out to done', height: row * objectives.length, markup };
}

function skies(frame: Frame, { bundle }: Plan, level: Level): Chart {
  const spells = groupAdjacent(frame.run.moments, ({ time, at }) => weatherAt(bundle, level, time, at).name ?? '');
  const markup = spells.flatMap(({ key, items }, i) => {
    const bar = span(frame, items);
    const label = bar.width > 7 * key.length + 4 ? note(key, bar.x + 4, 13, 'start', INK.text) : '';
    return [tag('rect', { ...bar, height: 18, fill: i % 2 ? '#3a3f52' : PHASE_COLORS.build }, tooltip(key)), label];
  });
  return { title: 'Weather at the squad', height: 18, markup };
}

/** The charts over time, one above another, in `width` by `height` pixels. */
export function drawTimeline(plan: Plan, level: Level, run: Simulation, width: number, height: number): string {
  const frame = { run, width, x: (time: number) => (time / run.seconds) * width };
  const strips = [
    ...(level.objectives?.length ? [tasks(frame, level, height / 3)] : []),
    ...(level.weather?.spells.length ? [skies(frame, plan, level)] : []),
  ];
  const left = strips.reduce((rest, strip) => rest - strip.height - 30, height - 3 * 30 - 10);
  const charts = [
    curve(frame, 'Pressure', 'pressure', ['high', run.high], 0.42 * left),
    arrivals(frame, 0.32 * left),
    curve(frame, 'Enemies alive', 'living', ['cap', run.cap], 0.26 * left),
    ...strips,
  ];
  let y = -12;
  const drawn = charts.map(({ title, height: tall, markup }) => {
    const heading = caption(title, { y: -7, 'font-size': 13, fill: INK.text });
    return tag('g', { transform: `translate(0,${(y += 30 + tall) - tall})` }, heading, markup);
  });
  const step = [10, 30, 60, 120, 300, 600, 1800].find((each) => run.seconds / each <= 12) ?? 3600;
  const ticks = Array.from({ length: Math.floor(run.seconds / step) + 1 }, (_, i) =>
    note(clockOf(i * step), frame.x(i * step), y + 17, 'middle'),
  );
  return [...drawn, ...ticks].join('\n');
}
