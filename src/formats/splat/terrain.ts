import { skinOf } from '../../compose/terrain/skin.ts';
import type { Writing } from '../writer.ts';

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
