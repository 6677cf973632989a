import { playerFault } from '../compose/player-faults.ts';
import { placeOf } from '../model/origin.ts';
import { pieceOf } from '../model/plan.ts';
import { type Check, fault } from './check.ts';

/** The player can get everywhere that matters, and from everywhere to the goal. */
export const checkPlayer: Check = ({ plan, level }) => {
  const found = playerFault(plan, level);
  if (!found) return [];
  return [fault(found.code, found.message, placeOf(plan.player ?? pieceOf(plan, level.pieces[found.piece].piece)))];
};
