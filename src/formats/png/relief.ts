import { colorsOf, skinOf } from '../../compose/terrain/skin.ts';
import { colorOfSpecies, spreadOfSpecies } from '../../compose/terrain/stand-ins.ts';
import { channelsOf } from '../../core/colors.ts';
import { clamp, hypot, lerp } from '../../core/maths.ts';
import { own } from '../../core/memo.ts';
import { groundHeight } from '../../model/land.ts';
import type { Level } from '../../model/level.ts';
import type { Plan } from '../../model/plan.ts';
import { regionOf } from '../../model/region.ts';
import type { Raster } from '../writer.ts';

/** Towards the sun, which stands in the north-west as on printed maps. */
const SUN = [-0.52, -0.52, 0.68];

/** The least of 1, 2, 5, 10, 20… that is at least this. */
export function roundStep(least: number): number {
  let power = 1e-3;
  while (5 * power < least) power *= 10;
  return Number(([1, 2, 5].find((step) => step * power >= least)! * power).toPrecision(1));
}

export const contourStep = ({ terrain }: Level) => roundStep((terrain!.max - terrain!.min) / 24);

function paintGround(plan: Plan, level: Level, { width, height, data }: Raster, scale: number): void {
  const terrain = level.terrain!;
  const { water } = regionOf(plan).land!;
  const colorAt = colorsOf(skinOf(plan, level), channelsOf);
  const sea = channelsOf(water?.color ?? '#000000');
  const [relief, step] = [terrain.max - terrain.min, contourStep(level)];
  const reach = Math.max(0.5 / scale, terrain.spacing / 2);
  for (let row = 0, out = 0; row < height; row++) {
    for (let column = 0; column < width; column++, out += 4) {
      const x = (column + 0.5) / scale;
      const y = (row + 0.5) / scale;
      const z = groundHeight(terrain, x, y);
      const east = (groundHeight(terrain, x + reach, y) - groundHeight(terrain, x - reach, y)) / (2 * reach);
      const south = (groundHeight(terrain, x, y + reach) - groundHeight(terrain, x, y - reach)) / (2 * reach);
      const sun = Math.max(0, (SUN[2] - SUN[0] * east - SUN[1] * south) / hypot(east, south, 1));
      const contour = Math.round(z / step);
      const pixelsOff = (Math.abs(z - contour * step) * scale) / (hypot(east, south) + 1e-4);
      const line = clamp(1 - pixelsOff, 0, 1) * (contour % 5 ? 0.16 : 0.34) * Math.min(1, hypot(east, south) * 200);
      const light = (0.46 + 0.7 * sun) * lerp(0.93, 1.05, (z - terrain.min) / relief) * (1 - line);
      const depth = water && z < water.level ? Math.min(1, (water.level - z) / (relief / 12)) : -1;
      const color = colorAt(x, y);
      for (let channel = 0; channel < 3; channel++) {
        const land = color[channel] * light;
        const value = depth < 0 ? land : lerp(land, sea[channel] * (1.15 - 0.35 * depth), 0.65 + 0.35 * depth);
        data[out + channel] = Math.min(255, 255 * value + 0.5);
      }
      data[out + 3] = 255;
    }
  }
}

function paintDot(
  { width, height, data }: Raster,
  x: number,
  y: number,
  radius: number,
  color: number[],
  opacity: number,
) {
  for (let row = Math.max(0, Math.floor(y - radius)); row < height && row <= y + radius; row++) {
    for (let column = Math.max(0, Math.floor(x - radius)); column < width && column <= x + radius; column++) {
      const share = opacity * clamp(radius + 0.5 - hypot(column + 0.5 - x, row + 0.5 - y), 0, Math.min(1, radius));
      for (let channel = 0, i = 4 * (row * width + column); channel < 3; channel++, i++)
        data[i] = lerp(data[i], 255 * color[channel], share) + 0.5;
    }
  }
}

function paintScatter(plan: Plan, level: Level, raster: Raster, scale: number): void {
  for (const { actor, points } of (level.scatter ?? []).toReversed()) {
    const species = own(plan.scatter, actor);
    if (!species) continue;
    // Never so wide that a forest hides the land under it.
    const radius = scale * Math.min(spreadOfSpecies(species, plan.unit), species.spacing * 0.3);
    const color = channelsOf(colorOfSpecies(species));
    for (let i = 0; i < points.length; i += 5) {
      const size = Math.min(radius * points[i + 4], scale * species.spacing);
      paintDot(raster, points[i] * scale + size * 0.4, points[i + 1] * scale + size * 0.4, size, [0, 0, 0], 0.16);
      paintDot(raster, points[i] * scale, points[i + 1] * scale, size, color, 0.7);
    }
  }
}

/** The land from above in the colours of its skin, shaded, with contours, water and scatter. `scale` is pixels a cell. */
export function paintRelief(plan: Plan, level: Level, scale: number): Raster {
  const [width, height] = level.size.map((side) => Math.max(1, Math.round(side * scale)));
  const raster = { width, height, data: new Uint8Array(width * height * 4) };
  paintGround(plan, level, raster, scale);
  paintScatter(plan, level, raster, scale);
  return raster;
}
