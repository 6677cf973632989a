// The picture gives flat cells a height: what is solid rises, and hazards sink.
import type { Collision } from '../../compose/collision.ts';
import { channelsOf } from '../../core/colors.ts';
import { limitRise } from '../../core/grid/distances.ts';
import { clamp, cosDegrees, hypot, sinDegrees, smoothstep, tanDegrees } from '../../core/maths.ts';
import { noiseGrid } from '../../core/noise.ts';
import type { Level } from '../../model/level.ts';
import { GLYPHS } from '../../model/shape.ts';

/** Values on a grid of cells, read between the cells' centres. */
export function sampler(values: ArrayLike<number>, width: number, height: number): (x: number, y: number) => number {
  return (x, y) => {
    const u = clamp(x - 0.5, 0, width - 1);
    const v = clamp(y - 0.5, 0, height - 1);
    const cell = (v | 0) * width + (u | 0);
    const right = u < width - 1 ? 1 : 0;
    const below = v < height - 1 ? width : 0;
    const across = u - (u | 0);
    const upper = values[cell] + (values[cell + right] - values[cell]) * across;
    const lower = values[cell + below] + (values[cell + below + right] - values[cell + below]) * across;
    return upper + (lower - upper) * (v - (v | 0));
  };
}

/** Nothing in the picture changes past this depth, and a level that is all rock must have one. */
const DEEPEST = 64;

/** How far each cell lies within the cells for which `isInside` holds. The edge of the level does not count as an end. */
export function depthsWithin(width: number, height: number, isInside: (cell: number) => boolean): Float32Array {
  const depths = new Float32Array(width * height).map((_, cell) => (isInside(cell) ? DEEPEST : 0));
  return limitRise(depths, width, 1);
}

export interface Relief {
  /** By cell. */
  heights: Float32Array;
  /** How far within a hazard each cell is. */
  sunk: Float32Array;
  /** From 0 in a cast shadow to 1 in the sun. */
  sunlit: Float32Array;
}

/** Carries the top of the shadow across the map, one line of cells at a time, away from the sun. */
function sunlitOf(heights: Float32Array, width: number, height: number, { toward, rise }: Sun): Float32Array {
  const sunlit = new Float32Array(heights.length).fill(1);
  const longer = Math.max(Math.abs(toward[0]), Math.abs(toward[1]));
  if (!longer) return sunlit;
  const [dx, dy] = [toward[0] / longer, toward[1] / longer];
  const drop = hypot(dx, dy) * rise;
  const tops = heights.slice();
  const topAt = sampler(tops, width, height);
  const shade = (x: number, y: number) => {
    const cell = y * width + x;
    const over = topAt(x + 0.5 + dx, y + 0.5 + dy) - drop - heights[cell];
    if (over <= 0) return;
    tops[cell] += over;
    sunlit[cell] -= smoothstep(0, 0.9, over);
  };
  if (Math.abs(dy) === 1)
    for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) shade(x, dy < 0 ? y : height - 1 - y);
  else for (let x = 0; x < width; x++) for (let y = 0; y < height; y++) shade(dx < 0 ? x : width - 1 - x, y);
  return sunlit;
}

export function reliefOf({ width, height, cells }: Collision, isLiquid: (cell: number) => boolean, sun: Sun): Relief {
  const [raised, sunk] = [GLYPHS.solid + GLYPHS.breakable, GLYPHS.hazard + GLYPHS.water].map((glyphs) =>
    depthsWithin(width, height, (cell) => glyphs.includes(String.fromCharCode(cells[cell]))),
  );
  const crags = noiseGrid(7, width, height, { wavelength: 11, octaves: 3, gain: 0.55 });
  const swell = noiseGrid(11, width, height, { wavelength: 36, octaves: 3 });
  const rough = raised.map((depth, cell) => {
    if (sunk[cell] && isLiquid(cell)) return -0.9 * smoothstep(0, 2, sunk[cell]);
    if (sunk[cell])
      return -[0, 3, 6].reduce(
        (drop, ledge) => drop + 2.2 * smoothstep(ledge, ledge + 1.8, sunk[cell] + crags[cell] * 0.8),
        0,
      );
    if (!depth) return swell[cell] * 0.7;
    const inward = depth + crags[cell] * Math.min(depth, 5) * 0.7;
    const terraces =
      5 * smoothstep(0, 2.2, inward) + 3.5 * smoothstep(5.5, 7.5, inward) + 3 * smoothstep(12, 14.5, inward);
    return swell[cell] * 0.7 + terraces + (0.6 - Math.abs(crags[cell])) * Math.min(depth, 8) * 0.2;
  });
  const roughAt = sampler(rough, width, height);
  // Softened, so that banks and cliffs do not show the steps of the cells.
  const heights = rough.map((_, cell) => {
    const x = cell % width;
    const y = Math.floor(cell / width);
    return (roughAt(x, y) + roughAt(x + 1, y) + roughAt(x, y + 1) + roughAt(x + 1, y + 1)) / 4;
  });
  return { heights, sunk, sunlit: sunlitOf(heights, width, height, sun) };
}

export interface Sun {
  /** A unit vector towards it. */
  toward: [x: number, y: number, z: number];
  /** How far a ray to it rises in one cell. */
  rise: number;
  /** What full light and shadow multiply red, green and blue by. */
  lit: number[];
  shade: number[];
}

export function sunOf({ biome }: Level): Sun {
  const { color = '#fffaf0', ambient = '#8890a8', direction = 225, elevation = 45 } = biome?.lighting ?? {};
  const flat = cosDegrees(elevation);
  return {
    toward: [cosDegrees(direction) * flat, sinDegrees(direction) * flat, sinDegrees(elevation)],
    rise: tanDegrees(Math.min(elevation, 85)),
    lit: channelsOf(color),
    shade: channelsOf(ambient),
  };
}
