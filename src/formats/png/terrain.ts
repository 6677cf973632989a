import { clamp } from '../../core/maths.ts';
import type { Level } from '../../model/level.ts';
import { layersOf } from '../diagram/layers.ts';
import type { Mark } from '../diagram/marks.ts';
import { tag } from '../diagram/markup.ts';
import { INK, Palette } from '../diagram/style.ts';
import { svgPen } from '../diagram/svg.ts';
import type { Painter } from '../writer.ts';
import { rasterize } from './diagram.ts';
import { contourStep, paintRelief, roundStep } from './relief.ts';

/** Pixels along the longer side: one a sample, within these. */
const SIDE = { least: 1024, most: 2048 };

/** A round number of metres, at least 80 pixels long, in the bottom left corner. */
function scaleBar(level: Level, scale: number): Mark {
  const metres = roundStep((80 / scale) * level.unit);
  const contours = Number((contourStep(level) * level.unit).toPrecision(3));
  const at = (right: number, up: number) => [right / scale, level.size[1] - up / scale];
  const line = [-0.5, 0.5].map((side) => at(120 + (side * metres * scale) / level.unit, 14));
  return {
    line,
    width: 6,
    size: 1.3,
    at: at(120, 28),
    label: `${metres} m · contours every ${contours} m`,
    color: INK.path,
  };
}

export const paintTerrain: Painter = async ({ plan, level }) => {
  if (!level.terrain) return undefined;
  const { columns, rows } = level.terrain;
  const scale = clamp(Math.max(columns, rows) - 1, SIDE.least, SIDE.most) / Math.max(level.size[0], level.size[1]);
  const map = paintRelief(plan, level, scale);
  // The relief shows the roads themselves.
  const sketch = { plan, level: { ...level, roads: [] }, palette: new Palette(), scale };
  const pen = svgPen(scale);
  const layers = layersOf(sketch, ['roads', 'pieces', 'actors', 'sites']);
  const drawn = pen.draw({ ...layers, scale: [scaleBar(level, scale)] });
  const root = { xmlns: 'http://www.w3.org/2000/svg', width: map.width, height: map.height };
  const { data } = await rasterize(tag('svg', root, pen.defs(), drawn));
  // The marks come with their colours already multiplied by their alpha.
  for (let i = 0; i < data.length; i += 4) {
    for (let channel = i; data[i + 3] && channel < i + 3; channel++)
      map.data[channel] = Math.min(255, data[channel] + map.data[channel] * (1 - data[i + 3] / 255) + 0.5);
  }
  return map;
};
