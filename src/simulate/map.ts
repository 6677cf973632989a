import { cut } from '../core/words.ts';
import { layersOf } from '../formats/diagram/layers.ts';
import { type Mark, stepFrom } from '../formats/diagram/marks.ts';
import { caption, tag } from '../formats/diagram/markup.ts';
import { INK, Palette } from '../formats/diagram/style.ts';
import { svgPen } from '../formats/diagram/svg.ts';
import type { NestedLevel } from '../features/portals/rules/whole.ts';
import { planFor } from '../model/plan.ts';
import { isSameWay } from '../runtime/events.ts';
import type { HeldObjective } from '../runtime/mission/objectives.ts';
import type { Simulation } from './index.ts';
import { CAUSE_COLORS, heatOf, groupAdjacent, SLOT_COLORS } from './legend.ts';

export const SPAWNER_ICON = 'triangle';

/** The route is drawn in this many shades. */
const SHADES = 8;

const INSETS_A_ROW = 2;

/** In pixels, above each of them. */
const HEADING = 32;

export const badge = (number: number, color: string, [x, y]: number[]) =>
  tag('circle', { cx: x, cy: y, r: 9, fill: color, stroke: INK.page, 'stroke-width': 1.5 }) +
  caption(`${number}`, { x, y: y + 4.3, 'font-size': 12, 'text-anchor': 'middle', fill: INK.page });

/** One level from above, in a square of `side` pixels, with the route coloured by pressure and every spawn. */
function drawLevel(
  { bundle, level, way }: NestedLevel,
  run: Simulation,
  objectives: HeldObjective[],
  side: number,
  index = 0,
): string {
  const [plan, { high }] = [planFor(bundle, level), run];
  const moments = run.moments.filter(({ behind }) => isSameWay(behind, way));
  const log = run.log.filter(({ behind }) => isSameWay(behind, way));
  const scale = side / Math.max(level.size[0], level.size[1]);
  const pen = svgPen(scale, 7, `level${index}-`);
  const ground = layersOf({ plan, level, palette: new Palette(), scale }, ['relief', 'pieces', 'doorways', 'sites']);
  const dimmed = pen.draw({ ...ground, sites: ground.sites.map((site) => ({ ...site, label: '' })) });

  const legs = groupAdjacent(moments, ({ pressure }) => Math.min(SHADES, Math.round((SHADES * pressure) / high)));
  const route = legs.map(({ key: shade, items }, i) => {
    const line = [...items, ...(legs[i + 1]?.items.slice(0, 1) ?? [])].map(({ at }) => at);
    return { line, color: heatOf(shade / SHADES), width: 3 };
  });
  // At most 15 labels, each a whole number of minutes, and none on the one before.
  const every = Math.max(60, 60 * Math.ceil(run.seconds / 900));
  let last = [Infinity, Infinity];
  const minutes = moments.flatMap(({ time, at }): Mark[] => {
    if (time % every || (Math.abs(at[0] - last[0]) + Math.abs(at[1] - last[1])) * scale < 24) return [];
    last = at;
    const label = { at: stepFrom(at, [12, 10], 1 / scale), label: `${time / 60}′`, color: INK.text };
    return [{ at, icon: 'dot', size: 0.35, color: INK.text }, label];
  });
  const spawns = log.flatMap((report): Mark[] =>
    report.type === 'spawn' ? [{ at: report.at, icon: 'dot', size: 0.37, color: CAUSE_COLORS[report.cause] }] : [],
  );
  const spawners = (level.spawners ?? []).map(({ id, at }): Mark => {
    const isRazed = log.some((report) => report.type === 'spawner' && report.state === 'destroyed' && report.id === id);
    return { at, icon: SPAWNER_ICON, color: isRazed ? INK.faint : CAUSE_COLORS.spawner, title: id };
  });
  const outline = [{ line: moments.map(({ at }) => at), color: INK.page, width: 5.5 }];
  const start: Mark[] = [{ at: moments[0].at, icon: 'flag', size: 1.4, color: INK.start, title: 'start' }];
  return [
    pen.defs(),
    tag('g', { opacity: 0.55 }, dimmed),
    pen.draw({ outline, route, spawns, spawners, minutes, start }),
    ...objectives.flatMap(({ at, slot, home }, i) => {
      // One in a level behind is marked at its portal too.
      const isHere = isSameWay(home.way.slice(0, way.length), way);
      const [x, y] = level.portals?.find(({ id }) => id === home.way[way.length])?.at ?? at;
      return isHere ? badge(i + 1, SLOT_COLORS[slot], [x * scale, y * scale - 18]) : [];
    }),
  ].join('\n');
}

/** The levels that the squad was in: the first in a square of `side` pixels, and the others in rows below it. */
export function drawMaps(levels: NestedLevel[], run: Simulation, objectives: HeldObjective[], side: number) {
  const [first, ...others] = levels.filter(({ way }) => run.moments.some(({ behind }) => isSameWay(behind, way)));
  const cell = side / INSETS_A_ROW;
  const insets = others.map((each, i) => {
    const [x, y] = [cell * (i % INSETS_A_ROW), side + cell * Math.floor(i / INSETS_A_ROW) + HEADING];
    const title = caption(cut(`behind ${each.way.join('/')}`, 48), { x: 0, y: -8, 'font-size': 13, fill: INK.text });
    return tag(
      'g',
      { transform: `translate(${x},${y})` },
      title + drawLevel(each, run, objectives, cell - HEADING, i + 1),
    );
  });
  const markup = [drawLevel(first, run, objectives, side), ...insets].join('\n');
  return { markup, height: side + cell * Math.ceil(others.length / INSETS_A_ROW) };
}
