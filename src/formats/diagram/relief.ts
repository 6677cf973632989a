import { encode } from 'fast-png';
import { toBase64 } from '../../core/base64.ts';
import { clamp, lerp } from '../../core/maths.ts';
import type { Sketch } from './layers.ts';
import { tag } from './markup.ts';

const LOW = [74, 112, 78];
const HIGH = [214, 200, 168];
const WATER = [52, 92, 134];

/** The land's heights, tinted and lit from the north-west, at no finer a grain than the diagram shows. */
export function drawRelief({ level: { terrain, size }, pixel }: Sketch): string {
  if (!terrain) return '';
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
        lerp(min, max, share) < water ? WATER : LOW.map((low, i) => Math.min(255, lerp(low, HIGH[i], share) * light));
      data.set(color, (y * width + x) * 3);
    }
  }
  const href = `data:image/png;base64,${toBase64(encode({ width, height, data, channels: 3 }))}`;
  return tag('image', { width: size[0], height: size[1], preserveAspectRatio: 'none', href });
}
