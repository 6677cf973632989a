// Levels on an SVG page, with a legend.
import { clamp } from '../../core/maths.ts';
import type { Bundle } from '../../model/bundle.ts';
import type { Level } from '../../model/level.ts';
import { planFor } from '../../model/plan.ts';
import { joinsByDoors } from '../../model/region.ts';
import { refuse } from '../refuse.ts';
import type { Writer } from '../writer.ts';
import { flowLayers } from './flow.ts';
import { materialMarks } from './ground.ts';
import { layersOf } from './layers.ts';
import type { Layers, Sketch } from './marks.ts';
import { caption, drawLegend, svgDocument } from './markup.ts';
import { INK, Palette } from './style.ts';
import { svgPen } from './svg.ts';

interface Panel {
  level: Level;
  title?: string;
  /** Layers to draw over the usual ones. */
  more?: (sketch: Sketch) => Layers;
}

export interface DiagramOptions {
  /** The most pixels that a level takes, across and down. */
  size?: number;
  /** Just pieces, path, locks, start and goal, for a small picture. */
  thumbnail?: boolean;
  /** Just rooms, links, locks and keys. Rooms take the colour of the pattern that made them. */
  flow?: boolean;
  columns?: number;
}

/** In pixels. A cell is larger only if the level would be tiny. */
const [MARGIN, HEADING, LARGEST_CELL, NARROWEST_LEGEND] = [20, 20, 28, 320];

function thumbnailOf(sketch: Sketch): Layers {
  const materials = materialMarks(sketch);
  const layers = layersOf(sketch, [...(materials ? [] : ['relief', 'pieces']), 'path', 'sites', 'actors', 'locks']);
  const marks = [...(materials ?? []), ...Object.values(layers).flat()].filter(({ isDetail }) => !isDetail);
  return { thumbnail: marks.map((mark) => ({ ...mark, label: '', title: '' })) };
}

/** Several levels on one page at one scale, with one legend, as SVG. */
export function sheetOf(
  bundle: Bundle,
  panels: Panel[],
  { size = 1200, thumbnail = false, flow = false, columns = Math.ceil(Math.sqrt(panels.length)) }: DiagramOptions = {},
): string {
  const [across, down] = [0, 1].map((axis) => panels.reduce((most, { level }) => Math.max(most, level.size[axis]), 1));
  const scale = Math.min(size / across, size / down, Math.max(LARGEST_CELL, size / 3 / Math.max(across, down)));
  const [palette, pen] = [new Palette(), svgPen(scale, thumbnail ? 2.5 : undefined)];
  const margin = thumbnail ? 4 : MARGIN;
  const heading = panels.some(({ title }) => title) ? HEADING : 0;
  const [stepX, stepY] = [across * scale + margin, down * scale + margin + heading];
  const drawn = panels.map(({ level, title, more }, index) => {
    const sketch = { plan: planFor(bundle, level), level, palette, scale };
    const [x, y] = [margin + (index % columns) * stepX, margin + Math.floor(index / columns) * stepY + heading];
    const layers = thumbnail ? thumbnailOf(sketch) : { ...(flow ? flowLayers : layersOf)(sketch), ...more?.(sketch) };
    return (title ? caption(title, { x, y: y - 7, 'font-size': 12, fill: INK.faint }) : '') + pen.draw(layers, [x, y]);
  });
  const width = Math.max(margin + Math.min(columns, panels.length) * stepX, thumbnail ? 0 : NARROWEST_LEGEND);
  const top = margin + Math.ceil(panels.length / columns) * stepY;
  const legend = drawLegend(thumbnail ? [] : palette.legend(), MARGIN, top, width);
  return svgDocument(width, legend.bottom, pen.defs(), drawn, legend.markup);
}

/** A level as SVG: pieces by section in the order of placement, doors, the path, locks and actors. */
export const diagramOf = (bundle: Bundle, level: Level, options: DiagramOptions = {}) =>
  sheetOf(bundle, [{ level }], {
    // Four pixels a cell keep doors apart. Land has no cells, and its image would swell the file.
    size: clamp(Math.max(level.size[0], level.size[1]) * 4, 1200, level.terrain ? 1200 : 3000),
    ...options,
  });

export const writeSvg: Writer = async ({ plan, level, name }) => [
  { path: `${name}.svg`, content: diagramOf(plan.bundle, level) },
];

export const writeFlow: Writer = async ({ plan, level, name }) => {
  if (!joinsByDoors(plan))
    refuse('no-links', 'a flow shows rooms and links, and this level has none', {}, 'write it as `svg`');
  return [{ path: `${name}.flow.svg`, content: diagramOf(plan.bundle, level, { flow: true }) }];
};
