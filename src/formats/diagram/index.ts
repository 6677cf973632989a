import { clamp } from '../../core/maths.ts';
import type { Bundle } from '../../model/bundle.ts';
import type { Level } from '../../model/level.ts';
import { planFor } from '../../model/plan.ts';
import type { Writer } from '../writer.ts';
import { drawEdges } from './edges.ts';
import {
  drawActors,
  drawDoors,
  drawDoorways,
  drawLabels,
  drawLand,
  drawPath,
  drawPieces,
  Key,
  type Sketch,
} from './layers.ts';
import { caption, icon, svgDocument, tag } from './markup.ts';
import { drawRelief } from './relief.ts';
import { INK } from './style.ts';

export interface Panel {
  bundle: Bundle;
  level: Level;
  title?: string;
  /** More to draw, in the level's own coordinates. */
  overlay?: (sketch: Sketch) => string;
}

export interface DiagramOptions {
  /** The most pixels that a level takes, across and down. */
  size?: number;
  /** Just pieces, path, start and goal, for a small picture. */
  thumbnail?: boolean;
  columns?: number;
}

const MARGIN = 20;
const LARGEST_CELL = 28;
const MOST_IN_LEGEND = 60;
const LINE = 20;

function drawLegend(key: Key, top: number, width: number): { markup: string[]; bottom: number } {
  let [x, y] = [MARGIN, top];
  const markup = key.legend.slice(0, MOST_IN_LEGEND).map(({ name, outline, color }) => {
    const text = name.length > 32 ? `${name.slice(0, 31)}…` : name;
    const length = 34 + text.length * 6.6;
    if (x > MARGIN && x + length > width) [x, y] = [MARGIN, y + LINE];
    x += length;
    return (
      icon(outline, color, [x - length + 7, y + 6], 7) +
      caption(text, { x: x - length + 19, y: y + 10, 'font-size': 12, fill: INK.text })
    );
  });
  return { markup, bottom: markup.length ? y + LINE + MARGIN / 2 : top };
}

/** Several levels on one page at one scale, with one legend, as SVG. */
export function sheetOf(
  panels: Panel[],
  { size = 1200, thumbnail = false, columns = Math.ceil(Math.sqrt(panels.length)) }: DiagramOptions = {},
): string {
  const key = new Key();
  const [across, down] = [0, 1].map((axis) => panels.reduce((most, { level }) => Math.max(most, level.size[axis]), 1));
  const scale = Math.min(size / across, size / down, Math.max(LARGEST_CELL, size / 3 / Math.max(across, down)));
  const margin = thumbnail ? 4 : MARGIN;
  const heading = panels.some(({ title }) => title) ? LINE : 0;
  const [stepX, stepY] = [across * scale + margin, down * scale + margin + heading];
  const drawn = panels.map(({ bundle, level, title, overlay }, index) => {
    const sketch = {
      plan: planFor(bundle, level),
      level,
      key,
      pixel: 1 / scale,
      mark: clamp(scale * 0.42, thumbnail ? 2 : 3.5, 9) / scale,
    };
    const [x, y] = [margin + (index % columns) * stepX, margin + Math.floor(index / columns) * stepY + heading];
    const layers = thumbnail
      ? [
          drawRelief,
          drawLand,
          drawPieces,
          drawPath,
          () => drawActors({ ...sketch, level: { ...level, actors: level.actors.filter(({ opens }) => opens) } }),
        ]
      : [
          drawRelief,
          drawLand,
          drawPieces,
          drawEdges,
          drawDoorways,
          drawPath,
          drawLabels,
          drawDoors,
          overlay ?? (() => ''),
          drawActors,
        ];
    const transform = `translate(${x.toFixed(2)},${y.toFixed(2)}) scale(${Number(scale.toPrecision(8))})`;
    return (
      (title ? caption(title, { x, y: y - 7, 'font-size': 12, fill: INK.faint }) : '') +
      tag(
        'g',
        { transform },
        layers.map((draw) => `${draw(sketch)}\n`),
      )
    );
  });
  const width = Math.max(margin + Math.min(columns, panels.length) * stepX, thumbnail ? 0 : 320);
  const top = margin + Math.ceil(panels.length / columns) * stepY;
  const legend = thumbnail ? { markup: [], bottom: top } : drawLegend(key, top, width);
  const shapes = [...key.shapes].map(([markup, id]) => `${tag('g', { id }, markup)}\n`);
  return svgDocument(width, legend.bottom, tag('defs', {}, shapes), drawn, legend.markup);
}

/** A level as SVG: pieces by section in the order of placement, doors, the path, locks and actors. */
export const diagramOf = (bundle: Bundle, level: Level, options: DiagramOptions = {}) =>
  sheetOf([{ bundle, level }], {
    size: clamp(Math.max(level.size[0], level.size[1]) * 4, 1200, level.terrain ? 1200 : 3000),
    ...options,
  });

export const writeSvg: Writer = async ({ plan, level, name }) => [
  { path: `${name}.svg`, content: diagramOf(plan.bundle, level) },
];
