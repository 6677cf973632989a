// Cells that a drawing leaves to chance. What marks them is neither a cell of any kind, nor an actor, nor art.
import { type Drawing, type DrawingLayer, unlessEmpty, withTiles } from '../../formats/drawing.ts';
import { tileOf } from '../../model/tilesets.ts';
import type { Shape } from '../../model/shape.ts';
import { maybeCell } from '../shapes/cells.ts';
import type { Traced } from './cells.ts';
import { coverageOf } from './regions.ts';
import type { Tracing } from './tracing.ts';

/** Takes the marks out of what the other keys pick from. */
export function pickMaybes(tracing: Tracing) {
  const maybes = (tracing.keys.maybe ?? []).map(({ cell, chance, ...selector }) => ({
    cell,
    chance,
    ...tracing.mark(tracing.pick(selector, 'maybe'), 'maybe'),
  }));
  const { all } = tracing;
  for (const { tiles, objects } of maybes) {
    const marks = new Set([...tiles, ...objects]);
    [all.tiles, all.objects] = [
      all.tiles.filter((each) => !marks.has(each)),
      all.objects.filter((each) => !marks.has(each)),
    ];
  }
  return maybes;
}

type Maybes = ReturnType<typeof pickMaybes>;

export function traceMaybes(maybes: Maybes, { drawing }: Tracing, traced: Traced): Shape['maybe'] {
  const [width] = traced.size;
  const covered = maybes.map((picked) => coverageOf(picked, traced, drawing));
  const cells = [...(covered[0]?.keys() ?? [])].flatMap((cell) => {
    const rule = maybes.findLast((_, index) => covered[index][cell]);
    return rule ? maybeCell(traced.rows, cell % width, Math.floor(cell / width), rule) : [];
  });
  return unlessEmpty(cells);
}

/** An IntGrid keeps them, since its rules saw them: it is repainted with the level. */
export function withoutMarks(layers: DrawingLayer[], maybes: Maybes, { tilesets }: Drawing): DrawingLayer[] {
  const objects = new Set(maybes.flatMap((picked) => picked.objects.map(({ object }) => object)));
  return layers.map((layer) => {
    if (layer.kind === 'objects') return { ...layer, objects: layer.objects.filter((object) => !objects.has(object)) };
    const marks = maybes.flatMap(({ tiles }) => tiles.filter((each) => each.layer.path === layer.path));
    if (layer.kind !== 'tiles' || layer.values || !marks.length) return layer;
    return withTiles(layer, (index) => {
      const { tileset, id } = tileOf(tilesets, layer.tiles[3 * index + 2]);
      return !marks.some(({ tile }) => tile.tileset === tileset && tile.id === id);
    });
  });
}
