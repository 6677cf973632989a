import type { Range } from '../../../core/random.ts';
import type { Demand } from '../../shared/demands.ts';
import type { Pool } from '../pool.ts';
import { type Counter, counterOf } from './counter.ts';
import { type Course, type Ranges, type RoutePlan, sectionsOf } from './course.ts';
import type { Table } from './table.ts';

export interface Leg {
  counter: Counter;
  size: Range;
  sideDoors: Range;
}

export const legOf = (counter: Counter, ranges: Ranges): Leg => ({
  counter,
  size: ranges.sizeOf(counter.course),
  sideDoors: ranges.sideDoorsOf(counter.course, counter.rejoining),
});

export const legsOf = (plan: RoutePlan, ranges: Ranges) =>
  sectionsOf(plan).map((course) => legOf(counterOf(plan, course), ranges));

/** Works back from the goal. Gives each section's table, and the kinds of door from which it and the rest can be built. */
export function countBack(legs: Leg[]): { table: Table; opens: number[] }[] {
  const { counter: first } = legs[0];
  let follows = first.marks((kind) => kind === first.stop);
  const counted = [...legs].reverse().map(({ counter, size, sideDoors }) => {
    const table = counter.tableBefore(follows);
    follows = counter.marks((kind) => table.allowsSome(kind, size, sideDoors));
    return { table, opens: follows };
  });
  return counted.reverse();
}

export const pathCanBe = (legs: Leg[]) => countBack(legs)[0].opens[legs[0].counter.start] === 1;

/** Whether a branch or loop can be built from some door of the chain that it leaves. */
export function sideCanBe(plan: RoutePlan, { counter, size, sideDoors }: Leg): boolean {
  const { parent, flow, rejoin } = counter.course;
  const host = counterOf(plan, flow === 'against' && rejoin !== undefined ? sectionsOf(plan)[rejoin] : parent!);
  return host.kinds.some((kind) => counter.table.allowsSome(kind, size, sideDoors));
}

/** The pieces that `times` chains of a rule take. */
export function demandsOf(counter: Counter, [low, high]: Range, [fewest, most]: Range): Demand<Pool>[] {
  const { course: culprit, pool, endPool } = counter;
  const least = Math.ceil(low / counter.longest);
  if (culprit.ends === culprit.pieces) return [{ pool, least: least * fewest, most: high * most, culprit }];
  return [
    { pool, least: (least - 1) * fewest, most: (high - 1) * most, culprit },
    { pool: endPool, least: fewest, most, culprit },
  ];
}

/** A chain with no more different pieces than its `repeatGap` ends when it has used each once. */
export function outrunsGap({ course, pool, endPool, longest }: Counter, size: number): boolean {
  const different = pool === endPool ? pool.pieces.length : new Set([...pool.pieces, ...endPool.pieces]).size;
  return different <= (course.rules.repeatGap ?? 0) && size > different * longest;
}

export const isRanged = ({ size, count }: Course) => size[0] < size[1] || count[0] < count[1];
