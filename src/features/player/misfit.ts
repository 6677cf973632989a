import { type Diagnostic, outOfBudget } from '../../core/diagnostics.ts';
import { at } from '../../layouts/shared/faults.ts';
import { blaming, type Job } from '../../model/job.ts';
import type { Level } from '../../model/level.ts';
import { pieceOf } from '../../model/plan.ts';
import type { Fault } from '../../play/reach.ts';

export function misfitOf({ plan }: Job, level: Level, fault: Fault | undefined): Diagnostic | undefined {
  if (!fault) return;
  const piece = pieceOf(plan, level.pieces[fault.piece]);
  const help = `look at \`${piece.id}\` and the pieces joined to it: each may be fine alone, and the join too hard`;
  return blaming(outOfBudget(fault.code, `in the last layout tried, ${fault.message}`, at(piece, '', help)), piece);
}
