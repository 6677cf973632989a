import { encode } from 'fast-png';
import { channelsOf, colorsOf, skinOf } from '../../compose/terrain/skin.ts';
import { toBase64 } from '../../core/base64.ts';
import { clamp, lerp } from '../../core/maths.ts';
import type { Sketch } from './layers.ts';
import { tag } from './markup.ts';

const WATER = [52, 92, 134];

/** The land's skin, lit from the north-west, at no finer a grain than the diagram shows. */
export function drawRelief({ plan, level, pixel }: Sketch): string {
  const { terrain, size } = level;
  if (!terrain) return '';
  const skin = skinOf(plan, level);
  const colorAt = colorsOf(
    skin,
    skin.layers.map(({ color }) => channelsOf(color)),
  );
  const { columns, rows, spacing, heights, min, max, water = -Infinity } = terrain;
  const stride = Math.max(1, Math.round((pixel * 2) / spacing));
  const [width, height] = [Math.ceil(columns / stride), Math.ceil(rows / stride)];
  const shareAt = (x: number, y: number) =>
    heights[Math.max(0, y * stride) * columns + Math.max(0, x * stride)] / 65535;
  const data = new Uint8Array(width * height * 3);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const share = shareAt(x, y);
      const light = 1 + clamp(((share - shareAt(x - 1, y - 1)) * (max - min)) / (stride * spacing * 3), -0.4, 0.3);
      const color =
        lerp(min, max, share) < water
          ? WATER
          : colorAt(x * stride * spacing, y * stride * spacing).map((value) => Math.min(255, 255 * value * light));
      data.set(color, (y * width + x) * 3);
    }
  }
  const href = `data:image/png;base64,${toBase64(encode({ width, height, data, channels: 3 }))}`;
  return tag('image', { width: size[0], height: size[1], preserveAspectRatio: 'none', href });
}
