import { toBase64 } from '../../core/base64.ts';
import { encodePng } from '../png/encode.ts';
import { paintRelief } from '../png/relief.ts';
import type { Sketch } from './layers.ts';
import { tag } from './markup.ts';

/** The land, at half the diagram's own grain, which keeps the file small. */
export function drawRelief({ plan, level, pixel }: Sketch): string {
  if (!level.terrain) return '';
  const href = `data:image/png;base64,${toBase64(encodePng(paintRelief(plan, level, 0.5 / pixel)))}`;
  return tag('image', { width: level.size[0], height: level.size[1], preserveAspectRatio: 'none', href });
}
