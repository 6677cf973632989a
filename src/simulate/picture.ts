import { counted, grouped } from '../core/words.ts';
import { caption, icon, svgDocument, tag } from '../formats/diagram/markup.ts';
import { ICONS, INK } from '../formats/diagram/style.ts';
import type { Bundle } from '../model/bundle.ts';
import type { Level } from '../model/level.ts';
import { planFor } from '../model/plan.ts';
import type { Simulation } from './index.ts';
import { CAUSE_COLORS, clockOf, cut, heatOf, SLOT_COLORS } from './legend.ts';
import { drawMap, SPAWNER_ICON } from './map.ts';
import { drawTimeline, PHASE_COLORS } from './timeline.ts';

const [MARGIN, HEAD, MAP, CHARTS] = [20, 72, 700, 760];

export const summaryOf = (run: Simulation) =>
  [
    `${run.outcome} at ${clockOf(run.seconds)}`,
    `${grouped(Math.round(run.metres))} m walked`,
    `${grouped(run.spawned)} spawned, ${grouped(run.killed)} killed`,
    `pressure ${run.meanPressure.toFixed(1)} on average, ${run.peakPressure.toFixed(1)} at most`,
    `at most ${run.mostLiving} alive`,
  ].join(' · ');

type Entry = [name: string, color: string, outline?: string];

function drawLegend(entries: Entry[], x: number, y: number): string[] {
  return entries.map(([name, color, outline = ICONS.square]) => {
    const left = x;
    x += 32 + name.length * 6.4;
    return (
      icon(outline, color, [left + 6, y - 4], 8) + caption(name, { x: left + 17, y, 'font-size': 12, fill: INK.text })
    );
  });
}

/** A simulation as SVG: the route on the map, beside pressure, spawns, objectives and weather over time. */
export function drawSimulation(bundle: Bundle, level: Level, run: Simulation): string {
  const plan = planFor(bundle, level);
  const options = Object.entries(level.options).map((pair) => pair.join('='));
  const title = [bundle.name, `seed ${level.seed}`, ...options, counted(run.players, 'player')].join(' · ');
  const [right, foot] = [2 * MARGIN + MAP + 10, HEAD + MAP + 28];
  const onMap: Entry[] = [
    ['calm', heatOf(0)],
    ['high pressure', heatOf(1)],
    ['spawner', CAUSE_COLORS.spawner, SPAWNER_ICON],
    ['destroyed', INK.faint, SPAWNER_ICON],
    ...Object.entries(SLOT_COLORS).map(([slot, color]): Entry => [slot, color, ICONS.dot]),
  ];
  const causes = Object.entries(CAUSE_COLORS).map(([cause, color]): Entry => [cause, color, ICONS.dot]);
  return svgDocument(
    right + CHARTS + 70,
    foot + MARGIN,
    caption(cut(title, 150), { x: MARGIN, y: 30, 'font-size': 17, fill: INK.text }),
    caption(summaryOf(run), {
      x: MARGIN,
      y: 53,
      'font-size': 13,
      fill: run.outcome === 'complete' ? INK.start : INK.goal,
    }),
    tag('g', { transform: `translate(${MARGIN},${HEAD})` }, drawMap(plan, level, run, MAP)),
    tag('g', { transform: `translate(${right},${HEAD})` }, drawTimeline(plan, level, run, CHARTS, MAP)),
    drawLegend(onMap, MARGIN, foot),
    drawLegend([...Object.entries(PHASE_COLORS), ...causes], right, foot),
  );
}
