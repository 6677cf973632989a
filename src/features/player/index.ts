import { type Diagnostic, outOfBudget } from '../../core/diagnostics.ts';
import { at } from '../../layouts/shared/faults.ts';
import type { Job, Stage } from '../../model/job.ts';
import type { Level } from '../../model/level.ts';
import { pieceOf } from '../../model/plan.ts';
import { followsPlayer, reachOf } from '../../play/crossings.ts';
import { keyFault } from '../../play/progress/key-reach.ts';
import { type Fault, surveyReach } from '../../play/reach.ts';
import { placedBlockers } from '../../space/blockers.ts';
import { moveSpace, playerSpace } from '../../space/modules.ts';

function misfit({ plan }: Job, level: Level, fault: Fault | undefined): Diagnostic | undefined {
  if (!fault) return;
  const piece = pieceOf(plan, level.pieces[fault.piece]);
  const help = `look at \`${piece.id}\` and the pieces joined to it: each may be fine alone, and the join too hard`;
  return outOfBudget(fault.code, `in the last layout tried, ${fault.message}`, at(piece, '', help));
}

/** Layouts judge one piece at a time. This follows the player through the whole level, parts and joins included. */
const playable: Stage = {
  name: 'playable',
  phase: 'structure',
  after: ['parts', 'footing'],
  run: (job, level) => misfit(job, level, reachOf(job.plan, level)?.fault),
};

/** Follows the player again, once start, goal and keys have their places. */
const finishable: Stage = {
  name: 'finishable',
  phase: 'progress',
  after: ['locks'],
  run(job, level) {
    const { plan } = job;
    let reach = reachOf(plan, level);
    // A start or goal that the designer drew as an object may be where the first look did not expect it.
    if (reach && !(reach.canStart(level.start!) && reach.canEnd(level.goal!))) reach = surveyReach(plan, level);
    // Only a player who falls can leave a key behind.
    return reach && misfit(job, level, reach.fault ?? (reach.ground.survey.body.legs && keyFault(plan, level, reach)));
  },
};

/** Blockers are placed so that each piece can still be crossed. This follows the player past them all. */
const unblocked: Stage = {
  name: 'unblocked',
  phase: 'clutter',
  after: ['scatter', 'props', 'prefabs'],
  run(job, level) {
    const blocked = placedBlockers(job.plan, level.actors);
    const reach = blocked.length && followsPlayer(job.plan) ? surveyReach(job.plan, level, blocked) : undefined;
    return reach && misfit(job, level, reach.fault ?? keyFault(job.plan, level, reach));
  },
};

export const player = { stages: [playable, finishable, unblocked], space: playerSpace };
export const moves = { space: moveSpace };
