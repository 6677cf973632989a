// What counting can tell of a walk. Each check may assume that those before it found nothing.
import { type Diagnostic, isFailure } from '../../core/diagnostics.ts';
import type { Plan } from '../../model/plan.ts';
import { type WalkRules } from '../../model/rules/walk.ts';
import { courseOf } from './course.ts';
import { checkCounts, checkLength } from './check-counts.ts';
import { checkKeys } from './check-keys.ts';
import { checkClasses, checkSquares, noteDetours } from './check-kit.ts';
import { checkPins } from './check-pins.ts';

/** What a check has to say, among the conditions that did not hold. */
export type Found = (Diagnostic | false | undefined)[];

export function checkWalk(plan: Plan<WalkRules>): Diagnostic[] {
  const found: Diagnostic[] = [];
  for (const check of [checkKeys, checkSquares, checkClasses, checkLength, checkCounts, checkPins, noteDetours]) {
    found.push(...check(courseOf(plan)).filter((each) => !!each));
    if (found.some(isFailure)) break;
  }
  return found;
}
