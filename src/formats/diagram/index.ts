// Levels on an SVG page, with a legend.
import { clamp } from '../../core/maths.ts';
import { entryOf } from '../../core/memo.ts';
import type { Range } from '../../core/random.ts';
import type { Bundle } from '../../model/bundle.ts';
import type { Level } from '../../model/level.ts';
import { type Plan, planFor } from '../../model/plan.ts';
import { joinsByDoors } from '../../model/region.ts';
import { floorsOf, type WrittenFloor } from '../floors.ts';
import { refuse } from '../refuse.ts';
import type { Writer } from '../writer.ts';
import { flowLayers } from './flow.ts';
import { materialMarks } from './ground.ts';
import { layersOf } from './layers.ts';
import type { Layers, Sketch } from './marks.ts';
import { caption, drawLegend, svgDocument } from './markup.ts';
import { portalMarks } from './signs.ts';
import { marksWithin, storeysOf } from './storeys.ts';
import { INK, Palette } from './style.ts';
import { svgPen } from './svg.ts';

interface Panel {
  plan: Plan;
  level: Level;
  title?: string;
  /** Layers to draw over the usual ones. */
  more?: (sketch: Sketch) => Layers;
  /** The heights that it shows, if not all. */
  storey?: Range;
  /** It gets a scale of its own if it is far smaller than another, as a bunker is than the land over it. */
  zooms?: boolean;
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

/** Floors within this factor of each other's size share a scale, and up to this many stand in one row. */
const [LEAST_ZOOM, MOST_IN_A_ROW] = [4, 4];

function thumbnailOf(sketch: Sketch): Layers {
  const materials = materialMarks(sketch);
  const layers = layersOf(sketch, [...(materials ? [] : ['relief', 'pieces']), 'path', 'sites', 'actors', 'locks']);
  const marks = [...(materials ?? []), ...Object.values(layers).flat()].filter(({ isDetail }) => !isDetail);
  return { thumbnail: marks.map((mark) => ({ ...mark, label: '', title: '' })) };
}

/** Several levels on one page at one scale, with one legend, as SVG. */
export function sheetOf(
  panels: Panel[],
  { size = 1200, thumbnail = false, flow = false, columns = Math.ceil(Math.sqrt(panels.length)) }: DiagramOptions = {},
): string {
  const [across, down] = [0, 1].map((axis) => panels.reduce((most, { level }) => Math.max(most, level.size[axis]), 1));
  const scale = Math.min(size / across, size / down, Math.max(LARGEST_CELL, size / 3 / Math.max(across, down)));
  const [palette, pens] = [new Palette(), new Map<number, ReturnType<typeof svgPen>>()];
  const margin = thumbnail ? 4 : MARGIN;
  const heading = panels.some(({ title }) => title) ? HEADING : 0;
  const [stepX, stepY] = [across * scale + margin, down * scale + margin + heading];
  const drawn = panels.map(({ plan, level, title, more, storey, zooms }, index) => {
    const room = Math.min(across / level.size[0], down / level.size[1], LARGEST_CELL / scale);
    const own = zooms && room >= LEAST_ZOOM ? scale * Math.floor(room) : scale;
    const pen = entryOf(pens, own, () => svgPen(own, thumbnail ? 2.5 : undefined, `shape${'-'.repeat(pens.size)}`));
    const sketch = { plan, level, palette, scale: own };
    const [x, y] = [margin + (index % columns) * stepX, margin + Math.floor(index / columns) * stepY + heading];
    const layers = thumbnail ? thumbnailOf(sketch) : { ...(flow ? flowLayers : layersOf)(sketch), ...more?.(sketch) };
    const name = title ? caption(title, { x, y: y - 7, 'font-size': 12, fill: INK.faint }) : '';
    return name + pen.draw(storey ? marksWithin(layers, storey) : layers, [x, y]);
  });
  const width = Math.max(margin + Math.min(columns, panels.length) * stepX, thumbnail ? 0 : NARROWEST_LEGEND);
  const top = margin + Math.ceil(panels.length / columns) * stepY;
  const legend = drawLegend(thumbnail ? [] : palette.legend(), MARGIN, top, width);
  const defs = [...pens.values()].map((pen) => pen.defs());
  return svgDocument(width, legend.bottom, defs, drawn, legend.markup);
}

/** A panel for each storey of each floor, side by side. */
export function diagramOfFloors(floors: WrittenFloor[], options: DiagramOptions = {}): string {
  const panels = floors.flatMap(({ plan, level, way, portals }) => {
    const storeys = options.thumbnail || options.flow ? [] : storeysOf(plan.bundle, level);
    const name = way.join(' > ') || (floors.length > 1 ? plan.bundle.name : undefined);
    // A floor also knows its way back.
    const more = (sketch: Sketch) => ({ portals: portals.flatMap((end) => portalMarks(sketch, end)) });
    const panel: Panel = { plan, level, title: name, more, zooms: true };
    if (storeys.length < 2) return panel;
    const titleOf = (index: number) => `${name ? `${name}, ` : ''}storey ${storeys.length - index}`;
    return storeys.map((storey, index) => ({ ...panel, storey, title: titleOf(index) }));
  });
  // Four pixels a cell keep doors apart. Land has no cells, and its image would swell the file.
  const sizes = floors.map(({ level: { size, terrain } }) => (terrain ? 0 : 4 * Math.max(size[0], size[1])));
  const size = clamp(Math.max(...sizes), panels.length > 1 ? 800 : 1200, 3000);
  return sheetOf(panels, { size, columns: Math.max(MOST_IN_A_ROW, Math.ceil(Math.sqrt(panels.length))), ...options });
}

/** A level as SVG: pieces by section in the order of placement, doors, the path, locks and actors. */
export const diagramOf = (bundle: Bundle, level: Level, options: DiagramOptions = {}) =>
  diagramOfFloors(floorsOf({ plan: planFor(bundle, level), level, name: '' }), options);

export const writeSvg: Writer = async (writing) => [
  { path: `${writing.name}.svg`, content: diagramOfFloors(floorsOf(writing)) },
];

export const writeFlow: Writer = async (writing) => {
  const floors = floorsOf(writing).filter(({ plan }) => joinsByDoors(plan));
  if (!floors.length)
    refuse('no-links', 'a flow shows rooms and links, and this level has none', {}, 'write it as `svg`');
  return [{ path: `${writing.name}.flow.svg`, content: diagramOfFloors(floors, { flow: true }) }];
};
