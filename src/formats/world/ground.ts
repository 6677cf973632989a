import { composeCollision } from '../../compose/collision.ts';
import { composeSplat, type GroundLayer } from '../../compose/splat.ts';
import { clamp, hypot, smoothstep } from '../../core/maths.ts';
import { noiseGrid } from '../../core/noise.ts';
import { GLYPHS } from '../../model/shape.ts';
import { blankRaster } from '../art/images.ts';
import { rgbaOf } from '../color.ts';
import { decodeImage } from '../png/decode.ts';
import type { Raster, Writing } from '../writer.ts';
import { depthsWithin, reliefOf, sampler, type Sun } from './relief.ts';
import { resized } from './sprites.ts';

const DEFAULT_REPEAT = 16;

/** How far the light of a material that glows falls on the ground beside it, in cells. */
const GLOW_CELLS = 7;

/** What the bright veins in a material that glows add to red, green and blue. */
const VEINS = [70, 90, 30];

/** A material's texture at the picture's scale, or one pixel of its colour. */
async function swatchOf(
  { color, texture, repeat = DEFAULT_REPEAT }: GroundLayer,
  { files }: Writing,
  scale: number,
): Promise<Raster> {
  const bytes = texture && (await files.read(texture));
  if (!bytes) return { width: 1, height: 1, data: Uint8Array.from(rgbaOf(color)) };
  const image = decodeImage(bytes, texture);
  const width = Math.min(2048, repeat * scale);
  return resized(
    image,
    [0, 0, image.width, image.height],
    [width, Math.min(2048, (width * image.height) / image.width)],
  );
}

/** A level's materials, cells and relief. */
export function worldGroundOf({ plan, level }: Writing, sun: Sun) {
  const splat = composeSplat(plan.bundle, level);
  const collision = composeCollision(plan.bundle, level, { thinWalls: false });
  const liquids = splat.planes.filter((_, layer) => splat.layers[layer].liquid);
  const relief = reliefOf(collision, (cell) => liquids.some((plane) => plane[cell] > 0), sun);
  return { ...splat, collision, relief, sun };
}
export type WorldGround = ReturnType<typeof worldGroundOf>;

/** The ground's materials under its sun, at `scale` pixels a cell. */
export async function paintGround(writing: Writing, ground: WorldGround, scale: number): Promise<Raster> {
  const { width, height, layers, planes, collision, relief, sun } = ground;
  const swatches = await Promise.all(layers.map((layer) => swatchOf(layer, writing, scale)));
  const glowing = layers.flatMap(({ glows }, layer) => (glows ? layer : []));
  const isUnlit = (cell: number) => glowing.every((layer) => planes[layer][cell] < 128);
  const unlit = glowing.length ? depthsWithin(width, height, isUnlit) : [];
  const glowColor = rgbaOf(layers[glowing[0]]?.color ?? '#000000');
  const [heightAt, sunkAt, sunlitAt, unlitAt, patchAt] = [
    relief.heights,
    relief.sunk,
    relief.sunlit,
    unlit,
    noiseGrid(3, width, height, { wavelength: 45, octaves: 4, gain: 0.65 }),
  ].map((values) => sampler(values, width, height));
  const weightsAt = planes.map((plane) => sampler(plane, width, height));

  const picture = blankRaster(Math.max(1, Math.round(width * scale)), Math.max(1, Math.round(height * scale)));
  const [grain, driftX, driftY] = [2.5, 3, 3].map((cells, i) =>
    noiseGrid(20 + i * 10, picture.width, picture.height, { wavelength: cells * scale, octaves: 4, gain: 0.8 }),
  );
  const rgb = [0, 0, 0];
  for (let row = 0, pixel = 0; row < picture.height; row++) {
    for (let column = 0; column < picture.width; column++, pixel++) {
      const [x, y] = [(column + 0.5) / scale, (row + 0.5) / scale];
      if (collision.cells[(y | 0) * width + (x | 0)] === GLYPHS.outside.charCodeAt(0)) continue;
      const sunk = sunkAt(x, y);
      // Borders between materials wander a little, so that the cells do not show.
      const drift = sunk > 0 ? 0.3 : 1.1;
      const [u, v] = [x + driftX[pixel] * drift, y + driftY[pixel] * drift];
      let [total, glow] = [0, 0];
      rgb.fill(0);
      for (let layer = 0; layer < layers.length; layer++) {
        const share = weightsAt[layer](u, v);
        if (!share) continue;
        const swatch = swatches[layer];
        const texel = 4 * ((row % swatch.height) * swatch.width + (column % swatch.width));
        const weight = share * share;
        for (let i = 0; i < 3; i++) rgb[i] += swatch.data[texel + i] * weight;
        total += weight;
        if (layers[layer].glows) glow += weight;
      }
      glow /= total;
      const slopeX = heightAt(x + 0.5, y) - heightAt(x - 0.5, y);
      const slopeY = heightAt(x, y + 0.5) - heightAt(x, y - 0.5);
      const facing =
        (sun.toward[2] - slopeX * sun.toward[0] - slopeY * sun.toward[1]) / hypot(slopeX, slopeY, 1) / sun.toward[2];
      const light = clamp(facing, -0.4, 1.35) * (facing > 0 ? sunlitAt(x, y) : 1);
      const deep = smoothstep(0, 12, sunk + patchAt(x, y));
      const mottle =
        sunk > 0.5
          ? 1.15 - 0.5 * deep + grain[pixel] * 0.05 + Math.min(0, heightAt(x, y) + 1) * 0.09
          : 1 + grain[pixel] * 0.085 + patchAt(x, y) * 0.1 + Math.max(0, heightAt(x, y)) * 0.02;
      const veins =
        glow && 1 - smoothstep(0, 0.35, Math.abs(driftX[pixel] * 0.45 + patchAt((x * 7) % width, (y * 7) % height)));
      const halo = glowing.length ? 0.4 * (1 - smoothstep(-3, GLOW_CELLS, unlitAt(x, y))) : 0;
      for (let i = 0; i < 3; i++) {
        const own = rgb[i] / total;
        const lit = own * mottle * (sun.shade[i] + (sun.lit[i] - sun.shade[i]) * light) + glowColor[i] * halo;
        const shining = own * (1.05 - 0.3 * deep + grain[pixel] * 0.12) + veins * VEINS[i];
        picture.data[4 * pixel + i] = clamp(lit + (shining - lit) * glow, 0, 255);
      }
      picture.data[4 * pixel + 3] = 255;
    }
  }
  return picture;
}
