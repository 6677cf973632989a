import { keepsPlayerMoving } from '../../play/movement/blockers.ts';
import type { Ground, Room, Standing } from '../../space/spots/ground.ts';
import { planIn, withAbilities } from './rules.ts';

/** No blocker stands in a gate, where it might be a step. Elsewhere it must stop neither the least able player nor the ablest. */
export function keepsEveryPlayerMoving(ground: Ground, room: Room, newcomer: Standing): boolean {
  const { plan, level } = ground;
  if (!level.gated) return keepsPlayerMoving(ground, room, newcomer);
  const around = [...room.doors.keys()].flatMap((link) => [level.links[link].from, level.links[link].to]);
  const here = planIn(plan, level, [room.index]);
  if (newcomer.blocking && planIn(plan, level, around) !== here) return false;
  return [here, withAbilities(plan, Object.keys(level.gated))].every((each) =>
    keepsPlayerMoving(ground, { ...room, interior: { ...room.interior, plan: each } }, newcomer),
  );
}
