import { counted, cut, grouped } from '../core/words.ts';
import { levelsOf } from '../features/portals/rules/whole.ts';
import { caption, drawLegend, svgDocument, tag } from '../formats/diagram/markup.ts';
import { type Icon, INK, type Look } from '../formats/diagram/style.ts';
import type { Bundle } from '../model/bundle.ts';
import type { Level } from '../model/level.ts';
import { planFor } from '../model/plan.ts';
import { objectivesOfWhole } from '../runtime/mission/objectives.ts';
import type { Simulation } from './index.ts';
import { CAUSE_COLORS, clockOf, heatOf, SLOT_COLORS } from './legend.ts';
import { drawMaps, SPAWNER_ICON } from './map.ts';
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

const looksOf = (colors: Record<string, string>, icon?: Icon) =>
  Object.entries(colors).map(([name, color]): [string, Look] => [name, { icon, color }]);

/** A simulation as SVG: the route on the map, beside pressure, spawns, objectives and weather over time. */
export function drawSimulation(bundle: Bundle, level: Level, run: Simulation): string {
  const plan = planFor(bundle, level);
  const options = Object.entries(level.options).map((pair) => pair.join('='));
  const title = [bundle.name, `seed ${level.seed}`, ...options, counted(run.players, 'player')].join(' · ');
  const objectives = objectivesOfWhole(bundle, level);
  const maps = drawMaps(levelsOf(bundle, level), run, objectives, MAP);
  const [right, foot] = [2 * MARGIN + MAP + 10, HEAD + maps.height + 18];
  const onMap = [
    ...looksOf({ calm: heatOf(0), 'high pressure': heatOf(1) }),
    ...looksOf({ spawner: CAUSE_COLORS.spawner, destroyed: INK.faint }, SPAWNER_ICON),
    ...looksOf(SLOT_COLORS, 'dot'),
  ];
  return svgDocument(
    right + CHARTS + 70,
    foot + 1.5 * MARGIN,
    caption(cut(title, 150), { x: MARGIN, y: 30, 'font-size': 17, fill: INK.text }),
    caption(summaryOf(run), {
      x: MARGIN,
      y: 53,
      'font-size': 13,
      fill: run.outcome === 'complete' ? INK.start : INK.goal,
    }),
    tag('g', { transform: `translate(${MARGIN},${HEAD})` }, maps.markup),
    tag(
      'g',
      { transform: `translate(${right},${HEAD})` },
      drawTimeline(plan, { ...level, objectives }, run, CHARTS, maps.height),
    ),
    drawLegend(onMap, MARGIN, foot).markup,
    drawLegend([...looksOf(PHASE_COLORS), ...looksOf(CAUSE_COLORS, 'dot')], right, foot).markup,
  );
}
