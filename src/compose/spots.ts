import { placePoint, turnVector, type Vec } from '../core/geometry.ts';
import { own } from '../core/memo.ts';
import type { Bundle } from '../model/bundle.ts';
import type { Level } from '../model/level.ts';
import { planFor } from '../model/plan.ts';
import { withSpace } from '../space/modules.ts';
import { groundOf } from '../space/spots/ground.ts';
import { spotsOf } from '../space/spots/table.ts';

export interface Spot {
  at: Vec;
  /** On a surface, a unit vector out of it. */
  normal?: Vec;
  /** The index of its piece. */
  in: number;
}

/** The places in a level's pieces that suit an actor's own `needs`, whether or not something stands there. */
export function spotsFor(bundle: Bundle, level: Level, actor: string): Spot[] {
  const plan = planFor(bundle, level);
  const needs = own(plan.actors, actor)?.needs ?? {};
  const ground = groundOf(withSpace(plan), level);
  return level.pieces.flatMap(({ role }, index) => {
    if (role === 'part') return [];
    const { interior, pose } = ground.room(index);
    return spotsOf(interior, needs).map(({ at, normal }) => ({
      at: placePoint(pose, at),
      ...(normal && { normal: turnVector(pose, normal) }),
      in: index,
    }));
  });
}
