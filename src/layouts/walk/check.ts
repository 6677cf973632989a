// What counting can tell of a walk.
import type { Tables } from '../../model/job.ts';
import type { Plan } from '../../model/plan.ts';
import { crossingsOf } from '../../play/crossings.ts';
import { firstFaults, tablesOfChecks } from '../shared/faults.ts';
import { checkKeys } from './check-keys.ts';
import { checkClasses, checkDoorless, checkSquares } from './check-kit.ts';
import { checkWalkPins } from './check-pins.ts';
import { checkLength, checkNumbers } from './check-size.ts';
import { chainLengths } from './lengths.ts';
import { walkSpecOf } from './spec.ts';
import type { WalkRules } from './schema.ts';

const BEFORE_TILES = [checkKeys, checkSquares, checkDoorless];

export const checkWalk = (plan: Plan<WalkRules>) =>
  firstFaults(walkSpecOf(plan), [...BEFORE_TILES, checkClasses, checkLength, checkNumbers, checkWalkPins]);

export function* tablesOfWalk(plan: Plan<WalkRules>): Tables {
  const spec = walkSpecOf(plan);
  if (!(yield* tablesOfChecks(spec, BEFORE_TILES))) return;
  for (const { variant } of spec.path.pool.tiles) yield crossingsOf(plan, variant);
  // The kit keeps what this looks up.
  if (yield* tablesOfChecks(spec, [checkClasses])) yield* chainLengths(spec);
}
