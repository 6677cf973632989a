// The picture gives flat cells a height: what is solid rises, and hazards sink.
import type { Collision } from '../../compose/collision.ts';
import { clamp, smoothstep } from '../../core/maths.ts';
import { noiseGrid } from '../../core/noise.ts';
import { GLYPHS } from '../../model/shape.ts';
import type { Sun } from './light.ts';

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

/** How far each cell lies within the cells for which `isInside` holds. The edge of the level does not count as an end. */
export function depthsWithin(width: number, height: number, isInside: (cell: number) => boolean): Float32Array {
  const depths = Float32Array.from({ length: width * height }, (_, cell) => (isInside(cell) ? 64 : 0));
  for (const way of [1, -1]) {
    for (let i = 0; i < depths.length; i++) {
      const cell = way > 0 ? i : depths.length - 1 - i;
      const [x, back] = [cell % width, cell - way * width];
      const from = (other: number, dx: number, step: number) =>
        x + dx >= 0 && x + dx < width ? (depths[other + dx] ?? 64) + step : 64;
      if (depths[cell])
        depths[cell] = Math.min(
          depths[cell],
          from(cell, -way, 1),
          from(back, 0, 1),
          from(back, -1, Math.SQRT2),
          from(back, 1, Math.SQRT2),
        );
    }
  }
  return depths;
}

export interface Relief {
  /** By cell. */
  heights: Float32Array;
  /** How far within a hazard each cell is. */
  sunk: Float32Array;
  /** From 0 in a cast shadow to 1 in the sun. */
  sunlit: Float32Array;
}

const SHADOW_CELLS = 14;

export function reliefOf({ width, height, cells }: Collision, isLiquid: (cell: number) => boolean, sun: Sun): Relief {
  const [raised, sunk] = [GLYPHS.solid, GLYPHS.hazard].map((glyph) =>
    depthsWithin(width, height, (cell) => cells[cell] === glyph.charCodeAt(0)),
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
    const [x, y] = [cell % width, Math.floor(cell / width)];
    return (roughAt(x, y) + roughAt(x + 1, y) + roughAt(x, y + 1) + roughAt(x + 1, y + 1)) / 4;
  });
  const heightAt = sampler(heights, width, height);
  const flat = Math.sqrt(1 - sun.toward[2] * sun.toward[2]) || 1;
  const [dx, dy] = [sun.toward[0] / flat, sun.toward[1] / flat];
  const sunlit = heights.map((own, cell) => {
    const [x, y] = [(cell % width) + 0.5, Math.floor(cell / width) + 0.5];
    let over = 0;
    for (let far = 1; far <= SHADOW_CELLS; far++)
      over = Math.max(over, heightAt(x + dx * far, y + dy * far) - own - far * sun.rise);
    return 1 - smoothstep(0, 0.9, over);
  });
  return { heights, sunk, sunlit };
}
