// Warnings are for designers, so the code that finds them is kept out of what a game ships.
import type { Diagnostic } from '../core/diagnostics.ts';
import { checkPlan } from '../generate/stages.ts';
import { adviseOnParts } from '../layout/parts/advice.ts';
import { adviseOnPlayer } from '../layout/player-advice.ts';
import { DOOR_HELP } from '../layout/reasons/doorless.ts';
import { adviseOnDoors } from '../layout/reasons/unused.ts';
import { adviseOnTerrain } from '../layout/terrain/advice.ts';
import { adviseOnTiles } from '../layout/tiles/advice.ts';
import { adviseOnWalk } from '../layout/walk/advice.ts';
import type { Plan } from '../model/plan.ts';
import { adviseOnDecor } from '../populate/advice/decor.ts';
import { adviseOnFoliage } from '../populate/advice/foliage.ts';
import { adviseOnMasks } from '../populate/advice/masks.ts';
import { adviseOnWorld } from '../populate/advice/world.ts';

const ADVISERS = [
  // A refusal for want of a door says it already.
  (plan: Plan) => (checkPlan(plan).some(({ help }) => help === DOOR_HELP) ? [] : adviseOnDoors(plan)),
  adviseOnWalk,
  adviseOnTiles,
  adviseOnTerrain,
  adviseOnParts,
  adviseOnPlayer,
  adviseOnDecor,
  adviseOnMasks,
  adviseOnWorld,
  adviseOnFoliage,
];

export const adviceOn = (plan: Plan): Diagnostic[] => ADVISERS.flatMap((advise) => advise(plan));
