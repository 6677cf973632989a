import type { Pose } from '../../core/geometry.ts';
import { entryOf } from '../../core/memo.ts';
import type { Piece } from '../../model/piece.ts';
import type { Door } from '../../model/shape.ts';
import type { Deck } from '../../space/deck.ts';
import type { Furnishing } from './floor.ts';

/** How many states of one module are kept. Each holds a copy of its deck. */
const KEPT = 128;

/** What a part takes from a floor, and whether the ways are still open then. */
interface Judge<Floor> {
  add(before: Floor, part: Piece, pose: Pose): Floor;
  keeps(after: Floor, before: Floor, doors: Door[]): boolean;
}

export const LEVEL_FLOOR: Judge<Deck> = {
  add: (before, part, pose) => before.withPart(part, pose),
  keeps: (after, before, doors) => after.keeps(before, doors),
};

/** The floor of a piece made of boxes, as parts are put on it. No part may part two of `doors`, or stand in one. */
export function moduleFloor<Floor>(deck: Floor, doors: Door[], judge: Judge<Floor>, kept = { count: 0 }): Furnishing {
  const next = new Map<string, Furnishing | false>();
  return {
    add(part: Piece, pose: Pose) {
      const build = () => {
        const after = judge.add(deck, part, pose);
        return (after === deck || judge.keeps(after, deck, doors)) && moduleFloor(after, doors, judge, kept);
      };
      const key = `${pose.at} ${pose.turn} ${pose.mirror} ${part.id}`;
      return next.has(key) || kept.count++ < KEPT ? entryOf(next, key, build) : build();
    },
  };
}
