import { nestPose, type Pose } from '../../core/geometry.ts';
import { modulo } from '../../core/maths.ts';
import { entryOf } from '../../core/memo.ts';
import { choiceOf, mostOf } from '../../layouts/shared/supply.ts';
import type { Piece } from '../../model/piece.ts';
import { memoByStem, type Plan } from '../../model/plan.ts';
import { variantOf } from '../../space/variants.ts';
import type { PartRule } from './schema.ts';

/** A piece that may stand in a part's place, and its poses there, in the holder's space. */
export interface Filling {
  piece: Piece;
  poses: Pose[];
  /** It is taken only while the level has fewer of it than this. */
  most: number;
}

export interface PartSlot {
  rule: PartRule;
  fillings: Filling[];
}

function posesOf({ at, turn, mirror }: PartRule, { shape, turn: mayTurn }: Piece): Pose[] {
  const written: Pose = { at, turn: turn === 'any' ? 0 : modulo(turn, 360), mirror: mirror === true };
  if (turn !== 'any' && mirror !== 'any') return [written];
  const keptAfter = shape.cells ? (shape.size[0] === shape.size[1] ? 90 : 180) : mayTurn === 'free' ? 5 : 90;
  const turns = Array.from({ length: turn === 'any' ? 360 / keptAfter : 1 }, (_, i) => i * keptAfter);
  return (mirror === 'any' ? [false, true] : [false]).flatMap((flip) =>
    turns.map((by) =>
      nestPose(written, shape.cells ? variantOf(shape, by, flip).pose : { at: [0, 0, 0], turn: by, mirror: flip }),
    ),
  );
}

const slotsByPiece = memoByStem((_: Plan) => new Map<Piece, PartSlot[]>());

export const slotsOf = (plan: Plan, holder: Piece): PartSlot[] =>
  entryOf(slotsByPiece(plan), holder, () =>
    (holder.parts ?? []).map((rule) => {
      const choice = choiceOf(plan, rule);
      return {
        rule,
        fillings: choice.map((piece) => ({ piece, most: mostOf(piece, choice), poses: posesOf(rule, piece) })),
      };
    }),
  );

export const isHolder = ({ parts, shape }: Piece) => Boolean(parts?.length || shape.maybe);

export const holdersOf = memoByStem((plan: Plan) => plan.pieces.filter((piece) => isHolder(piece) && piece.max !== 0));
