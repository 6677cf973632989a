import { placePoint, type Point } from '../../core/geometry.ts';
import { entryOf } from '../../core/memo.ts';
import { sideFacing } from '../../core/sides.ts';
import { type Direction, vectorOf } from '../../model/directions.ts';
import type { Level } from '../../model/level.ts';
import { pieceOf, type Plan } from '../../model/plan.ts';
import { boxCorners } from '../../model/shape.ts';
import type { WalkPin, WalkRules } from './schema.ts';

export const walkModuleKeys = { walk: ['layout.kind=walk'] };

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

// A walk's level read back in the terms of its pins.

export type WalkSlot = Pick<WalkPin, 'rule' | 'chain' | 'step'>;

export interface WalkSquare {
  piece: number;
  at: Point;
  /** Empty for a square that was filled. */
  slot: WalkSlot;
  /** The square that it is joined to on each of `SIDES`. */
  joined: (WalkSquare | undefined)[];
}

export const walkSlotKey = ({ rule = '', chain = 0, step }: WalkSlot) => `${rule} ${chain} ${step}`;

/** One bit for each of `SIDES`. */
export const joinsOf = ({ joins }: WalkPin) => joins?.reduce<number>((all, side) => all | (1 << sideOf(side)), 0);

/** On these axes the level spans its bounds, so a pin's `at` is a place in it. On others, pins only keep their distances. */
export const fixedAxes = (rules: WalkRules) =>
  [0, 1].map((axis) => !!rules.bounds && (!!rules.fill || axis === (farSideOf(rules) ?? NaN) % 2));

/** By the index of the piece. Parts have none. */
export function walkSquaresOf(plan: Plan<WalkRules>, level: Level): Map<number, WalkSquare> {
  const squares = new Map<number, WalkSquare>();
  const chains = new Map<string | undefined, Map<number | undefined, { chain: number; steps: number }>>();
  level.pieces.forEach((placement, piece) => {
    const { role, rule } = placement;
    if (role === 'part') return;
    const { boxes, size } = pieceOf(plan, placement).shape;
    const corners = (boxes?.flatMap(boxCorners) ?? [[0, 0], size]).map((corner) => placePoint(placement, corner));
    const at = plan.layout.grid.map(
      (side, axis) => Math.round(corners.reduce((low, corner) => Math.min(low, corner[axis]), Infinity) / side) + 0,
    );
    const ofRule = entryOf(chains, rule, () => new Map());
    const run = role === 'branch' && entryOf(ofRule, placement.chain, () => ({ chain: ofRule.size, steps: 0 }));
    squares.set(piece, {
      piece,
      at: at as Point,
      slot: run ? { rule, chain: run.chain, step: run.steps++ } : {},
      joined: [],
    });
  });
  level.path.forEach((piece, step) => (squares.get(piece)!.slot = { step }));
  for (const { from, to, facing } of level.links) {
    const side = sideFacing(facing);
    squares.get(from)!.joined[side] = squares.get(to);
    squares.get(to)!.joined[side ^ 2] = squares.get(from);
  }
  return squares;
}

/** What to add to the place of a level's square to get its `at` among the layout's pins. */
export function pinFrameOf(rules: WalkRules, squares: Iterable<WalkSquare>): Point {
  const anchor = rules.pins?.find(({ at, step }) => at && step !== undefined);
  const square = anchor && [...squares].find(({ slot }) => walkSlotKey(slot) === walkSlotKey(anchor));
  return fixedAxes(rules).map((isFixed, axis) =>
    square && !isFixed ? anchor.at![axis] - square.at[axis] : 0,
  ) as Point;
}
