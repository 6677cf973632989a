import { sum } from '../../core/maths.ts';
import { blankRaster } from '../art/images.ts';
import type { Raster } from '../writer.ts';

/** Pixels between two pictures. */
const GAP = 32;

/** The pictures of a level's floors in a row, with their tops in line. */
export function sideBySide(pictures: Raster[]): Raster {
  if (pictures.length === 1) return pictures[0];
  const whole = blankRaster(
    sum(pictures.map(({ width }) => width + GAP)) - GAP,
    Math.max(...pictures.map(({ height }) => height)),
  );
  let left = 0;
  for (const { width, height, data } of pictures) {
    for (let y = 0; y < height; y++)
      whole.data.set(data.subarray(4 * y * width, 4 * (y + 1) * width), 4 * (y * whole.width + left));
    left += width + GAP;
  }
  return whole;
}
