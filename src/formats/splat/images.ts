import { encode } from 'fast-png';
import type { OutputFile } from '../writer.ts';

/** For each layer a byte a texel, row by row. */
export interface Planes<Layer> {
  width: number;
  height: number;
  layers: Layer[];
  planes: Uint8Array[];
}

/** Four layers to an image, and which file and channel holds each. `pathOf` names the images from 0. */
export function splatImages<Layer>(
  { width, height, layers, planes }: Planes<Layer>,
  pathOf: (image: number) => string,
) {
  const files = Array.from({ length: Math.ceil(planes.length / 4) }, (_, image): OutputFile => {
    const data = new Uint8Array(width * height * 4);
    planes.slice(4 * image, 4 * image + 4).forEach((plane, channel) => {
      for (let texel = 0; texel < plane.length; texel++) data[4 * texel + channel] = plane[texel];
    });
    return { path: pathOf(image), content: encode({ width, height, data, channels: 4, depth: 8 }) };
  });
  const fileOf = (layer: number) => files[layer >> 2].path.split('/').at(-1);
  return { files, layers: layers.map((layer, i) => ({ ...layer, file: fileOf(i), channel: 'rgba'[i % 4] })) };
}
