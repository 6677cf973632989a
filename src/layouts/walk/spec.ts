import type { Point } from '../../core/geometry.ts';
import { sum } from '../../core/maths.ts';
import { memo } from '../../core/memo.ts';
import { SIDE_INDEXES } from '../../core/sides.ts';
import type { Direction } from '../../model/directions.ts';
import { memoByUnheld, type Plan } from '../../model/plan.ts';
import { mostOf } from '../shared/supply.ts';
import { WalkKit, type WalkPool } from './kit.ts';
import { farSideOf, sideOf } from './rules.ts';
import type { WalkBranch, WalkRules } from './schema.ts';

/** The walk itself, or one rule of its branches. */
export interface Run {
  rule: WalkRules | WalkBranch;
  /** Its index in `branches`, or -1. */
  branch: number;
  /** The sides to which it may step. */
  sides: number[];
  pool: WalkPool;
  /** For its last square. */
  endPool: WalkPool;
}

/** A walk's rules in the search's own terms: squares, sides and pools. */
export interface WalkSpec {
  plan: Plan<WalkRules>;
  rules: WalkRules;
  kit: WalkKit;
  path: Run;
  branches: Run[];
  startPool: WalkPool;
  fillPool?: WalkPool;
  /** Columns and rows. */
  bounds?: Point;
  farSide?: number;
  /** Whether a square of the path can have more joins than the two that the walk gives it. */
  canGrow: boolean;
  /** Whether any piece can run out. */
  hasRarePieces: boolean;
  /** The fewest squares that the branches take. */
  fewestInBranches: number;
}

/** As placements and pins name it. The path has no name. */
export const ruleName = ({ branch }: Run) => (branch < 0 ? undefined : `branches.${branch}`);

const sidesBut = (avoid: Direction[] = []) => SIDE_INDEXES.filter((side) => !avoid.map(sideOf).includes(side));

/** It takes three directions to come back beside a square. */
export const canTouchItself = ({ rules, path }: Pick<WalkSpec, 'rules' | 'path'>) =>
  rules.join === 'touching' && path.sides.length > 2;

const walkKitOf = memoByUnheld((plan: Plan<WalkRules>) => new WalkKit(plan));

export const walkSpecOf = memo((plan: Plan<WalkRules>): WalkSpec => {
  const rules = plan.layout;
  const kit = walkKitOf(plan);
  const runOf = (rule: Run['rule'], end: string[] | undefined, branch: number): Run => {
    const pool = kit.pool(rule);
    return { rule, branch, sides: sidesBut(rule.avoid), pool, endPool: end ? kit.pool({ use: end }) : pool };
  };
  const path = runOf(rules, rules.goal, -1);
  const branches = rules.branches.map((rule, index) => runOf(rule, rule.end, index));
  const startPool = rules.start ? kit.pool({ use: rules.start }) : path.pool;
  const pooled = { path, branches, startPool, fillPool: rules.fill && kit.pool(rules.fill, false) };
  return {
    plan,
    rules,
    kit,
    ...pooled,
    bounds: rules.bounds && [Math.floor(rules.bounds[0] / rules.grid[0]), Math.floor(rules.bounds[1] / rules.grid[1])],
    farSide: farSideOf(rules),
    canGrow: canTouchItself({ rules, path }) || rules.branches.some(({ count }) => count[1] > 0),
    hasRarePieces: poolsOf(pooled).some(({ pieces }) => pieces.some((piece) => mostOf(piece, pieces) < Infinity)),
    fewestInBranches: sum(rules.branches.map(({ count, pieces }) => count[0] * pieces[0])),
  };
});

/** Every set of joins that a square of the path with these could end up with. */
export const grownFrom = ({ canGrow }: WalkSpec, joins: number) =>
  Array.from({ length: 16 }, (_, more) => more).filter((more) => (canGrow ? (more & joins) === joins : more === joins));

/** Every pool from which the walk may draw. */
export function poolsOf({
  startPool,
  path,
  branches,
  fillPool,
}: Pick<WalkSpec, 'startPool' | 'path' | 'branches' | 'fillPool'>): WalkPool[] {
  return [startPool, ...[path, ...branches].flatMap((run) => [run.pool, run.endPool]), ...(fillPool ? [fillPool] : [])];
}
