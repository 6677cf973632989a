import type { Pose } from '../../core/geometry.ts';
import { entryOf } from '../../core/memo.ts';
import type { Piece } from '../../model/piece.ts';
import type { Plan } from '../../model/plan.ts';
import type { Door, Shape } from '../../model/shape.ts';
import type { Deck } from '../../space/deck.ts';
import { furnitureOf } from '../../space/furniture.ts';
import { isSolidAt } from '../../space/site-solids.ts';
import type { Furnishing } from './floor.ts';

/** How many states of one module are kept. Each holds a copy of its deck. */
const KEPT = 128;

/** The floor of a piece made of boxes, as parts are put on it. No part may part two of `doors`, or stand in one. */
export function moduleFloor(deck: Deck, doors: Door[], kept = { count: 0 }): Furnishing {
  const next = new Map<string, Furnishing | false>();
  return {
    add(part: Piece, pose: Pose) {
      const build = () => {
        const after = deck.withPart(part, pose);
        return after.keeps(deck, doors) && moduleFloor(after, doors, kept);
      };
      const key = `${pose.at} ${pose.turn} ${pose.mirror} ${part.id}`;
      return next.has(key) || kept.count++ < KEPT ? entryOf(next, key, build) : build();
    },
  };
}

/** Half of a body, in metres. */
const RADIUS = 0.4;

/** A module with stairs has no known floor, so only the room for a body just inside each of `doors` is kept. */
export function landingsOf(plan: Plan, shape: Shape, doors: Door[]): Furnishing {
  const radius = RADIUS / plan.unit;
  const blocks = (part: Piece, pose: Pose, { at: [x, y, z], facing }: Door) =>
    !facing[2] &&
    isSolidAt(furnitureOf(plan, shape, part, pose, z, radius / 2), x - facing[0] * radius, y - facing[1] * radius);
  const floor: Furnishing = { add: (part, pose) => !doors.some((door) => blocks(part, pose, door)) && floor };
  return floor;
}
