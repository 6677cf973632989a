import { clamp } from '../core/maths.ts';
import { drawDoorways, drawLand, drawPieces, Key } from '../formats/diagram/layers.ts';
import { caption, icon, pointsOf, tag } from '../formats/diagram/markup.ts';
import { drawRelief } from '../formats/diagram/relief.ts';
import { ICONS, INK } from '../formats/diagram/style.ts';
import type { Level } from '../model/level.ts';
import type { Plan } from '../model/plan.ts';
import type { Simulation } from './index.ts';
import { CAUSE_COLORS, heatOf, groupAdjacent, SLOT_COLORS } from './legend.ts';

export const SPAWNER_ICON = ICONS.triangle;

/** The route is drawn in this many shades. */
const SHADES = 8;

export const badge = (number: number, color: string, [x, y]: number[]) =>
  tag('circle', { cx: x, cy: y, r: 9, fill: color, stroke: INK.page, 'stroke-width': 1.5 }) +
  caption(`${number}`, { x, y: y + 4.3, 'font-size': 12, 'text-anchor': 'middle', fill: INK.page });

/** The level from above, in a square of `side` pixels, with the route coloured by pressure and every spawn. */
export function drawMap(plan: Plan, level: Level, { moments, log, high }: Simulation, side: number): string {
  const scale = side / Math.max(level.size[0], level.size[1]);
  const px = ([x, y]: number[]) => [x * scale, y * scale];
  const key = new Key();
  const sketch = { plan, level, key, pixel: 1 / scale, mark: clamp(scale * 0.42, 3.5, 9) / scale };
  const ground = [drawRelief, drawLand, drawPieces, drawDoorways].map((draw) => draw(sketch));

  const line = { fill: 'none', 'stroke-linejoin': 'round', 'stroke-linecap': 'round' };
  const legs = groupAdjacent(moments, ({ pressure }) => Math.min(SHADES, Math.round((SHADES * pressure) / high)));
  const route = legs.map(({ key: shade, items }, i) => {
    const points = pointsOf([...items, ...(legs[i + 1]?.items.slice(0, 1) ?? [])].map(({ at }) => px(at)));
    return tag('polyline', { ...line, points, stroke: heatOf(shade / SHADES), 'stroke-width': 3 });
  });
  const every = Math.max(60, 60 * Math.ceil(moments.at(-1)!.time / 900));
  let last = [-99, -99];
  const minutes = moments.flatMap(({ time, at }) => {
    const [x, y] = px(at);
    if (time % every || Math.abs(x - last[0]) + Math.abs(y - last[1]) < 24) return [];
    last = [x, y];
    const style = { 'font-size': 11, fill: INK.text, stroke: INK.page, 'stroke-width': 3, 'paint-order': 'stroke' };
    return (
      tag('circle', { cx: x, cy: y, r: 2, fill: INK.text }) +
      caption(`${time / 60}′`, { x: x + 6, y: y + 14, ...style })
    );
  });
  const spawns = log.flatMap((report) => {
    if (report.type !== 'spawn') return [];
    const [cx, cy] = px(report.at);
    return tag('circle', { cx, cy, r: 2.2, fill: CAUSE_COLORS[report.cause], stroke: INK.page, 'stroke-width': 0.5 });
  });
  const razed = new Set(
    log.flatMap((report) => (report.type === 'spawner' && report.state === 'destroyed' ? report.id : [])),
  );
  return [
    tag(
      'defs',
      {},
      [...key.shapes].map(([markup, id]) => tag('g', { id }, markup)),
    ),
    tag('g', { transform: `scale(${Number(scale.toPrecision(8))})`, opacity: 0.55 }, ground),
    tag('polyline', {
      ...line,
      points: pointsOf(moments.map(({ at }) => px(at))),
      stroke: INK.page,
      'stroke-width': 5.5,
    }),
    ...route,
    ...spawns,
    ...(level.spawners ?? []).map(({ id, at }) =>
      icon(SPAWNER_ICON, razed.has(id) ? INK.faint : CAUSE_COLORS.spawner, px(at), 7, id),
    ),
    ...minutes,
    icon(ICONS.flag, INK.start, px(moments[0].at), 10, 'start'),
    ...(level.objectives ?? []).map(({ at, slot }, i) => {
      const [x, y] = px(at);
      return badge(i + 1, SLOT_COLORS[slot], [x, y - 18]);
    }),
  ].join('\n');
}
