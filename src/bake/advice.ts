// Warnings are for designers, so the code that finds them is kept out of what a game ships.
import type { Diagnostic } from '../core/diagnostics.ts';
import { checkPlan } from '../generate/stages.ts';
import { adviseOnParts } from '../features/parts/advice.ts';
import { adviseOnPlayer } from '../features/player/advice.ts';
import { DOOR_HELP } from '../layouts/assemble/reasons/doorless.ts';
import { adviseOnDoors } from '../layouts/assemble/reasons/unused.ts';
import { adviseOnTerrain } from '../layouts/terrain/advice.ts';
import { adviseOnTiles } from '../layouts/tiles/advice.ts';
import { adviseOnWalk } from '../layouts/walk/advice.ts';
import type { Plan } from '../model/plan.ts';
import { adviseOnDecor } from '../features/decor/advice.ts';
import { adviseOnFoliage } from '../features/foliage/advice.ts';
import { adviseOnMasks } from '../features/masks/advice.ts';
import { adviseOnWorld } from '../features/biomes/advice.ts';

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
