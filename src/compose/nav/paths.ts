import type { Coordinates, Point } from '../../core/geometry.ts';
import { PathSearch } from '../../core/grid/search.ts';
import { memo } from '../../core/memo.ts';
import { NAV, navCellAt, navCentreOf, type NavGrid } from './grid.ts';

export interface PathOptions {
  /** Allows diagonal steps, which never cut a corner. */
  diagonal?: boolean;
  /** Looks no further than this distance. */
  limit?: number;
}

export interface Path {
  /** The centres of the cells on the way, with the first and the last. */
  points: Point[];
  length: number;
}

/** How far each cell is from the nearest target: `Infinity` where there is no way. */
export interface DistanceField {
  distances: Float64Array;
  /** The cell to step to from each, or -1. */
  next: Int32Array;
}

/** Moves 0 to 3 go to the sides of a cell; 4 to 7 are diagonal, each between that side and the next. */
class Moves {
  readonly count: number;
  readonly strides: number[];
  readonly costs: number[];
  private readonly cells: Uint8Array;

  constructor({ width, cells, spacing }: NavGrid, diagonal = false) {
    this.count = diagonal ? 8 : 4;
    this.strides = [1, width, -1, -width, width + 1, width - 1, -width - 1, 1 - width];
    this.costs = this.strides.map((_, move) => (move < 4 ? spacing : spacing * Math.SQRT2));
    this.cells = cells;
  }

  allows(cell: number, move: number): boolean {
    const { cells, strides } = this;
    if (move < 4) return (cells[cell] & (1 << move)) !== 0 && (cells[cell + strides[move]] & NAV.walkable) !== 0;
    const [first, second] = [move & 3, (move + 1) & 3];
    return (
      this.allows(cell, first) &&
      this.allows(cell, second) &&
      this.allows(cell + strides[first], second) &&
      this.allows(cell + strides[second], first) &&
      !(cells[cell + Math.min(0, strides[first]) + Math.min(0, strides[second])] & NAV.snag)
    );
  }
}

// Kept with the grid, so that a short search in a large level costs little.
const searchOf = memo(({ cells }: NavGrid) => new PathSearch(cells.length));

/** Of equal ways, the one nearer the goal goes first. It is too slight to make a longer way win. */
const TOWARD_GOAL = 1 + 1e-9;
/** Allows for rounding. */
const SAME_LENGTH = 1 + 1e-12;

/** A shortest way between two points of the level, or undefined. It may start on a blocked cell. */
export function findPath(
  grid: NavGrid,
  from: Coordinates,
  to: Coordinates,
  options: PathOptions = {},
): Path | undefined {
  const { width, cells, spacing } = grid;
  const [start, goal] = [navCellAt(grid, from), navCellAt(grid, to)];
  if (!(cells[start] & (NAV.walkable | NAV.blocked)) || !(cells[goal] & NAV.walkable)) return undefined;
  const { diagonal, limit = Infinity } = options;
  const moves = new Moves(grid, diagonal);
  const [goalX, goalY] = [goal % width, Math.floor(goal / width)];
  const shortcut = diagonal ? 2 - Math.SQRT2 : 0;
  const leastLeft = (cell: number) => {
    const row = Math.floor(cell / width);
    const across = Math.abs(cell - row * width - goalX);
    const down = Math.abs(row - goalY);
    return (across + down - shortcut * Math.min(across, down)) * spacing;
  };

  const search = searchOf(grid);
  for (let cell = search.begin(start); cell !== goal;) {
    if (cell < 0) return undefined;
    const soFar = search.costs[cell];
    const best = (soFar + leastLeft(cell)) * SAME_LENGTH;
    let onward = -1;
    for (let move = 0; move < moves.count; move++) {
      const next = cell + moves.strides[move];
      const cost = soFar + moves.costs[move];
      if (!moves.allows(cell, move) || !search.improves(next, cost)) continue;
      const left = leastLeft(next);
      if (cost + left > limit) continue;
      // A step straight toward the goal would be the next out of the queue.
      if (onward < 0 && cost + left <= best) search.settle((onward = next), cell, cost);
      else search.reach(next, cell, cost, cost + left * TOWARD_GOAL);
    }
    cell = onward < 0 ? search.next() : onward;
  }
  const points = search.wayBack(goal).map((cell) => navCentreOf(grid, cell));
  return { points: points.reverse(), length: search.costs[goal] };
}

/** The way from every cell to the nearest of some points, for any number of enemies at once. */
export function distanceField(
  grid: NavGrid,
  targets: readonly Coordinates[],
  options: PathOptions = {},
): DistanceField {
  const { cells } = grid;
  const { diagonal, limit = Infinity } = options;
  const moves = new Moves(grid, diagonal);
  const distances = new Float64Array(cells.length).fill(Infinity);
  const next = new Int32Array(cells.length).fill(-1);
  // Steps have two lengths, so a plain queue for each stays sorted, and the nearer of their heads goes first.
  const straight = targets.map((target) => navCellAt(grid, target)).filter((cell) => cells[cell] & NAV.walkable);
  const slanting: number[] = [];
  for (const cell of straight) distances[cell] = 0;
  for (let i = 0, j = 0; i < straight.length || j < slanting.length;) {
    const isSlanting = j < slanting.length && !(distances[straight[i]] <= distances[slanting[j]]);
    const cell = isSlanting ? slanting[j++] : straight[i++];
    // Steps are followed backward, since some go one way only.
    for (let move = 0; move < moves.count; move++) {
      const before = cell - moves.strides[move];
      const further = distances[cell] + moves.costs[move];
      if (before < 0 || before >= cells.length || further >= distances[before] || further > limit) continue;
      if (!moves.allows(before, move)) continue;
      distances[before] = further;
      next[before] = cell;
      (move < 4 ? straight : slanting).push(before);
    }
  }
  return { distances, next };
}

/** The centre of the next cell on the way to a field's nearest target. Undefined at one, or where there is no way. */
export function stepToward(grid: NavGrid, { next }: DistanceField, from: Coordinates): Point | undefined {
  const cell = next[navCellAt(grid, from)];
  return cell >= 0 ? navCentreOf(grid, cell) : undefined;
}
