import type { Stepper } from '../../core/stepper.ts';
import type { Stage } from '../../model/job.ts';
import type { Level, Link } from '../../model/level.ts';
import type { Plan } from '../../model/plan.ts';
import { followsPlayer, progressIn, reachOf } from '../../play/crossings.ts';
import { LevelSurvey } from '../../play/movement/level-survey.ts';
import { keyFault } from '../../play/progress/key-reach.ts';
import { Roaming } from '../../play/progress/roaming.ts';
import { type Fault, Reach, surveyReach, tablesOfReach } from '../../play/reach.ts';
import { placedBlockers } from '../../space/blockers.ts';
import { misfitOf } from './misfit.ts';
import { moveSpace, playerSpace } from '../../space/modules.ts';

/** A player who finds abilities is followed by the stages of that module. */
const fixedReach = (plan: Plan, level: Level) => {
  const reach = reachOf(plan, level);
  return reach instanceof Reach ? reach : undefined;
};

function faultWithKeys(plan: Plan, level: Level, { ground }: Reach): Stepper<Fault | undefined> {
  function* groundWith(shut: Link[]): Stepper<LevelSurvey> {
    return shut.length ? yield* LevelSurvey.steps(plan, level, ground.blocked, shut) : ground;
  }
  return keyFault(level, (shut, isTwoWay) => Roaming.steps(() => groundWith(shut), level.start!, [], isTwoWay));
}

/** Layouts judge one piece at a time. This follows the player through the whole level, parts and joins included. */
const playable: Stage = {
  name: 'playable',
  phase: 'structure',
  after: ['parts', 'footing'],
  tablesForRun: (plan, level) => (progressIn(plan) ? [] : tablesOfReach(plan, level)),
  run: (job, level) => misfitOf(job, level, fixedReach(job.plan, level)?.fault),
};

/** Follows the player again, once start, goal and keys have their places. */
const finishable: Stage = {
  name: 'finishable',
  phase: 'progress',
  after: ['locks'],
  *run(job, level) {
    const { plan } = job;
    let reach = fixedReach(plan, level);
    // A start or goal that the designer drew as an object may be where the first look did not expect it.
    if (reach && !(reach.canStart(level.start!) && reach.canEnd(level.goal!))) reach = surveyReach(plan, level);
    // Only a player who falls can leave a key behind.
    return (
      reach &&
      misfitOf(job, level, reach.fault ?? (reach.ground.survey.body.legs && (yield* faultWithKeys(plan, level, reach))))
    );
  },
};

/** Blockers are placed so that each piece can still be crossed. This follows the player past them all. */
const unblocked: Stage = {
  name: 'unblocked',
  phase: 'clutter',
  after: ['scatter', 'props', 'prefabs', 'overflow'],
  *run(job, level) {
    const blocked = level.gated ? [] : placedBlockers(job.plan, level.actors);
    const reach = blocked.length && followsPlayer(job.plan) ? surveyReach(job.plan, level, blocked) : undefined;
    return reach && misfitOf(job, level, reach.fault ?? (yield* faultWithKeys(job.plan, level, reach)));
  },
};

export const player = { stages: [playable, finishable, unblocked], space: playerSpace };
export const moves = { space: moveSpace };
