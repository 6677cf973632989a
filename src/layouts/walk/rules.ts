import type { Point } from '../../core/geometry.ts';
import type { Range } from '../../core/random.ts';
import { type Direction, vectorOf } from '../../model/directions.ts';
import type { Area } from '../../model/rules/common.ts';
import type { Pinned } from '../../model/pins.ts';

/** A dead-end run of squares off the walk. Its placements have the `rule` `branches.N`. */
export interface WalkBranch extends Area {
  count: Range;
  pieces: Range;
  end?: string[];
  avoid?: Direction[];
}

/** Holds the square at `step` of the path, or of the `chain`th branch of a `rule`; or with no step, the one `at` a place. */
export interface WalkPin extends Pinned {
  rule?: string;
  chain?: number;
  step?: number;
  at?: Point;
  joins?: Direction[];
}

export interface WalkRules extends Area {
  kind: 'walk';
  grid: Point;
  pieces?: Range;
  avoid?: Direction[];
  /** In cells. */
  bounds?: Point;
  /** The walk starts at one edge of `bounds` and ends at the other, which lies this way. */
  across?: Direction | false;
  join: 'touching' | 'path';
  match: 'exact' | 'atLeast';
  start?: string[];
  goal?: string[];
  fill?: Omit<Area, 'spawn'>;
  branches: WalkBranch[];
  pins?: WalkPin[];
}

/** An index into `SIDES`, or -1 for a slant. A walk is flat, so `up` is up the page in either view. */
export function sideOf(direction: Direction): number {
  const [x, y] = vectorOf(direction, 'side');
  return [x === 1, y === 1, x === -1, y === -1].indexOf(true);
}

/** The side of `bounds` at which the walk must end, if any: as given, or else away from what it avoids, or down. */
export function farSideOf({ across, avoid = [], bounds, fill, join, pieces }: WalkRules): number | undefined {
  if (across !== undefined) return across === false ? undefined : sideOf(across);
  if (!bounds || (pieces && !(fill && join === 'path'))) return undefined;
  const avoided = avoid.map(sideOf);
  const allowed = [1, 0, 2, 3].filter((side) => !avoided.includes(side));
  return allowed.find((side) => avoided.includes(side ^ 2)) ?? allowed[0];
}
