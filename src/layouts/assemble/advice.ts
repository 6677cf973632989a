import { warning } from '../../core/diagnostics.ts';
import { checkPlan } from '../../generate/stages.ts';
import type { Plan } from '../../model/plan.ts';
import { at } from '../shared/faults.ts';
import { DOOR_HELP } from './reasons/doorless.ts';
import { namedWithoutDoors } from './reasons/unused.ts';

export const adviseOnDoors = (plan: Plan) =>
  // A refusal for want of a door says it already.
  (checkPlan(plan).some(({ help }) => help === DOOR_HELP) ? [] : namedWithoutDoors(plan)).map((piece) =>
    warning('no-door', `\`${piece.id}\` has no door, so it is never joined to another piece`, at(piece, '', DOOR_HELP)),
  );
