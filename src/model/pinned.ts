import type { Pose } from '../core/geometry.ts';
import { listed } from '../core/words.ts';
import type { Pinned } from '../schema/pins.ts';
import type { Placement } from './level.ts';
import type { Piece } from './piece.ts';
import { allows, type Plan } from './plan.ts';

export const pinAllows = (plan: Plan, pin: Pinned, piece: Piece) =>
  (pin.piece ?? piece.id) === piece.id && allows(plan, pin, piece);

export const pinPoses = (pin: Pinned, { turn, mirror }: Omit<Pose, 'at'>) =>
  (pin.turn ?? turn) === turn && (pin.mirror ?? mirror) === mirror;

/** The ids, tags or sets that a pin asks for, if it asks for any. */
export const pinNames = ({ piece, use }: Pinned) => (piece === undefined ? use : [piece]);

/** Such as "`hall` turned 90". */
export function pinnedText(pin: Pinned): string {
  const turned = pin.turn ? ` turned ${pin.turn}` : '';
  return `${listed(pinNames(pin) ?? [], 'or') || 'a piece'}${turned}${pin.mirror ? ' mirrored' : ''}`;
}

/** The keys that hold a placed piece as it is. */
export const pinnedAs = ({ piece, turn, mirror }: Placement) => ({ piece, turn, mirror });
