// What counting can tell of a walk.
import type { Plan } from '../../model/plan.ts';
import { firstFaults } from '../shared/faults.ts';
import { checkKeys } from './check-keys.ts';
import { checkClasses, checkDoorless, checkSquares } from './check-kit.ts';
import { checkPins } from './check-pins.ts';
import { checkLength, checkNumbers } from './check-size.ts';
import { courseOf } from './course.ts';
import type { WalkRules } from './schema.ts';

export const checkWalk = (plan: Plan<WalkRules>) =>
  firstFaults(courseOf(plan), [
    checkKeys,
    checkSquares,
    checkDoorless,
    checkClasses,
    checkLength,
    checkNumbers,
    checkPins,
  ]);
