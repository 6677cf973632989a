import { playerFault } from '../compose/player-faults.ts';
import { invalid } from '../core/diagnostics.ts';
import { placeOf } from '../model/origin.ts';
import { pieceOf } from '../model/plan.ts';
import type { Check } from './check.ts';

/** The player can get everywhere that matters, and from everywhere to the goal. */
export const checkPlayer: Check = (plan, level) => {
  const fault = playerFault(plan, level);
  if (!fault) return [];
  const place = placeOf(plan.player ?? pieceOf(plan, level.pieces[fault.piece].piece));
  return [invalid(fault.code, fault.message, { ...place, help: 'generate the level again from this recipe' })];
};
