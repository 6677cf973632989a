// Seen from above, the storeys of a level hide each other. So each gets a panel of its own.
import { boundsOf } from '../../compose/queries.ts';
import type { Bounds, Coordinates } from '../../core/geometry.ts';
import { entryOf } from '../../core/memo.ts';
import type { Range } from '../../core/random.ts';
import type { Bundle } from '../../model/bundle.ts';
import type { Level } from '../../model/level.ts';
import type { Layers, Mark } from './marks.ts';

/** In cells. Slabs and walls of neighbouring pieces may reach this far into each other. */
const SLACK = 0.5;

const liesOver = (upper: Bounds, lower: Bounds) =>
  upper.min[2] > lower.min[2] + SLACK &&
  upper.min[2] > lower.max[2] - SLACK &&
  [0, 1].every(
    (axis) => Math.min(upper.max[axis], lower.max[axis]) - Math.max(upper.min[axis], lower.min[axis]) > SLACK,
  );

/** The heights of each storey, from the top down. There is one, unless a piece lies over another. */
export function storeysOf(bundle: Bundle, level: Level): Range[] {
  const byHeight = new Map<number, Bounds[]>();
  level.pieces.forEach(({ parent }, index) => {
    if (parent !== undefined || level.terrain || level.view !== 'top') return;
    const bounds = boundsOf(bundle, level, index);
    entryOf(byHeight, bounds.min[2], () => []).push(bounds);
  });
  const floors = [-Infinity];
  let storey: Bounds[] = [];
  for (const [height, pieces] of [...byHeight].sort(([a], [b]) => a - b)) {
    const isNew = pieces.some((piece) => storey.some((lower) => liesOver(piece, lower)));
    if (isNew) floors.push(height - SLACK / 2);
    storey = isNew ? pieces : storey.concat(pieces);
  }
  return floors.map((floor, index): Range => [floor, floors[index + 1] ?? Infinity]).reverse();
}

/** The marks between two heights. Stairs are in both of their storeys, and a line is cut where it leaves. */
export function marksWithin(layers: Layers, [low, high]: Range): Layers {
  const holds = ([, , z = 0]: Coordinates) => z >= low && z < high;
  const partsOf = (mark: Mark): Mark[] => {
    const { bounds, at, line } = mark;
    if (bounds) return holds(bounds.min) || (bounds.min[2] < low && bounds.max[2] > low + 2 * SLACK) ? [mark] : [];
    if (at || !line) return !at || holds(at) ? [mark] : [];
    const runs: Coordinates[][] = [[]];
    for (const point of line) {
      if (holds(point)) runs.at(-1)!.push(point);
      else runs.push([]);
    }
    return runs.filter((run) => run.length > 1).map((run) => ({ ...mark, line: run }));
  };
  return Object.fromEntries(Object.entries(layers).map(([name, marks]) => [name, marks.flatMap(partsOf)]));
}
