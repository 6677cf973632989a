// What only some recipes need of this folder. Shared code reaches it by `spaceOf`, so that a game can leave it out.
import { withModules } from '../model/modules.ts';
import type { Plan } from '../model/plan.ts';
import { crossingsOf } from '../play/crossings.ts';
import { agileBody } from '../play/movement/agile/index.ts';
import { keepsPlayerMoving } from '../play/movement/blockers.ts';
import { playerCanTouch, playerCrossings } from '../play/movement/crossings.ts';
import { bandsRoundRock } from '../play/movement/rock-runs.ts';
import { settledReach } from '../play/reach.ts';
import { barriersOf, withBarriers } from './barriers.ts';
import { crossingsInBoxes, leavesWay } from './deck.ts';
import { barredVariants, cellsUnderParts } from './furniture.ts';
import { rockCells } from './rock-cells.ts';
import { doorArtIn } from './spots/door-art.ts';
import { floorOfBoxes, spotsInBoxes } from './spots/in-boxes.ts';
import { furnished } from './spots/in-parts.ts';
import { spotsOnSurfaces } from './spots/on-surfaces.ts';
import { joinTiles } from './spots/tile-floor.ts';

export const barrierSpace = {
  barredVariants,
  barriersOf,
  cellsUnderParts,
  crossingsInBoxes,
  doorArtIn,
  leavesWay,
  withBarriers,
};
export const boxSpace = { floorOfBoxes, spotsInBoxes };
export const moveSpace = { agileBody };
export const partSpace = { furnished };
export const playerSpace = {
  bandsRoundRock,
  canTouch: playerCanTouch,
  crossingsOf,
  keepsPlayerMoving,
  playerCrossings,
  rockCells,
  settledReach,
};
export const surfaceSpace = { spotsOnSurfaces };
export const tileSpace = { joinTiles };

export const SPACES = {
  barriers: { space: barrierSpace },
  boxes: { space: boxSpace },
  moves: { space: moveSpace },
  parts: { space: partSpace },
  player: { space: playerSpace },
  surfaces: { space: surfaceSpace },
  tiles: { space: tileSpace },
};

/** The plan with all of these, for code outside generation that asks for spots or crossings. */
export const withSpace = (plan: Plan) => withModules(plan, SPACES);
