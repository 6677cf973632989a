import { boundsOf } from '../compose/queries.ts';
import { type Bounds, TOLERANCE } from '../core/geometry.ts';
import { entryOf } from '../core/memo.ts';
import type { Bundle } from '../model/bundle.ts';
import { outerOf } from '../model/inner-level.ts';
import type { Level } from '../model/level.ts';

const touch = (a: Bounds, b: Bounds) =>
  [0, 1, 2].every((axis) => a.min[axis] <= b.max[axis] + TOLERANCE && b.min[axis] <= a.max[axis] + TOLERANCE);

/** Pairs of pieces that meet at a side or a corner. */
function touchingPairs(bundle: Bundle, level: Level): { from: number; to: number }[] {
  const whole = [...level.pieces.keys()].filter((index) => level.pieces[index].parent === undefined);
  const bounds = level.pieces.map((_, index) => boundsOf(bundle, level, index));
  const widthOf = ({ min, max }: Bounds) => Math.max(max[0] - min[0], max[1] - min[1]);
  const widest = whole.reduce((most, index) => Math.max(most, widthOf(bounds[index])), 1);
  const squares = new Map<string, number[]>();
  return whole.flatMap((from) => {
    const [x, y] = bounds[from].min.map((value) => Math.floor(value / (widest + TOLERANCE)));
    const near = [-1, 0, 1].flatMap((dx) => [-1, 0, 1].flatMap((dy) => squares.get(`${x + dx},${y + dy}`) ?? []));
    entryOf(squares, `${x},${y}`, () => []).push(from);
    return near.filter((to) => touch(bounds[from], bounds[to])).map((to) => ({ from, to }));
  });
}

/** For each piece, those that a link joins it to, either way. Tiles have no links, and neighbour those they touch. */
export function neighboursOf(bundle: Bundle, level: Level): number[][] {
  const neighbours = level.pieces.map((): number[] => []);
  // The level inside a piece wakes and sleeps with it.
  const { links } = outerOf(level);
  for (const { from, to } of links.length ? links : touchingPairs(bundle, level)) {
    neighbours[from].push(to);
    neighbours[to].push(from);
  }
  return neighbours;
}

/** The pieces at most `reach` links from any of `sources`, nearest first, each with its number of links. */
export function depthsFrom(neighbours: number[][], sources: number[], reach: number): Map<number, number> {
  const depths = new Map(sources.map((piece) => [piece, 0]));
  for (const [piece, depth] of depths) {
    if (depth >= reach) break;
    for (const next of neighbours[piece]) if (!depths.has(next)) depths.set(next, depth + 1);
  }
  return depths;
}
