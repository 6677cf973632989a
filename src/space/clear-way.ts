import type { Point } from '../core/geometry.ts';
import { type Door, doorCells } from '../model/shape.ts';

/**
 * The part of a door that nothing bars, if that is more than half of it in one run. Any two such runs face each other
 * somewhere, so two pieces can be judged apart.
 */
export function clearWay(door: Door, isBarred: (cell: Point) => boolean): Door | undefined {
  if (!doorCells(door).some(isBarred)) return door;
  const { at, facing, width } = door;
  const runOf = (from: number, to: number): Door => {
    const along = (from + to - width) / 2;
    const middle = [at[0] + Math.abs(facing[1]) * along, at[1] + Math.abs(facing[0]) * along];
    return { ...door, at: [middle[0], middle[1], at[2]], width: to - from };
  };
  for (let from = 0, to = 0; to <= width; to++) {
    if (to < width && !doorCells(runOf(to, to + 1)).some(isBarred)) continue;
    if (to - from > width / 2) return runOf(from, to);
    from = to + 1;
  }
}
