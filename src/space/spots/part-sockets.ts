import { nestPose, type Pose, samePoint, tidyVec, unplacePoint } from '../../core/geometry.ts';
import { entryOf, memo } from '../../core/memo.ts';
import type { Level, Placement } from '../../model/level.ts';
import { pieceOf, type Plan } from '../../model/plan.ts';
import type { Socket } from '../../model/shape.ts';
import type { Variant } from '../variants.ts';

/** The socket of a part may be mirrored against the piece that holds it. */
export type HeldSocket = Socket & { mirror?: boolean };

/** The index of the laid-out piece that holds a part, or else the piece's own. */
export function hostOf({ pieces }: Level, index: number): number {
  while (pieces[index].parent !== undefined) index = pieces[index].parent!;
  return index;
}

/** The parts within each laid-out piece, in the order in which they are stamped. */
export function partsByHost(level: Level): number[][] {
  const parts: number[][] = [];
  level.pieces.forEach(({ role }, index) => role === 'part' && (parts[hostOf(level, index)] ??= []).push(index));
  return parts;
}

const KEPT = 256;
const builtFor = memo((_: Variant) => new Map<string, Variant>());

/** Gives a stamped variant, which `pose` maps into the level, the sockets of all its parts, turned as they are placed. */
export function withPartSockets(
  plan: Plan,
  stamped: Variant,
  pose: Pose,
  host: Placement,
  parts: Placement[],
): Variant {
  const sockets = [host, ...parts].flatMap((placement) => {
    const { shape } = pieceOf(plan, placement.piece);
    return shape.sockets.flatMap((socket): HeldSocket | [] => {
      const placed = nestPose(placement, { at: socket.at, turn: socket.turn ?? 0, mirror: false });
      const at = tidyVec(unplacePoint(pose, placed.at));
      const buried = shape.cells && stamped.cells && !stamped.sockets.some((kept) => samePoint(kept.at, at));
      const turn = (placed.turn - host.turn) * (host.mirror ? -1 : 1);
      const turned = socket.turn !== undefined && { turn, mirror: placed.mirror !== host.mirror };
      return buried ? [] : { ...socket, at, ...turned };
    });
  });
  return entryOf(builtFor(stamped), JSON.stringify(sockets), () => ({ ...stamped, sockets }), KEPT);
}
