import { type Diagnostic, isFailure } from '../../core/diagnostics.ts';
import type { LayoutKind } from '../../model/job.ts';
import type { GraphRules } from '../../model/rules/assemble.ts';
import { areaAgainstBounds, countsOfPieces, doorsAgainstLinks, doorsThatMeetNothing } from './counting.ts';
import { linksThatCross, ringsOfWrongParity } from './rings.ts';
import type { GraphPlan } from './rooms.ts';

/** The plainest reason comes first, and hides those that follow from it. */
const ARGUMENTS = [
  doorsAgainstLinks,
  doorsThatMeetNothing,
  countsOfPieces,
  areaAgainstBounds,
  linksThatCross,
  ringsOfWrongParity,
];

function refuseByCounting(plan: GraphPlan): Diagnostic[] {
  for (const argue of ARGUMENTS) {
    const refusals = argue(plan);
    if (refusals.length) return refusals;
  }
  return [];
}

/** The graph layout, with what counting proves put before its search. */
export const withCounting = (graph: LayoutKind<GraphRules>): LayoutKind<GraphRules> => ({
  layOut: graph.layOut,
  check(plan) {
    const own = graph.check(plan);
    if (own.some(({ kind }) => kind === 'invalid')) return own;
    const refusals = refuseByCounting(plan);
    return refusals.length ? [...refusals, ...own.filter((diagnostic) => !isFailure(diagnostic))] : own;
  },
});
