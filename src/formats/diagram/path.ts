// The line of a diagram that leads from the start to the goal.
import { composeCollision } from '../../compose/collision.ts';
import { SIDES, type Vec } from '../../core/geometry.ts';
import { PathSearch } from '../../core/grid/search.ts';
import type { Level, Link } from '../../model/level.ts';
import { LIMITS } from '../../model/limits.ts';
import { pieceOf } from '../../model/plan.ts';
import { GLYPHS, isBarring } from '../../model/shape.ts';
import { seatOf } from '../../space/blockers.ts';
import { type Sketch, stepFrom } from './marks.ts';

/** Gives the bends of the shortest way over open cells between two points, or none if there is no way. */
function wayFinder({ plan, level }: Sketch) {
  const { width, cells } = composeCollision(plan.bundle, level, { thinWalls: false });
  const search = new PathSearch(cells.length);
  const cellOf = ([x, y]: number[]) => Math.floor(y) * width + Math.floor(x);
  const isOpen = (glyph: string) => glyph !== GLYPHS.solid && glyph !== GLYPHS.outside && !isBarring(glyph);
  return (from: number[], to: number[]): Vec[] => {
    const first = cellOf(from);
    let cell = search.begin(cellOf(to));
    for (; cell >= 0 && cell !== first; cell = search.next()) {
      const before = search.cameFrom[cell];
      for (const [dx, dy] of SIDES) {
        const [x, next] = [(cell % width) + dx, cell + dy * width + dx];
        if (x < 0 || x >= width || !cells[next] || !isOpen(String.fromCharCode(cells[next]))) continue;
        // A bend costs a little, or the line would be a staircase.
        const cost = search.costs[cell] + (next - cell === cell - before ? 1 : 1.5);
        if (search.improves(next, cost)) search.reach(next, cell, cost, cost);
      }
    }
    return search
      .wayBack(cell)
      .filter((each, i, way) => each - way[i - 1] !== way[i + 1] - each)
      .map((each) => [(each % width) + 0.5, Math.floor(each / width) + 0.5, 0]);
  };
}

/** The door by which the path leaves each of its pieces, facing onwards. */
function doorsAlong({ links, path }: Level): (Link | undefined)[] {
  const joins = new Map<string, Link>();
  for (const link of links) {
    joins.set(`${link.from} ${link.to}`, link);
    joins.set(`${link.to} ${link.from}`, { ...link, facing: link.facing.map((along) => -along) as Vec });
  }
  return path.map((piece, step) => joins.get(`${piece} ${path[step + 1]}`));
}

/** It goes straight through each door, so that it keeps off the walls beside it, and winds through what a room holds. */
export function pathLine(sketch: Sketch): number[][] {
  const { plan, level } = sketch;
  const { path, start, goal, size, pieces, view } = level;
  const doors = doorsAlong(level);
  if (!doors.some(Boolean)) return [];
  const holders = new Set(size[0] * size[1] > LIMITS.levelCells ? [] : level.insides?.map((inside) => inside.in));
  let findWay: ReturnType<typeof wayFinder> | undefined;
  const beside = (door: Link | undefined, side: number, by = Math.max(1, (door?.width ?? 0) / 2)) =>
    door && stepFrom(door.at, door.facing, side * by);
  const line = path.flatMap((piece, step) => {
    const [entry, exit] = [doors[step - 1], doors[step]];
    const from = beside(entry, 1, 0.5) ?? (start && seatOf(view, start));
    const to = beside(exit, -1, 0.5) ?? (goal && seatOf(view, goal));
    const isWinding = from && to && holders.has(piece) && pieceOf(plan, pieces[piece]).shape.cells;
    return isWinding ? (findWay ??= wayFinder(sketch))(from, to) : [beside(entry, 1), beside(exit, -1)];
  });
  return [start, ...line, goal].filter((point) => point !== undefined);
}
