import { entryOf } from '../../core/memo.ts';
import { byText } from '../../core/words.ts';
import { encodeMask } from '../../features/masks/rules.ts';
import type { DrawingLayer } from '../../formats/drawing.ts';
import { GLYPHS, type Shape } from '../../model/shape.ts';
import { isSelector } from '../../schema/drawn.ts';
import type { Traced } from './cells.ts';
import { coverageOf } from './regions.ts';
import { nameOf, type Picked } from './select.ts';
import type { Tracing } from './tracing.ts';

/** A layer called `mask NAME` or `mask:NAME` paints that mask, and is no part of the art. */
export const maskNameOf = (layer: DrawingLayer) => /^mask[ :_]\s*(\S.*)$/i.exec(nameOf(layer))?.[1];

export function traceMasks(tracing: Tracing, traced: Traced): Shape['masks'] {
  const picked = new Map<string, Picked>();
  const pickedFor = (layer: DrawingLayer) => {
    const name = maskNameOf(layer);
    return name === undefined ? undefined : entryOf(picked, name, () => ({ objects: [], tiles: [] }));
  };
  for (const each of tracing.all.objects) pickedFor(each.layer)?.objects.push(each);
  for (const each of tracing.all.tiles) pickedFor(each.layer)?.tiles.push(each);
  for (const [name, rule] of Object.entries(tracing.keys.masks ?? {})) {
    if (isSelector(rule)) picked.set(name, tracing.pick(rule, 'masks'));
  }
  const [width, height] = traced.size;
  const masks = [...picked]
    .sort(([a], [b]) => byText(a, b))
    .map(([name, things]) => {
      const covered = coverageOf(tracing.mark(things, 'mask'), traced, tracing.drawing);
      return [
        name,
        encodeMask(width, height, (x, y) => covered[y * width + x] === 1 && traced.rows[y][x] !== GLYPHS.outside),
      ];
    });
  return masks.length ? Object.fromEntries(masks) : undefined;
}
