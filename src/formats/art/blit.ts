import { boundsAround, type Point, rectangle, turnedFrom, turnVector } from '../../core/geometry.ts';
import { FLIP, type Rectangle } from '../../model/art.ts';
import type { Rgba } from '../color.ts';
import type { Raster } from '../writer.ts';

export interface Sprite {
  source: Raster;
  crop: Rectangle;
  /** The flip flags of a gid. */
  flips: number;
  /** The top left corner of its box, which it rotates about, and the size of the box after any diagonal flip. */
  at: Point;
  size: Point;
  rotation: number;
  /** Each channel is multiplied by this, out of 255. */
  tint: Rgba;
}

export function cornersOf({ at, size: [width, height], rotation }: Pick<Sprite, 'at' | 'size' | 'rotation'>): Point[] {
  return rectangle(0, 0, width, height).map((corner) => turnedFrom(at, rotation, corner));
}

/** Draws a sprite over what is there, taking the nearest pixel. */
export function blit(target: Raster, sprite: Sprite): void {
  const { source, crop, flips, at, size, rotation, tint } = sprite;
  const [from, to] = [source.data, target.data];
  const { min, max } = boundsAround(cornersOf(sprite));
  const [left, right] = [Math.max(0, Math.floor(min[0])), Math.min(target.width, Math.ceil(max[0]))];
  const [top, bottom] = [Math.max(0, Math.floor(min[1])), Math.min(target.height, Math.ceil(max[1]))];

  // From a pixel of the target back to one of the crop: undo the rotation, then the flips in reverse.
  const back = (x: number, y: number): Point => {
    const [across, down] = turnVector({ turn: -rotation, mirror: false }, [x + 0.5 - at[0], y + 0.5 - at[1]]);
    const u = flips & FLIP.x ? 1 - across / size[0] : across / size[0];
    const v = flips & FLIP.y ? 1 - down / size[1] : down / size[1];
    return flips & FLIP.diagonal ? [v * crop[2], u * crop[3]] : [u * crop[2], v * crop[3]];
  };
  const [[firstU, firstV], across, down] = [back(left, top), back(left + 1, top), back(left, top + 1)];
  const [acrossU, acrossV, downU, downV] = [across[0] - firstU, across[1] - firstV, down[0] - firstU, down[1] - firstV];
  const [cropX, cropY] = crop.map(Math.floor);
  const [endU, endV] = [Math.min(crop[2], source.width - cropX), Math.min(crop[3], source.height - cropY)];
  const [red, green, blue, opacity] = tint.map((value) => value / 255);

  for (let y = top; y < bottom; y++) {
    let [u, v] = [firstU + downU * (y - top) + 1e-6, firstV + downV * (y - top) + 1e-6];
    for (let x = left, out = 4 * (y * target.width + left); x < right; x++, out += 4, u += acrossU, v += acrossV) {
      if (!(u >= 0 && v >= 0 && u < endU && v < endV)) continue;
      const pixel = 4 * ((cropY + (v | 0)) * source.width + cropX + (u | 0));
      const alpha = from[pixel + 3] * opacity;
      if (alpha === 0) continue;
      const kept = to[out + 3] * (1 - alpha / 255);
      const total = alpha + kept;
      const share = alpha / total;
      to[out] += (from[pixel] * red - to[out]) * share + 0.5;
      to[out + 1] += (from[pixel + 1] * green - to[out + 1]) * share + 0.5;
      to[out + 2] += (from[pixel + 2] * blue - to[out + 2]) * share + 0.5;
      to[out + 3] = total + 0.5;
    }
  }
}
