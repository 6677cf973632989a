import type { Vec } from '../../core/geometry.ts';
import { runToEnd } from '../../core/stepper.ts';
import type { Actor, Level, Link } from '../../model/level.ts';
import type { Plan } from '../../model/plan.ts';
import { keyFault } from '../../play/progress/key-reach.ts';
import type { Fault } from '../../play/reach.ts';
import { placedBlockers } from '../../space/blockers.ts';
import { Grounds } from '../abilities/ground.ts';

/** Why the player cannot get to a point from everywhere, in a level that has only these keys and abilities. */
function faultOnWayTo(plan: Plan, level: Level, point: Vec, pickups: Actor[]): Fault | undefined {
  const grounds = new Grounds(plan, level, placedBlockers(plan, level.actors));
  const gifts = pickups.filter(({ gives }) => gives !== undefined);
  const roam = (shut: Link[]) => grounds.roamSteps({ gifts, shut });
  for (let shut = level.links.filter(({ lock }) => lock !== undefined); ;) {
    const roaming = runToEnd(roam(shut));
    const keys = pickups.filter(({ opens, at }) => opens !== undefined && roaming.treadsAt(at).length);
    const left = shut.filter(({ lock }) => !keys.some(({ opens }) => opens === lock));
    if (left.length === shut.length) {
      const goals = roaming.treadsAt(point);
      if (!goals.length) return { code: 'goal-out-of-reach', message: 'the way on is shut', piece: level.path[0] };
      return (
        roaming.trapFault(level, goals) ??
        runToEnd(keyFault({ ...level, goal: point, actors: keys, elsewhere: [] }, (more) => roam([...left, ...more])))
      );
    }
    shut = left;
  }
}

/** A module of its own, so that a game with portals and no `player` ships no movement. */
export const waysBack = { faultOnWayTo };
