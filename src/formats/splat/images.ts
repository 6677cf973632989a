import { encode } from 'fast-png';
import { skinOf } from '../../compose/terrain/skin.ts';
import type { OutputFile, Writing } from '../writer.ts';

/** For each layer a byte a texel, row by row. */
interface Planes<Layer> {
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

/** Texels over the map. They lie on its edges as height samples do, or if `centred` half a texel in. */
interface Texels {
  width: number;
  height: number;
  centred?: boolean;
}

/** A plane of bytes for each layer of the skin. At every texel they add up to exactly 255. */
export function skinPlanes({ plan, level }: Writing, { width, height, centred }: Texels) {
  const { layers, weightsAt } = skinOf(plan, level);
  const planes = layers.map(() => new Uint8Array(width * height));
  const place = (texel: number, count: number) => (centred ? (texel + 0.5) / count : texel / (count - 1));
  for (let row = 0, texel = 0; row < height; row++) {
    for (let column = 0; column < width; column++, texel++) {
      const weights = weightsAt(place(column, width) * level.size[0], place(row, height) * level.size[1]);
      for (let layer = 0, total = 0, given = 0; layer < planes.length; layer++) {
        total += weights[layer];
        given += planes[layer][texel] = Math.round(total * 255) - given;
      }
    }
  }
  return { width, height, layers, planes };
}
