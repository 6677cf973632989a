// What counting can tell of a walk.
import type { Plan } from '../../model/plan.ts';
import { firstFaults } from '../shared/faults.ts';
import { checkKeys } from './check-keys.ts';
import { checkClasses, checkDoorless, checkSquares } from './check-kit.ts';
import { checkWalkPins } from './check-pins.ts';
import { checkLength, checkNumbers } from './check-size.ts';
import { walkSpecOf } from './spec.ts';
import type { WalkRules } from './schema.ts';

export const checkWalk = (plan: Plan<WalkRules>) =>
  firstFaults(walkSpecOf(plan), [
    checkKeys,
    checkSquares,
    checkDoorless,
    checkClasses,
    checkLength,
    checkNumbers,
    checkWalkPins,
  ]);
